// Where g++ takes the operands of an operator in another order than Clang, as measured with g++ 12.
#include "rules/meaning/evaluation_order.h"

namespace hipshift {
namespace {

using Operator = clang::BinaryOperator;

// C++ fixes the order for the others.
bool leavesOrderOpen(clang::BinaryOperatorKind kind) {
  return Operator::isAdditiveOp(kind) || Operator::isMultiplicativeOp(kind) || Operator::isBitwiseOp(kind) ||
         Operator::isComparisonOp(kind);
}

// The prelude's operators on its unknown type may stand for built-in ones.
bool isObject(const clang::Expr* operand) {
  const clang::CXXRecordDecl* record = operand->IgnoreUnlessSpelledInSource()->getType()->getAsCXXRecordDecl();
  return record != nullptr && record->getName() != "__unknown";
}

bool isNegation(const clang::Expr* operand) {
  const auto* sign = llvm::dyn_cast<clang::UnaryOperator>(operand->IgnoreParens());
  return sign != nullptr && sign->getOpcode() == clang::UO_Minus;
}

// g++ turns `-a + b` into `b - a`, and puts a plain variable last where the operands may change places.
bool isSwapped(const BinaryOperation& operation, const clang::ASTContext& context) {
  const clang::QualType type = operation.left->getType();
  if (!type->isArithmeticType() || !operation.right->getType()->isArithmeticType() ||
      llvm::is_contained({clang::BO_Sub, clang::BO_Div, clang::BO_Rem}, operation.kind))
    return false;
  if (operation.kind == clang::BO_Add && isNegation(operation.left) != isNegation(operation.right))
    return isNegation(operation.left);
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(operation.left));
  return variable != nullptr && variable->getType()->isArithmeticType() &&
         variable->getType()->isIntegerType() == type->isIntegerType() &&
         context.getTypeSize(variable->getType()) == context.getTypeSize(type);
}

// The call or the braces that give the value, if g++ lets them write straight to the place.
const clang::Expr* directValueOf(const BinaryOperation& assignment, const clang::ASTContext& context) {
  const clang::Expr* value = assignment.right->IgnoreImplicit()->IgnoreParenNoopCasts(context)->IgnoreImplicit();
  const bool hasSameType = context.hasSameUnqualifiedType(value->getType(), assignment.left->getType());
  if (!hasSameType || !value->isPRValue() || !value->getType().isTriviallyCopyableType(context)) return nullptr;
  if (llvm::isa<clang::InitListExpr>(value) && value->getType()->isRecordType()) return value;
  return llvm::isa<clang::CallExpr>(value) && !assignment.left->HasSideEffects(context) ? value : nullptr;
}

}  // namespace

void EvaluationOrder::readOperation(const clang::Stmt& statement, const BinaryOperation& operation) {
  if (Operator::isAssignmentOp(operation.kind)) return readAssignment(operation);
  if (!leavesOrderOpen(operation.kind)) return;
  if (llvm::isa<clang::CallExpr>(statement)) {
    if (isObject(operation.left) || isObject(operation.right)) putRightFirst(operation, "HIPSHIFT_RIGHT_FIRST(");
  } else if (isSwapped(operation, unit_.context())) {
    putRightFirst(operation, "HIPSHIFT_LEFT_LAST(");
  }
}

void EvaluationOrder::putRightFirst(const BinaryOperation& operation, const char* macro) {
  const std::array operands{operation.left, operation.right};
  const Ordered ordered = findOrdered(operands);
  if (ordered.dependence == Dependence::None || !isNew(operation.location, *operation.left)) return;
  const std::vector<Extent> texts = textsOf(operands, operation.location);
  const std::optional<Extent> sign = unit_.extentOf(operation.location);
  // The macro asks for the type of the left one too.
  const bool isKept = mayEdit_ && sign && !anyIn(operation.left, llvm::IsaPred<clang::LambdaExpr, clang::StmtExpr>) &&
                      prepare(ordered, texts) && unit_.wrap(spanOf(texts.front(), texts.back()), macro, ")", kHeader) &&
                      unit_.wrap(sign, ", ", ",");
  if (!isKept) reportUnkept(operation.location, ordered.dependence);
}

// C++17 evaluates the value first. g++ finds the place first in `nodes[count].left = grow()` and `edges[n++] = {n, 1}`.
void EvaluationOrder::readAssignment(const BinaryOperation& operation) {
  const clang::Expr& place = *operation.left;
  if (!mayHaveEffect(&place) && !mayHaveEffect(operation.right)) return;
  const clang::ASTContext& context = unit_.context();
  if (operation.kind != clang::BO_Assign) {
    // It also reads a value that has no effect of its own after the place.
    if (!place.getType()->isScalarType() || !mayHaveEffect(&place) || operation.right->HasSideEffects(context)) return;
    const Dependence dependence = finder_.of(place).disturbs(finder_.of(*operation.right));
    if (dependence != Dependence::None) reportUnkept(operation.location, dependence);
    return;
  }
  const clang::Expr* value = directValueOf(operation, context);
  if (value == nullptr) return;
  const Effects ofPlace = finder_.of(place);
  const auto* call = llvm::dyn_cast<clang::CallExpr>(value);
  const Dependence dependence = dependenceOf(ofPlace, call != nullptr ? finder_.ofAlone(*call) : finder_.of(*value));
  if (dependence == Dependence::None || !isNew(operation.location, place)) return;
  // A call's arguments still come before the place.
  const auto disturbsPlace = [&](const clang::Expr* argument) {
    return finder_.of(*argument).disturbs(ofPlace) != Dependence::None;
  };
  const std::vector<Extent> texts = textsOf({operation.left, operation.right}, operation.location);
  const std::optional<Extent> sign = unit_.extentOf(operation.location);
  const bool isKept = mayEdit_ && sign && !texts.empty() && place.isOrdinaryOrBitFieldObject() &&
                      !place.refersToBitField() &&
                      (call == nullptr || llvm::none_of(call->arguments(), disturbsPlace)) &&
                      unit_.wrap(spanOf(texts.front(), texts.back()), "HIPSHIFT_PLACE_FIRST((", ")", kHeader) &&
                      unit_.replace(sign, "),");
  if (!isKept) reportUnkept(operation.location, dependence);
}

}  // namespace hipshift
