// atom, red and fences.
#pragma once

#include <hipshift/memory/read_modify_write.h>
#include <hipshift/ptx/address.h>
#include <hipshift/ptx/float.h>
#include <hipshift/ptx/memory_order.h>

#ifdef __HIP__
namespace hipshift::ptx {

// For the operations that the compiler has no built-in for.
template <class Type, Modifier... kWith, class Update>
HIPSHIFT_PTX_FUNCTION Type updateAtomically(char* address, Update update) {
  auto* const target = reinterpret_cast<BitsOf<Type>*>(address);
  BitsOf<Type> seen = __hip_atomic_load(target, __ATOMIC_RELAXED, (kScope<kWith...>));
  while (!__hip_atomic_compare_exchange_weak(target, &seen, as<BitsOf<Type>>(update(as<Type>(seen))),
                                             (kOrder<kWith...>), __ATOMIC_RELAXED, (kScope<kWith...>))) {
  }
  return as<Type>(seen);
}

template <Modifier... kWith, class Type>
HIPSHIFT_PTX_FUNCTION Type atomOn(char* address, Type value) {
  constexpr int kAtomicOrder = kOrder<kWith...>;
  constexpr int kAtomicScope = kScope<kWith...>;
  Type* const target = reinterpret_cast<Type*>(address);
  if constexpr (std::is_enum_v<Type>) {
    return updateAtomically<Type, kWith...>(address, [value](Type old) {
      return has<kWith...>(kAdd)   ? addFloat<Type>(old, value)
             : has<kWith...>(kMin) ? minFloat<Type>(old, value)
                                   : maxFloat<Type>(old, value);
    });
  } else if constexpr (has<kWith...>(kAdd)) {
    return atomics::fetch_add<kAtomicScope>(target, value, kAtomicOrder);
  } else if constexpr (has<kWith...>(kMin)) {
    return atomics::fetch_min<kAtomicScope>(target, value, kAtomicOrder);
  } else if constexpr (has<kWith...>(kMax)) {
    return atomics::fetch_max<kAtomicScope>(target, value, kAtomicOrder);
  } else if constexpr (has<kWith...>(kAnd)) {
    return atomics::fetch_and<kAtomicScope>(target, value, kAtomicOrder);
  } else if constexpr (has<kWith...>(kOr)) {
    return atomics::fetch_or<kAtomicScope>(target, value, kAtomicOrder);
  } else if constexpr (has<kWith...>(kXor)) {
    return atomics::fetch_xor<kAtomicScope>(target, value, kAtomicOrder);
  } else if constexpr (has<kWith...>(kExch)) {
    return atomics::exchange<kAtomicScope>(target, value, kAtomicOrder);
  } else {
    // These built-ins need a literal order and scope too.
    if constexpr (has<kWith...>(kRelease, kAcqRel)) fenceAt<__ATOMIC_RELEASE, kAtomicScope>();
    const Type old = has<kWith...>(kInc) ? __builtin_amdgcn_atomic_inc32(target, value, __ATOMIC_RELAXED, "")
                                         : __builtin_amdgcn_atomic_dec32(target, value, __ATOMIC_RELAXED, "");
    if constexpr (has<kWith...>(kAcquire, kAcqRel)) fenceAt<__ATOMIC_ACQUIRE, kAtomicScope>();
    return old;
  }
}

// Each element is atomic by itself.
template <Modifier... kWith, class Element, int kCount>
HIPSHIFT_PTX_FUNCTION Vector<Element, kCount> atomOn(char* address, Vector<Element, kCount> values) {
#pragma unroll
  for (int index = 0; index < kCount; ++index)
    values[index] = atomOn<kWith...>(address + index * sizeof(Element), values[index]);
  return values;
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type atom(char* address, In<Type> value) {
  return atomOn<kWith...>(address, value.value);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type atomCas(char* address, In<Type> expected, In<Type> desired) {
  constexpr int kOnFailure = has<kWith...>(kAcquire, kAcqRel) ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED;
  __hip_atomic_compare_exchange_strong(reinterpret_cast<Type*>(address), &expected.value, desired.value,
                                       (kOrder<kWith...>), kOnFailure, (kScope<kWith...>));
  return expected.value;
}

template <Modifier... kWith>
HIPSHIFT_PTX_FUNCTION void fence() {
  fenceAt<has<kWith...>(kSc, kAcquire, kRelease) ? kOrder<kWith...> : __ATOMIC_ACQ_REL, kScope<kWith...>>();
}

template <Modifier kLevel>
HIPSHIFT_PTX_FUNCTION void membar() {
  fence<kSc, kLevel>();
}

}  // namespace hipshift::ptx
#endif
