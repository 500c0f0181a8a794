// For cub::DeviceSegmentedRadixSort. rocPRIM sorts a short segment by comparing, and makes its mask of the chosen bits
// with `1 << end_bit`. Where that is the key's width, it would compare the bits below begin_bit instead.
#pragma once

#include <hipshift/libraries/cub_traits.h>

#include <hipcub/device/device_segmented_radix_sort.hpp>
#include <type_traits>

#define HIPSHIFT_MASK_UP_TO_TOP(Key, descending)                                                               \
  template <>                                                                                                  \
  __host__ __device__ inline rocprim::detail::radix_merge_compare<descending, true, Key>::radix_merge_compare( \
      unsigned begin, unsigned bits, rocprim::identity_decomposer)                                             \
      : radix_mask(bits == 0 ? 0                                                                               \
                             : static_cast<Key>(~std::make_unsigned_t<Key>() >> (sizeof(Key) * 8 - bits) << begin)) {}
#define HIPSHIFT_MASKS_UP_TO_TOP(Key) HIPSHIFT_MASK_UP_TO_TOP(Key, false) HIPSHIFT_MASK_UP_TO_TOP(Key, true)

// Narrower keys are shifted as an int.
HIPSHIFT_MASKS_UP_TO_TOP(int)
HIPSHIFT_MASKS_UP_TO_TOP(unsigned)
HIPSHIFT_MASKS_UP_TO_TOP(long)
HIPSHIFT_MASKS_UP_TO_TOP(unsigned long)
HIPSHIFT_MASKS_UP_TO_TOP(long long)
HIPSHIFT_MASKS_UP_TO_TOP(unsigned long long)

#undef HIPSHIFT_MASKS_UP_TO_TOP
#undef HIPSHIFT_MASK_UP_TO_TOP
