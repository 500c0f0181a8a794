// The conversions of <hipshift/runtime/numbers.h> in C, where the enumeration's name chooses the table. Each evaluates
// its value once, and gives a constant for a constant.
#pragma once

#ifndef __cplusplus
#include <hipshift/runtime/numbers.h>

#define HIPSHIFT_NUMBERS_FOR(table, member)
#include <hipshift/runtime/number_tables.h>

// ROCm gives this one only a tag.
__extension__ typedef enum hipSurfaceBoundaryMode hipSurfaceBoundaryMode;

// An enumeration is compatible with an integer type and with no other enumeration, so only that integer type is
// compatible with two.
enum hipshiftNumber { hipshiftNegativeNumber = -1 };
enum hipshiftSigned { hipshiftSignedMember = -1 };
enum hipshiftUnsigned { hipshiftUnsignedMember };
#define HIPSHIFT_IS(Type, value) __builtin_types_compatible_p(Type, __typeof__((void)0, value))
#define HIPSHIFT_IS_INT(value) (HIPSHIFT_IS(enum hipshiftNumber, value) && HIPSHIFT_IS(enum hipshiftSigned, value))
#define HIPSHIFT_IS_ONLY(Enum, value) \
  (HIPSHIFT_IS(Enum, value) && !HIPSHIFT_IS(enum hipshiftSigned, value) && !HIPSHIFT_IS(enum hipshiftUnsigned, value))

// Keeps the side that is not chosen valid for any type.
#define HIPSHIFT_IF_IS(Enum, value) __builtin_choose_expr(HIPSHIFT_IS(Enum, value), value, 0)

// The list has CUDA's number and then ROCm's for each member, and ends with HIPSHIFT_LACKING.
static inline int hipshiftInCuda(const int* pairs, int number) {
  for (; pairs[0] != HIPSHIFT_LACKING; pairs += 2) {
    if (pairs[1] == number) return pairs[0];
  }
  return number;
}

static inline int hipshiftInRocm(const int* pairs, int number) {
  for (; pairs[0] != HIPSHIFT_LACKING; pairs += 2) {
    if (pairs[0] == number) return pairs[1] != HIPSHIFT_LACKING ? pairs[1] : hipshiftStopAtLackingMember(number);
  }
  return number;
}

#define HIPSHIFT_LIST(Enum) ((const int[]){HIPSHIFT_NUMBERS_##Enum(HIPSHIFT_LISTED, , 0) HIPSHIFT_LACKING})
#define HIPSHIFT_STEP_hipshiftInCuda(number, cuda, rocm) (number) == (rocm) ? (cuda):
#define HIPSHIFT_STEP_hipshiftInRocm(number, cuda, rocm) (number) == (cuda) ? (rocm):
#define HIPSHIFT_CONVERTED(way, Enum, number)                                                      \
  (__builtin_constant_p(number) ? (HIPSHIFT_NUMBERS_##Enum(HIPSHIFT_STEP_##way, , number)(number)) \
                                : way(HIPSHIFT_LIST(Enum), number))

// Only a constant expression times zero is a null pointer, which takes the type of the other side.
#define HIPSHIFT_IS_CONSTANT(value) HIPSHIFT_IS(int*, (1 ? (void*)((long)HIPSHIFT_IF_IS(int, value) * 0) : (int*)0))

// The members themselves are constants of the type int. The result does not, so that it is never converted twice.
#define HIPSHIFT_CUDA_NUMBER(Enum, ...)                                                                    \
  __builtin_choose_expr(HIPSHIFT_IS_ONLY(Enum, (__VA_ARGS__)) ||                                           \
                            (HIPSHIFT_IS_INT((__VA_ARGS__)) && HIPSHIFT_IS_CONSTANT((__VA_ARGS__))),       \
                        (enum hipshiftNumber)HIPSHIFT_CONVERTED(hipshiftInCuda, Enum, (int)(__VA_ARGS__)), \
                        (__VA_ARGS__))
#define HIPSHIFT_MEANT(Enum, value) \
  ((Enum)hipshiftInRocm(HIPSHIFT_LIST(Enum), hipshiftInCuda(HIPSHIFT_LIST(Enum), (int)(value))))
#define HIPSHIFT_ROCM_NUMBER(Enum, ...)                                                             \
  __builtin_choose_expr(HIPSHIFT_IS_ONLY(Enum, (__VA_ARGS__)), HIPSHIFT_MEANT(Enum, (__VA_ARGS__)), \
                        HIPSHIFT_CONVERTED(hipshiftInRocm, Enum, (int)(__VA_ARGS__)))
#define HIPSHIFT_MEMBER(Enum, ...)                             \
  __builtin_choose_expr(HIPSHIFT_IS_ONLY(Enum, (__VA_ARGS__)), \
                        HIPSHIFT_MEANT(Enum, HIPSHIFT_IF_IS(Enum, (__VA_ARGS__))), (__VA_ARGS__))
#endif  // !__cplusplus
