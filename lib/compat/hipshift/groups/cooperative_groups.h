// Cooperative groups with 32-lane warps, in namespace hipshift::groups.
//
// HIP's own are as wide as the wave, and lack reductions, scans, partitions and copies. This header stands for
// <cooperative_groups.h> and for everything under <cooperative_groups/>.
#pragma once

#define HIPSHIFT_HAS_GROUPS

#ifdef __cplusplus

#ifdef __HIP__
#include <hipshift/groups/algorithms.h>
#include <hipshift/groups/block.h>
#include <hipshift/groups/coalesced.h>
#include <hipshift/groups/copy.h>
#include <hipshift/groups/tile.h>
#endif

namespace hipshift {
namespace groups {
// Where CUDA 11 kept the tiles of several warps.
namespace experimental {
using namespace groups;
}
}  // namespace groups
}  // namespace hipshift

#endif
