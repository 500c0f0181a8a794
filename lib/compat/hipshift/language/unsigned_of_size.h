// The unsigned integer that holds the bits of a value.
#pragma once

#ifdef __cplusplus
#include <stddef.h>
#include <stdint.h>

#include <type_traits>

namespace hipshift {

template <size_t kBytes>
using UnsignedOfSize =
    std::conditional_t<kBytes == 1, uint8_t,
                       std::conditional_t<kBytes == 2, uint16_t,
                                          std::conditional_t<kBytes == 4, uint32_t,
                                                             std::conditional_t<kBytes == 8, uint64_t, __uint128_t>>>>;

}  // namespace hipshift
#endif
