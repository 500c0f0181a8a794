// Gives ROCm's half and bfloat16 classes the conversions of CUDA's, where they lack one or have another result.
//
// Each of the four classes declares a conversion such as `operator __half_raw()`. While ROCm's header is read,
// `__half_raw()` is a macro that puts more members at that place, and then removes itself. The classes keep their names
// and layout, so they are the same types in units that lack this header.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/float16/core.h>

struct __half;
struct __hip_bfloat16;
namespace c10 {
struct BFloat16;
}

namespace hipshift {
namespace float16 {

// Completes the word `operator` that stands before the macro.
struct Unused;

template <class Type, class Wanted>
using IfSame = std::enable_if_t<std::is_same<Type, Wanted>::value, int>;
template <class Type>
using IfInteger = std::enable_if_t<std::is_integral<Type>::value && !std::is_same<Type, bool>::value, int>;

}  // namespace float16
}  // namespace hipshift

#define HIPSHIFT_PRAGMA(text) _Pragma(#text)
#define HIPSHIFT_ADD_MEMBERS(Raw, ...)        \
  hipshift::float16::Unused() const = delete; \
  __VA_ARGS__                                 \
  HIPSHIFT_PRAGMA(pop_macro(#Raw))            \
  __host__ __device__ operator Raw()

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// A template, so that a class which converts to both float and Other, as at::Half does, still goes through float.
#define HIPSHIFT_FROM_OTHER_FLOAT16(Scalar, Other)                  \
  template <class Type, hipshift::float16::IfSame<Type, Other> = 0> \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE explicit Scalar(const Type& other) : Scalar(static_cast<float>(other)) {}

// ROCm's casts to integers wrap around, where CUDA's stop at the ends of the range.
#define HIPSHIFT_CAST_TO_INTEGER(Integer)                                                   \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE operator Integer() const {                          \
    return hipshift::toInteger<Integer>(this->operator float(), hipshift::Rounding::kZero); \
  }

// ROCm's bfloat16 takes no 64-bit integer, and rounds an int or a double twice.
#define HIPSHIFT_BFLOAT16_FROM(Number)                                            \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE __hip_bfloat16(Number value)              \
      : __hip_bfloat16(hipshift::float16::roundedToOdd(value)) {}                 \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE __hip_bfloat16& operator=(Number value) { \
    return *this = hipshift::float16::roundedToOdd(value);                        \
  }

// ROCm's pairs can be made from one number, and generic code can see that. Integers stay, since hipCUB starts a sum
// with `T(0)`, and so does everything in a program with code that was written for HIP.
#ifdef HIPSHIFT_VECTOR_OPERATORS
#define HIPSHIFT_NOT_FROM_ONE_NUMBER(Pair)
#else
#define HIPSHIFT_NOT_FROM_ONE_NUMBER(Pair)                                              \
  template <class Real, std::enable_if_t<std::is_floating_point<Real>::value, int> = 0> \
  __host__ __device__ Pair(Real) = delete;
#endif

// `pair = {low, high}`, for which ROCm's own assignments are ambiguous.
#define HIPSHIFT_PAIR_MEMBERS(Scalar, Pair)                                        \
  HIPSHIFT_NOT_FROM_ONE_NUMBER(Pair)                                               \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE Pair& operator=(const Scalar(&lanes)[2]) { \
    return *this = Pair(lanes[0], lanes[1]);                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
// ROCm assigns an integer to a half only on the device. A constant expression can read only that field of its
// __half_raw which was set.
#define HIPSHIFT_HALF_MEMBERS                                                                            \
  HIPSHIFT_CORRECT __host__ __device__ constexpr __half(const __half_raw& raw)                           \
      : data(__builtin_is_constant_evaluated() && __builtin_constant_p(raw.x + 0)                        \
                 ? __builtin_bit_cast(_Float16, raw.x) : raw.data) {}                                    \
  HIPSHIFT_FROM_OTHER_FLOAT16(__half, __hip_bfloat16)                                                    \
  template <class Integer, hipshift::float16::IfInteger<Integer> = 0>                                    \
  HIPSHIFT_CAST_TO_INTEGER(Integer)                                                                      \
  template <class Integer, std::enable_if_t<std::is_integral<Integer>::value, int> = 0>                  \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE __half& operator=(Integer value) { return *this = __half(value); }

// Older versions of PyTorch give at::BFloat16 a constructor from this type only under CUDA.
#define HIPSHIFT_BFLOAT16_MEMBERS                                                                        \
  HIPSHIFT_FROM_OTHER_FLOAT16(__hip_bfloat16, __half)                                                    \
  HIPSHIFT_BFLOAT16_FROM(double)                                                                         \
  HIPSHIFT_BFLOAT16_FROM(int)       HIPSHIFT_BFLOAT16_FROM(unsigned)                                     \
  HIPSHIFT_BFLOAT16_FROM(long)      HIPSHIFT_BFLOAT16_FROM(unsigned long)                                \
  HIPSHIFT_BFLOAT16_FROM(long long) HIPSHIFT_BFLOAT16_FROM(unsigned long long)                           \
  HIPSHIFT_CAST_TO_INTEGER(char)                                                                         \
  HIPSHIFT_CAST_TO_INTEGER(signed char)  HIPSHIFT_CAST_TO_INTEGER(unsigned char)                         \
  HIPSHIFT_CAST_TO_INTEGER(short)        HIPSHIFT_CAST_TO_INTEGER(unsigned short)                        \
  HIPSHIFT_CAST_TO_INTEGER(int)          HIPSHIFT_CAST_TO_INTEGER(unsigned)                              \
  HIPSHIFT_CAST_TO_INTEGER(long)         HIPSHIFT_CAST_TO_INTEGER(unsigned long)                         \
  HIPSHIFT_CAST_TO_INTEGER(long long)    HIPSHIFT_CAST_TO_INTEGER(unsigned long long)                    \
  template <class Type, hipshift::float16::IfSame<Type, c10::BFloat16> = 0>                              \
  HIPSHIFT_HOST_DEVICE operator Type() const { return Type(__x, Type::from_bits()); }
// clang-format on

#endif  // __cplusplus && __HIP__
