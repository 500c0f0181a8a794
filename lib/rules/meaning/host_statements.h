#pragma once

#include "ast/unit.h"

namespace hipshift {

// Of the initialisers outside functions.
inline void forEachPartOfInitializers(const Unit& unit, llvm::function_ref<void(const clang::Stmt&)> visit) {
  for (const clang::Decl* declaration : unit.declarations()) {
    const clang::Expr* initializer = nullptr;
    if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(declaration)) initializer = field->getInClassInitializer();
    if (const auto* member = llvm::dyn_cast<clang::EnumConstantDecl>(declaration)) initializer = member->getInitExpr();
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        variable != nullptr && !variable->isLocalVarDecl())
      initializer = variable->getInit();
    anyIn(initializer, [&](const clang::Stmt& part) {
      visit(part);
      return false;
    });
  }
}

// Visits the statements and expressions of the functions that run on the host, and of initialisers outside functions.
inline void forEachHostStatement(const Unit& unit, llvm::function_ref<void(const clang::Stmt&)> visit) {
  for (const Function& function : unit.functions()) {
    if (!function.onHost) continue;
    for (const clang::Stmt* statement : function.statements) visit(*statement);
  }
  forEachPartOfInitializers(unit, visit);
}

}  // namespace hipshift
