// Source as only NVRTC takes it: no execution spaces, its own system types and macros, and static variables in reach.
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <vector>

const char* kSource = R"(
#include "stdint.h"
#include "pieces"
typedef char int8_t;
using uint64_t = unsigned long long;
static_assert(sizeof(size_t) == 8, "");
#ifndef M_PI
#define M_PI 3.14159265f
#endif
#ifndef INFINITY
#define INFINITY 1e30
#endif
static __constant__ int base;
__device__ int unused[3];
int counter = 3;
const float table[] = {0.5f, 300.0f, -7.0f};
constexpr int kCount = 3;
int shifted(int by);
struct Pixel {
  unsigned char level;
  Pixel(float value) : level(value) {}
  template <class T> T as() const { return level; }
};
int shifted(int by) { return 1 << by; }
int kind(long long) { return 1; }
int kind(long) { return 2; }
template <class T>
__global__ void mix(T* out, int by) {
  const auto twice = [](int value) { return 2 * value; };
  const int sum = warpSum(threadIdx.x);
  if (threadIdx.x != 63) return;
  out[0] = sum, out[1] = shifted(by), out[2] = Pixel(table[by % kCount]).as<int>(), out[3] = twice(++counter);
  out[4] = kind(int64_t(1)), out[5] = atomicAdd(out + 4, uint64_t(10));
  out[6] = base, out[7] = sizeof(M_PI) + 10 * sizeof(INFINITY);
})";
const char* kHeaders[] = {"typedef long long int64_t;", R"(
int warpSum(int value) {
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  return value;
})"};
const char* kNames[] = {"stdint.h", "pieces"};

int main() {
  unsigned long long *out, host[8];
  cudaMalloc(&out, sizeof host);
  nvrtcProgram program;
  nvrtcCreateProgram(&program, kSource, "mix", 2, kHeaders, kNames);
  nvrtcAddNameExpression(program, "mix<uint64_t>");
  const char* options[] = {"--gpu-architecture=sm_90", "-default-device", "--fmad=false"};
  const nvrtcResult result = nvrtcCompileProgram(program, 3, options);
  size_t size;
  nvrtcGetProgramLogSize(program, &size);
  std::vector<char> bytes(size);
  nvrtcGetProgramLog(program, bytes.data());
  if (result != NVRTC_SUCCESS) return puts(bytes.data());
  nvrtcGetCUBINSize(program, &size);
  bytes.resize(size);
  nvrtcGetCUBIN(program, bytes.data());
  const char* name;
  nvrtcGetLoweredName(program, "mix<uint64_t>", &name);
  CUmodule module;
  CUfunction kernel;
  cuModuleLoadData(&module, bytes.data());
  bytes.assign(size, 0);
  cuModuleGetFunction(&kernel, module, name);
  int by = 34;
  CUdeviceptr address;
  printf("%d\n", cuModuleGetGlobal(&address, &size, module, "unused"));
  printf("%d\n", cuModuleGetGlobal(&address, &size, module, "base"));
  cuMemcpyHtoD(address, &by, size);
  void* arguments[] = {&out, &by};
  cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (unsigned long long value : host) printf("%llu\n", value);
}
