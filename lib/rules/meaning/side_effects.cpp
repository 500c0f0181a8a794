#include "rules/meaning/side_effects.h"

#include <clang/AST/ASTLambda.h>
#include <llvm/Support/SaveAndRestore.h>

#include "rules/meaning/places.h"

namespace hipshift {
namespace {

using State = Effects::State;

constexpr int kDeepestCall = 50;
constexpr State kThis{nullptr, 1};
constexpr State kLibrary{nullptr, 2};
constexpr State kOutput{nullptr, 3};
constexpr State kOtherUnits{nullptr, 4};
constexpr State kBehindHandles{nullptr, 5};

std::optional<State> stateOf(const clang::Expr* place, bool isPointedTo = false) {
  const Root root = rootOf(place);
  if (root.variable != nullptr) return State{root.variable->getCanonicalDecl(), root.isIndirect || isPointedTo};
  if (!llvm::isa_and_nonnull<clang::CXXThisExpr>(root.start)) return std::nullopt;
  State state = kThis;
  anyIn(place, [&](const clang::Stmt& part) {
    const auto* field = llvm::dyn_cast<clang::MemberExpr>(&part);
    if (field != nullptr && field->getBase()->IgnoreParenCasts() == root.start)
      state = {field->getMemberDecl(), root.isIndirect || isPointedTo};
    return state != kThis;
  });
  return state;
}

// The global integer that a statement such as `++calls;` or `bytes += size;` counts in.
std::optional<State> talliedBy(const clang::Stmt& statement) {
  const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&statement);
  const auto* sum = llvm::dyn_cast<clang::CompoundAssignOperator>(&statement);
  const clang::Expr* place = step != nullptr && step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
  if (sum != nullptr && llvm::is_contained({clang::BO_AddAssign, clang::BO_SubAssign}, sum->getOpcode()))
    place = sum->getLHS();
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(place != nullptr ? namedBy(place) : nullptr);
  return variable != nullptr && variable->hasGlobalStorage() && variable->getType()->isIntegerType() ? stateOf(place)
                                                                                                     : std::nullopt;
}

bool isOfThis(State state) { return state == kThis || llvm::isa_and_nonnull<clang::FieldDecl>(state.first); }

// The operand of `&place`, or null.
const clang::Expr* addressedBy(const clang::Expr& argument) {
  const auto* address = llvm::dyn_cast<clang::UnaryOperator>(argument.IgnoreParenCasts());
  return address != nullptr && address->getOpcode() == clang::UO_AddrOf ? address->getSubExpr() : nullptr;
}

// What a callee can reach through this argument.
std::optional<State> lentBy(const clang::Expr& argument) {
  if (const clang::Expr* place = addressedBy(argument)) return stateOf(place);
  const clang::Expr* plain = argument.IgnoreParenCasts();
  if (argument.isGLValue() || plain->getType()->isArrayType()) return stateOf(plain);
  return plain->getType()->isPointerType() ? stateOf(plain, /*isPointedTo=*/true) : std::nullopt;
}

bool isChangeable(const clang::Expr& argument) {
  const clang::QualType type = argument.getType();
  return !(argument.isGLValue() || !type->isPointerType() ? type : type->getPointeeType()).isConstQualified();
}

// The C library's and the runtime's functions that give something else each time.
bool hasHiddenState(llvm::StringRef function) {
  return llvm::is_contained({"rand", "random", "drand48", "lrand48", "mrand48", "getchar", "getc", "fgetc", "strtok",
                             "scanf", "fscanf", "fread", "cudaGetLastError", "hipGetLastError"},
                            function);
}

bool prints(const clang::CallExpr& call) {
  if (llvm::is_contained({"printf", "puts", "putchar"}, calleeName(call))) return true;
  const std::optional<BinaryOperation> operation = asBinaryOperation(&call);
  const clang::ValueDecl* stream = operation && operation->kind == clang::BO_Shl ? namedBy(operation->left) : nullptr;
  return stream != nullptr && stream->isInStdNamespace();
}

// Two calls that say the same would be pointless if the function had no state.
State stateOfSameCalls(const clang::CallExpr& call, const clang::ASTContext& context) {
  llvm::FoldingSetNodeID text;
  call.Profile(text, context, /*Canonical=*/true);
  return {nullptr, text.ComputeHash()};
}

// One that returns a pointer or only looks at an object is more likely an accessor.
bool mayBeGenerator(const clang::FunctionDecl& function) {
  const auto isLookedAt = [](const clang::ParmVarDecl* parameter) {
    return parameter->getType()->isPointerOrReferenceType() &&
           parameter->getType()->getPointeeType().isConstQualified();
  };
  return !function.isImplicit() && !function.isConstexpr() && !function.getReturnType()->isPointerOrReferenceType() &&
         llvm::none_of(function.parameters(), isLookedAt);
}

// The prelude has no bodies. Its constant methods and its functions of numbers change nothing.
bool isPureLibraryCall(const clang::CallExpr& call, const clang::FunctionDecl& callee) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&callee);
  const auto isNumber = [](const clang::Expr* argument) { return argument->getType()->isArithmeticType(); };
  return callee.isConstexpr() || callee.isImplicit() ||
         (method != nullptr ? method->isConst() : call.getNumArgs() > 0 && llvm::all_of(call.arguments(), isNumber));
}

// As `distribution(engine)`, `engine()`, `iterator++`, `stream >> x` and `stack.pop_back()` do.
bool libraryChanges(const clang::CallExpr& call, const clang::Expr& argument, bool isObject) {
  const auto* operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call);
  const llvm::StringRef name = calleeName(call);
  if (isObject) {
    const bool readsStream = name == "get" && !llvm::cast<clang::CXXMethodDecl>(call.getDirectCallee())->isConst();
    return readsStream || name.starts_with("push") || name.starts_with("pop") || name.starts_with("emplace") ||
           name.starts_with("fetch_") ||
           llvm::is_contained(
               {"insert", "erase", "clear", "resize", "exchange", "append", "assign", "swap", "reset", "release"},
               name);
  }
  const bool isFirst = &argument == call.getArg(0);
  if (operation == nullptr) {
    return addressedBy(argument) != nullptr ||
           (isFirst &&
            llvm::is_contained({"memcpy", "memmove", "memset", "strcpy", "strncpy", "strcat", "sprintf", "snprintf"},
                               name));
  }
  if (operation->isAssignmentOp()) return isFirst;
  if (llvm::is_contained({clang::OO_PlusPlus, clang::OO_MinusMinus}, operation->getOperator())) return true;
  if (operation->getOperator() == clang::OO_GreaterGreater) return call.isLValue();
  return operation->getOperator() == clang::OO_Call && &argument == call.getArg(call.getNumArgs() - 1) &&
         argument.getType()->isRecordType() && call.getNumArgs() <= 2;
}

}  // namespace

Dependence Effects::disturbs(const Effects& other) const {
  if (llvm::any_of(tallies, [&](State tally) { return other.reads.contains(tally) || other.writes.contains(tally); }))
    return Dependence::Variable;
  const bool mayAlias = writes.contains(kBehindHandles) &&
                        llvm::any_of(other.writesByCalls, [](State state) { return state.first != nullptr; });
  Dependence found = mayAlias ? Dependence::Unpromised : Dependence::None;
  for (const State& state : writes) {
    const auto overlaps = [&](State used) {
      return used == state || (isOfThis(used) && isOfThis(state) && (used == kThis || state == kThis));
    };
    if (llvm::none_of(other.reads, overlaps) && llvm::none_of(other.writes, overlaps)) continue;
    if (state.first != nullptr || state == kThis) return Dependence::Variable;
    found = Dependence::Unpromised;
  }
  return found;
}

bool mayHaveEffect(const clang::Expr* expression) {
  return anyIn(expression, [](const clang::Stmt& part) {
    const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part);
    const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&part);
    const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part);
    return llvm::isa<clang::CallExpr>(part) || (made != nullptr && !made->getConstructor()->isTrivial()) ||
           (step != nullptr && step->isIncrementDecrementOp()) || (operation != nullptr && operation->isAssignmentOp());
  });
}

Effects EffectFinder::ofAlone(const clang::Expr& operation) {
  Effects effects;
  add(operation, effects);
  return effects;
}

// A print that only reports a failure has no order worth keeping.
bool EffectFinder::alwaysPrints(const Function& function) {
  const clang::Stmt* body = function.declaration->getBody();
  return body != nullptr && llvm::any_of(body->children(), [&](const clang::Stmt* statement) {
           const auto* expression = llvm::dyn_cast_or_null<clang::Expr>(statement);
           return expression != nullptr && llvm::isa<clang::CallExpr>(expression->IgnoreImplicit()) &&
                  of(*expression).writes.contains(kOutput);
         });
}

Effects EffectFinder::of(const clang::Expr& expression) {
  Effects effects;
  for (std::vector<const clang::Stmt*> pending{&expression}; !pending.empty();) {
    const clang::Stmt* part = pending.back();
    pending.pop_back();
    if (part == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::LambdaExpr>(part)) continue;
    add(*part, effects);
    llvm::append_range(pending, part->children());
    if (const auto* unwritten = llvm::dyn_cast<clang::CXXDefaultArgExpr>(part)) pending.push_back(unwritten->getExpr());
  }
  return effects;
}

const EffectFinder::OfFunction& EffectFinder::of(const Function& function) {
  const auto [known, isNew] = functions_.try_emplace(&function);
  if (!isNew || depth_ == kDeepestCall) return known->second;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  Effects all;
  llvm::DenseMap<const clang::Stmt*, State> tallies;
  for (const auto* block : function.all<clang::CompoundStmt>()) {
    for (const clang::Stmt* statement : block->body()) {
      if (const std::optional<State> tally = talliedBy(*statement)) tallies[statement] = *tally;
    }
  }
  for (const clang::Stmt* part : function.statements) {
    if (!tallies.contains(part)) add(*part, all);
  }
  all.tallies.insert_range(llvm::make_second_range(tallies));
  const auto isOutside = [&](State state) {
    if (isOfThis(state)) return clang::isLambdaCallOperator(function.declaration);
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(state.first);
    return variable == nullptr || !variable->hasLocalStorage() || variable->getDeclContext() != function.declaration;
  };
  OfFunction& result = known->second;
  result.outside.tallies = all.tallies;
  result.outside.isOpaque = all.isOpaque || !function.problem.empty();
  for (const State& state : llvm::make_filter_range(all.reads, isOutside)) result.outside.reads.insert(state);
  for (const State& state : all.writes) {
    if (state == kOutput && !alwaysPrints(function)) continue;
    // The other states without a name are guesses, which the function's own calls make again.
    if (state.first == nullptr && !llvm::is_contained({kThis, kLibrary, kOutput, kBehindHandles}, state)) {
      result.outside.isOpaque = true;
      continue;
    }
    if (isOutside(state)) {
      result.outside.writes.insert(state);
    } else {
      // Two objects may point to one thing.
      if (isOfThis(state) && state != kThis && state.second != 0 &&
          !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function.declaration))
        result.outside.writes.insert(kBehindHandles);
      result.changesParameters |= !isOfThis(state) && (state.second != 0 || state.first->getType()->isReferenceType());
      result.changesArguments |= isOfThis(state) || result.changesParameters;
    }
  }
  return result;
}

void EffectFinder::add(const clang::Stmt& part, Effects& effects) {
  const auto note = [](llvm::SmallDenseSet<State>& states, const clang::Expr* place) {
    if (const std::optional<State> state = stateOf(place)) states.insert(*state);
  };
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&part)) {
    addCall(*call, effects);
    // Whoever is given a moved object empties it.
    if (calleeName(*call) == "move" && call->getNumArgs() == 1 && call->getType()->isRecordType())
      note(effects.writes, call->getArg(0));
  } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) {
    if (const Function* definition = unit_.definitionOf(made->getConstructor())) {
      addBody(*definition, effects);
      for (const clang::Expr* argument : made->arguments()) {
        const std::optional<State> lent = lentBy(*argument);
        if (lent && of(*definition).changesParameters && isChangeable(*argument)) effects.changeByCall(*lent);
      }
    }
    if (made->getNumArgs() == 1 && made->getArg(0)->isLValue()) note(effects.reads, made->getArg(0));
  } else if (const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&part)) {
    if (cast->getCastKind() == clang::CK_LValueToRValue) note(effects.reads, cast->getSubExpr());
  } else if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part)) {
    if (step->isIncrementDecrementOp()) note(effects.writes, step->getSubExpr());
  } else if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&part)) {
    if (operation->isAssignmentOp()) note(effects.writes, operation->getLHS());
  }
  // An object is read by whatever is given it.
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part); name != nullptr && name->getType()->isRecordType())
    note(effects.reads, name);
  effects.isOpaque |= llvm::isa<clang::RecoveryExpr>(part);
}

void EffectFinder::addBody(const Function& callee, Effects& effects) {
  const Effects& outside = of(callee).outside;
  effects.reads.insert(outside.reads.begin(), outside.reads.end());
  for (const State& state : outside.writes) effects.changeByCall(state);
  effects.tallies.insert_range(outside.tallies);
  effects.isOpaque |= outside.isOpaque;
}

void EffectFinder::addCall(const clang::CallExpr& call, Effects& effects) {
  if (call.isInstantiationDependent()) return;
  const clang::ASTContext& context = unit_.context();
  const clang::FunctionDecl* callee = call.getDirectCallee();
  const Function* definition = callee != nullptr ? unit_.definitionOf(callee) : nullptr;
  if (callee == nullptr) {
    effects.changeByCall(stateOfSameCalls(call, context));
    return;
  }
  if (definition != nullptr) {
    addBody(*definition, effects);
    if (of(*definition).outside.isOpaque && mayBeGenerator(*callee))
      effects.changeByCall(stateOfSameCalls(call, context));
  } else if (!unit_.isUsers(*callee)) {
    if (hasHiddenState(calleeName(call))) effects.changeByCall(kLibrary);
    if (prints(call)) effects.changeByCall(kOutput);
    effects.isOpaque |= !isPureLibraryCall(call, *callee);
  } else if (mayBeGenerator(*callee)) {
    // As `between(0, 1)` and `nextWord()` may, calls with nothing but constants may share a state too.
    const auto isConstant = [&](const clang::Expr* argument) { return argument->isEvaluatable(context); };
    const bool sharesState = !llvm::isa<clang::CXXMethodDecl>(callee) && llvm::all_of(call.arguments(), isConstant);
    effects.changeByCall(sharesState ? kOtherUnits : stateOfSameCalls(call, context));
  }
  addArguments(call, definition, effects);
}

void EffectFinder::addArguments(const clang::CallExpr& call, const Function* definition, Effects& effects) {
  const auto add = [&](const clang::Expr& argument, bool isObject) {
    const std::optional<State> lent = lentBy(argument);
    if (!lent) return;
    effects.reads.insert(*lent);
    bool changes = false;
    if (definition != nullptr) {
      // A constant object may still point to what it changes.
      changes = of(*definition).changesArguments && (isObject || isChangeable(argument));
    } else if (unit_.isUsers(*call.getDirectCallee())) {
      const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(call.getDirectCallee());
      changes = isObject ? method != nullptr && !method->isConst() && mayBeGenerator(*method)
                         : (addressedBy(argument) != nullptr || argument.isLValue()) && isChangeable(argument);
    } else {
      changes = libraryChanges(call, argument, isObject);
    }
    if (changes) effects.changeByCall(*lent);
  };
  for (const clang::Expr* argument : call.arguments()) add(*argument, /*isObject=*/false);
  if (const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call))
    add(*member->getImplicitObjectArgument(), /*isObject=*/true);
}

}  // namespace hipshift
