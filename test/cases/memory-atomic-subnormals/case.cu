// An atomic sum of floats flushes subnormal numbers in global memory, and keeps them in shared memory.
#include <cstdio>
#include <cuda/atomic>

constexpr int kWays = 7;
struct Terms {
  float start, added;
};
__device__ const Terms kTerms[] = {{0.f, 1e-40f},   {1e-40f, 0.f},        {-1e-40f, -0.f},     {1.5e-38f, -1.3e-38f},
                                   {1e-38f, 1e-38f}, {1e-39f, 2e-38f},     {1e-40f, 1.f},       {1e-38f, 4e-31f},
                                   {1e-38f, 8e-31f}, {-1.3e-38f, 1.2e-38f}, {1e-35f, -1e-40f}, {2.f, 0.f}};
constexpr int kCount = sizeof(kTerms) / sizeof(Terms);

__global__ void add(float* sums, float* olds) {
  __shared__ float inBlock[kCount];
  const Terms terms = kTerms[threadIdx.x];
  float* sum = sums + threadIdx.x * kWays;
  float* old = olds + threadIdx.x * kWays;
  for (int way = 0; way < kWays; ++way) sum[way] = terms.start;
  inBlock[threadIdx.x] = terms.start;
  __syncthreads();
  old[0] = atomicAdd(&sum[0], terms.added);
  old[1] = atomicAdd_block(&sum[1], terms.added);
  old[2] = atomicAdd_system(&sum[2], terms.added);
  old[3] = cuda::atomic_ref<float, cuda::thread_scope_device>(sum[3]).fetch_add(terms.added);
  asm volatile("atom.global.add.f32 %0, [%1], %2;" : "=f"(old[4]) : "l"(&sum[4]), "f"(terms.added) : "memory");
  asm volatile("red.global.add.f32 [%0], %1;" ::"l"(&sum[5]), "f"(terms.added) : "memory");
  old[5] = 0;
  old[6] = atomicAdd(&inBlock[threadIdx.x], terms.added);
  sum[6] = inBlock[threadIdx.x];
}

__global__ void addZeros(float* total) { atomicAdd(total, threadIdx.x % 3 == 0 ? 1.f : 0.f); }

int main() {
  float* device;
  unsigned bits[2][kCount][kWays];
  cudaMalloc(&device, sizeof(bits));
  add<<<1, kCount>>>(device, device + kCount * kWays);
  cudaMemcpy(bits, device, sizeof(bits), cudaMemcpyDeviceToHost);
  for (int row = 0; row < kCount; ++row) {
    for (int way = 0; way < kWays; ++way) printf("%x>%x ", bits[1][row][way], bits[0][row][way]);
    printf("\n");
  }
  float total;
  cudaMemset(device, 0, sizeof(float));
  addZeros<<<4, 96>>>(device);
  cudaMemcpy(&total, device, sizeof(total), cudaMemcpyDeviceToHost);
  printf("%g\n", total);
}
