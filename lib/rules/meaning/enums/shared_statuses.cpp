// In a host file that is not translated, a status of cuBLAS or cuSOLVER has CUDA's number. The linker keeps C++
// functions and variables of that type apart from the translated ones, but not those of C, and not fields. So a file
// that declares one of these gets a header which stops a program that mixes the two.
#include "program/suffixes.h"
#include "rules/meaning/enums/values.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool holdsStatus(const Unit& unit, clang::QualType type) {
  if (const RenumberedEnum* member = renumberedEnumOf(unit, type))
    return member->isStatus() && member->needsConversion();
  const auto holds = [&](clang::QualType part) { return holdsStatus(unit, part); };
  if (const auto* function = type->getAs<clang::FunctionProtoType>())
    return holds(function->getReturnType()) || llvm::any_of(function->param_types(), holds);
  if (const clang::QualType element = elementOf(type); !element.isNull()) return holds(element);
  const auto* container = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsRecordDecl());
  return container != nullptr &&
         llvm::any_of(container->getTemplateArgs().asArray(), [&](const clang::TemplateArgument& argument) {
           return argument.getKind() == clang::TemplateArgument::Type && holds(argument.getAsType());
         });
}

bool escapesLinker(const Unit& unit, const clang::DeclaratorDecl& declaration, FileId file) {
  if (llvm::isa<clang::FieldDecl>(declaration)) return !isUnit(sourceKindOf(unit.tree()[file].path));
  // A call through a table of methods names no function.
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration)) return method->isVirtual();
  return llvm::isa<clang::FunctionDecl, clang::VarDecl>(declaration) && !llvm::isa<clang::ParmVarDecl>(declaration) &&
         declaration.hasExternalFormalLinkage() && (unit.isC() || declaration.getDeclContext()->isExternCContext());
}

}  // namespace

void guardSharedStatuses(Unit& unit) {
  for (const auto* declaration : llvm::map_range(unit.declarations(), llvm::DynCastTo<clang::DeclaratorDecl>)) {
    if (declaration == nullptr || declaration->isInvalidDecl() || !holdsStatus(unit, declaration->getType())) continue;
    const auto place = unit.placeOfUse(declaration->getLocation());
    if (place && !unit.tree()[place->file].isExternal && escapesLinker(unit, *declaration, place->file))
      unit.insertBefore(Extent{place->file, {place->offset, place->offset}}, "", "hipshift/runtime/shared_status.h");
  }
}

}  // namespace hipshift
