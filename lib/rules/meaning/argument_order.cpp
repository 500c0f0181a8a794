// g++ evaluates a call's arguments from right to left, as in `make_float2(rand(), rand())`.
#include "rules/meaning/evaluation_order.h"

namespace hipshift {
namespace {

constexpr size_t kMostArguments = 16;

// A variable, an element or a field whose value is passed.
bool isLoaded(const clang::Expr& argument) {
  const auto* copy = llvm::dyn_cast<clang::CXXConstructExpr>(argument.IgnoreImplicit());
  if (copy != nullptr && copy->getConstructor()->isCopyOrMoveConstructor() && copy->getParenOrBraceRange().isInvalid())
    return copy->getArg(0)->IgnoreImplicit()->isGLValue();
  const clang::Expr& place = *argument.IgnoreParenImpCasts();
  return place.isLValue() && place.getType()->isScalarType() && argument.isPRValue();
}

bool canBeMoved(const Unit& unit, clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return true;
  // A copy of its bytes would give back twice what the destructor gives back.
  if (!record->hasUserDeclaredCopyConstructor() && !record->hasUserDeclaredMoveConstructor()) {
    const clang::CXXDestructorDecl* destructor = record->getDestructor();
    return (destructor == nullptr || !destructor->isUserProvided() || !unit.isUsers(*record)) &&
           llvm::all_of(record->fields(),
                        [&](const clang::FieldDecl* field) { return canBeMoved(unit, field->getType()); }) &&
           llvm::all_of(record->bases(),
                        [&](const clang::CXXBaseSpecifier& base) { return canBeMoved(unit, base.getType()); });
  }
  const auto isDeleted = [](const clang::CXXConstructorDecl* constructor) {
    return constructor->isCopyOrMoveConstructor() && constructor->isDeleted();
  };
  return llvm::none_of(record->ctors(), isDeleted) || llvm::any_of(record->ctors(), [](const auto* constructor) {
           return constructor->isMoveConstructor() && !constructor->isDeleted();
         });
}

// g++ keeps a local in a register unless a call may change it, and reads that last.
bool isReadLast(const clang::Expr& argument, const std::vector<Effects>& effects) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&argument));
  return variable != nullptr && variable->hasLocalStorage() && llvm::none_of(effects, [&](const Effects& other) {
           return other.writesByCalls.contains({variable->getCanonicalDecl(), 0});
         });
}

// The parameter's type, for braces or a conversion. Empty if it has no plain name that the output keeps.
std::string typeNameOf(const Unit& unit, const clang::Expr& argument) {
  const clang::CXXRecordDecl* record = argument.getType()->getAsCXXRecordDecl();
  if (record == nullptr || record->getIdentifier() == nullptr ||
      llvm::isa<clang::ClassTemplateSpecializationDecl>(record) || !record->getDeclContext()->isFileContext())
    return {};
  const auto keepsName = [](const Entry* entry) { return entry->hip == entry->cuda; };
  if (!unit.isUsers(*record) && !(unit.mappings().has(record->getName()) &&
                                  llvm::all_of(unit.mappings().entriesFor(record->getName()), keepsName)))
    return {};
  clang::PrintingPolicy policy = unit.context().getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string name = "::";
  llvm::raw_string_ostream out(name);
  record->printQualifiedName(out, policy);
  return name;
}

}  // namespace

EvaluationOrder::Ordered EvaluationOrder::findOrdered(Arguments arguments) {
  const auto mayCount = [](const clang::Expr* argument) {
    const auto* unwritten = llvm::dyn_cast<clang::CXXDefaultArgExpr>(argument);
    return mayHaveEffect(unwritten != nullptr ? unwritten->getExpr() : argument);
  };
  if (arguments.size() < 2 || llvm::none_of(arguments, mayCount)) return {};
  std::vector<Effects> effects;
  for (const clang::Expr* argument : arguments) {
    // A reference is bound without a look at its variable.
    const bool isBound = argument->isLValue() && namedBy(argument) != nullptr;
    effects.push_back(isBound ? Effects() : finder_.of(*argument));
  }
  std::vector<bool> matters(arguments.size());
  Dependence strongest = Dependence::None;
  for (size_t right = 1; right < arguments.size() && right < 4 * kMostArguments; ++right) {
    if (isReadLast(*arguments[right], effects)) continue;
    for (size_t left = 0; left < right; ++left) {
      const Dependence dependence = dependenceOf(effects[left], effects[right]);
      if (dependence != Dependence::None) matters[left] = matters[right] = true;
      strongest = std::max(strongest, dependence);
    }
  }
  while (!matters.empty() && !matters.back()) matters.pop_back();
  const auto first = llvm::find(matters, true);
  return {arguments.take_front(matters.size()).drop_front(first - matters.begin()), {first, matters.end()}, strongest};
}

// Such a conversion must be written out, or it would still come in Clang's order.
bool EvaluationOrder::convertsWithEffect(const clang::Expr& argument) {
  const clang::Expr* conversion = argument.IgnoreImplicit();
  const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(conversion);
  const bool converts = made != nullptr ? !made->getConstructor()->isCopyOrMoveConstructor()
                                        : llvm::isa<clang::CXXMemberCallExpr>(conversion);
  return converts && conversion != argument.IgnoreUnlessSpelledInSource() &&
         !finder_.ofAlone(*conversion).writes.empty();
}

// Each but the first is written twice, and passes through a variable of its own type.
bool EvaluationOrder::canBeHeld(const clang::Expr& argument, const Extent& text, bool isFirst) {
  if (isFirst && !unit_.textOf(text).starts_with('{')) return true;
  if ((unit_.textOf(text).starts_with('{') || convertsWithEffect(argument)) &&
      (inTemplate_ || typeNameOf(unit_, argument).empty()))
    return false;
  return (argument.isGLValue() || canBeMoved(unit_, argument.getType())) &&
         !argument.IgnoreParenImpCasts()->getType()->isVariablyModifiedType() &&
         !anyIn(&argument, llvm::IsaPred<clang::LambdaExpr, clang::StmtExpr>);
}

// Makes each fit to be an argument of the macro, if all can be.
bool EvaluationOrder::prepare(const Ordered& ordered, const std::vector<Extent>& texts) {
  if (texts.empty() || texts.size() > kMostArguments) return false;
  for (const auto [index, argument, text] : llvm::enumerate(ordered.arguments, texts)) {
    if (ordered.matters[index] && !canBeHeld(*argument, text, index == 0)) return false;
  }
  for (size_t index = 0; index < texts.size(); ++index) {
    const llvm::StringRef text = unit_.textOf(texts[index]);
    if (!ordered.matters[index]) {
      const size_t first = index;
      while (!ordered.matters[index + 1]) ++index;
      unit_.wrap(spanOf(texts[first], texts[index]), "HIPSHIFT_AS_IS(", ")", kHeader);
    } else if (text.starts_with('{')) {
      unit_.wrap(texts[index], "(" + typeNameOf(unit_, *ordered.arguments[index]), ")");
    } else if (index > 0 && convertsWithEffect(*ordered.arguments[index])) {
      unit_.wrap(texts[index], "(" + typeNameOf(unit_, *ordered.arguments[index]) + "(", "))");
    } else if (index > 0 && isLoaded(*ordered.arguments[index])) {
      unit_.wrap(texts[index], "HIPSHIFT_NOW(", ")", kHeader);
    } else if (text.contains(',') && text.find_first_of("<{[") != llvm::StringRef::npos) {
      unit_.wrap(texts[index], "(", ")");
    }
  }
  return true;
}

void EvaluationOrder::readArguments(Arguments arguments, clang::SourceLocation closing, bool mayEdit) {
  const Ordered ordered = findOrdered(arguments);
  if (ordered.dependence == Dependence::None) return;
  const clang::Expr& first = *ordered.arguments.front();
  const bool areWritten = !ordered.arguments.back()->isDefaultArgument();
  std::vector<Extent> texts = areWritten ? textsOf(ordered.arguments, closing) : std::vector<Extent>();
  // A macro of the user's may pass them on as __VA_ARGS__.
  const std::optional<Extent> token = unit_.extentOf(closing);
  const bool isForwarded = areWritten && texts.empty() && token && unit_.textOf(*token) == ")";
  if (isForwarded) texts = textsOf(ordered.arguments, first.getBeginLoc());
  if (!isNew(isForwarded ? first.getBeginLoc() : closing, first)) return;
  if (!mayEdit || !mayEdit_ || !prepare(ordered, texts) ||
      !unit_.wrap(spanOf(texts.front(), texts.back()), "HIPSHIFT_RIGHT_TO_LEFT(", ")", kHeader))
    reportUnkept(closing, ordered.dependence);
}

}  // namespace hipshift
