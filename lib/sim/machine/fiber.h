// Fibers for x86-64, the one host that ROCm supports. A context is the stack pointer of a suspended fiber.
//
// The libraries for this return from a switch with `ret`. The next lane is always one meeting point behind, so that
// return would be mispredicted every time; this switch ends in a jump, and is called directly by compiled kernels.
#pragma once

#include <cstddef>

namespace hipshift::sim {

struct Lane;
struct Site;

// Given the context that has just been suspended, returns the one to resume.
using ChooseContext = void* (*)(Lane*, const Site*, std::byte* frame, void* suspended);

extern "C" void hipshiftSwitchFiber(Lane* lane, const Site* site, std::byte* frame, ChooseContext choose);

// A context that, when resumed, calls body(lane) on the stack that ends at `top`. The body must not return.
void* makeContext(std::byte* top, void (*body)(Lane*), Lane* lane);

}  // namespace hipshift::sim
