#include "rules/meaning/side_effects.h"

#include <clang/AST/ASTLambda.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/Support/SaveAndRestore.h>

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

bool isOfThis(State state) { return state == kThis || llvm::isa_and_nonnull<clang::FieldDecl>(state.first); }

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

// A function whose body is elsewhere may be a generator, unless it returns a pointer or only looks at an object. Two of
// its calls share a state if they say the same, or give it only constants.
std::optional<State> hiddenStateOf(const clang::CallExpr& call, const clang::ASTContext& context) {
  const clang::FunctionDecl& callee = *call.getDirectCallee();
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&callee);
  const auto isLookedAt = [](const clang::ParmVarDecl* parameter) {
    return parameter->getType()->isPointerOrReferenceType() &&
           parameter->getType()->getPointeeType().isConstQualified();
  };
  if (callee.isImplicit() || callee.isConstexpr() || callee.getReturnType()->isPointerOrReferenceType() ||
      (method != nullptr && (method->isConst() || !callee.getReturnType()->isArithmeticType())) ||
      llvm::any_of(callee.parameters(), isLookedAt))
    return std::nullopt;
  const auto isConstant = [&](const clang::Expr* argument) { return argument->isEvaluatable(context); };
  if (method == nullptr && llvm::all_of(call.arguments(), isConstant))
    return State{nullptr, llvm::hash_value(callee.getCanonicalDecl())};
  llvm::FoldingSetNodeID text;
  call.Profile(text, context, /*Canonical=*/true);
  return State{nullptr, text.ComputeHash()};
}

bool isAddress(const clang::Expr& argument) {
  const auto* address = llvm::dyn_cast<clang::UnaryOperator>(argument.IgnoreParenCasts());
  return address != nullptr && address->getOpcode() == clang::UO_AddrOf;
}

// As `distribution(engine)`, `engine()` and `iterator++` do.
bool libraryChanges(const clang::CallExpr& call, const clang::Expr& argument) {
  const auto* operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call);
  if (operation == nullptr) return isAddress(argument);
  if (operation->getOperator() == clang::OO_PlusPlus || operation->getOperator() == clang::OO_MinusMinus) return true;
  return operation->getOperator() == clang::OO_Call && &argument == call.getArg(call.getNumArgs() - 1) &&
         argument.getType()->isRecordType() && call.getNumArgs() <= 2;
}

}  // namespace

bool Effects::disturbs(const Effects& other) const {
  const auto isTouched = [](const Effects& effects, auto test) {
    return llvm::any_of(effects.reads, test) || llvm::any_of(effects.writes, test);
  };
  return llvm::any_of(writes, [&](State state) {
    if (state == kThis) return isTouched(other, isOfThis);
    return other.reads.contains(state) || other.writes.contains(state) ||
           (isOfThis(state) && other.reads.contains(kThis));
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
  }
  return effects;
}

const EffectFinder::OfFunction& EffectFinder::of(const Function& function) {
  const auto [known, isNew] = functions_.try_emplace(&function);
  if (!isNew || depth_ == kDeepestCall) return known->second;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  Effects all;
  for (const clang::Stmt* part : function.statements) add(*part, all);
  const auto isOutside = [&](State state) {
    if (isOfThis(state)) return clang::isLambdaCallOperator(function.declaration);
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(state.first);
    return variable == nullptr || !variable->hasLocalStorage() || variable->getDeclContext() != function.declaration;
  };
  OfFunction& result = known->second;
  for (const State& state : llvm::make_filter_range(all.reads, isOutside)) result.outside.reads.insert(state);
  for (const State& state : all.writes) {
    if (isOutside(state)) {
      result.outside.writes.insert(state);
    } else {
      result.changesArguments |= isOfThis(state) || state.second != 0 || state.first->getType()->isReferenceType();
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
  if (definition != nullptr) {
    const Effects& outside = of(*definition).outside;
    effects.reads.insert(outside.reads.begin(), outside.reads.end());
    llvm::for_each(outside.writes, change);
  } else if (!unit_.isUsers(*callee)) {
    if (hasHiddenState(calleeName(call))) change(kLibrary);
  } else if (const std::optional<State> hidden = hiddenStateOf(call, unit_.context())) {
    change(*hidden);
  }
  llvm::SmallVector<const clang::Expr*> arguments(call.arguments());
  const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
  if (member != nullptr) arguments.push_back(member->getImplicitObjectArgument());
  for (const clang::Expr* argument : arguments) {
    const std::optional<State> lent = lentBy(*argument);
    if (!lent) continue;
    effects.reads.insert(*lent);
    const bool isObject = member != nullptr && argument == arguments.back();
    const bool mayChange = definition != nullptr ? of(*definition).changesArguments
                                                 : !isObject && (isAddress(*argument) || argument->isLValue());
    if (definition != nullptr || unit_.isUsers(*callee) ? mayChange && isChangeable(*argument)
                                                        : libraryChanges(call, *argument))
      change(*lent);
  }
}

}  // namespace hipshift
