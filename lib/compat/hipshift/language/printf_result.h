// In device code, CUDA's printf gives the number of its arguments after the format, and HIP's that of the characters.
#pragma once

#include <stdio.h>

#ifdef __HIP_DEVICE_COMPILE__
namespace hipshift {

template <class... Values>
__attribute__((host, device)) char (&oneByteForEach(const Values&...))[sizeof...(Values)];

}  // namespace hipshift

#define HIPSHIFT_PRINTF(...) \
  (::printf(__VA_ARGS__), static_cast<int>(sizeof ::hipshift::oneByteForEach(__VA_ARGS__)) - 1)
#else
#define HIPSHIFT_PRINTF(...) ::printf(__VA_ARGS__)
#endif
