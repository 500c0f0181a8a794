// PyTorch's warp and block helpers against sums that are known in closed form.
#include <ATen/cuda/CUDAContextLight.h>
#include <c10/util/BFloat16.h>

#include <ATen/cuda/AsmUtils.cuh>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/DeviceUtils.cuh>
#include <ATen/native/cuda/KernelUtils.cuh>
#include <ATen/native/cuda/block_reduce.cuh>

#include "expect.cuh"

// Stands in for libtorch, which has no ROCm build to link with here.
#ifdef USE_ROCM
namespace at::cuda {
hipDeviceProp_t* getCurrentDeviceProperties() {
  static hipDeviceProp_t real;
  return hipGetDeviceProperties(&real, 0) == hipSuccess ? &real : nullptr;
}
}  // namespace at::cuda
#endif

using namespace at::native;

struct Product {
  __device__ unsigned combine(unsigned left, unsigned right) const { return left * right; }
  __device__ unsigned warp_shfl_down(unsigned value, int delta) const { return WARP_SHFL_DOWN(value, delta); }
};

__global__ void check(int hostWidth) {
  const int thread = threadIdx.x, count = blockDim.x, lane = thread % 32, first = thread - lane;
  __shared__ float reals[C10_WARP_SIZE];
  __shared__ unsigned words[C10_WARP_SIZE];
  EXPECT(hostWidth == 32 && C10_WARP_SIZE == 32 && at::cuda::getLaneId() == lane);
  EXPECT(at::cuda::getLaneMaskLt() == (1u << lane) - 1);
  EXPECT(WARP_BALLOT(thread % 64 == 35) == (first == 32 ? 8 : 0) && ACTIVE_MASK() == ~0u);
  EXPECT(WARP_SHFL(thread, 31) == first + 31 && WARP_SHFL_UP(thread, 1) == thread - (lane != 0));
  EXPECT(WARP_SHFL_DOWN(int64_t{thread} << 33, 1, 8) == int64_t{thread + (lane % 8 != 7)} << 33);
  EXPECT(WARP_SHFL_XOR(c10::complex<float>(thread, -thread), 2).imag() == -(thread ^ 2));
  EXPECT(float(__shfl_xor_sync(~0u, at::Half(thread), 16)) == (thread ^ 16));
  EXPECT(float(__shfl_sync(~0u, at::BFloat16(thread), 0)) == first);
  WARP_SYNC();

  const int ofWarp = cuda_utils::WarpReduceSum(thread);
  const float notANumber = cuda_utils::WarpReduceMax(lane == 9 ? NAN : 1.f);
  if (lane == 0) EXPECT(ofWarp == 32 * first + 31 * 32 / 2 && notANumber != notANumber);
  const float sum = cuda_utils::BlockReduceSum(thread + 1.f, reals);
  const float largest = at::native::cuda_utils::BlockReduceMax(thread - 1000.f, reals);
  const unsigned product = cuda_utils::BlockReduce(lane == 5 ? 3u : 1u, Product(), 1u, words);
  if (thread == 0) {
    EXPECT(sum == count * (count + 1) / 2 && largest == count - 1001);
    EXPECT(product == (count == 32 ? 3 : 27));
  }
}

__global__ void checkRows() {
  __shared__ int partial[C10_WARP_SIZE];
  const int sum = cuda_utils::BlockReduceSum<int, cuda_utils::Block2D>(threadIdx.y, partial);
  if (threadIdx.x + threadIdx.y == 0) EXPECT(sum == 16 * 15);
}

// PTX's atom.add.f32 takes a subnormal term as zero in global memory, and gives no subnormal total.
__device__ float total, cancelled[3];
__device__ float2 pair;
__global__ void checkSums() {
  gpuAtomicAdd(&total, 1e-40f);
  gpuAtomicAddNoReturn(&total, 1e-40f);
  EXPECT(gpuAtomicAdd(&total, 2.f) == 0 && total == 2);
  for (const float term : {1.5e-38f, -1.4e-38f}) {
    gpuAtomicAdd(&cancelled[0], term);
    gpuAtomicAddNoReturn(&cancelled[1], term);
    fastAtomicAdd(cancelled, 2, 3, term, true);
    gpuAtomicAdd(reinterpret_cast<c10::complex<float>*>(&pair), c10::complex<float>(term, 1));
  }
  EXPECT(cancelled[0] == 0 && cancelled[1] == 0 && cancelled[2] == 0 && pair.x == 0 && pair.y == 2);
}

int main() {
  checkSums<<<1, 1>>>();
  const cudaDeviceProp* properties = at::cuda::getCurrentDeviceProperties();
  printf("%d lanes, %d.%d\n", properties->warpSize, properties->major, properties->minor);
  check<<<1, 32>>>(at::cuda::warp_size());
  check<<<1, 96>>>(at::cuda::warp_size());
  checkRows<<<1, dim3(16, 6)>>>();
  return finish();
}
