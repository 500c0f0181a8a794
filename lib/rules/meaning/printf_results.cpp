// A device's printf gives another number in HIP; see <hipshift/language/printf_result.h>.
#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// Of a child that is an expression.
bool usesValueOf(const clang::Stmt& parent, const clang::Stmt* child) {
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&parent)) return child == choice->getCond();
  if (const auto operation = asBinaryOperation(&parent))
    return operation->kind != clang::BO_Comma &&
           (child == operation->left || !clang::BinaryOperator::isLogicalOp(operation->kind));
  if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&parent)) return !cast->getType()->isVoidType();
  return llvm::isa<clang::DeclStmt, clang::ReturnStmt, clang::CallExpr, clang::UnaryOperator, clang::InitListExpr>(
      parent);
}

}  // namespace

void countPrintedArguments(Unit& unit) {
  for (const Function* function : unit.deviceFunctions()) {
    for (const clang::Stmt* parent : function->statements) {
      for (const auto* child : llvm::map_range(parent->children(), llvm::DynCastIfPresentTo<clang::Expr>)) {
        const auto* call = child != nullptr ? llvm::dyn_cast<clang::CallExpr>(child->IgnoreParenImpCasts()) : nullptr;
        if (call == nullptr || toolkitCallee(unit, *call) != "printf" || !usesValueOf(*parent, child)) continue;
        unit.replace(unit.extentOf(call->getCallee()->getSourceRange(), call->getCallee()->getEndLoc()),
                     "HIPSHIFT_PRINTF", "hipshift/language/printf_result.h");
      }
    }
  }
}

}  // namespace hipshift
