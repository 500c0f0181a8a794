#include "rules/meaning/enums/values.h"

#include <clang/AST/ASTLambda.h>

#include "ast/toolkit_names.h"
#include "rules/meaning/host_statements.h"

namespace hipshift {
namespace {

// By their names in HIP, which the several names of one number share.
llvm::StringMap<const RenumberedEnum*> findMovedMembers(const Unit& unit) {
  llvm::StringMap<const RenumberedEnum*> members;
  for (const RenumberedEnum& type : renumberedEnums()) {
    for (const auto& [number, name] : type.moved) {
      if (const Entry* entry = mappedEntry(unit, name)) members[entry->hip.value_or("")] = &type;
    }
  }
  return members;
}

// By name, unless another field has the name too.
llvm::DenseMap<clang::DeclarationName, const RenumberedEnum*> findFields(const Unit& unit) {
  llvm::DenseMap<clang::DeclarationName, const RenumberedEnum*> fields;
  for (const auto* field : llvm::map_range(unit.declarations(), llvm::DynCastTo<clang::FieldDecl>)) {
    if (field == nullptr) continue;
    const RenumberedEnum* type = renumberedEnumOf(unit, field->getType());
    const auto known = fields.try_emplace(field->getDeclName(), type).first;
    if (known->second != type) known->second = nullptr;
  }
  return fields;
}

// A pointer whose type comes from the prelude's function, which has no true parameters.
bool pointsToToolkits(const clang::Expr& callee) {
  const clang::QualType type = callee.getType()->getPointeeType();
  const auto* function = type.isNull() ? nullptr : type->getAs<clang::FunctionProtoType>();
  return function != nullptr && function->isVariadic() && function->getNumParams() == 0;
}

const clang::ValueDecl* variableOrField(const clang::Expr& place) {
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(&plainOf(place));
  return member != nullptr ? member->getMemberDecl() : namedBy(&place);
}

}  // namespace

const Entry* mappedEntry(const Unit& unit, std::string_view name) {
  const Entry* entry = unit.mappings().find(name, {});
  return entry != nullptr && entry->hip ? entry : nullptr;
}

bool isConverted(const clang::Expr& value) {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&plainOf(value));
  return call != nullptr &&
         llvm::is_contained({"__meantMember", "__rocmNumber", "__memberOrNumber"}, calleeName(*call));
}

bool isConversion(llvm::StringRef function) {
  return llvm::is_contained({"__meantMember", "__rocmNumber", "__cudaNumber", "__memberOrNumber"}, function);
}

bool takesArgumentsAsNumbers(llvm::StringRef function, size_t index) {
  return function.ends_with("printf") || llvm::is_contained({"to_string", "exit", "_exit", "syslog"}, function) ||
         (function == "TORCH_CHECK" && index > 0);
}

void forEachStatement(const Unit& unit, llvm::function_ref<void(const clang::Stmt&, const Function*)> visit) {
  for (const Function& function : unit.functions()) {
    for (const clang::Stmt* statement : function.statements) visit(*statement, &function);
  }
  forEachPartOfInitializers(unit, [&](const clang::Stmt& part) { visit(part, nullptr); });
  for (const auto* cast :
       llvm::map_range(unit.statementsOutsideFunctions(), llvm::DynCastTo<clang::ImplicitCastExpr>)) {
    if (cast != nullptr && cast->getSubExpr()->getType()->isEnumeralType()) visit(*cast, nullptr);
  }
}

EnumValues::EnumValues(const Unit& unit) : unit_(unit) {
  forEachStatement(unit, [&](const clang::Stmt& statement, const Function* /*owner*/) {
    const auto* address = llvm::dyn_cast<clang::UnaryOperator>(&statement);
    if (address != nullptr && address->getOpcode() == clang::UO_AddrOf)
      addressed_.insert(variableOrField(*address->getSubExpr()));
  });
  addressed_.erase(nullptr);
}

const RenumberedEnum* renumberedEnumOf(const Unit& unit, clang::QualType type) {
  while (const auto* alias = type.getNonReferenceType()->getAs<clang::TypedefType>()) {
    if (!unit.isUsers(*alias->getDecl())) return renumberedEnum(alias->getDecl()->getName());
    type = alias->desugar();
  }
  const clang::EnumDecl* tag = type.getNonReferenceType()->getAsEnumDecl();
  return tag != nullptr && tag->getIdentifier() != nullptr && !unit.isUsers(*tag) ? renumberedEnum(tag->getName())
                                                                                  : nullptr;
}

const RenumberedEnum* EnumValues::of(const clang::Expr& value) const {
  const clang::Expr* plain = &plainOf(value);
  const clang::ValueDecl* name = namedBy(plain);
  if (llvm::isa_and_nonnull<clang::EnumConstantDecl>(name)) return ofName(*name);
  if (const RenumberedEnum* type = renumberedEnumOf(unit_, plain->getType())) return type;
  // A generic lambda that only the library calls has no instantiation.
  if (const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(plain))
    return unit_.remembered<findFields>().lookup(member->getMember());
  for (const clang::Expr* side : sidesOf(value)) {
    if (const RenumberedEnum* type = of(*side)) return type;
  }
  if (const auto operation = asBinaryOperation(plain)) {
    if (operation->kind == clang::BO_Comma) return of(*operation->right);
    return operation->kind == clang::BO_Assign ? of(*operation->left) : nullptr;
  }
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(plain)) return renumberedResult(toolkitCallee(unit_, *call));
  return name != nullptr ? ofName(*name) : nullptr;
}

bool EnumValues::bind(const clang::ParmVarDecl& parameter, const RenumberedEnum& type) {
  if (!parameters_.try_emplace(&parameter, &type).second) return false;
  if (const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(parameter.getDeclContext())) templates_.push_back(owner);
  return true;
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

bool EnumValues::isToolkits(const clang::CallExpr& call) const {
  if (call.getDirectCallee() == nullptr && pointsToToolkits(*call.getCallee())) return true;
  return llvm::any_of(cudaSpellingsOf(toolkitCallee(unit_, call)),
                      [&](const std::string& name) { return unit_.mappings().libraryByPrefix(name) != nullptr; });
}

bool EnumValues::hasOwnInserter(const RenumberedEnum* type) const {
  const auto name = unit_.context().DeclarationNames.getCXXOperatorName(clang::OO_LessLess);
  const auto insertsType = [&](const clang::Decl* declaration) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    return function != nullptr && function->getDeclName() == name && !function->param_empty() &&
           renumberedEnumOf(unit_, function->parameters().back()->getType()) == type;
  };
  return type != nullptr &&
         (llvm::any_of(unit_.declarations(), insertsType) || llvm::any_of(unit_.earlier().named(name), insertsType));
}

bool EnumValues::isNumber(clang::QualType type) const {
  const clang::EnumDecl* tag = type->getAsEnumDecl();
  return !type->isDependentType() && (tag != nullptr ? unit_.isUsers(*tag) : type->isArithmeticType());
}

bool EnumValues::holdsNumber(const clang::Expr& value) const {
  const clang::Expr& plain = plainOf(value);
  if (const auto sides = sidesOf(plain); !sides.empty()) return holdsNumber(*sides[0]) && holdsNumber(*sides[1]);
  // Arithmetic on the stand-in gives the stand-in.
  const auto operation = asBinaryOperation(&plain);
  if (operation && (clang::BinaryOperator::isAdditiveOp(operation->kind) ||
                    clang::BinaryOperator::isMultiplicativeOp(operation->kind) ||
                    clang::BinaryOperator::isBitwiseOp(operation->kind))) {
    if (of(*operation->left) != nullptr || of(*operation->right) != nullptr) return true;
  }
  return isNumber(plain.getType());
}

bool EnumValues::comesFromMember(const clang::Expr* value, int depth) const {
  constexpr int kDeepest = 4;
  return depth < kDeepest && anyIn(
                                 value,
                                 [&](const clang::Stmt& part) {
                                   if (llvm::isa<clang::RecoveryExpr>(part)) return true;
                                   const clang::ValueDecl* named = namedBy(&part);
                                   if (named == nullptr) return false;
                                   if (!unit_.isUsers(*named)) return llvm::isa<clang::EnumConstantDecl>(named);
                                   if (renumberedEnumOf(unit_, named->getType()) != nullptr) return true;
                                   if (const auto* parameter = llvm::dyn_cast<clang::ParmVarDecl>(named))
                                     return isGivenMember(*parameter, depth + 1);
                                   if (const auto* own = llvm::dyn_cast<clang::EnumConstantDecl>(named))
                                     return comesFromMember(own->getInitExpr(), depth + 1);
                                   const auto* variable = llvm::dyn_cast<clang::VarDecl>(named);
                                   return variable != nullptr &&
                                          comesFromMember(variable->getAnyInitializer(), depth + 1);
                                 });
}

bool EnumValues::isGivenMember(const clang::ParmVarDecl& parameter, int depth) const {
  const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(parameter.getDeclContext());
  const unsigned index = parameter.getFunctionScopeIndex();
  bool isCalled = false;
  for (const Function& function : unit_.functions()) {
    for (const auto* call : function.all<clang::CallExpr>()) {
      if (!clang::declaresSameEntity(call->getDirectCallee(), owner) || index >= call->getNumArgs()) continue;
      if (!comesFromMember(call->getArg(index), depth)) return false;
      isCalled = true;
    }
  }
  return isCalled;
}

bool EnumValues::mayHoldCudasBytes(const clang::Expr& value, const RenumberedEnum& type) const {
  if (!type.isApart || holdsNumber(value)) return false;
  if (addressed_.contains(variableOrField(value))) return true;
  if (!type.moved.contains(0) || llvm::isa<clang::ExplicitCastExpr, clang::SubstNonTypeTemplateParmExpr>(value) ||
      asBinaryOperation(&value))
    return false;
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&value)) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    return !isConverted(value) && (callee == nullptr || callee->getReturnType()->isReferenceType() ||
                                   isTemplatesParameter(callee->getReturnType()) ||
                                   renumberedEnumOf(unit_, callee->getReturnType()) == nullptr);
  }
  const clang::ValueDecl* name = variableOrField(value);
  if (llvm::isa_and_nonnull<clang::EnumConstantDecl, clang::NonTypeTemplateParmDecl>(name)) return false;
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(name);
  return variable == nullptr || !isOnlyGivenValues(*variable);
}

bool EnumValues::mayBeLeftZeroed(const clang::Expr& value) const {
  if (!value.isGLValue() || of(value) == nullptr) return false;
  const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&value);
  const clang::ValueDecl* name = variableOrField(element != nullptr ? *element->getBase() : value);
  if (const auto* field = llvm::dyn_cast_or_null<clang::FieldDecl>(name)) return !field->hasInClassInitializer();
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(name);
  if (variable == nullptr) return !llvm::isa_and_nonnull<clang::BindingDecl, clang::EnumConstantDecl>(name);
  return element != nullptr ? !element->getType().isConstQualified()
                            : variable->hasGlobalStorage() && !isOnlyGivenValues(*variable);
}

// By code of the user's that names its type, and so converts them.
bool EnumValues::isOnlyGivenValues(const clang::VarDecl& variable) const {
  const bool isDeduced = variable.getType()->getContainedAutoType() != nullptr && ofName(variable) != nullptr;
  if (variable.getType()->isReferenceType() || variable.isCXXForRangeDecl() ||
      isTemplatesParameter(variable.getType()) ||
      (!isDeduced && renumberedEnumOf(unit_, variable.getType()) == nullptr))
    return false;
  if (llvm::isa<clang::ParmVarDecl>(variable)) {
    const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(variable.getDeclContext());
    return owner != nullptr && !clang::isLambdaCallOperator(owner) && !owner->hasAttr<clang::CUDAGlobalAttr>();
  }
  const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable.getAnyInitializer());
  const bool isLeftOut = construction != nullptr
                             ? construction->getNumArgs() == 0 && !construction->isListInitialization()
                             : variable.getAnyInitializer() == nullptr;
  return variable.hasLocalStorage() || !isLeftOut;
}

}  // namespace hipshift
