// Names no vector type: they all come from the file that includes it.
#pragma once
#include <cfloat>
#include <type_traits>

#define HALF 0.5f
#define BOTH 1, 2

template <class T>
__host__ __device__ T like(const T&, float first) {
  T value{first};
  return value;
}

template <class T>
T onHost(float first) {
  return T{first};
}

template <class T>
__device__ T fromMacros(int which) {
  using Copy = T;
  typedef typename std::remove_cv<T>::type Plain;
  Copy half{HALF};
  Plain largest{FLT_MAX};
  T both{BOTH};
  return which == 0 ? half : which == 1 ? largest : both;
}

template <class Traits>
__device__ auto fromTraits(float first) -> typename Traits::Type {
  typename Traits::Type value{first};
  decltype(value) other{value.x + std::integral_constant<int, 2>::value};
  return other;
}

template <class T>
struct Accumulator {
  __device__ Accumulator(float sum) : sum{sum}, count{1} {}
  T sum;
  T step{3};
  int count;
};

// These must go on compiling for types that are no vectors.
template <class Pointer, class Number>
__device__ int others() {
  enum Kind : Number { kOnly };
  struct Bits { Number low : 4; } bits{5};
  const int two = 2;
  Pointer zero{0}, *unused = nullptr;
  Pointer null{NULL};
  Pointer assigned = {0};
  Number field{bits.low};
  Number narrow{two};
  return (zero == null) + (assigned == nullptr) + (unused == nullptr) + field + narrow + kOnly;
}
