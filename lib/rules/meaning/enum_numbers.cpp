// A number that stands for a member of a toolkit's enumeration, as in `(cudaDeviceAttr)97` or `status == 13`, becomes
// that member's name where ROCm has given it another number.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/meaning/enum_members.h"
#include "rules/meaning/host_statements.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

const RenumberedEnum* enumOf(const Unit& unit, clang::QualType type) {
  while (const auto* alias = type.getNonReferenceType()->getAs<clang::TypedefType>()) {
    if (!unit.isUsers(*alias->getDecl())) return renumberedEnum(alias->getDecl()->getName());
    type = alias->desugar();
  }
  const clang::EnumDecl* tag = type->getAsEnumDecl();
  return tag != nullptr && tag->getIdentifier() != nullptr && !unit.isUsers(*tag) ? renumberedEnum(tag->getName())
                                                                                  : nullptr;
}

class Numbers {
 public:
  explicit Numbers(Unit& unit) : unit_(unit) {}

  void visit(const clang::Stmt& statement) {
    if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement)) {
      if (const RenumberedEnum* type = enumOf(unit_, cast->getTypeAsWritten())) visitCast(*cast, *type);
    } else if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement)) {
      // Clang cannot switch on a type of which it knows nothing.
      const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(choice->getCond()->IgnoreImplicit());
      const clang::Expr& value =
          lost != nullptr && lost->subExpressions().size() == 1 ? *lost->subExpressions().front() : *choice->getCond();
      for (const auto* label = choice->getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
        if (const auto* one = llvm::dyn_cast<clang::CaseStmt>(label))
          visitComparison(value, *one->getLHS(), one->getCaseLoc());
      }
    } else if (const auto test = asBinaryOperation(&statement);
               test && clang::BinaryOperator::isEqualityOp(test->kind)) {
      visitComparison(*test->left, *test->right, test->location);
      visitComparison(*test->right, *test->left, test->location);
    }
  }

 private:
  void visitCast(const clang::ExplicitCastExpr& cast, const RenumberedEnum& type) {
    const clang::Expr& operand = *cast.getSubExprAsWritten()->IgnoreUnlessSpelledInSource();
    if (operand.isValueDependent() || !operand.getType()->isIntegralOrEnumerationType() || holdsMember(&operand))
      return;
    if (nameNumber(operand, type, cast.getBeginLoc()) || !type.isMostlyMoved() || isStatus(type)) return;
    unit_.report(cast.getBeginLoc(),
                 {"behaviour-differs", Severity::Error,
                  fmt::format("ROCm numbers the members of {} differently, so a number of CUDA's would become another "
                              "member here",
                              type.name),
                  "keep the value in that type throughout, or choose among the members by name", type.name});
  }

  void visitComparison(const clang::Expr& value, const clang::Expr& number, clang::SourceLocation beside) {
    const clang::Expr& operand = *number.IgnoreUnlessSpelledInSource();
    const RenumberedEnum* type = enumOf(unit_, value.IgnoreUnlessSpelledInSource()->getType());
    if (type != nullptr && !holdsMember(&operand)) nameNumber(operand, *type, beside);
  }

  // False if the operand is no constant.
  bool nameNumber(const clang::Expr& operand, const RenumberedEnum& type, clang::SourceLocation beside) {
    const auto value = constantValueOf(operand, unit_.context());
    const auto number = value ? value->tryExtValue() : std::nullopt;
    if (!number) return false;
    const auto member = movedMember(type, *number, unit_.mappings());
    if (!member) return true;
    const Entry* entry = member->entry;
    if (entry == nullptr ||
        !unit_.replace(unit_.extentOf(operand.getSourceRange(), beside), entry->hip.value_or(""), entry->include))
      unit_.report(beside, member->refusal);
    return true;
  }

  // Whether the value comes from the toolkit's own names, and so will have ROCm's number.
  bool holdsMember(const clang::Expr* value, int depth = 0) const {
    constexpr int kDeepest = 4;
    return depth < kDeepest && anyIn(
                                   value,
                                   [&](const clang::Stmt& part) {
                                     if (llvm::isa<clang::RecoveryExpr>(part)) return true;
                                     const clang::ValueDecl* named = namedBy(&part);
                                     if (named == nullptr) return false;
                                     if (!unit_.isUsers(*named)) return llvm::isa<clang::EnumConstantDecl>(named);
                                     if (enumOf(unit_, named->getType()) != nullptr) return true;
                                     if (const auto* parameter = llvm::dyn_cast<clang::ParmVarDecl>(named))
                                       return isGivenMember(*parameter, depth + 1);
                                     if (const auto* own = llvm::dyn_cast<clang::EnumConstantDecl>(named))
                                       return holdsMember(own->getInitExpr(), depth + 1);
                                     const auto* variable = llvm::dyn_cast<clang::VarDecl>(named);
                                     return variable != nullptr &&
                                            holdsMember(variable->getAnyInitializer(), depth + 1);
                                   });
  }

  [[nodiscard]] bool isGivenMember(const clang::ParmVarDecl& parameter, int depth) const {
    const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(parameter.getDeclContext());
    const unsigned index = parameter.getFunctionScopeIndex();
    bool isCalled = false;
    for (const Function& function : unit_.functions()) {
      for (const auto* call : function.all<clang::CallExpr>()) {
        if (!clang::declaresSameEntity(call->getDirectCallee(), owner) || index >= call->getNumArgs()) continue;
        if (!holdsMember(call->getArg(index), depth)) return false;
        isCalled = true;
      }
    }
    return isCalled;
  }

  Unit& unit_;
};

}  // namespace

void nameEnumNumbers(Unit& unit) {
  Numbers numbers(unit);
  forEachHostStatement(unit, [&](const clang::Stmt& statement) { numbers.visit(statement); });
}

}  // namespace hipshift
