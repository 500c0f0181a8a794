// Launching kernels, and asking about them.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <vector>

#include "sim/machine/grid.h"
#include "sim/runtime/api.h"
#include "sim/runtime/registry.h"

namespace hipshift::sim {
namespace {

// Blocks along y, and along z.
constexpr std::uint32_t kMostRows = 65536;

struct CallConfiguration {
  dim3 blocks;
  dim3 threads;
  std::size_t sharedBytes;
  hipStream_t stream;
};

// With what hipGraphKernelNodeGetParams gives back.
struct KeptLaunch {
  Launch launch;
  hipKernelNodeParams parameters;
  std::vector<void*> values{};
};

// A stack, because the arguments of one launch may launch another kernel.
std::vector<CallConfiguration>& pendingCalls() {
  thread_local std::vector<CallConfiguration> calls;
  return calls;
}

// ROCm reports this limit for every target, but holds only gfx12 and hipModuleLaunchKernel to it.
bool hasTooManyRows(const Extent& blocks) { return std::max(blocks[1], blocks[2]) > kMostRows; }

hipError_t validate(const Launch& launch) {
  if (launch.kernel->target->major >= 12 && hasTooManyRows(launch.blocks)) return hipErrorInvalidConfiguration;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t threads = std::uint64_t{launch.blocks[axis]} * launch.threads[axis];
    if (threads == 0 || threads > std::numeric_limits<std::uint32_t>::max()) return hipErrorInvalidConfiguration;
    if (launch.threads[axis] > kMaxBlockThreads) return hipErrorInvalidConfiguration;
  }
  if (volume(launch.threads) > kMaxBlockThreads) return hipErrorInvalidConfiguration;
  if (volume(launch.threads) > launch.kernel->maxThreads) return hipErrorLaunchFailure;
  if (launch.dynamicSharedBytes > launch.kernel->target->sharedBytes - launch.kernel->sharedBytes)
    return hipErrorInvalidValue;
  if (launch.cooperative && volume(launch.blocks) > residentBlocks(launch)) return hipErrorCooperativeLaunchTooLarge;
  return hipSuccess;
}

bool packArguments(Launch& launch, const hipKernelNodeParams& parameters) {
  launch.arguments.resize(launch.kernel->argumentBytes);
  if (launch.arguments.empty()) return true;
  if (void** values = parameters.kernelParams) {
    for (const Slot& slot : launch.kernel->parameters)
      std::memcpy(&launch.arguments[slot.offset], *values++, slot.size);
    return true;
  }
  // {HIP_LAUNCH_PARAM_BUFFER_POINTER, buffer, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END}
  void** extra = parameters.extra;
  if (extra == nullptr || extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER) return false;
  if (extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE) return false;
  std::memcpy(launch.arguments.data(), extra[1], std::min(launch.arguments.size(), *static_cast<size_t*>(extra[3])));
  return true;
}

hipKernelNodeParams describe(const void* kernel, dim3 blocks, dim3 threads, void** arguments, size_t sharedBytes,
                             void** extra = nullptr) {
  return {.blockDim = threads,
          .extra = extra,
          .func = const_cast<void*>(kernel),
          .gridDim = blocks,
          .kernelParams = arguments,
          .sharedMemBytes = static_cast<unsigned>(std::min<size_t>(sharedBytes, kMaxSharedBytes + 1))};
}

// Tells whoever started the program, such as a test runner, that a kernel ran in it.
void noteLaunch() {
  static std::once_flag noted;
  std::call_once(noted, [] {
    if (const char* path = std::getenv("HIPSHIFT_SIM_LAUNCH_MARK")) std::ofstream(path, std::ios::app) << '\n';
  });
}

hipError_t withKernel(const void* handle, const auto& body) {
  const Kernel* kernel = findKernel(handle);
  return kernel != nullptr ? body(*kernel) : report(hipErrorInvalidDeviceFunction);
}

}  // namespace

Work kernelWork(const hipKernelNodeParams& parameters, bool cooperative) {
  const dim3& blocks = parameters.gridDim;
  const dim3& threads = parameters.blockDim;
  Launch launch{findKernel(parameters.func),
                {blocks.x, blocks.y, blocks.z},
                {threads.x, threads.y, threads.z},
                parameters.sharedMemBytes,
                cooperative,
                {}};
  if (launch.kernel == nullptr) return hipErrorInvalidDeviceFunction;
  noteLaunch();
  if (const hipError_t status = validate(launch); status != hipSuccess) return status;
  if (!packArguments(launch, parameters)) return hipErrorInvalidValue;
  const auto kept = std::make_shared<KeptLaunch>(std::move(launch), parameters);
  for (const Slot& slot : kept->launch.kernel->parameters) kept->values.push_back(&kept->launch.arguments[slot.offset]);
  kept->parameters.kernelParams = kept->values.data();
  kept->parameters.extra = nullptr;
  Work work(hipGraphNodeTypeKernel, [kept] { runGrid(kept->launch); });
  work.kernel = {kept, &kept->parameters};
  return work;
}

}  // namespace hipshift::sim

using namespace hipshift::sim;

hipError_t __hipPushCallConfiguration(dim3 blocks, dim3 threads, size_t sharedBytes, hipStream_t stream) {
  pendingCalls().push_back({blocks, threads, sharedBytes, stream});
  return report(hipSuccess);
}

hipError_t __hipPopCallConfiguration(dim3* blocks, dim3* threads, size_t* sharedBytes, hipStream_t* stream) {
  if (pendingCalls().empty()) return report(hipErrorMissingConfiguration);
  const CallConfiguration call = pendingCalls().back();
  pendingCalls().pop_back();
  *blocks = call.blocks;
  *threads = call.threads;
  *sharedBytes = call.sharedBytes;
  *stream = call.stream;
  return report(hipSuccess);
}

hipError_t hipLaunchKernel(const void* kernel, dim3 blocks, dim3 threads, void** arguments, size_t sharedBytes,
                           hipStream_t stream) {
  return submit(stream, kernelWork(describe(kernel, blocks, threads, arguments, sharedBytes)));
}

hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 blocks, dim3 threads, void** arguments,
                                      unsigned sharedBytes, hipStream_t stream) {
  return submit(stream, kernelWork(describe(kernel, blocks, threads, arguments, sharedBytes), true));
}

// A hipFunction_t is the kernel's host handle.
hipError_t hipGetFuncBySymbol(hipFunction_t* function, const void* kernel) {
  return withKernel(
      kernel, [&](const Kernel&) { return answer(function, static_cast<hipFunction_t>(const_cast<void*>(kernel))); });
}

hipError_t hipModuleLaunchKernel(hipFunction_t kernel, unsigned blocksX, unsigned blocksY, unsigned blocksZ,
                                 unsigned threadsX, unsigned threadsY, unsigned threadsZ, unsigned sharedBytes,
                                 hipStream_t stream, void** arguments, void** extra) {
  if (blocksX > std::numeric_limits<std::int32_t>::max() || hasTooManyRows({blocksX, blocksY, blocksZ})) {
    return report(hipErrorInvalidValue);
  }
  return submit(stream, kernelWork(describe(kernel, {blocksX, blocksY, blocksZ}, {threadsX, threadsY, threadsZ},
                                            arguments, sharedBytes, extra)));
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t kernel, unsigned blocksX, unsigned blocksY, unsigned blocksZ,
                                            unsigned threadsX, unsigned threadsY, unsigned threadsZ,
                                            unsigned sharedBytes, hipStream_t stream, void** arguments) {
  return hipLaunchCooperativeKernel(static_cast<const void*>(kernel), {blocksX, blocksY, blocksZ},
                                    {threadsX, threadsY, threadsZ}, arguments, sharedBytes, stream);
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* handle) {
  return withKernel(handle, [&](const Kernel& kernel) {
    hipFuncAttributes result{};
    result.binaryVersion = result.ptxVersion = (kernel.target->major * 10) + kernel.target->minor;
    result.localSizeBytes = kernel.privateBytes;
    result.maxDynamicSharedSizeBytes =
        kernel.mostDynamicSharedBytes.value_or(static_cast<int>(kernel.target->sharedBytes - kernel.sharedBytes));
    result.maxThreadsPerBlock = static_cast<int>(kernel.maxThreads);
    result.numRegs = 32;  // not known; this many limit no occupancy
    result.sharedSizeBytes = kernel.sharedBytes;
    return answer(attributes, result);
  });
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t kernel) {
  hipFuncAttributes all{};
  if (const hipError_t status = hipFuncGetAttributes(&all, kernel); status != hipSuccess) return status;
  switch (attribute) {
    case HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return answer(value, all.maxThreadsPerBlock);
    case HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return answer(value, all.sharedSizeBytes);
    case HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES: return answer(value, all.constSizeBytes);
    case HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: return answer(value, all.localSizeBytes);
    case HIP_FUNC_ATTRIBUTE_NUM_REGS: return answer(value, all.numRegs);
    case HIP_FUNC_ATTRIBUTE_PTX_VERSION: return answer(value, all.ptxVersion);
    case HIP_FUNC_ATTRIBUTE_BINARY_VERSION: return answer(value, all.binaryVersion);
    case HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA: return answer(value, all.cacheModeCA);
    case HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: return answer(value, all.maxDynamicSharedSizeBytes);
    case HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: return answer(value, all.preferredShmemCarveout);
    default: return report(hipErrorInvalidValue);
  }
}

hipError_t hipFuncSetAttribute(const void* handle, hipFuncAttribute attribute, int value) {
  return withKernel(handle, [&](const Kernel& kernel) {
    const bool valid = attribute == hipFuncAttributeMaxDynamicSharedMemorySize
                           ? value >= 0 && value + kernel.sharedBytes <= kernel.target->sharedBytes
                           : attribute == hipFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100;
    if (valid && attribute == hipFuncAttributeMaxDynamicSharedMemorySize) kernel.mostDynamicSharedBytes = value;
    return report(valid ? hipSuccess : hipErrorInvalidValue);
  });
}

// AMD GPUs ignore these two hints.
hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t /*config*/) {
  return withKernel(kernel, [](const Kernel&) { return report(hipSuccess); });
}
hipError_t hipFuncSetSharedMemConfig(const void* kernel, hipSharedMemConfig /*config*/) {
  return withKernel(kernel, [](const Kernel&) { return report(hipSuccess); });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* handle, int threads,
                                                        size_t sharedBytes) {
  return withKernel(handle, [&](const Kernel& kernel) {
    return answer(blocks, blocksPerMultiprocessor(kernel, threads, sharedBytes));
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int threads,
                                                                 size_t sharedBytes, unsigned /*flags*/) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, sharedBytes);
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t kernel, int threads,
                                                              size_t sharedBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, static_cast<const void*>(kernel), threads, sharedBytes);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* handle, size_t sharedBytes,
                                             int threadLimit) {
  return withKernel(handle, [&](const Kernel& kernel) {
    if (blocks == nullptr) return report(hipErrorInvalidValue);
    const unsigned most = threadLimit > 0 ? std::min<unsigned>(threadLimit, kernel.maxThreads) : kernel.maxThreads;
    *blocks =
        static_cast<int>(multiprocessorCount(*kernel.target) * blocksPerMultiprocessor(kernel, most, sharedBytes));
    return answer(threads, most);
  });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* blocks, int* threads, hipFunction_t kernel, size_t sharedBytes,
                                                   int threadLimit) {
  return hipOccupancyMaxPotentialBlockSize(blocks, threads, static_cast<const void*>(kernel), sharedBytes, threadLimit);
}
