// The two uses of LLVM's own back ends.
#pragma once

#include <memory>

#include "sim/target.h"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace hipshift::sim {

// The HIP compiler's -O2 pipeline, up to where AMD code generation would start.
std::unique_ptr<llvm::Module> optimizeForGpu(std::unique_ptr<llvm::Module> module, const Target& target);

// Loads the function's module into this process and returns the function's address.
void* compileForCpu(llvm::Function& entry);

}  // namespace hipshift::sim
