// <hipshift/vector_types.h> for a program with code that was written for HIP, which may use `a + b` or `v[i]`.
//
// The operators work on each element, as HIP's do. They must never win over the program's own, which may give `z * w`
// another meaning. So every operand passes through a conversion, and they are templates, which lose a tie.
#pragma once

#if defined(__cplusplus) && !defined(HIPSHIFT_HAS_VECTOR_TYPES)
#include <type_traits>

#ifdef __HIP__
#define HIPSHIFT_OPERATOR_FUNCTION __attribute__((host, device, always_inline)) inline
#else
#define HIPSHIFT_OPERATOR_FUNCTION inline
#endif

namespace hipshift {

// A vector, or a number that stands for a vector with that number in every element.
template <class Vector>
struct VectorOperand {
  using Element = decltype(Vector::x);
  static constexpr unsigned kLanes = sizeof(Vector) / sizeof(Element);

  HIPSHIFT_OPERATOR_FUNCTION VectorOperand(const Vector& vector) {
    __builtin_memcpy(elements, &vector, sizeof(vector));
  }

  template <class Number, typename std::enable_if<std::is_convertible<Number, Element>::value, int>::type = 0>
  HIPSHIFT_OPERATOR_FUNCTION VectorOperand(Number number) {
    for (Element& element : elements) element = static_cast<Element>(number);
  }

  HIPSHIFT_OPERATOR_FUNCTION Vector vector() const {
    Vector result;
    __builtin_memcpy(&result, elements, sizeof(result));
    return result;
  }

  Element elements[kLanes];
};

// The left side of a compound assignment.
template <class Vector>
struct VectorTarget {
  HIPSHIFT_OPERATOR_FUNCTION VectorTarget(Vector& target) : vector(target) {}
  Vector& vector;
};

}  // namespace hipshift

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators
// As a friend, an operator is found only for its own vector. One that the elements lack, such as % on floats, drops
// out.
#define HIPSHIFT_FRIEND(Element, test)                    \
  template <class Lane = Element, class = decltype(test)> \
  friend HIPSHIFT_OPERATOR_FUNCTION

#define HIPSHIFT_EACH_LANE(operand) for (unsigned lane = 0; lane < operand.kLanes; ++lane)

#define HIPSHIFT_UNARY_OPERATOR(Name, Element, symbol)                                                \
  HIPSHIFT_FRIEND(Element, symbol Lane()) Name operator symbol(hipshift::VectorOperand<Name> value) { \
    for (Lane & element : value.elements) element = static_cast<Lane>(symbol element);                \
    return value.vector();                                                                            \
  }

#define HIPSHIFT_BINARY_OPERATOR(Name, Element, symbol, assignment)                                     \
  HIPSHIFT_FRIEND(Element, Lane() symbol Lane(1))                                                       \
  Name operator symbol(hipshift::VectorOperand<Name> left, hipshift::VectorOperand<Name> right) {       \
    HIPSHIFT_EACH_LANE(left) left.elements[lane] assignment Lane(right.elements[lane]);                 \
    return left.vector();                                                                               \
  }                                                                                                     \
  HIPSHIFT_FRIEND(Element, Lane() symbol Lane(1))                                                       \
  Name& operator assignment(hipshift::VectorTarget<Name> target, hipshift::VectorOperand<Name> right) { \
    hipshift::VectorOperand<Name> left = target.vector;                                                 \
    HIPSHIFT_EACH_LANE(left) left.elements[lane] assignment Lane(right.elements[lane]);                 \
    return target.vector = left.vector();                                                               \
  }

#define HIPSHIFT_EQUALITY(Name, Element, symbol, ifEqual)                                         \
  HIPSHIFT_FRIEND(Element, Lane())                                                                \
  bool operator symbol(hipshift::VectorOperand<Name> left, hipshift::VectorOperand<Name> right) { \
    HIPSHIFT_EACH_LANE(left) {                                                                    \
      if (Lane(left.elements[lane]) != right.elements[lane]) return !ifEqual;                     \
    }                                                                                             \
    return ifEqual;                                                                               \
  }

// clang-format off
#define HIPSHIFT_VECTOR_OPERATORS(Name, Element)          \
  HIPSHIFT_UNARY_OPERATOR(Name, Element, -)               \
  HIPSHIFT_UNARY_OPERATOR(Name, Element, ~)               \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, +, +=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, -, -=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, *, *=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, /, /=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, %, %=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, &, &=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, |, |=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, ^, ^=)          \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, <<, <<=)        \
  HIPSHIFT_BINARY_OPERATOR(Name, Element, >>, >>=)        \
  HIPSHIFT_EQUALITY(Name, Element, ==, true)              \
  HIPSHIFT_EQUALITY(Name, Element, !=, false)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
#endif  // __cplusplus && !HIPSHIFT_HAS_VECTOR_TYPES

#include <hipshift/vector_types.h>
