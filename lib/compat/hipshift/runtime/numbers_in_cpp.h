// The conversions of <hipshift/runtime/numbers.h> in C++, where the value's own type chooses the table.
#pragma once

#ifdef __cplusplus
#include <hipshift/runtime/numbers.h>

extern "C++" {
#include <type_traits>

namespace hipshift {

constexpr int unlessLacking(int member, int number) {
#ifdef __HIP_DEVICE_COMPILE__
  return member != HIPSHIFT_LACKING ? member : (__builtin_trap(), number);
#else
  return member != HIPSHIFT_LACKING ? member : hipshiftStopAtLackingMember(number);
#endif
}

// CUDA's number and then ROCm's, for each member, and a last 0. Any other number stays.
template <int... kPairs>
struct NumberPairs {
  static constexpr int inCuda(int number) { return number; }
  static constexpr int inRocm(int number) { return number; }
};

template <int kCuda, int kRocm, int... kOthers>
struct NumberPairs<kCuda, kRocm, kOthers...> {
  static constexpr int inCuda(int number) { return number == kRocm ? kCuda : NumberPairs<kOthers...>::inCuda(number); }
  static constexpr int inRocm(int number) {
    return number == kCuda ? unlessLacking(kRocm, number) : NumberPairs<kOthers...>::inRocm(number);
  }
};

template <class Enum, class = void>
struct Numbers {};

// Members are named through the template's parameter, so that no library need be included.
#define HIPSHIFT_NUMBERS_FOR(table, member) \
  template <class E>                        \
  struct Numbers<E, decltype(void(E::member))> : NumberPairs<table(HIPSHIFT_LISTED, E::, 0) 0> {};
#include <hipshift/runtime/number_tables.h>

template <class Enum>
constexpr auto cudaNumber(const Enum& member, int) -> decltype(Numbers<Enum>::inCuda(0)) {
  return Numbers<Enum>::inCuda(member);
}

template <class Other>
constexpr const Other& cudaNumber(const Other& value, long) {
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): it is used within the expression
}

template <class Enum, class Number>
constexpr auto rocmNumber(const Number& number, int) -> decltype(Numbers<Enum>::inRocm(0)) {
  return Numbers<Enum>::inRocm(static_cast<int>(cudaNumber(number, 0)));
}

template <class Other, class Number>
constexpr const Number& rocmNumber(const Number& number, long) {
  return number;  // NOLINT(bugprone-return-const-ref-from-parameter): it is used within the expression
}

// A class that converts itself to the expected enumeration may do so with a cast of CUDA's number.
template <class Expected, class Value>
using Meant = typename std::conditional<std::is_class<Value>::value && std::is_convertible<Value, Expected>::value,
                                        Expected, Value>::type;

template <class Expected, class Value, class Enum = Meant<Expected, typename std::decay<Value>::type>>
constexpr auto meantMember(Value&& value, int) -> decltype(Numbers<Enum>::inCuda(0), Enum()) {
  return static_cast<Enum>(rocmNumber<Enum, Enum>(value, 0));
}

template <class Expected, class Other>
constexpr Other&& meantMember(Other&& value, long) {
  return static_cast<Other&&>(value);
}

}  // namespace hipshift
}

#define HIPSHIFT_CUDA_NUMBER(Enum, ...) ::hipshift::cudaNumber(__VA_ARGS__, 0)
#define HIPSHIFT_ROCM_NUMBER(Enum, ...) ::hipshift::rocmNumber<Enum>(__VA_ARGS__, 0)
#define HIPSHIFT_MEMBER(Enum, ...) ::hipshift::meantMember<void>(__VA_ARGS__, 0)
#define HIPSHIFT_MEMBER_OF(Enum, ...) ::hipshift::meantMember<Enum>(__VA_ARGS__, 0)
#endif  // __cplusplus
