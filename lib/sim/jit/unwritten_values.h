// Keeps the states of memory (machine/written.h) up to date, and reports the use of a value that has an origin.
//
// A use is a branch, a printf, an atomic update, the address of a write, or a store outside shared memory.
#pragma once

#include "sim/jit/origins.h"

namespace hipshift::sim {

// The members of a group must be in the order in which they run.
void followUnwrittenValues(Lowering& lowering, llvm::ArrayRef<WatchedAccess> accesses,
                           llvm::ArrayRef<llvm::Instruction*> branches);

}  // namespace hipshift::sim
