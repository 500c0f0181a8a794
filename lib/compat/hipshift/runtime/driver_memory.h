// The driver's functions that allocate, map and query memory, with addresses as integers.
#pragma once

#include <hipshift/runtime/device_address.h>
#include <hipshift/runtime/runtime_calls.h>

#ifdef __cplusplus

template <class = void>
hipError_t hipMalloc(hipshiftDeviceptr* address, size_t bytes) {
  return hipMalloc(hipshift::AddressResult(address).slot(), bytes);
}

template <class = void>
hipError_t hipMallocManaged(hipshiftDeviceptr* address, size_t bytes, unsigned flags) {
  return hipMallocManaged(hipshift::AddressResult(address).slot(), bytes, flags);
}

template <class = void>
hipError_t hipMallocAsync(hipshiftDeviceptr* address, size_t bytes, hipStream_t stream) {
  return hipMallocAsync(hipshift::AddressResult(address).slot(), bytes, stream);
}

template <class = void>
hipError_t hipMallocFromPoolAsync(hipshiftDeviceptr* address, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(hipshift::AddressResult(address).slot(), bytes, pool, stream);
}

template <class = void>
hipError_t hipMemAllocPitch(hipshiftDeviceptr* address, size_t* pitch, size_t width, size_t height,
                            unsigned elementBytes) {
  return hipMemAllocPitch(hipshift::AddressResult(address).slot(), pitch, width, height, elementBytes);
}

template <class = void>
hipError_t hipFree(hipshiftDeviceptr address) {
  return hipFree(hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipshiftFreeAsync(hipshiftDeviceptr address, hipStream_t stream) {
  return hipshiftFreeAsync(hipshift::pointerTo(address), stream);
}

template <class = void>
hipError_t hipHostGetDevicePointer(hipshiftDeviceptr* address, void* host, unsigned flags) {
  return hipHostGetDevicePointer(hipshift::AddressResult(address).slot(), host, flags);
}

template <class = void>
hipError_t hipModuleGetGlobal(hipshiftDeviceptr* address, size_t* bytes, hipModule_t module, const char* name) {
  return hipModuleGetGlobal(hipshift::AddressResult(address).slot(), bytes, module, name);
}

template <class = void>
hipError_t hipMemGetAddressRange(hipshiftDeviceptr* base, size_t* bytes, hipshiftDeviceptr address) {
  return hipMemGetAddressRange(hipshift::AddressResult(base).slot(), bytes, hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute attribute, hipshiftDeviceptr address) {
  return hipPointerGetAttribute(value, attribute, hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipPointerSetAttribute(const void* value, hipPointer_attribute attribute, hipshiftDeviceptr address) {
  return hipPointerSetAttribute(value, attribute, hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipDrvPointerGetAttributes(unsigned count, hipPointer_attribute* attributes, void** values,
                                      hipshiftDeviceptr address) {
  return hipDrvPointerGetAttributes(count, attributes, values, hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipMemAdvise(hipshiftDeviceptr address, size_t bytes, hipMemoryAdvise advice, int device) {
  return hipMemAdvise(hipshift::pointerTo(address), bytes, advice, device);
}

template <class = void>
hipError_t hipMemAdvise(hipshiftDeviceptr address, size_t bytes, hipMemoryAdvise advice, hipMemLocation location) {
  return hipMemAdvise(hipshift::pointerTo(address), bytes, advice, location);
}

template <class = void>
hipError_t hipMemPrefetchAsync(hipshiftDeviceptr address, size_t bytes, int device, hipStream_t stream) {
  return hipMemPrefetchAsync(hipshift::pointerTo(address), bytes, device, stream);
}

template <class = void>
hipError_t hipMemPrefetchAsync(hipshiftDeviceptr address, size_t bytes, hipMemLocation location, unsigned flags,
                               hipStream_t stream) {
  return hipMemPrefetchAsync(hipshift::pointerTo(address), bytes, location, flags, stream);
}

template <class = void>
hipError_t hipMemRangeGetAttribute(void* value, size_t valueBytes, hipMemRangeAttribute attribute,
                                   hipshiftDeviceptr address, size_t bytes) {
  return hipMemRangeGetAttribute(value, valueBytes, attribute, hipshift::pointerTo(address), bytes);
}

template <class = void>
hipError_t hipMemRangeGetAttributes(void** values, size_t* valueBytes, hipMemRangeAttribute* attributes, size_t count,
                                    hipshiftDeviceptr address, size_t bytes) {
  return hipMemRangeGetAttributes(values, valueBytes, attributes, count, hipshift::pointerTo(address), bytes);
}

template <class = void>
hipError_t hipStreamAttachMemAsync(hipStream_t stream, hipshiftDeviceptr address, size_t bytes, unsigned flags) {
  return hipStreamAttachMemAsync(stream, hipshift::pointerTo(address), bytes, flags);
}

template <class = void>
hipError_t hipMemAddressReserve(hipshiftDeviceptr* address, size_t bytes, size_t alignment, hipshiftDeviceptr wanted,
                                unsigned long long flags) {
  return hipMemAddressReserve(hipshift::AddressResult(address).slot(), bytes, alignment, hipshift::pointerTo(wanted),
                              flags);
}

template <class = void>
hipError_t hipMemAddressFree(hipshiftDeviceptr address, size_t bytes) {
  return hipMemAddressFree(hipshift::pointerTo(address), bytes);
}

template <class = void>
hipError_t hipMemMap(hipshiftDeviceptr address, size_t bytes, size_t offset, hipMemGenericAllocationHandle_t handle,
                     unsigned long long flags) {
  return hipMemMap(hipshift::pointerTo(address), bytes, offset, handle, flags);
}

template <class = void>
hipError_t hipMemUnmap(hipshiftDeviceptr address, size_t bytes) {
  return hipMemUnmap(hipshift::pointerTo(address), bytes);
}

template <class = void>
hipError_t hipMemSetAccess(hipshiftDeviceptr address, size_t bytes, const hipMemAccessDesc* access, size_t count) {
  return hipMemSetAccess(hipshift::pointerTo(address), bytes, access, count);
}

template <class = void>
hipError_t hipMemGetAccess(unsigned long long* flags, const hipMemLocation* location, hipshiftDeviceptr address) {
  return hipMemGetAccess(flags, location, hipshift::pointerTo(address));
}

#if HIP_VERSION >= 70200000
template <class = void>
hipError_t hipMemGetHandleForAddressRange(void* handle, hipshiftDeviceptr address, size_t bytes,
                                          hipMemRangeHandleType type, unsigned long long flags) {
  return hipMemGetHandleForAddressRange(handle, hipshift::pointerTo(address), bytes, type, flags);
}
#endif

template <class = void>
hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t* handle, hipshiftDeviceptr address) {
  return hipIpcGetMemHandle(handle, hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipIpcOpenMemHandle(hipshiftDeviceptr* address, hipIpcMemHandle_t handle, unsigned flags) {
  return hipIpcOpenMemHandle(hipshift::AddressResult(address).slot(), handle, flags);
}

template <class = void>
hipError_t hipIpcCloseMemHandle(hipshiftDeviceptr address) {
  return hipIpcCloseMemHandle(hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData* data, hipshiftDeviceptr address) {
  return hipMemPoolExportPointer(data, hipshift::pointerTo(address));
}

template <class = void>
hipError_t hipMemPoolImportPointer(hipshiftDeviceptr* address, hipMemPool_t pool, hipMemPoolPtrExportData* data) {
  return hipMemPoolImportPointer(hipshift::AddressResult(address).slot(), pool, data);
}

template <class = void>
hipError_t hipExternalMemoryGetMappedBuffer(hipshiftDeviceptr* address, hipExternalMemory_t memory,
                                            const hipExternalMemoryBufferDesc* buffer) {
  return hipExternalMemoryGetMappedBuffer(hipshift::AddressResult(address).slot(), memory, buffer);
}

template <class = void>
hipError_t hipGraphicsResourceGetMappedPointer(hipshiftDeviceptr* address, size_t* bytes,
                                               hipGraphicsResource_t resource) {
  return hipGraphicsResourceGetMappedPointer(hipshift::AddressResult(address).slot(), bytes, resource);
}

template <class = void>
hipError_t hipDrvGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies,
                                     size_t count, hipshiftDeviceptr address) {
  return hipDrvGraphAddMemFreeNode(node, graph, dependencies, count, hipshift::pointerTo(address));
}

#endif
