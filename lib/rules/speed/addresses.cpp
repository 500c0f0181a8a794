#include "rules/speed/addresses.h"

#include <clang/AST/ASTLambda.h>

#include "rules/meaning/places.h"
#include "rules/speed/parents.h"
#include "rules/speed/registers.h"

namespace hipshift {
namespace {

// Follows an object, or a pointer into it, up to where it is read or written.
class Addresses {
 public:
  Addresses(const Unit& unit, llvm::ArrayRef<const clang::Stmt*> statements) : unit_(unit), statements_(statements) {}

  const clang::Stmt* keptIn(const clang::Stmt* code, const clang::VarDecl& variable) {
    const clang::Stmt* kept = nullptr;
    anyIn(code, [&](const clang::Stmt& part) {
      const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
      const auto* call = llvm::dyn_cast<clang::CallExpr>(&part);
      const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
      if (name != nullptr && name->getDecl() == &variable && isKept(*name)) kept = name;
      if (callee != nullptr && clang::isLambdaCallOperator(callee) && followed_.insert({callee, &variable}).second)
        kept = keptIn(callee->getBody(), variable);
      return kept != nullptr;
    });
    return kept;
  }

  void know(const Function* function) {
    if (function == nullptr || !known_.insert(function).second) return;
    parents_.add(*function);
    for (const Function* callee : function->callees) {
      if (clang::isLambdaCallOperator(callee->declaration)) know(callee);
    }
  }

 private:
  bool isKept(const clang::Expr& part) {
    const clang::Stmt* parent = parents_.of(&part);
    if (const auto* declarations = llvm::dyn_cast_or_null<clang::DeclStmt>(parent))
      return isKeptByDeclared(*declarations, part);
    if (llvm::isa_and_present<clang::GCCAsmStmt>(parent)) return part.getType()->isPointerType();
    const auto* user = llvm::dyn_cast_or_null<clang::Expr>(parent);
    if (user == nullptr) return parent == nullptr || llvm::isa<clang::ReturnStmt>(parent);
    if (llvm::isa<clang::LambdaExpr, clang::UnaryExprOrTypeTraitExpr>(user)) return false;
    if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(user)) return !made->getConstructor()->isTrivial();
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(user)) return isKeptByCall(*call, part);
    if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(user);
        operation != nullptr && operation->isAssignmentOp() && operation->getLHS()->IgnoreParens() != &part)
      return true;
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(user);
    if (cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue && !user->getType()->isPointerType())
      return false;
    if (llvm::isa<clang::UnaryOperator>(user) && user->isPRValue() && !user->getType()->isPointerType()) return false;
    const bool derives = llvm::isa<clang::CastExpr, clang::ArraySubscriptExpr, clang::MemberExpr, clang::UnaryOperator,
                                   clang::BinaryOperator, clang::FullExpr, clang::ConditionalOperator>(user);
    const bool isNumber = user->isPRValue() && user->getType()->isArithmeticType();
    return !derives || isNumber || isKept(*user);
  }

  bool isKeptByDeclared(const clang::DeclStmt& declarations, const clang::Expr& value) {
    // One of the statements themselves declares for those that follow.
    if (llvm::is_contained(statements_, &declarations)) return true;
    return llvm::any_of(declarations.decls(), [&](const clang::Decl* declaration) {
      const auto* alias = llvm::dyn_cast<clang::VarDecl>(declaration);
      return alias != nullptr && alias->hasInit() && alias->getInit()->IgnoreParens() == &value &&
             (!isPrivate(alias) || llvm::isa<clang::DecompositionDecl>(alias) || isKeptThrough(*alias));
    });
  }

  bool isKeptThrough(const clang::VarDecl& alias) {
    const auto* owner = llvm::cast<clang::FunctionDecl>(alias.getParentFunctionOrMethod());
    return followed_.insert({nullptr, &alias}).second && keptIn(owner->getBody(), alias) != nullptr;
  }

  bool isKeptByCall(const clang::CallExpr& call, const clang::Expr& part) {
    const clang::FunctionDecl* declaration = call.getDirectCallee();
    const Function* callee = unit_.definitionOf(declaration);
    if (callee == nullptr) {
      const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(declaration);
      if (method != nullptr && method->isTrivial()) return isKept(call);
      return !llvm::is_contained({"memcpy", "memset"}, toolkitCallee(unit_, call)) || isKept(call);
    }
    know(callee);
    for (const auto [parameter, argument] : llvm::zip(callee->declaration->parameters(), argumentsOf(call))) {
      if (argument->IgnoreParens() == &part) return isKeptThrough(*parameter);
    }
    const bool givesNumber = call.isPRValue() && !call.getType()->isPointerType();
    return !isAccessor(*callee) || (!givesNumber && isKept(call));
  }

  const Unit& unit_;
  llvm::ArrayRef<const clang::Stmt*> statements_;
  Parents parents_;
  llvm::DenseSet<const Function*> known_;
  std::set<std::pair<const void*, const void*>> followed_;
};

}  // namespace

const clang::Stmt* keptAddressIn(const Unit& unit, llvm::ArrayRef<const clang::Stmt*> statements,
                                 const clang::VarDecl& variable) {
  Addresses addresses(unit, statements);
  addresses.know(unit.definitionOf(llvm::cast<clang::FunctionDecl>(variable.getParentFunctionOrMethod())));
  for (const clang::Stmt* statement : statements) {
    if (const clang::Stmt* kept = addresses.keptIn(statement, variable)) return kept;
  }
  return nullptr;
}

}  // namespace hipshift
