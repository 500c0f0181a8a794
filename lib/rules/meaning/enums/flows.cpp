#include "rules/meaning/enums/flows.h"

namespace hipshift {

void EnumFlows::initialize(const clang::VarDecl& variable) {
  if (!variable.hasInit() || variable.isCXXForRangeDecl() || variable.getType()->isReferenceType()) return;
  // Clang takes a type that it could not read for int.
  if (variable.isInvalidDecl() && !unit_.isC()) return;
  if (variable.getType()->getContainedAutoType() != nullptr) {
    give(variable.getInit(), values_.of(*variable.getInit()));
  } else {
    give(variable.getInit(), variable.getType());
  }
}

void EnumFlows::give(const clang::Expr* value, clang::QualType type) {
  if (value == nullptr || value->isDefaultArgument() || type->isReferenceType()) return;
  // Beside an error, Clang leaves out the conversion.
  if (values_.isNumber(type) && !type->isBooleanType()) edits_.makeNumber(*value);
  give(value, renumberedEnumOf(unit_, type));
}

void EnumFlows::give(const clang::Expr* given, const RenumberedEnum* type) {
  if (given == nullptr || type == nullptr || given->isDefaultArgument() || !given_.insert(asWritten(given)).second)
    return;
  const clang::Expr& value = plainOf(*given);
  if (const auto sides = sidesOf(value); !sides.empty()) {
    edits_.noteOperands(value);
    edits_.settle(*given);
    for (const clang::Expr* side : sides) give(side, type);
  } else if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(asWritten(given));
             construction != nullptr && !llvm::isa<clang::CXXTemporaryObjectExpr>(construction)) {
    if (construction->getNumArgs() == 1) give(construction->getArg(0), type);
    if (construction->getNumArgs() == 0 && construction->isListInitialization())
      edits_.fillBraces(construction->getParenOrBraceRange(), *type);
  } else if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&value)) {
    if (list->getNumInits() == 1) give(list->getInit(0), type);
    if (list->getNumInits() == 0 && !isTemplatesParameter(list->getType()))
      edits_.fillBraces(list->getSourceRange(), *type);
  } else if (mayBeNumberInC(value)) {
    const clang::SourceLocation beside = edits_.besideOf(*asWritten(given));
    convertNumber(*given, *type, beside, [=, this] { edits_.makeRocmNumber(*given, *type, beside); });
  } else if (values_.mayHoldCudasBytes(value, *type)) {
    edits_.makeMember(*given, *type);
  } else if (!type->isApart && type->moved.contains(0) && values_.mayBeLeftZeroed(value)) {
    edits_.refuseZero(*type, value.getBeginLoc());
  }
}

void EnumFlows::giveIfNumber(const clang::Expr* value, clang::QualType type) {
  const RenumberedEnum* member = unit_.isC() && value != nullptr ? renumberedEnumOf(unit_, type) : nullptr;
  if (member != nullptr && (mayBeNumberInC(*value) || !sidesOf(*value).empty())) give(value, member);
}

void EnumFlows::giveArguments(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments) {
  for (const auto [parameter, argument] : llvm::zip(callee.parameters(), arguments)) {
    give(argument, parameter->getType());
  }
}

void EnumFlows::giveToToolkit(llvm::StringRef callee, llvm::ArrayRef<const clang::Expr*> arguments) {
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    if (!values_.holdsNumber(*argument)) edits_.settle(*argument);
    give(argument, renumberedParameter(callee, arguments.size(), index));
  }
}

void EnumFlows::castToMember(const clang::ExplicitCastExpr& cast, const RenumberedEnum& type) {
  const clang::Expr& written = *asWritten(cast.getSubExprAsWritten());
  const clang::Expr& operand = plainOf(written);
  given_.insert(&written);
  if (isConverted(operand)) return;
  if (!llvm::isa<clang::RecoveryExpr>(operand) && !values_.holdsNumber(operand) && !operand.isTypeDependent() &&
      !values_.comesFromMember(&operand))
    return;
  if (values_.of(operand) != nullptr) return edits_.settle(written);
  const clang::TypeLoc target = cast.getTypeInfoAsWritten()->getTypeLoc();
  if (!unit_.isC() &&
      (isTemplatesParameter(target.getType()) || (unit_.sources().isMacroArgExpansion(target.getBeginLoc()) &&
                                                  unit_.sources().isMacroBodyExpansion(cast.getBeginLoc()))))
    return edits_.makeNumberOfAnyType(written, type, target, cast.getBeginLoc());
  convertNumber(written, type, cast.getBeginLoc(), [&] { edits_.makeRocmNumber(written, type, cast.getBeginLoc()); });
}

bool EnumFlows::mayBeNumberInC(const clang::Expr& value) const {
  return unit_.isC() && (values_.holdsNumber(value) ||
                         (value.containsErrors() && values_.of(value) == nullptr && !isConverted(value)));
}

void EnumFlows::convertNumber(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside,
                              std::function<void()> convert) {
  // In C, another use of the macro may assign it to an integer.
  const bool isAssignedInMacro =
      unit_.sources().isMacroBodyExpansion(beside) && asBinaryOperation(edits_.parentOf(*asWritten(&number)));
  if (edits_.nameNumber(number, type, beside, isAssignedInMacro) || !type.needsConversion()) return;
  if (!type.isMostlyMoved() || type.isStatus() || !isLargelyLacking(type) || number.isValueDependent() ||
      values_.comesFromMember(&number))
    return convert();
  fromAnyNumber_.emplace_back(&type, beside, std::move(convert));
}

bool EnumFlows::isLargelyLacking(const RenumberedEnum& type) const {
  const size_t lacking = llvm::count_if(llvm::make_second_range(type.moved), [&](const std::string& member) {
    return mappedEntry(unit_, member) == nullptr;
  });
  return lacking * 4 > type.moved.size();
}

void EnumFlows::finish() {
  // A number that may be any might be that of a member which ROCm lacks. One that came from a member is not.
  for (const auto& [type, place, convert] : fromAnyNumber_) {
    if (edits_.hasMadeNumbers(*type)) {
      convert();
    } else {
      edits_.refuse(*type, place);
    }
  }
}

}  // namespace hipshift
