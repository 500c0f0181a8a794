// Where a program shares an enumeration with code for ROCm, its members have ROCm's numbers. CUDA code that counts on
// its own gets an error. Numbers that are only kept or printed may be the port's, and get none.
#include <fmt/core.h>

#include "mapping/numbered_names.h"
#include "rules/meaning/host_statements.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// Not a status, which is zero for success in both.
const NumberedName* enumerationOf(const Unit& unit, clang::QualType type) {
  const auto* alias = type.isNull() ? nullptr : type.getNonReferenceType()->getAs<clang::TypedefType>();
  if (alias == nullptr) return nullptr;
  if (unit.isUsers(*alias->getDecl())) return enumerationOf(unit, alias->desugar());
  const NumberedName* name = numberedName(alias->getDecl()->getName());
  return name != nullptr && name->role == NumberedName::Role::Other ? name : nullptr;
}

// The parse's stand-in for the toolkit's types converts itself through a call.
const clang::Expr& asWritten(const clang::Expr& value) {
  const clang::Expr* plain = value.IgnoreParenImpCasts()->IgnoreUnlessSpelledInSource();
  return plain == &value ? *plain : asWritten(*plain);
}

const NumberedName* memberIn(const Unit& unit, const clang::Expr* value) {
  if (value == nullptr) return nullptr;
  const auto* constant = llvm::dyn_cast_or_null<clang::EnumConstantDecl>(namedBy(&asWritten(*value)));
  if (constant == nullptr || unit.isUsers(*constant)) return enumerationOf(unit, asWritten(*value).getType());
  const NumberedName* name = numberedName(constant->getName());
  return name != nullptr && name->role == NumberedName::Role::Member ? name : nullptr;
}

bool isLeftZero(const clang::VarDecl& variable) {
  const auto* made = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable.getInit());
  if (made == nullptr) {
    const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(variable.getInit());
    return list != nullptr && list->getNumInits() == 0;
  }
  return made->getNumArgs() == 0 && (made->isListInitialization() || variable.hasGlobalStorage());
}

const NumberedName* takenForNumber(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement)) {
    const bool isOfMember = memberIn(unit, cast->getSubExprAsWritten()) != nullptr;
    return isOfMember ? nullptr : enumerationOf(unit, cast->getTypeAsWritten());
  }
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&statement))
    return memberIn(unit, element->getIdx());
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&statement))
    return memberIn(unit, choice->getCond());
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement)) return memberIn(unit, choice->getCond());
  const auto operation = asBinaryOperation(&statement);
  if (!operation || operation->kind == clang::BO_Comma) return nullptr;
  // An integer that is compared with a member may have been given one.
  const auto isNumber = [&](const clang::Expr& value) {
    const clang::Expr& plain = asWritten(value);
    return plain.getType()->isBuiltinType() && plain.getType()->isArithmeticType() &&
           (!clang::BinaryOperator::isEqualityOp(operation->kind) || numberOf(plain, unit.context()));
  };
  if (isNumber(*operation->left) && operation->kind != clang::BO_Assign) return memberIn(unit, operation->right);
  return isNumber(*operation->right) ? memberIn(unit, operation->left) : nullptr;
}

void refuse(Unit& unit, clang::SourceLocation token, const NumberedName* name) {
  const auto place = name != nullptr ? unit.placeOfUse(token) : std::nullopt;
  if (!place || !unit.tree()[place->file].numbering.shares(name->family)) return;
  unit.report(token,
              {"behaviour-differs", Severity::Error,
               fmt::format("this counts on CUDA's numbers for {}, but the program shares that with code for ROCm, "
                           "which has others",
                           name->cuda),
               "name the members, or translate with --ports ignore", std::string(name->cuda)});
}

}  // namespace

void refuseSharedNumbers(Unit& unit) {
  if (llvm::none_of(unit.roots(), [&](FileId root) { return unit.tree()[root].numbering.shared != 0; })) return;
  forEachHostStatement(unit, [&](const clang::Stmt& statement) {
    refuse(unit, statement.getBeginLoc(), takenForNumber(unit, statement));
  });
  for (const auto* variable : llvm::map_range(unit.declarations(), llvm::DynCastTo<clang::VarDecl>)) {
    if (variable != nullptr && isLeftZero(*variable))
      refuse(unit, variable->getLocation(), enumerationOf(unit, variable->getType()));
  }
}

}  // namespace hipshift
