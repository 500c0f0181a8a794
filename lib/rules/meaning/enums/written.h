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

// What is switched on, also where Clang could not, as with a type of which it knows nothing.
const clang::Expr& conditionOf(const clang::SwitchStmt& choice);

std::vector<const clang::CaseStmt*> labelsOf(const clang::SwitchStmt& choice);

// What an array holds or a pointer points to, or null.
clang::QualType elementOf(clang::QualType type);

// The key of a map or a set that has no comparator, or null.
clang::QualType sortedKeyOf(const clang::ClassTemplateSpecializationDecl& container);

inline bool isTemplatesParameter(clang::QualType type) {
  return type->getAs<clang::SubstTemplateTypeParmType>() != nullptr;
}

}  // namespace hipshift
