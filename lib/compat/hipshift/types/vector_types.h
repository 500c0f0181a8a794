// What HIP's vector types lack: CUDA 13's, whose names give their alignment, and initialisers with too few elements.
#pragma once

#include <hipshift/language/overload.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define HIPSHIFT_ALIGNED_VECTOR(Name, Element, alignment)                                                      \
  typedef struct __attribute__((aligned(alignment))) Name {                                                    \
    Element x, y, z, w;                                                                                        \
  } Name;                                                                                                      \
  static HIPSHIFT_HOST_DEVICE Name make_##Name(Element first, Element second, Element third, Element fourth) { \
    const Name vector = {first, second, third, fourth};                                                        \
    return vector;                                                                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define HIPSHIFT_ALIGNED_VECTORS(stem, Element)    \
  HIPSHIFT_ALIGNED_VECTOR(stem##_16a, Element, 16) \
  HIPSHIFT_ALIGNED_VECTOR(stem##_32a, Element, 32)

HIPSHIFT_ALIGNED_VECTORS(long4, long)
HIPSHIFT_ALIGNED_VECTORS(ulong4, unsigned long)
HIPSHIFT_ALIGNED_VECTORS(longlong4, long long)
HIPSHIFT_ALIGNED_VECTORS(ulonglong4, unsigned long long)
HIPSHIFT_ALIGNED_VECTORS(double4, double)

#undef HIPSHIFT_ALIGNED_VECTOR
#undef HIPSHIFT_ALIGNED_VECTORS

#ifdef __cplusplus
#include <cstddef>
#include <initializer_list>
#include <utility>

namespace hipshift {
namespace detail {

template <class Vector, class Element, std::size_t... kIndex>
HIPSHIFT_HOST_DEVICE constexpr Vector fromArray(const Element* elements, std::index_sequence<kIndex...>) {
  return Vector{elements[kIndex]...};
}

}  // namespace detail

// What Vector{values...} means in CUDA: a copy of a vector, or the first elements of one whose others are zero.
template <class Vector>
HIPSHIFT_HOST_DEVICE constexpr Vector zeroFilled(const Vector& vector) {
  return vector;
}

template <class Vector, class... Values, class Element = decltype(Vector::x),
          class = decltype(std::initializer_list<Element>{static_cast<Element>(std::declval<Values>())...})>
HIPSHIFT_HOST_DEVICE constexpr Vector zeroFilled(Values... values) {
  constexpr std::size_t kLanes = sizeof(Vector) / sizeof(Element);
  const Element elements[kLanes] = {static_cast<Element>(values)...};
  return detail::fromArray<Vector>(elements, std::make_index_sequence<kLanes>());
}

}  // namespace hipshift

#endif  // __cplusplus
