#include "ast/standard_names.h"

#include <clang/AST/DeclTemplate.h>

#include <utility>

namespace hipshift {

void StandardNames::note(const clang::Decl& declaration) {
  const auto* directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(&declaration);
  if (directive != nullptr && directive->getNominatedNamespace()->isStdNamespace())
    used_ = const_cast<clang::NamespaceDecl*>(directive->getNominatedNamespace());
  if (llvm::isa<clang::VarDecl, clang::TagDecl, clang::ClassTemplateDecl, clang::FunctionDecl>(declaration))
    globals_.emplace_back(llvm::cast<clang::NamedDecl>(&declaration));
  if (used_ == nullptr) return;
  for (const clang::NamedDecl* own : std::exchange(globals_, {})) {
    if (!own->getDeclContext()->isTranslationUnit()) continue;
    for (clang::NamedDecl* standard : llvm::to_vector(used_->lookup(own->getDeclName()))) {
      // Functions overload each other.
      const bool areFunctions =
          own->isFunctionOrFunctionTemplate() && standard->getUnderlyingDecl()->isFunctionOrFunctionTemplate();
      if (!areFunctions && standard->getLexicalDeclContext()->containsDecl(standard))
        standard->getLexicalDeclContext()->removeDecl(standard);
    }
  }
}

}  // namespace hipshift
