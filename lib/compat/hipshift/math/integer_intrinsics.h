// The integer intrinsics that HIP lacks, or declares with other types than CUDA.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/language/overload.h>

// The sign of the result shows in __popc(mask) - 1 < 0, in a conversion to float, and in the choice of an overload.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE int __popc(unsigned value) { return __builtin_popcount(value); }
HIPSHIFT_CORRECT HIPSHIFT_DEVICE int __popcll(unsigned long long value) { return __builtin_popcountll(value); }
HIPSHIFT_CORRECT HIPSHIFT_DEVICE unsigned __umul24(unsigned left, unsigned right) {
  return (left & 0xffffffU) * (right & 0xffffffU);
}

// HIP has a signed and an unsigned overload, between which a uint64_t cannot choose.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE int __ffsll(long long value) { return __builtin_ffsll(value); }

// HIP's subtracts as int, which overflows.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE unsigned __sad(int left, int right, unsigned addend) {
  const unsigned difference = static_cast<unsigned>(left) - static_cast<unsigned>(right);
  return left > right ? addend + difference : addend - difference;
}

// The place of the offset-th set bit of `mask`, counting from bit `base` upward or, if negative, downward.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  return static_cast<unsigned>(__fns32(mask, base, offset));
}

// HIP's goes through an array. The instruction wants a byte, not a nibble, for each choice.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const unsigned spread = (selector & 0x77U) | (selector & 0x7700U) << 8U;
  return __builtin_amdgcn_perm(high, low, (spread | spread << 4U) & 0x07070707U);
}

HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE unsigned short __nv_bswap16(unsigned short value) {
  return __builtin_bswap16(value);
}
HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE unsigned __nv_bswap32(unsigned value) { return __builtin_bswap32(value); }
HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE unsigned long long __nv_bswap64(unsigned long long value) {
  return __builtin_bswap64(value);
}

#endif  // __cplusplus && __HIP__
