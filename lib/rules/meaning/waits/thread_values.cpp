#include "rules/meaning/waits/thread_values.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "rules/meaning/places.h"

namespace hipshift {
namespace {

constexpr int kDeepestExpression = 200;
constexpr size_t kMostValues = 20000;

uint64_t scramble(uint64_t first, uint64_t second) {
  const uint64_t bits = ((first * 0x9e3779b97f4a7c15) ^ (second + 0x632be59bd9b4e019)) * 0xd1342543de82ef95;
  return (bits ^ (bits >> 29)) >> 24;
}

ThreadValue sample(clang::SourceLocation origin, Knowledge knowledge = Knowledge::Sampled) {
  return {.numbers = {scramble(origin.getRawEncoding(), 1)}, .knowledge = knowledge};
}

std::optional<int64_t> calculate(clang::BinaryOperatorKind kind, int64_t left, int64_t right) {
  const auto bits = static_cast<uint64_t>(left);
  switch (kind) {
    case clang::BO_Add: return bits + right;
    case clang::BO_Sub: return bits - right;
    case clang::BO_Mul: return bits * right;
    case clang::BO_Div: return right > 0 ? left / right : 0;
    case clang::BO_Rem: return right > 0 ? left % right : 0;
    case clang::BO_Shl: return bits << (right & 63);
    case clang::BO_Shr: return left >> (right & 63);
    case clang::BO_And: return left & right;
    case clang::BO_Or: return left | right;
    case clang::BO_Xor: return left ^ right;
    case clang::BO_LT: return left < right;
    case clang::BO_GT: return left > right;
    case clang::BO_LE: return left <= right;
    case clang::BO_GE: return left >= right;
    default: return std::nullopt;
  }
}

}  // namespace

template <class NumberOf>
ThreadValue ThreadValues::make(Knowledge knowledge, NumberOf numberOf) const {
  ThreadValue value{.numbers = std::vector<uint64_t>(threads()), .knowledge = knowledge};
  for (unsigned thread = 0; thread < threads(); ++thread) value.numbers[thread] = numberOf(thread);
  if (knowledge == Knowledge::Exact) {
    for (unsigned thread = 0; thread < threads(); ++thread) value.mayHold[thread] = value.numbers[thread] != 0;
    value.mayFail = ~value.mayHold;
  }
  if (llvm::all_equal(value.numbers)) value.numbers = {value.numbers.front()};
  return value;
}

ThreadValue ThreadValues::mixed(const ThreadValue& left, const ThreadValue& right) const {
  const Knowledge knowledge = std::max({left.knowledge, right.knowledge, Knowledge::Sampled});
  if (!left.varies() && !right.varies()) return {{scramble(left.at(0), right.at(0))}, knowledge};
  return make(knowledge, [&](unsigned thread) { return scramble(left.at(thread), right.at(thread)); });
}

ThreadValue ThreadValues::asInput(ThreadValue value) {
  if (value.varies()) return value;
  inputs_.insert(value.at(0));
  if (raised_ == value.at(0)) ++value.numbers.front();
  return value;
}

ThreadValue ThreadValues::loadedFrom(const ThreadValue& address) {
  return asInput(mixed(address, {.knowledge = address.varies() ? Knowledge::Data : Knowledge::Sampled}));
}

// `lane == leader` and `firstOfBlock + threadIdx.x == 0` pick some threads. Those like the first stand for them.
ThreadValue ThreadValues::compared(const ThreadValue& left, const ThreadValue& right) const {
  const Knowledge knowledge = std::max(left.knowledge, right.knowledge);
  if (knowledge == Knowledge::Exact)
    return make(knowledge, [&](unsigned thread) { return left.at(thread) == right.at(thread); });
  if (knowledge != Knowledge::Sampled || (!left.varies() && !right.varies())) return mixed(left, right);
  const auto gap = [&](unsigned thread) { return left.at(thread) - right.at(thread); };
  ThreadValue picked = make(Knowledge::Exact, [&](unsigned thread) { return gap(thread) == gap(0); });
  return picked.varies() ? picked : ThreadValue{.knowledge = Knowledge::Sampled};
}

ThreadValue ThreadValues::combined(clang::BinaryOperatorKind kind, const ThreadValue& left,
                                   const ThreadValue& right) const {
  if (kind == clang::BO_Comma || kind == clang::BO_Assign) return right;
  if (kind == clang::BO_EQ) return compared(left, right);
  if (kind == clang::BO_NE) return compared(compared(left, right), {});
  if (kind == clang::BO_LAnd || kind == clang::BO_LOr) {
    const bool isAnd = kind == clang::BO_LAnd;
    const Threads mayHold = isAnd ? left.mayHold & right.mayHold : left.mayHold | right.mayHold;
    const Threads mayFail = isAnd ? left.mayFail | right.mayFail : left.mayFail & right.mayFail;
    ThreadValue value = make(std::max(left.knowledge, right.knowledge), [&](unsigned thread) -> uint64_t {
      return mayHold[thread] && mayFail[thread] ? scramble(left.at(thread), right.at(thread)) : mayHold[thread];
    });
    value.mayHold = mayHold;
    value.mayFail = mayFail;
    return value;
  }
  const Knowledge knowledge = std::max(left.knowledge, right.knowledge);
  // A made-up number says nothing about which threads a bound or a divisor parts.
  const bool keepsPattern = knowledge == Knowledge::Exact || clang::BinaryOperator::isAdditiveOp(kind) ||
                            kind == clang::BO_Mul ||
                            (right.knowledge == Knowledge::Exact && !clang::BinaryOperator::isRelationalOp(kind));
  if (!keepsPattern || !calculate(kind, 0, 0)) return mixed(left, right);
  return make(knowledge, [&](unsigned thread) { return *calculate(kind, left.at(thread), right.at(thread)); });
}

ThreadValues ThreadValues::raising(uint64_t input) const {
  ThreadValues other(frames_, shape_);
  other.raised_ = input;
  return other;
}

const ThreadValue& ThreadValues::of(Code code) {
  const auto [known, isNew] = known_.try_emplace({code.frame, code.expression});
  if (!isNew) return known->second;
  // This is also what a variable that depends on itself sees.
  known->second.knowledge = Knowledge::Sampled;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  const bool isTooMuch = !code || depth_ > kDeepestExpression || known_.size() > kMostValues;
  return known->second = isTooMuch ? ThreadValue{.knowledge = Knowledge::Nothing} : compute(code);
}

ThreadValue ThreadValues::compute(Code code) {
  const clang::Expr* expression = code.expression->IgnoreParens();
  code.expression = expression;
  if (const auto constant = constantValueOf(*expression, frames_.unit().context()))
    return make(Knowledge::Exact, [number = constant->extOrTrunc(64).getZExtValue()](unsigned) { return number; });
  if (expression->getType().isNull()) return ofParts(code);
  if (expression->getType()->isArrayType()) return addressOf(code);
  if (const clang::Expr* inner = expression->IgnoreParenCasts(); inner != expression) return of(code.with(inner));
  if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(expression)) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(use->getDecl());
    if (isPrivate(variable)) return ofVariable(*variable, *code.frame);
    if (variable != nullptr && variable->getName() == "threadIdx")
      return make(Knowledge::Nothing, [](unsigned thread) { return thread; });
    return loadedFrom(addressOf(code));
  }
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression)) return ofMember(*member, code);
  if (llvm::isa<clang::ArraySubscriptExpr>(expression)) return loadedFrom(addressOf(code));
  if (llvm::isa<clang::CXXThisExpr>(expression)) {
    // A constructor does not know where its object lies, and the destructor must agree with it.
    if (llvm::isa<clang::CXXDestructorDecl>(code.frame->function->declaration)) return addressOf({});
    const Code object{code.frame->object, code.frame->caller};
    return addressOf(object, object && object.expression->getType()->isPointerType());
  }
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(expression)) {
    const Code operand = code.with(unary->getSubExpr());
    if (unary->getOpcode() == clang::UO_AddrOf) return addressOf(operand);
    if (unary->getOpcode() == clang::UO_Deref) return loadedFrom(of(operand));
    if (unary->getOpcode() != clang::UO_LNot) return ofParts(code);
    ThreadValue negation = of(operand);
    if (negation.knowledge == Knowledge::Exact ||
        !operand.expression->IgnoreParenImpCasts()->getType()->isBooleanType())
      return compared(negation, {});
    std::swap(negation.mayHold, negation.mayFail);
    return negation;
  }
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(expression)) {
    const ThreadValue& condition = of(code.with(choice->getCond()));
    const ThreadValue& yes = of(code.with(choice->getTrueExpr()));
    const ThreadValue& no = of(code.with(choice->getFalseExpr()));
    if (condition.knowledge != Knowledge::Exact) return mixed(condition, mixed(yes, no));
    return make(std::max(yes.knowledge, no.knowledge),
                [&](unsigned thread) { return (condition.at(thread) != 0 ? yes : no).at(thread); });
  }
  const auto* call = llvm::dyn_cast<clang::CallExpr>(expression);
  const auto operation = asBinaryOperation(expression);
  if (operation && (call == nullptr || call->getDirectCallee() == nullptr))
    return combined(operation->kind, of(code.with(operation->left)), of(code.with(operation->right)));
  if (call != nullptr) return ofCall(*call, code);
  // A constructor may read threadIdx.
  const bool isOpaque = frames_.enter(code) != nullptr || expression->containsErrors();
  return isOpaque ? mixed(ofParts(code), {.knowledge = Knowledge::Nothing}) : ofParts(code);
}

ThreadValue ThreadValues::ofParts(Code code) {
  ThreadValue value = sample(code.expression->getExprLoc());
  for (const clang::Stmt* child : code.expression->children()) {
    if (const auto* part = llvm::dyn_cast_or_null<clang::Expr>(child)) value = mixed(value, of(code.with(part)));
  }
  return value;
}

ThreadValue ThreadValues::addressOf(Code code, bool isPointer) {
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  if (!code || depth_ > kDeepestExpression) return {.knowledge = Knowledge::Nothing};
  if (isPointer) return of(code);
  const clang::Expr* object = code.expression->IgnoreParenCasts();
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(object)) {
    // Rows of an array must not overlap.
    const uint64_t stride = object->getType()->isArrayType() ? kMostThreads * kMostThreads : 1;
    return combined(clang::BO_Add, of(code.with(element->getBase())),
                    combined(clang::BO_Mul, of(code.with(element->getIdx())), {.numbers = {stride}}));
  }
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(object)) {
    return combined(clang::BO_Add, addressOf(code.with(member->getBase()), member->isArrow()),
                    sample(member->getMemberDecl()->getLocation()));
  }
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(object)) return of(code.with(unary->getSubExpr()));
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(object); made != nullptr && made->getNumArgs() == 1)
    return addressOf(code.with(made->getArg(0)));
  const clang::ValueDecl* named = namedBy(object);
  if (named == nullptr) return ofParts(code.with(object));
  if (!isPrivate(named)) return sample(named->getCanonicalDecl()->getLocation());
  const auto& variable = *llvm::cast<clang::VarDecl>(named);
  if (variable.getType()->isReferenceType() || toolkitClass(frames_.unit(), object) == "atomic_ref")
    return addressOf(Frames::firstValueOf(variable, *code.frame));
  return mixed(sample(variable.getLocation()), ofVariable(variable, *code.frame));
}

ThreadValue ThreadValues::ofVariable(const clang::VarDecl& variable, const Frame& frame) {
  const Frame* owner = frame.ownerOf(variable);
  // A pointer of the host's, which a launch has passed.
  if (owner == nullptr && frame.function->isKernel && variable.getType()->isPointerType())
    return sample(variable.getLocation());
  if (owner == nullptr) return sample(variable.getLocation(), Knowledge::Nothing);
  const auto [known, isNew] = known_.try_emplace({owner, &variable}, sample(variable.getLocation()));
  if (!isNew) return known->second;
  std::optional<ThreadValue> value;
  if (const Code first = Frames::firstValueOf(variable, frame)) {
    value = of(first);
  } else if (llvm::isa<clang::ParmVarDecl>(variable)) {
    // Callers in other units may give each thread another argument.
    const bool mayVary = owner->caller == nullptr && !owner->function->isKernel;
    value = mayVary ? make(Knowledge::Sampled, [](unsigned thread) { return scramble(thread, 3); })
                    : asInput(known->second);
  }
  for (const Assignment& assignment : frames_.assignmentsTo(variable, *owner)) {
    const ThreadValue other = ofAssignment(assignment, *owner);
    const llvm::StringRef callee =
        assignment.value != nullptr ? toolkitCallee(frames_.unit(), *assignment.value->IgnoreParenCasts()) : "";
    if (assignment.conditions.empty() && callee.ends_with("shfl_sync")) {
      // `job = __shfl_sync(mask, job, 0)`
      value = make(Knowledge::Sampled, [](unsigned thread) { return scramble(thread / kWarpLanes, 2); });
    } else if (!value || (assignment.conditions.empty() && assignment.kind == Assignment::Kind::Set &&
                          value->knowledge >= Knowledge::Data)) {
      value = other;
    } else if (assignment.kind == Assignment::Kind::Step && !other.varies()) {
      value = combined(clang::BO_Add, *value, mixed(other, sample(variable.getLocation())));
    } else {
      value = mixed(*value, other);
      for (const clang::Expr* condition : assignment.conditions) value = mixed(*value, of({condition, owner}));
    }
  }
  return known->second = value.value_or(sample(variable.getLocation(), Knowledge::Nothing));
}

ThreadValue ThreadValues::ofAssignment(const Assignment& assignment, const Frame& frame) {
  if (assignment.value != nullptr) return of({assignment.value, &frame});
  if (assignment.kind == Assignment::Kind::Step) return {};
  const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(assignment.statement);
  if (assembly == nullptr) return sample(assignment.statement->getBeginLoc(), Knowledge::Nothing);
  const std::string text = assembly->getAsmString();
  const auto reads = [&](llvm::StringRef name) { return llvm::StringRef(text).contains(name); };
  if (reads("%laneid")) return make(Knowledge::Exact, [](unsigned thread) { return thread % kWarpLanes; });
  if (reads("%warpid")) return make(Knowledge::Exact, [](unsigned thread) { return thread / kWarpLanes; });
  ThreadValue value = sample(assembly->getAsmLoc(), reads("ld.") ? Knowledge::Sampled : Knowledge::Nothing);
  for (const clang::Expr* input : assembly->inputs()) value = mixed(value, of({input, &frame}));
  return reads("ld.") ? loadedFrom(value) : value;
}

ThreadValue ThreadValues::ofMember(const clang::MemberExpr& member, Code code) {
  const clang::ValueDecl* whole = namedBy(member.getBase());
  if (whole == nullptr || whole->getIdentifier() == nullptr || frames_.unit().isUsers(*whole)) {
    // One that starts out as an address, or as a thread's number or role, is taken to keep it.
    const Code first = frames_.firstValueOf(*member.getMemberDecl(), code.with(member.getBase()));
    return first && (member.getType()->isPointerType() || of(first).varies()) ? of(first) : loadedFrom(addressOf(code));
  }
  const std::string axis = member.getMemberDecl()->getNameAsString();
  const unsigned size = axis == "x" ? shape_.x : axis == "y" ? shape_.y : shape_.z;
  const unsigned stride = axis == "x" ? 1 : axis == "y" ? shape_.x : shape_.x * shape_.y;
  if (whole->getName() == "threadIdx")
    return make(Knowledge::Exact, [&](unsigned thread) { return thread / stride % size; });
  if (whole->getName() == "blockDim") return make(Knowledge::Exact, [&](unsigned) { return size; });
  return asInput(mixed(sample(whole->getLocation()), sample(member.getMemberDecl()->getLocation())));
}

std::optional<ThreadValue> ThreadValues::ofGroupQuery(const clang::CallExpr& call, llvm::StringRef name) {
  const clang::Expr* group = objectOf(call);
  const llvm::StringRef type = toolkitClass(frames_.unit(), group);
  const bool isTile = type == "thread_block_tile";
  const auto size = static_cast<unsigned>(std::max<int64_t>(isTile ? classArgument(*group).value_or(1) : threads(), 1));
  if (name == "thread_rank") {
    ThreadValue rank = make(Knowledge::Exact, [&](unsigned thread) { return thread % size; });
    if (isTile || type == "thread_block") return rank;
    if (type != "grid_group") return mixed(rank, {.knowledge = Knowledge::Nothing});
    return combined(clang::BO_Add, rank, {.numbers = {uint64_t{threads()} * 77}, .knowledge = Knowledge::Sampled});
  }
  if (isTile && name == "meta_group_rank")
    return make(Knowledge::Exact, [&](unsigned thread) { return thread / size; });
  if (type == "thread_block" && (name == "size" || name == "num_threads"))
    return make(Knowledge::Exact, [&](unsigned) { return size; });
  if (name == "thread_index") return make(Knowledge::Nothing, [](unsigned thread) { return thread; });
  if (isTile && llvm::is_contained({"shfl", "any", "all", "ballot"}, name))
    return make(Knowledge::Sampled, [&](unsigned thread) { return scramble(thread / size, 2); });
  return std::nullopt;
}

ThreadValue ThreadValues::ofCall(const clang::CallExpr& call, Code code) {
  if (const Frame* callee = frames_.enter(code)) {
    const auto returns = callee->function->all<clang::ReturnStmt>();
    if (returns.size() == 1) return of({returns.front()->getRetValue(), callee});
    ThreadValue value = sample(call.getExprLoc());
    for (const auto* exit : returns) value = mixed(value, of({exit->getRetValue(), callee}));
    for (const auto* choice : callee->function->all<clang::IfStmt>())
      value = mixed(value, of({choice->getCond(), callee}));
    return value;
  }
  const std::string spelling = cudaCallee(frames_.unit(), call);
  const llvm::StringRef name = spelling;
  const auto isOneOf = [&](std::initializer_list<llvm::StringRef> names) { return llvm::is_contained(names, name); };
  if (auto answer = ofGroupQuery(call, name)) return *answer;
  if (isOneOf({"min", "max"}) && call.getNumArgs() == 2) {
    const ThreadValue& one = of(code.with(call.getArg(0)));
    const ThreadValue& other = of(code.with(call.getArg(1)));
    const auto chosen = [&](unsigned thread) {
      const bool isLess = static_cast<int64_t>(one.at(thread)) < static_cast<int64_t>(other.at(thread));
      return (isLess == (name == "min") ? one : other).at(thread);
    };
    if (std::max(one.knowledge, other.knowledge) == Knowledge::Exact) return make(Knowledge::Exact, chosen);
  }
  if (isOneOf({"__lane_id", "LaneId", "getLaneId"}))
    return make(Knowledge::Exact, [](unsigned thread) { return thread % kWarpLanes; });
  // The next two are what the cures of an earlier translation look like to the parse.
  if (name == "__takesTurn") return make(Knowledge::Exact, [](unsigned thread) { return thread % kWaveLanes == 0; });
  if (name == "__meets" || name.starts_with("__syncthreads")) return sample(call.getExprLoc());
  if (name == "__shfl_sync" && call.getNumArgs() >= 3 && !of(code.with(call.getArg(2))).varies()) {
    const ThreadValue& value = of(code.with(call.getArg(1)));
    const uint64_t width = call.getNumArgs() > 3 && !call.getArg(3)->isDefaultArgument()
                               ? std::clamp<uint64_t>(of(code.with(call.getArg(3))).at(0), 1, kWaveLanes)
                               : kWarpLanes;
    return make(value.knowledge, [&](unsigned thread) { return value.at(thread / width * width); });
  }
  if (isOneOf({"__ballot_sync", "__any_sync", "__all_sync", "__activemask", "__ballot", "__any", "__all"}) ||
      name.starts_with("__reduce_") || name == "__shfl_sync" || name == "__shfl" || name == "reduce") {
    return make(Knowledge::Sampled, [](unsigned thread) { return scramble(thread / kWarpLanes, 2); });
  }
  // The end of a butterfly is the same in all lanes, and its middle is not.
  if (name.contains("shfl")) return mixed(ofParts(code), {.knowledge = Knowledge::Nothing});
  const auto operand =
      call.getNumArgs() == 2 ? constantValueOf(*call.getArg(1), frames_.unit().context()) : std::nullopt;
  const bool addsZero = operand && operand->isZero();
  if ((name.starts_with("atomic") && !addsZero) || name.starts_with("fetch_") || name == "exchange" ||
      name.starts_with("compare_exchange") || name == "test_and_set")
    return make(Knowledge::Data, [](unsigned thread) { return scramble(thread, 3); });
  return ofParts(code);
}

}  // namespace hipshift
