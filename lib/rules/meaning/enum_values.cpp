#include "rules/meaning/enum_values.h"

#include "mapping/cuda_declarations.h"

namespace hipshift {
namespace {

// By their names in HIP, which the several names of one number share.
llvm::StringMap<const RenumberedEnum*> findMovedMembers(const Unit& unit) {
  llvm::StringMap<const RenumberedEnum*> members;
  for (const RenumberedEnum& type : renumberedEnums()) {
    for (const auto& [number, name] : type.moved) {
      const Entry* entry = unit.mappings().find(name, {});
      if (entry != nullptr && entry->hip) members[*entry->hip] = &type;
    }
  }
  return members;
}

}  // namespace

const RenumberedEnum* renumberedEnumOf(const Unit& unit, clang::QualType type) {
  while (const auto* alias = type.getNonReferenceType()->getAs<clang::TypedefType>()) {
    if (!unit.isUsers(*alias->getDecl())) return renumberedEnum(alias->getDecl()->getName());
    type = alias->desugar();
  }
  const clang::EnumDecl* tag = type->getAsEnumDecl();
  return tag != nullptr && tag->getIdentifier() != nullptr && !unit.isUsers(*tag) ? renumberedEnum(tag->getName())
                                                                                  : nullptr;
}

const RenumberedEnum* EnumValues::of(const clang::Expr& value) const {
  const clang::Expr* plain = value.IgnoreUnlessSpelledInSource();
  if (const RenumberedEnum* type = renumberedEnumOf(unit_, plain->getType())) return type;
  const auto ofEither = [&](const clang::Expr* first, const clang::Expr* second) {
    const RenumberedEnum* type = of(*first);
    return type != nullptr ? type : of(*second);
  };
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(plain))
    return ofEither(choice->getTrueExpr(), choice->getFalseExpr());
  if (const auto operation = asBinaryOperation(plain))
    return operation->kind == clang::BO_Assign ? of(*operation->left) : nullptr;
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(plain)) return ofResult(*call);
  const clang::ValueDecl* name = namedBy(plain);
  return name != nullptr ? ofName(*name) : nullptr;
}

bool EnumValues::bind(const clang::ParmVarDecl& parameter, const RenumberedEnum& type) {
  return parameters_.try_emplace(&parameter, &type).second;
}

const RenumberedEnum* EnumValues::ofName(const clang::ValueDecl& name) const {
  if (!unit_.isUsers(name)) {
    if (!llvm::isa<clang::EnumConstantDecl>(name)) return nullptr;
    const Entry* entry = unit_.mappings().find(name.getName(), {});
    return unit_.remembered<findMovedMembers>().lookup(entry != nullptr && entry->hip ? *entry->hip : name.getName());
  }
  if (llvm::isa<clang::ParmVarDecl>(name)) return parameters_.lookup(&name);
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&name);
  if (variable == nullptr || variable->getType()->getContainedAutoType() == nullptr || !variable->hasInit() ||
      !beingFollowed_.insert(variable).second)
    return nullptr;
  const RenumberedEnum* type = of(*variable->getInit());
  beingFollowed_.erase(variable);
  return type;
}

const RenumberedEnum* EnumValues::ofResult(const clang::CallExpr& call) const {
  const llvm::StringRef callee = toolkitCallee(unit_, call);
  if (!isOfLibraryWithMovedStatuses(callee)) return nullptr;
  const CudaDeclaration* declaration = cudaDeclaration(callee);
  return declaration != nullptr && !declaration->calls.empty() ? renumberedEnum(declaration->calls.front().result)
                                                               : nullptr;
}

}  // namespace hipshift
