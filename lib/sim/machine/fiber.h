// Fibers for x86-64, the one host that ROCm supports. Each knows which runs after it, so that a whole wave passes a
// meeting point without going through the scheduler.
//
// The libraries for this return from a switch with `ret`. The next lane is always one meeting point behind, so that
// return would be mispredicted every time; this switch ends in a jump, and is called directly by compiled kernels.
#pragma once

#include <array>

namespace hipshift::sim {

struct Site;

struct Fiber {
  Fiber* next = nullptr;
  const Site* site = nullptr;  // where it waits; null once it has finished
  void (*resumeAt)() = nullptr;
  // rsp, rbx, rbp and r12 to r15. They are kept here because every stack has a page, and a TLB entry, of its own.
  std::array<const void*, 7> registers{};
};

// Suspends the running fiber, notes the site in it, and resumes its next.
extern "C" void hipshiftSwitchFiber(Fiber* running, const Site* site);

// When next resumed, the fiber calls body(&fiber, argument) on the stack that ends at `top`. That must not return.
void restartFiber(Fiber& fiber, const void* top, const void* body, const void* argument);

}  // namespace hipshift::sim
