#include "ast/functors.h"

#include <clang/Sema/Sema.h>

#include "ast/unit.h"

namespace hipshift {
namespace {

void use(clang::Sema& sema, clang::FunctionDecl& function) {
  function.setIsUsed();
  sema.PendingInstantiations.emplace_back(&function, function.getLocation());
}

// Clang cannot instantiate its members for types that are still open.
bool hasLocalClass(const clang::FunctionTemplateDecl& generic) {
  const clang::FunctionTemplateDecl* written = generic.getInstantiatedFromMemberTemplate();
  return written == nullptr || anyIn(written->getTemplatedDecl()->getBody(), [](const clang::Stmt& part) {
           const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&part);
           return llvm::isa<clang::LambdaExpr>(part) ||
                  (declarations != nullptr && llvm::any_of(declarations->decls(), llvm::IsaPred<clang::TagDecl>));
         });
}

}  // namespace

void Functors::noteClass(clang::Sema& sema, const clang::CXXRecordDecl& type) {
  const auto isHostsOrOwn = [&](const clang::Sema::CodeSynthesisContext& step) {
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(step.Entity);
    return step.Entity == &type ||
           (function != nullptr && !function->hasAttr<clang::CUDAGlobalAttr>() && !spacesOf(*function).device);
  };
  if (type.isInvalidDecl() || type.getTemplateInstantiationPattern() == nullptr ||
      !llvm::all_of(sema.CodeSynthesisContexts, isHostsOrOwn))
    return;
  for (clang::Decl* member : type.decls()) {
    clang::FunctionDecl* method = member->getAsFunction();
    if (method == nullptr || method->getOverloadedOperator() != clang::OO_Call || !spacesOf(*method).device ||
        method->isDeleted())
      continue;
    if (clang::FunctionTemplateDecl* generic = method->getDescribedFunctionTemplate()) {
      genericOperators_.push_back(generic);
    } else {
      use(sema, *method);
    }
  }
}

void Functors::useGenericOperators(clang::Sema& sema) {
  for (clang::FunctionTemplateDecl* generic : std::exchange(genericOperators_, {})) {
    if (llvm::any_of(generic->specializations(), [](const clang::FunctionDecl* each) { return each->isUsed(); }) ||
        hasLocalClass(*generic))
      continue;
    const auto* own =
        clang::TemplateArgumentList::CreateCopy(sema.Context, generic->getInjectedTemplateArgs(sema.Context));
    if (clang::FunctionDecl* made = sema.InstantiateFunctionDeclaration(generic, own, generic->getLocation()))
      use(sema, *made);
  }
}

}  // namespace hipshift
