#pragma once

#include "syntax/token.h"

namespace hipshift {

// Whether this name, if it stands in an AMD branch, reads the wave's width, sets the warp's to it, or is a wave-wide
// call.
bool showsWholeWaves(const Token& name);

// WARP_SIZE, kWarpSize, wavefront_size, THREADS_PER_WARP and the like.
bool namesWarpWidth(std::string_view name);

}  // namespace hipshift
