// Batches of copies, whose types ROCm 7.2 gained, in the forms of CUDA 12.8 and 13.
#pragma once

#include <hip/hip_runtime_api.h>

#if defined(__cplusplus) && HIP_VERSION >= 70200000

// The addresses are pointers, or the driver's integers. A source that is to be read during the call is waited for.
template <class To, class From>
hipError_t hipshiftMemcpyBatchAsync(const To* to, const From* from, const size_t* sizes, size_t count,
                                    const hipMemcpyAttributes* attributes, const size_t* /*firstCopies*/,
                                    size_t attributeCount, size_t* failed, hipStream_t stream) {
  for (size_t index = 0; index < count; ++index) {
    const hipError_t status =
        hipMemcpyAsync((void*)to[index], (const void*)from[index], sizes[index], hipMemcpyDefault, stream);
    if (status != hipSuccess && failed) *failed = index;
    if (status != hipSuccess) return status;
  }
  if (failed) *failed = static_cast<size_t>(-1);
  for (size_t index = 0; index < attributeCount; ++index) {
    if (attributes[index].srcAccessOrder == hipMemcpySrcAccessOrderDuringApiCall) return hipStreamSynchronize(stream);
  }
  return hipSuccess;
}

template <class To, class From>
hipError_t hipshiftMemcpyBatchAsync(const To* to, const From* from, const size_t* sizes, size_t count,
                                    const hipMemcpyAttributes* attributes, const size_t* firstCopies,
                                    size_t attributeCount, hipStream_t stream) {
  return hipshiftMemcpyBatchAsync(to, from, sizes, count, attributes, firstCopies, attributeCount, nullptr, stream);
}

template <class To, class From>
hipError_t hipshiftMemcpyBatchAsync(const To* to, const From* from, const size_t* sizes, size_t count,
                                    hipMemcpyAttributes attributes, size_t* failed, hipStream_t stream) {
  return hipshiftMemcpyBatchAsync(to, from, sizes, count, &attributes, nullptr, 1, failed, stream);
}

template <class To, class From>
hipError_t hipshiftMemcpyBatchAsync(const To* to, const From* from, const size_t* sizes, size_t count,
                                    hipMemcpyAttributes attributes, hipStream_t stream) {
  return hipshiftMemcpyBatchAsync(to, from, sizes, count, &attributes, nullptr, 1, nullptr, stream);
}

#endif
