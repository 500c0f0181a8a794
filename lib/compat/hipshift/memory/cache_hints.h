// Loads and stores with a cache hint, for any type.
//
//   __ldg __ldca __stwb   ordinary accesses
//   __ldcs __ldlu __stcs  non-temporal: the data is used once
//   __ldcg __stcg         past the compute unit's own cache, so that blocks see each other's data
//   __ldcv __stwt         past every cache of the GPU
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/rounding.h>

namespace hipshift {
namespace cache {

// A value as words of at most kLimit bytes, each aligned.
template <class Value, unsigned kLimit>
struct Words {
  static constexpr unsigned kSize = alignof(Value) < kLimit ? alignof(Value) : kLimit;
  static constexpr unsigned kCount = sizeof(Value) / kSize;
  using Quad = unsigned __attribute__((ext_vector_type(4)));
  using Narrow =
      std::conditional_t<kSize == 1, std::uint8_t, std::conditional_t<kSize == 2, std::uint16_t, std::uint32_t>>;
  using Word = std::conditional_t<kSize <= 4, Narrow, std::conditional_t<kSize == 8, std::uint64_t, Quad>>;
  using Alias __attribute__((may_alias)) = Word;

  Word word[kCount];
};

}  // namespace cache
}  // namespace hipshift

// The empty pack makes these less specialised than a program's own template of the same name.
#define HIPSHIFT_LOAD(name, limit, access)                                                                  \
  template <class Value, class... None>                                                                     \
  HIPSHIFT_DEVICE Value name(const Value* address, None...) {                                               \
    using Words = hipshift::cache::Words<Value, limit>;                                                     \
    Words words;                                                                                            \
    for (unsigned index = 0; index < Words::kCount; ++index) {                                              \
      const typename Words::Alias* place = reinterpret_cast<const typename Words::Alias*>(address) + index; \
      words.word[index] = access;                                                                           \
    }                                                                                                       \
    return hipshift::bitCast<Value>(words);                                                                 \
  }

#define HIPSHIFT_STORE(name, limit, access)                                                     \
  template <class Value, class... None>                                                         \
  HIPSHIFT_DEVICE void name(Value* address, std::common_type_t<Value> value, None...) {         \
    using Words = hipshift::cache::Words<Value, limit>;                                         \
    const Words words = hipshift::bitCast<Words>(value);                                        \
    for (unsigned index = 0; index < Words::kCount; ++index) {                                  \
      typename Words::Alias* place = reinterpret_cast<typename Words::Alias*>(address) + index; \
      const typename Words::Word word = words.word[index];                                      \
      access;                                                                                   \
    }                                                                                           \
  }

HIPSHIFT_LOAD(__ldcs, 16, __builtin_nontemporal_load(place))
HIPSHIFT_LOAD(__ldlu, 16, __builtin_nontemporal_load(place))
HIPSHIFT_LOAD(__ldcg, 8, __hip_atomic_load(place, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))
HIPSHIFT_LOAD(__ldcv, 8, __hip_atomic_load(place, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM))
HIPSHIFT_STORE(__stcs, 16, __builtin_nontemporal_store(word, place))
HIPSHIFT_STORE(__stcg, 8, __hip_atomic_store(place, word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))
HIPSHIFT_STORE(__stwt, 8, __hip_atomic_store(place, word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM))

#undef HIPSHIFT_LOAD
#undef HIPSHIFT_STORE

template <class Value, class... None>
HIPSHIFT_DEVICE Value __ldg(const Value* address, None...) {
  return *address;
}

template <class Value, class... None>
HIPSHIFT_DEVICE Value __ldca(const Value* address, None...) {
  return *address;
}

template <class Value, class... None>
HIPSHIFT_DEVICE void __stwb(Value* address, std::common_type_t<Value> value, None...) {
  *address = value;
}

#endif  // __cplusplus && __HIP__
