// Finds how much shared memory each request asks for, over all instantiations. shared_memory.cpp judges that.
#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// The prelude does not know the size of CUB's storage, nor of the types that it declares on demand.
bool hasUnknownSize(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return false;
  return record->isInvalidDecl() || record->getName() == "__unknown" ||
         llvm::any_of(record->bases(),
                      [](const clang::CXXBaseSpecifier& base) { return hasUnknownSize(base.getType()); }) ||
         llvm::any_of(record->fields(), [](const clang::FieldDecl* field) {
           return field->getName() == "unknown_size_" || hasUnknownSize(field->getType());
         });
}

bool leansOnUnknownSize(const clang::Stmt* size, llvm::DenseSet<const clang::Decl*>& seen) {
  return anyIn(size, [&](const clang::Stmt& part) {
    if (const auto* measure = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&part))
      return hasUnknownSize(measure->getTypeOfArgument());
    const clang::ValueDecl* named = namedBy(&part);
    if (named == nullptr || !seen.insert(named).second) return false;
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(named);
    return leansOnUnknownSize(variable != nullptr ? variable->getAnyInitializer() : named->getBody(), seen);
  });
}

void measure(Unit& unit, const FilePlace& attribute, const clang::Expr& size) {
  // An instantiation has the value.
  if (size.isValueDependent() && !size.containsErrors()) return;
  const auto value = constantValueOf(*size.IgnoreParenImpCasts(), unit.context());
  FileFacts& facts = unit.factsOf(attribute.file);
  facts.noteSharedBytes(attribute.offset, value ? value->tryExtValue() : std::nullopt);
  if (llvm::DenseSet<const clang::Decl*> seen; value && leansOnUnknownSize(&size, seen))
    facts.noteSharedBytes(attribute.offset, std::nullopt);
}

}  // namespace

void measureSharedMemory(Unit& unit) {
  for (const Function& function : unit.functions()) {
    for (const clang::Stmt* call : function.statements) {
      if (!llvm::isa<clang::CallExpr, clang::RecoveryExpr>(call)) continue;
      // The size is the argument after the attribute.
      std::optional<FilePlace> attribute;
      for (const clang::Stmt* argument : call->children()) {
        if (attribute) measure(unit, *attribute, *llvm::cast<clang::Expr>(argument));
        const clang::ValueDecl* named = namedBy(argument);
        const bool raises =
            named != nullptr && named->getIdentifier() != nullptr && isSharedMemoryAttribute(named->getName());
        attribute = raises ? unit.placeOf(llvm::cast<clang::Expr>(argument)->IgnoreParenImpCasts()->getExprLoc())
                           : std::nullopt;
      }
    }
  }
}

}  // namespace hipshift
