// A kernel whose every launch stands in its own file, with a block that no build can change.
#pragma once

#include <set>

#include "rules/meaning/waits/kernels.h"

namespace hipshift {

// The numbers of threads in its blocks. Empty if there may be a launch that the parse did not see, or with another
// size. A unit that declares the kernel for itself is the exception: that cannot be known here.
std::set<unsigned> blockSizesOf(Unit& unit, const Kernel& kernel);

// The largest of those, if no other unit can have a launch. Nothing if that is no smaller than any block can be.
std::optional<unsigned> boundOf(Unit& unit, const Kernel& kernel);

// The stretches of a file that the parse left out, and that other flags would switch on.
std::vector<Extent> undecidedCodeOf(Unit& unit, FileId file);

}  // namespace hipshift
