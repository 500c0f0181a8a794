// CUDA's arrays and mipmapped arrays as plain device memory. Their handles keep HIP's types, since HIP's structures
// hold them. An array that HIP made, as for OpenGL, is passed on to HIP. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <stdlib.h>

#include <hipshift/libraries/status_codes.h>
#include <hipshift/texture/sampler.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

#ifdef __cplusplus
#define HIPSHIFT_UNLESS_GIVEN(value) = value
#else
#define HIPSHIFT_UNLESS_GIVEN(value)
#endif

typedef struct hipshiftArrayRecord {
  hipshiftImage image;
  hipChannelFormatDesc format;
  hipExtent extent;  // As it was asked for, with 0 for an absent dimension.
  unsigned flags;
  unsigned levelCount;  // The records of a mipmapped array lie one after another. All but the first have 0 here.
} hipshiftArrayRecord;

// Null for one of HIP's own arrays.
static inline hipshiftArrayRecord* hipshiftRecordOf(const void* array) {
  const uintptr_t handle = (uintptr_t)array;
  return handle & HIPSHIFT_HANDLE_BIT ? (hipshiftArrayRecord*)(handle ^ HIPSHIFT_HANDLE_BIT) : NULL;
}

static inline void* hipshiftHandleOf(const hipshiftArrayRecord* record) {
  return (void*)((uintptr_t)record ^ HIPSHIFT_HANDLE_BIT);
}

// 0 for a format that no texture can have.
static inline unsigned hipshiftTexelBytes(const hipChannelFormatDesc* format) {
  const int bits = format->x;
  const int isInteger = format->f == hipChannelFormatKindSigned || format->f == hipChannelFormatKindUnsigned;
  if (!isInteger && format->f != hipChannelFormatKindFloat) return 0;
  if (bits != 32 && bits != 16 && (bits != 8 || !isInteger)) return 0;
  if (format->y == bits && format->z == bits && format->w == bits) return (unsigned)bits / 2;
  if (format->z != 0 || format->w != 0 || (format->y != 0 && format->y != bits)) return 0;
  return (unsigned)(bits + format->y) / 8;
}

static inline int hipshiftIsVolume(hipExtent extent, unsigned flags) {
  return extent.depth != 0 && !(flags & (hipArrayLayered | hipArrayCubemap));
}

static inline size_t hipshiftLongestSide(hipExtent extent, unsigned flags) {
  const size_t side = extent.width > extent.height ? extent.width : extent.height;
  return hipshiftIsVolume(extent, flags) && extent.depth > side ? extent.depth : side;
}

static inline int hipshiftIsArrayShape(hipExtent extent, unsigned flags) {
  if (extent.width == 0 || extent.width > 131072 || extent.height > 65536 || extent.depth > 16384) return 0;
  if (flags & hipArrayCubemap) {
    return extent.width == extent.height && extent.depth != 0 &&
           (flags & hipArrayLayered ? extent.depth % 6 == 0 : extent.depth == 6);
  }
  return flags & hipArrayLayered ? extent.depth != 0 : extent.depth == 0 || extent.height != 0;
}

// NVIDIA gives a large image more bits for its coordinates. The sizes at which it does were measured.
static inline hipshiftImage hipshiftImageAt(void* texels, size_t pitch, hipExtent extent, unsigned flags) {
  const size_t side = extent.width > extent.height ? extent.width : extent.height;
  const unsigned isDeep = hipshiftIsVolume(extent, flags) && extent.depth > 2300;
  const hipshiftImage image = {(char*)texels,
                               pitch,
                               (unsigned)extent.width,
                               extent.height ? (unsigned)extent.height : 1,
                               extent.depth ? (unsigned)extent.depth : 1,
                               21U + (isDeep || side > 8192) + (side > 65536),
                               21U + isDeep};
  return image;
}

static inline hipError_t hipshiftFreeRecords(hipshiftArrayRecord* records) {
  hipError_t status = hipSuccess;
  // A level belongs to its mipmapped array.
  if (records->levelCount == 0) return hipErrorInvalidValue;
  for (unsigned level = 0; level < records->levelCount; ++level) {
    const hipError_t freed = hipFree(records[level].image.texels);
    if (freed != hipSuccess) status = freed;
  }
  free(records);
  return status;
}

static inline hipError_t hipshiftMallocMipmappedArray(hipMipmappedArray_t* array, const hipChannelFormatDesc* format,
                                                      hipExtent extent, unsigned levelCount,
                                                      unsigned flags HIPSHIFT_UNLESS_GIVEN(0)) {
  if (!array || !format || !hipshiftIsArrayShape(extent, flags)) return hipErrorInvalidValue;
  if (hipshiftTexelBytes(format) == 0) return cudaErrorInvalidChannelDescriptor;
  unsigned count = 1;
  while (count < levelCount && hipshiftLongestSide(extent, flags) >> count) ++count;
  hipshiftArrayRecord* const records = (hipshiftArrayRecord*)calloc(count, sizeof(hipshiftArrayRecord));
  if (!records) return hipErrorOutOfMemory;
  records->levelCount = count;

  for (hipshiftArrayRecord* record = records; record != records + count; ++record) {
    // A surface may be read 16 bytes at a time, whatever its format.
    const size_t pitch = (extent.width * hipshiftTexelBytes(format) + 15) / 16 * 16;
    void* texels = NULL;
    record->format = *format;
    record->extent = extent;
    record->flags = flags;
    record->image = hipshiftImageAt(NULL, pitch, extent, flags);
    const hipError_t status = hipMalloc(&texels, pitch * record->image.height * record->image.depth);
    if (status != hipSuccess) {
      (void)hipshiftFreeRecords(records);
      return status;
    }
    record->image.texels = (char*)texels;
    if (extent.width > 1) extent.width /= 2;
    if (extent.height > 1) extent.height /= 2;
    if (extent.depth > 1 && hipshiftIsVolume(extent, flags)) extent.depth /= 2;
  }
  *array = (hipMipmappedArray_t)hipshiftHandleOf(records);
  return hipSuccess;
}

static inline hipError_t hipshiftMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent,
                                               unsigned flags HIPSHIFT_UNLESS_GIVEN(0)) {
  hipMipmappedArray_t oneLevel = NULL;
  if (!array) return hipErrorInvalidValue;
  const hipError_t status = hipshiftMallocMipmappedArray(&oneLevel, format, extent, 1, flags);
  if (status == hipSuccess) *array = (hipArray_t)oneLevel;
  return status;
}

static inline hipError_t hipshiftMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, size_t width,
                                             size_t height HIPSHIFT_UNLESS_GIVEN(0),
                                             unsigned flags HIPSHIFT_UNLESS_GIVEN(0)) {
  return hipshiftMalloc3DArray(array, format, make_hipExtent(width, height, 0), flags);
}

static inline hipError_t hipshiftFreeArray(hipArray_t array) {
  if (!array) return hipSuccess;
  return hipshiftRecordOf(array) ? hipshiftFreeRecords(hipshiftRecordOf(array)) : hipFreeArray(array);
}

static inline hipError_t hipshiftFreeMipmappedArray(hipMipmappedArray_t array) {
  if (!array) return hipSuccess;
  return hipshiftRecordOf(array) ? hipshiftFreeRecords(hipshiftRecordOf(array)) : hipFreeMipmappedArray(array);
}

static inline hipError_t hipshiftGetMipmappedArrayLevel(hipArray_t* array, hipMipmappedArray_const_t levels,
                                                        unsigned level) {
  const hipshiftArrayRecord* const records = hipshiftRecordOf(levels);
  if (!records) return hipGetMipmappedArrayLevel(array, levels, level);
  if (!array || level >= records->levelCount) return hipErrorInvalidValue;
  *array = (hipArray_t)hipshiftHandleOf(records + level);
  return hipSuccess;
}

static inline hipError_t hipshiftArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags,
                                              hipArray_t array) {
  const hipshiftArrayRecord* const record = hipshiftRecordOf(array);
  if (!record) return hipArrayGetInfo(format, extent, flags, array);
  if (format) *format = record->format;
  if (extent) *extent = record->extent;
  if (flags) *flags = record->flags;
  return hipSuccess;
}

static inline hipError_t hipshiftGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array) {
  return format ? hipshiftArrayGetInfo(format, NULL, NULL, (hipArray_t)(uintptr_t)array) : hipErrorInvalidValue;
}

// NOLINTEND(modernize-use-nullptr)
