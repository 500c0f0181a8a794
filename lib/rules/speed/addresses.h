// Whether a pointer or a reference to a local variable can outlive some statements.
#pragma once

#include "ast/unit.h"

namespace hipshift {

// A use in the statements, or in a lambda that they call, that may leave the variable's address behind. Else null.
const clang::Stmt* keptAddressIn(const Unit& unit, llvm::ArrayRef<const clang::Stmt*> statements,
                                 const clang::VarDecl& variable);

}  // namespace hipshift
