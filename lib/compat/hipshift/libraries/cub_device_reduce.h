// cub::DeviceReduce. CUB takes the limits of a program's own type from cuda::std::numeric_limits or its own Traits.
// hipCUB asks std::numeric_limits, which answers zero for a type that it does not know.
#pragma once

#include <hipshift/cuda/limits_of.h>
#include <hipshift/libraries/accumulating.h>
#include <hipshift/libraries/cub_extremes.h>
#include <hipshift/libraries/cub_traits.h>
#include <hipshift/libraries/last_keys.h>

#include <hipcub/device/device_reduce.hpp>
#include <hipcub/util_type.hpp>

namespace hipshift {
namespace detail {

template <class Value, class = void>
inline constexpr bool kHasCubTraits = false;
template <class Value>
inline constexpr bool kHasCubTraits<Value, std::void_t<decltype(hipcub::Traits<Value>::Lowest())>> = true;

template <bool kIsLowest, class Value>
Value limitOf() {
  if constexpr (std::numeric_limits<Value>::is_specialized) {
    return kIsLowest ? std::numeric_limits<Value>::lowest() : (std::numeric_limits<Value>::max)();
  } else if constexpr (LimitsOf<Value>::is_specialized) {
    return kIsLowest ? LimitsOf<Value>::lowest() : (LimitsOf<Value>::max)();
  } else if constexpr (kHasCubTraits<Value>) {
    return kIsLowest ? hipcub::Traits<Value>::Lowest() : hipcub::Traits<Value>::Max();
  } else {
    return kIsLowest ? hipcub::detail::get_lowest_value<Value>() : hipcub::detail::get_max_value<Value>();
  }
}

// What stands for the extreme of no items.
template <bool kIsMax, class Pair, class Input>
Pair limitAsPair() {
  return Pair(1, static_cast<typename Pair::Value>(limitOf<kIsMax, ValueOf<Input>>()));
}

}  // namespace detail

struct DeviceReduce : hipcub::DeviceReduce {
  template <class Input, class Output, class Count>
  static hipError_t Min(void* storage, size_t& bytes, Input input, Output output, Count count,
                        hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return Reduce(storage, bytes, input, output, count, hipcub::Min(), detail::limitOf<false, detail::ValueOf<Input>>(),
                  stream);
  }

  template <class Input, class Output, class Count>
  static hipError_t Max(void* storage, size_t& bytes, Input input, Output output, Count count,
                        hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return Reduce(storage, bytes, input, output, count, hipcub::Max(), detail::limitOf<true, detail::ValueOf<Input>>(),
                  stream);
  }

#define HIPSHIFT_DEFINE_EXTREME(Name, isMax)                                                                           \
  template <class Input, class Output>                                                                                 \
  static hipError_t Name(void* storage, size_t& bytes, Input input, Output output, int count,                          \
                         hipStream_t stream = nullptr, bool /*debug*/ = false) {                                       \
    return findPair<isMax>(storage, bytes, input, output, count, stream);                                              \
  }                                                                                                                    \
  template <class Input, class Values, class Indices, class Count,                                                     \
            class = typename std::iterator_traits<Indices>::value_type>                                                \
  static hipError_t Name(void* storage, size_t& bytes, Input input, Values value, Indices index, Count count,          \
                         hipStream_t stream = nullptr) {                                                               \
    using Value = detail::WrittenTo<Values, detail::ValueOf<Input>>;                                                   \
    using Index = std::conditional_t<std::is_same_v<decltype(+count), int>, int, int64_t>;                             \
    return find<isMax, Index, Value>(storage, bytes, input, WriteApart<Values, Indices>{value, index}, count, stream); \
  }
  HIPSHIFT_DEFINE_EXTREME(ArgMin, false)
  HIPSHIFT_DEFINE_EXTREME(ArgMax, true)
#undef HIPSHIFT_DEFINE_EXTREME

  template <class Keys, class UniqueKeys, class Values, class Totals, class Runs, class Operation, class Count>
  static hipError_t ReduceByKey(void* storage, size_t& bytes, Keys keys, UniqueKeys uniqueKeys, Values values,
                                Totals totals, Runs runs, Operation operation, Count count,
                                hipStream_t stream = nullptr, bool /*debug*/ = false) {
    using Base = hipcub::DeviceReduce;
    if constexpr (detail::kEqualKeysAreAlike<detail::ValueOf<Keys>>) {
      return Base::ReduceByKey(storage, bytes, keys, uniqueKeys, values, totals, runs, operation, count, stream);
    } else {
      using Total = detail::ResultOf<Operation, detail::ValueOf<Values>, detail::ValueOf<Values>>;
      const detail::LastKeys<Keys, Values, UniqueKeys, Totals, Total, Operation> last(keys, values, uniqueKeys, totals,
                                                                                      operation);
      return Base::ReduceByKey(storage, bytes, keys, last.firstKeys, last.items, last.results, runs, last.combine,
                               count, stream);
    }
  }

 private:
  // For no items, this form writes nothing.
  template <class Values, class Indices>
  struct WriteApart {
    Values value;
    Indices index;

    template <class Item>
    __host__ __device__ void operator()(std::ptrdiff_t, const Item& found) {
      if (found.key < 0) return;
      *value = found.value;
      *index = found.key;
    }
  };

  template <class Output, class Pair>
  struct WritePair {
    Output output;
    Pair limit;

    template <class Item>
    __host__ __device__ void operator()(std::ptrdiff_t, const Item& found) {
      *output = found.key < 0 ? limit : Pair(found.key, found.value);
    }
  };

  template <bool kIsMax, class Index, class Value, class Input, class Write>
  static hipError_t find(void* storage, size_t& bytes, Input input, Write write, Index count, hipStream_t stream) {
    using Extreme = detail::Extreme<kIsMax, Index, Value>;
    return rocprim::reduce(storage, bytes, Extreme::itemsOf(input),
                           detail::WritingIterator<typename Extreme::Item, Write>{write}, Extreme::none(), count,
                           Extreme(), stream);
  }

  template <bool kIsMax, class Input, class Output>
  static hipError_t findPair(void* storage, size_t& bytes, Input input, Output output, int count, hipStream_t stream) {
    using Pair = detail::PairWrittenTo<Output, Input>;
    const WritePair<Output, Pair> write{output, detail::limitAsPair<kIsMax, Pair, Input>()};
    return find<kIsMax, int, typename Pair::Value>(storage, bytes, input, write, count, stream);
  }
};

}  // namespace hipshift
