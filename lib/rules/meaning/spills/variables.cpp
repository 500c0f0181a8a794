// An `extern __shared__` array becomes hipshift::spillable(array): once, for a reference that takes its name, or else
// at each use. The reference is better, since it also serves uses that the parse did not see.
#include <fmt/core.h>

#include "rules/meaning/spills/spills.h"

namespace hipshift::spills {
namespace {

constexpr const char* kHeader = "hipshift/spill/room.h";

// Unlike the array, a reference must be captured.
bool seesReference(const clang::DeclContext* scope, const clang::DeclContext* home) {
  for (; scope != home; scope = scope->getParent()->getParent()) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(scope);
    if (method == nullptr || !method->getParent()->isLambda() ||
        method->getParent()->getLambdaCaptureDefault() != clang::LCD_ByRef)
      return false;
  }
  return true;
}

std::optional<Extent> extentOfUse(const Unit& unit, const clang::DeclRefExpr& use) {
  return unit.extentOf(use.getSourceRange(), use.getLocation());
}

}  // namespace

bool isDynamicShared(const clang::ValueDecl* declaration) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(declaration);
  return variable != nullptr && variable->hasExternalStorage() && isMarked(*variable, "shared");
}

Variables::Variables(const Unit& unit, const Contents& contents) : unit_(unit) {
  for (const clang::Decl* declaration : contents.declarations) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration); isDynamicShared(variable)) {
      const Function* home = unit.definitionOf(llvm::dyn_cast<clang::FunctionDecl>(variable->getLexicalDeclContext()));
      if (home == nullptr || !home->isInstantiation) variables_.try_emplace(variable);
    }
    if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(declaration)) {
      std::vector<const clang::Stmt*> parts;
      anyIn(field->getInClassInitializer(), [&](const clang::Stmt& part) { return parts.push_back(&part), false; });
      readUses(parts, field->getParent());
    }
  }
  for (const Function* function : contents.functions) {
    if (!function->isInstantiation) readUses(function->statements, function->declaration);
  }
  for (auto& [declaration, variable] : variables_) placeReference(*declaration, variable);
}

void Variables::readUses(llvm::ArrayRef<const clang::Stmt*> statements, const clang::DeclContext* scope) {
  const clang::Expr* redirected = nullptr;
  for (const clang::Stmt* statement : statements) {
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(statement); call != nullptr && call->getNumArgs() == 1 &&
                                                                       calleeName(*call) == "spillable" &&
                                                                       unit_.targetsOf(*call).empty())
      redirected = call->getArg(0);
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(statement);
    if (name == nullptr || !isDynamicShared(name->getDecl())) continue;
    const bool isRedirected = anyIn(redirected, [&](const clang::Stmt& part) { return &part == name; });
    variables_[llvm::cast<clang::VarDecl>(name->getDecl())].uses.push_back({name, scope, isRedirected});
  }
}

void Variables::placeReference(const clang::VarDecl& declaration, Variable& variable) const {
  const clang::DeclContext* scope = declaration.getLexicalDeclContext();
  const Function* home = unit_.definitionOf(llvm::dyn_cast<clang::FunctionDecl>(scope));
  // No jump may pass a reference.
  if (home == nullptr || !home->all<clang::GotoStmt>().empty() ||
      llvm::any_of(variable.uses, [&](const Use& use) { return use.isRedirected || !seesReference(use.scope, scope); }))
    return;
  for (const auto* block : home->all<clang::CompoundStmt>()) {
    if (llvm::any_of(block->body(), llvm::IsaPred<clang::SwitchCase>)) continue;
    for (const clang::Stmt* statement : block->body()) {
      const auto* declares = llvm::dyn_cast<clang::DeclStmt>(statement);
      if (declares == nullptr || !llvm::is_contained(declares->decls(), &declaration)) continue;
      // In a macro, other uses of it might need the array itself.
      if (!declaration.getLocation().isFileID() || !declares->getEndLoc().isFileID()) return;
      if (const auto end = unit_.extentOf(declares->getEndLoc()); isEditable(unit_, end)) variable.semicolon = end;
    }
  }
}

std::string Variables::obstacleIn(const std::vector<const Function*>& functions) const {
  const auto isReached = [&](const Use& use) {
    return llvm::any_of(functions, [&](const Function* function) {
      const auto* written = llvm::dyn_cast<clang::FunctionDecl>(use.scope);
      return written == nullptr || function->declaration->getBody()->getBeginLoc() == written->getBody()->getBeginLoc();
    });
  };
  std::string obstacle;
  for (const auto& [declaration, variable] : variables_) {
    if (variable.semicolon) continue;
    const auto* home = llvm::dyn_cast<clang::FunctionDecl>(declaration->getLexicalDeclContext());
    const bool mayHaveLostUse = llvm::any_of(functions, [&](const Function* function) {
      return !function->problem.empty() &&
             (home == nullptr || home->getBody() == nullptr ||
              function->declaration->getBody()->getBeginLoc() == home->getBody()->getBeginLoc());
    });
    const bool hasFixedUse = llvm::any_of(variable.uses, [&](const Use& use) {
      return !use.isRedirected && !isEditable(unit_, extentOfUse(unit_, *use.name)) && isReached(use);
    });
    // The variables come in no fixed order.
    if (mayHaveLostUse || hasFixedUse)
      obstacle = std::max(obstacle, fmt::format("not every use of `{}` can be edited", declaration->getName().str()));
  }
  return obstacle;
}

void Variables::redirect(Unit& unit,
                         llvm::function_ref<bool(const clang::DeclContext*, clang::SourceLocation)> stays) const {
  for (const auto& [declaration, variable] : variables_) {
    for (const auto& place : {unit.placeOf(declaration->getLocation()), unit.placeOfUse(declaration->getLocation())}) {
      if (place) unit.factsOf(place->file).dynamicShared.insert(place->offset);
    }
    if (!variable.semicolon) {
      for (const Use& use : variable.uses) {
        if (!use.isRedirected && !stays(use.scope, use.name->getLocation()))
          unit.wrap(extentOfUse(unit, *use.name), "hipshift::spillable(", ")", kHeader);
      }
    } else if (!stays(declaration->getLexicalDeclContext(), declaration->getLocation())) {
      const std::string name = declaration->getNameAsString();
      unit.replace(unit.extentOf(declaration->getLocation()), name + "_in_lds");
      unit.wrap(variable.semicolon, "", fmt::format(" auto& {0} = hipshift::spillable({0}_in_lds);", name), kHeader);
    }
  }
}

}  // namespace hipshift::spills
