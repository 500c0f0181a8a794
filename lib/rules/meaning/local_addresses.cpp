#include "rules/meaning/local_addresses.h"

#include "rules/meaning/places.h"

namespace hipshift {

bool holdsAddress(clang::QualType type) {
  if (type.isNull() || type->isDependentType()) return false;
  if (type->isPointerOrReferenceType()) return true;
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || record->isLambda()) return false;
  return llvm::any_of(record->fields(), [](const clang::FieldDecl* field) { return holdsAddress(field->getType()); }) ||
         llvm::any_of(record->bases(),
                      [](const clang::CXXBaseSpecifier& base) { return holdsAddress(base.getType()); });
}

const clang::VarDecl* Addresses::in(const clang::Expr* value, int depth) const {
  constexpr int kDeepest = 24;
  if (value == nullptr || depth == kDeepest) return nullptr;
  value = value->IgnoreParens();
  const auto* address = llvm::dyn_cast<clang::UnaryOperator>(value);
  const auto* cast = llvm::dyn_cast<clang::CastExpr>(value);
  if (address != nullptr && address->getOpcode() == clang::UO_AddrOf) return around(address->getSubExpr(), depth);
  if (cast != nullptr && cast->getCastKind() == clang::CK_ArrayToPointerDecay) return around(cast->getSubExpr(), depth);
  // What is loaded from the local is no address of it.
  if (!holdsAddress(value->getType()) || address != nullptr || llvm::isa<clang::ArraySubscriptExpr>(value))
    return nullptr;
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(value)) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
    return isOwn(variable) && variable->isLocalVarDecl() ? in(variable->getInit(), depth + 1) : nullptr;
  }
  for (const clang::Stmt* part : value->children()) {
    if (const clang::VarDecl* local = in(llvm::dyn_cast_or_null<clang::Expr>(part), depth + 1)) return local;
  }
  return nullptr;
}

const clang::VarDecl* Addresses::around(const clang::Expr* place, int depth) const {
  place = place->IgnoreParenCasts();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(place)) {
    if (!llvm::isa<clang::FieldDecl>(member->getMemberDecl()) || member->getMemberDecl()->getType()->isReferenceType())
      return nullptr;
    return member->isArrow() ? in(member->getBase(), depth + 1) : around(member->getBase(), depth);
  }
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(place)) return in(element->getBase(), depth + 1);
  if (const auto* target = llvm::dyn_cast<clang::UnaryOperator>(place))
    return target->getOpcode() == clang::UO_Deref ? in(target->getSubExpr(), depth + 1) : nullptr;
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(place));
  return isOwn(variable) && !variable->getType()->isReferenceType() ? variable : nullptr;
}

bool Addresses::isOwn(const clang::VarDecl* variable) const {
  return isPrivate(variable) && variable->getParentFunctionOrMethod() == &function_;
}

}  // namespace hipshift
