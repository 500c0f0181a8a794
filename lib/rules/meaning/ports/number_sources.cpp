#include "rules/meaning/ports/number_sources.h"

#include <fmt/core.h>
#include <llvm/Support/xxhash.h>

#include "rules/meaning/places.h"
#include "rules/meaning/ports/shared_members.h"

namespace hipshift {
namespace {

using Kind = NumberSource::Kind;

// Whether the type is a number, or a pointer or a standard container that leads to one.
bool carriesNumbers(clang::QualType whole) {
  if (whole.isNull() || whole->isDependentType()) return false;
  const clang::QualType type = whole.getNonReferenceType();
  if (type->isPointerType() || type->isArrayType()) {
    const clang::QualType element(type->getPointeeOrArrayElementType(), 0);
    return !element->isCharType() && carriesNumbers(element);
  }
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr) return type->isIntegralOrEnumerationType() || type->isVoidType() || type->isFunctionType();
  return record->isInStdNamespace() ? llvm::isa<clang::ClassTemplateSpecializationDecl>(record)
                                    : record->getName() == "__unknown";
}

std::string keyOf(const Unit& unit, const clang::NamedDecl& declaration) {
  // A call may reach any override.
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration);
      method != nullptr && method->size_overridden_methods() > 0)
    return keyOf(unit, **method->begin_overridden_methods());
  std::string key;
  llvm::raw_string_ostream stream(key);
  const auto* parameter = llvm::dyn_cast<clang::ParmVarDecl>(&declaration);
  const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration.getParentFunctionOrMethod());
  if (outer != nullptr) stream << keyOf(unit, *outer) << ' ';
  if (parameter != nullptr) return key + std::to_string(parameter->getFunctionScopeIndex());
  // Device code has many instantiations and few members, so all of one template count as one.
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  const bool isMerged = function != nullptr && function->isTemplateInstantiation() &&
                        (spacesOf(*function).device || function->hasAttr<clang::CUDAGlobalAttr>());
  if (const auto place = isMerged ? unit.placeOfUse(declaration.getLocation()) : std::nullopt)
    return fmt::format("{}{}:{}", key, place->file, place->offset);
  declaration.getNameForDiagnostic(stream, unit.context().getPrintingPolicy(), /*Qualified=*/outer == nullptr);
  if (function != nullptr) stream << '/' << function->getNumParams();
  // What other units cannot name may have its namesakes there.
  const bool isOwn =
      outer != nullptr || (!llvm::isa<clang::FieldDecl>(declaration) && !declaration.isExternallyVisible());
  if (const auto place = isOwn ? unit.placeOfUse(declaration.getCanonicalDecl()->getLocation()) : std::nullopt)
    stream << fmt::format("@{}:{}", place->file, place->offset);
  return key;
}

// A template's arguments make a key long, and a program has many.
std::string shortened(const std::string& key) { return fmt::format("{:x}", llvm::xxh3_64bits(key) >> 4); }

bool isWrittenByPort(const Unit& unit, const clang::Expr& value) {
  const auto place = unit.placeOf(value.getExprLoc());
  return unit.branchAt(value.getExprLoc()).isAmdOnly() ||
         (place && unit.tree()[place->file].branchAt(place->offset).isAmdOnly());
}

NumberSources sourcesOfAll(const Unit& unit, llvm::ArrayRef<const clang::Stmt*> parts, bool isComputed = false) {
  NumberSources all;
  for (const clang::Stmt* part : parts) {
    for (NumberSource source : sourcesOf(unit, llvm::dyn_cast_or_null<clang::Expr>(part))) {
      source.isComputedWith |= isComputed;
      all.insert(std::move(source));
    }
  }
  return all;
}

NumberSources sourcesOfCall(const Unit& unit, const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr) return sourcesOf(unit, call.getCallee());
  if (unit.isUsers(*callee)) return holderOf(unit, *callee);
  const bool counts = llvm::is_contained({"size", "count", "empty", "contains", "distance"}, calleeName(call));
  if (const clang::Expr* object = receiverOf(call); object != nullptr && !counts && !asBinaryOperation(&call))
    return sourcesOf(unit, object);
  if (callee->isInStdNamespace() && !counts && !calleeName(call).starts_with("sto"))
    return sourcesOfAll(unit, llvm::to_vector(llvm::drop_begin(call.children())),
                        /*isComputed=*/calleeName(call) == "accumulate");
  return call.getType()->isPointerType() ? NumberSources() : NumberSources{{Kind::Own}};
}

NumberSources sourcesOfOperation(const Unit& unit, const clang::BinaryOperator& operation) {
  const clang::Expr* left = operation.getLHS();
  const clang::Expr* right = operation.getRHS();
  if (operation.isCommaOp()) return sourcesOf(unit, right);
  if (operation.isAssignmentOp() || left->getType()->isPointerType()) return sourcesOf(unit, left);
  // The port's own constant makes up for ROCm's numbers.
  const auto isPortsConstant = [&](const clang::Expr* operand) {
    const clang::Expr& plain = *operand->IgnoreParenImpCasts();
    return llvm::isa<clang::IntegerLiteral>(plain) && isWrittenByPort(unit, plain);
  };
  if (isPortsConstant(left) || isPortsConstant(right)) return {};
  return sourcesOfAll(unit, {left, right}, /*isComputed=*/true);
}

}  // namespace

const clang::Expr* receiverOf(const clang::CallExpr& call) {
  if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call)) return method->getImplicitObjectArgument();
  return argumentsOf(call).size() < call.getNumArgs() ? call.getArg(0) : nullptr;
}

bool isOfAbsentFunction(const clang::Expr& call) {
  const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(&call);
  const auto* callee = lost != nullptr && !lost->subExpressions().empty()
                           ? llvm::dyn_cast<clang::OverloadExpr>(lost->subExpressions().front())
                           : nullptr;
  return callee != nullptr && callee->getNumDecls() == 0;
}

bool isZeroAlone(const clang::InitListExpr& list) {
  const clang::InitListExpr& written = list.getSyntacticForm() != nullptr ? *list.getSyntacticForm() : list;
  const clang::Expr* only = written.getNumInits() == 1 ? written.getInit(0) : nullptr;
  return !anyIn(only, llvm::IsaPred<clang::DeclRefExpr, clang::DesignatedInitExpr>) &&
         anyIn(only, [](const clang::Stmt& part) {
           return llvm::isa<clang::IntegerLiteral>(part) && llvm::cast<clang::IntegerLiteral>(part).getValue() == 0;
         });
}

clang::QualType elementOf(clang::QualType container) {
  const auto* instance =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(container->getAsCXXRecordDecl());
  if (instance == nullptr || !instance->isInStdNamespace() || instance->getName() == "optional" ||
      instance->getTemplateArgs().size() == 0)
    return {};
  const clang::TemplateArgument& first = instance->getTemplateArgs()[0];
  return first.getKind() == clang::TemplateArgument::Type ? first.getAsType() : clang::QualType();
}

bool holdsErrorCode(const clang::CXXRecordDecl* record) {
  return record != nullptr && record->isInStdNamespace() &&
         llvm::is_contained({"error_code", "error_condition", "error_category", "system_error"}, record->getName());
}

bool isKeyed(clang::QualType type) {
  const auto* record = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  return record != nullptr && record->isInStdNamespace() &&
         llvm::is_contained({"map", "unordered_map", "set"}, record->getName());
}

NumberSources membersOf(const Unit& unit, clang::QualType type) {
  if (type.isNull()) return {};
  clang::QualType element(type.getNonReferenceType()->getPointeeOrArrayElementType(), 0);
  const auto* container = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(element->getAsCXXRecordDecl());
  if (container != nullptr && container->isInStdNamespace() &&
      llvm::is_contained({"vector", "array", "optional", "span", "initializer_list"}, container->getName()))
    element = container->getTemplateArgs()[0].getAsType();
  const NumberedName* enumeration = sharedEnumerationOf(unit, element);
  return enumeration != nullptr ? NumberSources{{Kind::Member, std::string(enumeration->type)}} : NumberSources();
}

NumberSource indirectParameterOf(const clang::FunctionProtoType& signature, unsigned place) {
  std::string key = std::to_string(place);
  for (const clang::QualType type : signature.param_types()) key += ' ' + type.getCanonicalType().getAsString();
  return {Kind::Holder, shortened(key)};
}

NumberSource bodyOf(const Unit& unit, const clang::FunctionDecl& function) {
  return {Kind::Holder, shortened(keyOf(unit, function) + " body")};
}

NumberSource templateParameterOf(const clang::NamedDecl& pattern, unsigned place) {
  return {Kind::Holder, fmt::format("{}<{}>", pattern.getNameAsString(), place)};
}

NumberSources holderOf(const Unit& unit, const clang::NamedDecl& declaration) {
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  // The prelude declares a few members by itself.
  if (const NumberedName* name = sharedNameOf(unit, llvm::dyn_cast<clang::EnumConstantDecl>(&declaration)))
    return {{Kind::Member, std::string(name->type)}};
  if (const auto* value = llvm::dyn_cast<clang::ValueDecl>(&declaration)) {
    const clang::QualType type = function != nullptr ? function->getReturnType() : value->getType();
    if (NumberSources members = membersOf(unit, type); !members.empty() || !carriesNumbers(type)) return members;
    if (const clang::EnumDecl* own = type.getNonReferenceType()->getAsEnumDecl()) return holderOf(unit, *own);
  }
  if (!unit.isUsers(declaration)) return {{Kind::Own}};
  return {{llvm::isa<clang::VarDecl, clang::FieldDecl>(declaration) ? Kind::Variable : Kind::Holder,
           shortened(keyOf(unit, declaration))}};
}

NumberSources sourcesOf(const Unit& unit, const clang::Expr* value) {
  if (value == nullptr || value->getType().isNull()) return {};
  if (isOfAbsentFunction(*value)) return isWrittenByPort(unit, *value) ? NumberSources() : NumberSources{{Kind::Own}};
  // A function and a lambda stand for their results.
  if (const clang::CXXRecordDecl* record = value->getType()->getAsCXXRecordDecl();
      record != nullptr && record->isLambda())
    return holderOf(unit, *record->getLambdaCallOperator());
  if (holdsErrorCode(value->getType()->getPointeeOrArrayElementType()->getAsCXXRecordDecl())) return kErrorCodes;
  if (!carriesNumbers(value->getType())) return {};
  if (const auto* given = llvm::dyn_cast<clang::SubstNonTypeTemplateParmExpr>(value);
      given != nullptr && value->getType()->isBuiltinType())
    return {templateParameterOf(*llvm::cast<clang::NamedDecl>(given->getAssociatedDecl()), given->getIndex())};
  if (NumberSources members = membersOf(unit, value->getType()); !members.empty()) {
    const NumberedName* name = sharedNameOf(unit, namedBy(value));
    return name != nullptr && name->cuda.ends_with("_STATUS_SUCCESS") ? NumberSources{{Kind::Zero}} : members;
  }
  const auto* literal = llvm::dyn_cast<clang::IntegerLiteral>(value);
  if (literal != nullptr || value->getType()->isBooleanType() ||
      llvm::isa<clang::CharacterLiteral, clang::UnaryExprOrTypeTraitExpr>(value)) {
    if (isWrittenByPort(unit, *value)) return {};
    return {{literal != nullptr && literal->getValue() == 0 ? Kind::Zero : Kind::Own}};
  }
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(value)) {
    const auto* part = llvm::dyn_cast<clang::BindingDecl>(name->getDecl());
    return part != nullptr ? sourcesOf(unit, part->getHoldingVar() != nullptr ? part->getHoldingVar()->getInit()
                                                                              : part->getBinding())
                           : holderOf(unit, *name->getDecl());
  }
  if (const auto* field = llvm::dyn_cast<clang::MemberExpr>(value)) {
    const clang::ValueDecl& declaration = *field->getMemberDecl();
    return unit.isUsers(declaration) ? holderOf(unit, declaration) : sourcesOf(unit, field->getBase());
  }
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(value))
    return sourcesOf(unit, element->getBase());
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(value))
    return sourcesOfAll(unit, {choice->getTrueExpr(), choice->getFalseExpr()});
  if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(value)) return sourcesOfOperation(unit, *operation);
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(value)) return sourcesOfCall(unit, *call);
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(value);
      unary != nullptr && (unary->getOpcode() == clang::UO_Minus || unary->getOpcode() == clang::UO_Not)) {
    // A negative constant stands for no member in both.
    if (llvm::isa<clang::IntegerLiteral>(unary->getSubExpr())) return {};
    return sourcesOfAll(unit, {unary->getSubExpr()}, /*isComputed=*/true);
  }
  if (const auto* given = llvm::dyn_cast<clang::CXXDefaultArgExpr>(value)) return sourcesOf(unit, given->getExpr());
  if (llvm::isa<clang::ImplicitValueInitExpr, clang::CXXScalarValueInitExpr>(value)) return {{Kind::Zero}};
  if (const auto* block = llvm::dyn_cast<clang::StmtExpr>(value))
    return sourcesOfAll(unit, {block->getSubStmt()->body_back()});
  if (llvm::isa<clang::RecoveryExpr, clang::CXXNewExpr>(value)) return {};
  return sourcesOfAll(unit, llvm::to_vector(value->children()));
}

}  // namespace hipshift
