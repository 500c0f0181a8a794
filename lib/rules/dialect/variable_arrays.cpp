// g++ takes `float sums[n] = {0};` where n is no constant, and Clang does not. A memset follows the declaration
// instead.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool holdsOnlyZeros(const clang::Expr* value, const clang::ASTContext& context) {
  if (const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(value))
    return lost->subExpressions().size() == 1 && holdsOnlyZeros(lost->subExpressions().front(), context);
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(value))
    return llvm::all_of(list->inits(), [&](const clang::Expr* element) { return holdsOnlyZeros(element, context); });
  bool isTrue = true;
  return !value->isValueDependent() && value->EvaluateAsBooleanCondition(isTrue, context) && !isTrue;
}

// The statement that does the initialiser's work, once that has been removed. Else empty.
std::string removeZeros(Unit& unit, const clang::VarDecl& array) {
  const clang::ASTContext& context = unit.context();
  if (!array.getType()->isVariableArrayType() || !array.hasInit()) return {};
  const clang::QualType element = context.getBaseElementType(array.getType());
  const clang::SourceLocation bracket = array.getTypeSourceInfo()->getTypeLoc().getEndLoc();
  if (element.isConstQualified() || !element.isTrivialType(context) || !holdsOnlyZeros(array.getInit(), context) ||
      !unit.replace(unit.extentOf({bracket, array.getInit()->getEndLoc()}, bracket), "]")) {
    // An empty list is Clang's too.
    if (array.getInit()->containsErrors()) {
      unit.report(array.getLocation(), {"nvcc-extension", Severity::Error,
                                        "Clang takes no initialiser for an array whose length is not a constant",
                                        "use a std::vector, or assign the elements"});
    }
    return {};
  }
  return fmt::format(" __builtin_memset({0}, 0, sizeof {0});", array.getName().str());
}

}  // namespace

void zeroVariableArrays(Unit& unit) {
  for (const Function& function : unit.functions()) {
    if (function.onDevice || function.problem.empty()) continue;
    for (const auto* block : function.all<clang::CompoundStmt>()) {
      for (const auto* locals : llvm::map_range(block->body(), llvm::DynCastTo<clang::DeclStmt>)) {
        const auto end = locals != nullptr ? unit.extentOf(locals->getEndLoc()) : std::nullopt;
        if (!end) continue;
        std::string statements;
        for (const auto* local : llvm::map_range(locals->decls(), llvm::DynCastTo<clang::VarDecl>))
          statements += local != nullptr ? removeZeros(unit, *local) : "";
        if (!statements.empty()) unit.wrap(end, "", statements);
      }
    }
  }
}

}  // namespace hipshift
