// 32-lane warps for one function of a program that keeps whole waves.
//
// A tree that was ported by hand often has kernels that nobody ported. HIPSHIFT_32_LANES, as a function's first
// statement, hides the wave-wide names behind 32-lane ones, also where a macro of the port spells them. They are
// objects, so that no overload of HIP's is found through the types of the arguments.
#pragma once

#include <hipshift/warp.h>

#if defined(__cplusplus) && defined(__HIP__)

#define HIPSHIFT_FOR_WARP_FUNCTIONS(withMask, plain)                                                                   \
  withMask(shfl) withMask(shfl_up) withMask(shfl_down) withMask(shfl_xor) withMask(ballot) withMask(any) withMask(all) \
      withMask(uni) withMask(match_any) withMask(match_all) withMask(reduce_add) withMask(reduce_min)                  \
          withMask(reduce_max) withMask(reduce_and) withMask(reduce_or) withMask(reduce_xor) plain(shfl)               \
              plain(shfl_up) plain(shfl_down) plain(shfl_xor) plain(ballot) plain(any) plain(all) plain(lane_id)

// NOLINTBEGIN(bugprone-macro-parentheses): `wide` is a name to declare.
#define HIPSHIFT_NARROW(wide, narrow)                                            \
  constexpr struct {                                                             \
    template <class... Arguments>                                                \
    __device__ __forceinline__ auto operator()(Arguments&&... arguments) const { \
      return narrow(static_cast<Arguments&&>(arguments)...);                     \
    }                                                                            \
  } wide{};
// NOLINTEND(bugprone-macro-parentheses)
#define HIPSHIFT_NARROW_WITH_MASK(name) HIPSHIFT_NARROW(hipshift_wave_##name##_sync, hipshift_##name##_sync)
#define HIPSHIFT_NARROW_PLAIN(name) HIPSHIFT_NARROW(__##name, hipshift_##name)

namespace hipshift::lanes32 {
constexpr int warpSize = kWarpLanes;
HIPSHIFT_FOR_WARP_FUNCTIONS(HIPSHIFT_NARROW_WITH_MASK, HIPSHIFT_NARROW_PLAIN)
HIPSHIFT_NARROW(hipshift_wave_activemask, hipshift_activemask)
}  // namespace hipshift::lanes32

#undef HIPSHIFT_NARROW
#undef HIPSHIFT_NARROW_WITH_MASK
#undef HIPSHIFT_NARROW_PLAIN

#define HIPSHIFT_USE_WITH_MASK(name) using ::hipshift::lanes32::hipshift_wave_##name##_sync;
#define HIPSHIFT_USE_PLAIN(name) using ::hipshift::lanes32::__##name;

// For a function that does not read CUDA's warpSize, and so may have one of its own.
#define HIPSHIFT_32_LANE_CALLS                                            \
  HIPSHIFT_FOR_WARP_FUNCTIONS(HIPSHIFT_USE_WITH_MASK, HIPSHIFT_USE_PLAIN) \
  using ::hipshift::lanes32::hipshift_wave_activemask

#define HIPSHIFT_32_LANES \
  HIPSHIFT_32_LANE_CALLS; \
  using ::hipshift::lanes32::warpSize

#else
#define HIPSHIFT_32_LANE_CALLS
#define HIPSHIFT_32_LANES
#endif
