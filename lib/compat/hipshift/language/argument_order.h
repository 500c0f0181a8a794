// nvcc leaves host code to g++, which on x86 evaluates a call's arguments from right to left. Clang goes from left to
// right, so here the first argument evaluates the others, and each of those picks up its value afterwards.
#pragma once

#if defined(__cplusplus) && defined(__clang__) && defined(__x86_64__) && !defined(_MSC_VER) && \
    !defined(__HIP_DEVICE_COMPILE__)

#include <hipshift/language/overload.h>

#include <type_traits>

namespace hipshift {

template <class Operand>
using IsObject = std::is_class<typename std::decay<Operand>::type>;

// An object that goes to a reference is not copied.
template <class Argument>
using Taken = typename std::conditional<IsObject<Argument>::value, Argument&&, Argument>::type;

// A temporary, which lives as long as the call. Those that wait for their turn form a stack for each type.
template <class Argument>
class HeldArgument {
 public:
  HIPSHIFT_HOST_DEVICE explicit HeldArgument(Argument&& value) : value_(static_cast<Argument&&>(value)), below_(top()) {
    top() = this;
  }
  HeldArgument(const HeldArgument&) = delete;
  HeldArgument& operator=(const HeldArgument&) = delete;
  // It is still there if a later argument has thrown.
  HIPSHIFT_HOST_DEVICE ~HeldArgument() {
    if (top() == this) top() = below_;
  }

  HIPSHIFT_HOST_DEVICE static Taken<Argument> take() {
    HeldArgument* held = top();
    top() = held->below_;
    return static_cast<Argument&&>(held->value_);
  }

 private:
  HIPSHIFT_HOST_DEVICE static HeldArgument*& top() {
    static thread_local HeldArgument* held = nullptr;
    return held;
  }

  Argument&& value_;
  HeldArgument* below_;
};

// The object of a call is evaluated before its argument.
template <class Place>
struct FoundPlace {
  Place& place;

  HIPSHIFT_HOST_DEVICE Place& assign(typename std::remove_cv<Place>::type value) const {
    place = static_cast<decltype(value)&&>(value);
    return place;
  }
};

template <class Place>
HIPSHIFT_HOST_DEVICE FoundPlace<Place> foundPlace(Place& place) {
  return {place};
}

template <class Value>
HIPSHIFT_HOST_DEVICE Value valueNow(Value value) {
  return value;
}

}  // namespace hipshift

// For arguments between the others whose turn does not matter. They may be anything, such as braces or a null pointer.
#define HIPSHIFT_AS_IS(...) (HIPSHIFT_AS_IS_KEY)(__VA_ARGS__)

// Calls step##1, or step##0 if the argument starts with that key, which alone adds a comma when it is called.
#define HIPSHIFT_AS_IS_KEY() ~, 0,
#define HIPSHIFT_FIRST_OF(first, ...) first
#define HIPSHIFT_CALL_KEY(...) HIPSHIFT_FIRST_OF(__VA_ARGS__, ~)()
#define HIPSHIFT_STEP_OF(step, ignored, kind, ...) step##kind
#define HIPSHIFT_STEP_FOR(...) HIPSHIFT_STEP_OF(__VA_ARGS__)
#define HIPSHIFT_HOLD(next) HIPSHIFT_STEP_FOR(HIPSHIFT_HOLD_IF_, HIPSHIFT_CALL_KEY next, 1, ~)(next)
#define HIPSHIFT_TAKE(next) HIPSHIFT_STEP_FOR(HIPSHIFT_TAKE_IF_, HIPSHIFT_CALL_KEY next, 1, ~)(next)

#define HIPSHIFT_HOLD_IF_1(value) (void)::hipshift::HeldArgument<decltype((value))>((value)),
#define HIPSHIFT_TAKE_IF_1(value) ::hipshift::HeldArgument<decltype((value))>::take()
#define HIPSHIFT_HOLD_IF_0(marked)
#define HIPSHIFT_TAKE_IF_0(marked) HIPSHIFT_DROP_KEY marked
#define HIPSHIFT_DROP_KEY(key) HIPSHIFT_ALL_OF
#define HIPSHIFT_ALL_OF(...) __VA_ARGS__

// The arguments after the first: how each is held, from the last on, and how each is taken.
#define HIPSHIFT_HOLD_1(next) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_2(next, ...) HIPSHIFT_HOLD_1(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_3(next, ...) HIPSHIFT_HOLD_2(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_4(next, ...) HIPSHIFT_HOLD_3(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_5(next, ...) HIPSHIFT_HOLD_4(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_6(next, ...) HIPSHIFT_HOLD_5(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_7(next, ...) HIPSHIFT_HOLD_6(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_8(next, ...) HIPSHIFT_HOLD_7(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_9(next, ...) HIPSHIFT_HOLD_8(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_10(next, ...) HIPSHIFT_HOLD_9(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_11(next, ...) HIPSHIFT_HOLD_10(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_12(next, ...) HIPSHIFT_HOLD_11(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_13(next, ...) HIPSHIFT_HOLD_12(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_14(next, ...) HIPSHIFT_HOLD_13(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_HOLD_15(next, ...) HIPSHIFT_HOLD_14(__VA_ARGS__) HIPSHIFT_HOLD(next)
#define HIPSHIFT_TAKE_1(next) HIPSHIFT_TAKE(next)
#define HIPSHIFT_TAKE_2(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_1(__VA_ARGS__)
#define HIPSHIFT_TAKE_3(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_2(__VA_ARGS__)
#define HIPSHIFT_TAKE_4(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_3(__VA_ARGS__)
#define HIPSHIFT_TAKE_5(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_4(__VA_ARGS__)
#define HIPSHIFT_TAKE_6(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_5(__VA_ARGS__)
#define HIPSHIFT_TAKE_7(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_6(__VA_ARGS__)
#define HIPSHIFT_TAKE_8(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_7(__VA_ARGS__)
#define HIPSHIFT_TAKE_9(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_8(__VA_ARGS__)
#define HIPSHIFT_TAKE_10(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_9(__VA_ARGS__)
#define HIPSHIFT_TAKE_11(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_10(__VA_ARGS__)
#define HIPSHIFT_TAKE_12(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_11(__VA_ARGS__)
#define HIPSHIFT_TAKE_13(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_12(__VA_ARGS__)
#define HIPSHIFT_TAKE_14(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_13(__VA_ARGS__)
#define HIPSHIFT_TAKE_15(next, ...) HIPSHIFT_TAKE(next), HIPSHIFT_TAKE_14(__VA_ARGS__)
#define HIPSHIFT_SIXTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, chosen, ...) chosen
#define HIPSHIFT_FOR_LATER(step, ...)                                                                           \
  HIPSHIFT_SIXTEENTH(__VA_ARGS__, step##15, step##14, step##13, step##12, step##11, step##10, step##9, step##8, \
                     step##7, step##6, step##5, step##4, step##3, step##2, step##1, step##0)(__VA_ARGS__)

#define HIPSHIFT_RIGHT_TO_LEFT(first, ...) \
  (HIPSHIFT_FOR_LATER(HIPSHIFT_HOLD_, __VA_ARGS__) first), HIPSHIFT_FOR_LATER(HIPSHIFT_TAKE_, __VA_ARGS__)
// In a template or a macro the operator may be a built-in one too, which both compilers evaluate from the left.
#define HIPSHIFT_RIGHT_FIRST(left, operation, right)                                        \
  (HIPSHIFT_IS_OVERLOADED(left, right) ? (HIPSHIFT_HOLD_IF_1(right) void()) : void(), left) \
      operation(HIPSHIFT_IS_OVERLOADED(left, right) ? HIPSHIFT_TAKE_IF_1(right)             \
                                                    : static_cast<::hipshift::Taken<decltype((right))>>(right))
#define HIPSHIFT_IS_OVERLOADED(left, right) \
  (::hipshift::IsObject<decltype((left))>::value || ::hipshift::IsObject<decltype((right))>::value)
#define HIPSHIFT_LEFT_LAST(left, operation, right) (HIPSHIFT_HOLD_IF_1(right) left) operation HIPSHIFT_TAKE_IF_1(right)
#define HIPSHIFT_PLACE_FIRST(place, ...) ::hipshift::foundPlace(place).assign(__VA_ARGS__)
// For a variable that an argument to its left changes.
#define HIPSHIFT_NOW(...) ::hipshift::valueNow(__VA_ARGS__)

#else

#define HIPSHIFT_RIGHT_TO_LEFT(...) __VA_ARGS__
#define HIPSHIFT_AS_IS(...) __VA_ARGS__
#define HIPSHIFT_RIGHT_FIRST(left, operation, right) left operation right
#define HIPSHIFT_LEFT_LAST(left, operation, right) left operation right
#define HIPSHIFT_PLACE_FIRST(place, ...) place = __VA_ARGS__
#define HIPSHIFT_NOW(...) (__VA_ARGS__)

#endif
