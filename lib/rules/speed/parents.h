// The way up from a node of a function's body.
#pragma once

#include "ast/unit.h"

namespace hipshift {

class Parents {
 public:
  // Those of its lambdas are not added with it.
  void add(const Function& function) {
    for (const clang::Stmt* statement : function.statements) {
      for (const clang::Stmt* child : statement->children()) parents_[child] = statement;
    }
  }

  // Parentheses are passed over. Null at the top.
  [[nodiscard]] const clang::Stmt* of(const clang::Stmt* node) const {
    const clang::Stmt* parent = parents_.lookup(node);
    return llvm::isa_and_present<clang::ParenExpr>(parent) ? of(parent) : parent;
  }

 private:
  llvm::DenseMap<const clang::Stmt*, const clang::Stmt*> parents_;
};

}  // namespace hipshift
