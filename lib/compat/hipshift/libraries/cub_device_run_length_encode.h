// cub::DeviceRunLengthEncode, whose Encode is a reduction by key. See last_keys.h.
#pragma once

#include <hipshift/libraries/cub_device_reduce.h>

#include <hipcub/device/device_run_length_encode.hpp>
#include <rocprim/iterator/constant_iterator.hpp>

namespace hipshift {

struct DeviceRunLengthEncode : hipcub::DeviceRunLengthEncode {
  template <class Keys, class UniqueKeys, class Lengths, class Runs, class Count>
  static hipError_t Encode(void* storage, size_t& bytes, Keys keys, UniqueKeys uniqueKeys, Lengths lengths, Runs runs,
                           Count count, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    if constexpr (detail::kEqualKeysAreAlike<detail::ValueOf<Keys>>) {
      return hipcub::DeviceRunLengthEncode::Encode(storage, bytes, keys, uniqueKeys, lengths, runs, count, stream);
    } else {
      const rocprim::constant_iterator<std::common_type_t<Count, int>> ones(1);
      return DeviceReduce::ReduceByKey(storage, bytes, keys, uniqueKeys, ones, lengths, runs, hipcub::Sum(), count,
                                       stream);
    }
  }
};

}  // namespace hipshift
