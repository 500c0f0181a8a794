// A program's own overloads of the toolkit's functions keep their meaning, also where HIP has the same signature.
// Each one here does something that no library version would.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

__device__ float atomicMin(float* address, float value);
__device__ float atomicMin(float* address, float value) { return atomicExch(address, value - 100.f); }
static inline __device__ double atomicMax(double* address, double value) { return *address = value + 200; }
__device__ size_t atomicAdd(size_t* address, size_t value) { return atomicAdd((unsigned long long*)address, 2 * value); }
__device__ int64_t atomicAdd(int64_t* address, int64_t value) { return atomicAdd((unsigned long long*)address, 3 * value); }
__device__ void atomicAdd(float3* address, float3 value) { atomicAdd(&address->y, value.z); }

struct Wrapped {
  int value;
};
template <class T>
__device__ T __ldg(const T* address) { return T{address->value + 1}; }
__device__ Wrapped __hmax(Wrapped left, Wrapped right) { return {left.value * right.value}; }
__host__ __device__ int2 max(int2 left, int2 right) { return make_int2(max(left.x, right.x), min(left.y, right.y)); }

namespace fast {
__device__ float rsqrt(float value) { return value + 1; }
}  // namespace fast

struct Data {
  float real;
  double wide;
  size_t size;
  int64_t count;
  float3 point;
  Wrapped wrapped;
  int results[4];
};

__global__ void run(Data* data) {
  atomicMin(&data->real, 1.f);
  atomicMax(&data->wide, 1.0);
  atomicAdd(&data->size, (size_t)5);
  atomicAdd(&data->count, (int64_t)5);
  atomicAdd(&data->point, make_float3(1.f, 2.f, 3.f));
  data->results[0] = __ldg(&data->wrapped).value;
  data->results[1] = __hmax(Wrapped{3}, Wrapped{4}).value + (int)__half2float(__hmax(__half(1.f), __half(2.f)));
  data->results[2] = max(make_int2(1, 5), make_int2(2, 6)).y;
  data->results[3] = (int)fast::rsqrt(4.f) + (int)rsqrt(0.25f);
}

int main() {
  using namespace std;
  Data data = {}, *deviceData = nullptr;
  cudaMalloc(&deviceData, sizeof data);
  cudaMemcpy(deviceData, &data, sizeof data, cudaMemcpyHostToDevice);
  run<<<1, 1>>>(deviceData);
  if (cudaMemcpy(&data, deviceData, sizeof data, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  printf("%g %g %zu %ld %g\n", data.real, data.wide, data.size, (long)data.count, data.point.y);
  for (int result : data.results) printf("%d\n", result);
  // With std::max in scope too, the toolkit's is chosen: it skips a NaN.
  printf("%g %zu %u %g\n", max(NAN, 0.5f), min(data.size, (size_t)1 << 40), max(-1, 1u), std::max(0.25, 0.75));
  return 0;
}
