// The device code and variables that the program's object files register when they are loaded, and its modules.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "sim/machine/kernel.h"

namespace hipshift::sim {

// By the address that host code knows them by. Null or empty if that is not registered.
const Kernel* findKernel(const void* handle);
std::span<std::byte> findVariable(const void* symbol);

// Null unless the image is the simulator's, for the active target. It is copied.
void* loadModule(const char* image);
bool unloadModule(const void* module);
// A handle for findKernel. Null or empty if there is no such module, or it has no such name.
const void* kernelOfModule(const void* module, const std::string& name);
std::span<std::byte> variableOfModule(const void* module, const std::string& name);

}  // namespace hipshift::sim
