// Decides which lanes are active together, by numbering the places at which they wait for each other.
//
// The numbers follow reverse post-order, with each loop kept in one piece, which is the order in which the AMD back end
// lays out divergent control flow. A loop that holds a meeting point gets another on its back edges, after its body, so
// that no lane starts a round before the others have finished the last. Fibers are not in lockstep, so the accesses
// through which lanes can see each other (volatile, atomic, fences) are meeting points too.
#pragma once

#include "sim/jit/lowering.h"

namespace hipshift::sim {

using Meetings = llvm::DenseMap<const llvm::Instruction*, Site*>;

// Emits the call that waits at the site.
llvm::Instruction* meet(Builder& builder, const Site& site);

// Adds the meeting points that are not intrinsics to those that are, and numbers them all.
void addMeetingPoints(Lowering& lowering, Meetings& meetings);

}  // namespace hipshift::sim
