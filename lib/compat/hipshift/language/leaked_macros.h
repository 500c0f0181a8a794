// HIP's headers leave macros behind whose names a program may use for its own things. Each is dropped here, once HIP
// has no more use for it, unless the program has defined it already.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>

#if MASK1 + 0 == 0x00ff00ff && MASK2 + 0 == 0xff00ff00
#undef MASK1
#undef MASK2
#endif

#ifdef HW_ID_CU_ID_SIZE
#undef HW_ID
#undef XCC_ID
#undef MAYBE_UNDEF
#endif
#endif
