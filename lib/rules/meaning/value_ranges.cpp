#include "rules/meaning/value_ranges.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "rules/meaning/device_code.h"

namespace hipshift {
namespace {

constexpr ValueRange kNotNegative{.low = 0};
constexpr ValueRange kPositive{.low = 1};
constexpr ValueRange kThreadIndex{0, 1023};

// For an operation that is monotonic in each operand.
template <class Operation>
ValueRange fromCorners(ValueRange left, ValueRange right, Operation operation) {
  const std::initializer_list<double> corners = {operation(left.low, right.low), operation(left.low, right.high),
                                                 operation(left.high, right.low), operation(left.high, right.high)};
  if (llvm::any_of(corners, [](double corner) { return std::isnan(corner); })) return {};
  return {std::min(corners), std::max(corners)};
}

ValueRange combine(clang::BinaryOperatorKind kind, ValueRange left, ValueRange right) {
  switch (kind) {
    case clang::BO_Add: return fromCorners(left, right, std::plus());
    case clang::BO_Sub: return fromCorners(left, right, std::minus());
    case clang::BO_Mul: return fromCorners(left, right, std::multiplies());
    case clang::BO_Div: return right.low > 0 ? fromCorners(left, right, std::divides()) : ValueRange{};
    case clang::BO_Rem:
      if (!right.isWithin(kNotNegative)) return {};
      return {left.low >= 0 ? 0 : 1 - right.high, right.high - 1};
    case clang::BO_And:
      if (left.low < 0) std::swap(left, right);
      if (left.low < 0) return {};
      return {0, right.low < 0 ? left.high : std::min(left.high, right.high)};
    case clang::BO_Or:
    case clang::BO_Xor:
      if (left.low < 0 || right.low < 0) return {};
      return {0, std::exp2(std::ceil(std::log2(std::max(left.high, right.high) + 1))) - 1};
    case clang::BO_Shl:
    case clang::BO_Shr:
      if (!right.isWithin({0, 31})) return {};
      return fromCorners(left, right, [&](double value, double count) {
        return std::floor(value * std::exp2(kind == clang::BO_Shl ? count : -count));
      });
    default: return {};
  }
}

// 1 if the statement only raises a counter that is not negative, -1 if it only lowers it, and otherwise 0.
int directionOf(const clang::Expr* step, const clang::VarDecl& counter, ValueRanges& ranges) {
  if (const auto* single = llvm::dyn_cast_or_null<clang::UnaryOperator>(step);
      single != nullptr && single->isIncrementDecrementOp() && namedBy(single->getSubExpr()) == &counter)
    return single->isIncrementOp() ? 1 : -1;
  const auto operation = asBinaryOperation(step);
  if (!operation || namedBy(operation->left) != &counter || !ranges.of(*operation->right).isWithin(kPositive)) return 0;
  if (llvm::is_contained({clang::BO_AddAssign, clang::BO_MulAssign, clang::BO_ShlAssign}, operation->kind)) return 1;
  const bool mayWrap = operation->kind == clang::BO_SubAssign && !counter.getType()->isSignedIntegerType();
  const bool lowers =
      llvm::is_contained({clang::BO_SubAssign, clang::BO_DivAssign, clang::BO_ShrAssign}, operation->kind);
  return lowers && !mayWrap ? -1 : 0;
}

bool isWrappedPlace(const clang::CallExpr& wrapper) {
  return llvm::is_contained({"clampedInPlace", "saturating"}, calleeName(wrapper));
}

// Templates have no conversion that marks a read, so there the operator must tell.
bool onlyReads(const clang::Stmt& parent, const clang::Stmt* child) {
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&parent))
    return cast->getCastKind() == clang::CK_LValueToRValue || cast->getType().isConstQualified();
  if (const auto operation = asBinaryOperation(&parent)) {
    return operation->kind != clang::BO_Comma &&
           (!clang::BinaryOperator::isAssignmentOp(operation->kind) || child == operation->right);
  }
  return llvm::isa<clang::ArraySubscriptExpr>(parent) ||
         (wrappedIn(&parent) != nullptr &&
          !isWrappedPlace(*llvm::cast<clang::CallExpr>(llvm::cast<clang::Expr>(parent).IgnoreImplicit())));
}

}  // namespace

ValueRange rangeOfType(clang::QualType type, const clang::ASTContext& context) {
  if (type.isNull() || type->isDependentType() || !type->isIntegerType()) return {};
  const double values = std::exp2(context.getIntWidth(type));
  return type->isSignedIntegerType() ? ValueRange{-values / 2, (values / 2) - 1} : ValueRange{0, values - 1};
}

std::optional<double> numberOf(const clang::Expr& expression, const clang::ASTContext& context) {
  if (expression.getType().isNull()) return std::nullopt;
  if (const auto integer = constantValueOf(expression, context)) return integer->roundToDouble(integer->isSigned());
  llvm::APFloat real(0.0);
  if (expression.isValueDependent() || expression.isTypeDependent() || !expression.EvaluateAsFloat(real, context))
    return std::nullopt;
  bool isRounded = false;
  real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &isRounded);
  return real.convertToDouble();
}

ValueRange ValueRanges::of(const clang::Expr& expression) {
  if (const auto number = numberOf(expression, unit_.context()))
    return std::isnan(*number) ? ValueRange{} : ValueRange{*number, *number};
  ValueRange range = ofParts(*expression.IgnoreParens());
  const clang::QualType type = expression.getType();
  if (!type.isNull() && type->isIntegerType()) range = {std::trunc(range.low), std::trunc(range.high)};
  const ValueRange possible = rangeOfType(type, unit_.context());
  return range.isWithin(possible) ? range : possible;
}

ValueRange ValueRanges::ofParts(const clang::Expr& expression) {
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&expression)) return of(*cast->getSubExpr());
  if (const auto* full = llvm::dyn_cast<clang::FullExpr>(&expression)) return of(*full->getSubExpr());
  if (const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&expression))
    return of(*temporary->getSubExpr());
  if (const clang::Expr* wrapped = wrappedIn(&expression)) return of(*wrapped);
  if (const auto operation = asBinaryOperation(&expression)) {
    const bool isBuiltIn = llvm::isa<clang::BinaryOperator>(expression) || expression.isTypeDependent() ||
                           wrappedIn(operation->left) != nullptr;
    return isBuiltIn ? combine(operation->kind, of(*operation->left), of(*operation->right)) : ValueRange{};
  }
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&expression)) {
    const ValueRange first = of(*choice->getTrueExpr());
    const ValueRange second = of(*choice->getFalseExpr());
    return {std::min(first.low, second.low), std::max(first.high, second.high)};
  }
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&expression)) {
    const clang::ValueDecl* object = namedBy(member->getBase());
    const bool isThreadIndex = object != nullptr && !unit_.isUsers(*object) && object->getNameAsString() == "threadIdx";
    return isThreadIndex ? kThreadIndex : ValueRange{};
  }
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&expression)) return ofCall(*call);
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&expression));
  return variable != nullptr ? ofVariable(*variable) : ValueRange{};
}

ValueRange ValueRanges::ofCall(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee != nullptr && unit_.isUsers(*callee)) return {};
  const llvm::StringRef name = toolkitCallee(unit_, call);
  const auto argument = [&](unsigned index) { return of(*call.getArg(index)); };
  if (call.getNumArgs() == 2 && llvm::is_contained({"min", "fmin", "fminf"}, name))
    return fromCorners(argument(0), argument(1), std::ranges::min);
  if (call.getNumArgs() == 2 && llvm::is_contained({"max", "fmax", "fmaxf"}, name))
    return fromCorners(argument(0), argument(1), std::ranges::max);
  if (call.getNumArgs() == 1 &&
      llvm::is_contained({"floor", "floorf", "ceil", "ceilf", "round", "roundf", "rint", "rintf"}, name)) {
    const ValueRange value = argument(0);
    return {std::floor(value.low), std::ceil(value.high)};
  }
  return name == "__saturatef" ? ValueRange{0, 1} : ValueRange{};
}

unsigned ValueRanges::changesOf(const clang::VarDecl& variable) {
  const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(variable.getParentFunctionOrMethod());
  if (function != nullptr && readBodies_.insert(function->getBody()).second)
    findChanges(function->getBody(), /*isRead=*/false);
  return variable.getType().getNonReferenceType().isConstQualified() ? 0 : changes_.lookup(&variable);
}

void ValueRanges::assume(const clang::ParmVarDecl& parameter, ValueRange range) {
  if (changesOf(parameter) == 0) variables_[&parameter] = range;
}

ValueRange ValueRanges::ofVariable(const clang::VarDecl& variable) {
  if (llvm::isa<clang::ParmVarDecl>(variable)) return variables_.lookup(&variable);
  const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(variable.getParentFunctionOrMethod());
  if (function == nullptr || !variable.isLocalVarDecl() || variable.getInit() == nullptr ||
      variable.getType()->isReferenceType() || variable.isCXXForRangeDecl())
    return {};
  // The entry also ends the recursion in `int n = n`.
  if (const auto [known, isNew] = variables_.try_emplace(&variable); !isNew) return known->second;
  const unsigned changes = changesOf(variable);
  ValueRange range;
  if (changes == 0) range = of(*variable.getInit());
  if (changes == 1 && loops_.contains(&variable)) range = ofCounter(variable, *loops_.lookup(&variable));
  return variables_[&variable] = range;
}

// `for (int i = 0; i < 8; ++i)` and `for (int i = 16; i > 0; i /= 2)`
ValueRange ValueRanges::ofCounter(const clang::VarDecl& counter, const clang::ForStmt& loop) {
  const auto test = asBinaryOperation(loop.getCond());
  if (!test || namedBy(test->left) != &counter || !counter.getType()->isIntegerType()) return {};
  const ValueRange start = of(*counter.getInit());
  const ValueRange limit = of(*test->right);
  const int direction = directionOf(loop.getInc(), counter, *this);
  if (direction > 0 && start.isWithin(kNotNegative) && (test->kind == clang::BO_LT || test->kind == clang::BO_LE))
    return {start.low, std::max(start.low, std::ceil(limit.high) - (test->kind == clang::BO_LT ? 1 : 0))};
  if (direction < 0 && limit.isWithin(kNotNegative) && (test->kind == clang::BO_GT || test->kind == clang::BO_GE))
    return {std::min(start.high, std::floor(limit.low) + (test->kind == clang::BO_GT ? 1 : 0)), start.high};
  return {};
}

void ValueRanges::findChanges(const clang::Stmt* statement, bool isRead) {
  if (statement == nullptr) return;
  if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(statement)) return findChanges(lambda->getBody(), isRead);
  if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(statement); use != nullptr && !isRead)
    ++changes_[use->getDecl()];
  if (const auto* loop = llvm::dyn_cast<clang::ForStmt>(statement)) {
    if (const auto* declarations = llvm::dyn_cast_or_null<clang::DeclStmt>(loop->getInit()))
      loops_[*declarations->decl_begin()] = loop;
  }
  for (const clang::Stmt* child : statement->children())
    findChanges(child, llvm::isa<clang::ParenExpr>(statement) ? isRead : onlyReads(*statement, child));
}

}  // namespace hipshift
