// PTX's memory orders and scopes in the compiler's terms.
#pragma once

#include <hipshift/ptx/modifiers.h>

#ifdef __HIP__
namespace hipshift::ptx {

template <Modifier... kWith>
constexpr int kOrder = has<kWith...>(kSc)        ? __ATOMIC_SEQ_CST
                       : has<kWith...>(kAcqRel)  ? __ATOMIC_ACQ_REL
                       : has<kWith...>(kAcquire) ? __ATOMIC_ACQUIRE
                       : has<kWith...>(kRelease) ? __ATOMIC_RELEASE
                                                 : __ATOMIC_RELAXED;

// Without clusters, the nearest scope that holds one is the GPU.
template <Modifier... kWith>
constexpr int kScope = has<kWith...>(kCta)             ? __HIP_MEMORY_SCOPE_WORKGROUP
                       : has<kWith...>(kSys, kCv, kWt) ? __HIP_MEMORY_SCOPE_SYSTEM
                                                       : __HIP_MEMORY_SCOPE_AGENT;

// The built-in takes no template argument, neither for the order nor for the scope.
#define HIPSHIFT_PTX_FENCE(order)                                                                          \
  if constexpr (kFenceOrder == (order)) {                                                                  \
    if constexpr (kFenceScope == __HIP_MEMORY_SCOPE_WORKGROUP) __builtin_amdgcn_fence(order, "workgroup"); \
    if constexpr (kFenceScope == __HIP_MEMORY_SCOPE_AGENT) __builtin_amdgcn_fence(order, "agent");         \
    if constexpr (kFenceScope == __HIP_MEMORY_SCOPE_SYSTEM) __builtin_amdgcn_fence(order, "");             \
  }

template <int kFenceOrder, int kFenceScope>
HIPSHIFT_PTX_FUNCTION void fenceAt(){HIPSHIFT_PTX_FENCE(__ATOMIC_ACQUIRE) HIPSHIFT_PTX_FENCE(__ATOMIC_RELEASE)
                                         HIPSHIFT_PTX_FENCE(__ATOMIC_ACQ_REL) HIPSHIFT_PTX_FENCE(__ATOMIC_SEQ_CST)}
#undef HIPSHIFT_PTX_FENCE

// The compiler does not move one asm statement past another, and code that exchanges data within a warp counts on it.
HIPSHIFT_PTX_FUNCTION void keepOrder() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

}  // namespace hipshift::ptx
#endif
