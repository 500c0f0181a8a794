// The parts of ArgMin and ArgMax. CUB compares in the output's type, and starts from the first item. hipCUB starts from
// a limit of the input's type, which wins over some items once it is converted.
#pragma once

#include <hipshift/libraries/accumulating.h>
#include <hipshift/libraries/writing_iterator.h>

#include <hipcub/util_type.hpp>
#include <rocprim/iterator/counting_iterator.hpp>
#include <rocprim/iterator/transform_iterator.hpp>

namespace hipshift::detail {

// An iterator that discards has an empty class for its values.
template <class Output, class Otherwise>
using WrittenTo =
    std::conditional_t<std::is_void_v<ValueOf<Output>> || std::is_empty_v<ValueOf<Output>>, Otherwise, ValueOf<Output>>;

template <class Output, class Input>
using PairWrittenTo = WrittenTo<Output, hipcub::KeyValuePair<int, ValueOf<Input>>>;

template <bool kIsMax, class Index, class Value>
struct Extreme {
  using Item = hipcub::KeyValuePair<Index, Value>;
  static constexpr Index kNoItem = -1;

  template <class Input>
  struct Read {
    mutable Input input;
    __host__ __device__ Item operator()(Index place) const {
      const ValueOf<Input> value = input[place];
      return Item(place, static_cast<Value>(value));
    }
  };

  template <class Input>
  static auto itemsOf(Input input) {
    using Places = rocprim::counting_iterator<Index>;
    return rocprim::transform_iterator<Places, Read<Input>, Item>(Places(0), Read<Input>{input});
  }

  static Item none() { return Item(kNoItem, Value()); }

  // It has no branch, since rocPRIM unrolls it hundreds of times.
  __host__ __device__ Item operator()(Item left, Item right) const {
    bool isBetter = false;
    if constexpr (kIsMax) {
      isBetter = right.value > left.value;
    } else {
      isBetter = right.value < left.value;
    }
    const bool isEqual = left.value == right.value, isEarlier = right.key < left.key;
    const bool lacksLeft = left.key == kNoItem, hasRight = right.key != kNoItem;
    const bool takesRight = lacksLeft | (hasRight & (isBetter | (isEqual & isEarlier)));
    return Item(takesRight ? right.key : left.key, takesRight ? right.value : left.value);
  }
};

}  // namespace hipshift::detail
