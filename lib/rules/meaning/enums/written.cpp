#include "rules/meaning/enums/written.h"

namespace hipshift {

const clang::Expr* asWritten(const clang::Expr* value) {
  value = value->IgnoreImplicit();
  const auto* conversion = llvm::dyn_cast<clang::CXXMemberCallExpr>(value);
  if (conversion != nullptr && llvm::isa_and_nonnull<clang::CXXConversionDecl>(conversion->getMethodDecl()))
    return asWritten(conversion->getImplicitObjectArgument());
  const auto* copy = llvm::dyn_cast<clang::CXXConstructExpr>(value);
  return copy != nullptr && copy->getNumArgs() == 1 && copy->getParenOrBraceRange().isInvalid()
             ? asWritten(copy->getArg(0))
             : value;
}

const clang::Expr& plainOf(const clang::Expr& value) {
  const clang::Expr* inner = &value;
  for (const clang::Expr* outer = nullptr; inner != outer;) {
    outer = inner;
    inner = asWritten(outer)->IgnoreUnlessSpelledInSource();
  }
  return *inner;
}

llvm::SmallVector<const clang::Expr*, 2> sidesOf(const clang::Expr& value) {
  const clang::Expr* plain = &plainOf(value);
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(plain))
    return {choice->getTrueExpr(), choice->getFalseExpr()};
  const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(plain);
  if (lost == nullptr) return {};
  const llvm::ArrayRef<const clang::Expr*> parts = lost->subExpressions();
  if (parts.size() != 3 || parts.back()->getEndLoc() != lost->getEndLoc()) return {};
  return {parts[1], parts[2]};
}

}  // namespace hipshift
