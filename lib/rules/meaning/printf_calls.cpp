// Finds the calls in which a device's printf differs; see <hipshift/language/printf.h>.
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

bool mayLoseString(const clang::CallExpr& call) {
  return call.getNumArgs() > 1 && !llvm::isa<clang::StringLiteral>(call.getArg(0)->IgnoreParenImpCasts()) &&
         llvm::any_of(llvm::drop_begin(call.arguments()), [](const clang::Expr* argument) {
           return argument->isTypeDependent() || argument->getType()->canDecayToPointerType() ||
                  argument->getType()->isPointerType();
         });
}

}  // namespace

void correctPrintfCalls(Unit& unit) {
  for (const Function* function : unit.deviceFunctions()) {
    for (const clang::Stmt* parent : function->statements) {
      for (const auto* child : llvm::map_range(parent->children(), llvm::DynCastIfPresentTo<clang::Expr>)) {
        const auto* call = child != nullptr ? llvm::dyn_cast<clang::CallExpr>(child->IgnoreParenImpCasts()) : nullptr;
        if (call == nullptr || toolkitCallee(unit, *call) != "printf" ||
            (!usesValueOf(*parent, child) && !mayLoseString(*call)))
          continue;
        unit.replace(unit.extentOf(call->getCallee()->getSourceRange(), call->getCallee()->getEndLoc()),
                     "hipshiftPrintf", "hipshift/language/printf.h");
      }
    }
  }
}

}  // namespace hipshift
