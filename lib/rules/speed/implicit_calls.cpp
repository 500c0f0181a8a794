#include "rules/speed/implicit_calls.h"

namespace hipshift {
namespace {

// What runs for an expression besides its children.
std::vector<const clang::Stmt*> impliedBy(const clang::Stmt& part) {
  std::vector<const clang::Stmt*> implied;
  const clang::CXXConstructorDecl* constructor = nullptr;
  if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&part)) implied = {argument->getExpr()};
  if (const auto* member = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&part)) implied = {member->getExpr()};
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&part)) implied = {list->getArrayFiller()};
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) constructor = made->getConstructor();
  if (const auto* made = llvm::dyn_cast<clang::CXXInheritedCtorInitExpr>(&part)) constructor = made->getConstructor();
  const clang::FunctionDecl* defined = nullptr;
  if (constructor != nullptr && !constructor->isTrivial() && constructor->hasBody(defined)) {
    for (const clang::CXXCtorInitializer* member : llvm::cast<clang::CXXConstructorDecl>(defined)->inits())
      implied.push_back(member->getInit());
    implied.push_back(defined->getBody());
  }
  std::erase(implied, nullptr);
  return implied;
}

class Search {
 public:
  explicit Search(const Unit& unit) : unit_(unit) {}

  void read(const Function& function) {
    const clang::FunctionDecl& declaration = *function.declaration;
    if (!function.onDevice || declaration.isTemplated()) return;
    if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(declaration) && declaration.isUsed())
      found.insert(&function);
    written_ = {function.statements.begin(), function.statements.end()};
    visit(declaration.getBody());
  }

  llvm::SetVector<const Function*> found;

 private:
  void visit(const clang::Stmt* part) {
    if (part == nullptr) return;
    const auto* call = llvm::dyn_cast<clang::CallExpr>(part);
    if (const Function* callee = call != nullptr ? unit_.definitionOf(call->getDirectCallee()) : nullptr;
        callee != nullptr && !written_.contains(call))
      found.insert(callee);
    for (const clang::Stmt* implied : impliedBy(*part)) {
      if (seen_.insert(implied).second) visit(implied);
    }
    const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(part);
    for (const clang::Stmt* child : part->children()) {
      if (lambda == nullptr || child != lambda->getBody()) visit(child);
    }
  }

  const Unit& unit_;
  llvm::DenseSet<const clang::Stmt*> written_;
  llvm::DenseSet<const clang::Stmt*> seen_;
};

bool namesObject(const clang::Stmt* code, llvm::DenseSet<const clang::Stmt*>& seen) {
  return anyIn(code, [&](const clang::Stmt& part) {
    return llvm::isa<clang::CXXThisExpr>(part) || llvm::any_of(impliedBy(part), [&](const clang::Stmt* implied) {
             return seen.insert(implied).second && namesObject(implied, seen);
           });
  });
}

}  // namespace

std::vector<const Function*> implicitlyCalledFunctions(const Unit& unit) {
  Search search(unit);
  for (const auto& part : unit.earlierFunctions()) {
    for (const Function& function : part) search.read(function);
  }
  for (const Function& function : unit.functions()) search.read(function);
  return {search.found.begin(), search.found.end()};
}

bool constructionNamesObject(const clang::Expr* initializer) {
  llvm::DenseSet<const clang::Stmt*> seen;
  return namesObject(initializer, seen);
}

}  // namespace hipshift
