// Starts a unit in which a kernel may keep its dynamic shared memory in global memory; see <hipshift/spill/kernel.h>.
//
// If <hipshift/spill/room.h> came first, the unit's shared addresses are LDS offsets already. Its kernels then get no
// twins, and a launch that does not fit fails.
#pragma once

#ifndef HIPSHIFT_SPILLS
#define HIPSHIFT_SPILLS 1
#endif

// A relocatable unit may share the first macro, but its `extern __shared__` arrays have not all been edited.
#if HIPSHIFT_SPILLS
#define HIPSHIFT_HAS_TWINS
#endif
