// A kernel may bind a reference to a wide type first, and ask whether the address is aligned for it afterwards.
#include "rules/meaning/device_code.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// `this` or `&reference`, if the integer is made of one.
const clang::Expr* promisedAddressIn(const clang::Expr& integer) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&integer));
  const bool isCopy = variable != nullptr && variable->hasInit() && variable->getType()->isIntegerType();
  const clang::Expr* pointer = (isCopy ? *variable->getInit() : integer).IgnoreParenCasts();
  const auto* address = llvm::dyn_cast<clang::UnaryOperator>(pointer);
  const clang::ValueDecl* object =
      address != nullptr && address->getOpcode() == clang::UO_AddrOf ? namedBy(address->getSubExpr()) : nullptr;
  const bool isOfReference = object != nullptr && object->getType()->isReferenceType();
  return isOfReference || llvm::isa<clang::CXXThisExpr>(pointer) ? pointer : nullptr;
}

}  // namespace

void keepAlignmentTests(Unit& unit) {
  for (const Function* function : curableFunctions(unit)) {
    for (const clang::Stmt* part : partsOf(*function->declaration)) {
      const auto test = asBinaryOperation(part);
      if (!test || (test->kind != clang::BO_Rem && test->kind != clang::BO_And)) continue;
      if (const clang::Expr* address = promisedAddressIn(*test->left)) {
        unit.wrap(extentAround(unit, *address, address->getExprLoc()), "hipshift::actualAddress(", ")",
                  "hipshift/language/address.h");
      }
    }
  }
}

}  // namespace hipshift
