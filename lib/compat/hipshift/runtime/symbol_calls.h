// Copies to and from a device variable that is passed by name.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipshift/language/overload.h>

#ifdef __cplusplus

// For a per-thread default stream, HIP's macros rename these functions and leave its own templates behind.
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
template <class Symbol>
hipError_t hipMemcpyToSymbol(const Symbol& symbol, const void* from, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);  // Symbol may be volatile
}

template <class Symbol>
hipError_t hipMemcpyFromSymbol(void* to, const Symbol& symbol, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}

template <class Symbol>
hipError_t hipMemcpyToSymbolAsync(const Symbol& symbol, const void* from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}

template <class Symbol>
hipError_t hipMemcpyFromSymbolAsync(void* to, const Symbol& symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
                                    hipStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}
#endif

// HIP refuses cudaMemcpyDefault here, though it finds the direction of every copy from the addresses.
#ifdef __HIP__
template <class Symbol>
hipError_t hipMemcpyToSymbol(const Symbol& symbol, const void* from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) HIPSHIFT_CORRECT {
  const void* address = (const void*)__builtin_addressof(symbol);
  return hipMemcpyToSymbol(address, from, bytes, offset, kind == hipMemcpyDefault ? hipMemcpyHostToDevice : kind);
}

template <class Symbol>
hipError_t hipMemcpyToSymbolAsync(const Symbol& symbol, const void* from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream = nullptr) HIPSHIFT_CORRECT {
  const void* address = (const void*)__builtin_addressof(symbol);
  return hipMemcpyToSymbolAsync(address, from, bytes, offset, kind == hipMemcpyDefault ? hipMemcpyHostToDevice : kind,
                                stream);
}

template <class Symbol>
hipError_t hipMemcpyFromSymbol(void* to, const Symbol& symbol, size_t bytes, size_t offset,
                               hipMemcpyKind kind) HIPSHIFT_CORRECT {
  const void* address = (const void*)__builtin_addressof(symbol);
  return hipMemcpyFromSymbol(to, address, bytes, offset, kind == hipMemcpyDefault ? hipMemcpyDeviceToHost : kind);
}

template <class Symbol>
hipError_t hipMemcpyFromSymbolAsync(void* to, const Symbol& symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
                                    hipStream_t stream = nullptr) HIPSHIFT_CORRECT {
  const void* address = (const void*)__builtin_addressof(symbol);
  return hipMemcpyFromSymbolAsync(to, address, bytes, offset, kind == hipMemcpyDefault ? hipMemcpyDeviceToHost : kind,
                                  stream);
}
#endif

// HIP gives the direction no default.
template <class Symbol>
hipError_t hipMemcpyToSymbolAsync(const Symbol& symbol, const void* from, size_t bytes, size_t offset = 0) {
  return hipMemcpyToSymbolAsync(symbol, from, bytes, offset, hipMemcpyHostToDevice, nullptr);
}

template <class Symbol>
hipError_t hipMemcpyFromSymbolAsync(void* to, const Symbol& symbol, size_t bytes, size_t offset = 0) {
  return hipMemcpyFromSymbolAsync(to, symbol, bytes, offset, hipMemcpyDeviceToHost, nullptr);
}

#endif
