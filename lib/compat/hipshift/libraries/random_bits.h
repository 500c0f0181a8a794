// What cuRAND has without a state: Philox's rounds, and the functions that make a uniform number of random bits.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)

#include <hip/hip_runtime.h>

// Philox 4x32-10, of Salmon, Moraes, Dror and Shaw: "Parallel random numbers: as easy as 1, 2, 3" (2011).
__host__ __device__ inline uint4 hipshift_rand_philox(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    const unsigned long long first = 0xD2511F53ULL * counter.x, second = 0xCD9E8D57ULL * counter.z;
    counter = make_uint4(static_cast<unsigned>(second >> 32) ^ counter.y ^ key.x, static_cast<unsigned>(second),
                         static_cast<unsigned>(first >> 32) ^ counter.w ^ key.y, static_cast<unsigned>(first));
    key.x += 0x9E3779B9U;
    key.y += 0xBB67AE85U;
  }
  return counter;
}

// The middle of one of 2^32 equal parts of (0, 1].
__host__ __device__ inline float hipshift_float_of_bits(unsigned bits) {
  return (static_cast<float>(bits) + 0.5F) / 4294967296.0F;
}

__host__ __device__ inline float hipshift_float_of_bits(unsigned long long bits) {
  return hipshift_float_of_bits(static_cast<unsigned>(bits >> 32));
}

__host__ __device__ inline float4 hipshift_floats_of_bits(uint4 bits) {
  return make_float4(hipshift_float_of_bits(bits.x), hipshift_float_of_bits(bits.y), hipshift_float_of_bits(bits.z),
                     hipshift_float_of_bits(bits.w));
}

// The end of one of 2^32 parts.
__host__ __device__ inline double hipshift_double_of_bits(unsigned bits) { return (bits + 1.0) / 4294967296.0; }

// The middle of one of 2^53 parts.
__host__ __device__ inline double hipshift_double_of_bits(unsigned long long bits) {
  return (static_cast<double>(bits >> 11) + 0.5) / 9007199254740992.0;
}

__host__ __device__ inline double hipshift_double_of_words(unsigned first, unsigned second) {
  return hipshift_double_of_bits((static_cast<unsigned long long>(second) << 21 ^ first) << 11);
}

#endif
