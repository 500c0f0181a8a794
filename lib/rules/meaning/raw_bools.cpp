// A bool in a buffer may hold any byte, as after `cudaMemset(mask, 0xff, n)` or a cast from bytes. nvcc takes all but
// zero for true, and Clang does not. So device code reads such a bool through a wrapper.
#include "rules/meaning/device_code.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

const clang::Type* plainPointee(clang::QualType pointer) {
  const clang::QualType pointee = pointer.isNull() ? pointer : pointer->getPointeeType();
  return pointee.isNull() ? nullptr : pointee.getCanonicalType().getTypePtr();
}

// The types that the unit gives to memory of another type.
llvm::DenseSet<const clang::Type*> findImposedTypes(const Unit& unit) {
  llvm::DenseSet<const clang::Type*> types;
  for (const Function& function : unit.functions()) {
    for (const auto* cast : function.all<clang::ExplicitCastExpr>()) {
      const clang::Type* target = plainPointee(cast->getTypeAsWritten());
      const clang::Expr& operand = *cast->getSubExprAsWritten()->IgnoreParenImpCasts();
      const clang::Type* source = plainPointee(operand.getType());
      // On the host, a `void*` is what malloc gives or a callback gets.
      const bool isOwnMemory = source != nullptr && source->isVoidType() && !function.onDevice;
      if (target != nullptr && target != source && !isOwnMemory) types.insert(target);
    }
  }
  return types;
}

bool isReadThroughPointer(const clang::Expr& place) {
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&place))
    return !element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType();
  const auto* access = llvm::dyn_cast<clang::UnaryOperator>(&place);
  return access != nullptr && access->getOpcode() == clang::UO_Deref;
}

bool isReadThroughReference(const clang::Expr& place) {
  const clang::ValueDecl* name = namedBy(&place);
  return llvm::isa<clang::CallExpr>(place) || (name != nullptr && name->getType()->isReferenceType());
}

// A template's element, a reference or a field is nearly always the program's own bool, unless a cast shows otherwise.
bool mayHoldAnyByte(const Unit& unit, const clang::Expr& place) {
  const auto& imposed = unit.remembered<findImposedTypes>();
  if (const auto* field = llvm::dyn_cast<clang::MemberExpr>(&place)) {
    const clang::QualType whole = field->getBase()->getType();
    return !field->refersToBitField() &&
           imposed.contains(field->isArrow() ? plainPointee(whole) : whole.getCanonicalType().getTypePtr());
  }
  if (isReadThroughPointer(place) && place.getType()->getAs<clang::SubstTemplateTypeParmType>() == nullptr) return true;
  return (isReadThroughPointer(place) || isReadThroughReference(place)) &&
         imposed.contains(unit.context().BoolTy.getTypePtr());
}

}  // namespace

void readBoolsAsBytes(Unit& unit) {
  for (const Function* function : curableFunctions(unit)) {
    for (const clang::Stmt* part : partsOf(*function->declaration)) {
      const auto* read = llvm::dyn_cast<clang::ImplicitCastExpr>(part);
      if (read == nullptr || read->getCastKind() != clang::CK_LValueToRValue || !read->getType()->isBooleanType())
        continue;
      const clang::Expr& place = *read->getSubExpr()->IgnoreParens();
      // A volatile one is a flag that the kernel sets.
      if (place.getType().isVolatileQualified() || wrappedIn(&place) != nullptr || !mayHoldAnyByte(unit, place))
        continue;
      unit.wrap(extentAround(unit, place, place.getExprLoc()), "hipshift::truth(", ")", "hipshift/language/truth.h");
    }
  }
}

}  // namespace hipshift
