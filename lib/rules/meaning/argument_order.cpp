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
constexpr std::string_view kReversal = "HIPSHIFT_RIGHT_TO_LEFT(";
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
  const auto* copy = llvm::dyn_cast<clang::CXXConstructExpr>(argument.IgnoreImplicit());
  if (copy != nullptr && copy->getConstructor()->isCopyOrMoveConstructor() && copy->getParenOrBraceRange().isInvalid())
    return copy->getArg(0)->IgnoreImplicit()->isGLValue();
  const clang::Expr& place = *argument.IgnoreParenImpCasts();
  return place.isLValue() && place.getType()->isScalarType() && argument.isPRValue();
}

bool canBeMoved(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return true;
  const auto isDeleted = [](const clang::CXXConstructorDecl* constructor) {
    return constructor->isCopyOrMoveConstructor() && constructor->isDeleted();
  };
  return llvm::none_of(record->ctors(), isDeleted) || llvm::any_of(record->ctors(), [](const auto* constructor) {
           return constructor->isMoveConstructor() && !constructor->isDeleted();
         });
}

// It is written twice, and passes through a variable of its own type.
bool canBeHeld(const clang::Expr& argument, llvm::StringRef text) {
  return !text.starts_with('{') && (argument.isGLValue() || canBeMoved(argument.getType())) &&
         !argument.IgnoreParenImpCasts()->getType()->isVariablyModifiedType() &&
         !anyIn(&argument, llvm::IsaPred<clang::LambdaExpr, clang::StmtExpr>);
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

  // Nothing unless the arguments stand side by side in one text, with no directive among them.
  [[nodiscard]] std::vector<Extent> textsOf(Arguments arguments, clang::SourceLocation beside) const {
    std::vector<Extent> texts;
    for (const clang::Expr* argument : arguments) {
      const std::optional<Extent> text = unit_.extentOf(argument->getSourceRange(), beside);
      // A pack gives several arguments one text, and so may a macro.
      if (!text || (!texts.empty() && text->range.begin < texts.back().range.end)) return {};
      texts.push_back(*text);
    }
    const Extent whole = spanOf(texts.front(), texts.back());
    const auto isInside = [&](const DirectiveSummary& directive) { return whole.range.contains(directive.offset); };
    const bool isWrapped = unit_.textOf({whole.file, {0, whole.range.begin}}).ends_with(kReversal);
    if (isWrapped || llvm::any_of(unit_.tree()[whole.file].summary.directives, isInside)) return {};
    return texts;
  }

  static Extent spanOf(const Extent& first, const Extent& last) {
    return {first.file, {first.range.begin, last.range.end}};
  }

  // Makes each fit to be an argument of the macro.
  void prepare(Arguments arguments, const std::vector<bool>& matters, const std::vector<Extent>& texts) {
    for (size_t index = 0; index < arguments.size(); ++index) {
      const llvm::StringRef text = unit_.textOf(texts[index]);
      if (!matters[index]) {
        const size_t first = index;
        while (!matters[index + 1]) ++index;
        unit_.wrap(spanOf(texts[first], texts[index]), "HIPSHIFT_AS_IS(", ")", kHeader);
      } else if (index > 0 && isLoaded(*arguments[index])) {
        unit_.wrap(texts[index], "HIPSHIFT_NOW(", ")", kHeader);
      } else if (text.contains(',') && text.find_first_of("<{[") != llvm::StringRef::npos) {
        unit_.wrap(texts[index], "(", ")");
      }
    }
  }

  // The text of all that must change places, if it can. `beside` is the call's operator or its closing parenthesis.
  std::optional<Extent> prepareIfOrdered(Arguments arguments, clang::SourceLocation beside) {
    const std::vector<bool> matters = findOrdered(arguments);
    if (matters.empty() || matters.size() > kMostArguments) return std::nullopt;
    std::vector<Extent> texts = textsOf(arguments, beside);
    const std::optional<Extent> token = unit_.extentOf(beside);
    const bool isForwarded = texts.empty() && token && unit_.textOf(*token) == ")";
    // A macro of the user's may pass them on as __VA_ARGS__.
    if (isForwarded) texts = textsOf(arguments, arguments.front()->getBeginLoc());
    if (texts.empty()) return std::nullopt;
    for (const auto [argument, isHeld, text] : llvm::zip(arguments, matters, texts)) {
      if (isHeld && !canBeHeld(*argument, unit_.textOf(text))) return std::nullopt;
    }
    // The uses of a template or a macro may ask for different edits.
    const Extent& call = isForwarded || !token ? texts.back() : *token;
    if (!edited_.insert({call.file, call.range.begin}).second) return std::nullopt;
    prepare(arguments, matters, texts);
    return spanOf(texts.front(), texts.back());
  }

  void reverse(Arguments arguments, clang::SourceLocation closing) {
    arguments = arguments.take_until(llvm::IsaPred<clang::CXXDefaultArgExpr>);
    if (closing.isValid()) unit_.wrap(prepareIfOrdered(arguments, closing), std::string(kReversal), ")", kHeader);
  }

  // The prelude's operators on its unknown type may stand for built-in ones, whose order the two compilers share.
  void readOperator(const clang::CXXOperatorCallExpr& call) {
    const std::optional<BinaryOperation> operation = asBinaryOperation(&call);
    const auto isObject = [](const clang::Expr* operand) {
      const clang::CXXRecordDecl* record = operand->IgnoreUnlessSpelledInSource()->getType()->getAsCXXRecordDecl();
      return record != nullptr && record->getName() != "__unknown";
    };
    if (!operation || !leavesOrderOpen(operation->kind) || llvm::none_of(call.arguments(), isObject)) return;
    const std::optional<Extent> sign = unit_.extentOf(operation->location);
    if (sign && unit_.wrap(prepareIfOrdered({operation->left, operation->right}, operation->location),
                           "HIPSHIFT_RIGHT_FIRST(", ")", kHeader))
      unit_.wrap(sign, ", ", ",");
  }

  Unit& unit_;
  EffectFinder finder_;
  llvm::DenseSet<std::pair<FileId, uint32_t>> edited_;  // by the end of the call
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
