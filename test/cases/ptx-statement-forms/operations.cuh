// Macros that hold asm statements, and are used in another file.
#pragma once

#define DEFINE_BINARY(name, type, suffix, constraint)                                     \
  __device__ type name##_##suffix(type a, type b) {                                       \
    type d;                                                                               \
    asm(#name "." #suffix " %0, %1, %2;" : "=" constraint(d) : constraint(a), constraint(b)); \
    return d;                                                                             \
  }
#define DEFINE_EXTREMES(type, suffix, constraint) \
  DEFINE_BINARY(min, type, suffix, constraint)    \
  DEFINE_BINARY(max, type, suffix, constraint)

#define SHIFT_LEFT(value, count) asm("shl.b32 %0, %0, " #count ";" : "+r"(value))

// To a power of two.
#define ROUND_UP(value)                                  \
  asm("{ .reg .pred p; .reg .u32 t; mov.u32 t, 1;"       \
      "more: shl.b32 t, t, 1; setp.lt.u32 p, t, %0;"     \
      "@p bra more; mov.u32 %0, t; }" /* a comment */    \
      : "+r"(value))

#if defined(WANT_SUBTRACTION)
#define STEP "sub"
#else
#define STEP "add"
#endif

#define TEXT_OF_(x) #x
#define TEXT_OF(x) TEXT_OF_(x)
#define TWO_OUTPUTS(pair) "=r"(pair[0]), "=r"(pair[1])
#define VOLATILE_ASM(...) asm volatile(__VA_ARGS__)
#define ONE_ARGUMENT(statement) statement
