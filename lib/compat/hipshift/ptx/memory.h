// Loads, stores, asynchronous copies and address conversions.
//
// On NVIDIA's GPUs .cg, .cv and .wt pass the first cache, so programs use them to see what other blocks wrote. Here
// they become relaxed atomic accesses. Sixteen bytes are too many for one, and are accessed as volatile instead, which
// keeps them in one instruction.
#pragma once

#include <hipshift/ptx/address.h>
#include <hipshift/ptx/memory_order.h>

#ifdef __HIP__
namespace hipshift::ptx {

// kBytes bytes that are aligned to their size and may alias anything.
template <size_t kBytes, bool = kBytes <= 8>
struct Chunk {
  using Type __attribute__((may_alias)) = UnsignedOfSize<kBytes>;
};
template <size_t kBytes>
struct Chunk<kBytes, false> {
  using Type __attribute__((vector_size(kBytes), may_alias)) = uint32_t;
};

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type ld(const char* address) {
  using Raw = typename Chunk<sizeof(Type)>::Type;
  const Raw* const source = reinterpret_cast<const Raw*>(address);
  constexpr bool kMayChange = !has<kWith...>(kNc);
  constexpr bool kCoherent = kMayChange && has<kWith...>(kRelaxed, kAcquire, kCg, kCv);
  if constexpr (kMayChange) keepOrder();
  Raw raw;
  if constexpr (kCoherent && sizeof(Type) <= 8) {
    raw = __hip_atomic_load(source, (kOrder<kWith...>), (kScope<kWith...>));
  } else if constexpr (kCoherent || has<kWith...>(kVolatile)) {
    raw = *static_cast<const volatile Raw*>(source);
    if constexpr (has<kWith...>(kAcquire)) fenceAt<__ATOMIC_ACQUIRE, kScope<kWith...>>();
  } else if constexpr (has<kWith...>(kCs, kLu)) {
    raw = __builtin_nontemporal_load(source);
  } else {
    raw = *source;
  }
  return __builtin_bit_cast(Type, raw);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION void st(char* address, In<Type> value) {
  using Raw = typename Chunk<sizeof(Type)>::Type;
  Raw* const target = reinterpret_cast<Raw*>(address);
  const Raw raw = __builtin_bit_cast(Raw, value.value);
  constexpr bool kCoherent = has<kWith...>(kRelaxed, kRelease, kCg, kWt);
  if constexpr (kCoherent && sizeof(Type) <= 8) {
    __hip_atomic_store(target, raw, (kOrder<kWith...>), (kScope<kWith...>));
  } else if constexpr (kCoherent || has<kWith...>(kVolatile)) {
    if constexpr (has<kWith...>(kRelease)) fenceAt<__ATOMIC_RELEASE, kScope<kWith...>>();
    *static_cast<volatile Raw*>(target) = raw;
  } else if constexpr (has<kWith...>(kCs)) {
    __builtin_nontemporal_store(raw, target);
  } else {
    *target = raw;
  }
  keepOrder();
}

// prefetch and its kin change no value.
HIPSHIFT_PTX_FUNCTION void cacheHint(const char*) {}

// The copy is made at once. A program may not touch the target before it has waited, so it cannot tell.
template <size_t kBytes, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION void cpAsync(char* target, const char* source) {
  using Raw = typename Chunk<kBytes>::Type;
  if constexpr (has<kWith...>(kCg)) {
    // The compiler infers no address space for a volatile access, and would make it a flat one.
    *reinterpret_cast<Raw*>(target) = *(const volatile __attribute__((address_space(1))) Raw*)source;
  } else {
    *reinterpret_cast<Raw*>(target) = *reinterpret_cast<const Raw*>(source);
  }
}

// Reads only `sourceBytes` bytes, and none through a pointer that is not to be read. The rest is zero.
template <size_t kBytes, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION void cpAsync(char* target, const char* source, In<uint32_t> sourceBytes) {
  if (sourceBytes >= kBytes) return cpAsync<kBytes, kWith...>(target, source);
  using Raw = typename Chunk<kBytes>::Type;
  *reinterpret_cast<Raw*>(target) = Raw{};
#pragma nounroll
  for (uint32_t index = 0; index < sourceBytes; ++index) target[index] = ld<char, kWith...>(source + index);
}

template <size_t kBytes, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION void cpAsyncOrZero(char* target, const char* source, In<bool> ignoreSource) {
  cpAsync<kBytes, kWith...>(target, source, ignoreSource ? 0 : kBytes);
}

HIPSHIFT_PTX_FUNCTION void cpAsyncCommit() {}
HIPSHIFT_PTX_FUNCTION void cpAsyncWait(unsigned /*groupsLeft*/ = 0) { keepOrder(); }

template <class Type, Modifier kSpace>
HIPSHIFT_PTX_FUNCTION uint64_t toGeneric(In<Type> address) {
  if constexpr (kSpace == kShared) return as<uint64_t>(sharedAt(address.value));
  if constexpr (kSpace == kLocal) return as<uint64_t>(localAt(address.value));
  return address.value;
}

template <class Type, Modifier kSpace>
HIPSHIFT_PTX_FUNCTION uint64_t fromGeneric(In<const void*> pointer) {
  if constexpr (kSpace == kShared) return sharedAddress(pointer);
  if constexpr (kSpace == kLocal) return __cvta_generic_to_local<>(pointer);
  return as<uint64_t>(pointer.value);
}

template <Modifier kSpace>
HIPSHIFT_PTX_FUNCTION bool isspacep(In<const void*> pointer) {
  return kSpace == kShared ? __isShared<>(pointer) : kSpace == kLocal ? __isLocal<>(pointer) : __isGlobal<>(pointer);
}

}  // namespace hipshift::ptx
#endif
