// What the self-checking programs share. Each prints the checks that fail, then how many there were.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstring>

inline int checksFailed = 0;

inline void expect(bool holds, const char* what, int line) {
  if (!holds && ++checksFailed <= 20) std::printf("line %d: %s\n", line, what);
}
#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define OK(...) EXPECT((__VA_ARGS__) == hipSuccess)

inline int finish() {
  std::printf("%d failed\n", checksFailed);
  return checksFailed != 0;
}

template <class T>
T* managed(size_t count) {
  T* pointer = nullptr;
  OK(hipMallocManaged(&pointer, count * sizeof(T)));
  std::memset(static_cast<void*>(pointer), 0, count * sizeof(T));
  return pointer;
}

inline int waveSize() {
  int size = 0;
  OK(hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0));
  return size;
}

template <class Body>
__global__ void runBody(Body body) {
  body(blockIdx.x * blockDim.x + threadIdx.x);
}

// Runs body(global thread index) and waits.
template <class Body>
void launch(int blocks, int threads, Body body, size_t sharedBytes = 0) {
  runBody<<<blocks, threads, sharedBytes>>>(body);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
}
