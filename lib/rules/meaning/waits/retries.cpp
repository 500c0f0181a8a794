// A loop may try a lock and release it in each round, in code whose threads cannot be followed: the lock changes from
// round to round, or only a library instantiates the template. To keep the lanes of such a loop in step is always
// right.
#include "rules/meaning/waits/cures.h"

namespace hipshift {
namespace {

bool hasWord(llvm::StringRef name, std::initializer_list<const char*> words) {
  return llvm::any_of(words, [&](const char* word) { return name.contains(word); });
}

class Retries {
 public:
  explicit Retries(Unit& unit) : unit_(unit) {}

  void run() {
    for (const Function* function : unit_.deviceFunctions()) {
      if (function->declaration->isConstexprSpecified()) continue;
      for (const clang::Stmt* statement : function->statements) {
        if (isOpenLoop(*statement) && !unit_.branchAt(statement->getBeginLoc()).isAmdOnly() &&
            mayLock(*statement, *function))
          keepInStep(unit_, *statement);
      }
    }
  }

 private:
  [[nodiscard]] bool isOpenLoop(const clang::Stmt& loop) const {
    const auto* counted = llvm::dyn_cast<clang::ForStmt>(&loop);
    if (!llvm::isa<clang::WhileStmt, clang::DoStmt>(loop) && (counted == nullptr || counted->getInc() != nullptr))
      return false;
    const clang::Expr* condition = conditionOfLoop(loop);
    const auto repeats = condition != nullptr ? constantValueOf(*condition, unit_.context()) : std::nullopt;
    return (!repeats || !repeats->isZero()) && !isInStep(unit_, loop);
  }

  [[nodiscard]] bool mayTake(const clang::Stmt& part) const {
    return hasWord(toolkitCallee(unit_, part),
                   {"atomicCAS", "atomicExch", "atomicOr", "exchange", "fetch_or", "test_and_set"});
  }

  [[nodiscard]] bool mayRelease(const clang::Stmt& part) const {
    return mayTake(part) || hasWord(toolkitCallee(unit_, part), {"atomicAnd", "fetch_and", "__threadfence"}) ||
           llvm::is_contained({"store", "clear"}, toolkitCallee(unit_, part));
  }

  bool mayLock(const clang::Stmt& loop, const Function& function) {
    std::vector<const clang::Stmt*> parts;
    std::vector<const Function*> callees;
    bool hasOpenCall = false;
    anyIn(&loop, [&](const clang::Stmt& part) {
      parts.push_back(&part);
      if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&part)) {
        llvm::append_range(callees, unit_.targetsOf(*call));
        hasOpenCall |= call->isTypeDependent() && toolkitCallee(unit_, part).empty() && !calleeName(*call).empty();
      }
      return false;
    });
    if (hasOpenCall && function.declaration->isTemplated()) return !isInstantiated(function) && unitMayLock();
    for (const Function* callee : Unit::reachedFrom(std::move(callees))) llvm::append_range(parts, callee->statements);
    return llvm::any_of(parts, [&](const clang::Stmt* part) { return mayTake(*part); }) &&
           llvm::count_if(parts, [&](const clang::Stmt* part) { return mayRelease(*part); }) > 1;
  }

  bool isInstantiated(const Function& pattern) {
    return llvm::any_of(unit_.deviceFunctions(), [&](const Function* each) {
      return each->declaration->getTemplateInstantiationPattern() == pattern.declaration;
    });
  }

  bool unitMayLock() {
    if (!unitMayLock_) {
      unitMayLock_ = llvm::any_of(unit_.deviceFunctions(), [&](const Function* function) {
        return llvm::any_of(function->statements, [&](const clang::Stmt* part) { return mayTake(*part); });
      });
    }
    return *unitMayLock_;
  }

  Unit& unit_;
  std::optional<bool> unitMayLock_;
};

}  // namespace

void keepRetriesInStep(Unit& unit) { Retries(unit).run(); }

}  // namespace hipshift
