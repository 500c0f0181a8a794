// Allocating memory, and asking about pointers.
#include <algorithm>

#include "sim/machine/memory.h"
#include "sim/runtime/graph.h"
#include "sim/runtime/pending_work.h"

namespace hipshift::sim {
namespace {

constexpr std::size_t kPitchAlignment = 256;

std::size_t totalBytes() { return activeTarget().memoryGiB << 30; }

hipError_t allocateInto(void** pointer, std::size_t size, MemoryKind kind, unsigned flags = 0) {
  if (pointer == nullptr) return report(hipErrorInvalidValue);
  *pointer = nullptr;
  if (size == 0) return report(hipSuccess);
  if (size <= totalBytes() - allocatedBytes(kind)) *pointer = allocate(size, kind, flags);
  return report(*pointer != nullptr ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t releaseIfOf(void* pointer, std::initializer_list<MemoryKind> kinds,
                       hipError_t otherwise = hipErrorInvalidValue) {
  if (pointer == nullptr) return report(hipSuccess);
  const auto allocation = findAllocation(pointer);
  if (!allocation || allocation->base != pointer || std::ranges::count(kinds, allocation->kind) == 0) {
    return report(otherwise);
  }
  finishAll();
  release(pointer);
  return report(hipSuccess);
}

bool isOnHost(const Allocation& allocation) {
  return allocation.kind == MemoryKind::Pinned || allocation.kind == MemoryKind::Registered;
}

bool isManaged(const Allocation& allocation) {
  return allocation.kind == MemoryKind::Managed || allocation.kind == MemoryKind::ManagedVariable;
}

hipMemoryType typeOf(const Allocation& allocation) {
  if (isManaged(allocation)) return hipMemoryTypeManaged;
  return isOnHost(allocation) ? hipMemoryTypeHost : hipMemoryTypeDevice;
}

hipError_t withAllocation(const void* pointer, const auto& body) {
  const auto allocation = findAllocation(pointer);
  return allocation ? body(*allocation) : report(hipErrorInvalidValue);
}

// Managed memory is in one place here, so advice about its place is only checked.
hipError_t checkAdvice(const void* pointer, std::size_t bytes, int device) {
  if (!isDevice(device) && device != hipCpuDeviceId) return report(hipErrorInvalidDevice);
  return withAllocation(pointer, [&](const Allocation& allocation) {
    const std::size_t offset = static_cast<const std::byte*>(pointer) - allocation.base;
    return report(bytes <= allocation.size - offset ? hipSuccess : hipErrorInvalidValue);
  });
}

}  // namespace
}  // namespace hipshift::sim

using namespace hipshift::sim;

hipError_t hipMalloc(void** pointer, size_t size) { return allocateInto(pointer, size, MemoryKind::Device); }
hipError_t hipExtMallocWithFlags(void** pointer, size_t size, unsigned flags) {
  return allocateInto(pointer, size, MemoryKind::Device, flags);
}
hipError_t hipMallocManaged(void** pointer, size_t size, unsigned flags) {
  return allocateInto(pointer, size, MemoryKind::Managed, flags);
}
hipError_t hipHostMalloc(void** pointer, size_t size, unsigned flags) {
  return allocateInto(pointer, size, MemoryKind::Pinned, flags);
}
hipError_t hipHostAlloc(void** pointer, size_t size, unsigned flags) { return hipHostMalloc(pointer, size, flags); }
hipError_t hipMallocHost(void** pointer, size_t size) { return hipHostMalloc(pointer, size, 0); }
hipError_t hipMemAllocHost(void** pointer, size_t size) { return hipHostMalloc(pointer, size, 0); }

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  if (pitch == nullptr) return report(hipErrorInvalidValue);
  *pitch = (width + kPitchAlignment - 1) / kPitchAlignment * kPitchAlignment;
  size_t size = 0;
  if (*pitch < width || __builtin_mul_overflow(*pitch, height, &size)) return report(hipErrorOutOfMemory);
  return hipMalloc(pointer, size);
}

hipError_t hipMemAllocPitch(hipDeviceptr_t* pointer, size_t* pitch, size_t width, size_t height, unsigned /*element*/) {
  return hipMallocPitch(pointer, pitch, width, height);
}

hipError_t hipMalloc3D(hipPitchedPtr* out, hipExtent extent) {
  if (out == nullptr) return report(hipErrorInvalidValue);
  out->xsize = extent.width;
  out->ysize = extent.height;
  return hipMallocPitch(&out->ptr, &out->pitch, extent.width, extent.height * extent.depth);
}

hipError_t hipFree(void* pointer) {
  if (const auto allocation = findAllocation(pointer); allocation && allocation->kind == MemoryKind::Graph) {
    endGraphAllocation(pointer);
    return report(hipSuccess);
  }
  return releaseIfOf(pointer, {MemoryKind::Device, MemoryKind::Managed, MemoryKind::Pinned});
}
hipError_t hipHostFree(void* pointer) { return releaseIfOf(pointer, {MemoryKind::Pinned}); }
hipError_t hipFreeHost(void* pointer) { return hipHostFree(pointer); }

hipError_t hipHostRegister(void* pointer, size_t size, unsigned flags) {
  if (pointer == nullptr || size == 0) return report(hipErrorInvalidValue);
  if (findAllocation(pointer)) return report(hipErrorHostMemoryAlreadyRegistered);
  registerHostMemory(pointer, size, flags);
  return report(hipSuccess);
}

hipError_t hipHostUnregister(void* pointer) {
  return releaseIfOf(pointer, {MemoryKind::Registered}, hipErrorHostMemoryNotRegistered);
}

hipError_t hipHostGetDevicePointer(void** out, void* pointer, unsigned /*flags*/) {
  return withAllocation(pointer, [&](const Allocation&) { return answer(out, pointer); });
}

hipError_t hipHostGetFlags(unsigned* flags, void* pointer) {
  return withAllocation(pointer, [&](const Allocation& allocation) { return answer(flags, allocation.flags); });
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  if (free != nullptr) *free = totalBytes() - allocatedBytes(MemoryKind::Device);
  if (total != nullptr) *total = totalBytes();
  return report(hipSuccess);
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* base, size_t* size, hipDeviceptr_t pointer) {
  return withAllocation(pointer, [&](const Allocation& allocation) {
    if (base != nullptr) *base = allocation.base;
    if (size != nullptr) *size = allocation.size;
    return report(hipSuccess);
  });
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* out, const void* pointer) {
  hipPointerAttribute_t attributes{};
  attributes.device = hipInvalidDeviceId;
  if (const auto allocation = findAllocation(pointer)) {
    void* address = const_cast<void*>(pointer);
    attributes = {.type = typeOf(*allocation),
                  .device = 0,
                  .devicePointer = address,
                  .hostPointer = typeOf(*allocation) != hipMemoryTypeDevice ? address : nullptr,
                  .isManaged = isManaged(*allocation) ? 1 : 0,
                  .allocationFlags = allocation->flags};
  }
  return answer(out, attributes);
}

hipError_t hipPointerGetAttribute(void* out, hipPointer_attribute attribute, hipDeviceptr_t pointer) {
  return withAllocation(pointer, [&](const Allocation& allocation) {
    const auto give = [&]<class T>(T value) { return answer(static_cast<T*>(out), value); };
    switch (attribute) {
      case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE: return give(typeOf(allocation));
      case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER: return give(pointer);
      case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
        return typeOf(allocation) != hipMemoryTypeDevice ? give(pointer) : report(hipErrorInvalidValue);
      case HIP_POINTER_ATTRIBUTE_IS_MANAGED: return give(isManaged(allocation) ? 1 : 0);
      case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return give(0);
      case HIP_POINTER_ATTRIBUTE_MAPPED: return give(1);
      case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR: return give(allocation.base);
      case HIP_POINTER_ATTRIBUTE_RANGE_SIZE: return give(allocation.size);
      default: return report(hipErrorNotSupported);
    }
  });
}

hipError_t hipMemPrefetchAsync(const void* pointer, size_t bytes, int device, hipStream_t /*stream*/) {
  return checkAdvice(pointer, bytes, device);
}
hipError_t hipMemAdvise(const void* pointer, size_t bytes, hipMemoryAdvise /*advice*/, int device) {
  return checkAdvice(pointer, bytes, device);
}
hipError_t hipStreamAttachMemAsync(hipStream_t /*stream*/, void* pointer, size_t bytes, unsigned /*flags*/) {
  return checkAdvice(pointer, bytes, 0);
}
