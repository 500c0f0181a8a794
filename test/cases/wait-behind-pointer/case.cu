// Warps wait for each other behind a function pointer, behind a virtual function, through two parameters that are one
// flag, and in roles whose size only the launch knows.
#include <cstdio>
#include <cuda_runtime.h>

__device__ int await(volatile int* flag) {
  while (*flag == 0) {}
  return *flag;
}
__device__ int signal7(volatile int* flag) { return *flag = 7; }
using Step = int (*)(volatile int*);
__device__ Step steps[2] = {await, signal7};

__global__ void byPointer(int* out) {
  __shared__ int flag;
  if (threadIdx.x == 0) flag = 0;
  __syncthreads();
  if (threadIdx.x < 32) out[threadIdx.x] = steps[0](&flag);
  else out[threadIdx.x] = steps[1](&flag) + 1;
}

struct Role {
  __device__ virtual int play(volatile int* flag) = 0;
};
struct Waiter : Role {
  __device__ int play(volatile int* flag) override {
    while (*flag == 0) {}
    return *flag + 10;
  }
};
__global__ void byVirtual(int* out) {
  __shared__ volatile int flag;
  if (threadIdx.x == 0) flag = 0;
  __syncthreads();
  Waiter waiter;
  Role& role = waiter;
  if (threadIdx.x < 32) out[threadIdx.x] = role.play(&flag);
  if (threadIdx.x == 63) out[63] = flag = 3;
}

__global__ void byTwins(volatile int* read, volatile int* written, int* out) {
  if (threadIdx.x < 32) {
    while (*read == 0) {}
    out[threadIdx.x] = *read;
  }
  if (threadIdx.x == 63) out[63] = *written = 5;
}

__global__ void byCount(int* out, int waiters) {
  __shared__ volatile int flag;
  if (threadIdx.x == 0) flag = 0;
  __syncthreads();
  if (threadIdx.x < waiters) {
    while (flag == 0) {}
    out[threadIdx.x] = flag;
  } else {
    out[threadIdx.x] = flag = 9;
  }
}

int main() {
  int *out, *flag;
  cudaMallocManaged(&out, 64 * sizeof(int));
  cudaMallocManaged(&flag, sizeof(int));
  *flag = 0;
  const auto show = [&](const char* name) {
    const int status = cudaDeviceSynchronize();
    printf("%s: status %d, %d %d\n", name, status, out[0], out[63]);
  };
  byPointer<<<1, 64>>>(out);
  show("pointer");
  byVirtual<<<1, 64>>>(out);
  show("virtual");
  byTwins<<<1, 64>>>(flag, flag, out);
  show("twins");
  byCount<<<1, 64>>>(out, 32);
  show("count");
  int blocks = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, byCount, 64, 0);
  printf("fits: %d\n", blocks > 0);
}
