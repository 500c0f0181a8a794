#include "rules/meaning/enums/written.h"

namespace hipshift {
namespace {

constexpr int kDeepest = 8;

// The type argument at this place, or else the last, which is also a map's value.
clang::QualType elementOf(const Unit& unit, clang::QualType container, std::optional<size_t> place = {}) {
  if (container.isNull()) return {};
  container = container.getNonReferenceType();
  if (const clang::ArrayType* array = container->getAsArrayTypeUnsafe()) return array->getElementType();
  const auto* written = container->getAs<clang::TemplateSpecializationType>();
  const clang::TemplateDecl* named = written != nullptr ? written->getTemplateName().getAsTemplateDecl() : nullptr;
  if (named == nullptr || unit.isUsers(*named)) return {};
  std::vector<clang::QualType> types;
  for (const clang::TemplateArgument& argument : written->template_arguments()) {
    if (argument.getKind() == clang::TemplateArgument::Type) types.push_back(argument.getAsType());
  }
  if (types.empty()) return {};
  if (named->getName().ends_with("map") && types.size() > 2) types.resize(2);
  return types[std::min(place.value_or(types.size()), types.size() - 1)];
}

clang::QualType typeOf(const Unit& unit, const clang::Expr& value, int depth);

clang::QualType typeOfVariable(const Unit& unit, const clang::VarDecl& variable, int depth) {
  if (variable.getType()->getContainedAutoType() == nullptr || !variable.hasInit()) return variable.getType();
  if (!variable.isCXXForRangeDecl()) return typeOf(unit, *variable.getInit(), depth);
  const Function* owner = unit.definitionOf(llvm::dyn_cast<clang::FunctionDecl>(variable.getDeclContext()));
  for (const auto* loop :
       owner != nullptr ? owner->all<clang::CXXForRangeStmt>() : std::vector<const clang::CXXForRangeStmt*>()) {
    if (loop->getLoopVariable() != &variable || loop->getRangeInit() == nullptr) continue;
    // The prelude does not describe a map's pairs.
    const clang::QualType range = typeOf(unit, *loop->getRangeInit(), depth);
    return elementOf(unit, range, 0) == elementOf(unit, range) ? elementOf(unit, range) : clang::QualType();
  }
  return {};
}

clang::QualType typeOfCall(const Unit& unit, const clang::CallExpr& call, int depth) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr || unit.isUsers(*callee)) return {};
  const auto* operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call);
  if (operation != nullptr && (operation->getOperator() == clang::OO_Subscript ||
                               (operation->getOperator() == clang::OO_Star && call.getNumArgs() == 1)))
    return elementOf(unit, typeOf(unit, *call.getArg(0), depth));
  const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
  if (method != nullptr && llvm::is_contained({"at", "front", "back", "value", "value_or"}, callee->getNameAsString()))
    return elementOf(unit, typeOf(unit, *method->getImplicitObjectArgument(), depth));
  const clang::TemplateArgumentList* arguments = callee->getTemplateSpecializationArgs();
  if (calleeName(call) != "get" || call.getNumArgs() != 1 || arguments == nullptr ||
      arguments->get(0).getKind() != clang::TemplateArgument::Integral)
    return {};
  return elementOf(unit, typeOf(unit, *call.getArg(0), depth), arguments->get(0).getAsIntegral().getZExtValue());
}

clang::QualType typeOf(const Unit& unit, const clang::Expr& value, int depth) {
  const clang::Expr& plain = plainOf(value);
  clang::QualType found;
  if (++depth > kDeepest) return plain.getType();
  if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&plain))) {
    found = typeOfVariable(unit, *variable, depth);
  } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&plain)) {
    found = typeOfCall(unit, *call, depth);
  } else if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&plain);
             member != nullptr && member->getMemberDecl()->getIdentifier() != nullptr) {
    const llvm::StringRef name = member->getMemberDecl()->getName();
    if (name == "first" || name == "second")
      found = elementOf(unit, typeOf(unit, *member->getBase(), depth), name == "first" ? 0 : 1);
  }
  return found.isNull() ? plain.getType() : found.getNonReferenceType();
}

}  // namespace

const clang::Expr* asWritten(const clang::Expr* value) {
  value = value->IgnoreImplicit();
  const auto* conversion = llvm::dyn_cast<clang::CXXMemberCallExpr>(value);
  if (conversion != nullptr && llvm::isa_and_nonnull<clang::CXXConversionDecl>(conversion->getMethodDecl()))
    return asWritten(conversion->getImplicitObjectArgument());
  const auto* copy = llvm::dyn_cast<clang::CXXConstructExpr>(value);
  return copy != nullptr && copy->getNumArgs() == 1 && copy->getParenOrBraceRange().isInvalid()
             ? asWritten(copy->getArg(0))
             : value;
}

const clang::Expr& plainOf(const clang::Expr& value) {
  const clang::Expr* inner = asWritten(&value)->IgnoreUnlessSpelledInSource();
  return inner == &value ? value : plainOf(*inner);
}

llvm::SmallVector<const clang::Expr*, 2> sidesOf(const clang::Expr& value) {
  const clang::Expr* plain = &plainOf(value);
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(plain))
    return {choice->getTrueExpr(), choice->getFalseExpr()};
  const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(plain);
  if (lost == nullptr) return {};
  const llvm::ArrayRef<const clang::Expr*> parts = lost->subExpressions();
  if (parts.size() != 3 || parts.back()->getEndLoc() != lost->getEndLoc()) return {};
  return {parts[1], parts[2]};
}

clang::QualType declaredTypeOf(const Unit& unit, const clang::Expr& value) { return typeOf(unit, value, 0); }

clang::QualType elementTypeOf(const Unit& unit, const clang::Expr& container) {
  return elementOf(unit, declaredTypeOf(unit, container));
}

}  // namespace hipshift
