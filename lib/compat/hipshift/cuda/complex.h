// cuda::std::complex, which unlike the standard one is aligned to its size. See <hipshift/cuda/std.h>.
//
// It derives from the standard one, whose functions Clang lets device code call. Those that give a number are wrapped.
#pragma once

#ifdef __cplusplus
#include <hipshift/cuda/tuple_elements.h>

#include <cmath>
#include <complex>

namespace cuda::hipshift_provided::std {

template <class Real>
class alignas(2 * sizeof(Real)) complex : public ::std::complex<Real> {
  using Standard = ::std::complex<Real>;

 public:
  constexpr complex(const Real& re = Real(), const Real& im = Real()) : Standard(re, im) {}
  template <class Other>
  constexpr complex(const ::std::complex<Other>& other)
      : Standard(static_cast<Real>(other.real()), static_cast<Real>(other.imag())) {}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator
#define HIPSHIFT_DEFINE_ARITHMETIC(symbol)                                \
  template <class Other>                                                  \
  HIPSHIFT_HOST_DEVICE complex& operator symbol##=(const Other & other) { \
    static_cast<Standard&>(*this) symbol## = other;                       \
    return *this;                                                         \
  }
  HIPSHIFT_DEFINE_ARITHMETIC(+)
  HIPSHIFT_DEFINE_ARITHMETIC(-)
  HIPSHIFT_DEFINE_ARITHMETIC(*)
  HIPSHIFT_DEFINE_ARITHMETIC(/)
#undef HIPSHIFT_DEFINE_ARITHMETIC
};

HIPSHIFT_BEGIN_GUIDES
template <class Real>
__host__ __device__ complex(Real, Real) -> complex<Real>;
HIPSHIFT_END_GUIDES

template <class Real>
constexpr const ::std::complex<Real>& hipshiftStandard(const complex<Real>& number) {
  return number;
}

#define HIPSHIFT_DEFINE_UNARY(name)                                      \
  template <class Real>                                                  \
  HIPSHIFT_HOST_DEVICE complex<Real> name(const complex<Real>& number) { \
    return ::std::name(hipshiftStandard(number));                        \
  }
#define HIPSHIFT_DEFINE_BINARY(name)                                                               \
  template <class Real>                                                                            \
  HIPSHIFT_HOST_DEVICE complex<Real> name(const complex<Real>& left, const complex<Real>& right) { \
    return ::std::name(hipshiftStandard(left), hipshiftStandard(right));                           \
  }                                                                                                \
  template <class Real>                                                                            \
  HIPSHIFT_HOST_DEVICE complex<Real> name(const complex<Real>& left, const Real& right) {          \
    return ::std::name(hipshiftStandard(left), right);                                             \
  }                                                                                                \
  template <class Real>                                                                            \
  HIPSHIFT_HOST_DEVICE complex<Real> name(const Real& left, const complex<Real>& right) {          \
    return ::std::name(left, hipshiftStandard(right));                                             \
  }
#define HIPSHIFT_DEFINE_FUNCTION(name) \
  using ::std::name;                   \
  HIPSHIFT_DEFINE_UNARY(name)
// NOLINTEND(bugprone-macro-parentheses)

HIPSHIFT_DEFINE_UNARY(operator+)
HIPSHIFT_DEFINE_UNARY(operator-)
HIPSHIFT_DEFINE_BINARY(operator+)
HIPSHIFT_DEFINE_BINARY(operator-)
HIPSHIFT_DEFINE_BINARY(operator*)
HIPSHIFT_DEFINE_BINARY(operator/)
using ::std::pow;
HIPSHIFT_DEFINE_BINARY(pow)
HIPSHIFT_DEFINE_FUNCTION(conj)
HIPSHIFT_DEFINE_FUNCTION(proj)
HIPSHIFT_DEFINE_FUNCTION(exp)
HIPSHIFT_DEFINE_FUNCTION(log)
HIPSHIFT_DEFINE_FUNCTION(log10)
HIPSHIFT_DEFINE_FUNCTION(sin)
HIPSHIFT_DEFINE_FUNCTION(cos)
HIPSHIFT_DEFINE_FUNCTION(sinh)
HIPSHIFT_DEFINE_FUNCTION(cosh)
HIPSHIFT_DEFINE_FUNCTION(asin)
HIPSHIFT_DEFINE_FUNCTION(acos)
HIPSHIFT_DEFINE_FUNCTION(atan)
HIPSHIFT_DEFINE_FUNCTION(asinh)
HIPSHIFT_DEFINE_FUNCTION(acosh)
HIPSHIFT_DEFINE_FUNCTION(atanh)
#undef HIPSHIFT_DEFINE_UNARY
#undef HIPSHIFT_DEFINE_BINARY
#undef HIPSHIFT_DEFINE_FUNCTION

// In device code the standard library's forms lose the side of the cut that a zero's sign names, and overflow.
using ::std::sqrt;
template <class Real>
HIPSHIFT_HOST_DEVICE complex<Real> sqrt(const complex<Real>& number) {
  if (::std::isinf(number.imag())) return {Real(INFINITY), number.imag()};
  const complex<Real> root = ::std::sqrt(hipshiftStandard(number));
  return {root.real(), ::std::copysign(root.imag(), number.imag())};
}

using ::std::tanh;
template <class Real>
HIPSHIFT_HOST_DEVICE complex<Real> tanh(const complex<Real>& number) {
  // From here on the real part rounds to one.
  if (::std::abs(number.real()) > 20) {
    return {::std::copysign(Real(1), number.real()),
            2 * ::std::sin(2 * number.imag()) * ::std::exp(-2 * ::std::abs(number.real()))};
  }
  return ::std::tanh(hipshiftStandard(number));
}

using ::std::tan;
template <class Real>
HIPSHIFT_HOST_DEVICE complex<Real> tan(const complex<Real>& number) {
  const complex<Real> turned = tanh(complex<Real>(-number.imag(), number.real()));
  return {turned.imag(), -turned.real()};
}

}  // namespace cuda::hipshift_provided::std
#endif
