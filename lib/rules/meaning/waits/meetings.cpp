// `if (c) { a; __syncwarp(); b; } else { x; __syncwarp(); y; }` is run twice: first a and x, and then b and y.
#include <fmt/core.h>

#include <algorithm>

#include "rules/meaning/waits/cures.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/warp/meeting.h";

struct Arm {
  Extent statements;
  bool hasBraces = false;
  Extent meeting;  // the statement with the call
  Extent call;
  Extent arguments;
};

// `below` leads from the arm to the call.
std::optional<Arm> readArm(const Unit& unit, const Events& events, const Event& event, llvm::ArrayRef<Step> below,
                           clang::SourceLocation beside) {
  const Step arm = below.front();
  const auto* block = llvm::dyn_cast<clang::CompoundStmt>(arm.statement);
  std::vector<const clang::Stmt*> all{arm.statement};
  if (block != nullptr) {
    all.assign(block->body_begin(), block->body_end());
    below = below.drop_front();
  }
  // The call must be made exactly once, and its operands must not wait for the rest of their statement.
  const auto isPlain = [&](const Step& step) {
    const auto operation = asBinaryOperation(step.statement);
    return step.frame == arm.frame && llvm::isa<clang::Expr, clang::DeclStmt>(step.statement) &&
           !llvm::isa<clang::ConditionalOperator>(step.statement) &&
           !(operation && llvm::is_contained({clang::BO_LAnd, clang::BO_LOr, clang::BO_Comma}, operation->kind));
  };
  const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(below.front().statement);
  const auto isInArm = [&](const Event* other) { return other != &event && other->isInside(arm); };
  if (!llvm::all_of(below, isPlain) || (declarations != nullptr && !declarations->isSingleDecl()) ||
      jumpsOutOf(arm.statement, /*countsReturns=*/false) ||
      llvm::any_of(events.of({Event::Kind::Collective, Event::Kind::BlockBarrier}), isInArm))
    return std::nullopt;
  const size_t index = llvm::find(all, below.front().statement) - all.begin();
  if (declaresFor(llvm::ArrayRef(all).take_front(index), llvm::ArrayRef(all).drop_front(index))) return std::nullopt;

  const auto& call = *llvm::cast<clang::CallExpr>(event.path.back().statement);
  const auto statements = extentOfStatements(unit, *all.front(), *all.back(), beside);
  const auto meeting = unit.extentOf(all[index]->getSourceRange(), beside);
  const auto whole = unit.extentOf(call.getSourceRange(), beside);
  const auto open = whole ? unit.textOf(*whole).find('(') : std::string_view::npos;
  // A macro of the user's may hold more than the call.
  if (!statements || !meeting || open == std::string_view::npos || !unit.textOf(*whole).starts_with(event.name))
    return std::nullopt;
  return Arm{*statements,
             block != nullptr,
             *meeting,
             *whole,
             {whole->file, {static_cast<uint32_t>(whole->range.begin + open + 1), whole->range.end - 1}}};
}

}  // namespace

bool joinCollectives(Unit& unit, const Events& events, const Event& first, const Event& second) {
  const auto common = static_cast<size_t>(std::ranges::mismatch(first.path, second.path).in1 - first.path.begin());
  const auto* choice = llvm::dyn_cast<clang::IfStmt>(first.path[common - 1].statement);
  if (choice == nullptr || choice->hasInitStorage() || choice->hasVarStorage() ||
      first.path[common].statement != choice->getThen())
    return false;
  const auto keyword = unit.extentOf(choice->getIfLoc());
  const bool isShuffle = llvm::StringRef(first.name).starts_with("__shfl");
  if (!keyword || unit.tree()[keyword->file].dialect != Dialect::Warp32 || (!isShuffle && first.name != "__syncwarp"))
    return false;
  const auto armOf = [&](const Event& event) {
    return readArm(unit, events, event, llvm::ArrayRef(event.path).drop_front(common), choice->getIfLoc());
  };
  const auto yes = armOf(first);
  const auto no = armOf(second);
  if (!yes || !no || !unit.replace(keyword, "HIPSHIFT_IF_MEETING", kHeader)) return false;
  for (const Arm& arm : {*yes, *no}) {
    unit.wrap(arm.statements, fmt::format("{}if (hipshiftMeeting.isAhead()) {{ ", arm.hasBraces ? "" : "{ "),
              arm.hasBraces ? " }" : " } }");
    if (!isShuffle) {
      unit.insertBefore(arm.meeting, "} else { ");
      continue;
    }
    const llvm::StringRef kind = llvm::StringRef(first.name).drop_front(2).drop_back(std::string_view("_sync").size());
    unit.add(Extent{arm.meeting.file, {arm.meeting.range.begin, arm.meeting.range.begin}},
             {.before = "hipshiftMeeting." + kind.str() + "({}); }} else {{ ", .quoted = arm.arguments.range});
    unit.wrap(arm.call, "HIPSHIFT_RECEIVED(", ")");
  }
  return true;
}

}  // namespace hipshift
