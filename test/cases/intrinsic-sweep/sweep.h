// Runs a part of the sweep on the device.
#pragma once
#include "probe.h"

template <class Part>
__global__ void sweep(Results* results, const Operands* operands) {
  const int sample = blockIdx.x * blockDim.x + threadIdx.x;
  Recorder out = {results, sample, 0};
  Part::run(out, operands[sample]);
}

template <class Part>
Results& resultsOf(const std::vector<Operands>& operands) {
  static Results results;
  Results* deviceResults;
  Operands* deviceOperands;
  cudaMalloc(&deviceResults, sizeof results);
  cudaMalloc(&deviceOperands, kSamples * sizeof(Operands));
  cudaMemcpy(deviceOperands, operands.data(), kSamples * sizeof(Operands), cudaMemcpyHostToDevice);
  sweep<Part><<<kSamples / 96, 96>>>(deviceResults, deviceOperands);
  if (cudaMemcpy(&results, deviceResults, sizeof results, cudaMemcpyDeviceToHost) != cudaSuccess) exit(1);
  cudaFree(deviceResults);
  cudaFree(deviceOperands);
  return results;
}

template <class Part>
void sweepDevice(const char* title, const std::vector<Operands>& operands) {
  printHashes(title, resultsOf<Part>(operands));
}
