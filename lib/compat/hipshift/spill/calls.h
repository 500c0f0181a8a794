// Puts the choice between a kernel and its twin before each of HIP's functions that takes a size of shared memory.
//
// Clang turns <<< >>> into a call of hipLaunchKernel, which no edit or macro can rename. So each function gets a GNU
// inline definition under its own name: calls in this unit use it, and its address is still that of HIP's.
#pragma once

#if defined(__cplusplus) && !defined(__HIP_DEVICE_COMPILE__)
#include <hipshift/spill/twins.h>

// `hips` is volatile so that the call stays one of HIP's function. It is `used` so that Clang compiles the definition
// even if only a launch calls it.
#define HIPSHIFT_BEFORE_HIPS(hips, name, ...)                                         \
  __attribute__((used)) static hipError_t (*const volatile hips)(__VA_ARGS__) = name; \
  extern inline __attribute__((gnu_inline, always_inline)) hipError_t name(__VA_ARGS__)

HIPSHIFT_BEFORE_HIPS(hipshiftHipsLaunch, hipLaunchKernel, const void* kernel, dim3 grid, dim3 block, void** arguments,
                     size_t sharedBytes, hipStream_t stream) {
  const hipshift::spill::Launch launch(kernel, sharedBytes, arguments);
  if (launch.status != hipSuccess) return launch.status;
  return hipshiftHipsLaunch(launch.kernel, grid, block, launch.arguments, launch.sharedBytes, stream);
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsCooperativeLaunch, hipLaunchCooperativeKernel, const void* kernel, dim3 grid,
                     dim3 block, void** arguments, unsigned sharedBytes, hipStream_t stream) {
  const hipshift::spill::Launch launch(kernel, sharedBytes, arguments);
  if (launch.status != hipSuccess) return launch.status;
  return hipshiftHipsCooperativeLaunch(launch.kernel, grid, block, launch.arguments,
                                       static_cast<unsigned>(launch.sharedBytes), stream);
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsSetAttribute, hipFuncSetAttribute, const void* kernel, hipFuncAttribute attribute,
                     int value) {
  if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize && value > 0) {
    const hipshift::spill::Fit fit = hipshift::spill::Twins::all().fitOf(kernel, value);
    if (size_t(value) > fit.mostBytes) {
      hipshift::spill::explainRefusal(value, fit);
    } else if (size_t(value) > fit.bytesInLds) {
      value = static_cast<int>(fit.bytesInLds);
    }
  }
  return hipshiftHipsSetAttribute(kernel, attribute, value);
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsActiveBlocks, hipOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks,
                     const void* kernel, int threads, size_t sharedBytes) {
  hipshift::spill::turnToTwin(kernel, sharedBytes);
  return hipshiftHipsActiveBlocks(blocks, kernel, threads, sharedBytes);
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsActiveBlocksWithFlags, hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
                     int* blocks, const void* kernel, int threads, size_t sharedBytes, unsigned flags) {
  hipshift::spill::turnToTwin(kernel, sharedBytes);
  return hipshiftHipsActiveBlocksWithFlags(blocks, kernel, threads, sharedBytes, flags);
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsBestBlock, hipOccupancyMaxPotentialBlockSize, int* blocks, int* threads,
                     const void* kernel, size_t sharedBytes, int threadLimit) {
  const void* const asked = kernel;
  hipshift::spill::turnToTwin(kernel, sharedBytes);
  // The twin has no launch bounds.
  hipFuncAttributes own;
  if (kernel != asked && hipFuncGetAttributes(&own, asked) == hipSuccess &&
      (threadLimit <= 0 || threadLimit > own.maxThreadsPerBlock))
    threadLimit = own.maxThreadsPerBlock;
  return hipshiftHipsBestBlock(blocks, threads, kernel, sharedBytes, threadLimit);
}

namespace hipshift {
namespace spill {

template <class Call>
hipError_t withChosenNode(const hipKernelNodeParams* node, Call call) {
  if (node == nullptr) return call(node);
  const Launch launch(node->func, node->sharedMemBytes, node->kernelParams);
  hipKernelNodeParams chosen = *node;
  chosen.func = const_cast<void*>(launch.kernel);
  chosen.sharedMemBytes = static_cast<unsigned>(launch.sharedBytes);
  chosen.kernelParams = launch.arguments;
  return launch.status == hipSuccess ? call(&chosen) : launch.status;
}

template <class Call>
hipError_t withChosenAnyNode(hipGraphNodeParams* node, Call call) {
  if (node == nullptr || node->type != hipGraphNodeTypeKernel) return call(node);
  return withChosenNode(&node->kernel, [&](const hipKernelNodeParams* kernel) {
    hipGraphNodeParams chosen = *node;
    chosen.kernel = *kernel;
    return call(&chosen);
  });
}

}  // namespace spill
}  // namespace hipshift

HIPSHIFT_BEFORE_HIPS(hipshiftHipsAddNode, hipGraphAddKernelNode, hipGraphNode_t* added, hipGraph_t graph,
                     const hipGraphNode_t* after, size_t count, const hipKernelNodeParams* node) {
  return hipshift::spill::withChosenNode(
      node, [&](const hipKernelNodeParams* chosen) { return hipshiftHipsAddNode(added, graph, after, count, chosen); });
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsSetNode, hipGraphKernelNodeSetParams, hipGraphNode_t changed,
                     const hipKernelNodeParams* node) {
  return hipshift::spill::withChosenNode(
      node, [&](const hipKernelNodeParams* chosen) { return hipshiftHipsSetNode(changed, chosen); });
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsSetExecNode, hipGraphExecKernelNodeSetParams, hipGraphExec_t graph,
                     hipGraphNode_t changed, const hipKernelNodeParams* node) {
  return hipshift::spill::withChosenNode(
      node, [&](const hipKernelNodeParams* chosen) { return hipshiftHipsSetExecNode(graph, changed, chosen); });
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsGetNode, hipGraphKernelNodeGetParams, hipGraphNode_t asked,
                     hipKernelNodeParams* node) {
  const hipError_t status = hipshiftHipsGetNode(asked, node);
  hipshift::spill::Twin twin;
  if (const void* kernel = status == hipSuccess ? hipshift::spill::Twins::all().kernelOf(node->func, twin) : nullptr) {
    node->func = const_cast<void*>(kernel);
    node->sharedMemBytes = static_cast<const hipshift::spill::Request*>(node->kernelParams[twin.parameters])->bytes;
  }
  return status;
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsAddAnyNode, hipGraphAddNode, hipGraphNode_t* added, hipGraph_t graph,
                     const hipGraphNode_t* after, size_t count, hipGraphNodeParams* node) {
  return hipshift::spill::withChosenAnyNode(
      node, [&](hipGraphNodeParams* chosen) { return hipshiftHipsAddAnyNode(added, graph, after, count, chosen); });
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsSetAnyNode, hipGraphNodeSetParams, hipGraphNode_t changed, hipGraphNodeParams* node) {
  return hipshift::spill::withChosenAnyNode(
      node, [&](hipGraphNodeParams* chosen) { return hipshiftHipsSetAnyNode(changed, chosen); });
}

HIPSHIFT_BEFORE_HIPS(hipshiftHipsSetAnyExecNode, hipGraphExecNodeSetParams, hipGraphExec_t graph,
                     hipGraphNode_t changed, hipGraphNodeParams* node) {
  return hipshift::spill::withChosenAnyNode(
      node, [&](hipGraphNodeParams* chosen) { return hipshiftHipsSetAnyExecNode(graph, changed, chosen); });
}

// The driver's handle does not lead to a twin.
HIPSHIFT_BEFORE_HIPS(hipshiftHipsModuleLaunch, hipModuleLaunchKernel, hipFunction_t kernel, unsigned gridX,
                     unsigned gridY, unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                     unsigned sharedBytes, hipStream_t stream, void** arguments, void** extra) {
  int device = 0, lds = 0, fixed = 0;
  if (sharedBytes != 0 && hipGetDevice(&device) == hipSuccess &&
      hipDeviceGetAttribute(&lds, hipDeviceAttributeMaxSharedMemoryPerBlock, device) == hipSuccess &&
      hipFuncGetAttribute(&fixed, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel) == hipSuccess &&
      sharedBytes > unsigned(lds - fixed))
    hipshift::spill::explainRefusal(sharedBytes, {0, size_t(lds - fixed), 0, {}});
  return hipshiftHipsModuleLaunch(kernel, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, arguments,
                                  extra);
}

#undef HIPSHIFT_BEFORE_HIPS
#endif
