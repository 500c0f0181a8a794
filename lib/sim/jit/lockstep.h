// A wave runs each instruction for all its lanes before the next, and older CUDA code counts on that: one lane reads
// from shared memory what another has just written, with no __syncwarp between. Fibers have to meet for it.
#pragma once

#include <vector>

#include "sim/jit/meeting_points.h"

namespace hipshift::sim {

// The accesses to shared memory that may touch what another lane's access since the last meeting did.
std::vector<llvm::Instruction*> accessesThatNeedLockstep(llvm::Function& function, const Meetings& meetings);

}  // namespace hipshift::sim
