#pragma once

#include <clang/Sema/ExternalSemaSource.h>

#include "ast/unit.h"

namespace hipshift {

// Declares a toolkit's name when a lookup finds nothing else, so the program's own names always win.
llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> namesOnDemand(clang::Sema& sema, const Unit& unit,
                                                                  bool hasWholeWaves);

}  // namespace hipshift
