// The device code and variables that the program's object files register when they are loaded.
#pragma once

#include <cstddef>
#include <span>

#include "sim/machine/kernel.h"

namespace hipshift::sim {

// By the address that host code knows them by. Null or empty if that is not registered.
const Kernel* findKernel(const void* handle);
std::span<std::byte> findVariable(const void* symbol);

}  // namespace hipshift::sim
