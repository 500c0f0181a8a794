// Bounds on the value of an expression, so that code which is plainly in range, such as `x >> (lane & 31)` or
// `uint8_t(fminf(fmaxf(x, 0), 255))`, can stay as it is.
#pragma once

#include <limits>

#include "ast/unit.h"

namespace hipshift {

struct ValueRange {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool isWithin(ValueRange other) const { return low >= other.low && high <= other.high; }
};

// Everything, unless the type is an integer.
ValueRange rangeOfType(clang::QualType type, const clang::ASTContext& context);

// The value of an integer or floating-point constant.
std::optional<double> numberOf(const clang::Expr& expression, const clang::ASTContext& context);

class ValueRanges {
 public:
  explicit ValueRanges(const Unit& unit) : unit_(unit) {}

  ValueRange of(const clang::Expr& expression);
  // For one call. It has no effect if the function changes the parameter.
  void assume(const clang::ParmVarDecl& parameter, ValueRange range);
  // Of the uses that may write a local or a parameter.
  unsigned changesOf(const clang::VarDecl& variable);

 private:
  ValueRange ofParts(const clang::Expr& expression);
  ValueRange ofCall(const clang::CallExpr& call);
  ValueRange ofVariable(const clang::VarDecl& variable);
  ValueRange ofCounter(const clang::VarDecl& counter, const clang::ForStmt& loop);
  void findChanges(const clang::Stmt* statement, bool isRead);

  const Unit& unit_;
  llvm::DenseSet<const clang::Stmt*> readBodies_;
  llvm::DenseMap<const clang::Decl*, unsigned> changes_;  // the uses of a variable that may write it
  llvm::DenseMap<const clang::Decl*, const clang::ForStmt*> loops_;
  llvm::DenseMap<const clang::Decl*, ValueRange> variables_;
};

}  // namespace hipshift
