// cub::DeviceRadixSort. rocPRIM sorts up to a million keys by merging, and there makes its mask of the chosen bits with
// `1 << end_bit`. Where that is the key's width, it compares the bits below begin_bit instead. Such a sort goes the way
// of the larger ones, which has no mask.
#pragma once

#include <hipshift/libraries/cub_traits.h>

#include <hipshift/libraries/refusal.h>

#include <hipcub/device/device_radix_sort.hpp>

namespace hipshift {
namespace detail {

// `sort` takes one of rocPRIM's configurations.
template <class Key, class Sort>
hipError_t sortByBits(int beginBit, int endBit, Sort sort) {
  using Default = rocprim::default_config;
  const bool reachesTop = endBit == static_cast<int>(sizeof(Key) * 8);
  const bool isFloat = rocprim::is_floating_point<Key>::value;
  if (reachesTop ? beginBit == 0 : !isFloat) return sort(Default());
  const hipError_t status = sort(rocprim::radix_sort_config<Default, Default, Default, /*MergeSortLimit=*/0>());
  if (isFloat && status == hipErrorInvalidValue) hipshiftSayRefused("rocPRIM", "a sort by some of the bits of floats");
  return status;
}

// rocPRIM's view of a DoubleBuffer, for the time of a call.
template <class Item>
struct BothBuffers {
  hipcub::DoubleBuffer<Item>& buffers;
  rocprim::double_buffer<Item> view{buffers.Current(), buffers.Alternate()};

  ~BothBuffers() { buffers.selector ^= static_cast<int>(buffers.Current() != view.current()); }
};

}  // namespace detail

// Each of these hides the function of hipCUB that has the same parameters.
#define HIPSHIFT_RADIX_SORTS(Order, order)                                                                             \
  using hipcub::DeviceRadixSort::SortKeys##Order;                                                                      \
  using hipcub::DeviceRadixSort::SortPairs##Order;                                                                     \
  template <class Key, class Count>                                                                                    \
  static hipError_t SortKeys##Order(void* storage, size_t& bytes, const Key* keys, Key* sorted, Count count,           \
                                    int beginBit = 0, int endBit = sizeof(Key) * 8, hipStream_t stream = nullptr) {    \
    return detail::sortByBits<Key>(beginBit, endBit, [&](auto config) {                                                \
      return rocprim::radix_sort_keys##order<decltype(config)>(storage, bytes, keys, sorted, count, beginBit, endBit,  \
                                                               stream);                                                \
    });                                                                                                                \
  }                                                                                                                    \
  template <class Key, class Count>                                                                                    \
  static hipError_t SortKeys##Order(void* storage, size_t& bytes, hipcub::DoubleBuffer<Key>& keys, Count count,        \
                                    int beginBit = 0, int endBit = sizeof(Key) * 8, hipStream_t stream = nullptr) {    \
    detail::BothBuffers<Key> both{keys};                                                                               \
    return detail::sortByBits<Key>(beginBit, endBit, [&](auto config) {                                                \
      return rocprim::radix_sort_keys##order<decltype(config)>(storage, bytes, both.view, count, beginBit, endBit,     \
                                                               stream);                                                \
    });                                                                                                                \
  }                                                                                                                    \
  template <class Key, class Value, class Count>                                                                       \
  static hipError_t SortPairs##Order(void* storage, size_t& bytes, const Key* keys, Key* sortedKeys,                   \
                                     const Value* values, Value* sortedValues, Count count, int beginBit = 0,          \
                                     int endBit = sizeof(Key) * 8, hipStream_t stream = nullptr) {                     \
    return detail::sortByBits<Key>(beginBit, endBit, [&](auto config) {                                                \
      return rocprim::radix_sort_pairs##order<decltype(config)>(storage, bytes, keys, sortedKeys, values,              \
                                                                sortedValues, count, beginBit, endBit, stream);        \
    });                                                                                                                \
  }                                                                                                                    \
  template <class Key, class Value, class Count>                                                                       \
  static hipError_t SortPairs##Order(void* storage, size_t& bytes, hipcub::DoubleBuffer<Key>& keys,                    \
                                     hipcub::DoubleBuffer<Value>& values, Count count, int beginBit = 0,               \
                                     int endBit = sizeof(Key) * 8, hipStream_t stream = nullptr) {                     \
    detail::BothBuffers<Key> bothKeys{keys};                                                                           \
    detail::BothBuffers<Value> bothValues{values};                                                                     \
    return detail::sortByBits<Key>(beginBit, endBit, [&](auto config) {                                                \
      return rocprim::radix_sort_pairs##order<decltype(config)>(storage, bytes, bothKeys.view, bothValues.view, count, \
                                                                beginBit, endBit, stream);                             \
    });                                                                                                                \
  }

struct DeviceRadixSort : hipcub::DeviceRadixSort {
  HIPSHIFT_RADIX_SORTS(, )
  HIPSHIFT_RADIX_SORTS(Descending, _desc)
};

#undef HIPSHIFT_RADIX_SORTS

}  // namespace hipshift
