// Older code lets a lane read what another lane of its warp has just stored, with no barrier between.
// nvcc mostly leaves such accesses in order. Clang moves them once it sees that one thread's two addresses differ.
#include <clang/AST/ASTLambda.h>
#include <llvm/Support/SaveAndRestore.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool isShared(const clang::VarDecl* variable) { return variable != nullptr && isMarked(*variable, "shared"); }

bool isKernelsPointer(const clang::VarDecl* variable) {
  const auto* kernel = llvm::isa_and_present<clang::ParmVarDecl>(variable)
                           ? llvm::dyn_cast<clang::FunctionDecl>(variable->getDeclContext())
                           : nullptr;
  return kernel != nullptr && kernel->hasAttr<clang::CUDAGlobalAttr>() && variable->getType()->isPointerType();
}

bool isPartnersPlace(const clang::Stmt* place, int depth = 0) {
  constexpr int kDeepest = 2;
  return anyIn(place, [&](const clang::Stmt& part) {
    const auto operation = asBinaryOperation(&part);
    const auto* variable =
        llvm::isa<clang::DeclRefExpr>(part) ? llvm::dyn_cast<clang::VarDecl>(namedBy(&part)) : nullptr;
    return (operation && operation->kind == clang::BO_Xor) ||
           (isPrivate(variable) && depth < kDeepest && isPartnersPlace(variable->getInit(), depth + 1));
  });
}

// `threadIdx.x == 0`, `lane == 31` or `!lane`.
bool picksOneLane(const clang::Expr* condition) {
  const auto isLane = [](const clang::Expr* value) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(value));
    if (isPrivate(variable) && variable->hasInit()) value = variable->getInit();
    const auto inWarp = asBinaryOperation(value->IgnoreParenImpCasts());
    return differsInEachLane(inWarp && (inWarp->kind == clang::BO_Rem || inWarp->kind == clang::BO_And) ? inWarp->left
                                                                                                        : value);
  };
  if (condition == nullptr) return false;
  condition = condition->IgnoreParenImpCasts();
  if (const auto* negation = llvm::dyn_cast<clang::UnaryOperator>(condition))
    return negation->getOpcode() == clang::UO_LNot && isLane(negation->getSubExpr());
  const auto test = asBinaryOperation(condition);
  if (test && test->kind == clang::BO_LAnd) return picksOneLane(test->left) || picksOneLane(test->right);
  return test && test->kind == clang::BO_EQ && (isLane(test->left) || isLane(test->right));
}

bool isBarrier(const Unit& unit, const clang::Stmt& statement) {
  const llvm::StringRef name = toolkitCallee(unit, statement);
  return llvm::isa<clang::GCCAsmStmt>(statement) || name.starts_with("__sync") || name.starts_with("__threadfence") ||
         llvm::is_contained({"sync", "wait", "arrive_and_wait", "consumer_wait", "__inLaneOrder", "barSync",
                             "barArrive", "barArriveAndWait"},
                            name);
}

class Barriers {
 public:
  explicit Barriers(const Unit& unit) : unit_(unit) {}

  bool areIn(const Function& function) {
    const auto [known, isNew] = found_.try_emplace(&function, false);
    if (!isNew) return known->second;
    return known->second = !function.problem.empty() || llvm::any_of(function.statements, [&](const clang::Stmt* part) {
             return isBarrier(unit_, *part);
           }) || llvm::any_of(function.callees, [&](const Function* callee) { return areIn(*callee); });
  }

 private:
  const Unit& unit_;
  std::map<const Function*, bool> found_;
};

// Walks a function in order, into the helpers that it gives shared memory to.
class Exchanges {
 public:
  Exchanges(Unit& unit, Barriers& barriers) : unit_(unit), barriers_(barriers) {}

  void walk(const Function& function) {
    if (!entered_.insert(&function).second) return;
    const llvm::SaveAndRestore inside(function_, &function);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function.declaration)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits()) visit(member->getInit());
    }
    visit(function.declaration->getBody());
    entered_.erase(&function);
  }

 private:
  struct Store {
    const clang::Expr* statement;
    const clang::Expr* place;
    const clang::VarDecl* memory;
    const Function* function;
    int call;
    const clang::Stmt* branch;  // the innermost arm of an `if` around it, or null
    bool isLeaders;
  };

  // A function, with the memory that its object and each parameter lead into.
  using Call = std::pair<const Function*, std::vector<const clang::VarDecl*>>;

  // The shared variable or the kernel's parameter that a place or a pointer leads into, or null.
  [[nodiscard]] const clang::VarDecl* memoryOf(const clang::Expr* place) const {
    const Root root = rootOf(place);
    if (llvm::isa<clang::CXXThisExpr>(root.start)) return object_;
    return isShared(root.variable) || isKernelsPointer(root.variable) ? root.variable : aliases_.lookup(root.variable);
  }

  [[nodiscard]] const clang::VarDecl* memoryAccessedBy(const clang::Expr* place) const {
    const auto* named = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(place));
    const bool isOwnPointer =
        (isPrivate(named) && !named->getType()->isReferenceType()) || place->getType()->isPointerType();
    const Root root = rootOf(place);
    // The members of a view are the thread's own.
    if (isPrivate(root.variable) && root.variable->getType()->isRecordType() && !root.isIndirect) return nullptr;
    return isOwnPointer || place->getType().isVolatileQualified() ? nullptr : memoryOf(place);
  }

  void alias(const clang::VarDecl* variable, const clang::Expr* value) {
    if (!isPrivate(variable) || value == nullptr) return;
    // An object that is made from a pointer is taken for a view of that memory.
    const clang::VarDecl* memory = variable->getType()->isPointerOrReferenceType() ? memoryOf(value) : nullptr;
    if (variable->getType()->isRecordType()) {
      anyIn(value, [&](const clang::Stmt& part) {
        const auto* pointer = llvm::dyn_cast<clang::Expr>(&part);
        if (pointer != nullptr && !pointer->getType().isNull() && pointer->getType()->isPointerType())
          memory = memoryOf(pointer);
        return memory != nullptr;
      });
    }
    aliases_[variable] = memory;
  }

  void visit(const clang::Stmt* statement) {
    constexpr int kMostSteps = 1000000;
    if (statement == nullptr || steps_ > kMostSteps) return;
    if (++steps_ > kMostSteps) {
      unit_.report(
          statement->getBeginLoc(),
          {"limit-exceeded", Severity::Error,
           "there are too many ways through this code to see whether lanes pass values with no barrier between",
           "if __syncwarp() or __syncthreads() stands in every such place, suppress this finding"});
      return;
    }
    if (const auto* expression = llvm::dyn_cast<clang::Expr>(statement)) {
      evaluate(*expression);
      noteStore(*expression->IgnoreImplicit()->IgnoreParens());
      return;
    }
    if (isBarrier(unit_, *statement)) stores_.clear();
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
    for (const clang::Stmt* part : statement->children()) {
      const llvm::SaveAndRestore inside(branch_, choice != nullptr && part != choice->getCond() ? part : branch_);
      const llvm::SaveAndRestore alone(
          inLeader_, inLeader_ || (choice != nullptr && part == choice->getThen() && picksOneLane(choice->getCond())));
      visit(part);
    }
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement)) {
      for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>))
        alias(variable, variable != nullptr ? variable->getInit() : nullptr);
    }
    // The next round reads what this one stored.
    if (llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(statement) && !stores_.empty()) {
      for (const clang::Stmt* part : statement->children()) visit(part);
    }
  }

  void evaluate(const clang::Expr& expression) {
    std::vector<const clang::Stmt*> parts;
    appendParts(&expression, parts);
    for (const clang::Stmt* part : llvm::reverse(parts)) {
      const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(part);
      const auto operation = asBinaryOperation(part);
      // A class is copied from a constant reference.
      if (cast != nullptr && (cast->getCastKind() == clang::CK_LValueToRValue ||
                              (cast->getCastKind() == clang::CK_NoOp && cast->isLValue()))) {
        read(cast->getSubExpr());
      } else if (operation && clang::BinaryOperator::isCompoundAssignmentOp(operation->kind)) {
        read(operation->left);
      } else if (operation && operation->kind == clang::BO_Assign) {
        const auto* pointer = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(operation->left));
        if (pointer != nullptr && pointer->getType()->isPointerType()) alias(pointer, operation->right);
      } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(part)) {
        follow(*call);
      } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(part)) {
        if (const Function* constructor = unit_.definitionOf(made->getConstructor()))
          enter(*constructor, nullptr, {made->getArgs(), made->getNumArgs()});
      }
    }
  }

  void follow(const clang::CallExpr& call) {
    const Function* callee = unit_.definitionOf(call.getDirectCallee());
    if (callee == nullptr) {
      if (isBarrier(unit_, call) || !importedBy(unit_, call).empty()) stores_.clear();
      return;
    }
    const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
    enter(*callee, member != nullptr ? memoryOf(member->getImplicitObjectArgument()) : nullptr, argumentsOf(call));
  }

  void enter(const Function& callee, const clang::VarDecl* object, llvm::ArrayRef<const clang::Expr*> arguments) {
    // PTX that an earlier translation has lowered is lost to the parse.
    if (!callee.problem.empty()) {
      stores_.clear();
      return;
    }
    const bool isLambda = clang::isLambdaCallOperator(callee.declaration);
    Call given{&callee, {object}};
    for (const auto [parameter, argument] : llvm::zip(callee.declaration->parameters(), arguments)) {
      alias(parameter, argument);
      given.second.push_back(aliases_.lookup(parameter));
    }
    if (isLambda || llvm::any_of(given.second, [](const clang::VarDecl* memory) { return memory != nullptr; })) {
      const bool startsClear = !isLambda && stores_.empty();
      if (startsClear && leaveNoStore_.contains(given)) return;
      const llvm::SaveAndRestore self(object_, isLambda ? object_ : object);
      const llvm::SaveAndRestore another(call_, ++calls_);
      walk(callee);
      if (startsClear && stores_.empty()) leaveNoStore_.insert(std::move(given));
    } else if (barriers_.areIn(callee)) {
      stores_.clear();
    }
  }

  void noteStore(const clang::Expr& statement) {
    const auto operation = asBinaryOperation(&statement);
    if (!operation || !clang::BinaryOperator::isAssignmentOp(operation->kind)) return;
    const clang::Expr* wrapped = wrappedIn(operation->left);
    const clang::Expr* place = wrapped != nullptr ? wrapped : operation->left;
    const clang::VarDecl* memory = memoryAccessedBy(place);
    const auto isKnown = [&](const Store& store) { return store.statement == &statement && store.memory == memory; };
    if (memory != nullptr && llvm::none_of(stores_, isKnown))
      stores_.push_back({&statement, place, memory, function_, call_, branch_, inLeader_});
  }

  void read(const clang::Expr* place) {
    const clang::VarDecl* memory = stores_.empty() ? nullptr : memoryAccessedBy(place);
    if (memory == nullptr) return;
    std::erase_if(stores_, [&](const Store& store) {
      // All dynamic arrays are the same memory.
      const bool mayMeet =
          store.memory == memory || (store.memory->hasExternalStorage() && memory->hasExternalStorage());
      if (!mayMeet || readsOwnStore(store, place)) return false;
      // In global memory nvcc too moves a read of a neighbour's or a leader's place, and keeps only that of a partner,
      // and what a leader reads of all lanes' stores.
      const bool isGathered = inLeader_ && !store.isLeaders;
      if (!isShared(memory) && !isGathered && !isPartnersPlace(place) && !isPartnersPlace(store.place)) return false;
      keepInOrder(*store.function, *store.statement, asBinaryOperation(store.statement)->location);
      // The lanes that did not store must not read before the branches have joined.
      if (store.branch != nullptr && store.branch != branch_) keepInOrder(*function_, *place, place->getEndLoc());
      return true;
    });
  }

  // The same text is the same place, unless only some lanes stored to a place that others name too.
  [[nodiscard]] bool readsOwnStore(const Store& store, const clang::Expr* place) const {
    return store.call == call_ && areSame(store.place, place, unit_.context()) &&
           (store.branch == nullptr || store.branch == branch_ || differsInEachLane(place));
  }

  void keepInOrder(const Function& function, const clang::Expr& access, clang::SourceLocation at) {
    if (function.declaration->isConstexprSpecified() && !clang::isLambdaCallOperator(function.declaration)) return;
    if (unit_.wrap(unit_.extentOf(access.getSourceRange(), at), "HIPSHIFT_IN_LANE_ORDER(", ")",
                   "hipshift/warp/lane_order.h"))
      return;
    unit_.report(at, {"behaviour-differs", Severity::Error,
                      "another lane may read this store with no barrier between, and Clang need not keep that order",
                      "call __syncwarp() after the store", "lane order"});
  }

  Unit& unit_;
  Barriers& barriers_;
  const Function* function_ = nullptr;
  const clang::VarDecl* object_ = nullptr;  // the memory that `this` is in, or is a view of
  llvm::DenseMap<const clang::VarDecl*, const clang::VarDecl*> aliases_;
  std::vector<Store> stores_;  // since the last barrier
  llvm::DenseSet<const Function*> entered_;
  std::set<Call> leaveNoStore_;
  const clang::Stmt* branch_ = nullptr;
  bool inLeader_ = false;  // in a branch that one lane takes
  int call_ = 0;
  int calls_ = 0;
  int steps_ = 0;
};

}  // namespace

void keepLanesInOrder(Unit& unit) {
  Barriers barriers(unit);
  const auto namesSharedMemory = [](const clang::Stmt& part) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
    return name != nullptr && isShared(llvm::dyn_cast<clang::VarDecl>(name->getDecl()));
  };
  for (const Function* function : curableFunctions(unit)) {
    if (function->isKernel || anyIn(function->declaration->getBody(), namesSharedMemory))
      Exchanges(unit, barriers).walk(*function);
  }
}

}  // namespace hipshift
