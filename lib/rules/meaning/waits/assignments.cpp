#include "rules/meaning/waits/assignments.h"

#include "rules/meaning/places.h"

namespace hipshift {
namespace {

class Finder {
 public:
  Assignments found;

  void visit(const clang::Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement)) {
      visit(choice->getInit());
      visit(choice->getCond());
      conditions_.push_back(choice->getCond());
      visit(choice->getThen());
      visit(choice->getElse());
      conditions_.pop_back();
      return;
    }
    read(*statement);
    for (const clang::Stmt* child : statement->children()) visit(child);
  }

 private:
  using Kind = Assignment::Kind;

  void add(const clang::Expr* target, Kind kind, const clang::Stmt& statement, const clang::Expr* value = nullptr) {
    const clang::VarDecl* variable = variableHolding(target);
    if (variable == nullptr) return;
    if (kind == Kind::Set && mentions(value, *variable)) kind = Kind::Step;
    found[variable].push_back({kind, &statement, value, conditions_});
  }

  void read(const clang::Stmt& statement) {
    if (const auto operation = asBinaryOperation(&statement)) {
      if (clang::BinaryOperator::isAssignmentOp(operation->kind))
        add(operation->left, operation->kind == clang::BO_Assign ? Kind::Set : Kind::Step, statement, operation->right);
    } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement)) {
      if (unary->isIncrementDecrementOp()) add(unary->getSubExpr(), Kind::Step, statement);
      if (unary->getOpcode() == clang::UO_AddrOf) add(unary->getSubExpr(), Kind::Hidden, statement);
    } else if (const auto* assembly = llvm::dyn_cast<clang::AsmStmt>(&statement)) {
      for (const clang::Expr* output : assembly->outputs()) add(output, Kind::Hidden, statement);
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
      readCall(*call);
    }
  }

  // What is only read has been cast to a value or to const by now.
  void readCall(const clang::CallExpr& call) {
    const auto addIfWritable = [&](const clang::Expr* argument) {
      if (argument != nullptr && argument->isLValue() && !argument->getType().isConstQualified())
        add(argument, Kind::Hidden, call);
    };
    if (call.getDirectCallee() == nullptr) return;
    for (const clang::Expr* argument : call.arguments()) addIfWritable(argument);
    if (const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call))
      addIfWritable(member->getImplicitObjectArgument());
  }

  std::vector<const clang::Expr*> conditions_;
};

}  // namespace

Assignments assignmentsIn(const clang::Stmt* code) {
  Finder finder;
  finder.visit(code);
  return std::move(finder.found);
}

const clang::VarDecl* variableHolding(const clang::Expr* expression) {
  expression = expression->IgnoreParenImpCasts();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression))
    return member->isArrow() ? nullptr : variableHolding(member->getBase());
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(expression)) {
    const clang::Expr* array = element->getBase()->IgnoreParenImpCasts();
    return array->getType()->isArrayType() ? variableHolding(array) : nullptr;
  }
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(expression));
  return isPrivate(variable) && !variable->getType()->isReferenceType() ? variable : nullptr;
}

const clang::Expr* assignedBy(const clang::Stmt* statement) {
  if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(statement))
    return step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
  const auto operation = asBinaryOperation(statement);
  return operation && clang::BinaryOperator::isAssignmentOp(operation->kind) ? operation->left : nullptr;
}

bool mentions(const clang::Stmt* code, const clang::ValueDecl& variable) {
  return anyIn(code, [&](const clang::Stmt& part) {
    const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&part);
    return use != nullptr && use->getDecl() == &variable;
  });
}

}  // namespace hipshift
