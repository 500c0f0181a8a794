// The driver's functions that copy and fill memory, with addresses as integers.
#pragma once

#include <hipshift/runtime/device_address.h>

#ifdef __cplusplus

template <class = void>
hipError_t hipMemcpyHtoD(hipshiftDeviceptr to, const void* from, size_t bytes) {
  return hipMemcpyHtoD(hipshift::pointerTo(to), const_cast<void*>(from), bytes);
}

template <class = void>
hipError_t hipMemcpyHtoDAsync(hipshiftDeviceptr to, const void* from, size_t bytes, hipStream_t stream) {
  return hipMemcpyHtoDAsync(hipshift::pointerTo(to), const_cast<void*>(from), bytes, stream);
}

template <class = void>
hipError_t hipMemcpyDtoH(void* to, hipshiftDeviceptr from, size_t bytes) {
  return hipMemcpyDtoH(to, hipshift::pointerTo(from), bytes);
}

template <class = void>
hipError_t hipMemcpyDtoHAsync(void* to, hipshiftDeviceptr from, size_t bytes, hipStream_t stream) {
  return hipMemcpyDtoHAsync(to, hipshift::pointerTo(from), bytes, stream);
}

template <class = void>
hipError_t hipMemcpyDtoD(hipshiftDeviceptr to, hipshiftDeviceptr from, size_t bytes) {
  return hipMemcpyDtoD(hipshift::pointerTo(to), hipshift::pointerTo(from), bytes);
}

template <class = void>
hipError_t hipMemcpyDtoDAsync(hipshiftDeviceptr to, hipshiftDeviceptr from, size_t bytes, hipStream_t stream) {
  return hipMemcpyDtoDAsync(hipshift::pointerTo(to), hipshift::pointerTo(from), bytes, stream);
}

template <class = void>
hipError_t hipMemcpy(hipshiftDeviceptr to, hipshiftDeviceptr from, size_t bytes, hipMemcpyKind kind) {
  return hipMemcpy(hipshift::pointerTo(to), hipshift::pointerTo(from), bytes, kind);
}

template <class = void>
hipError_t hipMemcpyAsync(hipshiftDeviceptr to, hipshiftDeviceptr from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return hipMemcpyAsync(hipshift::pointerTo(to), hipshift::pointerTo(from), bytes, kind, stream);
}

template <class = void>
hipError_t hipMemcpyPeer(hipshiftDeviceptr to, hipCtx_t, hipshiftDeviceptr from, hipCtx_t, size_t bytes) {
  return hipMemcpyDtoD(to, from, bytes);
}

template <class = void>
hipError_t hipMemcpyPeerAsync(hipshiftDeviceptr to, hipCtx_t, hipshiftDeviceptr from, hipCtx_t, size_t bytes,
                              hipStream_t stream) {
  return hipMemcpyDtoDAsync(to, from, bytes, stream);
}

template <class = void>
hipError_t hipMemsetD8(hipshiftDeviceptr to, unsigned char value, size_t count) {
  return hipMemsetD8(hipshift::pointerTo(to), value, count);
}

template <class = void>
hipError_t hipMemsetD8Async(hipshiftDeviceptr to, unsigned char value, size_t count, hipStream_t stream) {
  return hipMemsetD8Async(hipshift::pointerTo(to), value, count, stream);
}

template <class = void>
hipError_t hipMemsetD16(hipshiftDeviceptr to, unsigned short value, size_t count) {
  return hipMemsetD16(hipshift::pointerTo(to), value, count);
}

template <class = void>
hipError_t hipMemsetD16Async(hipshiftDeviceptr to, unsigned short value, size_t count, hipStream_t stream) {
  return hipMemsetD16Async(hipshift::pointerTo(to), value, count, stream);
}

template <class = void>
hipError_t hipMemsetD32(hipshiftDeviceptr to, unsigned value, size_t count) {
  return hipMemsetD32(hipshift::pointerTo(to), static_cast<int>(value), count);
}

template <class = void>
hipError_t hipMemsetD32Async(hipshiftDeviceptr to, unsigned value, size_t count, hipStream_t stream) {
  return hipMemsetD32Async(hipshift::pointerTo(to), static_cast<int>(value), count, stream);
}

template <class = void>
hipError_t hipMemset2D(hipshiftDeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height) {
  return hipMemset2D(hipshift::pointerTo(to), pitch, value, width, height);
}

template <class = void>
hipError_t hipMemset2DAsync(hipshiftDeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height,
                            hipStream_t stream) {
  return hipMemset2DAsync(hipshift::pointerTo(to), pitch, value, width, height, stream);
}

// HIP fills a 2D region only with bytes, so wider values go row by row.
template <class = void>
hipError_t cuMemsetD2D16(hipshiftDeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height) {
  hipError_t status = hipSuccess;
  for (size_t row = 0; row < height && status == hipSuccess; ++row)
    status = hipMemsetD16(to + row * pitch, value, width);
  return status;
}

template <class = void>
hipError_t cuMemsetD2D32(hipshiftDeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) {
  hipError_t status = hipSuccess;
  for (size_t row = 0; row < height && status == hipSuccess; ++row)
    status = hipMemsetD32(to + row * pitch, value, width);
  return status;
}

template <class = void>
hipError_t cuMemsetD2D16Async(hipshiftDeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height,
                              hipStream_t stream) {
  hipError_t status = hipSuccess;
  for (size_t row = 0; row < height && status == hipSuccess; ++row)
    status = hipMemsetD16Async(to + row * pitch, value, width, stream);
  return status;
}

template <class = void>
hipError_t cuMemsetD2D32Async(hipshiftDeviceptr to, size_t pitch, unsigned value, size_t width, size_t height,
                              hipStream_t stream) {
  hipError_t status = hipSuccess;
  for (size_t row = 0; row < height && status == hipSuccess; ++row)
    status = hipMemsetD32Async(to + row * pitch, value, width, stream);
  return status;
}

template <class = void>
hipError_t hipStreamWaitValue32(hipStream_t stream, hipshiftDeviceptr address, uint32_t value, unsigned flags) {
  return hipStreamWaitValue32(stream, hipshift::pointerTo(address), value, flags);
}

template <class = void>
hipError_t hipStreamWaitValue64(hipStream_t stream, hipshiftDeviceptr address, uint64_t value, unsigned flags) {
  return hipStreamWaitValue64(stream, hipshift::pointerTo(address), value, flags);
}

template <class = void>
hipError_t hipStreamWriteValue32(hipStream_t stream, hipshiftDeviceptr address, uint32_t value, unsigned flags) {
  return hipStreamWriteValue32(stream, hipshift::pointerTo(address), value, flags);
}

template <class = void>
hipError_t hipStreamWriteValue64(hipStream_t stream, hipshiftDeviceptr address, uint64_t value, unsigned flags) {
  return hipStreamWriteValue64(stream, hipshift::pointerTo(address), value, flags);
}

#endif
