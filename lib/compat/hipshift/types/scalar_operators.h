// HIP applies `vector op scalar` to every element, for a scalar of any type. Where a program gives the operator
// another meaning, as in `float2 operator+(float2, float)` for complex numbers, `z + 1` would pick HIP's exact match.
// These macros follow the program's operator and send the other scalar types to it.
#pragma once

#include <hipshift/language/overload.h>

#include <type_traits>

#define HIPSHIFT_OTHER_SCALAR(Scalar)                                                                     \
  template <class HipshiftOther, typename std::enable_if<std::is_arithmetic<HipshiftOther>::value &&      \
                                                             !std::is_same<HipshiftOther, Scalar>::value, \
                                                         int>::type = 0>                                  \
  HIPSHIFT_PREFER HIPSHIFT_HOST_DEVICE decltype(auto)

#define HIPSHIFT_SCALAR_ON_RIGHT(op, Vector, Scalar)                            \
  HIPSHIFT_OTHER_SCALAR(Scalar) operator op(Vector left, HipshiftOther right) { \
    return left op static_cast<Scalar>(right);                                  \
  }

#define HIPSHIFT_SCALAR_ON_LEFT(op, Scalar, Vector)                             \
  HIPSHIFT_OTHER_SCALAR(Scalar) operator op(HipshiftOther left, Vector right) { \
    return static_cast<Scalar>(left) op right;                                  \
  }
