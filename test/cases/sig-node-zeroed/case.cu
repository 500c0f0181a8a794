// Lists with one value: a kernel node keeps its sizes of one, and a pair of raw halves gets bits in its first lane.
#include <cstdio>
#include <cuda/atomic>
#include <cuda_fp16.h>

__global__ void count(int* runs) { ++*runs; }

int main() {
  int* runs;
  cudaMallocManaged(&runs, sizeof(int));
  *runs = 0;
  void* arguments[] = {&runs};
  cudaKernelNodeParams node = {0};
  node.func = (void*)count;
  node.kernelParams = arguments;
  cudaGraph_t graph;
  cudaGraphNode_t added;
  cudaGraphExec_t ready;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&added, graph, nullptr, 0, &node);
  cudaGraphInstantiate(&ready, graph, nullptr, nullptr, 0);
  cudaGraphLaunch(ready, 0);
  cudaDeviceSynchronize();
  const __half2_raw pair = {0x3c00};
  printf("%d %x %x %zu\n", *runs, pair.x, pair.y, sizeof(cuda::atomic<bool>));
}
