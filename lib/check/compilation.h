// Compiles a translation in a temporary folder, and tells the result in terms of the CUDA sources.
//
// A pass is one run of a compiler: a device unit has one for each of its targets and one for the host, and a host unit
// has one. Nothing is linked or run.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "toolchain/toolchain.h"
#include "tree/tree_translator.h"

namespace hipshift {

constexpr std::string_view kCompileError = "compile-error";

struct CompileOptions {
  ToolchainChoice toolchain;
  std::string standard;     // as in -std=c++20
  std::string cacheFolder;  // empty for the usual one
};

struct Compilation {
  std::map<FileId, std::vector<Finding>> findings;
  size_t passes = 0;
  size_t cachedPasses = 0;
};

// `files` is indexed by FileId.
Compilation compileUnits(const TreeTranslator& translator, const std::vector<TranslatedFile>& files,
                         const std::vector<FileId>& units, const CompileOptions& options);

}  // namespace hipshift
