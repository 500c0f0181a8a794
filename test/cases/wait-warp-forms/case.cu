// Warps that wait for each other, in templates, helpers, groups and blocks of several shapes, beside a plain kernel.
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/pipeline>
#include "relay.cuh"
namespace cg = cooperative_groups;

__global__ void pipelined(int* out) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int stages[2][32];
  const cg::thread_block block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const bool produces = warp.meta_group_rank() == 0;
  auto pipe = cuda::make_pipeline(block, &state, produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  int sum = block.size();
  for (int round = 0; round < 5; ++round) {
    if (produces) {
      pipe.producer_acquire();
      stages[round % 2][warp.thread_rank()] = round * 7 + warp.thread_rank();
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      sum += stages[round % 2][31 - warp.thread_rank()];
      pipe.consumer_release();
    }
  }
  out[block.thread_rank()] = sum;
}

// The last warp is short.
__global__ void switched(int* out) {
  __shared__ int value;
  switch (threadIdx.x >> 5) {
    case 1: value = 40; __syncthreads(); break;
    default: __syncthreads(); out[threadIdx.x] = value; break;
  }
  const int odd = __syncthreads_count(threadIdx.x % 2);
  out[threadIdx.x] += odd + blockDim.z;
}

__global__ void plain(int* out) { out[rank()] = rank() + blockDim.z; }

void show(const char* name, int* device) {
  static int host[1024];
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (int value : host) hash = hash * 31 + value;
  printf("%s %u %d\n", name, hash, (int)cudaGetLastError());
  cudaMemset(device, 0, sizeof host);
}

int main(int count, char**) {
  int* device;
  cudaMalloc(&device, 1024 * sizeof(int));
  cudaMemset(device, 0, 1024 * sizeof(int));
  launchRelay<int>(device, 4 * count);
  show("relay", device);
  pipelined<<<1, 96>>>(device);
  show("pipeline", device);
  void* arguments[] = {&device};
  cudaLaunchKernel((const void*)switched, 1, 70, arguments, 0, 0);
  show("switch", device);
  plain<<<1, dim3(16, 16, 4)>>>(device);
  show("plain", device);
}
