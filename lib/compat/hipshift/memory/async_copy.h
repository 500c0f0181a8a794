// What lies under every asynchronous copy, and CUDA's __pipeline_* functions.
//
// A copy is done at once with ordinary loads and stores. That is one of the timings that CUDA allows, so a correct
// program cannot tell; committing and waiting for one's own copies become nothing.
#pragma once

#ifdef __cplusplus
#include <hip/hip_runtime.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace hipshift {

// A number of bytes, with the promise that it and both addresses are multiples of Alignment: cuda::aligned_size_t.
template <std::size_t Alignment>
struct AlignedSize {
  static constexpr std::size_t align = Alignment;
  std::size_t value;

  __host__ __device__ explicit constexpr AlignedSize(std::size_t bytes) : value(bytes) {}
  __host__ __device__ constexpr operator std::size_t() const { return value; }
};

// What a copy's size promises; 0 if nothing.
template <class Bytes>
inline constexpr std::size_t kPromisedAlignment = 0;

template <std::size_t Alignment>
inline constexpr std::size_t kPromisedAlignment<AlignedSize<Alignment>> = Alignment;

template <std::size_t Width>
__host__ __device__ inline void copyPieces(void* target, const void* source, std::size_t bytes, std::size_t rank,
                                           std::size_t threads) {
  for (std::size_t offset = rank * Width; offset < bytes; offset += threads * Width) {
    __builtin_memcpy(__builtin_assume_aligned(static_cast<char*>(target) + offset, Width),
                     __builtin_assume_aligned(static_cast<const char*>(source) + offset, Width), Width);
  }
}

// Thread `rank` of `threads` does its share of a copy, in the widest pieces that fit.
template <class Bytes>
__host__ __device__ inline void copyShare(void* target, const void* source, const Bytes& size, std::size_t rank = 0,
                                          std::size_t threads = 1) {
  constexpr std::size_t kPromised = kPromisedAlignment<Bytes>;
  const std::size_t bytes = size;
  const std::size_t misaligned =
      kPromised >= 4 ? kPromised
                     : reinterpret_cast<std::uintptr_t>(target) | reinterpret_cast<std::uintptr_t>(source) | bytes;
  if (misaligned % 16 == 0) {
    copyPieces<16>(target, source, bytes, rank, threads);
  } else if (kPromised == 8) {
    copyPieces<8>(target, source, bytes, rank, threads);
  } else if (misaligned % 4 == 0) {
    copyPieces<4>(target, source, bytes, rank, threads);
  } else {
    copyPieces<1>(target, source, bytes, rank, threads);
  }
}

}  // namespace hipshift

#ifdef __HIP__

// `bytes` is 4, 8 or 16 and the alignment of both addresses. The last `zeroed` of them are not read but set to 0.
template <class = void>
__device__ __forceinline__ void __pipeline_memcpy_async(void* target, const void* source, size_t bytes,
                                                        size_t zeroed = 0) {
  if (zeroed != 0) {
    for (size_t index = 0; index < bytes; ++index) {
      static_cast<char*>(target)[index] = index < bytes - zeroed ? static_cast<const char*>(source)[index] : 0;
    }
  } else if (bytes == 16) {
    hipshift::copyPieces<16>(target, source, 16, 0, 1);
  } else if (bytes == 8) {
    hipshift::copyPieces<8>(target, source, 8, 0, 1);
  } else {
    hipshift::copyPieces<4>(target, source, 4, 0, 1);
  }
}

template <class = void>
__device__ __forceinline__ void __pipeline_commit() {}

template <class = void>
__device__ __forceinline__ void __pipeline_wait_prior(size_t) {}

#endif  // __HIP__
#endif  // __cplusplus
