// Where a macro of the toolkit's is defined, by the order of includes.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <string>
#include <vector>

#include "program/branch.h"
#include "program/include_graph.h"
#include "syntax/token.h"

namespace hipshift {

class SourceTree;
struct Include;
struct IncludeEdge;
struct TreeFile;

// Of one file.
struct MacroScope {
  Truth atStart = Truth::Yes;        // Maybe: the header comes before the file on only some ways to it
  Truth brings = Truth::No;          // to a file that includes this one
  std::vector<ByteRange> defined;    // from an #include to the end of its branch
  uint32_t hiddenFrom = UINT32_MAX;  // from here on, it may have been defined

  [[nodiscard]] bool isHiddenAt(uint32_t offset) const {
    return hiddenFrom <= offset && byOrderAt(offset) != Truth::Yes;
  }
  [[nodiscard]] Truth byOrderAt(uint32_t offset) const;
  [[nodiscard]] Truth at(uint32_t offset) const { return isHiddenAt(offset) ? Truth::Maybe : byOrderAt(offset); }
  [[nodiscard]] Truth atEnd() const { return at(UINT32_MAX - 1); }
  [[nodiscard]] std::string fingerprint() const;
};

// Maybe stands for what cannot be seen.
struct MacroSources {
  // At the start of a file that nothing includes.
  llvm::function_ref<Truth(FileId)> before;
  // By an include of a header that is not in the tree.
  llvm::function_ref<Truth(FileId, const Include&, const IncludeEdge&)> by;
  // Whether the conditions around an include hold.
  llvm::function_ref<Truth(const Branch&)> isRead;
  Truth byOpenInclude = Truth::No;  // an `#include MACRO` that is not followed
};

// By FileId.
std::vector<MacroScope> findScopes(const SourceTree& tree, const MacroSources& sources);

}  // namespace hipshift
