#include "rules/meaning/side_effects.h"

#include <clang/AST/ASTLambda.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"

namespace hipshift {
namespace {

using State = Effects::State;

constexpr int kDeepestCall = 50;
constexpr State kThis{nullptr, 1};
constexpr State kLibrary{nullptr, 2};

std::optional<State> stateOf(const clang::Expr* place, bool isPointedTo = false) {
  const Root root = rootOf(place);
  if (root.variable != nullptr) return State{root.variable->getCanonicalDecl(), root.isIndirect || isPointedTo};
  return llvm::isa_and_nonnull<clang::CXXThisExpr>(root.start) ? std::optional(kThis) : std::nullopt;
}

// What a callee can reach through this argument.
std::optional<State> lentBy(const clang::Expr& argument) {
  const clang::Expr* plain = argument.IgnoreParenCasts();
  if (const auto* address = llvm::dyn_cast<clang::UnaryOperator>(plain);
      address != nullptr && address->getOpcode() == clang::UO_AddrOf)
    return stateOf(address->getSubExpr());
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

// Two calls of a function whose body is elsewhere share a state if they say the same, or give it only constants.
State hiddenStateOf(const clang::CallExpr& call, const clang::ASTContext& context) {
  const auto isConstant = [&](const clang::Expr* argument) { return argument->isEvaluatable(context); };
  if (!llvm::isa<clang::CXXMemberCallExpr>(call) && llvm::all_of(call.arguments(), isConstant))
    return {nullptr, llvm::hash_value(call.getDirectCallee()->getCanonicalDecl())};
  llvm::FoldingSetNodeID text;
  call.Profile(text, context, /*Canonical=*/true);
  return {nullptr, text.ComputeHash()};
}

// As `distribution(engine)`, `engine()` and `iterator++` do.
bool libraryChanges(const clang::CallExpr& call, const clang::Expr& argument) {
  const auto* operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call);
  if (operation == nullptr) return llvm::isa<clang::UnaryOperator>(argument.IgnoreParenCasts());
  if (operation->getOperator() == clang::OO_PlusPlus || operation->getOperator() == clang::OO_MinusMinus) return true;
  return operation->getOperator() == clang::OO_Call && &argument == call.getArg(call.getNumArgs() - 1) &&
         argument.getType()->isRecordType() && call.getNumArgs() <= 2;
}

}  // namespace

bool Effects::disturbs(const Effects& other) const {
  return llvm::any_of(writes, [&](State state) { return other.reads.contains(state) || other.writes.contains(state); });
}

Effects EffectFinder::of(const clang::Expr& expression) {
  std::vector<const clang::Stmt*> parts;
  appendParts(&expression, parts);
  Effects effects;
  for (const clang::Stmt* part : parts) add(*part, effects);
  return effects;
}

const EffectFinder::OfFunction& EffectFinder::of(const Function& function) {
  const auto [known, isNew] = functions_.try_emplace(&function);
  if (!isNew || depth_ == kDeepestCall) return known->second;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  Effects all;
  for (const clang::Stmt* part : function.statements) add(*part, all);
  const auto isOutside = [&](State state) {
    if (state.first == nullptr) return state != kThis || clang::isLambdaCallOperator(function.declaration);
    return !state.first->hasLocalStorage() || state.first->getDeclContext() != function.declaration;
  };
  OfFunction& result = known->second;
  for (const State& state : llvm::make_filter_range(all.reads, isOutside)) result.outside.reads.insert(state);
  for (const State& state : all.writes) {
    if (isOutside(state)) {
      result.outside.writes.insert(state);
    } else {
      result.changesArguments |= state.second != 0 || state.first->getType()->isReferenceType();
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
  } else if (const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&part)) {
    if (cast->getCastKind() == clang::CK_LValueToRValue) note(effects.reads, cast->getSubExpr());
  } else if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part)) {
    if (step->isIncrementDecrementOp()) note(effects.writes, step->getSubExpr());
  } else if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&part)) {
    if (operation->isAssignmentOp()) note(effects.writes, operation->getLHS());
  }
}

void EffectFinder::addCall(const clang::CallExpr& call, Effects& effects) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr || call.isInstantiationDependent()) return;
  const auto change = [&](State state) {
    effects.writes.insert(state);
    effects.writesByCalls.insert(state);
  };
  const Function* definition = unit_.definitionOf(callee);
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee);
  if (definition != nullptr) {
    const Effects& outside = of(*definition).outside;
    effects.reads.insert(outside.reads.begin(), outside.reads.end());
    llvm::for_each(outside.writes, change);
  } else if (!unit_.isUsers(*callee)) {
    if (hasHiddenState(calleeName(call))) change(kLibrary);
  } else if (!callee->isImplicit() && !callee->isConstexpr() && (method == nullptr || !method->isConst())) {
    change(hiddenStateOf(call, unit_.context()));
  }
  llvm::SmallVector<const clang::Expr*> arguments(call.arguments());
  const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
  if (member != nullptr) arguments.push_back(member->getImplicitObjectArgument());
  for (const clang::Expr* argument : arguments) {
    const std::optional<State> lent = lentBy(*argument);
    if (!lent) continue;
    effects.reads.insert(*lent);
    const bool isObject = member != nullptr && argument == arguments.back();
    const bool mayChange = definition != nullptr ? of(*definition).changesArguments : !isObject;
    if (definition != nullptr || unit_.isUsers(*callee) ? mayChange && isChangeable(*argument)
                                                        : libraryChanges(call, *argument))
      change(*lent);
  }
}

}  // namespace hipshift
