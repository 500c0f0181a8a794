// What an expression reads and changes, as far as the unit shows it.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "ast/unit.h"

namespace hipshift {

// How the order of two expressions shows.
enum class Dependence : uint8_t {
  None,
  Unpromised,  // in a random sequence or the order of prints, or perhaps in a state that the unit does not show
  Variable,
};

struct Effects {
  // A variable or a field of `this`, and whether it is what that points to. With no declaration, the number
  // stands for all of `this`, the C library's state, the output, other units' state, or the text of a call.
  using State = std::pair<const clang::ValueDecl*, size_t>;

  llvm::SmallDenseSet<State> reads;
  llvm::SmallDenseSet<State> writes;
  llvm::SmallDenseSet<State> writesByCalls;
  llvm::SmallDenseSet<State> tallies;  // only added to, which gives the same in any order
  bool isOpaque = false;               // it may do more, in code that the unit does not show

  void changeByCall(State state) {
    writes.insert(state);
    writesByCalls.insert(state);
  }
  // Whether this changes what the other reads or changes.
  [[nodiscard]] Dependence disturbs(const Effects& other) const;
};

inline Dependence dependenceOf(const Effects& first, const Effects& second) {
  return std::max(first.disturbs(second), second.disturbs(first));
}

// A quick test, before the effects are worked out.
bool mayHaveEffect(const clang::Expr* expression);

class EffectFinder {
 public:
  explicit EffectFinder(const Unit& unit) : unit_(unit) {}

  Effects of(const clang::Expr& expression);
  // Without those of its operands.
  Effects ofAlone(const clang::Expr& operation);

 private:
  struct OfFunction {
    Effects outside;
    bool changesParameters = false;
    bool changesArguments = false;  // those, or its object
  };

  const OfFunction& of(const Function& function);
  bool alwaysPrints(const Function& function);
  void add(const clang::Stmt& part, Effects& effects);
  void addBody(const Function& callee, Effects& effects);
  void addCall(const clang::CallExpr& call, Effects& effects);
  void addArguments(const clang::CallExpr& call, const Function* definition, Effects& effects);

  const Unit& unit_;
  std::map<const Function*, OfFunction> functions_;
  int depth_ = 0;
};

}  // namespace hipshift
