// An AMD GPU takes fewer than 2^32 threads along an axis of a grid, where CUDA takes 2^31 blocks of any size. Beyond
// that, some versions of ROCm run only a part of the grid and report success. Here such a launch fails, and since many
// programs ignore a status, it also says why. Valid C.
#pragma once

#include <hip/hip_runtime.h>
#include <stdio.h>

// `blocks`, or else none, which HIP refuses as an invalid configuration.
static inline unsigned hipshiftBlocksThatFit(unsigned blocks, unsigned threads) {
  if ((unsigned long long)blocks * threads <= 0xffffffffu) return blocks;
  fprintf(stderr,
          "hipshift: a launch of %u blocks of %u threads was refused, since an AMD GPU takes fewer than 2^32 threads "
          "along an axis\n",
          blocks, threads);
  return 0;
}

#ifdef __cplusplus
#define HIPSHIFT_OR_ZERO = 0
#else
#define HIPSHIFT_OR_ZERO
#endif

static inline hipError_t hipshiftLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                              size_t sharedBytes HIPSHIFT_OR_ZERO,
                                              hipStream_t stream HIPSHIFT_OR_ZERO) {
  grid.x = hipshiftBlocksThatFit(grid.x, block.x);
  return hipLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

#undef HIPSHIFT_OR_ZERO

static inline hipError_t hipshiftModuleLaunchKernel(hipFunction_t kernel, unsigned gridX, unsigned gridY,
                                                    unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                                                    unsigned sharedBytes, hipStream_t stream, void** arguments,
                                                    void** extra) {
  // CUDA takes the two settings in either order, and ends them with a null pointer. HIP takes one form.
  void* const unset = HIP_LAUNCH_PARAM_END;
  void* ordered[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, unset, HIP_LAUNCH_PARAM_BUFFER_SIZE, unset, HIP_LAUNCH_PARAM_END};
  for (void** key = extra; key && *key && *key != HIP_LAUNCH_PARAM_END; key += 2)
    ordered[*key == HIP_LAUNCH_PARAM_BUFFER_POINTER ? 1 : 3] = key[1];
  if (ordered[1] != unset && ordered[3] != unset) extra = ordered;
  return hipModuleLaunchKernel(kernel, hipshiftBlocksThatFit(gridX, blockX), gridY, gridZ, blockX, blockY, blockZ,
                               sharedBytes, stream, arguments, extra);
}

static inline int hipshiftNodeFits(const hipKernelNodeParams* node) {
  return !node || node->gridDim.x == hipshiftBlocksThatFit(node->gridDim.x, node->blockDim.x);
}

static inline hipError_t hipshiftGraphAddKernelNode(hipGraphNode_t* added, hipGraph_t graph,
                                                    const hipGraphNode_t* after, size_t count,
                                                    const hipKernelNodeParams* node) {
  return hipshiftNodeFits(node) ? hipGraphAddKernelNode(added, graph, after, count, node)
                                : hipErrorInvalidConfiguration;
}

static inline hipError_t hipshiftGraphKernelNodeSetParams(hipGraphNode_t changed, const hipKernelNodeParams* node) {
  return hipshiftNodeFits(node) ? hipGraphKernelNodeSetParams(changed, node) : hipErrorInvalidConfiguration;
}

static inline hipError_t hipshiftGraphExecKernelNodeSetParams(hipGraphExec_t graph, hipGraphNode_t changed,
                                                              const hipKernelNodeParams* node) {
  return hipshiftNodeFits(node) ? hipGraphExecKernelNodeSetParams(graph, changed, node) : hipErrorInvalidConfiguration;
}

#ifdef __cplusplus
extern "C++" {

template <class... Params>
hipError_t hipshiftLaunchKernel(void (*kernel)(Params...), dim3 grid, dim3 block, void** arguments,
                                size_t sharedBytes = 0, hipStream_t stream = nullptr) {
  return hipshiftLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, sharedBytes, stream);
}

#ifdef __HIP__
// Clang hands what stands between <<< and >>> to the function of this name that was declared last.
inline hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                             hipStream_t stream = nullptr, int /*tellsItFromHips*/ = 0) {
  hipError_t (*const hips)(dim3, dim3, size_t, hipStream_t) = __hipPushCallConfiguration;
  grid.x = hipshiftBlocksThatFit(grid.x, block.x);
  return hips(grid, block, sharedBytes, stream);
}
#endif
}
#endif
