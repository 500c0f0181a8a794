// The runtime's copies to and from arrays. Each becomes a copy of pitched memory. Valid C.
#pragma once

#include <hipshift/texture/arrays.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

// Whether a box, whose x and width count bytes, lies in the array.
static inline int hipshiftArrayHolds(const hipshiftArrayRecord* record, hipPos at, hipExtent size) {
  const hipshiftImage* const image = &record->image;
  const size_t rowBytes = (size_t)image->width * hipshiftTexelBytes(&record->format);
  return at.x <= rowBytes && size.width <= rowBytes - at.x && at.y <= image->height &&
         size.height <= image->height - at.y && at.z <= image->depth && size.depth <= image->depth - at.z;
}

// Restates one end of a copy as pitched memory.
static inline hipError_t hipshiftResolveEnd(hipArray_t* array, hipPitchedPtr* memory, hipPos at, hipExtent size) {
  const hipshiftArrayRecord* const record = hipshiftRecordOf(*array);
  if (!record) return hipSuccess;
  if (memory->ptr || !hipshiftArrayHolds(record, at, size)) return hipErrorInvalidValue;
  *memory = make_hipPitchedPtr(record->image.texels, record->image.pitch, record->image.pitch, record->image.height);
  *array = NULL;
  return hipSuccess;
}

static inline int hipshiftFitsDirection(hipMemcpyKind kind, int toArray, int fromArray) {
  return kind != hipMemcpyHostToHost && (!toArray || kind != hipMemcpyDeviceToHost) &&
         (!fromArray || kind != hipMemcpyHostToDevice);
}

// If either end is an array, the width and both positions count texels.
static inline hipError_t hipshiftResolveCopy(hipMemcpy3DParms* copy) {
  const hipshiftArrayRecord* const to = hipshiftRecordOf(copy->dstArray);
  const hipshiftArrayRecord* const from = hipshiftRecordOf(copy->srcArray);
  if (!to && !from) return hipSuccess;
  const size_t texelBytes = hipshiftTexelBytes(to ? &to->format : &from->format);
  if (to && from && hipshiftTexelBytes(&from->format) != texelBytes) return hipErrorInvalidValue;
  if (!hipshiftFitsDirection(copy->kind, to != NULL, from != NULL)) return hipErrorInvalidMemcpyDirection;
  hipExtent bytes = copy->extent;
  bytes.width *= texelBytes;
  if (to || !copy->dstArray) copy->dstPos.x *= texelBytes;
  if (from || !copy->srcArray) copy->srcPos.x *= texelBytes;
  hipError_t status = hipshiftResolveEnd(&copy->dstArray, &copy->dstPtr, copy->dstPos, bytes);
  if (status == hipSuccess) status = hipshiftResolveEnd(&copy->srcArray, &copy->srcPtr, copy->srcPos, bytes);
  // If the other end is one of HIP's arrays, HIP counts the width in texels too.
  if (!copy->dstArray && !copy->srcArray) copy->extent = bytes;
  return status;
}

static inline hipError_t hipshiftMemcpy3D(const hipMemcpy3DParms* copy) {
  if (!copy) return hipErrorInvalidValue;
  hipMemcpy3DParms resolved = *copy;
  const hipError_t status = hipshiftResolveCopy(&resolved);
  return status == hipSuccess ? hipMemcpy3D(&resolved) : status;
}

static inline hipError_t hipshiftMemcpy3DAsync(const hipMemcpy3DParms* copy,
                                               hipStream_t stream HIPSHIFT_UNLESS_GIVEN(0)) {
  if (!copy) return hipErrorInvalidValue;
  hipMemcpy3DParms resolved = *copy;
  const hipError_t status = hipshiftResolveCopy(&resolved);
  return status == hipSuccess ? hipMemcpy3DAsync(&resolved, stream) : status;
}

// One end of a copy of rows: an array from byte x of row y on, or memory.
typedef struct hipshiftRows {
  const hipshiftArrayRecord* array;
  size_t x, y;
  char* memory;
  size_t pitch;
} hipshiftRows;

static inline hipshiftRows hipshiftRowsOfArray(hipArray_const_t array, size_t x, size_t y) {
  const hipshiftArrayRecord* const record = hipshiftRecordOf(array);
  const hipshiftRows rows = {record, x, y, record->image.texels, record->image.pitch};
  return rows;
}

static inline hipshiftRows hipshiftRowsOfMemory(const void* memory, size_t pitch) {
  const hipshiftRows rows = {NULL, 0, 0, (char*)(uintptr_t)memory, pitch};
  return rows;
}

static inline char* hipshiftFirstByte(hipshiftRows rows) { return rows.memory + rows.y * rows.pitch + rows.x; }

static inline int hipshiftRowsHold(hipshiftRows rows, size_t width, size_t height) {
  return !rows.array ||
         hipshiftArrayHolds(rows.array, make_hipPos(rows.x, rows.y, 0), make_hipExtent(width, height, 1));
}

// Without a stream, the copy is the synchronous one.
static inline hipError_t hipshiftCopyRows(hipshiftRows to, hipshiftRows from, size_t width, size_t height,
                                          hipMemcpyKind kind, const hipStream_t* stream) {
  if (width == 0 || height == 0) return hipSuccess;
  if (!hipshiftFitsDirection(kind, to.array != NULL, from.array != NULL)) return hipErrorInvalidMemcpyDirection;
  if (!hipshiftRowsHold(to, width, height) || !hipshiftRowsHold(from, width, height)) return hipErrorInvalidValue;
  char* const target = hipshiftFirstByte(to);
  const char* const source = hipshiftFirstByte(from);
  // The pitch of a single row means nothing, and CUDA takes any.
  if (height == 1) to.pitch = from.pitch = width;
  return stream ? hipMemcpy2DAsync(target, to.pitch, source, from.pitch, width, height, kind, *stream)
                : hipMemcpy2D(target, to.pitch, source, from.pitch, width, height, kind);
}

// Copies bytes that run on from the end of one row of the array into the next.
static inline hipError_t hipshiftCopyRun(hipshiftRows array, const void* memory, int toArray, size_t bytes,
                                         hipMemcpyKind kind, const hipStream_t* stream) {
  const size_t rowBytes = (size_t)array.array->image.width * hipshiftTexelBytes(&array.array->format);
  const size_t rowCount = array.array->image.height;
  if (array.x >= rowBytes || array.y >= rowCount || bytes > (rowCount - array.y) * rowBytes - array.x)
    return hipErrorInvalidValue;
  hipError_t status = hipSuccess;
  for (size_t done = 0; done < bytes && status == hipSuccess;) {
    const size_t left = bytes - done;
    const size_t width = left < rowBytes - array.x ? left : rowBytes - array.x;
    const size_t height = width == rowBytes ? left / rowBytes : 1;
    const hipshiftRows plain = hipshiftRowsOfMemory((const char*)memory + done, width);
    status = hipshiftCopyRows(toArray ? array : plain, toArray ? plain : array, width, height, kind, stream);
    done += width * height;
    array.x = 0;
    array.y += height;
  }
  return status;
}

static inline hipError_t hipshiftMemcpyToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                                               hipMemcpyKind kind) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  if (!hipshiftRecordOf(to)) return hipMemcpyToArray(to, x, y, from, bytes, kind);
#pragma GCC diagnostic pop
  return hipshiftCopyRun(hipshiftRowsOfArray(to, x, y), from, 1, bytes, kind, NULL);
}

static inline hipError_t hipshiftMemcpyFromArray(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                                                 hipMemcpyKind kind) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  if (!hipshiftRecordOf(from)) return hipMemcpyFromArray(to, from, x, y, bytes, kind);
#pragma GCC diagnostic pop
  return hipshiftCopyRun(hipshiftRowsOfArray(from, x, y), to, 0, bytes, kind, NULL);
}

static inline hipError_t hipshiftMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                                 size_t width, size_t height, hipMemcpyKind kind) {
  if (!hipshiftRecordOf(to)) return hipMemcpy2DToArray(to, x, y, from, pitch, width, height, kind);
  return hipshiftCopyRows(hipshiftRowsOfArray(to, x, y), hipshiftRowsOfMemory(from, pitch), width, height, kind, NULL);
}

static inline hipError_t hipshiftMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                                      size_t width, size_t height, hipMemcpyKind kind,
                                                      hipStream_t stream HIPSHIFT_UNLESS_GIVEN(0)) {
  if (!hipshiftRecordOf(to)) return hipMemcpy2DToArrayAsync(to, x, y, from, pitch, width, height, kind, stream);
  return hipshiftCopyRows(hipshiftRowsOfArray(to, x, y), hipshiftRowsOfMemory(from, pitch), width, height, kind,
                          &stream);
}

static inline hipError_t hipshiftMemcpy2DFromArray(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
                                                   size_t width, size_t height, hipMemcpyKind kind) {
  if (!hipshiftRecordOf(from)) return hipMemcpy2DFromArray(to, pitch, from, x, y, width, height, kind);
  return hipshiftCopyRows(hipshiftRowsOfMemory(to, pitch), hipshiftRowsOfArray(from, x, y), width, height, kind, NULL);
}

static inline hipError_t hipshiftMemcpy2DFromArrayAsync(void* to, size_t pitch, hipArray_const_t from, size_t x,
                                                        size_t y, size_t width, size_t height, hipMemcpyKind kind,
                                                        hipStream_t stream HIPSHIFT_UNLESS_GIVEN(0)) {
  if (!hipshiftRecordOf(from)) return hipMemcpy2DFromArrayAsync(to, pitch, from, x, y, width, height, kind, stream);
  return hipshiftCopyRows(hipshiftRowsOfMemory(to, pitch), hipshiftRowsOfArray(from, x, y), width, height, kind,
                          &stream);
}

static inline hipError_t hipshiftMemcpy2DArrayToArray(
    hipArray_t to, size_t toX, size_t toY, hipArray_const_t from, size_t fromX, size_t fromY, size_t width,
    size_t height, hipMemcpyKind kind HIPSHIFT_UNLESS_GIVEN(hipMemcpyDeviceToDevice)) {
  if (!hipshiftRecordOf(to) && !hipshiftRecordOf(from))
    return hipMemcpy2DArrayToArray(to, toX, toY, from, fromX, fromY, width, height, kind);
  const hipshiftRows own =
      hipshiftRecordOf(to) ? hipshiftRowsOfArray(to, toX, toY) : hipshiftRowsOfArray(from, fromX, fromY);
  if (!hipshiftRowsHold(own, width, height)) return hipErrorInvalidValue;
  if (!hipshiftRecordOf(to))
    return hipMemcpy2DToArray(to, toX, toY, hipshiftFirstByte(own), own.pitch, width, height, kind);
  if (!hipshiftRecordOf(from))
    return hipMemcpy2DFromArray(hipshiftFirstByte(own), own.pitch, from, fromX, fromY, width, height, kind);
  return hipshiftCopyRows(own, hipshiftRowsOfArray(from, fromX, fromY), width, height, kind, NULL);
}

// NOLINTEND(modernize-use-nullptr)
