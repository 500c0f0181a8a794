// Runs the blocks of a launch on all cores.
//
// A core takes the next block and runs it to its end. When its blocks only wait, it admits further ones, up to the
// number that the real device would hold at once. A launch in which nothing moves any more is stopped.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "sim/machine/kernel.h"

namespace hipshift::sim {

unsigned multiprocessorCount(const Target& target);
// By threads and shared memory. Registers are not known.
unsigned blocksPerMultiprocessor(const Kernel& kernel, unsigned threads, std::size_t dynamicSharedBytes);
std::uint64_t residentBlocks(const Launch& launch);

// Returns when the kernel has finished, or has been abandoned for a fault or for the deadline. One launch runs at a
// time.
void runGrid(const Launch& launch);

// From then on, no further block is started.
void setDeadline(std::optional<std::chrono::steady_clock::time_point> time);
bool isPastDeadline();

}  // namespace hipshift::sim
