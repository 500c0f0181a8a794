// Which functions of its headers a unit makes the compiler emit, and from which of its own lines.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "ast/unit.h"

namespace hipshift {

struct Use {
  clang::SourceLocation origin;  // in the unit's own file, if the way starts there
  bool passesTemplate = false;
};

// It is empty for the includes that a unit opens with, since those alone use nothing.
const llvm::MapVector<const Function*, Use>& usedFunctions(const Unit& unit);

}  // namespace hipshift
