#include "ast/functors.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Sema/Sema.h>

#include "ast/unit.h"

namespace hipshift {
namespace {

class Arguments : public clang::DynamicRecursiveASTVisitor {
 public:
  explicit Arguments(clang::Sema& sema) : sema_(sema) {}

  bool VisitExpr(clang::Expr* expression) override {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(expression);
    if (call != nullptr ? call->getDirectCallee() != nullptr : !llvm::isa<clang::RecoveryExpr>(expression)) return true;
    for (clang::Stmt* part : expression->children()) {
      const auto* argument = llvm::dyn_cast_or_null<clang::Expr>(part);
      if (argument != nullptr && !argument->getType().isNull())
        use(argument->getType()->getAsCXXRecordDecl(), *argument);
    }
    return true;
  }

 private:
  void use(const clang::CXXRecordDecl* type, const clang::Expr& argument) {
    if (type == nullptr || !type->hasDefinition() || type->isDependentContext() || type->isInvalidDecl()) return;
    for (clang::CXXMethodDecl* method : type->getDefinition()->methods()) {
      if (method->getOverloadedOperator() == clang::OO_Call && spacesOf(*method).device && !method->isDeleted())
        sema_.MarkFunctionReferenced(argument.getExprLoc(), method);
    }
  }

  clang::Sema& sema_;
};

}  // namespace

void useFunctorsIn(clang::Decl& declaration, clang::Sema& sema) { Arguments(sema).TraverseDecl(&declaration); }

}  // namespace hipshift
