#include "rules/meaning/ports/number_recorder.h"

#include "rules/meaning/device_code.h"
#include "rules/meaning/ports/shared_members.h"

namespace hipshift {

bool isHandle(clang::QualType type) {
  return type->isPointerOrReferenceType() && !type->getPointeeType().isConstQualified();
}

NumberSources NumberRecorder::of(const clang::Expr* value) const { return sourcesOf(unit_, value); }

bool NumberRecorder::isPorts(clang::SourceLocation token) const { return unit_.branchAt(token).isAmdOnly(); }

void NumberRecorder::note(NumberUse use, clang::SourceLocation token) {
  const auto place = unit_.placeOfUse(token);
  if (!place || use.value.empty() || isPorts(token)) return;
  use.file = place->file;
  use.offset = place->offset;
  unit_.numberFlow().uses.insert(std::move(use));
}

void NumberRecorder::use(Use kind, NumberSources value, NumberSources other, clang::SourceLocation token) {
  note({.kind = kind, .value = std::move(value), .other = std::move(other)}, token);
}

void NumberRecorder::store(const NumberSources& places, const NumberSources& value, clang::SourceLocation token) {
  for (const NumberSource& place : places) {
    if (place.kind == NumberSource::Kind::Member) use(Use::MakingMember, value, {place}, token);
    if (place.kind >= NumberSource::Kind::Holder)
      unit_.numberFlow().stores[place.name].insert(value.begin(), value.end());
  }
}

void NumberRecorder::initialize(const clang::ValueDecl& holder, const clang::Expr* value) {
  if (value == nullptr) return;
  // C needs no cast to make a member. The parse is in C++, and keeps the parts of what it refuses.
  const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(value);
  if (lost != nullptr && lost->subExpressions().size() == 1) value = lost->subExpressions().front();
  const NumberSources place = holderOf(unit_, holder);
  if (place.empty() || llvm::isa<clang::ImplicitValueInitExpr>(value)) return;
  store(place, of(value), value->getBeginLoc());
  checkWidth(&holder, *value);
  if (isHandle(holder.getType())) store(of(value), place, value->getBeginLoc());
}

void NumberRecorder::pass(const clang::FunctionDecl& callee, Arguments arguments) {
  if (!unit_.isUsers(callee)) return;
  for (const auto [parameter, argument] : llvm::zip(callee.parameters(), arguments)) initialize(*parameter, argument);
  for (const clang::Expr* further : arguments.drop_front(std::min(callee.param_size(), arguments.size())))
    print(further, further->getExprLoc());
}

void NumberRecorder::print(const clang::Expr* written, clang::SourceLocation beside) {
  if (written == nullptr || llvm::isa<clang::StringLiteral>(written->IgnoreParenImpCasts())) return;
  const clang::Expr* outer = written->IgnoreParenImpCasts();
  const clang::Expr& value = *outer->IgnoreParenCasts();
  const auto extent = extentAround(unit_, value, &value == outer ? beside : outer->getBeginLoc());
  if (extent && unit_.tree()[extent->file].branchAt(extent->range.begin).isAmdOnly()) return;
  if (holdsErrorCode(value.getType()->getAsCXXRecordDecl()))
    return use(Use::Output, kErrorCodes, {}, value.getBeginLoc());
  // Other types count too, since a macro or a template may print those and members by one text.
  const bool isInteger = value.getType()->isIntegralOrEnumerationType();
  NumberUse output{.kind = Use::Output,
                   .value = isInteger ? of(&value) : kOwn,
                   .hasMembersType = sharedEnumerationOf(unit_, value.getType()) != nullptr};
  // The edit gives an int.
  if (extent && (!isInteger || unit_.context().getIntWidth(value.getType()) <= 32 || &value != outer))
    output.text = {extent->file, extent->range};
  note(std::move(output), value.getBeginLoc());
}

void NumberRecorder::index(const clang::Expr& table, const clang::Expr& place) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&table));
  const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(variable != nullptr ? variable->getInit() : nullptr);
  if (list != nullptr && list->getSyntacticForm() != nullptr) list = list->getSyntacticForm();
  const auto remainder = asBinaryOperation(place.IgnoreParenImpCasts());
  // A hash finds its bucket in any numbering, and a member the row that is marked with it.
  if ((remainder && remainder->kind == clang::BO_Rem) || (list != nullptr && list->hasDesignatedInit()) ||
      (variable != nullptr && isPorts(variable->getLocation())))
    return;
  use(Use::Index, of(&place), {}, place.getBeginLoc());
}

// ROCm's numbers go past 127.
void NumberRecorder::checkWidth(const clang::ValueDecl* holder, const clang::Expr& value) {
  constexpr unsigned kEnoughBits = 9;
  const auto* field = llvm::dyn_cast_or_null<clang::FieldDecl>(holder);
  if (field != nullptr && field->isBitField() && !field->getBitWidth()->isValueDependent() &&
      field->getBitWidthValue() < kEnoughBits)
    use(Use::Narrowing, of(&value), {}, value.getBeginLoc());
}

NumberSources NumberRecorder::keysOf(const clang::Expr& map) const {
  NumberSources keys;
  for (const NumberSource& source : isKeyed(map.getType()) ? of(&map) : NumberSources())
    keys.insert({NumberSource::Kind::Holder, source.name + 'k'});
  return keys;
}

void NumberRecorder::fill(Arguments arguments) {
  for (const clang::Expr* argument : arguments) {
    const clang::QualType type = argument->getType();
    if (type->isPointerType() && isHandle(type) && type->getPointeeType()->isBuiltinType() &&
        !isPorts(argument->getBeginLoc()))
      store(of(argument), kOwn, argument->getBeginLoc());
  }
}

}  // namespace hipshift
