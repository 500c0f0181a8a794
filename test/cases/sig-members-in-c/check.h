#include <stdio.h>

#define CHECK(call)                                \
  do {                                             \
    int code = (call);                             \
    if (code) printf("failed with %d\n", code);    \
  } while (0)

void checkOwn(int result);
