#include "shared.h"
#include "wrapped.h"

void onHost() {
  report("host");
  reportWrapped("host");
  printf("stand-in %d\n", (int)cudaGetLastError());
}
