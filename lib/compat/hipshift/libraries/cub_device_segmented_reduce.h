// cub::DeviceSegmentedReduce. hipCUB keeps its totals in the output's type, so floats that are added up into an int
// would be cut off at every step.
#pragma once

#include <hipshift/libraries/cub_device_reduce.h>

#include <hipcub/device/device_segmented_reduce.hpp>

namespace hipshift {

struct DeviceSegmentedReduce : hipcub::DeviceSegmentedReduce {
  template <class Input, class Output, class Offsets, class Operation, class Initial>
  static hipError_t Reduce(void* storage, size_t& bytes, Input input, Output output, int segments, Offsets begins,
                           Offsets ends, Operation operation, Initial initial, hipStream_t stream = nullptr,
                           bool /*debug*/ = false) {
    using Total = detail::ResultOf<Operation, Initial, detail::ValueOf<Input>>;
    return rocprim::segmented_reduce(storage, bytes, input, output, segments, begins, ends,
                                     detail::Accumulating<Total, Operation>{operation}, static_cast<Total>(initial),
                                     stream);
  }

  template <class Input, class Output, class Offsets>
  static hipError_t Sum(void* storage, size_t& bytes, Input input, Output output, int segments, Offsets begins,
                        Offsets ends, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    using Written = detail::ValueOf<Output>;
    using Initial = std::conditional_t<std::is_void_v<Written>, detail::ValueOf<Input>, Written>;
    return Reduce(storage, bytes, input, output, segments, begins, ends, hipcub::Sum(), Initial(), stream);
  }

  template <class Input, class Output, class Offsets>
  static hipError_t Min(void* storage, size_t& bytes, Input input, Output output, int segments, Offsets begins,
                        Offsets ends, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return Reduce(storage, bytes, input, output, segments, begins, ends, hipcub::Min(),
                  detail::limitOf<false, detail::ValueOf<Input>>(), stream);
  }

  template <class Input, class Output, class Offsets>
  static hipError_t Max(void* storage, size_t& bytes, Input input, Output output, int segments, Offsets begins,
                        Offsets ends, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return Reduce(storage, bytes, input, output, segments, begins, ends, hipcub::Max(),
                  detail::limitOf<true, detail::ValueOf<Input>>(), stream);
  }

  template <class Input, class Output, class Offsets>
  static hipError_t ArgMin(void* storage, size_t& bytes, Input input, Output output, int segments, Offsets begins,
                           Offsets ends, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return find<false>(storage, bytes, input, output, segments, begins, ends, stream);
  }

  template <class Input, class Output, class Offsets>
  static hipError_t ArgMax(void* storage, size_t& bytes, Input input, Output output, int segments, Offsets begins,
                           Offsets ends, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return find<true>(storage, bytes, input, output, segments, begins, ends, stream);
  }

 private:
  // Here CUB lets the limit, at index 1, compete with a segment's result. It wins over an infinity.
  template <class Extreme, class Output, class Offsets, class Pair>
  struct Write {
    Output output;
    Offsets begins;
    Pair limit;

    __host__ __device__ void operator()(std::ptrdiff_t segment, typename Extreme::Item found) {
      if (found.key != Extreme::kNoItem) found.key -= static_cast<int>(begins[segment]);
      found = Extreme()({1, limit.value}, found);
      output[segment] = Pair(found.key, found.value);
    }
  };

  template <bool kIsMax, class Input, class Output, class Offsets>
  static hipError_t find(void* storage, size_t& bytes, Input input, Output output, int segments, Offsets begins,
                         Offsets ends, hipStream_t stream) {
    using Pair = detail::PairWrittenTo<Output, Input>;
    using Extreme = detail::Extreme<kIsMax, int, typename Pair::Value>;
    const detail::WritingIterator<typename Extreme::Item, Write<Extreme, Output, Offsets, Pair>> results{
        {output, begins, detail::limitAsPair<kIsMax, Pair, Input>()}};
    return rocprim::segmented_reduce(storage, bytes, Extreme::itemsOf(input), results, segments, begins, ends,
                                     Extreme(), Extreme::none(), stream);
  }
};

}  // namespace hipshift
