// The calls that a function's text does not show. Nothing is known of which threads make them.
#pragma once

#include "ast/unit.h"

namespace hipshift {

// Constructors and destructors, and what default arguments, members' initialisers and range-based loops call.
std::vector<const Function*> implicitlyCalledFunctions(const Unit& unit);

// Whether making the object may leave its address somewhere.
bool constructionNamesObject(const clang::Expr* initializer);

}  // namespace hipshift
