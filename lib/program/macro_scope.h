// Where a macro of the toolkit's is defined, by the order of includes.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <vector>

#include "program/branch.h"

namespace hipshift {

class SourceTree;
struct Include;
struct IncludeEdge;
struct TreeFile;

// Of one file.
struct MacroScope {
  Truth atStart = Truth::Yes;        // Maybe: the header comes before the file on only some ways to it
  uint32_t from = UINT32_MAX;        // the first #include that defines it
  uint32_t hiddenFrom = UINT32_MAX;  // from here on, a header that was not found may have defined it

  [[nodiscard]] bool isHiddenAt(uint32_t offset) const {
    return hiddenFrom <= offset && byOrderAt(offset) != Truth::Yes;
  }
  [[nodiscard]] Truth byOrderAt(uint32_t offset) const { return from < offset ? Truth::Yes : atStart; }
  [[nodiscard]] Truth at(uint32_t offset) const { return isHiddenAt(offset) ? Truth::Maybe : byOrderAt(offset); }
};

// Maybe stands for what cannot be seen.
struct MacroSources {
  // At the start of a file that nothing includes.
  llvm::function_ref<Truth(const TreeFile&)> before;
  // By an include. `brought` is what the included file does, if it is the user's.
  llvm::function_ref<Truth(const TreeFile&, const Include&, const IncludeEdge&, Truth brought)> by;
  Truth byOpenInclude = Truth::No;  // an `#include MACRO` that is not followed
};

// By FileId.
std::vector<MacroScope> findScopes(const SourceTree& tree, const MacroSources& sources);

// Each include of the file, with the place of its directive.
void forEachInclude(const TreeFile& file, llvm::function_ref<void(uint32_t, const Include&, const IncludeEdge&)> visit);

// Whether it is one of the C or C++ library's, which defines nothing of CUDA's.
bool isSystemHeader(const Include& include, const IncludeEdge& edge);

}  // namespace hipshift
