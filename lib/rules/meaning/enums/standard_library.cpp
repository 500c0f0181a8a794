// ROCm has the members of some enumerations in another order. The user's own comparisons are converted, but those of
// the standard library cannot be, so code that would show its order gets an error. So does code that has the library
// copy, compare or convert members as numbers.
#include <fmt/core.h>

#include "rules/meaning/enums/values.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// The type that the statement has the library sort, or null.
clang::QualType sortedBy(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&statement)) {
    const auto* container = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(method->getRecordDecl());
    if (container == nullptr || unit.isUsers(*container) || method->getMethodDecl() == nullptr ||
        method->getMethodDecl()->getNameAsString() != "begin")
      return {};
    return sortedKeyOf(*container);
  }
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
  if (call == nullptr || call->getNumArgs() != 2 ||
      !llvm::is_contained({"sort", "stable_sort", "min_element", "max_element"}, toolkitCallee(unit, *call)))
    return {};
  return call->getArg(0)->getType()->getPointeeType();
}

// The types that a library's class holds, or that a function returns and takes.
llvm::SmallVector<clang::QualType> partsOf(const Unit& unit, clang::QualType type) {
  type = type.getNonReferenceType();
  if (type->isFunctionPointerType()) type = type->getPointeeType();
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record != nullptr && record->isLambda() && record->getLambdaCallOperator() != nullptr)
    type = record->getLambdaCallOperator()->getType();
  llvm::SmallVector<clang::QualType> parts;
  if (const auto* function = type->getAs<clang::FunctionProtoType>()) {
    parts.push_back(function->getReturnType());
    llvm::append_range(parts, function->param_types());
  }
  const auto* holder = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(record);
  if (holder == nullptr || unit.isUsers(*holder)) return parts;
  for (const clang::TemplateArgument& argument : holder->getTemplateArgs().asArray()) {
    for (const clang::TemplateArgument& one :
         argument.getKind() == clang::TemplateArgument::Pack ? argument.getPackAsArray() : llvm::ArrayRef(argument)) {
      if (one.getKind() == clang::TemplateArgument::Type) parts.push_back(one.getAsType());
    }
  }
  return parts.size() == 1 && parts.front()->isFunctionType() ? partsOf(unit, parts.front()) : parts;
}

// Of a member in one type where the other has a number, as in `pair<int, int>` and `pair<Enum, int>`, or null.
const RenumberedEnum* facingNumber(const Unit& unit, clang::QualType first, clang::QualType second) {
  for (const auto [left, right] : llvm::zip(partsOf(unit, first), partsOf(unit, second))) {
    for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
      const RenumberedEnum* member = renumberedEnumOf(unit, one);
      const auto* number = other.getNonReferenceType()->getAs<clang::BuiltinType>();
      if (member != nullptr && member->needsConversion() && number != nullptr && number->isArithmeticType() &&
          !(number->isBooleanType() && member->kept.contains(0)))
        return member;
    }
    if (const RenumberedEnum* inner = facingNumber(unit, left, right)) return inner;
  }
  return nullptr;
}

// Of members that an algorithm or a container gets together with numbers, or null.
const RenumberedEnum* mixedBy(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
      made != nullptr && made->getNumArgs() == 1) {
    if (const RenumberedEnum* member = facingNumber(unit, made->getType(), plainOf(*made->getArg(0)).getType()))
      return member;
  }
  llvm::SmallVector<clang::QualType> elements;
  bool takesValue = false;
  const auto addContainer = [&](const clang::CXXRecordDecl* type) {
    const auto* container = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type);
    if (container == nullptr || unit.isUsers(*container) ||
        !llvm::is_contained({"vector", "set"}, container->getName()))
      return false;
    elements.push_back(container->getTemplateArgs()[0].getAsType());
    return true;
  };
  if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&statement)) {
    if (!addContainer(method->getRecordDecl())) return nullptr;
  } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
    if (!addContainer(made->getConstructor()->getParent())) return nullptr;
  } else {
    takesValue = llvm::is_contained({"accumulate", "find", "count", "fill"}, toolkitCallee(unit, statement));
    if (!takesValue && !llvm::is_contained({"copy", "copy_n", "equal", "mismatch"}, toolkitCallee(unit, statement)))
      return nullptr;
  }
  for (const auto* argument : llvm::map_range(statement.children(), llvm::DynCastIfPresentTo<clang::Expr>)) {
    if (argument == nullptr) continue;
    const clang::QualType type = plainOf(*argument).getType();
    const clang::QualType element = elementOf(type);
    if (!element.isNull() || takesValue) elements.push_back(element.isNull() ? type : element);
  }
  if (llvm::none_of(elements, [](clang::QualType type) { return type->isArithmeticType() && !type->isEnumeralType(); }))
    return nullptr;
  for (const clang::QualType type : elements) {
    if (const RenumberedEnum* member = renumberedEnumOf(unit, type); member != nullptr && member->needsConversion())
      return member;
  }
  return nullptr;
}

}  // namespace

void refuseEnumsInLibrary(Unit& unit) {
  const auto check = [&](const clang::Stmt& statement) {
    const clang::QualType sorted = sortedBy(unit, statement);
    const RenumberedEnum* type = sorted.isNull() ? nullptr : renumberedEnumOf(unit, sorted);
    if (type == nullptr || type->keepsOrder || !type->needsConversion()) return false;
    unit.report(
        statement.getBeginLoc(),
        {"behaviour-differs", Severity::Error,
         fmt::format("ROCm has the members of {} in another order, and the library sorts them here", type->name),
         "give it a comparator of your own, or keep the members in an int", type->name});
    return true;
  };
  forEachStatement(unit, [&](const clang::Stmt& statement, const Function* /*owner*/) {
    const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&statement);
    if (loop != nullptr) anyIn(loop->getBeginStmt(), check);
    check(statement);
    if (const RenumberedEnum* type = mixedBy(unit, statement)) {
      unit.report(
          statement.getBeginLoc(),
          {"behaviour-differs", Severity::Error,
           fmt::format("ROCm numbers the members of {} differently, and the library takes them for numbers here",
                       type->name),
           "write the loop or the conversion yourself, or keep the members in an int", type->name});
    }
  });
}

}  // namespace hipshift
