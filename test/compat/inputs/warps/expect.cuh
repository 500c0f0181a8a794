// EXPECT(condition) in a kernel notes the line of a condition that is false; finish() prints it, or "ok".
#pragma once
#include <cstdio>

__device__ int failedLine, checkCount;

#define EXPECT(...) (atomicAdd(&checkCount, 1), (__VA_ARGS__) ? 0 : atomicMax(&failedLine, __LINE__))

inline int finish() {
  int line = -1, count = 0;
  cudaMemcpyFromSymbol(&line, failedLine, sizeof line);
  cudaMemcpyFromSymbol(&count, checkCount, sizeof count);
  if (line != 0 || count == 0) return printf("line %d failed, of %d checks\n", line, count), 1;
  return puts("ok"), 0;
}
