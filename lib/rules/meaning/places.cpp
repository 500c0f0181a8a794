#include "rules/meaning/places.h"

namespace hipshift {

Root rootOf(const clang::Expr* place) {
  bool isIndirect = false;
  while (true) {
    place = place->IgnoreParenCasts();
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(place)) {
      place = member->getBase();
    } else if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(place)) {
      place = element->getLHS();
    } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(place)) {
      place = unary->getSubExpr();
    } else if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(place)) {
      place = sum->getLHS();
    } else {
      return {llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(place)), isIndirect, place};
    }
    const clang::QualType type = place->IgnoreParenImpCasts()->getType();
    isIndirect |=
        !type.isNull() && type->isPointerType() && !llvm::isa<clang::CXXThisExpr>(place->IgnoreParenImpCasts());
  }
}

bool isPrivate(const clang::ValueDecl* declaration) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(declaration);
  return variable != nullptr && variable->hasLocalStorage() && !isMarked(*variable, "shared");
}

llvm::ArrayRef<const clang::Expr*> argumentsOf(const clang::CallExpr& call) {
  const bool startsWithObject = llvm::isa<clang::CXXOperatorCallExpr>(call) &&
                                llvm::isa_and_present<clang::CXXMethodDecl>(call.getDirectCallee());
  return llvm::ArrayRef(call.getArgs(), call.getNumArgs()).drop_front(startsWithObject ? 1 : 0);
}

bool differsInEachLane(const clang::Expr* place, int depth) {
  constexpr int kDeepest = 8;
  if (place == nullptr || depth == kDeepest) return false;
  place = place->IgnoreParenImpCasts();
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(place))
    return differsInEachLane(element->getRHS(), depth + 1);
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(place)) {
    const clang::ValueDecl* object = namedBy(member->getBase());
    return object != nullptr && object->getName() == "threadIdx" && member->getMemberDecl()->getName() == "x";
  }
  if (const auto sum = asBinaryOperation(place); sum && sum->kind == clang::BO_Add)
    return differsInEachLane(sum->left, depth + 1) || differsInEachLane(sum->right, depth + 1);
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(place));
  return variable != nullptr && variable->isLocalVarDecl() && differsInEachLane(variable->getInit(), depth + 1);
}

}  // namespace hipshift
