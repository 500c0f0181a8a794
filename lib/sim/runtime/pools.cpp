// Stream-ordered allocation. A pool keeps nothing back, so that a use after hipFreeAsync is always noticed.
#include <cstring>
#include <map>

#include "sim/machine/fault.h"
#include "sim/machine/memory.h"
#include "sim/runtime/graph.h"
#include "sim/runtime/handles.h"

// NOLINTNEXTLINE(readability-identifier-naming)
struct ihipMemPoolHandle_t {
  std::map<hipMemPoolAttr, std::uint64_t> settings{{hipMemPoolReuseFollowEventDependencies, 1},
                                                   {hipMemPoolReuseAllowOpportunistic, 1},
                                                   {hipMemPoolReuseAllowInternalDependencies, 1},
                                                   {hipMemPoolAttrReleaseThreshold, 0}};
};

namespace hipshift::sim {
namespace {

using Pools = Handles<ihipMemPoolHandle_t>;

hipMemPool_t defaultPool() {
  static hipMemPool_t pool = Pools::add();
  return pool;
}

// An allocation node's memory lasts while a graph has the node, and from the node's running until it is freed.
struct GraphMemory {
  std::mutex mutex;
  std::map<void*, std::shared_ptr<void>> inUse;
};

GraphMemory& graphMemory() {
  static GraphMemory& instance = *new GraphMemory;
  return instance;
}

hipError_t checkPool(hipMemPool_t pool) { return report(Pools::has(pool) ? hipSuccess : hipErrorInvalidValue); }

hipError_t withSetting(hipMemPool_t pool, hipMemPoolAttr attribute, const void* value, const auto& body) {
  if (!Pools::has(pool) || value == nullptr) return report(hipErrorInvalidValue);
  if (!pool->settings.contains(attribute)) stop("the usage counters of a memory pool are not simulated");
  body(&pool->settings[attribute], attribute == hipMemPoolAttrReleaseThreshold ? sizeof(std::uint64_t) : sizeof(int));
  return report(hipSuccess);
}

}  // namespace

// Copies are checked when they are added to a graph, so a graph's memory is there from now on.
Work graphAllocationWork(void** pointer, std::size_t size) {
  if (pointer == nullptr || size == 0) return hipErrorInvalidValue;
  *pointer = allocate(size, MemoryKind::Graph);
  if (*pointer == nullptr) return hipErrorOutOfMemory;
  return {hipGraphNodeTypeMemAlloc, [memory = std::shared_ptr<void>(*pointer, release)] {
            const std::scoped_lock lock(graphMemory().mutex);
            graphMemory().inUse[memory.get()] = memory;
          }};
}

void endGraphAllocation(void* pointer) {
  const std::scoped_lock lock(graphMemory().mutex);
  graphMemory().inUse.erase(pointer);
}

Work freeWork(void* pointer) {
  const auto allocation = findAllocation(pointer);
  if (!allocation || allocation->base != pointer) return hipErrorInvalidValue;
  return {hipGraphNodeTypeMemFree, [pointer] { static_cast<void>(hipFree(pointer)); }};
}

}  // namespace hipshift::sim

using namespace hipshift::sim;

hipError_t hipMallocAsync(void** pointer, size_t size, hipStream_t stream) {
  return isCapturing(stream) ? submit(stream, graphAllocationWork(pointer, size)) : hipMalloc(pointer, size);
}
hipError_t hipMallocFromPoolAsync(void** pointer, size_t size, hipMemPool_t pool, hipStream_t stream) {
  return Pools::has(pool) ? hipMallocAsync(pointer, size, stream) : checkPool(pool);
}
// Unlike hipFree and CUDA, this refuses a null pointer.
hipError_t hipFreeAsync(void* pointer, hipStream_t stream) { return submit(stream, freeWork(pointer)); }

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) { return answerFor(device, pool, defaultPool()); }
hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int device) { return hipDeviceGetDefaultMemPool(pool, device); }
hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  if (pool == nullptr || properties == nullptr) return report(hipErrorInvalidValue);
  return answerFor(properties->location.id, pool, Pools::add());
}
hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return report(pool != defaultPool() && Pools::remove(pool) ? hipSuccess : hipErrorInvalidValue);
}
hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t /*bytes*/) { return checkPool(pool); }

hipError_t hipDeviceGraphMemTrim(int device) { return report(isDevice(device) ? hipSuccess : hipErrorInvalidDevice); }

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  if (attribute != hipGraphMemAttrUsedMemCurrent && attribute != hipGraphMemAttrReservedMemCurrent) {
    stop("the high-water marks of graph memory are not simulated");
  }
  return answerFor(device, static_cast<std::uint64_t*>(value), allocatedBytes(MemoryKind::Graph));
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return withSetting(pool, attribute, value, [&](void* setting, size_t size) { std::memcpy(setting, value, size); });
}
hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return withSetting(pool, attribute, value, [&](void* setting, size_t size) { std::memcpy(value, setting, size); });
}
