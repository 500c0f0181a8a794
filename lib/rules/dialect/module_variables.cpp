// A program asks NVRTC's module for any device variable by its name. Clang drops an unused one, and takes a static one
// for a constant that nobody sets.
#include "ast/unit.h"
#include "program/run_time_units.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool isModuleVariable(const Unit& unit, const clang::VarDecl& variable) {
  if (!variable.isFileVarDecl() || variable.isStaticDataMember() || variable.isTemplated() || variable.isConstexpr() ||
      variable.getType().isConstQualified() || variable.hasExternalStorage() || variable.isInAnonymousNamespace() ||
      isMarked(variable, "shared"))
    return false;
  return variable.hasAttr<clang::AnnotateAttr>() || isDeviceByDefault(unit.tree());
}

clang::SourceLocation staticKeywordOf(const Unit& unit, const clang::VarDecl& variable) {
  if (variable.getStorageClass() != clang::SC_Static) return {};
  const std::vector<ParsedToken>& tokens = unit.log().tokens;
  const auto name = llvm::find_if(llvm::reverse(tokens),
                                  [&](const ParsedToken& token) { return token.location == variable.getLocation(); });
  const auto keyword =
      std::find_if(name, tokens.rend(), [](const ParsedToken& token) { return token.kind == clang::tok::kw_static; });
  return keyword != tokens.rend() ? keyword->location : clang::SourceLocation();
}

}  // namespace

void exportModuleVariables(Unit& unit) {
  if (!isCompiledAtRunTime(unit.tree())) return;
  for (const clang::Decl* declaration : unit.declarations()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (variable == nullptr || !isModuleVariable(unit, *variable)) continue;
    // A macro that says `static` may serve functions and members too. A name expression then reaches the variable.
    const clang::SourceLocation keyword = staticKeywordOf(unit, *variable);
    if (keyword.isMacroID()) continue;
    if (keyword.isValid()) unit.replace(unit.extentOf(keyword), "");
    if (variable->getLocation().isFileID()) unit.wrap(unit.extentOf(variable->getLocation()), "", " [[gnu::used]]");
  }
}

}  // namespace hipshift
