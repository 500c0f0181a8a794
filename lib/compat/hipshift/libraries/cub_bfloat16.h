// hipCUB and rocPRIM know only ROCm's older hip_bfloat16. They would start a search for the greatest __hip_bfloat16
// from zero, and cannot sort it.
//
// Both the header of that type and those of CUB include this one, and it acts once the two have met.
#if defined(HIPSHIFT_HAS_BFLOAT16) && defined(HIPSHIFT_CUB_GOES_BY_TRAITS) && !defined(HIPSHIFT_CUB_HAS_BFLOAT16)
#define HIPSHIFT_CUB_HAS_BFLOAT16

#include <hipcub/device/device_reduce.hpp>
#include <rocprim/type_traits.hpp>

template <>
struct rocprim::traits::define<__hip_bfloat16> : rocprim::traits::define<hip_bfloat16> {};

#if HIP_VERSION_MAJOR < 7
#include <rocprim/thread/radix_key_codec.hpp>
template <>
struct rocprim::detail::radix_key_codec_base<__hip_bfloat16>
    : rocprim::detail::radix_key_codec_floating<__hip_bfloat16, unsigned short> {};
#endif

template <>
HIPCUB_HOST_DEVICE inline __hip_bfloat16 hipcub::detail::get_lowest_value<__hip_bfloat16>() {
  return __hip_bfloat16_raw{0xff7f};
}
template <>
HIPCUB_HOST_DEVICE inline __hip_bfloat16 hipcub::detail::get_max_value<__hip_bfloat16>() {
  return __hip_bfloat16_raw{0x7f7f};
}
template <>
inline __hip_bfloat16 hipcub::detail::get_lowest_special_value<__hip_bfloat16>() {
  return __hip_bfloat16_raw{0xff80};
}
template <>
inline __hip_bfloat16 hipcub::detail::get_max_special_value<__hip_bfloat16>() {
  return __hip_bfloat16_raw{0x7f80};
}

#endif

// Apart from the above, since a tree's own port may supply these.
#if defined(HIPSHIFT_CUB_HAS_BFLOAT16) && defined(HIPSHIFT_CUB_TRAITS_ARE_NAMED) && !defined(HIPSHIFT_CUB_HAS_TRAITS)
#define HIPSHIFT_CUB_HAS_TRAITS
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

template <>
struct hipcub::FpLimits<__hip_bfloat16> {
  __host__ __device__ static __hip_bfloat16 Max() { return detail::get_max_value<__hip_bfloat16>(); }
  __host__ __device__ static __hip_bfloat16 Lowest() { return detail::get_lowest_value<__hip_bfloat16>(); }
};
template <>
struct hipcub::NumericTraits<__hip_bfloat16>
    : hipcub::BaseTraits<hipcub::FLOATING_POINT, true, false, unsigned short, __hip_bfloat16> {};

#pragma clang diagnostic pop
#endif
