// CUDA's __half2 has a copy constructor of its own, and generic code picks its path by that. ROCm's class must keep its
// trivial one, which decides how it is passed, so only the standard traits are told. Code written for HIP may count on
// ROCm's answers, and keeps them.
#pragma once

#ifdef __cplusplus
#include <type_traits>

#if defined(__GLIBCXX__) && __cplusplus >= 201703L && !defined(HIPSHIFT_VECTOR_OPERATORS)
struct __half2;

namespace std {
template <>
struct is_trivial<__half2> : false_type {};
template <>
struct is_trivially_copyable<__half2> : false_type {};
template <>
inline constexpr bool is_trivial_v<__half2> = false;
template <>
inline constexpr bool is_trivially_copyable_v<__half2> = false;
}  // namespace std
#endif

#endif  // __cplusplus
