// When a shift's count reaches the width, an NVIDIA GPU shifts every bit out. An AMD GPU takes the count modulo the
// width, and Clang takes a constant one for undefined. So the left operand of every shift whose count may be out of
// range gets a wrapper, whose operators act as NVIDIA's do.
#include <fmt/core.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kShiftHeader = "hipshift/math/shift.h";

std::optional<BinaryOperation> asShift(const clang::Stmt* statement) {
  const auto operation = asBinaryOperation(statement);
  const bool isShift =
      operation &&
      llvm::is_contained({clang::BO_Shl, clang::BO_Shr, clang::BO_ShlAssign, clang::BO_ShrAssign}, operation->kind);
  return isShift ? operation : std::nullopt;
}

// Also true of a type that only an instantiation or a missing header could tell.
bool mayBeInteger(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr ? record->getName() == "__unknown" : type->isDependentType() || type->isIntegerType();
}

// As `(a + b)` has, so that they can serve a call.
bool hasParentheses(const clang::Expr& operand) {
  const auto* parentheses = llvm::dyn_cast<clang::ParenExpr>(operand.IgnoreImpCasts());
  const auto inner = parentheses != nullptr ? asBinaryOperation(parentheses->getSubExpr()) : std::nullopt;
  return inner && parentheses->getLParen().isFileID() && inner->kind != clang::BO_Comma;
}

class Shifts {
 public:
  explicit Shifts(Unit& unit) : unit_(unit), ranges_(unit) {}

  // Outer parts come first, so what they say about a shift is known when it is reached.
  void clampAmong(const std::vector<const clang::Stmt*>& parts, bool areConstants) {
    for (const clang::Stmt* part : parts) {
      if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(part)) noteConstants(*declarations);
      if (const auto operation = asBinaryOperation(part)) {
        noteRotation(*operation);
        noteTemplateArguments(*operation);
      }
      const auto shift = asShift(part);
      if (!shift || notShifts_.contains(part) || !mayBeInteger(shift->left->getType())) continue;
      if (wrappedIn(shift->left) != nullptr) continue;
      const auto* call = llvm::dyn_cast<clang::CallExpr>(part);
      if (call != nullptr && call->getDirectCallee() != nullptr && unit_.isUsers(*call->getDirectCallee())) continue;
      // A constant whose count a template leaves open is judged in its instantiations.
      if ((areConstants || constants_.contains(part)) && !numberOf(*shift->right, unit_.context())) continue;
      if (!ranges_.of(*shift->right).isWithin({0, widthOf(shift->left->getType()) - 1.0}))
        clamp(*shift, rotations_.contains(part));
    }
  }

 private:
  [[nodiscard]] unsigned widthOf(clang::QualType type) const {
    constexpr unsigned kPromoted = 32;
    return type->isDependentType() || !type->isIntegerType() ? kPromoted
                                                             : std::max(kPromoted, unit_.context().getIntWidth(type));
  }

  void noteConstants(const clang::DeclStmt& declarations) {
    const auto* first = llvm::dyn_cast<clang::VarDecl>(*declarations.decl_begin());
    if (first == nullptr || !first->isConstexpr()) return;
    std::vector<const clang::Stmt*> parts;
    appendParts(&declarations, parts);
    constants_.insert(parts.begin(), parts.end());
  }

  // nvcc makes one instruction of `x << n | x >> (32 - n)`, and that one does take the count modulo the width.
  void noteRotation(const BinaryOperation& join) {
    if (join.kind != clang::BO_Or) return;
    const std::array halves = {join.left->IgnoreParenImpCasts(), join.right->IgnoreParenImpCasts()};
    const auto first = asShift(halves[0]);
    const auto second = asShift(halves[1]);
    if (!first || !second || first->kind == second->kind || !areSame(first->left, second->left, unit_.context()))
      return;
    const auto isRestOf = [&](const clang::Expr* rest, const clang::Expr* count) {
      const auto difference = asBinaryOperation(rest->IgnoreParenImpCasts());
      return difference && difference->kind == clang::BO_Sub && areSame(difference->right, count, unit_.context());
    };
    if (isRestOf(first->right, second->right) || isRestOf(second->right, first->right))
      rotations_.insert(halves.begin(), halves.end());
  }

  // Without its `template` keywords, `T::make<U::Size<4>>(x)` reads as comparisons and a shift.
  void noteTemplateArguments(const BinaryOperation& comparison) {
    const auto shift = asShift(comparison.right);
    if (comparison.kind == clang::BO_LT && shift && shift->kind == clang::BO_Shr &&
        llvm::isa<clang::ParenExpr>(shift->right->IgnoreImpCasts()) && comparison.left->isTypeDependent() &&
        namedBy(comparison.left) == nullptr)
      notShifts_.insert(comparison.right);
  }

  void clamp(const BinaryOperation& shift, bool rotates) {
    // Each step of a fold expression has the place of the ellipsis.
    const auto token = unit_.extentOf(shift.location);
    if (token && unit_.textOf(*token) == "...") return;
    const auto left = extentAround(unit_, *shift.left, shift.location);
    const clang::Expr* written = shift.left->IgnoreUnlessSpelledInSource();
    const bool isBitField = shift.left->IgnoreParenImpCasts()->refersToBitField();
    bool isEdited = false;
    if (!clang::BinaryOperator::isAssignmentOp(shift.kind)) {
      const std::string wrapper = rotates ? "hipshift::rotatingShift" : "hipshift::clampedShift";
      if (hasParentheses(*shift.left) && unit_.wrap(left, wrapper, "", kShiftHeader)) return;
      isEdited = unit_.wrap(left, wrapper + "(", ")", kShiftHeader);
      // The wrapper could not tell which integer these become.
      const bool isConverted = shift.left->getType()->isIntegerType() && written->getType()->isRecordType();
      if (isBitField || isConverted) unit_.wrap(left, "+", "");
    } else if (isBitField) {
      isEdited = spellOut(shift, left);
    } else {
      isEdited = unit_.wrap(left, "hipshift::clampedInPlace(", ")", kShiftHeader);
    }
    if (isEdited) return;
    unit_.report(shift.location,
                 {"behaviour-differs", Severity::Error,
                  "a count of the whole width or more does not shift every bit out on AMD GPUs, and this shift is "
                  "written in a way that cannot be edited",
                  "write it outside the macro as `a = a << n`, or bound the count with `n & 31`", "shift"});
  }

  // No reference binds to a bit-field, so `s.bits >>= n` becomes `s.bits = s.bits >> (n)`.
  bool spellOut(const BinaryOperation& shift, const std::optional<Extent>& left) {
    const auto count = unit_.extentOf(shift.right->getSourceRange(), shift.location);
    if (!left || !count || !shift.location.isFileID() || shift.left->HasSideEffects(unit_.context()) ||
        unit_.textOf(*left).find('\n') != std::string_view::npos)
      return false;
    const std::string operation = fmt::format("= hipshift::clampedShift(+{}) {}", unit_.textOf(*left),
                                              shift.kind == clang::BO_ShlAssign ? "<<" : ">>");
    return unit_.replace(unit_.extentOf(shift.location), operation, kShiftHeader) && unit_.wrap(count, "(", ")");
  }

  Unit& unit_;
  ValueRanges ranges_;
  llvm::DenseSet<const clang::Stmt*> constants_;
  llvm::DenseSet<const clang::Stmt*> rotations_;
  llvm::DenseSet<const clang::Stmt*> notShifts_;
};

}  // namespace

void clampShifts(Unit& unit) {
  Shifts shifts(unit);
  for (const Function* function : curableFunctions(unit))
    shifts.clampAmong(partsOf(*function->declaration), /*areConstants=*/false);
  // `const unsigned kMask = (1u << kBits) - 1;`, also as a member of a template.
  std::vector<const clang::Stmt*> initializers;
  const auto take = [&](const clang::Decl* declaration) {
    const auto* constant = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (constant != nullptr && constant->isFileVarDecl()) appendParts(constant->getInit(), initializers);
  };
  llvm::for_each(unit.declarations(), take);
  for (const auto* declaration :
       llvm::concat<const clang::Decl* const>(unit.earlier().templates, unit.declarations())) {
    if (const auto* variables = llvm::dyn_cast<clang::VarTemplateDecl>(declaration))
      llvm::for_each(variables->specializations(), take);
    if (const auto* classes = llvm::dyn_cast<clang::ClassTemplateDecl>(declaration)) {
      for (const auto* instance : classes->specializations()) llvm::for_each(instance->decls(), take);
    }
  }
  shifts.clampAmong(initializers, /*areConstants=*/true);
}

}  // namespace hipshift
