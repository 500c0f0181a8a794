// nvcc's global min and max, on the host and for mixed types.
//
// On the host HIP has only the int ones, so that max(0.25f, 0.75f) would give 0.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <type_traits>

#include <hipshift/language/overload.h>

// The names stand in parentheses because programs often have macros called min and max.
#define HIPSHIFT_INTEGER(name, Result, Left, Right, beats)                             \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Result(name)(Left left, Right right) {          \
    const auto first = static_cast<Result>(left), second = static_cast<Result>(right); \
    return second beats first ? second : first;                                        \
  }

#define HIPSHIFT_INTEGERS(minName, maxName, Result, Left, Right) \
  HIPSHIFT_INTEGER(minName, Result, Left, Right, <)              \
  HIPSHIFT_INTEGER(maxName, Result, Left, Right, >)

#define HIPSHIFT_REALS(side, Result, Left, Right, suffix)                                                         \
  HIPSHIFT_SUPPLY side inline Result(min)(Left left, Right right) { return __builtin_fmin##suffix(left, right); } \
  HIPSHIFT_SUPPLY side inline Result(max)(Left left, Right right) { return __builtin_fmax##suffix(left, right); }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define HIPSHIFT_SIGNEDNESS(Signed)                                              \
  HIPSHIFT_INTEGERS(min, max, unsigned Signed, unsigned Signed, unsigned Signed) \
  HIPSHIFT_INTEGERS(min, max, unsigned Signed, Signed, unsigned Signed)          \
  HIPSHIFT_INTEGERS(min, max, unsigned Signed, unsigned Signed, Signed)
// NOLINTEND(bugprone-macro-parentheses)

HIPSHIFT_SIGNEDNESS(int)
HIPSHIFT_SIGNEDNESS(long)
HIPSHIFT_SIGNEDNESS(long long)
HIPSHIFT_INTEGERS(min, max, long, long, long)
HIPSHIFT_INTEGERS(min, max, long long, long long, long long)
HIPSHIFT_INTEGERS(umin, umax, unsigned, unsigned, unsigned)
HIPSHIFT_INTEGERS(llmin, llmax, long long, long long, long long)
HIPSHIFT_INTEGERS(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
HIPSHIFT_REALS(__host__, float, float, float, f)
HIPSHIFT_REALS(__host__, double, double, double, )
HIPSHIFT_REALS(__host__ __device__, double, float, double, )
HIPSHIFT_REALS(__host__ __device__, double, double, float, )

// Other mixtures, such as long with int, compile as HIP and on the host would become ambiguous among the overloads
// above. The empty pack makes these less specialised than those, and than a program's own templates.
#define HIPSHIFT_MIXED(name)                                                                              \
  template <decltype(nullptr) = nullptr, class Left, class Right, class... None,                          \
            std::enable_if_t<std::is_arithmetic<Left>::value && std::is_arithmetic<Right>::value &&       \
                                 !std::is_same<Left, Right>::value,                                       \
                             int> = 0>                                                                    \
  __host__ inline auto(name)(Left left, Right right, None...)                                             \
      ->std::enable_if_t<sizeof...(None) == 0, decltype(left + right)> {                                  \
    return (name)(static_cast<decltype(left + right)>(left), static_cast<decltype(left + right)>(right)); \
  }

HIPSHIFT_MIXED(min)
HIPSHIFT_MIXED(max)

// nvcc promotes a byte or a short that stands beside another integer type. HIP computes such a pair in double.
#define HIPSHIFT_PROMOTED(name)                                                                           \
  template <class Left, class Right,                                                                      \
            std::enable_if_t<std::is_integral<Left>::value && std::is_integral<Right>::value &&           \
                                 !std::is_same<Left, Right>::value &&                                     \
                                 (sizeof(Left) < sizeof(int) || sizeof(Right) < sizeof(int)),             \
                             int> = 0>                                                                    \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE decltype(Left() + Right())(name)(Left left, Right right) {             \
    return (name)(static_cast<decltype(left + right)>(left), static_cast<decltype(left + right)>(right)); \
  }

HIPSHIFT_PROMOTED(min)
HIPSHIFT_PROMOTED(max)

#undef HIPSHIFT_PROMOTED
#undef HIPSHIFT_MIXED
#undef HIPSHIFT_INTEGER
#undef HIPSHIFT_INTEGERS
#undef HIPSHIFT_REALS
#undef HIPSHIFT_SIGNEDNESS

#endif  // __cplusplus && __HIP__
