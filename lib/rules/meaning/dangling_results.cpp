// A device function that returns the address of its own local, alone or inside an object. See
// <hipshift/memory/room.h>.
#include <fmt/core.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/local_addresses.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/memory/room.h";

llvm::SetVector<const clang::VarDecl*> returnedLocalsOf(const Function& function) {
  const clang::QualType type = function.declaration->getReturnType();
  llvm::SetVector<const clang::VarDecl*> locals;
  if (!holdsAddress(type)) return locals;
  const Addresses addresses(*function.declaration);
  for (const auto* result : function.all<clang::ReturnStmt>()) {
    const clang::Expr* value = result->getRetValue();
    if (value != nullptr) locals.insert(type->isReferenceType() ? addresses.around(value) : addresses.in(value));
  }
  locals.remove(nullptr);
  return locals;
}

void refuse(Unit& unit, clang::SourceLocation at) {
  unit.report(at, {"behaviour-differs", Severity::Error,
                   "the address of a local outlives its function here, and Clang drops what was stored there",
                   "return the value, or let the caller pass a place for it", "dangling"});
}

bool moveToCaller(Unit& unit, const Function& function, const clang::VarDecl& local) {
  const clang::FunctionDecl* pattern = function.declaration->getTemplateInstantiationPattern();
  const clang::FunctionDecl& written = pattern != nullptr ? *pattern : *function.declaration;
  const clang::DeclStmt* declares = nullptr;
  for (const auto* block : function.all<clang::CompoundStmt>()) {
    for (const auto* statement : llvm::map_range(block->body(), llvm::DynCastTo<clang::DeclStmt>)) {
      if (statement != nullptr && statement->isSingleDecl() && statement->getSingleDecl() == &local)
        declares = statement;
    }
  }
  const clang::FunctionTypeLoc type = written.getFunctionTypeLoc();
  const auto isOpen = [](const clang::ParmVarDecl* each) { return each->isParameterPack() || each->hasDefaultArg(); };
  if (declares == nullptr || !type || written.getIdentifier() == nullptr || written.getPreviousDecl() != nullptr ||
      written.isVariadic() ||
      (llvm::isa<clang::CXXMethodDecl>(written) && llvm::cast<clang::CXXMethodDecl>(written).isVirtual()) ||
      written.isConstexprSpecified() || llvm::any_of(written.parameters(), isOpen) || local.getLocation().isMacroID() ||
      type.getRParenLoc().isMacroID() || declares->getEndLoc().isMacroID())
    return false;
  const std::string name = local.getNameAsString();
  const auto parameters = unit.extentOf(type.getParensRange(), type.getLParenLoc());
  if (!parameters || (written.param_empty() && unit.textOf(*parameters) != "()")) return false;
  return unit.insertBefore(
             unit.extentOf(type.getRParenLoc()),
             fmt::format("{}hipshift::Room& hipshiftRoom = hipshift::Room().lent()", written.param_empty() ? "" : ", "),
             kHeader) &&
         unit.wrap(unit.extentOf(local.getLocation()), "", "_made") &&
         unit.wrap(unit.extentOf(declares->getEndLoc()), "",
                   fmt::format(" auto& {0} = hipshiftRoom.keep({0}_made);", name));
}

bool lendRoom(Unit& unit, const Function& caller, const clang::CallExpr& call) {
  const auto passesOn = [&](const clang::ReturnStmt* result) {
    return anyIn(result, [&](const clang::Stmt& part) { return &part == &call; });
  };
  const clang::SourceLocation brace = caller.declaration->getBody()->getBeginLoc();
  const clang::SourceLocation end = call.getRParenLoc();
  if (brace.isMacroID() || unit.sources().isMacroBodyExpansion(end) ||
      (holdsAddress(caller.declaration->getReturnType()) && llvm::any_of(caller.all<clang::ReturnStmt>(), passesOn)))
    return false;
  const std::string room = fmt::format("hipshiftRoom{}_{}", unit.sources().getSpellingLineNumber(end),
                                       unit.sources().getSpellingColumnNumber(end));
  return unit.insertBefore(unit.extentOf(end), (call.getNumArgs() == 0 ? "" : ", ") + room) &&
         unit.wrap(unit.extentOf(brace), "", " hipshift::Room " + room + ";", kHeader);
}

}  // namespace

void keepReturnedLocals(Unit& unit) {
  llvm::DenseMap<const Function*, bool> needsRoom;
  const auto cure = [&](const Function& function) {
    const auto [known, isNew] = needsRoom.try_emplace(&function, false);
    if (!isNew) return known->second;
    const auto locals = returnedLocalsOf(function);
    if (locals.empty()) return false;
    if (locals.size() == 1 && moveToCaller(unit, function, *locals.front())) return known->second = true;
    refuse(unit, locals.front()->getLocation());
    return false;
  };
  for (const Function* caller : unit.deviceFunctions()) {
    for (const auto* call : caller->all<clang::CallExpr>()) {
      const Function* callee = unit.definitionOf(call->getDirectCallee());
      if (callee != nullptr && callee->onDevice && cure(*callee) && !lendRoom(unit, *caller, *call))
        refuse(unit, call->getBeginLoc());
    }
  }
}

}  // namespace hipshift
