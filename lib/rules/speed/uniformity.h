// Which statements of a kernel all threads of a block reach together.
//
// A value is uniform if it is made of constants, the kernel's parameters, the block's coordinates and uniform
// variables, and a variable is if it only gets uniform values, at statements that all threads reach. Whatever is not
// understood counts as different in each thread.
#pragma once

#include "ast/unit.h"
#include "rules/speed/parents.h"

namespace hipshift {

class Uniformity {
 public:
  // The kernel and the functions that matter below it, with their lambdas. A call of any other is taken as a whole.
  Uniformity(const Unit& unit, const llvm::SetVector<const Function*>& functions);

  [[nodiscard]] bool isReachedByAll(const clang::Stmt& statement) const { return !parted_.contains(&statement); }
  bool isUniform(const clang::Stmt* value);

 private:
  struct Flow {
    bool isParted = false;
    const clang::Stmt* breaksFrom = nullptr;
    const clang::Stmt* continues = nullptr;
    const clang::Stmt* outermostLoop = nullptr;
  };

  void markEscapes(const Function& function);
  [[nodiscard]] bool staysInSight(const clang::Expr& place) const;
  void walk(const clang::Stmt* statement, Flow flow);
  void walkChoice(const clang::Stmt& statement, const clang::Expr* condition, Flow flow);
  void noteJump(const clang::Stmt& statement, const Flow& flow);
  void noteChanges(const clang::Stmt& statement, const Flow& flow);
  void noteCall(const clang::Stmt& call, const Flow& flow);
  bool followsFromOperands(const clang::Stmt& part);
  bool knowsNoThread(const Function& function);
  void mark(llvm::DenseSet<const void*>& set, const void* item) { hasGrown_ |= set.insert(item).second; }

  const Unit& unit_;
  const llvm::SetVector<const Function*>& functions_;
  Parents parents_;
  llvm::DenseSet<const void*> varying_;    // variables
  llvm::DenseSet<const void*> parted_;     // statements and functions
  llvm::DenseSet<const void*> leftEarly_;  // loops and switches, by some threads
  llvm::DenseMap<const Function*, bool> knowsNoThread_;
  bool hasLeft_ = false;  // some threads have returned from the current function
  bool hasGrown_ = false;
};

}  // namespace hipshift
