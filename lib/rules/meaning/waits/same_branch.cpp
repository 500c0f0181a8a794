#include "rules/meaning/waits/cures.h"

namespace hipshift {

bool requireSameBranch(Unit& unit, llvm::ArrayRef<const clang::Stmt*> choices, bool inWave) {
  std::vector<Extent> conditions;
  for (const clang::Stmt* statement : choices) {
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
    // A macro has other uses, whose lanes may part freely.
    if (choice == nullptr || choice->hasVarStorage() || unit.sources().isMacroBodyExpansion(choice->getIfLoc()))
      return false;
    if (toolkitCallee(unit, *choice->getCond()->IgnoreParenImpCasts()).starts_with("sameIn")) continue;
    const auto condition = unit.extentOf(choice->getCond()->getSourceRange(), choice->getIfLoc());
    if (!condition) return false;
    conditions.push_back(*condition);
  }
  for (const Extent& condition : conditions)
    unit.wrap(condition, inWave ? "hipshift::sameInWave(" : "hipshift::sameInWarp(", ")",
              "hipshift/warp/same_branch.h");
  return !choices.empty();
}

}  // namespace hipshift
