#include <algorithm>

#include "rules/meaning/waits/cures.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/warp/locks.h";

// Runs the statements of the block from one to the other in one lane at a time.
bool takeTurns(Unit& unit, llvm::ArrayRef<const Event*> meetings, const Step& block, const clang::Stmt* first,
               const clang::Stmt* last) {
  const auto& body = *llvm::cast<clang::CompoundStmt>(block.statement);
  const std::vector<const clang::Stmt*> all(body.body_begin(), body.body_end());
  const size_t begin = llvm::find(all, first) - all.begin();
  size_t end = llvm::find(all, last) - all.begin() + 1;
  const auto inside = [&] { return llvm::ArrayRef(all).slice(begin, end - begin); };
  while (end < all.size() && declaresFor(inside(), llvm::ArrayRef(all).drop_front(end))) ++end;

  for (const clang::Stmt* statement : inside()) {
    // What a lane does on its way out is put behind the turns of all lanes, and that may be the release.
    if (jumpsOutOf(statement) || llvm::isa<clang::SwitchCase, clang::LabelStmt>(statement)) return false;
    if (llvm::any_of(meetings, [&](const Event* event) { return event->isInside({statement, block.frame}); }))
      return false;
  }
  return unit.wrap(extentOfStatements(unit, *first, *all[end - 1], body.getLBracLoc()), "HIPSHIFT_LANE_BY_LANE { ",
                   " }", kHeader);
}

}  // namespace

// `while (!done) { if (tryLock()) { work; unlock(); done = true; } }` suits lanes in lockstep as it is written.
bool keepInStep(Unit& unit, const clang::Stmt& loop) {
  if (const clang::Expr* condition = conditionOfLoop(loop))
    return unit.wrap(unit.extentOf(condition->getSourceRange(), loop.getBeginLoc()), "hipshift::inStep(", ")", kHeader);
  const auto& endless = llvm::cast<clang::ForStmt>(loop);
  auto head = unit.extentOf({endless.getLParenLoc(), endless.getRParenLoc()}, loop.getBeginLoc());
  if (!head || endless.getInc() != nullptr) return false;
  head->range.begin += unit.textOf(*head).rfind(';');
  return unit.insertBefore(head, " hipshift::inStep(true)", kHeader);
}

bool isInStep(const Unit& unit, const clang::Stmt& loop) {
  return anyIn(conditionOfLoop(loop), [&](const clang::Stmt& part) { return toolkitCallee(unit, part) == "inStep"; });
}

// The work before a jump out of the loop is no part of the loop, unless the optimiser thinks that it may go round
// again.
bool keepJumpsInLoop(Unit& unit, const clang::Stmt& loop, const Event& release) {
  std::vector<Extent> jumps;
  const bool isHindered = anyIn(&loop, [&](const clang::Stmt& part) {
    if (!llvm::isa<clang::ReturnStmt, clang::BreakStmt, clang::GotoStmt>(part))
      return llvm::isa<clang::LambdaExpr>(part);
    const auto extent = extentOfStatements(unit, part, part, part.getBeginLoc());
    if (extent) jumps.push_back(*extent);
    return !extent || !unit.textOf(*extent).ends_with(';') ||
           llvm::any_of(release.path, [&](const Step& step) { return step.statement == &part; });
  });
  const bool isByDestructor = llvm::any_of(release.path, [](const Step& step) {
    return llvm::isa<clang::CXXDestructorDecl>(step.frame->function->declaration);
  });
  if (isHindered || isByDestructor || !keepInStep(unit, loop)) return false;
  for (const Extent& jump : jumps) unit.wrap(jump, "{ if (hipshift::inStep(true)) ", " continue; }", kHeader);
  return true;
}

bool cureLock(Unit& unit, const SpinLoop& lock, const Event& release, llvm::ArrayRef<const Event*> meetings) {
  const clang::Stmt& loop = *lock.loop.statement;
  const bool jumps = llvm::any_of(loop.children(), [](const clang::Stmt* part) { return jumpsOutOf(part); });
  if (release.isInside(lock.loop) && isLoop(loop) && !jumps && keepInStep(unit, loop)) return true;
  const std::vector<Step>& from = lock.poll->path;
  const std::vector<Step>& to = release.path;
  // The first step that is no longer common, or else the loop.
  auto parting = static_cast<size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  parting = std::min<size_t>(parting, llvm::find(from, lock.loop) - from.begin());
  // If the function with the lock returns from the middle, the statement that calls it will do.
  for (; parting > 0; --parting) {
    if (llvm::isa<clang::CompoundStmt>(from[parting - 1].statement) &&
        takeTurns(unit, meetings, from[parting - 1], from[parting].statement, to[parting].statement))
      return true;
  }
  return release.isInside(lock.loop) && isLoop(loop) && keepJumpsInLoop(unit, loop, release);
}

}  // namespace hipshift
