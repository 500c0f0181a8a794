// CUB's operations of a single thread, where hipCUB's compute something else or are missing.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hip/hip_runtime.h>

#include <hipcub/thread/thread_load.hpp>
#include <hipcub/thread/thread_store.hpp>
#include <iterator>
#include <type_traits>

namespace hipshift {

// Keeps the first value if the second is a NaN. hipCUB's gives the NaN.
struct Min {
  template <class Left, class Right>
  constexpr std::common_type_t<Left, Right> operator()(const Left& left, const Right& right) const {
    return right < left ? right : left;
  }
};

template <class Value, int Count, class Combine>
__device__ __forceinline__ auto ThreadReduce(const Value (&items)[Count], Combine&& combine) {
  std::decay_t<decltype(combine(items[0], items[0]))> total = items[0];
#pragma unroll
  for (int item = 1; item < Count; ++item) total = combine(total, items[item]);
  return total;
}

template <class Value, int Count, class Combine, class Prefix>
__device__ __forceinline__ auto ThreadReduce(const Value (&items)[Count], Combine&& combine, Prefix prefix) {
  std::decay_t<decltype(combine(prefix, items[0]))> total = prefix;
#pragma unroll
  for (int item = 0; item < Count; ++item) total = combine(total, items[item]);
  return total;
}

namespace detail {

// The widest integer in which a value can be moved.
template <class Value>
using VolatileWord = std::conditional_t<
    alignof(Value) >= 8, unsigned long long,
    std::conditional_t<alignof(Value) == 4, unsigned, std::conditional_t<alignof(Value) == 2, unsigned short, char>>>;

}  // namespace detail

// Some modifiers make an access pass the first-level cache, which programs use to watch what other blocks write.
// hipCUB ignores them; a volatile access has that effect on AMD GPUs.
template <hipcub::CacheLoadModifier Modifier = hipcub::LOAD_DEFAULT, class Iterator>
__device__ __forceinline__ auto ThreadLoad(Iterator source) {
  using Value = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;
  if constexpr (std::is_pointer<Iterator>::value &&
                (Modifier == hipcub::LOAD_CG || Modifier == hipcub::LOAD_CV || Modifier == hipcub::LOAD_VOLATILE)) {
    using Word = detail::VolatileWord<Value>;
    typedef const volatile Word __attribute__((may_alias)) Memory;
    Value value;
#pragma unroll
    for (unsigned offset = 0; offset < sizeof(Value); offset += sizeof(Word)) {
      const Word word = reinterpret_cast<Memory*>(source)[offset / sizeof(Word)];
      __builtin_memcpy(reinterpret_cast<char*>(&value) + offset, &word, sizeof(Word));
    }
    return value;
  } else {
    return Value(*source);
  }
}

template <hipcub::CacheStoreModifier Modifier = hipcub::STORE_DEFAULT, class Iterator, class Value>
__device__ __forceinline__ void ThreadStore(Iterator target, Value value) {
  if constexpr (std::is_same<Iterator, Value*>::value &&
                (Modifier == hipcub::STORE_CG || Modifier == hipcub::STORE_WT || Modifier == hipcub::STORE_VOLATILE)) {
    using Word = detail::VolatileWord<Value>;
    typedef volatile Word __attribute__((may_alias)) Memory;
#pragma unroll
    for (unsigned offset = 0; offset < sizeof(Value); offset += sizeof(Word)) {
      Word word;
      __builtin_memcpy(&word, reinterpret_cast<const char*>(&value) + offset, sizeof(Word));
      reinterpret_cast<Memory*>(target)[offset / sizeof(Word)] = word;
    }
  } else {
    *target = value;
  }
}

}  // namespace hipshift

#endif
