// PTX's approximate functions. They stay within NVIDIA's error bounds, but their last bits are AMD's.
#pragma once

#include <hipshift/ptx/float_format.h>

#ifdef __HIP__
namespace hipshift::ptx {

template <class Type, class Function>
HIPSHIFT_PTX_FUNCTION Type approximate(Type a, Function function) {
  using Element = ElementOf<Type>;
  return eachElement([&](Element one) { return roundTo<Element>(function(valueOf(one))); }, a);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type rsqrtApprox(In<Type> a) {
  if constexpr (std::is_same_v<Type, double>) {
    return 1 / __builtin_sqrt(flushed<kWith...>(a.value));
  } else if constexpr (has<kWith...>(kFtz)) {
    return __builtin_amdgcn_rsqf(flushed<kFtz>(a.value));
  } else {
    // The instruction would flush a subnormal operand.
    return isBelowNormal(a.value) ? __builtin_amdgcn_rsqf(a.value * 0x1p24F) * 0x1p12F : __builtin_amdgcn_rsqf(a.value);
  }
}

template <Modifier... kWith>
HIPSHIFT_PTX_FUNCTION float sinApprox(In<float> a) {
  return __builtin_sinf(flushed<kWith...>(a.value));
}

template <Modifier... kWith>
HIPSHIFT_PTX_FUNCTION float cosApprox(In<float> a) {
  return __builtin_cosf(a.value);
}

template <Modifier... kWith>
HIPSHIFT_PTX_FUNCTION float lg2Approx(In<float> a) {
  return has<kWith...>(kFtz) ? __builtin_amdgcn_logf(flushed<kFtz>(a.value)) : __builtin_log2f(a.value);
}

// With .ftz, which softmax kernels use, AMD's one instruction does it all.
template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type ex2Approx(In<Type> a) {
  return approximate(a.value, [](float x) {
    return has<kWith...>(kFtz) || std::is_same_v<ElementOf<Type>, Half> ? __builtin_amdgcn_exp2f(x)
                                                                        : __builtin_exp2f(x);
  });
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type tanhApprox(In<Type> a) {
  return approximate(a.value, [](float x) { return ::tanhf(x); });
}

}  // namespace hipshift::ptx
#endif
