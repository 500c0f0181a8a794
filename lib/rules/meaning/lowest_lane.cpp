// After a reduction by `__shfl_down_sync` only a warp's first lane has the result. If all lanes then store their value
// to one address, an NVIDIA GPU keeps that of the lowest lane, so such code works there. AMD promises no winner.
#include <clang/AST/ASTLambda.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Variables = llvm::SmallPtrSet<const clang::Decl*, 4>;

// Among a function's variables, the class stands for the object of a member function.
const clang::Decl* holderNamedBy(const clang::Stmt* value) {
  const auto* self = llvm::dyn_cast<clang::CXXThisExpr>(value);
  return self != nullptr ? static_cast<const clang::Decl*>(self->getType()->getPointeeCXXRecordDecl()) : namedBy(value);
}

// The variables of each function that hold a reduction's result in the first lane, and something else in the others.
class PartialSums {
 public:
  explicit PartialSums(const Unit& unit) : unit_(unit) {}

  const Variables& of(const Function& function) {
    const auto [known, isNew] = found_.try_emplace(&function);
    if (isNew) known->second = find(function);
    return known->second;
  }

  bool areIn(const clang::Stmt* value, const Variables& sums) {
    if (value == nullptr || sums.contains(holderNamedBy(value))) return value != nullptr;
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(value)) {
      if (isBroadcast(*call)) return false;
      if (!importedBy(unit_, *call).empty()) return true;
      if (const Function* callee = unit_.definitionOf(call->getDirectCallee());
          callee != nullptr && returnsOne(*callee))
        return true;
    }
    return llvm::any_of(value->children(), [&](const clang::Stmt* part) { return areIn(part, sums); });
  }

  void spreadIn(const Function& function, Variables& sums) {
    if (!sums.empty()) spread(assignmentsOf(function), sums);
  }

  // Whether this call is a step of a reduction, or holds one. What another unit defines may.
  bool mayReduce(const clang::Stmt& statement) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    const Function* callee = call != nullptr ? unit_.definitionOf(call->getDirectCallee()) : nullptr;
    if (callee != nullptr) return !of(*callee).empty();
    return isShuffleDown(statement) || (call != nullptr && !importedBy(unit_, *call).empty());
  }

 private:
  struct Assignment {
    const clang::Decl* variable;
    const clang::Expr* value;
  };

  [[nodiscard]] bool isBroadcast(const clang::Stmt& call) const {
    return llvm::is_contained({"__shfl_sync", "__shfl", "shfl"}, toolkitCallee(unit_, call));
  }
  [[nodiscard]] bool isShuffleDown(const clang::Stmt& call) const {
    return toolkitCallee(unit_, call).contains("shfl_down");
  }

  bool returnsOne(const Function& function) {
    const Variables sums = of(function);
    return !sums.empty() && llvm::any_of(function.all<clang::ReturnStmt>(), [&](const clang::ReturnStmt* result) {
      return areIn(result->getRetValue(), sums);
    });
  }

  static std::vector<Assignment> assignmentsOf(const Function& function) {
    std::vector<Assignment> assignments;
    for (const clang::Stmt* statement : function.statements) {
      const auto operation = asBinaryOperation(statement);
      if (operation && clang::BinaryOperator::isAssignmentOp(operation->kind)) {
        const Root root = rootOf(operation->left);
        const bool isOwn = isPrivate(root.variable) || llvm::isa<clang::CXXThisExpr>(root.start);
        if (isOwn && !root.isIndirect && holderNamedBy(root.start) != nullptr)
          assignments.push_back({holderNamedBy(root.start), operation->right});
      } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement)) {
        for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
          if (isPrivate(variable) && variable->hasInit()) assignments.push_back({variable, variable->getInit()});
        }
      }
    }
    return assignments;
  }

  void spread(const std::vector<Assignment>& assignments, Variables& sums) {
    for (bool grows = true; std::exchange(grows, false);) {
      for (const auto& [variable, value] : assignments) {
        if (!sums.contains(variable) && areIn(value, sums)) grows = sums.insert(variable).second;
      }
    }
  }

  Variables find(const Function& function) {
    if (llvm::none_of(function.statements, [&](const clang::Stmt* part) { return mayReduce(*part); })) return {};
    const std::vector<Assignment> assignments = assignmentsOf(function);
    Variables sums;
    for (const auto* call : function.all<clang::CallExpr>()) {
      if (isShuffleDown(*call) && feedsItself(*call, assignments, sums)) continue;
      const Function* callee = unit_.definitionOf(call->getDirectCallee());
      const bool isImported = !importedBy(unit_, *call).empty();
      if (callee == nullptr && !isImported) continue;
      const auto holdsOne = [&](const clang::Decl* holder) { return isImported || of(*callee).contains(holder); };
      if (const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(call);
          member != nullptr && holdsOne(member->getRecordDecl())) {
        if (const clang::Decl* object = holderNamedBy(rootOf(member->getImplicitObjectArgument()).start))
          sums.insert(object);
      }
      const clang::FunctionDecl* declaration = isImported ? call->getDirectCallee() : callee->declaration;
      for (const auto [parameter, argument] : llvm::zip(declaration->parameters(), argumentsOf(*call))) {
        if (parameter->getType()->isReferenceType() && holdsOne(parameter) && namedBy(argument) != nullptr)
          sums.insert(namedBy(argument));
      }
    }
    spread(assignments, sums);
    for (const auto& [variable, value] : assignments) {
      if (isBroadcast(*value->IgnoreParenImpCasts())) sums.erase(variable);
    }
    return sums;
  }

  // A reduction shuffles what an earlier round received. An exchange between neighbours does not.
  bool feedsItself(const clang::CallExpr& shuffle, const std::vector<Assignment>& assignments, Variables& sums) {
    Variables reached;
    for (const auto& [variable, value] : assignments) {
      if (anyIn(value, [&](const clang::Stmt& part) { return &part == &shuffle; })) reached.insert(variable);
    }
    spread(assignments, reached);
    if (!areIn(&shuffle, reached)) return false;
    sums.insert_range(reached);
    return true;
  }

  const Unit& unit_;
  std::map<const Function*, Variables> found_;
};

// As `lane == 0` and `!(threadIdx.x % 32)` do, but not a test of a kernel's parameter.
bool mayPickOneLane(const clang::Expr* condition, const Function& function) {
  const auto mayVary = [&](const clang::Stmt& part) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&part));
    return llvm::isa<clang::CallExpr>(part) ||
           (variable != nullptr && (variable->getName() == "threadIdx" || variable->isLocalVarDecl() ||
                                    (!function.isKernel && llvm::isa<clang::ParmVarDecl>(variable))));
  };
  const auto isEquality = [&](const clang::Stmt& part) {
    const auto operation = asBinaryOperation(&part);
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&part);
    return ((operation && clang::BinaryOperator::isEqualityOp(operation->kind)) ||
            (cast != nullptr && cast->getCastKind() == clang::CK_IntegralToBoolean)) &&
           anyIn(&part, mayVary);
  };
  const clang::Expr* plain = condition != nullptr ? condition->IgnoreParenImpCasts() : nullptr;
  return plain != nullptr && (anyIn(condition, isEquality) || (namedBy(plain) != nullptr && mayVary(*plain)));
}

// The stores of one function, and of the helpers to which it hands a partial sum or a place for one.
class Stores {
 public:
  Stores(Unit& unit, PartialSums& sums, const Function& function)
      : unit_(unit), sums_(sums), function_(function), held_(sums.of(function)) {}

  void run() { visit(function_.declaration->getBody()); }

  // A caller in another unit may pass a partial sum, and a place for it.
  void runForAnyCaller() {
    for (const clang::ParmVarDecl* parameter : function_.declaration->parameters())
      (parameter->getType()->isPointerOrReferenceType() ? passedPlaces_ : held_).insert(parameter);
    sums_.spreadIn(function_, held_);
    hasReduced_ = isGuess_ = true;
    run();
  }

 private:
  // Only whole statements that follow a reduction, and that no test of the lane guards.
  void visit(const clang::Stmt* statement) {
    if (statement == nullptr) return;
    const auto* expression = llvm::dyn_cast<clang::Expr>(statement);
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
    if (expression != nullptr || (choice != nullptr && mayPickOneLane(choice->getCond(), function_))) {
      hasReduced_ = hasReduced_ || anyIn(statement, [&](const clang::Stmt& part) { return sums_.mayReduce(part); });
      if (expression == nullptr || !hasReduced_) return;
      wrap(*expression->IgnoreImplicit()->IgnoreParens());
      if (const auto* call = llvm::dyn_cast<clang::CallExpr>(expression->IgnoreImplicit())) follow(*call);
      return;
    }
    for (const clang::Stmt* part : statement->children()) {
      visit(part);
      if (turnsLanesAway(part)) return;
    }
  }

  [[nodiscard]] bool turnsLanesAway(const clang::Stmt* statement) const {
    const auto* choice = llvm::dyn_cast_or_null<clang::IfStmt>(statement);
    return choice != nullptr && mayPickOneLane(choice->getCond(), function_) &&
           anyIn(choice->getThen(), llvm::IsaPred<clang::ReturnStmt, clang::ContinueStmt>);
  }

  // A helper's pointer may lead to a caller's registers, so it counts only in a call that shows otherwise.
  [[nodiscard]] bool isSeenByOthers(const clang::Expr* place, bool isPointer) const {
    const Root root = rootOf(place);
    if (root.variable == nullptr)
      return root.isIndirect || (llvm::isa<clang::CallExpr>(root.start) && root.start->isLValue());
    if (!isPrivate(root.variable) || passedPlaces_.contains(root.variable)) return true;
    const bool isOwnPointer =
        function_.isKernel || !llvm::is_contained(function_.declaration->parameters(), root.variable);
    return isOwnPointer && (root.isIndirect || (isPointer && root.variable->getType()->isPointerType()));
  }

  void follow(const clang::CallExpr& call) {
    constexpr int kDeepestCall = 6;
    const Function* callee = unit_.definitionOf(call.getDirectCallee());
    if (callee == nullptr || depth_ == kDeepestCall) return;
    Stores inner(unit_, sums_, *callee);
    inner.depth_ = depth_ + 1;
    for (const auto [parameter, argument] : llvm::zip(callee->declaration->parameters(), argumentsOf(call))) {
      const clang::QualType type = parameter->getType();
      if (type->isPointerOrReferenceType() && isSeenByOthers(argument, type->isPointerType())) {
        inner.passedPlaces_.insert(parameter);
      } else if (!type->isPointerType() && sums_.areIn(argument, held_)) {
        inner.held_.insert(parameter);
        inner.hasReduced_ = true;
      }
    }
    const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
    if (member != nullptr && sums_.areIn(member->getImplicitObjectArgument(), held_)) {
      inner.held_.insert(member->getRecordDecl());
      inner.hasReduced_ = true;
    }
    if (clang::isLambdaCallOperator(callee->declaration)) {
      inner.held_.insert_range(held_);
      inner.hasReduced_ = true;
    }
    sums_.spreadIn(*callee, inner.held_);
    if (!inner.held_.empty()) inner.run();
  }

  void wrap(const clang::Expr& statement) {
    const auto store = asBinaryOperation(&statement);
    if (!store || (store->kind != clang::BO_Assign && store->kind != clang::BO_AddAssign) ||
        !isSeenByOthers(store->left, /*isPointer=*/false) || !sums_.areIn(store->right, held_))
      return;
    if (wrappedIn(store->left) != nullptr || (isGuess_ && differsInEachLane(store->left))) return;
    if (!store->left->refersToBitField() && unit_.wrap(unit_.extentOf(store->left->getSourceRange(), store->location),
                                                       "hipshift::lowestLaneWins(", ")", "hipshift/warp/lowest_lane.h"))
      return;
    unit_.report(
        store->location,
        {"behaviour-differs", Severity::Error,
         "all lanes store here what only the first has reduced, and AMD GPUs need not keep the first one's value",
         "let only the first lane of each warp store", "store"});
  }

  Unit& unit_;
  PartialSums& sums_;
  const Function& function_;
  Variables held_;
  Variables passedPlaces_;
  bool hasReduced_ = false;
  // The reduction would be in another unit, if there is one.
  bool isGuess_ = llvm::any_of(function_.all<clang::CallExpr>(),
                               [&](const clang::CallExpr* call) { return !importedBy(unit_, *call).empty(); });
  int depth_ = 0;
};

}  // namespace

void letLowestLaneWin(Unit& unit) {
  PartialSums sums(unit);
  for (const Function* function : curableFunctions(unit)) {
    if (function->onHost) continue;
    Stores(unit, sums, *function).run();
    if (isMeantForOtherUnits(unit, *function) && !function->declaration->isFirstDecl())
      Stores(unit, sums, *function).runForAnyCaller();
  }
}

}  // namespace hipshift
