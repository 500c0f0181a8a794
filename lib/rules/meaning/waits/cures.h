// The edits that let threads of one wave wait for each other. Each makes all its edits or none.
#pragma once

#include <string>

#include "rules/meaning/waits/events.h"
#include "rules/meaning/waits/kernels.h"
#include "rules/meaning/waits/spin_loops.h"

namespace hipshift {

// Gives each warp of the kernel a wave of its own; see <hipshift/warp/own_waves.h>. Returns why not, or nothing.
std::string giveWarpsOwnWaves(Unit& unit, const Kernel& kernel, const std::vector<Kernel>& all);

// Makes a lock work among the lanes of a wave; see <hipshift/warp/locks.h>. `meetings` are the events at which a
// lane needs others, and so cannot run alone.
bool cureLock(Unit& unit, const SpinLoop& lock, const Event& release, llvm::ArrayRef<const Event*> meetings);

// Stops the optimiser from moving the work of a loop's last round behind the loop.
bool keepInStep(Unit& unit, const clang::Stmt& loop);
// Whether an earlier translation has done so.
bool isInStep(const Unit& unit, const clang::Stmt& loop);
// As keepInStep, for a loop that the round with this write may leave by a jump.
bool keepJumpsInLoop(Unit& unit, const clang::Stmt& loop, const Event& release);
// Does so for each loop in which threads poll each other's flags, and set their own as they finish.
void keepPublishersInStep(Unit& unit, Frames& frames, const Events& events);
// Does so for each loop that may take and release a lock, whoever calls it.
void keepRetriesInStep(Unit& unit);

// Makes one shuffle or __syncwarp out of those in the two arms of an `if`; see <hipshift/warp/meeting.h>.
bool joinCollectives(Unit& unit, const Events& events, const Event& first, const Event& second);

// Makes the kernel stop with a message if one of these `if` statements parts a warp or, with `inWave`, a wave; see
// <hipshift/warp/same_branch.h>.
bool requireSameBranch(Unit& unit, llvm::ArrayRef<const clang::Stmt*> choices, bool inWave);

}  // namespace hipshift
