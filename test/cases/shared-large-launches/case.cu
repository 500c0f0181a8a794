// Every way to launch a kernel with 96 KB of shared memory, whose size only the running program knows.
#include <cstdio>

#include "launch.h"

constexpr int kWords = 24 * 1024, kBytes = 4 * kWords;
unsigned* sums;

void show(const char* what, cudaError_t status) {
  unsigned host[2];
  cudaDeviceSynchronize();
  cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
  cudaMemset(sums, 0, sizeof host);
  cudaDeviceSynchronize();
  printf("%s: %d %u %u\n", what, int(status != cudaSuccess), host[0], host[1]);
}

void prepare() {
  cudaMalloc(&sums, 8);
  cudaMemset(sums, 0, 8);
  cudaDeviceSynchronize();
}

// It takes all that there is, and never asks whether that is enough.
void launchWithAll(Params params) {
  int most = 0;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  if (most <= 0) return;
  cudaFuncSetAttribute(entry<Mix<int>, true>, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
  entry<Mix<int>, true><<<2, 64, most>>>(params);
}

int main() {
  using Plain = Mix<unsigned>;
  const auto kernel = entry<Plain, true>;
  prepare();
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);

  // The first such launch of the program is captured.
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  const cudaError_t captured = launch<Plain>({sums, kWords, 3}, 5, first);
  show("capture", cudaStreamEndCapture(first, &graph) == cudaSuccess ? captured : cudaErrorUnknown);
  cudaGraphInstantiate(&ready, graph, 0);
  cudaGraphLaunch(ready, first);
  show("replay", cudaGraphLaunch(ready, first));

  show("fits", launch<Plain>({sums, 1024, 5}, 3, nullptr));
  show("more blocks than can run at once", launch<Plain>({sums, kWords, 7}, 3000, nullptr));
  launch<Plain>({sums, kWords, 11}, 40, first);
  show("two streams", launch<Plain>({sums + 1, kWords, 13}, 40, second));

  Params params{sums, kWords, 17};
  void* arguments[] = {&params};
  show("cudaLaunchKernel", cudaLaunchKernel((const void*)kernel, 4, 64, arguments, kBytes, nullptr));
  cudaLaunchConfig_t config = {};
  config.gridDim = 6;
  config.blockDim = 64;
  config.dynamicSmemBytes = kBytes;
  show("cudaLaunchKernelEx", cudaLaunchKernelEx(&config, kernel, params));

  cudaKernelNodeParams node = {}, seen = {};
  node.func = (void*)kernel;
  node.gridDim = 2;
  node.blockDim = 64;
  node.sharedMemBytes = kBytes;
  node.kernelParams = arguments;
  cudaGraphNode_t added;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&added, graph, nullptr, 0, &node);
  cudaGraphKernelNodeGetParams(added, &seen);
  printf("node: %d %u\n", seen.func == node.func, seen.sharedMemBytes);
  cudaGraphInstantiate(&ready, graph, 0);
  show("node", cudaGraphLaunch(ready, first));
  params.seed = 19;
  seen.kernelParams = arguments;
  cudaGraphExecKernelNodeSetParams(ready, added, &seen);
  show("changed node", cudaGraphLaunch(ready, first));

  const auto together = entry<MixAcrossGrid<unsigned>, true>;
  int perUnit = 0, units = 0, blocks = 0, threads = 0;
  cudaFuncSetAttribute(together, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perUnit, together, 64, kBytes);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, together, kBytes);
  cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0);
  printf("occupancy: %d %d %d\n", perUnit > 0, blocks > 0, threads > 0);
  show("cooperative", cudaLaunchCooperativeKernel((const void*)together, perUnit * units, 64, arguments, kBytes));

  launchWithAll({sums, kWords, 23});
  show("the device's maximum", cudaGetLastError());
  show("more than any GPU has", launch<Plain>({sums, 64 * 1024, 29}, 1, nullptr));

  cudaDeviceReset();
  cudaGetLastError();
  prepare();
  show("after a reset", launch<Plain>({sums, kWords, 31}, 2, nullptr));
}
