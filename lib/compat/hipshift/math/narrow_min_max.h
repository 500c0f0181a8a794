// nvcc's global min and max give an int for two bytes or two shorts. HIP's keep the type, so that a sum in an `auto`
// variable would wrap.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <type_traits>

#include <hipshift/language/overload.h>

namespace hipshift {

template <class Integer>
using IntIfNarrow = std::enable_if_t<std::is_integral<Integer>::value && sizeof(Integer) < sizeof(int), int>;

}  // namespace hipshift

// Clang's std::min has one condition already, so it takes two to avoid a tie with it.
template <class Integer>
HIPSHIFT_PREFER HIPSHIFT_DEVICE hipshift::IntIfNarrow<Integer>(min)(Integer left, Integer right) {
  return right < left ? right : left;
}
template <class Integer>
HIPSHIFT_PREFER HIPSHIFT_DEVICE hipshift::IntIfNarrow<Integer>(max)(Integer left, Integer right) {
  return right > left ? right : left;
}

#endif  // __cplusplus && __HIP__
