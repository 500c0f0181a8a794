// Makes hipRAND's XORWOW and Philox states draw the numbers that cuRAND's do. The recurrences are the same; the two
// libraries differ in how XORWOW scrambles its seed and in how bits become a uniform number.
#pragma once

#ifdef __HIP__

#include <hiprand/hiprand_kernel.h>
#include <hipshift/libraries/random_bits.h>

namespace hipshift {

// Of an odd number, modulo 2^32. Each step of Newton's iteration doubles the correct bits.
__host__ __device__ constexpr unsigned multiplicativeInverse(unsigned odd) {
  unsigned inverse = odd;
  for (int step = 0; step < 4; ++step) inverse *= 2 - odd * inverse;
  return inverse;
}

// Both libraries turn each half of the seed into (half ^ salt) * odd, so one's result can be had from the other.
__device__ inline unsigned long long xorwowSeedForRocrand(unsigned long long seed) {
  constexpr unsigned kLowFactor = 1099087573U * multiplicativeInverse(1228688033U);
  constexpr unsigned kHighFactor = 2591861531U * multiplicativeInverse(2073658381U);
  const unsigned low = ((static_cast<unsigned>(seed) ^ 0xaad26b49U) * kLowFactor) ^ 0x2c7f967fU;
  const unsigned high = ((static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddU) * kHighFactor) ^ 0xa03697cbU;
  return static_cast<unsigned long long>(high) << 32 | low;
}

}  // namespace hipshift

// curand gives all 64 bits of these states.
__device__ inline unsigned long long hiprand(hiprandStateSobol64* state) { return hiprand_long_long(state); }
__device__ inline unsigned long long hiprand(hiprandStateScrambledSobol64* state) { return hiprand_long_long(state); }

template <class... Arguments>
__device__ auto hipshift_rand_init(Arguments... arguments) -> decltype(hiprand_init(arguments...)) {
  hiprand_init(arguments...);
}

template <class Seed, class Subsequence, class Offset>
__device__ void hipshift_rand_init(Seed seed, Subsequence subsequence, Offset offset, hiprandState_t* state) {
  hiprand_init(hipshift::xorwowSeedForRocrand(seed), subsequence, offset, state);
}

template <class State>
__device__ float hipshift_rand_uniform(State* state) {
  return hiprand_uniform(state);
}

__device__ inline float hipshift_rand_uniform(hiprandState_t* state) { return hipshift_float_of_bits(hiprand(state)); }

__device__ inline float hipshift_rand_uniform(hiprandStatePhilox4_32_10_t* state) {
  return hipshift_float_of_bits(hiprand(state));
}

__device__ inline float4 hipshift_rand_uniform4(hiprandStatePhilox4_32_10_t* state) {
  return hipshift_floats_of_bits(hiprand4(state));
}

template <class State>
__device__ double hipshift_rand_uniform_double(State* state) {
  return hiprand_uniform_double(state);
}

__device__ inline double hipshift_rand_uniform_double(hiprandState_t* state) {
  const unsigned first = hiprand(state);
  return hipshift_double_of_words(first, hiprand(state));
}

// cuRAND spends only one word on this.
__device__ inline double hipshift_rand_uniform_double(hiprandStatePhilox4_32_10_t* state) {
  return hipshift_double_of_bits(hiprand(state));
}

__device__ inline double2 hipshift_rand_uniform2_double(hiprandStatePhilox4_32_10_t* state) {
  const uint4 bits = hiprand4(state);
  return make_double2(hipshift_double_of_words(bits.x, bits.y), hipshift_double_of_words(bits.z, bits.w));
}

__device__ inline double4 hipshift_rand_uniform4_double(hiprandStatePhilox4_32_10_t* state) {
  const double2 first = hipshift_rand_uniform2_double(state);
  const double2 second = hipshift_rand_uniform2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

#endif
