// The operators of half, bfloat16 and their pairs, for where ROCm leaves them out: under a host compiler, and under
// PyTorch's __HIP_NO_HALF_OPERATORS__, which CUDA extensions often undefine.
//
// They are templates that accept only the types themselves. So they yield to ROCm's and to the program's, and do not
// make at::Half's arithmetic ambiguous, which is what PyTorch's flag guards against.
#pragma once

#ifdef __cplusplus
#include <hipshift/float16/half_type.h>

namespace hipshift {
namespace float16 {

#ifdef __HIP__
// ROCm's bfloat16 always has operators, and may be in use before bfloat16.h has given it Traits.
template <class Type>
using Served =
    Traits<std::conditional_t<std::is_same<Type, __half>::value || std::is_same<Type, __half2>::value, Type, void>>;
#else
template <class Type>
using Served = Traits<Type>;
#endif

template <class Type>
using IfScalar = std::enable_if_t<std::is_same<Type, typename Served<Type>::Scalar>::value, int>;
template <class Type>
using IfPair = std::enable_if_t<std::is_same<Type, typename Served<Type>::Pair>::value, long>;

// Type itself, but not deduced, so that the right side of `sum += 1.0f` converts.
template <class Type>
using Operand = std::conditional_t<sizeof(typename Served<Type>::Scalar) != 0, Type, void>;

template <class Type>
HIPSHIFT_HOST_DEVICE Type one() {
  const std::uint16_t bits = Traits<Type>::fromFloat(1.0F);
  using Bits = std::conditional_t<sizeof(Type) == 2, std::uint16_t, std::uint32_t>;
  return bitCast<Type>(static_cast<Bits>(bits * 0x10001U));
}

}  // namespace float16
}  // namespace hipshift

// NOLINTBEGIN(bugprone-macro-parentheses): `declarator` is no expression
#define HIPSHIFT_OPERATOR(Result, declarator, forScalar, forPair) \
  template <class Type, hipshift::float16::IfScalar<Type> = 0>    \
  HIPSHIFT_HOST_DEVICE Result operator declarator {               \
    return forScalar;                                             \
  }                                                               \
  template <class Type, hipshift::float16::IfPair<Type> = 0>      \
  HIPSHIFT_HOST_DEVICE Result operator declarator {               \
    return forPair;                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define HIPSHIFT_ARITHMETIC(symbol, name, pairName)                                                              \
  HIPSHIFT_OPERATOR(Type, symbol(const Type& left, const Type& right), name(left, right), pairName(left, right)) \
  HIPSHIFT_OPERATOR(Type&, symbol## = (Type & left, const hipshift::float16::Operand<Type>& right),              \
                    left = name(left, right), left = pairName(left, right))

#define HIPSHIFT_COMPARISON(symbol, relation)                                                      \
  HIPSHIFT_OPERATOR(bool, symbol(const Type& left, const Type& right), __h##relation(left, right), \
                    __hb##relation##2(left, right))

#define HIPSHIFT_STEP(symbol, assignment)                         \
  template <class Type, class = hipshift::float16::Operand<Type>> \
  HIPSHIFT_HOST_DEVICE Type& operator symbol(Type & value) {      \
    return value assignment hipshift::float16::one<Type>();       \
  }                                                               \
  template <class Type, class = hipshift::float16::Operand<Type>> \
  HIPSHIFT_HOST_DEVICE Type operator symbol(Type& value, int) {   \
    const Type before = value;                                    \
    symbol value;                                                 \
    return before;                                                \
  }

// clang-format off
HIPSHIFT_ARITHMETIC(+, __hadd, __hadd2)
HIPSHIFT_ARITHMETIC(-, __hsub, __hsub2)
HIPSHIFT_ARITHMETIC(*, __hmul, __hmul2)
HIPSHIFT_ARITHMETIC(/, __hdiv, __h2div)
HIPSHIFT_OPERATOR(Type, +(const Type& value), value, value)
HIPSHIFT_OPERATOR(Type, -(const Type& value), __hneg(value), __hneg2(value))
HIPSHIFT_STEP(++, +=)
HIPSHIFT_STEP(--, -=)
HIPSHIFT_COMPARISON(==, eq)
HIPSHIFT_COMPARISON(!=, neu)
HIPSHIFT_COMPARISON(<, lt)
HIPSHIFT_COMPARISON(<=, le)
HIPSHIFT_COMPARISON(>, gt)
HIPSHIFT_COMPARISON(>=, ge)
// clang-format on

#undef HIPSHIFT_OPERATOR
#undef HIPSHIFT_ARITHMETIC
#undef HIPSHIFT_COMPARISON
#undef HIPSHIFT_STEP

// For a comparison that ROCm defines with another result.
#define HIPSHIFT_FLOAT16_CORRECT_OPERATOR(Type, symbol, function)                                   \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE bool operator symbol(const Type& left, const Type& right) { \
    return function(left, right);                                                                   \
  }

#endif  // __cplusplus
