// What an expression reads and changes, as far as the unit shows it.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "ast/unit.h"

namespace hipshift {

struct Effects {
  // A variable or a field of `this`, and whether it is what that points to. A function stands for its hidden state.
  // With no declaration, the number stands for all of `this`, the C library's state, or the text of a call.
  using State = std::pair<const clang::ValueDecl*, size_t>;

  llvm::SmallDenseSet<State> reads;
  llvm::SmallDenseSet<State> writes;
  llvm::SmallDenseSet<State> writesByCalls;
  bool isOpaque = false;  // it may do more, in code that the unit does not show

  void changeByCall(State state) {
    writes.insert(state);
    writesByCalls.insert(state);
  }
  // Whether this changes what the other reads or changes.
  [[nodiscard]] bool disturbs(const Effects& other) const;
};

class EffectFinder {
 public:
  explicit EffectFinder(const Unit& unit) : unit_(unit) {}

  Effects of(const clang::Expr& expression);

 private:
  struct OfFunction {
    Effects outside;
    bool changesArguments = false;
  };

  const OfFunction& of(const Function& function);
  void add(const clang::Stmt& part, Effects& effects);
  void addBody(const Function& callee, Effects& effects);
  void addCall(const clang::CallExpr& call, Effects& effects);
  void addArguments(const clang::CallExpr& call, const Function* definition, Effects& effects);

  const Unit& unit_;
  std::map<const Function*, OfFunction> functions_;
  int depth_ = 0;
};

}  // namespace hipshift
