// The questions about single nodes that unit.h declares.
#include "ast/unit.h"

namespace hipshift {

bool isMarked(const clang::Decl& declaration, llvm::StringRef qualifier) {
  return llvm::any_of(declaration.specific_attrs<clang::AnnotateAttr>(), [&](const clang::AnnotateAttr* mark) {
    return !mark->isInherited() && mark->getAnnotation() == qualifier;
  });
}

Spaces spacesWrittenOn(const clang::FunctionDecl& declaration) {
  return {isMarked(declaration, "host"), isMarked(declaration, "device")};
}

Spaces spacesOf(const clang::FunctionDecl& function) {
  Spaces all;
  for (const clang::FunctionDecl* declaration : function.redecls()) all |= spacesWrittenOn(*declaration);
  if (all.host || all.device) return all;
  if (const auto* pattern = function.getPrimaryTemplate()) return spacesOf(*pattern->getTemplatedDecl());
  const clang::FunctionDecl* member = function.getInstantiatedFromMemberFunction();
  return member != nullptr ? spacesOf(*member) : all;
}

const clang::Attr* deviceMarkOf(const clang::Decl& declaration) {
  for (const clang::Attr* mark : declaration.attrs()) {
    const auto* annotation = llvm::dyn_cast<clang::AnnotateAttr>(mark);
    const bool isDevice = annotation != nullptr && annotation->getAnnotation() == "device";
    if (!mark->isInherited() && (isDevice || llvm::isa<clang::CUDAGlobalAttr>(mark))) return mark;
  }
  return nullptr;
}

llvm::StringRef calleeName(const clang::CallExpr& call) {
  const clang::Expr* callee = call.getCallee()->IgnoreParenImpCasts();
  clang::DeclarationName name;
  if (const auto* plain = llvm::dyn_cast<clang::DeclRefExpr>(callee)) name = plain->getDecl()->getDeclName();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(callee)) name = member->getMemberDecl()->getDeclName();
  if (const auto* candidates = llvm::dyn_cast<clang::OverloadExpr>(callee)) name = candidates->getName();
  if (const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(callee)) name = member->getMember();
  return name.getAsIdentifierInfo() != nullptr ? name.getAsIdentifierInfo()->getName() : "";
}

llvm::StringRef toolkitCallee(const Unit& unit, const clang::Stmt& statement) {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
  return call != nullptr && unit.targetsOf(*call).empty() ? calleeName(*call) : "";
}

bool areSame(const clang::Expr* first, const clang::Expr* second, const clang::ASTContext& context) {
  llvm::FoldingSetNodeID firstId;
  llvm::FoldingSetNodeID secondId;
  first->IgnoreParenImpCasts()->Profile(firstId, context, /*Canonical=*/true);
  second->IgnoreParenImpCasts()->Profile(secondId, context, /*Canonical=*/true);
  return firstId == secondId;
}

const clang::ValueDecl* namedBy(const clang::Stmt* expression) {
  const auto* value = llvm::dyn_cast_or_null<clang::Expr>(expression);
  const auto* name = value != nullptr ? llvm::dyn_cast<clang::DeclRefExpr>(value->IgnoreParenImpCasts()) : nullptr;
  return name != nullptr ? name->getDecl() : nullptr;
}

std::optional<BinaryOperation> asBinaryOperation(const clang::Stmt* statement) {
  if (const auto* builtIn = llvm::dyn_cast_or_null<clang::BinaryOperator>(statement))
    return BinaryOperation{builtIn->getOpcode(), builtIn->getLHS(), builtIn->getRHS(), builtIn->getOperatorLoc()};
  const auto* call = llvm::dyn_cast_or_null<clang::CXXOperatorCallExpr>(statement);
  if (call == nullptr || !call->isInfixBinaryOp() || call->getOperator() == clang::OO_PlusPlus ||
      call->getOperator() == clang::OO_MinusMinus)
    return std::nullopt;
  return BinaryOperation{clang::BinaryOperator::getOverloadedOpcode(call->getOperator()), call->getArg(0),
                         call->getArg(1), call->getOperatorLoc()};
}

std::optional<llvm::APSInt> constantValueOf(const clang::Expr& expression, const clang::ASTContext& context) {
  clang::Expr::EvalResult result;
  if (expression.isValueDependent() || expression.isTypeDependent() || expression.containsErrors() ||
      !expression.getType()->isIntegralOrEnumerationType() || !expression.EvaluateAsInt(result, context))
    return std::nullopt;
  return result.Val.getInt();
}

bool anyIn(const clang::Stmt* statement, llvm::function_ref<bool(const clang::Stmt&)> test) {
  return statement != nullptr &&
         (test(*statement) ||
          llvm::any_of(statement->children(), [&](const clang::Stmt* child) { return anyIn(child, test); }));
}

}  // namespace hipshift
