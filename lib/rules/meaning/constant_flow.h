// Which floating constants may reach an expression once Clang has inlined the calls and followed the variables.
#pragma once

#include "ast/unit.h"
#include "rules/meaning/value_ranges.h"

namespace hipshift {

// It ignores the order of statements, and does not tell the elements of an array or the objects of a class apart.
class ConstantFlow {
 public:
  explicit ConstantFlow(const Unit& unit);

  [[nodiscard]] bool bringsOneOutside(const clang::Expr& expression, ValueRange range) const;

 private:
  void noteSources(const clang::Stmt& statement);
  void noteArguments(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments);
  void noteFields(const clang::InitListExpr& list);
  void noteHandle(const clang::VarDecl& variable, const clang::Expr& value);
  void appendStores(const clang::Decl& holder, std::vector<const clang::Stmt*>& sources) const;
  void appendSources(const clang::Expr& expression, std::vector<const clang::Stmt*>& sources) const;

  const Unit& unit_;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::Expr*>> sources_;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::Decl*>> handles_;  // its pointers and references
};

}  // namespace hipshift
