#include "rules/speed/uniformity.h"

#include <clang/AST/ASTLambda.h>

#include "rules/meaning/places.h"

namespace hipshift {
namespace {

bool isLoop(const clang::Stmt& statement) {
  return llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>(statement);
}

// Of what decides which parts of a statement or an expression run.
const clang::Expr* conditionOf(const clang::Stmt& statement) {
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement)) return choice->getCond();
  if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement)) return choice->getCond();
  if (const auto* choice = llvm::dyn_cast<clang::AbstractConditionalOperator>(&statement)) return choice->getCond();
  if (const auto* loop = llvm::dyn_cast<clang::ForStmt>(&statement)) return loop->getCond();
  if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(&statement)) return loop->getCond();
  if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(&statement)) return loop->getCond();
  if (const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&statement)) return loop->getCond();
  const auto* both = llvm::dyn_cast<clang::BinaryOperator>(&statement);
  return both != nullptr && both->isLogicalOp() ? both->getLHS() : nullptr;
}

bool isPureToolkitCall(const Unit& unit, const clang::Stmt& call) {
  return llvm::is_contained({"min", "max", "abs", "umin", "umax", "__builtin_unreachable", "__builtin_expect"},
                            toolkitCallee(unit, call));
}

// By itself, whatever its operands are.
bool mayDependOnThread(const Unit& unit, const clang::Stmt& part) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
  const auto* value = llvm::dyn_cast<clang::Expr>(&part);
  if (name != nullptr && !unit.isUsers(*name->getDecl()) && name->getDecl()->getNameAsString() == "threadIdx")
    return true;
  return llvm::isa<clang::AsmStmt, clang::StmtExpr, clang::RecoveryExpr, clang::LambdaExpr, clang::CXXNewExpr,
                   clang::CXXDefaultArgExpr, clang::CXXDefaultInitExpr, clang::AtomicExpr, clang::OpaqueValueExpr>(
             part) ||
         (value != nullptr && !value->getType().isNull() && value->getType().isVolatileQualified());
}

// Template libraries keep their sizes in such types.
bool hasOneValue(const clang::Stmt& part) {
  const auto* value = llvm::dyn_cast<clang::Expr>(&part);
  // A reference may lead to the empty base of a larger object.
  const clang::ValueDecl* variable = llvm::isa<clang::DeclRefExpr>(part) ? namedBy(value) : nullptr;
  const clang::QualType written = variable != nullptr                      ? variable->getType()
                                  : value != nullptr && value->isPRValue() ? value->getType()
                                                                           : clang::QualType();
  const clang::CXXRecordDecl* type = written.isNull() ? nullptr : written->getAsCXXRecordDecl();
  return type != nullptr && type->hasDefinition() && type->isEmpty() && !type->isLambda();
}

const clang::Expr* changedBy(const clang::Stmt& statement) {
  if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&statement))
    return step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
  const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&statement);
  return operation != nullptr && operation->isAssignmentOp() ? operation->getLHS() : nullptr;
}

}  // namespace

Uniformity::Uniformity(const Unit& unit, const llvm::SetVector<const Function*>& functions)
    : unit_(unit), functions_(functions) {
  for (const Function* function : functions) parents_.add(*function);
  for (const Function* function : functions) markEscapes(*function);
  do {
    hasGrown_ = false;
    for (const Function* function : functions) {
      hasLeft_ = !function->all<clang::GotoStmt>().empty();
      walk(function->declaration->getBody(), {.isParted = parted_.contains(function)});
    }
  } while (hasGrown_);
}

// A variable that is reached through a pointer or a reference can change anywhere. So can a lambda be called anywhere
// once it is passed on.
void Uniformity::markEscapes(const Function& function) {
  const auto isCalled = [&](const clang::Expr* use) {
    const clang::Stmt* parent = parents_.of(use);
    while (llvm::isa_and_present<clang::ImplicitCastExpr>(parent)) parent = parents_.of(parent);
    const auto* call = llvm::dyn_cast_or_null<clang::CXXOperatorCallExpr>(parent);
    return llvm::isa_and_present<clang::LambdaExpr>(parent) ||
           (call != nullptr && call->getOperator() == clang::OO_Call && call->getArg(0)->IgnoreParenImpCasts() == use);
  };
  for (const auto* use : function.all<clang::Expr>()) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(use);
    if (name != nullptr && isPrivate(llvm::dyn_cast<clang::VarDecl>(name->getDecl())) && !staysInSight(*name))
      varying_.insert(name->getDecl());
    const clang::CXXRecordDecl* type = use->getType().isNull() ? nullptr : use->getType()->getAsCXXRecordDecl();
    if (type == nullptr || !type->isLambda() || !llvm::isa<clang::DeclRefExpr, clang::LambdaExpr>(use)) continue;
    const clang::Stmt* parent = parents_.of(use);
    while (llvm::isa_and_present<clang::FullExpr, clang::ImplicitCastExpr>(parent)) parent = parents_.of(parent);
    const bool isTame = name != nullptr ? isCalled(use) : llvm::isa_and_present<clang::DeclStmt>(parent);
    if (isTame) continue;
    parted_.insert(unit_.definitionOf(type->getLambdaCallOperator()));
    varying_.insert_range(type->getLambdaCallOperator()->parameters());
  }
}

bool Uniformity::staysInSight(const clang::Expr& place) const {
  const clang::Stmt* parent = parents_.of(&place);
  if (parent == nullptr) return place.getType().isConstQualified();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(parent)) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl());
    if (method != nullptr) return method->isConst() && !method->getParent()->hasMutableFields();
    return llvm::isa<clang::FieldDecl>(member->getMemberDecl()) && staysInSight(*member);
  }
  if (const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(parent)) {
    if (llvm::is_contained({clang::CK_DerivedToBase, clang::CK_UncheckedDerivedToBase}, cast->getCastKind()))
      return staysInSight(*cast);
    return cast->getCastKind() == clang::CK_LValueToRValue ||
           (cast->getCastKind() == clang::CK_NoOp && cast->getType().isConstQualified());
  }
  // A change gives the variable again, which something else may bind.
  if (const clang::Expr* changed = changedBy(*parent)) {
    const auto* outer = llvm::dyn_cast_or_null<clang::Expr>(parents_.of(parent));
    const bool isDropped = outer == nullptr
                               ? !llvm::isa_and_present<clang::DeclStmt, clang::ReturnStmt>(parents_.of(parent))
                               : llvm::isa<clang::BinaryOperator, clang::FullExpr>(outer);
    const auto& change = *llvm::cast<clang::Expr>(parent);
    return changed->IgnoreParens() == &place && (isDropped || change.isPRValue() || staysInSight(change));
  }
  return llvm::isa<clang::LambdaExpr>(parent) || place.getType().isConstQualified();
}

void Uniformity::walk(const clang::Stmt* statement, Flow flow) {
  if (statement == nullptr) return;
  if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(statement)) {
    for (const clang::Expr* capture : lambda->capture_inits()) walk(capture, flow);
    return;
  }
  flow.isParted |= hasLeft_;
  if (flow.isParted) mark(parted_, statement);
  noteJump(*statement, flow);
  noteChanges(*statement, flow);
  noteCall(*statement, flow);
  if (const clang::Expr* condition = conditionOf(*statement); condition != nullptr || isLoop(*statement)) {
    walkChoice(*statement, condition, flow);
    return;
  }
  for (const clang::Stmt* part : statement->children()) walk(part, flow);
}

void Uniformity::walkChoice(const clang::Stmt& statement, const clang::Expr* condition, Flow flow) {
  if (isLoop(statement)) {
    flow.continues = &statement;
    if (flow.outermostLoop == nullptr) flow.outermostLoop = &statement;
  }
  if (isLoop(statement) || llvm::isa<clang::SwitchStmt>(statement)) flow.breaksFrom = &statement;
  flow.isParted |= !isUniform(condition) || leftEarly_.contains(&statement);
  for (const clang::Stmt* part : statement.children()) walk(part, flow);
}

void Uniformity::noteJump(const clang::Stmt& statement, const Flow& flow) {
  if (!flow.isParted) return;
  if (llvm::isa<clang::BreakStmt>(statement)) mark(leftEarly_, flow.breaksFrom);
  if (llvm::isa<clang::ContinueStmt>(statement)) mark(leftEarly_, flow.continues);
  if (!llvm::isa<clang::ReturnStmt>(statement)) return;
  mark(leftEarly_, flow.outermostLoop);
  hasLeft_ = true;
}

void Uniformity::noteChanges(const clang::Stmt& statement, const Flow& flow) {
  if (const clang::Expr* changed = changedBy(statement)) {
    const Root root = rootOf(changed);
    if (isPrivate(root.variable) && !root.isIndirect && (flow.isParted || !isUniform(&statement)))
      mark(varying_, root.variable);
  }
  if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
    for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
      if (isPrivate(variable) && !isUniform(variable->getInit())) mark(varying_, variable);
    }
  }
}

void Uniformity::noteCall(const clang::Stmt& call, const Flow& flow) {
  const auto* plain = llvm::dyn_cast<clang::CallExpr>(&call);
  if (plain == nullptr) return;
  std::vector<const Function*> callees = unit_.indirectTargetsOf(*plain);
  // A pointer may differ from thread to thread, which matters only if it has a choice.
  const bool mayChoose = callees.size() > 1 && !isUniform(plain->getCallee());
  callees.push_back(unit_.definitionOf(plain->getDirectCallee()));
  for (const Function* callee : callees) {
    if (!functions_.contains(callee)) continue;
    if (flow.isParted || mayChoose) mark(parted_, callee);
    for (const auto [parameter, argument] : llvm::zip(callee->declaration->parameters(), argumentsOf(*plain))) {
      if (!isUniform(argument)) mark(varying_, parameter);
    }
  }
}

bool Uniformity::isUniform(const clang::Stmt* value) {
  if (value == nullptr || hasOneValue(*value)) return true;
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(value);
  if (name != nullptr && (varying_.contains(name->getDecl()) || llvm::isa<clang::BindingDecl>(name->getDecl())))
    return false;
  return !llvm::isa<clang::CXXThisExpr>(value) && followsFromOperands(*value) &&
         llvm::all_of(value->children(), [&](const clang::Stmt* part) { return isUniform(part); });
}

bool Uniformity::followsFromOperands(const clang::Stmt& part) {
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) {
    const Function* constructor = unit_.definitionOf(made->getConstructor());
    return made->getConstructor()->isTrivial() || (constructor != nullptr && knowsNoThread(*constructor));
  }
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&part);
  if (call == nullptr) return !mayDependOnThread(unit_, part);
  const Function* callee = unit_.definitionOf(call->getDirectCallee());
  return callee != nullptr ? knowsNoThread(*callee) : isPureToolkitCall(unit_, part);
}

// Its result follows from its arguments.
bool Uniformity::knowsNoThread(const Function& function) {
  if (const auto [known, isNew] = knowsNoThread_.try_emplace(&function, false); !isNew) return known->second;
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function.declaration);
  const bool knowsNone =
      function.problem.empty() && !clang::isLambdaCallOperator(function.declaration) &&
      (method == nullptr || !method->isVirtual()) &&
      llvm::all_of(function.statements, [&](const clang::Stmt* part) { return followsFromOperands(*part); });
  return knowsNoThread_[&function] = knowsNone;
}

}  // namespace hipshift
