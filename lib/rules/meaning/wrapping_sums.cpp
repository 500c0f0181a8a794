// On NVIDIA's GPUs a signed integer and an address wrap round. Only a flag keeps that, and a file asks for it where
// it shows that it expects a wrap: in a hash, or in a test for one.
#include <cmath>

#include "rules/meaning/device_code.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

class Wraps {
 public:
  explicit Wraps(const Unit& unit) : unit_(unit), ranges_(unit) {}

  // The parts of one function must come in their order.
  bool areExpectedBy(const clang::Stmt& part) {
    const auto* builtIn = llvm::dyn_cast<clang::BinaryOperator>(&part);
    if (builtIn == nullptr) return false;
    const clang::Expr& left = *builtIn->getLHS();
    const clang::Expr& right = *builtIn->getRHS();
    if (builtIn->isRelationalOp()) return testsForWrap(left, right) || testsForWrap(right, left);
    if (!isSigned(builtIn->getType())) return false;
    const clang::BinaryOperatorKind kind = builtIn->getOpcode();
    if (kind == clang::BO_Mul || kind == clang::BO_MulAssign) return scrambles(left, right) || scrambles(right, left);
    return kind == clang::BO_Assign && anyIn(&right, [&](const clang::Stmt& inner) { return folds(left, inner); });
  }

 private:
  // Narrower ones are promoted, and do not overflow.
  [[nodiscard]] bool isSigned(clang::QualType type) const {
    return type->isSignedIntegerType() && !unit_.context().isPromotableIntegerType(type);
  }

  [[nodiscard]] bool isOddFrom(const clang::Expr& factor, int least) const {
    const auto constant = constantValueOf(factor, unit_.context());
    return constant && (*constant)[0] && constant->abs().uge(least);
  }

  // `seed * 1103515245`. A size is even or small.
  bool scrambles(const clang::Expr& value, const clang::Expr& factor) {
    constexpr int kLeastOfGenerator = 10'001;
    if (!isSigned(factor.getType()) || !isOddFrom(factor, kLeastOfGenerator)) return false;
    const ValueRange range = ranges_.of(value);
    const double most = std::max(-range.low, range.high) * std::abs(ranges_.of(factor).high);
    return most > rangeOfType(factor.getType(), unit_.context()).high;
  }

  // `hash = hash * 31 + c` and `hash = (hash << 5) + hash + c`
  [[nodiscard]] bool folds(const clang::Expr& hash, const clang::Stmt& part) const {
    constexpr int kLeastOfHash = 17;
    const auto step = asBinaryOperation(&part);
    if (!step || !isSigned(step->left->getType())) return false;
    const auto isHash = [&](const clang::Expr* value) { return areSame(&hash, value, unit_.context()); };
    if (step->kind == clang::BO_Mul) {
      return (isOddFrom(*step->right, kLeastOfHash) && isHash(step->left)) ||
             (isOddFrom(*step->left, kLeastOfHash) && isHash(step->right));
    }
    const auto shift = asBinaryOperation(step->left->IgnoreParenImpCasts());
    return clang::BinaryOperator::isAdditiveOp(step->kind) && shift && shift->kind == clang::BO_Shl &&
           isHash(shift->left) && isHash(step->right);
  }

  // `p + n < p`, and `a + b < 0` after the signs of both were tested. The sum may be a variable's first value.
  bool testsForWrap(const clang::Expr& value, const clang::Expr& bound) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&value));
    const std::optional<double> constant = numberOf(bound, unit_.context());
    if (variable != nullptr && constant && std::abs(*constant) <= 1) signTested_.insert(variable);
    const bool isCopy = variable != nullptr && variable->isLocalVarDecl() && variable->hasInit();
    const auto* sum =
        llvm::dyn_cast<clang::BinaryOperator>((isCopy ? *variable->getInit() : value).IgnoreParenImpCasts());
    if (sum == nullptr || (sum->getOpcode() != clang::BO_Add && sum->getOpcode() != clang::BO_Mul) ||
        (!isSigned(sum->getType()) && !sum->getType()->isPointerType()))
      return false;
    if (constant) {
      return *constant == 0 && signTested_.contains(namedBy(sum->getLHS())) &&
             signTested_.contains(namedBy(sum->getRHS()));
    }
    return areSame(sum->getLHS(), &bound, unit_.context()) || areSame(sum->getRHS(), &bound, unit_.context());
  }

  const Unit& unit_;
  ValueRanges ranges_;
  llvm::DenseSet<const clang::ValueDecl*> signTested_;
};

}  // namespace

void findWrappingSums(Unit& unit) {
  Wraps wraps(unit);
  for (const Function* function : curableFunctions(unit)) {
    for (const clang::Stmt* part : function->statements) {
      if (wraps.areExpectedBy(*part)) needHeader(unit, part->getBeginLoc(), kNeedsFlagsHeader);
    }
  }
}

}  // namespace hipshift
