// The one device, its properties and its context.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <limits>
#include <string>

#include "sim/machine/grid.h"
#include "sim/machine/memory.h"
#include "sim/runtime/api.h"

namespace hipshift::sim {
namespace {

constexpr int kUnlimited = std::numeric_limits<int>::max();

hipDeviceProp_t properties() {
  const Target& target = activeTarget();
  hipDeviceProp_t all{};
  (std::string(target.product) + " (simulated)").copy(all.name, sizeof all.name - 1);
  target.arch.copy(all.gcnArchName, sizeof all.gcnArchName - 1);
  target.arch.copy(all.uuid.bytes, sizeof all.uuid.bytes);
  all.major = target.major;
  all.minor = target.minor;
  all.warpSize = static_cast<int>(target.waveSize);
  all.multiProcessorCount = static_cast<int>(multiprocessorCount(target));
  all.clockRate = all.clockInstructionRate = target.clockKilohertz;
  all.totalGlobalMem = target.memoryGiB << 30;
  all.memoryClockRate = target.memoryClockKilohertz;
  all.memoryBusWidth = target.memoryBusWidth;
  all.l2CacheSize = target.l2CacheMiB << 20;
  all.sharedMemPerBlock = all.sharedMemPerBlockOptin = target.sharedBytes;
  all.sharedMemPerMultiprocessor = all.maxSharedMemoryPerMultiProcessor = target.sharedBytes;
  all.regsPerBlock = all.regsPerMultiprocessor = 65536;
  all.maxThreadsPerBlock = kMaxBlockThreads;
  all.maxThreadsPerMultiProcessor = kMultiprocessorThreads;
  all.maxBlocksPerMultiProcessor = static_cast<int>(kMultiprocessorThreads / target.waveSize);
  std::ranges::fill(all.maxThreadsDim, kMaxBlockThreads);
  std::ranges::copy(std::array{kUnlimited, 65536, 65536}, all.maxGridSize);
  all.memPitch = all.totalConstMem = kUnlimited;
  all.textureAlignment = all.texturePitchAlignment = all.surfaceAlignment = 256;
  all.asyncEngineCount = 2;
  for (int* feature :
       {&all.deviceOverlap, &all.canMapHostMemory, &all.concurrentKernels, &all.unifiedAddressing,
        &all.streamPrioritiesSupported, &all.globalL1CacheSupported, &all.localL1CacheSupported, &all.managedMemory,
        &all.concurrentManagedAccess, &all.hostNativeAtomicSupported, &all.canUseHostPointerForRegisteredMem,
        &all.cooperativeLaunch, &all.hostRegisterSupported, &all.memoryPoolsSupported}) {
    *feature = 1;
  }
  hipDeviceArch_t& arch = all.arch;
  arch.hasGlobalInt32Atomics = arch.hasGlobalFloatAtomicExch = arch.hasSharedInt32Atomics = 1;
  arch.hasSharedFloatAtomicExch = arch.hasFloatAtomicAdd = arch.hasGlobalInt64Atomics = arch.hasSharedInt64Atomics = 1;
  arch.hasDoubles = arch.hasWarpVote = arch.hasWarpBallot = arch.hasWarpShuffle = 1;
  arch.hasThreadFenceSystem = arch.has3dGrid = 1;
  return all;
}

std::size_t attributeValue(hipDeviceAttribute_t attribute) {
  const hipDeviceProp_t all = properties();
  switch (attribute) {
    case hipDeviceAttributeAsyncEngineCount: return all.asyncEngineCount;
    case hipDeviceAttributeCanMapHostMemory: return all.canMapHostMemory;
    case hipDeviceAttributeCanUseHostPointerForRegisteredMem: return all.canUseHostPointerForRegisteredMem;
    case hipDeviceAttributeClockRate: return all.clockRate;
    case hipDeviceAttributeComputeCapabilityMajor: return all.major;
    case hipDeviceAttributeComputeCapabilityMinor: return all.minor;
    case hipDeviceAttributeConcurrentKernels: return all.concurrentKernels;
    case hipDeviceAttributeConcurrentManagedAccess: return all.concurrentManagedAccess;
    case hipDeviceAttributeCooperativeLaunch: return all.cooperativeLaunch;
    case hipDeviceAttributeDeviceOverlap: return all.deviceOverlap;
    case hipDeviceAttributeGlobalL1CacheSupported: return all.globalL1CacheSupported;
    case hipDeviceAttributeHostNativeAtomicSupported: return all.hostNativeAtomicSupported;
    case hipDeviceAttributeHostRegisterSupported: return all.hostRegisterSupported;
    case hipDeviceAttributeL2CacheSize: return all.l2CacheSize;
    case hipDeviceAttributeLocalL1CacheSupported: return all.localL1CacheSupported;
    case hipDeviceAttributeManagedMemory: return all.managedMemory;
    case hipDeviceAttributeMaxBlockDimX: return all.maxThreadsDim[0];
    case hipDeviceAttributeMaxBlockDimY: return all.maxThreadsDim[1];
    case hipDeviceAttributeMaxBlockDimZ: return all.maxThreadsDim[2];
    case hipDeviceAttributeMaxBlocksPerMultiProcessor: return all.maxBlocksPerMultiProcessor;
    case hipDeviceAttributeMaxGridDimX: return all.maxGridSize[0];
    case hipDeviceAttributeMaxGridDimY: return all.maxGridSize[1];
    case hipDeviceAttributeMaxGridDimZ: return all.maxGridSize[2];
    case hipDeviceAttributeMaxPitch: return all.memPitch;
    case hipDeviceAttributeMaxRegistersPerBlock: return all.regsPerBlock;
    case hipDeviceAttributeMaxRegistersPerMultiprocessor: return all.regsPerMultiprocessor;
    case hipDeviceAttributeMaxSharedMemoryPerBlock: return all.sharedMemPerBlock;
    case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor: return all.maxSharedMemoryPerMultiProcessor;
    case hipDeviceAttributeMaxThreadsPerBlock: return all.maxThreadsPerBlock;
    case hipDeviceAttributeMaxThreadsPerMultiProcessor: return all.maxThreadsPerMultiProcessor;
    case hipDeviceAttributeMemoryBusWidth: return all.memoryBusWidth;
    case hipDeviceAttributeMemoryClockRate: return all.memoryClockRate;
    case hipDeviceAttributeMemoryPoolsSupported: return all.memoryPoolsSupported;
    case hipDeviceAttributeMultiprocessorCount:
    case hipDeviceAttributePhysicalMultiProcessorCount: return all.multiProcessorCount;
    case hipDeviceAttributeSharedMemPerBlockOptin: return all.sharedMemPerBlockOptin;
    case hipDeviceAttributeSharedMemPerMultiprocessor: return all.sharedMemPerMultiprocessor;
    case hipDeviceAttributeStreamPrioritiesSupported: return all.streamPrioritiesSupported;
    case hipDeviceAttributeSurfaceAlignment: return all.surfaceAlignment;
    case hipDeviceAttributeTextureAlignment: return all.textureAlignment;
    case hipDeviceAttributeTexturePitchAlignment: return all.texturePitchAlignment;
    case hipDeviceAttributeTotalConstantMemory: return all.totalConstMem;
    case hipDeviceAttributeTotalGlobalMem: return all.totalGlobalMem;
    case hipDeviceAttributeUnifiedAddressing: return all.unifiedAddressing;
    case hipDeviceAttributeWallClockRate: return kWallClockKilohertz;
    case hipDeviceAttributeWarpSize: return all.warpSize;
    default: return 0;  // a feature that the simulated device lacks, or the size of one
  }
}

// HIP's header names these, and its runtime has no answer for them.
constexpr std::array kRefusedAttributes{hipDeviceAttributeClockInstructionRate,
                                        hipDeviceAttributeLuid,
                                        hipDeviceAttributeMaxSurface1DLayered,
                                        hipDeviceAttributeMaxSurface2D,
                                        hipDeviceAttributeMaxSurface2DLayered,
                                        hipDeviceAttributeMaxSurface3D,
                                        hipDeviceAttributeMaxSurfaceCubemap,
                                        hipDeviceAttributeMaxSurfaceCubemapLayered,
                                        hipDeviceAttributeMaxTexture1DLayered,
                                        hipDeviceAttributeMaxTexture2DGather,
                                        hipDeviceAttributeMaxTexture2DLayered,
                                        hipDeviceAttributeMaxTexture2DLinear,
                                        hipDeviceAttributeMaxTexture2DMipmap,
                                        hipDeviceAttributeMaxTexture3DAlt,
                                        hipDeviceAttributeMaxTextureCubemapLayered,
                                        hipDeviceAttributeMaxThreadsDim,
                                        hipDeviceAttributeSingleToDoublePrecisionPerfRatio,
                                        hipDeviceAttributeTccDriver};

std::atomic<unsigned> deviceFlags{0};

// Null for a limit that HIP refuses, as it does the size of printf's buffer. Programs read the others back; the
// simulator's stacks and heap do not depend on them.
std::atomic<std::size_t>* limitValue(hipLimit_t limit) {
  static std::atomic<std::size_t> stackBytes{1024};
  static std::atomic<std::size_t> heapBytes{8 << 20};
  if (limit == hipLimitStackSize) return &stackBytes;
  return limit == hipLimitMallocHeapSize ? &heapBytes : nullptr;
}

int hipVersion() { return (activeRocm().major * 10000000) + (activeRocm().minor * 100000); }

hipError_t checkDevice(int device) { return report(isDevice(device) ? hipSuccess : hipErrorInvalidDevice); }

hipError_t answerText(int device, char* out, int size, const char* text) {
  if (out == nullptr || size <= 0) return report(hipErrorInvalidValue);
  std::snprintf(out, size, "%s", text);
  return checkDevice(device);
}

// As in HIP, every context is the device's primary one.
hipCtx_t primaryContext() { return reinterpret_cast<hipCtx_t>(&deviceFlags); }
hipError_t checkContext(hipCtx_t context) {
  return report(context == primaryContext() ? hipSuccess : hipErrorInvalidContext);
}

}  // namespace
}  // namespace hipshift::sim

using namespace hipshift::sim;

hipError_t hipInit(unsigned flags) { return report(flags == 0 ? hipSuccess : hipErrorInvalidValue); }
hipError_t hipDriverGetVersion(int* version) { return answer(version, hipVersion()); }
hipError_t hipRuntimeGetVersion(int* version) { return answer(version, hipVersion()); }

hipError_t hipGetDeviceCount(int* count) { return answer(count, 1); }
hipError_t hipGetDevice(int* device) { return answer(device, 0); }
hipError_t hipSetDevice(int device) { return checkDevice(device); }
hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) { return answerFor(ordinal, device, ordinal); }
hipError_t hipChooseDevice(int* device, const hipDeviceProp_t* /*wanted*/) { return answer(device, 0); }
hipError_t hipGetDeviceProperties(hipDeviceProp_t* out, int device) { return answerFor(device, out, properties()); }

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const bool known = attribute <= hipDeviceAttributeMemoryPoolSupportedHandleTypes ||
                     (attribute >= hipDeviceAttributeAmdSpecificBegin && attribute <= hipDeviceAttributeWallClockRate);
  if (!known || std::ranges::count(kRefusedAttributes, attribute) != 0) return report(hipErrorInvalidValue);
  return answerFor(device, value, std::min<size_t>(attributeValue(attribute), kUnlimited));
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
  const hipError_t status = answerFor(device, major, activeTarget().major);
  return status != hipSuccess ? status : answer(minor, activeTarget().minor);
}

hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device) {
  return answerText(device, name, size, properties().name);
}
hipError_t hipDeviceGetPCIBusId(char* id, int size, int device) { return answerText(device, id, size, "0000:00:00.0"); }
hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) { return answerFor(device, uuid, properties().uuid); }
hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device) {
  return answerFor(device, bytes, properties().totalGlobalMem);
}

hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) { return answerFor(device | peer, can, 0); }
hipError_t hipDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) { return report(hipErrorInvalidDevice); }
hipError_t hipDeviceDisablePeerAccess(int /*peer*/) { return report(hipErrorInvalidDevice); }

hipError_t hipGetDeviceFlags(unsigned* flags) { return answer(flags, deviceFlags.load()); }
hipError_t hipSetDeviceFlags(unsigned flags) {
  deviceFlags = flags;
  return report(hipSuccess);
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  return limitValue(limit) != nullptr ? answer(value, limitValue(limit)->load()) : report(hipErrorUnsupportedLimit);
}
hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  return limitValue(limit) != nullptr ? answer(limitValue(limit), value) : report(hipErrorUnsupportedLimit);
}

// AMD GPUs have no such choices, and HIP ignores them.
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t /*config*/) { return report(hipSuccess); }
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) { return answer(config, hipFuncCachePreferNone); }
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig /*config*/) { return report(hipSuccess); }
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* config) {
  return answer(config, hipSharedMemBankSizeFourByte);
}
hipError_t hipProfilerStart() { return report(hipErrorNotSupported); }
hipError_t hipProfilerStop() { return report(hipErrorNotSupported); }

// Textures are not simulated, but programs must link to be told so.
hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

hipError_t hipDeviceReset() {
  static_cast<void>(hipDeviceSynchronize());
  for (const MemoryKind kind :
       {MemoryKind::Device, MemoryKind::Pinned, MemoryKind::Managed, MemoryKind::Registered, MemoryKind::Heap}) {
    releaseAll(kind);
  }
  return report(hipSuccess);
}

hipError_t hipCtxCreate(hipCtx_t* context, unsigned /*flags*/, hipDevice_t device) {
  return answerFor(device, context, primaryContext());
}
hipError_t hipCtxDestroy(hipCtx_t context) { return checkContext(context); }
hipError_t hipCtxPushCurrent(hipCtx_t context) { return checkContext(context); }
hipError_t hipCtxPopCurrent(hipCtx_t* context) {
  return context != nullptr ? answer(context, primaryContext()) : report(hipSuccess);
}
hipError_t hipCtxSetCurrent(hipCtx_t context) {
  return context != nullptr ? checkContext(context) : report(hipSuccess);
}
hipError_t hipCtxGetCurrent(hipCtx_t* context) { return answer(context, primaryContext()); }
hipError_t hipCtxGetDevice(hipDevice_t* device) { return answer(device, 0); }
// HIP itself refuses this one, so a port must use hipDeviceSynchronize.
hipError_t hipCtxSynchronize() { return report(hipErrorNotSupported); }
hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device) {
  return answerFor(device, context, primaryContext());
}
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device) { return checkDevice(device); }
