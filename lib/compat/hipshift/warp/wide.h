// For a kernel whose own AMD branch counts on 64 lanes. On a GPU with 32 it stops with a message, where it would give
// wrong results.
#pragma once

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX9__)
#include <hip/hip_runtime.h>
#define HIPSHIFT_NEEDS_64_LANES                                                                                    \
  __assert_fail("the AMD branch of this kernel needs 64 lanes; translate with --ports ignore", __FILE__, __LINE__, \
                "hipshift")
#else
#define HIPSHIFT_NEEDS_64_LANES
#endif
