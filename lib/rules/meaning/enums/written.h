// An expression as the user wrote it, without what the parse's stand-in for the toolkit's types adds.
#pragma once

#include "ast/unit.h"

namespace hipshift {

// With its parentheses, which may stand in another macro than what they hold.
const clang::Expr* asWritten(const clang::Expr* value);

// Without them too.
const clang::Expr& plainOf(const clang::Expr& value);

// The two sides of `a ? b : c`, also where Clang found no type for both. Empty for any other expression.
llvm::SmallVector<const clang::Expr*, 2> sidesOf(const clang::Expr& value);

inline bool isTemplatesParameter(clang::QualType type) {
  return type->getAs<clang::SubstTemplateTypeParmType>() != nullptr;
}

// The type of an expression with the names that its declaration gave it. A template's instantiation forgets them, so
// for an element of a standard container this is the argument that the container was declared with.
clang::QualType declaredTypeOf(const Unit& unit, const clang::Expr& value);
// Null if it is no such container.
clang::QualType elementTypeOf(const Unit& unit, const clang::Expr& container);

}  // namespace hipshift
