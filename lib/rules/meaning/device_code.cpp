#include "rules/meaning/device_code.h"

#include <set>

#include "program/suffixes.h"

namespace hipshift {

std::vector<const Function*> curableFunctions(const Unit& unit) {
  const clang::SourceManager& sources = unit.sources();
  const clang::IdentifierInfo* ownNamespace = &unit.context().Idents.get("hipshift");
  const std::vector<ParsedToken>& tokens = unit.log().tokens;
  std::set<clang::SourceLocation> lowered;
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (tokens[at].name == ownNamespace && tokens[at + 2].name != nullptr && tokens[at + 2].name->isStr("ptx"))
      lowered.insert(sources.getExpansionLoc(tokens[at].location));
  }
  std::vector<const Function*> functions = unit.deviceFunctions();
  std::erase_if(functions, [&](const Function* function) {
    const clang::Decl* outermost = function->declaration;
    while (const clang::DeclContext* outer = outermost->getParentFunctionOrMethod())
      outermost = llvm::cast<clang::Decl>(outer);
    const clang::Stmt* body = outermost->getBody();
    const clang::CharSourceRange written = sources.getExpansionRange(
        clang::SourceRange(outermost->getLocation(), body != nullptr ? body->getEndLoc() : outermost->getEndLoc()));
    const auto first = lowered.lower_bound(written.getBegin());
    return first != lowered.end() && *first <= written.getEnd();
  });
  return functions;
}

bool isExported(const Function& function) {
  const clang::FunctionDecl& declaration = *function.declaration;
  return !function.isKernel && !function.isInstantiation && declaration.isExternallyVisible() &&
         !declaration.isInlined() && !declaration.isTemplated() && !declaration.hasAttr<clang::AlwaysInlineAttr>();
}

bool isMeantForOtherUnits(const Unit& unit, const Function& function) {
  const auto place = unit.placeOfUse(function.declaration->getLocation());
  const auto first = unit.placeOfUse(function.declaration->getFirstDecl()->getLocation());
  if (!isExported(function) || !place || !first || !unit.tree()[place->file].includers.empty() ||
      !isUnit(sourceKindOf(unit.tree()[place->file].path)))
    return false;
  return first->file != place->file || llvm::none_of(unit.functions(), [](const Function& other) {
           return other.declaration->isMain() || other.isKernel;
         });
}

std::string importedBy(const Unit& unit, const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  const bool leaves = callee != nullptr && !callee->isDefined() && !callee->isPureVirtual() &&
                      callee->getTemplateInstantiationPattern() == nullptr && spacesOf(*callee).device &&
                      unit.isUsers(*callee->getFirstDecl());
  return leaves ? callee->getQualifiedNameAsString() : "";
}

const clang::Expr* wrappedIn(const clang::Stmt* expression) {
  const auto* value = llvm::dyn_cast_or_null<clang::Expr>(expression);
  const auto* call = value != nullptr ? llvm::dyn_cast<clang::CallExpr>(value->IgnoreImplicit()) : nullptr;
  const bool isWrapper = call != nullptr && call->getNumArgs() == 1 &&
                         llvm::is_contained({"clampedShift", "rotatingShift", "clampedInPlace", "saturated",
                                             "saturating", "lowestLaneWins", "truth"},
                                            calleeName(*call));
  return isWrapper ? call->getArg(0) : nullptr;
}

void appendParts(const clang::Stmt* statement, std::vector<const clang::Stmt*>& parts) {
  if (statement == nullptr) return;
  parts.push_back(statement);
  const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(statement);
  for (const clang::Stmt* child : statement->children()) {
    if (lambda == nullptr || child != lambda->getBody()) appendParts(child, parts);
  }
}

std::vector<const clang::Stmt*> partsOf(const clang::FunctionDecl& function) {
  std::vector<const clang::Stmt*> parts;
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits())
      appendParts(initializer->getInit(), parts);
  }
  appendParts(function.getBody(), parts);
  return parts;
}

std::optional<Extent> extentAround(const Unit& unit, const clang::Expr& operand, clang::SourceLocation operation) {
  auto extent = unit.extentOf(operand.getSourceRange(), operation);
  while (!extent && operation.isMacroID()) {
    operation = unit.sources().getImmediateExpansionRange(operation).getBegin();
    extent = unit.extentOf(operand.getSourceRange(), operation);
  }
  return extent;
}

void needHeader(Unit& unit, clang::SourceLocation token, const char* header) {
  if (const auto place = unit.placeOfUse(token))
    unit.factsOf(place->file).fixes.insert({.range = {place->offset, place->offset}, .header = header});
}

}  // namespace hipshift
