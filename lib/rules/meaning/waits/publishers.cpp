// In `while (!done) { if (ready[other]) { ready[own] = 1; done = true; } }` no lane ever waits outside the loop. But
// the optimiser would move the last round's work behind the loop, where it waits for the lanes that poll for it.
#include "rules/meaning/waits/cures.h"

namespace hipshift {
namespace {

using Kind = Event::Kind;

bool setsCondition(const clang::Stmt& arm, const clang::Stmt& loop) {
  return llvm::any_of(assignmentsIn(&arm),
                      [&](const auto& changes) { return mentions(conditionOfLoop(loop), *changes.first); });
}

// Whether the write stands in an arm, within the loop at this step of its path, that may end the loop.
bool isInLastRound(const Event& write, size_t loop) {
  const Step& around = write.path[loop];
  for (size_t index = loop + 1; index + 1 < write.path.size() && write.path[index].frame == around.frame; ++index) {
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(write.path[index].statement);
    const clang::Stmt* next = write.path[index + 1].statement;
    if (choice != nullptr && next != choice->getCond() && (jumpsOutOf(next) || setsCondition(*next, *around.statement)))
      return true;
  }
  // After `if (!ready[other]) continue;` the rest of the body is such an arm.
  for (const Guard* guard = write.guard; guard != nullptr; guard = guard->outer) {
    if (guard->followsExit && guard->condition.frame == around.frame &&
        anyIn(around.statement, [&](const clang::Stmt& part) { return &part == guard->choice; }))
      return true;
  }
  return false;
}

// `slots[i]` for `&slots[i]` and `*(volatile int*)&slots[i]`.
const clang::Expr* slotOf(const clang::Expr* target) {
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(target->IgnoreParenCasts());
  const bool onlyPoints =
      unary != nullptr && llvm::is_contained({clang::UO_AddrOf, clang::UO_Deref}, unary->getOpcode());
  return onlyPoints ? slotOf(unary->getSubExpr()) : target->IgnoreParenCasts();
}

bool leavesByJump(const clang::Stmt& loop) {
  return anyIn(&loop, llvm::IsaPred<clang::ReturnStmt, clang::BreakStmt, clang::GotoStmt>);
}

}  // namespace

void keepPublishersInStep(Unit& unit, Frames& frames, const Events& events) {
  const std::vector<const Event*> polls = events.of({Kind::Read});
  const std::vector<const Event*> barriers = events.of({Kind::BlockBarrier});
  if (polls.empty()) return;
  llvm::DenseSet<const clang::Stmt*> kept;
  for (const Event* write : events.of({Kind::Write, Kind::Swap})) {
    if (write->guard == nullptr || write->expected) continue;
    for (const auto [index, step] : llvm::enumerate(write->path)) {
      const clang::Stmt& loop = *step.statement;
      if (!isLoop(loop) || llvm::isa<clang::CXXForRangeStmt>(loop) || kept.contains(&loop) ||
          !isInLastRound(*write, index))
        continue;
      const Place place = frames.placeOf(write->target);
      const auto isInside = [&](const Event* event) { return event->isInside(step); };
      // A probe reads the very slot that it writes.
      const auto awaitsIt = [&](const Event* poll) {
        return isInside(poll) && place.name != nullptr && frames.placeOf(poll->target).isSameAs(place) &&
               (poll->target.frame != write->target.frame ||
                !areSame(slotOf(poll->target.expression), slotOf(write->target.expression), unit.context()));
      };
      if (llvm::none_of(polls, awaitsIt) || llvm::any_of(barriers, isInside) || isInStep(unit, loop)) continue;
      kept.insert(&loop);
      if (leavesByJump(loop) ? keepJumpsInLoop(unit, loop, *write) : keepInStep(unit, loop)) continue;
      unit.report(loop.getBeginLoc(), {"warp-wait", Severity::Error,
                                       "lanes of one warp may poll in this loop for what another writes as it leaves, "
                                       "and the loop cannot be edited",
                                       "leave the loop by a `done` flag in its condition"});
    }
  }
}

}  // namespace hipshift
