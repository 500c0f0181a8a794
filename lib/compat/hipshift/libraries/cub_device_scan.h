// cub::DeviceScan. From an initial value, hipCUB keeps its totals in a type that ignores either that value or the
// input.
#pragma once

#include <hipshift/libraries/accumulating.h>

#include <hipcub/device/device_scan.hpp>

namespace hipshift {

struct DeviceScan : hipcub::DeviceScan {
  template <class Input, class Output, class Operation, class Initial, class Count,
            std::enable_if_t<std::is_convertible_v<Count, size_t>, int> = 0>
  static hipError_t ExclusiveScan(void* storage, size_t& bytes, Input input, Output output, Operation operation,
                                  Initial initial, Count count, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return hipcub::DeviceScan::ExclusiveScan(storage, bytes, input, output, totalling<Input, Initial>(operation),
                                             initial, count, stream);
  }

  template <class Data, class Operation, class Initial, class Count,
            std::enable_if_t<std::is_convertible_v<Count, size_t>, int> = 0>
  static hipError_t ExclusiveScan(void* storage, size_t& bytes, Data data, Operation operation, Initial initial,
                                  Count count, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return ExclusiveScan(storage, bytes, data, data, operation, initial, count, stream);
  }

  template <class Keys, class Input, class Output, class Operation, class Initial, class Equal = hipcub::Equality,
            class Count = uint32_t>
  static hipError_t ExclusiveScanByKey(void* storage, size_t& bytes, Keys keys, Input input, Output output,
                                       Operation operation, Initial initial, Count count, Equal equal = Equal(),
                                       hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return hipcub::DeviceScan::ExclusiveScanByKey(storage, bytes, keys, input, output,
                                                  totalling<Input, Initial>(operation), initial, count, equal, stream);
  }

#if HIP_VERSION_MAJOR >= 7
  template <class Input, class Output, class Operation, class Initial, class Count>
  static hipError_t InclusiveScanInit(void* storage, size_t& bytes, Input input, Output output, Operation operation,
                                      Initial initial, Count count, hipStream_t stream = nullptr) {
    return hipcub::DeviceScan::InclusiveScanInit(storage, bytes, input, output, totalling<Input, Initial>(operation),
                                                 initial, count, stream);
  }
#endif

 private:
  // The initial value may be a FutureValue.
  template <class Input, class Initial, class Operation>
  static auto totalling(Operation operation) {
    return detail::accumulatingAsCub<rocprim::detail::input_type_t<Initial>, detail::ValueOf<Input>>(operation);
  }
};

}  // namespace hipshift
