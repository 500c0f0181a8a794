// Converts between a member of an enumeration that ROCm numbers differently and the number that it has in CUDA.
//
//   HIPSHIFT_CUDA_NUMBER(Enum, member)   the member's number in CUDA
//   HIPSHIFT_ROCM_NUMBER(Enum, number)   the number in ROCm of the member that has this number in CUDA
//   HIPSHIFT_MEMBER(Enum, value)         the member that is meant by memory which may hold CUDA's number, as zeroed
//                                        memory does
//   HIPSHIFT_MEMBER_OF(Enum, value)      the same in C++, also for a class that converts itself to the enumeration
//
// They may stand in a macro or a template that is given other types too, and then leave those as they are.
#pragma once

#include <hip/hip_version.h>
#include <stdio.h>
#include <stdlib.h>

// Makes a list of a table's pairs.
#define HIPSHIFT_LISTED(unused, cuda, rocm) cuda, rocm,

// In the tables, for a member that ROCm lacks.
#define HIPSHIFT_LACKING (-32768)

#if HIP_VERSION >= 70200000
#define HIPSHIFT_SINCE_7_2(member) member
#else
#define HIPSHIFT_SINCE_7_2(member) HIPSHIFT_LACKING
#endif

// The number would else be taken for another member.
static inline int hipshiftStopAtLackingMember(int number) {
  fprintf(stderr, "hipshift: the program made %d a member of an enumeration, and ROCm lacks that member\n", number);
  abort();
}

#ifdef __cplusplus
#include <hipshift/runtime/numbers_in_cpp.h>
#else
#include <hipshift/runtime/numbers_in_c.h>
#endif
