// What one place in a kernel remembers of the allocation that it last touched.
//
// Most places stay within one allocation. They then need no look into the table (memory.h) to check an address and to
// find its bytes and their states. Each block has its own windows, which it forgets between launches.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hipshift::sim {

struct Lane;
struct Site;

struct Window {
  // An access is in bounds if it starts at one of the `count` addresses from `first` on.
  std::uintptr_t first = 0;
  std::size_t count = 0;
  std::size_t toStorage = 0;
  // The states are at (address & statesMask) + toStates.
  std::uintptr_t statesMask = 0;
  std::uintptr_t toStates = 0;
};

// Compiled kernels call this for a group of accesses that is outside its window, and it stops them if one is out of
// bounds. The sites are those of the outermost two, and the operand of each says where in the group it lies.
void moveWindow(const Lane* lane, const Site* lowest, const Site* highest, Window* window, std::uintptr_t start);

}  // namespace hipshift::sim
