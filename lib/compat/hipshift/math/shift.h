// Shifts by the whole width or more, as in the mask `(1u << 32) - 1`. C++ leaves them undefined. An NVIDIA GPU shifts
// every bit out; an AMD GPU takes the count modulo the width.
//
// Each wrapper goes around a shift's left operand. In a template or a macro, what is no integer passes through.
#pragma once

#include <type_traits>

#include <hipshift/language/overload.h>

namespace hipshift {

template <class Value, class Plain = std::decay_t<Value>>
constexpr bool kIsShiftable =
    std::is_integral<Plain>::value || (std::is_enum<Plain>::value && std::is_convertible<Plain, int>::value);

// A macro may be given other operators too. Those get the plain operand, which a class's own templates must deduce.
#define HIPSHIFT_FORWARD(operand, operation)                            \
  template <class Right>                                                \
  HIPSHIFT_HOST_DEVICE constexpr auto operator operation(Right&& right) \
      const->decltype(operand operation static_cast<Right&&>(right)) {  \
    return operand operation static_cast<Right&&>(right);               \
  }
#define HIPSHIFT_FORWARD_OTHERS(operand) \
  HIPSHIFT_FORWARD(operand, +)           \
  HIPSHIFT_FORWARD(operand, -)           \
  HIPSHIFT_FORWARD(operand, *)           \
  HIPSHIFT_FORWARD(operand, /)           \
  HIPSHIFT_FORWARD(operand, %)           \
  HIPSHIFT_FORWARD(operand, &)           \
  HIPSHIFT_FORWARD(operand, |)           \
  HIPSHIFT_FORWARD(operand, ^)           \
  HIPSHIFT_FORWARD(operand, <)           \
  HIPSHIFT_FORWARD(operand, >)           \
  HIPSHIFT_FORWARD(operand, <=)          \
  HIPSHIFT_FORWARD(operand, >=)          \
  HIPSHIFT_FORWARD(operand, ==)          \
  HIPSHIFT_FORWARD(operand, !=)

template <class Integer, bool kRotates = false>
struct ClampedShift {
  static constexpr unsigned kWidth = 8 * sizeof(Integer);

  Integer value;

  template <class Count>
  HIPSHIFT_HOST_DEVICE constexpr auto operator<<(Count count) const {
    if constexpr (std::is_convertible<Count, unsigned>::value) {
      const unsigned places = placesFor(count);
      return shiftsAllOut(places) ? 0 : value << places;
    } else {
      return value << count;
    }
  }
  template <class Count>
  HIPSHIFT_HOST_DEVICE constexpr auto operator>>(Count count) const {
    if constexpr (std::is_convertible<Count, unsigned>::value) {
      const unsigned places = placesFor(count);
      if (std::is_signed<Integer>::value) return value >> (shiftsAllOut(places) ? kWidth - 1 : places);
      return shiftsAllOut(places) ? 0 : value >> places;
    } else {
      return value >> count;
    }
  }
  HIPSHIFT_FORWARD_OTHERS(value)
  HIPSHIFT_HOST_DEVICE constexpr operator Integer() const { return value; }

  template <class Count>
  HIPSHIFT_HOST_DEVICE static constexpr unsigned placesFor(Count count) {
    const auto places = static_cast<unsigned>(count);
    return kRotates && kWidth == 32 && std::is_unsigned<Integer>::value ? places % kWidth : places;
  }
  // At run time the host's own behaviour stays, as it does under nvcc.
  HIPSHIFT_HOST_DEVICE static constexpr bool shiftsAllOut(unsigned places) {
#ifdef __HIP_DEVICE_COMPILE__
    return places >= kWidth;
#else
    return places >= kWidth && __builtin_is_constant_evaluated();
#endif
  }
};

template <class Integer>
struct ClampedInPlace {
  Integer& place;

#define HIPSHIFT_ASSIGN(operation, left)                                             \
  template <class Right>                                                             \
  HIPSHIFT_HOST_DEVICE constexpr Integer& operator operation##=(Right right) const { \
    place = static_cast<std::remove_cv_t<Integer>>(left operation right);            \
    return place;                                                                    \
  }
  HIPSHIFT_ASSIGN(<<, ClampedShift<decltype(+place)>{place})
  HIPSHIFT_ASSIGN(>>, ClampedShift<decltype(+place)>{place})
  HIPSHIFT_ASSIGN(+, place)
  HIPSHIFT_ASSIGN(-, place)
  HIPSHIFT_ASSIGN(*, place)
  HIPSHIFT_ASSIGN(/, place)
  HIPSHIFT_ASSIGN(%, place)
  HIPSHIFT_ASSIGN(&, place)
  HIPSHIFT_ASSIGN(|, place)
  HIPSHIFT_ASSIGN(^, place)
#undef HIPSHIFT_ASSIGN
  HIPSHIFT_FORWARD_OTHERS(place)
  HIPSHIFT_FORWARD(ClampedShift<decltype(+place)>{place}, <<)
  HIPSHIFT_FORWARD(ClampedShift<decltype(+place)>{place}, >>)
  HIPSHIFT_HOST_DEVICE constexpr operator Integer&() const { return place; }
};
#undef HIPSHIFT_FORWARD_OTHERS
#undef HIPSHIFT_FORWARD

// clampedShift(x) << n
template <class Integer, std::enable_if_t<kIsShiftable<Integer>, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr auto clampedShift(Integer value) {
  return ClampedShift<decltype(+value)>{value};
}

// rotatingShift(x) << n | rotatingShift(x) >> (32 - n), which nvcc makes a rotation for any n if x has 32 bits.
template <class Integer, std::enable_if_t<kIsShiftable<Integer>, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr auto rotatingShift(Integer value) {
  return ClampedShift<decltype(+value), true>{value};
}

// clampedInPlace(x) <<= n
template <class Place, class Integer = std::remove_reference_t<Place>,
          std::enable_if_t<std::is_integral<Integer>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr ClampedInPlace<Integer> clampedInPlace(Place&& place) {
  return {place};
}

#define HIPSHIFT_PASS(name, isWrapped)                            \
  template <class Other, std::enable_if_t<!(isWrapped), int> = 0> \
  HIPSHIFT_HOST_DEVICE constexpr Other&& name(Other&& other) {    \
    return static_cast<Other&&>(other);                           \
  }
HIPSHIFT_PASS(clampedShift, kIsShiftable<Other>)
HIPSHIFT_PASS(rotatingShift, kIsShiftable<Other>)
HIPSHIFT_PASS(clampedInPlace, std::is_integral<std::decay_t<Other>>::value)
#undef HIPSHIFT_PASS

}  // namespace hipshift
