// Under --use_fast_math, nvcc divides floats by multiplying with a reciprocal, which is 0 for a divisor above 2^126.
// Clang has that form only together with doubles. So in such a build, the left operand of each division of floats
// gets a wrapper.
#include "rules/meaning/device_code.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/math/fast_division.h";
constexpr double kLargestDivisor = 0x1p126;

bool dividesFloats(const clang::BinaryOperator& operation, const clang::ASTContext& context) {
  const auto* inPlace = llvm::dyn_cast<clang::CompoundAssignOperator>(&operation);
  const clang::QualType result = inPlace != nullptr ? inPlace->getComputationResultType() : operation.getType();
  return llvm::is_contained({clang::BO_Div, clang::BO_DivAssign}, operation.getOpcode()) &&
         context.hasSameUnqualifiedType(result, context.FloatTy) &&
         operation.getLHS()->IgnoreUnlessSpelledInSource()->getType()->isArithmeticType() &&
         !operation.getRHS()->IgnoreUnlessSpelledInSource()->getType()->isIntegerType();
}

bool isMarked(const clang::Expr& left) {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(left.IgnoreImplicit());
  return call != nullptr && llvm::is_contained({"fastDividend", "fastInPlace"}, calleeName(*call));
}

void mark(Unit& unit, const clang::BinaryOperator& division) {
  const auto left = extentAround(unit, *division.getLHS(), division.getOperatorLoc());
  const char* wrapper = division.isAssignmentOp() ? "hipshift::fastInPlace(" : "hipshift::fastDividend(";
  if (unit.wrap(left, wrapper, ")", kHeader)) return;
  unit.report(division.getOperatorLoc(),
              {"behaviour-differs", Severity::Error,
               "under --use_fast_math, a division by more than 2^126 gives 0 on NVIDIA's GPUs, and this division is "
               "written in a way that cannot be edited",
               "write it as __fdividef(a, b)", "division"});
}

}  // namespace

void markFastDivisions(Unit& unit) {
  const clang::ASTContext& context = unit.context();
  if (!context.Idents.get("HIPSHIFT_FAST_DIVISION").hasMacroDefinition()) return;
  ValueRanges ranges(unit);
  for (const Function* function : curableFunctions(unit)) {
    for (const clang::Stmt* part : partsOf(*function->declaration)) {
      const auto* call = llvm::dyn_cast<clang::CallExpr>(part);
      if (call != nullptr && toolkitCallee(unit, *call) == "fdividef") needHeader(unit, call->getExprLoc(), kHeader);
      const auto* division = llvm::dyn_cast<clang::BinaryOperator>(part);
      if (division == nullptr || !dividesFloats(*division, context) || isMarked(*division->getLHS()) ||
          (division->isAssignmentOp() && division->getLHS()->refersToBitField()) || numberOf(*division, context))
        continue;
      if (!ranges.of(*division->getRHS()).isWithin({-kLargestDivisor, kLargestDivisor})) mark(unit, *division);
    }
  }
}

}  // namespace hipshift
