// nvcc drops a write past the end of a local array that it keeps in registers. Clang may drop the whole kernel. So a
// loop that is sure to make one gets an error.
#include <fmt/core.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

class Overruns {
 public:
  explicit Overruns(Unit& unit) : unit_(unit), ranges_(unit) {}

  // `counters` are those of the loops that run the statement in every round.
  void search(const clang::Stmt* statement, llvm::SmallVector<const clang::ValueDecl*> counters = {}) {
    if (const auto* block = llvm::dyn_cast_or_null<clang::CompoundStmt>(statement)) {
      for (const clang::Stmt* inner : block->body()) search(inner, counters);
    } else if (const auto* hinted = llvm::dyn_cast_or_null<clang::AttributedStmt>(statement)) {
      search(hinted->getSubStmt(), counters);
    } else if (const auto* choice = llvm::dyn_cast_or_null<clang::IfStmt>(statement)) {
      // A template's arguments may rule a side out.
      if (anyIn(choice->getCond(), llvm::IsaPred<clang::SubstNonTypeTemplateParmExpr>) ||
          choice->getCond() == nullptr || numberOf(*choice->getCond(), unit_.context()))
        return;
      search(choice->getThen());
      search(choice->getElse());
    } else if (const auto* loop = llvm::dyn_cast_or_null<clang::ForStmt>(statement)) {
      const clang::ValueDecl* counter = counterOf(*loop);
      if (counter == nullptr) return;
      counters.push_back(counter);
      search(loop->getBody(), counters);
    } else if (const auto write = asBinaryOperation(statement);
               write && clang::BinaryOperator::isAssignmentOp(write->kind) && !counters.empty()) {
      check(*write->left->IgnoreParens(), counters);
    }
  }

 private:
  // Null unless the loop goes in steps of one from a constant to a greater one, and is never left early.
  [[nodiscard]] const clang::ValueDecl* counterOf(const clang::ForStmt& loop) const {
    const auto test = asBinaryOperation(loop.getCond());
    const auto* step = llvm::dyn_cast_or_null<clang::UnaryOperator>(loop.getInc());
    const auto* counter = llvm::dyn_cast_or_null<clang::VarDecl>(test ? namedBy(test->left) : nullptr);
    if (counter == nullptr || !counter->hasInit() || step == nullptr || !step->isIncrementOp() ||
        anyIn(loop.getBody(), llvm::IsaPred<clang::BreakStmt, clang::ContinueStmt, clang::ReturnStmt, clang::GotoStmt>))
      return nullptr;
    const auto first = numberOf(*counter->getInit(), unit_.context());
    const auto limit = numberOf(*test->right, unit_.context());
    return first && limit && *first < *limit ? counter : nullptr;
  }

  // Then it does reach the end of its range.
  [[nodiscard]] bool growsWith(const clang::Expr& index, llvm::ArrayRef<const clang::ValueDecl*> counters) const {
    if (numberOf(index, unit_.context()) >= 0 || llvm::is_contained(counters, namedBy(&index))) return true;
    const auto sum = asBinaryOperation(index.IgnoreParenImpCasts());
    return sum && (sum->kind == clang::BO_Add || sum->kind == clang::BO_Mul) && growsWith(*sum->left, counters) &&
           growsWith(*sum->right, counters);
  }

  void check(const clang::Expr& place, llvm::ArrayRef<const clang::ValueDecl*> counters) {
    const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&place);
    const clang::ValueDecl* array = element != nullptr ? namedBy(element->getBase()) : nullptr;
    const auto* type = isPrivate(array) ? unit_.context().getAsConstantArrayType(array->getType()) : nullptr;
    if (type == nullptr || !growsWith(*element->getIdx(), counters)) return;
    const ValueRange index = ranges_.of(*element->getIdx());
    // A counter that the body changes has no bounds but those of its type.
    if (index.high < static_cast<double>(type->getZExtSize()) || index.high >= INT_MAX) return;
    unit_.report(
        place.getBeginLoc(),
        {"behaviour-differs", Severity::Error,
         fmt::format("this loop writes {}[{}], past the array's end; nvcc drops that write, and Clang may drop "
                     "the whole kernel",
                     array->getNameAsString(), index.high),
         "make the array longer, or the loop shorter", array->getNameAsString()});
  }

  Unit& unit_;
  ValueRanges ranges_;
};

}  // namespace

void refuseLocalOverruns(Unit& unit) {
  Overruns overruns(unit);
  for (const Function* function : curableFunctions(unit)) {
    if (!function->declaration->isDependentContext()) overruns.search(function->declaration->getBody());
  }
}

}  // namespace hipshift
