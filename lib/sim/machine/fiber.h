// Fibers for x86-64, the one host that ROCm supports. Each knows which runs after it, so that a whole wave passes a
// meeting point without going through the scheduler.
//
// The libraries for this return from a switch with `ret`. The next lane is always one meeting point behind, so that
// return would be mispredicted every time; this switch ends in a jump, and is called directly by compiled kernels.
#pragma once

#include <cstddef>

namespace hipshift::sim {

struct Site;

struct Fiber {
  void* stackPointer = nullptr;
  Fiber* next = nullptr;
  const Site* site = nullptr;  // where it waits; null once it has finished
  std::byte* frame = nullptr;
};

// Suspends the running fiber, notes the site and frame in it, and resumes its next.
extern "C" void hipshiftSwitchFiber(Fiber* running, const Site* site, std::byte* frame);

// When next resumed, the fiber calls body(&fiber, argument) on the stack that ends at `top`. That must not return.
void restartFiber(Fiber& fiber, std::byte* top, const void* body, const void* argument);

}  // namespace hipshift::sim
