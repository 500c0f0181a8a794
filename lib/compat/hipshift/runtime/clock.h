// clock and clock64 in device code.
//
// On RDNA 2 and 3 HIP reads a counter of 20 bits, which wraps every 0.4 ms: durations come out negative, and a longer
// wait never ends. There the 100 MHz real-time counter stands in, scaled to a typical shader clock of 2.5 GHz.
#pragma once

#ifdef __cplusplus
#include <hipshift/language/overload.h>

#if defined(__GFX10__) || defined(__GFX11__)
HIPSHIFT_DEVICE long long clock64() HIPSHIFT_CORRECT { return 25 * wall_clock64(); }
HIPSHIFT_DEVICE long long clock() HIPSHIFT_CORRECT { return clock64(); }
#endif
#endif
