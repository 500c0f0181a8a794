// The 16-bit floats for a host compiler, which cannot read ROCm's bfloat16 and gets only part of its half.
//
// The types built on these have ROCm's names, sizes and alignments and are passed in the same way, so that a function
// compiled by g++ links with one compiled as HIP.
#pragma once

#ifdef __cplusplus
#include <hipshift/math/rounding.h>

namespace hipshift {
namespace float16 {

template <class Format, class Raw>
class HostScalar {
 public:
  HostScalar() = default;
  constexpr HostScalar(const Raw& raw) : bits_(raw.x) {}

  template <class Number, std::enable_if_t<std::is_arithmetic<Number>::value, int> = 0>
  HostScalar(Number value) : bits_(narrow<Format>(Supported<Number>(value), Rounding::kNearest)) {}

  template <class OtherFormat, class OtherRaw>
  explicit HostScalar(const HostScalar<OtherFormat, OtherRaw>& other) : HostScalar(static_cast<float>(other)) {}

  operator Raw() const { return Raw{bits_}; }
  operator float() const { return widen<Format>(bits_); }

  template <class Integer,
            std::enable_if_t<std::is_integral<Integer>::value && !std::is_same<Integer, bool>::value, int> = 0>
  explicit operator Integer() const {
    return toInteger<Integer>(widen<Format>(bits_), Rounding::kZero);
  }

 private:
  template <class Number>
  using Supported = std::conditional_t<std::is_same<Number, long double>::value, double, Number>;

  unsigned short bits_;
};

}  // namespace float16
}  // namespace hipshift

#endif  // __cplusplus
