// CUDA's vector types at the border to each of ROCm's libraries, and to HIP's textures and surfaces. Only compiled.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include <cooperative_groups.h>
#include <cuComplex.h>
#include <cub/cub.cuh>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include <type_traits>

static_assert(std::is_aggregate_v<float4>);
static_assert(std::is_same_v<cuComplex, float2> && std::is_same_v<cufftDoubleComplex, double2>);
static_assert(std::is_same_v<decltype(__bfloat1622float2(__nv_bfloat162())), float2>);
static_assert(std::is_same_v<decltype(__half22float2(half2())), float2>);
static_assert(std::is_same_v<decltype(curand_uniform4(static_cast<curandStatePhilox4_32_10_t*>(nullptr))), float4>);

__host__ __device__ float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }

__global__ void useDeviceLibraries(float4* data, __nv_bfloat162* pairs) {
  curandStatePhilox4_32_10_t state;
  curand_init(1, threadIdx.x, 0, &state);
  data[0] = curand_normal4(&state);
  data[1] = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block()).shfl(__ldg(data), 0);

  using Reduce = cub::BlockReduce<float2, 64>;
  __shared__ Reduce::TempStorage storage;
  pairs[0] = __float22bfloat162_rn(Reduce(storage).Sum(__bfloat1622float2(pairs[threadIdx.x])));
}

float2 useHostLibraries(cublasHandle_t blas, cufftHandle plan, cusolverDnHandle_t solver, cuComplex* z, int* size) {
  const cuComplex one{1};
  cublasCscal(blas, 8, &one, z, 1);
  cufftExecC2C(plan, z, z, CUFFT_FORWARD);
  cusolverDnCgetrf_bufferSize(solver, 2, 2, z, 2, size);
  return thrust::reduce(thrust::device_pointer_cast(z), thrust::device_pointer_cast(z + 8), float2{});
}

// The casts need hipshift's header for the 16-bit floats to be read before the libraries above.
half sumSmallFloats(half2* pairs, __nv_bfloat16 value, size_t bytes) {
  cub::DeviceReduce::Sum(nullptr, bytes, pairs, pairs, 8);
  value = bytes;
  return static_cast<half>(value);
}
