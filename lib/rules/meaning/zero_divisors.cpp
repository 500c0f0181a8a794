// No GPU stops at an integer division by zero, so a kernel may divide first and look at the divisor afterwards. Clang
// would take the divisor for no zero, and drop the test. Only a flag keeps it from that, wherever the test stands.
#include "rules/meaning/device_code.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

// The variable that is compared with zero or taken for a condition, or null.
const clang::ValueDecl* testedBy(const Unit& unit, const clang::Stmt& part) {
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&part))
    return cast->getCastKind() == clang::CK_IntegralToBoolean ? namedBy(cast->getSubExpr()) : nullptr;
  const auto test = asBinaryOperation(&part);
  if (!test || !clang::BinaryOperator::isComparisonOp(test->kind)) return nullptr;
  if (numberOf(*test->left, unit.context()) == 0) return namedBy(test->right);
  return numberOf(*test->right, unit.context()) == 0 ? namedBy(test->left) : nullptr;
}

}  // namespace

void findTestsOfDivisors(Unit& unit) {
  for (const Function* function : curableFunctions(unit)) {
    llvm::DenseSet<const clang::ValueDecl*> tested;
    llvm::DenseSet<const clang::ValueDecl*> untestedDivisors;
    for (const clang::Stmt* part : partsOf(*function->declaration)) {
      const auto division = asBinaryOperation(part);
      if (division &&
          llvm::is_contained({clang::BO_Div, clang::BO_Rem, clang::BO_DivAssign, clang::BO_RemAssign},
                             division->kind) &&
          division->right->getType()->isIntegerType() && !numberOf(*division->right, unit.context()) &&
          !tested.contains(namedBy(division->right)))
        untestedDivisors.insert(namedBy(division->right));
      const clang::ValueDecl* variable = testedBy(unit, *part);
      if (variable == nullptr) continue;
      tested.insert(variable);
      if (untestedDivisors.contains(variable)) needHeader(unit, part->getBeginLoc(), kNeedsFlagsHeader);
    }
  }
}

}  // namespace hipshift
