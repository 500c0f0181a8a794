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

const clang::Expr& conditionOf(const clang::SwitchStmt& choice) {
  const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(choice.getCond()->IgnoreImplicit());
  return lost != nullptr && lost->subExpressions().size() == 1 ? *lost->subExpressions().front() : *choice.getCond();
}

std::vector<const clang::CaseStmt*> labelsOf(const clang::SwitchStmt& choice) {
  std::vector<const clang::CaseStmt*> labels;
  for (const auto* label = choice.getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
    if (const auto* one = llvm::dyn_cast<clang::CaseStmt>(label)) labels.push_back(one);
  }
  return labels;
}

clang::QualType elementOf(clang::QualType type) {
  const clang::ArrayType* array = type->getAsArrayTypeUnsafe();
  return array != nullptr ? array->getElementType() : type->getPointeeType();
}

clang::QualType sortedKeyOf(const clang::ClassTemplateSpecializationDecl& container) {
  if (!llvm::is_contained({"map", "set"}, container.getName())) return {};
  // A comparator follows the types of the elements.
  const llvm::ArrayRef<clang::TemplateArgument> arguments = container.getTemplateArgs().asArray();
  const bool hasNone = arguments.back().getKind() == clang::TemplateArgument::Pack && arguments.back().pack_size() == 0;
  return hasNone && arguments.front().getKind() == clang::TemplateArgument::Type ? arguments.front().getAsType()
                                                                                 : clang::QualType();
}

}  // namespace hipshift
