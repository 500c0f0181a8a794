#include "rules/meaning/waits/spin_loops.h"

#include <llvm/ADT/SetVector.h>

#include <set>

#include "rules/meaning/places.h"

namespace hipshift {
namespace {

const clang::Stmt* bodyOfLoop(const clang::Stmt& loop) {
  if (!isLoop(loop)) return &loop;
  if (const auto* last = llvm::dyn_cast<clang::DoStmt>(&loop)) return last->getBody();
  const clang::Stmt* body = nullptr;
  for (const clang::Stmt* child : loop.children()) body = child;
  return body;
}

using Fields = llvm::SmallDenseSet<const clang::ValueDecl*>;

class Loop {
 public:
  Loop(const Step& loop, llvm::ArrayRef<const Event*> polls, const Unit& unit) : loop_(loop), unit_(unit) {
    const auto* counted = llvm::dyn_cast<clang::ForStmt>(loop.statement);
    const clang::Stmt* body = bodyOfLoop(*loop.statement);
    for (const clang::Stmt* part : loop.statement->children()) {
      if (counted != nullptr && part == counted->getInit()) continue;
      for (auto& [variable, assignments] : assignmentsIn(part)) llvm::append_range(changes_[variable], assignments);
    }
    anyIn(body, [&](const clang::Stmt& part) {
      if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&part))
        ownVariables_.insert(declarations->decl_begin(), declarations->decl_end());
      if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&part);
          choice != nullptr && (jumpsOutOf(choice->getThen()) || jumpsOutOf(choice->getElse())))
        exitTests.push_back(choice->getCond());
      return false;
    });
    if (const clang::Expr* condition = conditionOfLoop(*loop.statement)) exitTests.push_back(condition);
    findStepsThatWait(*body, polls);
    followExitTests();
  }

  std::vector<const clang::Expr*> exitTests;

  [[nodiscard]] bool mayEndByItself() const { return counts_; }

  [[nodiscard]] bool endsOn(const Event& poll) const {
    return llvm::any_of(poll.path,
                        [&](const Step& step) { return step.frame == loop_.frame && deciding_.count(step.statement); });
  }

  [[nodiscard]] bool triesAnew(const Event& poll) const {
    return changes(poll.target, false) || changes(poll.stored, false) || isRetry(poll);
  }

  // The loop itself stores another value at the polled place in every round, as in a generator of random numbers.
  [[nodiscard]] bool movesOn(const Event& poll, const Event& write) const {
    const auto store = asBinaryOperation(write.path.back().statement);
    if (!store || poll.kind != Event::Kind::Read || !poll.target || !write.target ||
        poll.target.frame != write.target.frame ||
        !areSame(poll.target.expression, write.target.expression, unit_.context()) ||
        !changes(write.target.with(store->right), true))
      return false;
    for (const Guard* guard = write.guard; guard != poll.guard; guard = guard->outer) {
      if (guard == nullptr || changes(guard->condition, true)) return false;
    }
    return true;
  }

  // It compares with what it has read, where a lock compares with a constant.
  [[nodiscard]] bool isRetry(const Event& poll) const {
    if (!poll.expected) return false;
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(poll.expected.expression));
    if (variable == nullptr || !poll.name.starts_with("compare_exchange")) return changes(poll.expected, true);
    // A failed compare_exchange stores what it saw, so a lock must reset the variable.
    const auto isConstant = [&](const clang::Expr* value) {
      return value != nullptr && constantValueOf(*value, unit_.context());
    };
    if (poll.expected.frame != loop_.frame || ownVariables_.contains(variable)) return !isConstant(variable->getInit());
    return !changes_.contains(variable) ||
           llvm::none_of(changes_.at(variable), [&](const Assignment& reset) { return isConstant(reset.value); });
  }

 private:
  // In `while (i < n) if (ready[i]) ++i;` the loop stands still until a poll succeeds.
  void findStepsThatWait(const clang::Stmt& body, llvm::ArrayRef<const Event*> polls) {
    llvm::DenseSet<const clang::Stmt*> polling;
    for (const Event* poll : polls) {
      // A failed swap shows that another thread has got on.
      if (poll->kind != Event::Kind::Read || !poll->isInside(loop_)) continue;
      for (const Step& step : poll->path) polling.insert(step.statement);
    }
    const auto asksPoll = [&](const clang::Stmt& part) {
      const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&part));
      return polling.contains(&part) || (ownVariables_.contains(variable) && polling.contains(variable->getInit()));
    };
    bool followsSkip = false;
    const auto noteSteps = [&](const clang::Stmt* code) {
      for (const auto& [variable, assignments] : assignmentsIn(code)) {
        for (const Assignment& assignment : assignments) {
          if (assignment.kind == Assignment::Kind::Step) waitingSteps_.insert(assignment.statement);
        }
      }
    };
    const auto* block = llvm::dyn_cast<clang::CompoundStmt>(&body);
    const clang::Stmt* const only = &body;
    for (const clang::Stmt* statement : block != nullptr
                                            ? llvm::ArrayRef<const clang::Stmt*>(block->body_begin(), block->size())
                                            : llvm::ArrayRef(only)) {
      if (followsSkip) noteSteps(statement);
      const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
      if (choice == nullptr || choice->getElse() != nullptr || !anyIn(choice->getCond(), asksPoll)) continue;
      if (!jumpsOutOf(choice->getThen())) noteSteps(choice->getThen());
      followsSkip |= anyIn(choice->getThen(), llvm::IsaPred<clang::ContinueStmt>);
    }
  }

  // `done` decides in `while (!done)`, and so does whatever it is set from or under.
  void followExitTests() {
    deciding_.insert(exitTests.begin(), exitTests.end());
    for (size_t next = 0; next < deciding_.size(); ++next) {
      if (llvm::isa<clang::AsmStmt>(deciding_[next])) continue;
      anyIn(deciding_[next], [&](const clang::Stmt& part) {
        if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&part))) follow(*variable);
        return false;
      });
    }
  }

  void follow(const clang::VarDecl& variable) {
    if (ownVariables_.contains(&variable) && variable.hasInit()) deciding_.insert(variable.getInit());
    if (!changes_.contains(&variable)) return;
    for (const Assignment& assignment : changes_.at(&variable)) {
      counts_ |= assignment.kind == Assignment::Kind::Step && !ownVariables_.contains(&variable) &&
                 !waitingSteps_.contains(assignment.statement);
      deciding_.insert(assignment.statement);
      deciding_.insert(assignment.conditions.begin(), assignment.conditions.end());
    }
  }

  // Whether the value may differ from one round to the next.
  [[nodiscard]] bool changes(Code code, bool memoryDoes) const {
    Fields fields;
    return changes(code, memoryDoes, fields, 0);
  }

  // `fields` are those that the value has been read from on the way here.
  bool changes(Code code, bool memoryDoes, Fields& fields, int depth) const {
    constexpr int kLongestTrail = 16;
    if (!code) return false;
    const bool isOutside = code.frame->depth < loop_.frame->depth;
    return !isOutside &&
           (depth == kLongestTrail || anyIn(code.expression, [&](const clang::Stmt& part) {
              const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&part);
              const bool readsMemory = llvm::isa<clang::ArraySubscriptExpr, clang::CallExpr>(part) ||
                                       (unary != nullptr && unary->getOpcode() == clang::UO_Deref);
              if (memoryDoes && readsMemory) return true;
              if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part)) fields.insert(member->getMemberDecl());
              if (llvm::isa<clang::CXXThisExpr>(part))
                return changes({code.frame->object, code.frame->caller}, memoryDoes, fields, depth + 1);
              const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&part);
              const auto* variable = use != nullptr ? llvm::dyn_cast<clang::VarDecl>(use->getDecl()) : nullptr;
              if (!isPrivate(variable))
                return variable != nullptr && memoryDoes && !variable->getType().isConstQualified();
              if (changes_.contains(variable)) return isReallyChanged(*variable, fields);
              const Frame* owner = code.frame->ownerOf(*variable);
              const bool isMadeAnew =
                  ownVariables_.contains(variable) || (owner != nullptr && owner->depth > loop_.frame->depth);
              return isMadeAnew && changes(Frames::firstValueOf(*variable, *code.frame), memoryDoes, fields, depth + 1);
            }));
  }

  // `mutex.tryLock()` and `poll(handle)` could change their object, but one that only points to a flag stays as it is.
  [[nodiscard]] bool isReallyChanged(const clang::VarDecl& variable, const Fields& fields) const {
    // A member function may work the address out from any field.
    const bool readsAll = fields.empty() || !llvm::all_of(fields, llvm::IsaPred<clang::FieldDecl>);
    const auto changesField = [&](const clang::Stmt* statement) {
      const clang::Expr* target = assignedBy(statement);
      if (target == nullptr) return false;
      const auto* member = llvm::dyn_cast<clang::MemberExpr>(target->IgnoreParens());
      if (member == nullptr) return target->getType()->isRecordType() && variableHolding(target) == nullptr;
      return readsAll || fields.contains(member->getMemberDecl());
    };
    return llvm::any_of(changes_.at(&variable), [&](const Assignment& assignment) {
      if (waitingSteps_.contains(assignment.statement)) return false;
      const auto* call = llvm::dyn_cast<clang::CallExpr>(assignment.statement);
      if (call == nullptr || assignment.kind != Assignment::Kind::Hidden || !variable.getType()->isRecordType())
        return true;
      const std::vector<const Function*> targets = unit_.targetsOf(*call);
      if (targets.empty()) return !llvm::isa<clang::CXXMemberCallExpr>(call);
      return llvm::any_of(Unit::reachedFrom(targets),
                          [&](const Function* function) { return llvm::any_of(function->statements, changesField); });
    });
  }

  Step loop_;
  const Unit& unit_;
  Assignments changes_;
  std::set<const clang::Decl*> ownVariables_;
  llvm::DenseSet<const clang::Stmt*> waitingSteps_;
  llvm::SetVector<const clang::Stmt*> deciding_;
  bool counts_ = false;
};

// Not the `do { } while (0)` of a macro.
bool goesRound(const clang::Stmt& statement, const Unit& unit) {
  if (!isLoop(statement)) return goesBackByGoto(statement);
  const clang::Expr* condition = conditionOfLoop(statement);
  const auto repeats = condition != nullptr ? constantValueOf(*condition, unit.context()) : std::nullopt;
  return !repeats || !repeats->isZero();
}

const Step* loopAround(const Event& event, const Unit& unit, llvm::DenseMap<const clang::Stmt*, bool>& judged) {
  for (const Step& step : llvm::reverse(event.path)) {
    const auto [known, isNew] = judged.try_emplace(step.statement);
    if (isNew) known->second = goesRound(*step.statement, unit);
    if (known->second) return &step;
  }
  return nullptr;
}

}  // namespace

std::vector<SpinLoop> findSpinLoops(const Events& events, const Unit& unit) {
  using Kind = Event::Kind;
  std::vector<SpinLoop> found;
  std::vector<Step> seen;
  llvm::DenseMap<const clang::Stmt*, bool> judged;
  const std::vector<const Event*> polls = events.of({Kind::Read, Kind::Swap});
  const std::vector<const Event*> writes = events.of({Kind::Write});
  for (const Event* first : polls) {
    if (first->name == "wait") {
      found.push_back({first->path.back(), first, {}});
      if (const auto* call = llvm::dyn_cast<clang::Expr>(first->path.back().statement))
        found.back().exitTests.push_back(call);
      continue;
    }
    const Step* around = loopAround(*first, unit, judged);
    if (around == nullptr || llvm::isa<clang::CXXForRangeStmt>(around->statement) || llvm::is_contained(seen, *around))
      continue;
    seen.push_back(*around);
    const Loop loop(*around, polls, unit);
    const auto isInside = [&](const Event* event) { return event->isInside(*around); };
    // With a barrier in it, the waiting threads let the others run.
    const bool hasBarrier = isLoop(*around->statement) && llvm::any_of(events.of({Kind::BlockBarrier}), isInside);
    if (loop.mayEndByItself() || hasBarrier) continue;
    std::vector<const Event*> deciding;
    llvm::copy_if(polls, std::back_inserter(deciding),
                  [&](const Event* poll) { return isInside(poll) && loop.endsOn(*poll); });
    const auto getsOn = [&](const Event* poll) {
      return loop.triesAnew(*poll) || llvm::any_of(writes, [&](const Event* write) {
               return poll->guard == first->guard && isInside(write) && loop.movesOn(*poll, *write);
             });
    };
    if (deciding.empty() || llvm::any_of(deciding, getsOn)) continue;
    const auto swap = llvm::find_if(deciding, [](const Event* poll) { return poll->kind == Kind::Swap; });
    // Any of the reads in `while (tail - head == size)` may be the one that another thread answers.
    if (swap != deciding.end()) deciding = {*swap};
    for (const Event* poll : deciding) found.push_back({*around, poll, loop.exitTests});
  }
  return found;
}

const clang::Expr* conditionOfLoop(const clang::Stmt& loop) {
  if (const auto* first = llvm::dyn_cast<clang::WhileStmt>(&loop)) return first->getCond();
  if (const auto* last = llvm::dyn_cast<clang::DoStmt>(&loop)) return last->getCond();
  const auto* counted = llvm::dyn_cast<clang::ForStmt>(&loop);
  return counted != nullptr ? counted->getCond() : nullptr;
}

}  // namespace hipshift
