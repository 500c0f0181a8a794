// HIPSHIFT_MEMBER_OR_NUMBER(Enum, value) gives a member to code that hipshift could not read. That code gets ROCm's
// member where it takes the enumeration, and CUDA's number where it takes a number. Any other value stays as it is.
#pragma once

#ifdef __cplusplus
#include <hipshift/runtime/numbers.h>

extern "C++" {
namespace hipshift {

template <class Enum>
struct MemberOrNumber {
  int number;  // CUDA's, which is what a variadic function reads

  MemberOrNumber() = default;
  template <class Same, class = typename std::enable_if<std::is_same<Same, Enum>::value>::type>
  constexpr MemberOrNumber(Same member) : number(Numbers<Enum>::inCuda(member)) {}
  explicit constexpr MemberOrNumber(long long given) : number(static_cast<int>(given)) {}

  constexpr operator int() const { return number; }
  template <class Same, class = typename std::enable_if<std::is_same<Same, Enum>::value>::type>
  constexpr operator Same() const {
    return static_cast<Enum>(Numbers<Enum>::inRocm(number));
  }
  // Stops a switch from compiling, whose labels may be members or numbers.
  enum class NoSwitch : int {};
  operator NoSwitch() const = delete;

  // For the fmt library.
  friend constexpr int format_as(MemberOrNumber value) { return value.number; }
};

// Else the number would be compared with ROCm's.
#define HIPSHIFT_COMPARISON(sign)                                                       \
  template <class Enum>                                                                 \
  constexpr bool operator sign(MemberOrNumber<Enum> left, MemberOrNumber<Enum> right) { \
    return left.number sign right.number;                                               \
  }                                                                                     \
  template <class Enum>                                                                 \
  constexpr bool operator sign(MemberOrNumber<Enum> left, Enum right) {                 \
    return left.number sign Numbers<Enum>::inCuda(right);                               \
  }                                                                                     \
  template <class Enum>                                                                 \
  constexpr bool operator sign(Enum left, MemberOrNumber<Enum> right) {                 \
    return Numbers<Enum>::inCuda(left) sign right.number;                               \
  }
HIPSHIFT_COMPARISON(==)
HIPSHIFT_COMPARISON(!=)
HIPSHIFT_COMPARISON(<)
HIPSHIFT_COMPARISON(<=)
HIPSHIFT_COMPARISON(>)
HIPSHIFT_COMPARISON(>=)
#undef HIPSHIFT_COMPARISON

template <class Value, class Enum = typename std::decay<Value>::type>
constexpr auto memberOrNumber(Value&& member, int) -> decltype(Numbers<Enum>::inCuda(0), MemberOrNumber<Enum>()) {
  return MemberOrNumber<Enum>(member);
}

template <class Other>
constexpr Other&& memberOrNumber(Other&& value, long) {
  return static_cast<Other&&>(value);
}

}  // namespace hipshift
}

#define HIPSHIFT_MEMBER_OR_NUMBER(Enum, ...) ::hipshift::memberOrNumber(__VA_ARGS__, 0)
#endif  // __cplusplus
