// No GPU stops at an integer division by zero or at an offset from null, so a kernel may use a value first and test it
// afterwards. Clang would take it for no zero, and drop the test. Only a flag keeps it from that, wherever the test
// stands.
#include "rules/meaning/device_code.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

// What is compared with zero or taken for a condition, or null.
const clang::Expr* testedBy(const Unit& unit, const clang::Stmt& part) {
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&part)) {
    const bool isTest =
        llvm::is_contained({clang::CK_IntegralToBoolean, clang::CK_PointerToBoolean}, cast->getCastKind());
    return isTest ? cast->getSubExpr() : nullptr;
  }
  const auto test = asBinaryOperation(&part);
  if (!test || !clang::BinaryOperator::isComparisonOp(test->kind)) return nullptr;
  const auto isZero = [&](const clang::Expr& side) {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(side.IgnoreParens());
    return numberOf(side, unit.context()) == 0 || (cast != nullptr && cast->getCastKind() == clang::CK_NullToPointer);
  };
  if (isZero(*test->left)) return test->right;
  return isZero(*test->right) ? test->left : nullptr;
}

const clang::Expr* divisorOf(const Unit& unit, const clang::Stmt& part) {
  const auto division = asBinaryOperation(&part);
  const bool divides =
      division &&
      llvm::is_contained({clang::BO_Div, clang::BO_Rem, clang::BO_DivAssign, clang::BO_RemAssign}, division->kind);
  return divides && division->right->getType()->isIntegerType() && !numberOf(*division->right, unit.context())
             ? division->right
             : nullptr;
}

// The pointer that is offset or followed, or null.
const clang::Expr* pointerUsedBy(const clang::Stmt& part) {
  const clang::Expr* pointer = nullptr;
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&part)) pointer = element->getBase();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part)) pointer = member->getBase();
  if (const auto* target = llvm::dyn_cast<clang::UnaryOperator>(&part);
      target != nullptr && (target->getOpcode() == clang::UO_Deref || target->isIncrementDecrementOp()))
    pointer = target->getSubExpr();
  if (const auto sum = asBinaryOperation(&part);
      sum && (sum->kind == clang::BO_Add || sum->kind == clang::BO_AddAssign))
    pointer = sum->left;
  return pointer != nullptr && pointer->getType()->isPointerType() ? pointer : nullptr;
}

// `this`, an address or a sum, which C++ says are never null. Also as a variable's first value.
bool isNeverNull(const clang::Expr& tested) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&tested));
  const bool isCopy = variable != nullptr && variable->isLocalVarDecl() && variable->hasInit();
  const clang::Expr& value = *(isCopy ? *variable->getInit() : tested).IgnoreParenCasts();
  const auto* address = llvm::dyn_cast<clang::UnaryOperator>(&value);
  const auto sum = asBinaryOperation(&value);
  return tested.getType()->isPointerType() &&
         (llvm::isa<clang::CXXThisExpr>(value) || (address != nullptr && address->getOpcode() == clang::UO_AddrOf) ||
          (sum && sum->kind == clang::BO_Add));
}

}  // namespace

void findLateTests(Unit& unit) {
  for (const Function* function : curableFunctions(unit)) {
    llvm::DenseSet<const clang::ValueDecl*> tested;
    llvm::DenseSet<const clang::ValueDecl*> usedFirst;
    for (const clang::Stmt* part : partsOf(*function->declaration)) {
      for (const clang::ValueDecl* used : {namedBy(divisorOf(unit, *part)), namedBy(pointerUsedBy(*part))}) {
        if (used != nullptr && !tested.contains(used)) usedFirst.insert(used);
      }
      const clang::Expr* value = testedBy(unit, *part);
      if (value == nullptr) continue;
      tested.insert(namedBy(value));
      if (usedFirst.contains(namedBy(value)) || isNeverNull(*value))
        needHeader(unit, part->getBeginLoc(), kNeedsFlagsHeader);
    }
  }
}

}  // namespace hipshift
