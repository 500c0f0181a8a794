// Says, for ownership.h, what the names mean that both CUDA and the program may declare.
#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

const clang::DeclContext* scopeOf(const clang::Decl& declaration) {
  const clang::DeclContext* scope = declaration.getDeclContext()->getRedeclContext();
  while (scope->isNamespace() && llvm::cast<clang::NamespaceDecl>(scope)->isAnonymousNamespace())
    scope = scope->getParent()->getRedeclContext();
  return scope->getPrimaryContext();
}

Home homeOf(const clang::NamedDecl& declaration) {
  const clang::DeclContext* scope = scopeOf(declaration);
  if (declaration.isTemplateParameter() || llvm::isa<clang::ParmVarDecl>(declaration) || scope->isFunctionOrMethod())
    return Home::Local;
  if (scope->isTranslationUnit()) return Home::Global;
  return scope->isNamespace() ? Home::Namespace : Home::Member;
}

// `struct cudaArray* p` declares the type only because the toolkit's header is absent.
bool isOnlyMentioned(const clang::NamedDecl& declaration) {
  const auto* tag = llvm::dyn_cast<clang::TagDecl>(declaration.getCanonicalDecl());
  return tag != nullptr && tag->getDefinition() == nullptr && !tag->isFreeStanding();
}

bool mayRestate(const clang::NamedDecl& declaration) {
  if (const clang::FunctionDecl* function = declaration.getAsFunction())
    return !function->isThisDeclarationADefinition();
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration)) return !tag->isThisDeclarationADefinition();
  const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration);
  if (alias == nullptr) return false;
  // `typedef struct Name {...} Alias;` makes a type of the program's own.
  const clang::TagDecl* tag = alias->getUnderlyingType()->getAsTagDecl();
  return tag == nullptr || !tag->isCompleteDefinition() || !tag->isEmbeddedInDeclarator();
}

using NamesByScope = llvm::DenseMap<const clang::DeclContext*, std::set<OwnName>>;

// For uses that are not in the AST: the stretches of text in which the names of each scope are visible.
void noteVisibility(Unit& unit, const NamesByScope& names) {
  for (const clang::Decl* declaration : unit.declarations()) {
    const auto* block = llvm::dyn_cast<clang::DeclContext>(declaration);
    if (block == nullptr) continue;
    // The body of `S::f` also sees the names of S.
    const clang::DeclContext* around = declaration->getLexicalDeclContext()->getPrimaryContext();
    for (; block != nullptr && block->getPrimaryContext() != around; block = block->getParent()) {
      const auto found = names.find(block->getPrimaryContext());
      if (found == names.end()) continue;
      const auto begin = unit.placeOfUse(declaration->getBeginLoc());
      const auto end = unit.placeOfUse(declaration->getEndLoc());
      if (!begin || !end || begin->file != end->file) continue;
      for (OwnName name : found->second) {
        name.visibleIn = {begin->offset, end->offset};
        unit.factsOf(begin->file).ownNames.insert(std::move(name));
      }
    }
  }
}

}  // namespace

void findOwnNames(Unit& unit) {
  NamesByScope names;
  for (const auto& [location, declaration] : unit.names()) {
    const auto place = unit.placeOf(location);
    if (!place) continue;
    if (declaration == nullptr) {
      unit.factsOf(place->file).noteName(place->offset, {Home::Member});
      continue;
    }
    const bool declares = declaration->getLocation() == location && !isOnlyMentioned(*declaration);
    const bool isToolkits = !unit.isUsers(*declaration->getCanonicalDecl()) || isOnlyMentioned(*declaration);
    const Home home = isToolkits ? Home::Global : homeOf(*declaration);
    unit.factsOf(place->file).noteName(place->offset, {home, declares});
    if (!declares || unit.branchAt(location).isAmdOnly()) continue;
    const auto* tag = llvm::dyn_cast<clang::TagDecl>(declaration);
    const OwnName own{declaration->getNameAsString(), homeOf(*declaration), mayRestate(*declaration),
                      tag != nullptr && tag->getDefinition() == nullptr};
    if (own.home != Home::Local) unit.ownNames().insert(own);
    if (own.home != Home::Global && !scopeOf(*declaration)->isTranslationUnit())
      names[scopeOf(*declaration)].insert(own);
  }
  if (!names.empty()) noteVisibility(unit, names);
}

}  // namespace hipshift
