// Masks made by a shift, `(1u << n) - 1` and `~0u >> (32 - n)`, rely on NVIDIA's result when the count reaches the
// width.
#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// Also through casts to a type that a template leaves open, as in `T(1)` and `~T(0)`.
std::optional<llvm::APSInt> constantThroughCasts(const clang::Expr* expression, const clang::ASTContext& context) {
  if (const auto value = constantValueOf(*expression, context)) return value;
  expression = expression->IgnoreParens();
  if (!expression->isTypeDependent() && !llvm::isa<clang::InitListExpr>(expression)) return std::nullopt;
  const auto* inversion = llvm::dyn_cast<clang::UnaryOperator>(expression);
  const bool isCast =
      llvm::isa<clang::ExplicitCastExpr, clang::CXXUnresolvedConstructExpr, clang::InitListExpr>(expression);
  if ((!isCast && (inversion == nullptr || inversion->getOpcode() != clang::UO_Not)) ||
      !llvm::hasSingleElement(expression->children()))
    return std::nullopt;
  const auto value = constantThroughCasts(llvm::cast<clang::Expr>(*expression->child_begin()), context);
  return value && !isCast ? ~*value : value;
}

class MaskShifts {
 public:
  MaskShifts(Unit& unit, const Function& function) : unit_(unit), function_(function) {}

  void run() {
    llvm::DenseSet<const clang::Stmt*> decremented;
    for (const clang::Stmt* statement : function_.statements) {
      const auto operation = asBinaryOperation(statement);
      if (!operation) continue;
      if (operation->kind == clang::BO_Sub && isOne(operation->right))
        decremented.insert(operation->left->IgnoreParenCasts());
      if (operation->kind != clang::BO_Shl && operation->kind != clang::BO_Shr) continue;
      const auto value = constantThroughCasts(operation->left, unit_.context());
      if (!value) continue;
      const bool makesMask =
          value->isAllOnes() || (value->isOne() && operation->kind == clang::BO_Shl && decremented.contains(statement));
      if (makesMask && mayReach(*operation->right, value->getBitWidth())) clamp(*operation);
    }
  }

 private:
  [[nodiscard]] bool isOne(const clang::Expr* expression) const {
    const auto value = constantThroughCasts(expression, unit_.context());
    return value && value->isOne();
  }

  [[nodiscard]] bool mayReach(const clang::Expr& count, unsigned width) const {
    // Each instantiation has a value for a template's constant, and is looked at too.
    const auto isRunTimeValue = [](const clang::Stmt& part) {
      const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&part));
      return llvm::isa<clang::CXXThisExpr>(part) ||
             (variable != nullptr && !variable->isConstexpr() &&
              !(variable->hasGlobalStorage() && variable->hasInit() && variable->getType().isConstQualified()));
    };
    if (count.isValueDependent() && !count.containsErrors() && !anyIn(&count, isRunTimeValue)) return false;
    return greatestValueOf(&count).value_or(width) >= width;
  }

  [[nodiscard]] bool isOnlyRead(const clang::VarDecl& variable) const {
    if (variable.getType().isConstQualified()) return true;
    int otherUses = 0;
    for (const clang::Stmt* statement : function_.statements) {
      const auto* read = llvm::dyn_cast<clang::ImplicitCastExpr>(statement);
      if (read != nullptr && read->getCastKind() == clang::CK_LValueToRValue && namedBy(read) == &variable) --otherUses;
      if (llvm::isa<clang::DeclRefExpr>(statement) && namedBy(statement) == &variable) ++otherUses;
    }
    return otherUses == 0 && variable.getDeclContext() == function_.declaration &&
           function_.all<clang::LambdaExpr>().empty();
  }

  // Nothing unless the value is known to lie between 0 and the result.
  [[nodiscard]] std::optional<uint64_t> greatestValueOf(const clang::Expr* expression) const {
    if (const auto value = constantValueOf(*expression, unit_.context()))
      return value->isNegative() ? std::nullopt : std::optional(value->getLimitedValue());
    if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(expression))) {
      const bool isKnown =
          variable->isLocalVarDecl() && variable->hasInit() && variable->getType()->isIntegerType() &&
          isOnlyRead(*variable) &&
          !anyIn(variable->getInit(), [&](const clang::Stmt& part) { return namedBy(&part) == variable; });
      return isKnown ? greatestValueOf(variable->getInit()) : std::nullopt;
    }
    const auto operation = asBinaryOperation(expression->IgnoreParenImpCasts());
    if (!operation || (operation->kind != clang::BO_And && operation->kind != clang::BO_Rem)) return std::nullopt;
    const auto right = greatestValueOf(operation->right);
    if (operation->kind == clang::BO_And) return right ? right : greatestValueOf(operation->left);
    return right > 0 && operation->left->getType()->isUnsignedIntegerType() ? std::optional(*right - 1) : std::nullopt;
  }

  void clamp(const BinaryOperation& shift) {
    if (unit_.wrap(unit_.extentOf(shift.left->getSourceRange(), shift.location), "hipshift::clampedShift(", ")",
                   "hipshift/math/shift.h"))
      return;
    unit_.report(shift.location, {"behaviour-differs", Severity::Warning,
                                  "a macro makes this mask in a way that cannot be edited, and a shift by the whole "
                                  "width does not give 0 on AMD GPUs",
                                  "write the shift out, or make sure that the count is less than the width", "shift"});
  }

  Unit& unit_;
  const Function& function_;
};

}  // namespace

void clampMaskShifts(Unit& unit) {
  for (const Function* function : unit.deviceFunctions()) MaskShifts(unit, *function).run();
}

}  // namespace hipshift
