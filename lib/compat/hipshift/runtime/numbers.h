// Converts between a member of an enumeration that ROCm numbers differently and the number that it has in CUDA.
#pragma once

#ifdef __cplusplus
extern "C++" {
namespace hipshift {

// CUDA's number and then ROCm's, for each member. Any other number stays.
template <int... kPairs>
struct NumberPairs {
  static constexpr int inCuda(int number) { return number; }
  static constexpr int inRocm(int number) { return number; }
};

template <int kCuda, int kRocm, int... kOthers>
struct NumberPairs<kCuda, kRocm, kOthers...> {
  static constexpr int inCuda(int number) { return number == kRocm ? kCuda : NumberPairs<kOthers...>::inCuda(number); }
  static constexpr int inRocm(int number) { return number == kCuda ? kRocm : NumberPairs<kOthers...>::inRocm(number); }
};

template <class Enum, class = void>
struct Numbers {};

}  // namespace hipshift

#include <hipshift/runtime/number_tables.h>

namespace hipshift {

template <class Enum>
constexpr auto cudaNumber(const Enum& member, int) -> decltype(Numbers<Enum>::inCuda(0)) {
  return Numbers<Enum>::inCuda(member);
}

// A macro or a template may be given other things too.
template <class Other>
constexpr const Other& cudaNumber(const Other& value, long) {
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): it is used within the expression
}

template <class Enum, class Number>
constexpr int rocmNumber(Number number) {
  return Numbers<Enum>::inRocm(static_cast<int>(cudaNumber(number, 0)));
}

}  // namespace hipshift
}

#define HIPSHIFT_CUDA_NUMBER(...) ::hipshift::cudaNumber(__VA_ARGS__, 0)
#define HIPSHIFT_ROCM_NUMBER(Enum, ...) ::hipshift::rocmNumber<Enum>(__VA_ARGS__)
#else
// A header may be shared with C, where integers keep ROCm's numbers.
#define HIPSHIFT_CUDA_NUMBER(...) (__VA_ARGS__)
#define HIPSHIFT_ROCM_NUMBER(Enum, ...) (__VA_ARGS__)
#endif
