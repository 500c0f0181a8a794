// hipCUB's warp-wide loads, stores, exchanges and sorts, with CUB's default of 32 lanes.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/warp/lane.h>

#include <hipcub/warp/warp_exchange.hpp>
#include <hipcub/warp/warp_load.hpp>
#include <hipcub/warp/warp_merge_sort.hpp>
#include <hipcub/warp/warp_store.hpp>
#include <type_traits>

namespace hipshift {

template <class Value, int Count, hipcub::WarpLoadAlgorithm Algorithm = hipcub::WARP_LOAD_DIRECT,
          int Lanes = kWarpLanes, int LegacyArch = 0>
using WarpLoad = hipcub::WarpLoad<Value, Count, Algorithm, Lanes>;

template <class Value, int Count, hipcub::WarpStoreAlgorithm Algorithm = hipcub::WARP_STORE_DIRECT,
          int Lanes = kWarpLanes, int LegacyArch = 0>
using WarpStore = hipcub::WarpStore<Value, Count, Algorithm, Lanes>;

template <class Key, int Count, int Lanes = kWarpLanes, class Value = hipcub::NullType, int LegacyArch = 0>
using WarpMergeSort = hipcub::WarpMergeSort<Key, Count, Lanes, Value>;

// The algorithm is the fifth argument in CUB 2 and the fourth in CUB 3.
template <class Value, int Count, int Lanes = kWarpLanes, auto Fourth = 0,
          hipcub::WarpExchangeAlgorithm Fifth = hipcub::WARP_EXCHANGE_SMEM>
using WarpExchange =
    hipcub::WarpExchange<Value, Count, Lanes, HIPCUB_ARCH,
                         std::is_enum<decltype(Fourth)>::value ? static_cast<hipcub::WarpExchangeAlgorithm>(int{Fourth})
                                                               : Fifth>;

}  // namespace hipshift

#endif
