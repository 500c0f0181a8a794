// Thrust's reduction by key on the device; see last_keys.h. On the host and inside a kernel it keeps the first key, so
// this overload takes the place of rocThrust's own only for a call from the host to the device.
#pragma once

#include <thrust/functional.h>
#include <thrust/reduce.h>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP
#include <hipshift/libraries/last_keys.h>

#include <functional>

namespace hipshift::detail {

template <class Key, class Equal>
inline constexpr bool kLastKeyMayDiffer =
    !kEqualKeysAreAlike<Key> ||
    !(std::is_same_v<Equal, ::thrust::equal_to<Key>> || std::is_same_v<Equal, ::thrust::equal_to<>> ||
      std::is_same_v<Equal, std::equal_to<Key>> || std::is_same_v<Equal, std::equal_to<>>);

}  // namespace hipshift::detail

THRUST_NAMESPACE_BEGIN
namespace hip_rocprim {

template <class Derived, class Keys, class Values, class UniqueKeys, class Totals, class Equal, class Total,
          class Operation,
          std::enable_if_t<::hipshift::detail::kLastKeyMayDiffer<::hipshift::detail::ValueOf<Keys>, Equal>, int> = 0>
__host__ __device__ pair<UniqueKeys, Totals> reduce_by_key(
    execution_policy<Derived>& policy, Keys first, Keys last, Values values, UniqueKeys uniqueKeys, Totals totals,
    Equal equal, ::hipshift::detail::Accumulating<Total, Operation> operation) {
  // A local class is instantiated in the device's pass too, which must see the kernels that the host launches.
  struct Side {
    __host__ static pair<UniqueKeys, Totals> launch(execution_policy<Derived>& policy, Keys first, Keys last,
                                                    Values values, UniqueKeys uniqueKeys, Totals totals, Equal equal,
                                                    Operation operation) {
      const ::hipshift::detail::LastKeys<Keys, Values, UniqueKeys, Totals, Total, Operation> carried(
          first, values, uniqueKeys, totals, operation);
      const auto runs = __reduce_by_key::reduce_by_key(policy, first, last, carried.items, carried.firstKeys,
                                                       carried.results, equal, carried.combine)
                            .second.place;
      return {uniqueKeys + runs, totals + runs};
    }
  };
#ifdef __HIP_DEVICE_COMPILE__
  return ::thrust::reduce_by_key(cvt_to_seq(derived_cast(policy)), first, last, values, uniqueKeys, totals, equal,
                                 operation);
#else
  return Side::launch(policy, first, last, values, uniqueKeys, totals, equal, operation.operation);
#endif
}

}  // namespace hip_rocprim
THRUST_NAMESPACE_END

#endif
