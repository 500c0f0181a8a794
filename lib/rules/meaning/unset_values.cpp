// `int base; if (leader) base = atomicAdd(...); base = broadcast(base);` works under nvcc. To Clang, passing an unset
// value is undefined, so it drops the `if` and every lane adds. A variable that may be read unset therefore gets `{}`.
// An array or a large object would be costly to clear, so there the unit needs the flags instead.
#include <llvm/Support/SaveAndRestore.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

constexpr int64_t kMostClearedBytes = 32;

// The variable of which an expression is a part, as `a` is for `a.b[i]`.
const clang::ValueDecl* wholeOf(const clang::Expr* part) {
  part = part->IgnoreParenImpCasts();
  if (const clang::Expr* wrapped = wrappedIn(part)) return wholeOf(wrapped);
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(part))
    return member->isArrow() ? nullptr : wholeOf(member->getBase());
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(part))
    return element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType() ? wholeOf(element->getBase()) : nullptr;
  return namedBy(part);
}

// Follows the paths through some statements until the variable is set.
//
// An object with parts is given the benefit of the doubt: one store sets it, a loop runs, and so does a function that
// gets its address. Only where a part's value is passed to a function or returned does it count as read.
class UnsetPaths {
 public:
  UnsetPaths(const Unit& unit, const clang::VarDecl& variable)
      : unit_(unit), variable_(variable), hasParts_(!variable.getType()->isScalarType()) {}

  bool reachRead(llvm::ArrayRef<const clang::Stmt*> statements) {
    setsInTurn(statements);
    return isReadUnset_;
  }

 private:
  static constexpr int kDeepestCall = 3;

  // For the parameter that a caller's variable is given to, as a reference or by its address.
  UnsetPaths(const UnsetPaths& caller, const clang::ParmVarDecl& parameter)
      : unit_(caller.unit_), variable_(parameter), hasParts_(false), depth_(caller.depth_ + 1) {}

  [[nodiscard]] bool isPointedTo() const { return depth_ > 0 && variable_.getType()->isPointerType(); }

  [[nodiscard]] bool isPlace(const clang::Expr* expression) const {
    if (!isPointedTo()) return wholeOf(expression) == &variable_;
    if (const clang::Expr* wrapped = wrappedIn(expression)) expression = wrapped;
    const auto* target = llvm::dyn_cast<clang::UnaryOperator>(expression->IgnoreParens());
    return target != nullptr && target->getOpcode() == clang::UO_Deref && namedBy(target->getSubExpr()) == &variable_;
  }

  [[nodiscard]] bool isAddress(const clang::Expr* expression) const {
    if (isPointedTo()) return namedBy(expression) == &variable_;
    const auto* address = llvm::dyn_cast<clang::UnaryOperator>(expression->IgnoreParenCasts());
    return address != nullptr && address->getOpcode() == clang::UO_AddrOf && isPlace(address->getSubExpr());
  }

  bool setsInTurn(llvm::ArrayRef<const clang::Stmt*> statements) {
    bool isSet = false;
    for (const clang::Stmt* statement : statements)
      isSet = (isSet && !llvm::isa_and_present<clang::SwitchCase>(statement)) || sets(statement);
    return isSet;
  }

  // Whether every path that reaches the statement's end has set the variable.
  bool sets(const clang::Stmt* statement) {
    if (statement == nullptr) return false;
    if (const auto* expression = llvm::dyn_cast<clang::Expr>(statement)) return setsInExpression(*expression);
    if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement)) {
      return setsInTurn({choice->getInit(), choice->getConditionVariableDeclStmt(), choice->getCond()}) ||
             setsInBranches(choice->getThen(), choice->getElse(), choice->isConstexpr());
    }
    if (const auto* loop = llvm::dyn_cast<clang::ForStmt>(statement)) {
      return setsInTurn({loop->getInit(), loop->getCond()}) ||
             setsInBody({loop->getBody(), loop->getInc()}, hasParts_ || loop->getCond() == nullptr);
    }
    if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(statement))
      return sets(loop->getCond()) || setsInBody({loop->getBody()}, hasParts_);
    if (const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(statement))
      return sets(loop->getRangeInit()) || setsInBody({loop->getBody()}, hasParts_);
    if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(statement))
      return setsInBody({loop->getBody(), loop->getCond()}, /*isEntered=*/true);
    if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(statement)) {
      const clang::SwitchCase* label = choice->getSwitchCaseList();
      while (label != nullptr && !llvm::isa<clang::DefaultStmt>(label)) label = label->getNextSwitchCase();
      return sets(choice->getCond()) || setsInBody({choice->getBody()}, hasParts_ || label != nullptr);
    }
    // Once lowered, a callee's PTX would not show that it sets anything, and a second translation must agree.
    if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(statement); assembly != nullptr && depth_ == 0) {
      if (llvm::any_of(assembly->outputs(), [&](const clang::Expr* output) { return wholeOf(output) == &variable_; }))
        return true;
    }
    if (llvm::isa<clang::BreakStmt, clang::ContinueStmt>(statement)) leavesUnset_ = true;
    const llvm::SaveAndRestore passing(isPassed_, llvm::isa<clang::ReturnStmt>(statement));
    if (setsInTurn(llvm::to_vector(statement->children()))) return true;
    isReadUnset_ |= depth_ > 0 && llvm::isa<clang::ReturnStmt, clang::GotoStmt>(statement);
    return llvm::isa<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt, clang::GotoStmt>(statement);
  }

  bool setsInBranches(const clang::Stmt* first, const clang::Stmt* second, bool isOneEnough) {
    const bool inFirst = sets(first);
    const bool inSecond = sets(second);
    return isOneEnough ? inFirst || inSecond : inFirst && inSecond;
  }

  bool setsInBody(llvm::ArrayRef<const clang::Stmt*> body, bool isEntered) {
    const llvm::SaveAndRestore inner(leavesUnset_, false);
    return setsInTurn(body) && isEntered && !leavesUnset_;
  }

  bool setsInExpression(const clang::Expr& expression) {
    if (llvm::isa<clang::UnaryExprOrTypeTraitExpr>(expression)) return false;
    // Error recovery keeps the operands, but not what was done with them.
    if (llvm::isa<clang::RecoveryExpr>(expression))
      return anyIn(&expression, [&](const clang::Stmt& part) { return namedBy(&part) == &variable_; });
    if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&expression))
      return sets(choice->getCond()) || setsInBranches(choice->getTrueExpr(), choice->getFalseExpr(), false);
    if (const auto operation = asBinaryOperation(&expression)) {
      if (operation->kind == clang::BO_Assign && isPlace(operation->left)) {
        sets(operation->right);
        return true;
      }
      if (clang::BinaryOperator::isLogicalOp(operation->kind))
        return sets(operation->left) || setsInBranches(operation->right, nullptr, false);
    }
    if (hasParts_ && copiesPart(expression)) {
      isReadUnset_ |= isPassed_;
      return false;
    }
    if (llvm::isa<clang::DeclRefExpr>(expression) && namedBy(&expression) == &variable_) {
      isReadUnset_ |= !hasParts_;
      return true;
    }
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&expression);
    if (call != nullptr && isOutputOf(*call)) return true;
    const bool isWrapper = call != nullptr && call->getNumArgs() > 0 &&
                           (wrappedIn(call) != nullptr ||
                            (llvm::isa<clang::CXXOperatorCallExpr>(call) && wrappedIn(call->getArg(0)) != nullptr));
    const llvm::SaveAndRestore passing(isPassed_, isPassed_ || (call != nullptr && !isWrapper));
    return setsInTurn(llvm::to_vector(expression.children())) ||
           (call != nullptr && call->getDirectCallee() != nullptr && call->getDirectCallee()->isNoReturn());
  }

  [[nodiscard]] bool copiesPart(const clang::Expr& expression) const {
    if (const auto* copy = llvm::dyn_cast<clang::CXXConstructExpr>(&expression))
      return copy->getConstructor()->isCopyOrMoveConstructor() && wholeOf(copy->getArg(0)) == &variable_;
    const auto* read = llvm::dyn_cast<clang::ImplicitCastExpr>(&expression);
    return read != nullptr && read->getCastKind() == clang::CK_LValueToRValue && wholeOf(read) == &variable_;
  }

  // `sincosf(angle, &sine, &cosine)`, and a function of the user's that sets its parameter on every path.
  [[nodiscard]] bool isOutputOf(const clang::CallExpr& call) const {
    for (const auto [index, argument] : llvm::enumerate(call.arguments())) {
      const bool isByAddress = isAddress(argument);
      if (!isByAddress && !isPlace(argument)) continue;
      const std::vector<const Function*> targets = unit_.targetsOf(call);
      // The prelude declares many functions that take a reference with `...`.
      const bool isLoose = hasParts_ && call.getDirectCallee() != nullptr && call.getDirectCallee()->isVariadic();
      if (targets.empty()) return isByAddress || isLoose;
      if (hasParts_ || depth_ == kDeepestCall || llvm::isa<clang::CXXOperatorCallExpr>(call)) return false;
      const auto setsIt = [&, index = index](const Function* target) {
        if (index >= target->declaration->getNumParams()) return false;
        const clang::ParmVarDecl& parameter = *target->declaration->getParamDecl(index);
        if (isByAddress ? !parameter.getType()->isPointerType() : !parameter.getType()->isReferenceType()) return false;
        UnsetPaths inside(*this, parameter);
        return inside.sets(target->declaration->getBody()) && !inside.isReadUnset_;
      };
      return llvm::all_of(targets, setsIt);
    }
    return false;
  }

  const Unit& unit_;
  const clang::VarDecl& variable_;
  const bool hasParts_;  // or a type that the template leaves open
  const int depth_ = 0;  // of calls
  bool isPassed_ = false;
  bool leavesUnset_ = false;  // by `break` or `continue`
  bool isReadUnset_ = false;
};

bool startsUnset(const clang::VarDecl& variable) {
  if (!isPrivate(&variable) || variable.isInvalidDecl() || variable.getType().isVolatileQualified()) return false;
  const auto* made = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable.getInit());
  if (made == nullptr) return variable.getInit() == nullptr;
  return made->getNumArgs() == 0 && made->getConstructor()->isTrivial() && !made->requiresZeroInitialization() &&
         !made->getConstructor()->getParent()->isEmpty();
}

bool isFollowedBy(const Unit& unit, const std::optional<Extent>& extent, llvm::StringRef characters) {
  if (!extent) return false;
  const llvm::StringRef rest = llvm::StringRef(unit.textOf({extent->file, {extent->range.end, UINT32_MAX}})).ltrim();
  return !rest.empty() && characters.contains(rest.front());
}

bool clear(Unit& unit, const clang::VarDecl& variable, const std::optional<Extent>& last) {
  const clang::QualType type = variable.getType();
  if (type->isArrayType() ||
      (!type->isScalarType() && unit.context().getTypeSizeInChars(type).getQuantity() > kMostClearedBytes))
    return false;
  // An attribute may follow the name.
  return isFollowedBy(unit, last, ";,") && unit.wrap(last, "", "{}");
}

void clearIn(Unit& unit, const clang::CompoundStmt& block) {
  const std::vector<const clang::Stmt*> statements(block.body_begin(), block.body_end());
  for (size_t index = 0; index < statements.size(); ++index) {
    const auto* declaration = llvm::dyn_cast<clang::DeclStmt>(statements[index]->stripLabelLikeStatements());
    if (declaration == nullptr) continue;
    const auto rest = llvm::ArrayRef(statements).drop_front(index + 1);
    for (const auto* variable : llvm::map_range(declaration->decls(), llvm::DynCastTo<clang::VarDecl>)) {
      if (variable == nullptr || !startsUnset(*variable) || !UnsetPaths(unit, *variable).reachRead(rest)) continue;
      const auto last = unit.extentOf(variable->getEndLoc(), declaration->getEndLoc());
      // Error recovery has dropped its initializer.
      if (isFollowedBy(unit, last, "=({")) continue;
      // No jump may pass an initializer.
      const bool mayBePassed = llvm::any_of(rest, [](const clang::Stmt* statement) {
        return llvm::isa<clang::SwitchCase>(statement) ||
               anyIn(statement, [](const clang::Stmt& part) { return llvm::isa<clang::LabelStmt>(part); });
      });
      const bool hasSize = variable->getType()->isScalarType() || !variable->getType()->isDependentType();
      if (mayBePassed || !hasSize || !clear(unit, *variable, last))
        needHeader(unit, variable->getLocation(), kNeedsFlagsHeader);
    }
  }
}

}  // namespace

void clearUnsetValues(Unit& unit) {
  for (const Function* function : curableFunctions(unit)) {
    for (const auto* block : function->all<clang::CompoundStmt>()) clearIn(unit, *block);
  }
}

}  // namespace hipshift
