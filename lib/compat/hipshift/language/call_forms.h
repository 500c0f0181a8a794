// A name that a macro pastes together is nowhere to be edited, and neither are the arguments of its calls. Where those
// depend on their number, the name is defined as HIPSHIFT_CALL, and each form as `HIPSHIFT_FORM_name_2 ~, target`.
#pragma once

#define HIPSHIFT_CALL(name, target, ...)                                                                          \
  HIPSHIFT_CALL_CHOOSE(                                                                                           \
      HIPSHIFT_CALL_FORM(name, __VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~), target, ~) \
  (__VA_ARGS__)

#define HIPSHIFT_CALL_FORM(name, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) \
  HIPSHIFT_FORM_##name##_##count
#define HIPSHIFT_CALL_CHOOSE(...) HIPSHIFT_CALL_SECOND(__VA_ARGS__)
#define HIPSHIFT_CALL_SECOND(first, second, ...) second
