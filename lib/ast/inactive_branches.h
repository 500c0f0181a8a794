// A build's flags may switch on a branch that the parse left out. Where a rule may have work in such a branch, the
// unit is parsed again with that branch taken.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "ast/facts.h"
#include "program/source_tree.h"

namespace hipshift {

// The directives that start unread branches of the file, and the branches around those, as many as one parse can take.
// Each is offered once, which `tried` keeps track of. Unless this unit `answersForFile`, only the branches count that
// may declare a name of CUDA's, since other files may use that.
std::set<uint32_t> nextBranchesToRead(const SourceTree& tree, FileId file, const FileFacts& facts,
                                      llvm::function_ref<bool(FileId)> wasRead, bool answersForFile,
                                      std::set<uint32_t>& tried);

}  // namespace hipshift
