// A shared header tests the toolkit's macros, and each unit includes other headers before it.
#include "shared.h"

void withDriver();
void onHost();

int main() {
  report("runtime");
  withDriver();
  onHost();
}
