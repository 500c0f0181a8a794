// Keeps what LLVM makes of a kernel in the folder that HIPSHIFT_SIM_CACHE names. The key is the code that went in, so
// nothing can be stale.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>

namespace llvm {
class Module;
}

namespace hipshift::sim {

std::string bitcodeOf(const llvm::Module& module);

// `recipe` is all else that the result depends on.
std::string cacheKeyOf(llvm::Module& module, const std::string& recipe);

// What is kept under the key, or else what `make` gives, which is then kept if the folder allows.
std::string cached(const std::string& key, llvm::function_ref<std::string()> make);

}  // namespace hipshift::sim
