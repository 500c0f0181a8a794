#pragma once

#include <string>

#include "support/options.h"

namespace hipshift {

// Takes from a compile_commands.json, or the folder that holds one, its include folders, the definitions that all its
// commands share, and nvcc's toolkit. No other flag is used, so the file cannot make Clang load or run anything.
void applyCompileDatabase(const std::string& path, Options& options);

// The oldest compute capability from `least` on for which every command of such a database can be compiled.
int cudaArchOfBuild(const std::string& path, int least);

}  // namespace hipshift
