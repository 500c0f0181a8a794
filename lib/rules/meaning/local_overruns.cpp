// nvcc drops a write past the end of a local array that it keeps in registers. Without a flag, Clang may drop the whole
// kernel. A file asks for that where a loop is sure to make such a write, also in a function that is given the array
// or the bound.
#include <cmath>

#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

// What a call gives to the parameters, as far as it is known.
struct Given {
  std::map<const clang::ValueDecl*, double> numbers;
  std::map<const clang::ValueDecl*, double> rooms;  // the elements from a pointer to the end of its local array

  auto operator<=>(const Given&) const = default;
};

using Calls = std::set<std::pair<const Function*, Given>>;

// One call of one function.
class Overruns {
 public:
  Overruns(Unit& unit, Calls& calls, Given given, int depth)
      : unit_(unit), calls_(calls), given_(std::move(given)), depth_(depth), ranges_(unit) {
    for (const auto& [parameter, number] : given_.numbers)
      ranges_.assume(*llvm::cast<clang::ParmVarDecl>(parameter), {number, number});
  }

  void search(const clang::Stmt* statement) {
    if (const auto* block = llvm::dyn_cast_or_null<clang::CompoundStmt>(statement)) {
      for (const clang::Stmt* inner : block->body()) {
        search(inner);
        // A function may guard itself against what it is given.
        if (depth_ > 0 && anyIn(inner, llvm::IsaPred<clang::ReturnStmt>)) return;
      }
    } else if (const auto* hinted = llvm::dyn_cast_or_null<clang::AttributedStmt>(statement)) {
      search(hinted->getSubStmt());
    } else if (const auto* choice = llvm::dyn_cast_or_null<clang::IfStmt>(statement)) {
      if (choice->getCond() == nullptr || mayBeDecided(*choice->getCond())) return;
      search(choice->getThen());
      search(choice->getElse());
    } else if (const auto* loop = llvm::dyn_cast_or_null<clang::ForStmt>(statement)) {
      if (!searchCounted(*loop)) search(loop->getBody());
    } else if (llvm::isa_and_present<clang::WhileStmt, clang::DoStmt>(statement)) {
      for (const clang::Stmt* inner : statement->children()) search(inner);
    } else if (llvm::isa_and_present<clang::Expr, clang::DeclStmt, clang::ReturnStmt>(statement)) {
      const auto write = asBinaryOperation(statement);
      if (write && clang::BinaryOperator::isAssignmentOp(write->kind) && !lasts_.empty()) check(*write->left);
      if (const auto* call = llvm::dyn_cast<clang::CallExpr>(statement)) follow(*call);
      if (llvm::isa<clang::ConditionalOperator, clang::LambdaExpr>(statement) ||
          (write && clang::BinaryOperator::isLogicalOp(write->kind)))
        return;
      for (const clang::Stmt* inner : statement->children()) search(inner);
    }
  }

 private:
  // A template's arguments, a call's or a counter may rule a side out.
  [[nodiscard]] bool mayBeDecided(const clang::Expr& condition) const {
    return numberOf(condition, unit_.context()) || anyIn(&condition, [&](const clang::Stmt& part) {
             return llvm::isa<clang::SubstNonTypeTemplateParmExpr>(part) || given_.numbers.contains(namedBy(&part)) ||
                    lasts_.contains(namedBy(&part));
           });
  }

  std::optional<double> exactly(const clang::Expr* value) {
    const ValueRange range = value != nullptr ? ranges_.of(*value) : ValueRange{};
    return range.low == range.high ? std::optional(range.low) : std::nullopt;
  }

  // Only one that goes from a constant to a constant in constant steps, and is never left early.
  bool searchCounted(const clang::ForStmt& loop) {
    const auto test = asBinaryOperation(loop.getCond());
    const auto* counter = llvm::dyn_cast_or_null<clang::VarDecl>(test ? namedBy(test->left) : nullptr);
    if (counter == nullptr || !counter->isLocalVarDecl() || ranges_.changesOf(*counter) != 1 ||
        anyIn(loop.getBody(), llvm::IsaPred<clang::BreakStmt, clang::ContinueStmt, clang::ReturnStmt, clang::GotoStmt>))
      return false;
    const auto first = exactly(counter->getInit());
    const auto limit = exactly(test->right);
    const double step = stepOf(loop.getInc(), *counter);
    if (!first || !limit || step == 0 || !clang::BinaryOperator::isComparisonOp(test->kind)) return false;
    const bool takesLimit = test->kind == clang::BO_LE || test->kind == clang::BO_GE;
    const double steps = std::floor((*limit - *first - (takesLimit ? 0 : std::copysign(1, step))) / step);
    if (steps < 0) return false;
    lasts_[counter] = std::max(*first, *first + (steps * step));
    search(loop.getBody());
    lasts_.erase(counter);
    return true;
  }

  double stepOf(const clang::Expr* step, const clang::VarDecl& counter) {
    if (const auto* single = llvm::dyn_cast_or_null<clang::UnaryOperator>(step);
        single != nullptr && single->isIncrementDecrementOp() && namedBy(single->getSubExpr()) == &counter)
      return single->isIncrementOp() ? 1 : -1;
    const auto sum = asBinaryOperation(step);
    return sum && sum->kind == clang::BO_AddAssign && namedBy(sum->left) == &counter ? exactly(sum->right).value_or(0)
                                                                                     : 0;
  }

  // A value that the index does reach: that in the round where each counter is greatest.
  std::optional<double> reachedBy(const clang::Expr& index) {
    if (const auto last = lasts_.find(namedBy(&index)); last != lasts_.end()) return last->second;
    const auto sum = asBinaryOperation(index.IgnoreParenImpCasts());
    if (!sum || !llvm::is_contained({clang::BO_Add, clang::BO_Sub, clang::BO_Mul}, sum->kind)) return exactly(&index);
    const auto left = reachedBy(*sum->left);
    const auto right = reachedBy(*sum->right);
    if (!left || !right) return std::nullopt;
    return sum->kind == clang::BO_Mul ? *left * *right : *left + (sum->kind == clang::BO_Add ? *right : -*right);
  }

  std::optional<double> roomAt(const clang::Expr& pointer) {
    const clang::Expr* value = pointer.IgnoreParenImpCasts();
    if (const auto sum = asBinaryOperation(value); sum && sum->kind == clang::BO_Add) {
      std::optional<double> room = roomAt(*sum->left);
      const auto offset = room ? reachedBy(*sum->right) : std::nullopt;
      return offset ? std::optional(*room - *offset) : std::nullopt;
    }
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(value));
    if (const auto given = given_.rooms.find(variable); given != given_.rooms.end())
      return ranges_.changesOf(*variable) == 0 ? std::optional(given->second) : std::nullopt;
    const auto* type = isPrivate(variable) ? unit_.context().getAsConstantArrayType(variable->getType()) : nullptr;
    return type != nullptr ? std::optional(static_cast<double>(type->getZExtSize())) : std::nullopt;
  }

  void follow(const clang::CallExpr& call) {
    constexpr int kDeepest = 4;
    const Function* callee = unit_.definitionOf(call.getDirectCallee());
    if (callee == nullptr || depth_ == kDeepest) return;
    Given given;
    for (const auto [parameter, argument] : llvm::zip(callee->declaration->parameters(), argumentsOf(call))) {
      if (parameter->getType().getNonReferenceType()->isIntegerType()) {
        if (const auto number = exactly(argument)) given.numbers[parameter] = *number;
      } else if (const auto room = roomAt(*argument)) {
        given.rooms[parameter] = *room;
      }
    }
    if (given != Given() && calls_.emplace(callee, given).second)
      Overruns(unit_, calls_, given, depth_ + 1).search(callee->declaration->getBody());
  }

  void check(const clang::Expr& place) {
    const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(place.IgnoreParens());
    const auto room = element != nullptr ? roomAt(*element->getBase()) : std::nullopt;
    const auto index = room ? reachedBy(*element->getIdx()) : std::nullopt;
    if (index && *index >= *room) needHeader(unit_, place.getBeginLoc(), kNeedsFlagsHeader);
  }

  Unit& unit_;
  Calls& calls_;
  Given given_;
  int depth_;
  ValueRanges ranges_;
  std::map<const clang::ValueDecl*, double> lasts_;  // the greatest values of the counters of the loops around
};

}  // namespace

void findLocalOverruns(Unit& unit) {
  Calls calls;
  Overruns overruns(unit, calls, {}, 0);
  for (const Function* function : curableFunctions(unit)) {
    if (!function->declaration->isDependentContext()) overruns.search(function->declaration->getBody());
  }
}

}  // namespace hipshift
