// The driver's copies to and from arrays. Valid C.
#pragma once

#include <hipshift/runtime/device_address.h>
#include <hipshift/runtime/members.h>
#include <hipshift/texture/copies.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

// Restates one end of a 2D or 3D copy as device memory. A box that leaves the array gets a null address, which HIP
// refuses.
static inline void hipshiftResolveDriverEnd(hipMemoryType* type, hipArray_t* array, hipDeviceptr_t* memory,
                                            size_t* pitch, size_t* height, hipPos at, hipExtent size) {
  if (*type == CU_MEMORYTYPE_UNIFIED) *type = hipMemoryTypeUnified;
  if (*type == CU_MEMORYTYPE_ARRAY) *type = hipMemoryTypeArray;
  const hipshiftArrayRecord* const record = *type == hipMemoryTypeArray ? hipshiftRecordOf(*array) : NULL;
  if (!record) return;
  *type = hipMemoryTypeDevice;
  *array = NULL;
  *memory = hipshiftArrayHolds(record, at, size) ? record->image.texels : NULL;
  *pitch = record->image.pitch;
  if (height) *height = record->image.height;
}

static inline hip_Memcpy2D* hipshiftResolveDriverCopy2D(hip_Memcpy2D* c) {
  const hipExtent size = make_hipExtent(c->WidthInBytes, c->Height, 1);
  hipshiftResolveDriverEnd(&c->srcMemoryType, &c->srcArray, &c->srcDevice, &c->srcPitch, NULL,
                           make_hipPos(c->srcXInBytes, c->srcY, 0), size);
  hipshiftResolveDriverEnd(&c->dstMemoryType, &c->dstArray, &c->dstDevice, &c->dstPitch, NULL,
                           make_hipPos(c->dstXInBytes, c->dstY, 0), size);
  return c;
}

static inline HIP_MEMCPY3D* hipshiftResolveDriverCopy3D(HIP_MEMCPY3D* c) {
  const hipExtent size = make_hipExtent(c->WidthInBytes, c->Height, c->Depth);
  hipshiftResolveDriverEnd(&c->srcMemoryType, &c->srcArray, &c->srcDevice, &c->srcPitch, &c->srcHeight,
                           make_hipPos(c->srcXInBytes, c->srcY, c->srcZ), size);
  hipshiftResolveDriverEnd(&c->dstMemoryType, &c->dstArray, &c->dstDevice, &c->dstPitch, &c->dstHeight,
                           make_hipPos(c->dstXInBytes, c->dstY, c->dstZ), size);
  return c;
}

// The other copies take a part of an array's first row.

static inline hipError_t hipshiftMemcpyHtoA(hipArray_t to, size_t x, const void* from, size_t bytes) {
  return hipshiftMemcpy2DToArray(to, x, 0, from, bytes, bytes, 1, hipMemcpyHostToDevice);
}

static inline hipError_t hipshiftMemcpyHtoAAsync(hipArray_t to, size_t x, const void* from, size_t bytes,
                                                 hipStream_t stream) {
  return hipshiftMemcpy2DToArrayAsync(to, x, 0, from, bytes, bytes, 1, hipMemcpyHostToDevice, stream);
}

static inline hipError_t hipshiftMemcpyAtoH(void* to, hipArray_t from, size_t x, size_t bytes) {
  return hipshiftMemcpy2DFromArray(to, bytes, from, x, 0, bytes, 1, hipMemcpyDeviceToHost);
}

static inline hipError_t hipshiftMemcpyAtoHAsync(void* to, hipArray_t from, size_t x, size_t bytes,
                                                 hipStream_t stream) {
  return hipshiftMemcpy2DFromArrayAsync(to, bytes, from, x, 0, bytes, 1, hipMemcpyDeviceToHost, stream);
}

static inline hipError_t hipshiftMemcpyDtoA(hipArray_t to, size_t x, hipshiftDeviceptr from, size_t bytes) {
  return hipshiftMemcpy2DToArray(to, x, 0, (const void*)from, bytes, bytes, 1, hipMemcpyDeviceToDevice);
}

static inline hipError_t hipshiftMemcpyAtoD(hipshiftDeviceptr to, hipArray_t from, size_t x, size_t bytes) {
  return hipshiftMemcpy2DFromArray((void*)to, bytes, from, x, 0, bytes, 1, hipMemcpyDeviceToDevice);
}

static inline hipError_t hipshiftMemcpyAtoA(hipArray_t to, size_t toX, hipArray_t from, size_t fromX, size_t bytes) {
  return hipshiftMemcpy2DArrayToArray(to, toX, 0, from, fromX, 0, bytes, 1, hipMemcpyDeviceToDevice);
}

// NOLINTEND(modernize-use-nullptr)
