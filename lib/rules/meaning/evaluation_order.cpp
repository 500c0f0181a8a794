#include "rules/meaning/evaluation_order.h"

#include <clang/AST/ASTLambda.h>
#include <llvm/ADT/SetVector.h>

#include "rules/meaning/host_statements.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr std::array kMacros = {"HIPSHIFT_RIGHT_TO_LEFT", "HIPSHIFT_RIGHT_FIRST", "HIPSHIFT_LEFT_LAST",
                                "HIPSHIFT_PLACE_FIRST"};

// An earlier translation's macro stands before the first operand, or before its opening parenthesis.
bool followsOrderingMacro(const Unit& unit, const clang::Expr& operand) {
  const clang::SourceManager& sources = unit.context().getSourceManager();
  // A macro of the user's may have given the token, so each text that it came through is asked.
  llvm::SmallSetVector<clang::SourceLocation, 8> tokens;
  tokens.insert(operand.getBeginLoc());
  for (size_t index = 0; index < tokens.size(); ++index) {
    const clang::SourceLocation token = tokens[index];
    if (token.isMacroID()) {
      tokens.insert(sources.getImmediateSpellingLoc(token));
      tokens.insert(sources.getImmediateExpansionRange(token).getBegin());
    } else if (token.isValid()) {
      const auto [file, offset] = sources.getDecomposedLoc(token);
      const llvm::StringRef before = sources.getBufferData(file).take_front(offset);
      const llvm::StringRef word = before.rtrim('(');
      if (word != before && llvm::any_of(kMacros, [&](const char* macro) { return word.ends_with(macro); }))
        return true;
    }
  }
  return false;
}

// The two compilers evaluate constants in one order.
llvm::DenseSet<const Function*> constexprCalledAtRunTime(const Unit& unit) {
  llvm::DenseSet<const Function*> found;
  const auto note = [&](const clang::FunctionDecl* callee, const clang::Expr& call) {
    const Function* definition = callee != nullptr && callee->isConstexpr() ? unit.definitionOf(callee) : nullptr;
    if (definition != nullptr && !call.isValueDependent() && !found.contains(definition) &&
        !call.isEvaluatable(unit.context()))
      found.insert(definition);
  };
  forEachHostStatement(unit, [&](const clang::Stmt& part) {
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&part)) note(call->getDirectCallee(), *call);
    if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) note(made->getConstructor(), *made);
  });
  return found;
}

}  // namespace

void EvaluationOrder::run() {
  const bool isC = unit_.tree()[unit_.roots().front()].path.ends_with(".c");
  const llvm::DenseSet<const Function*> atRunTime = constexprCalledAtRunTime(unit_);
  for (const Function& function : unit_.functions()) {
    const clang::FunctionDecl& declaration = *function.declaration;
    const bool isConstexpr = declaration.isConstexpr() && !clang::isLambdaCallOperator(&declaration);
    if (!function.onHost || declaration.isDependentContext() || (isConstexpr && !atRunTime.contains(&function)))
      continue;
    // The macros are C++, and cannot run at compile time.
    mayEdit_ = !isC && !isConstexpr;
    inTemplate_ = function.isInstantiation;
    for (const clang::Stmt* statement : function.statements) read(*statement);
  }
  mayEdit_ = !isC;
  inTemplate_ = false;
  forEachPartOfInitializers(unit_, [&](const clang::Stmt& part) { read(part); });
}

void EvaluationOrder::read(const clang::Stmt& statement) {
  const auto* overloaded = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&statement);
  if (const std::optional<BinaryOperation> operation = asBinaryOperation(&statement)) {
    readOperation(statement, *operation);
  } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
    // The prelude declares some macros as functions, and a mapping may rebuild a call's arguments.
    const llvm::StringRef name = toolkitCallee(unit_, *call);
    if ((overloaded != nullptr && overloaded->getOperator() != clang::OO_Call) ||
        (!name.empty() && name == name.upper()))
      return;
    const auto rebuilds = [](const Entry* entry) { return entry->kind == EntryKind::Macro || !entry->calls.empty(); };
    const bool isRebuilt = unit_.mappings().has(name) && llvm::any_of(unit_.mappings().entriesFor(name), rebuilds);
    const Arguments arguments(call->getArgs(), call->getNumArgs());
    readArguments(arguments.drop_front(overloaded != nullptr ? 1 : 0), call->getRParenLoc(), !isRebuilt);
  } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
    if (made->isListInitialization()) return;
    const clang::SourceLocation closing = made->getParenOrBraceRange().getEnd();
    readArguments({made->getArgs(), made->getNumArgs()}, closing.isValid() ? closing : made->getLocation(),
                  closing.isValid());
  }
}

bool EvaluationOrder::isNew(clang::SourceLocation token, const clang::Expr& operand) {
  return !followsOrderingMacro(unit_, operand) &&
         seen_.insert(unit_.context().getSourceManager().getSpellingLoc(token)).second;
}

void EvaluationOrder::reportUnkept(clang::SourceLocation token, Dependence dependence) {
  if (!unit_.speaksFor(token)) return;
  const bool isCertain = dependence == Dependence::Variable;
  unit_.report(token, {"behaviour-differs", isCertain ? Severity::Error : Severity::Warning,
                       std::string(isCertain ? "one operand here changes what another uses"
                                             : "the operands here may share a state, such as a random sequence") +
                           ", and Clang evaluates them in another order than g++",
                       "give each its own statement, in the order that is meant", "order of evaluation"});
}

std::vector<Extent> EvaluationOrder::textsOf(Arguments operands, clang::SourceLocation beside) const {
  std::vector<Extent> texts;
  for (const clang::Expr* operand : operands) {
    const std::optional<Extent> text = unit_.extentOf(operand->getSourceRange(), beside);
    // A pack gives several arguments one text, and so may a macro.
    if (!text || (!texts.empty() && text->range.begin < texts.back().range.end)) return {};
    texts.push_back(*text);
  }
  const Extent whole = spanOf(texts.front(), texts.back());
  const auto isInside = [&](const DirectiveSummary& directive) { return whole.range.contains(directive.offset); };
  return llvm::any_of(unit_.tree()[whole.file].summary.directives, isInside) ? std::vector<Extent>() : texts;
}

void keepEvaluationOrder(Unit& unit) {
  // Other units keep their compiler.
  if (unit.options().givesHostUnitsToClang ||
      llvm::any_of(unit.roots(), [&](FileId root) { return unit.tree()[root].isCuda; }))
    EvaluationOrder(unit).run();
}

}  // namespace hipshift
