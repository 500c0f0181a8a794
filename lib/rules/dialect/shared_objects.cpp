// The __shared__ variables that nvcc takes and Clang refuses: an object whose constructor does something, and dynamic
// shared memory that is not declared as an array without a size.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool doesNothing(const clang::Expr* initializer) {
  const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(initializer);
  if (construction == nullptr) return initializer == nullptr || initializer->containsErrors();
  const clang::CXXConstructorDecl* constructor = construction->getConstructor();
  if (constructor->isTrivial()) return true;
  const clang::FunctionDecl* definition = constructor->getDefinition();
  if (definition == nullptr) definition = constructor->getTemplateInstantiationPattern();
  // Of the library's constructors, the prelude has bodies for those that matter.
  if (definition == nullptr || definition->getBody() == nullptr) return true;
  return constructor->getNumParams() == 0 && definition->hasTrivialBody() &&
         llvm::all_of(llvm::cast<clang::CXXConstructorDecl>(definition)->inits(),
                      [](const clang::CXXCtorInitializer* member) { return doesNothing(member->getInit()); });
}

// A lambda sees a static variable without capturing it, but would copy what a reference names.
bool isCopiedByLambda(const Unit& unit, const clang::VarDecl& variable) {
  const Function* function = unit.definitionOf(llvm::dyn_cast<clang::FunctionDecl>(variable.getDeclContext()));
  return function != nullptr && llvm::any_of(Unit::reachedFrom({function}), [&](const Function* inner) {
           const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(inner->declaration);
           return method != nullptr && method->getParent()->isLambda() &&
                  method->getParent()->getLambdaCaptureDefault() != clang::LCD_ByRef &&
                  anyIn(method->getBody(), [&](const clang::Stmt& use) { return namedBy(&use) == &variable; });
         });
}

void refuse(Unit& unit, const clang::VarDecl& variable, const std::string& why, const std::string& nextStep) {
  const std::string name = variable.getNameAsString();
  unit.report(variable.getLocation(),
              {"shared-memory", Severity::Error, fmt::format("Clang refuses {}, {}", name, why), nextStep, name});
}

void refuseDynamic(Unit& unit, const clang::VarDecl& variable) {
  refuse(unit, variable, "since dynamic shared memory must be an array without a size", "declare it as one");
}

// `__shared__ Pair pairs[32];` becomes bytes and a reference to them; see <hipshift/memory/uninitialized.h>.
bool uninitialize(Unit& unit, const clang::VarDecl& variable) {
  clang::TypeLoc element = variable.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  const auto outermost = element.getAs<clang::ArrayTypeLoc>();
  clang::SourceLocation last = variable.getLocation();
  for (auto array = outermost; array; array = element.getAs<clang::ArrayTypeLoc>()) {
    last = array.getRBracketLoc();
    element = array.getElementLoc();
  }
  const auto type = unit.extentOf(element.getSourceRange(), variable.getLocation());
  const auto declarator = unit.extentOf({variable.getLocation(), last}, variable.getLocation());
  if (!type || !declarator || !variable.isLocalVarDecl() || isCopiedByLambda(unit, variable) ||
      unit.context().getBaseElementType(variable.getType()).hasQualifiers())
    return false;
  const std::string name = variable.getNameAsString();
  const Extent gapAndName{type->file, {type->range.end, static_cast<uint32_t>(declarator->range.begin + name.size())}};
  const llvm::StringRef rest = unit.textOf({type->file, {declarator->range.end, UINT32_MAX}});
  if (llvm::StringRef(unit.textOf(gapAndName)).ltrim() != name || !rest.ltrim().starts_with(";")) return false;
  return unit.replace(gapAndName, "") &&
         unit.wrap(Extent{type->file, {type->range.begin, declarator->range.end}}, "hipshift::Uninitialized<",
                   fmt::format("> {0}_room; auto& {0} = {0}_room.get()", name), "hipshift/memory/uninitialized.h");
}

// `extern __shared__ Workspace space;` becomes an array, and each use its first element. A size is just dropped.
bool makeUnsizedArray(Unit& unit, const clang::VarDecl& variable) {
  if (const auto array = variable.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc().getAs<clang::ArrayTypeLoc>())
    return unit.replace(unit.extentOf(array.getBracketsRange(), array.getLBracketLoc()), "[]");
  return unit.wrap(unit.extentOf(variable.getLocation()), "", "[]");
}

// The alignment of 16 that dynamic shared memory is given would lower a type's larger one.
void keepLargeAlignment(Unit& unit, const clang::VarDecl& variable) {
  const clang::QualType element = unit.context().getBaseElementType(variable.getType());
  if (element->isDependentType() || element->isIncompleteType() || variable.hasAttr<clang::AlignedAttr>()) return;
  if (const int64_t bytes = unit.context().getTypeAlignInChars(element).getQuantity(); bytes > 16)
    unit.insertBefore(unit.extentOf(variable.getLocation()), fmt::format("__attribute__((aligned({}))) ", bytes));
}

void indexUses(Unit& unit, const Function& function) {
  for (const auto* use : function.all<clang::DeclRefExpr>()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(use->getDecl());
    if (variable == nullptr || !variable->hasExternalStorage() || variable->isInvalidDecl() ||
        variable->getType()->isArrayType() || !isMarked(*variable, "shared"))
      continue;
    if (!unit.wrap(unit.extentOf(use->getLocation()), "", "[0]")) refuseDynamic(unit, *variable);
  }
}

}  // namespace

void rewriteSharedObjects(Unit& unit) {
  for (const Function& function : unit.functions()) {
    if (!function.isInstantiation) indexUses(unit, function);
  }
  for (const clang::Decl* declaration : unit.declarations()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (variable == nullptr || variable->isInvalidDecl() || !isMarked(*variable, "shared")) continue;
    if (variable->hasExternalStorage()) {
      keepLargeAlignment(unit, *variable);
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(variable->getLexicalDeclContext());
      if (variable->getType()->isIncompleteArrayType() || (function != nullptr && function->isTemplateInstantiation()))
        continue;
      if (!makeUnsizedArray(unit, *variable)) refuseDynamic(unit, *variable);
    } else if (!doesNothing(variable->getInit()) && unit.speaksFor(variable->getLocation()) &&
               !uninitialize(unit, *variable)) {
      refuse(unit, *variable, "a __shared__ variable whose type's constructor does something",
             "declare it on its own inside a function, and let that function's lambdas capture by reference");
    }
  }
}

}  // namespace hipshift
