// The host code of a CUDA unit goes from g++ to Clang, which evaluates arguments in the other order. Where that shows,
// as in `make_float2(rand(), rand())`, a macro keeps g++'s.
#include <clang/AST/ASTLambda.h>

#include "rules/meaning/host_statements.h"
#include "rules/meaning/places.h"
#include "rules/meaning/side_effects.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Arguments = llvm::ArrayRef<const clang::Expr*>;

constexpr const char* kHeader = "hipshift/language/argument_order.h";
constexpr size_t kMostArguments = 16;

// C++ fixes the order for the others.
bool leavesOrderOpen(clang::BinaryOperatorKind kind) {
  using Operator = clang::BinaryOperator;
  return Operator::isAdditiveOp(kind) || Operator::isMultiplicativeOp(kind) || Operator::isBitwiseOp(kind) ||
         Operator::isComparisonOp(kind);
}

bool mayHaveEffect(const clang::Expr* argument) {
  return anyIn(argument, [](const clang::Stmt& part) {
    const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part);
    const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&part);
    return llvm::isa<clang::CallExpr>(part) || (step != nullptr && step->isIncrementDecrementOp()) ||
           (operation != nullptr && operation->isAssignmentOp());
  });
}

// A variable, an element or a field whose value is passed.
bool isLoaded(const clang::Expr& argument) {
  return argument.IgnoreParenImpCasts()->isLValue() && argument.IgnoreParenImpCasts()->getType()->isScalarType() &&
         argument.isPRValue();
}

class ArgumentOrder {
 public:
  explicit ArgumentOrder(Unit& unit) : unit_(unit), finder_(unit) {}

  void read(const clang::Stmt& statement) {
    const auto* operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&statement);
    if (operation != nullptr && operation->getOperator() != clang::OO_Call) {
      readOperator(*operation);
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
      const Arguments arguments(call->getArgs(), call->getNumArgs());
      if (takesArgumentsAsWritten(*call))
        reverse(arguments.drop_front(operation != nullptr ? 1 : 0), call->getRParenLoc());
    } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
      if (!made->isListInitialization())
        reverse({made->getArgs(), made->getNumArgs()}, made->getParenOrBraceRange().getEnd());
    }
  }

 private:
  // The prelude declares some macros as functions, and a mapping may rebuild a call's arguments.
  [[nodiscard]] bool takesArgumentsAsWritten(const clang::CallExpr& call) const {
    const llvm::StringRef name = toolkitCallee(unit_, call);
    const auto rebuilds = [](const Entry* entry) { return entry->kind == EntryKind::Macro || !entry->calls.empty(); };
    if (name.empty()) return true;
    return name != name.upper() &&
           !(unit_.mappings().has(name) && llvm::any_of(unit_.mappings().entriesFor(name), rebuilds));
  }

  // g++ keeps a local in a register unless a call may change it, and reads that last.
  [[nodiscard]] static bool isReadLast(const clang::Expr& argument, const std::vector<Effects>& effects) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&argument));
    return variable != nullptr && variable->hasLocalStorage() && llvm::none_of(effects, [&](const Effects& other) {
             return other.writesByCalls.contains({variable->getCanonicalDecl(), 0});
           });
  }

  // Whether each argument's turn matters. Those before the first such and after the last are left out of `arguments`.
  std::vector<bool> findOrdered(Arguments& arguments) {
    if (arguments.size() < 2 || llvm::none_of(arguments, mayHaveEffect)) return {};
    std::vector<Effects> effects;
    for (const clang::Expr* argument : arguments) effects.push_back(finder_.of(*argument));
    std::vector<bool> matters(arguments.size());
    for (size_t right = 1; right < arguments.size() && right < 4 * kMostArguments; ++right) {
      if (isReadLast(*arguments[right], effects)) continue;
      for (size_t left = 0; left < right; ++left) {
        if (effects[left].disturbs(effects[right]) || effects[right].disturbs(effects[left]))
          matters[left] = matters[right] = true;
      }
    }
    while (!matters.empty() && !matters.back()) matters.pop_back();
    const auto first = llvm::find(matters, true);
    arguments = arguments.take_front(matters.size()).drop_front(first - matters.begin());
    matters.erase(matters.begin(), first);
    return matters;
  }

  // It is written twice, and passes through a variable of its own type.
  [[nodiscard]] bool canBeHeld(const clang::Expr& argument, const Extent& text) const {
    const bool isNullByValue =
        argument.getType()->isPointerType() && argument.IgnoreParenImpCasts()->getType()->isIntegerType();
    return !isNullByValue && !unit_.textOf(text).starts_with('{') &&
           !llvm::isa_and_nonnull<clang::FunctionDecl>(namedBy(&argument)) &&
           !anyIn(&argument, llvm::IsaPred<clang::LambdaExpr, clang::StmtExpr>);
  }

  // The text of all that must change places, once each is fit to be a macro's argument.
  std::optional<Extent> prepare(Arguments arguments, clang::SourceLocation beside) {
    const std::vector<bool> matters = findOrdered(arguments);
    if (matters.empty() || matters.size() > kMostArguments) return std::nullopt;
    std::vector<Extent> texts;
    for (const clang::Expr* argument : arguments) {
      const std::optional<Extent> text = unit_.extentOf(argument->getSourceRange(), beside);
      // A pack gives several arguments one text, and so may a macro.
      if (!text || !canBeHeld(*argument, *text) || (!texts.empty() && text->range.begin < texts.back().range.end))
        return std::nullopt;
      texts.push_back(*text);
    }
    const Extent whole{texts.front().file, {texts.front().range.begin, texts.back().range.end}};
    const auto& directives = unit_.tree()[whole.file].summary.directives;
    if (llvm::any_of(directives,
                     [&](const DirectiveSummary& directive) { return whole.range.contains(directive.offset); }))
      return std::nullopt;
    for (const auto [index, argument] : llvm::enumerate(arguments)) {
      const llvm::StringRef text = unit_.textOf(texts[index]);
      if (index > 0 && isLoaded(*argument) &&
          (matters[index] || !llvm::isa<clang::DeclRefExpr>(argument->IgnoreParenImpCasts()))) {
        unit_.wrap(texts[index], "HIPSHIFT_NOW(", ")", kHeader);
      } else if (text.contains(',') && text.find_first_of("<{[") != llvm::StringRef::npos) {
        unit_.wrap(texts[index], "(", ")");
      }
    }
    return whole;
  }

  void reverse(Arguments arguments, clang::SourceLocation closing) {
    arguments = arguments.take_until(llvm::IsaPred<clang::CXXDefaultArgExpr>);
    if (closing.isInvalid() || edited_.contains(unit_.sources().getSpellingLoc(closing))) return;
    if (unit_.wrap(prepare(arguments, closing), "HIPSHIFT_RIGHT_TO_LEFT(", ")", kHeader))
      edited_.insert(unit_.sources().getSpellingLoc(closing));
  }

  // The prelude's operators also stand for built-in ones, whose order the two compilers share.
  void readOperator(const clang::CXXOperatorCallExpr& call) {
    const std::optional<BinaryOperation> operation = asBinaryOperation(&call);
    if (!operation || !leavesOrderOpen(operation->kind) || call.getDirectCallee() == nullptr ||
        !unit_.isUsers(*call.getDirectCallee()))
      return;
    const std::optional<Extent> sign = unit_.extentOf(operation->location);
    if (sign && unit_.wrap(prepare({operation->left, operation->right}, operation->location), "HIPSHIFT_RIGHT_FIRST(",
                           ")", kHeader))
      unit_.wrap(sign, ", ", ",");
  }

  Unit& unit_;
  EffectFinder finder_;
  llvm::DenseSet<clang::SourceLocation> edited_;  // the uses of a template or a macro may ask for different edits
};

}  // namespace

void keepArgumentOrder(Unit& unit) {
  // Other units keep their compiler.
  if (llvm::none_of(unit.roots(), [&](FileId root) { return unit.tree()[root].isCuda; })) return;
  ArgumentOrder order(unit);
  for (const Function& function : unit.functions()) {
    const clang::FunctionDecl& declaration = *function.declaration;
    const bool mayRunAtCompileTime = declaration.isConstexpr() && !clang::isLambdaCallOperator(&declaration);
    if (!function.onHost || mayRunAtCompileTime || declaration.isDependentContext()) continue;
    for (const clang::Stmt* statement : function.statements) order.read(*statement);
  }
  forEachPartOfInitializers(unit, [&](const clang::Stmt& part) { order.read(part); });
}

}  // namespace hipshift
