// What a statement says about the width of a warp.
#pragma once

#include "ast/unit.h"

namespace hipshift {

using Test = llvm::function_ref<bool(const clang::Stmt&)>;

// Also in the initialisers of the variables that the code names.
bool anyBehind(const clang::Stmt* code, Test test, int depth = 0);

class LaneIdioms {
 public:
  explicit LaneIdioms(const Unit& unit) : unit_(unit) {}

  [[nodiscard]] bool isBuiltIn(const clang::Stmt& statement, llvm::StringRef name) const;
  [[nodiscard]] bool isSpeltForAmd(clang::SourceLocation token) const;
  // The port's own width, or a library's name that follows the wave.
  [[nodiscard]] bool isOfPort(const clang::Stmt& statement) const;
  // It has a wave-wide call in an AMD branch, and is more than a stand-in for one of CUDA's functions.
  [[nodiscard]] bool isWrittenForWave(const Function& function) const;
  // Makes one of CUB's collectives for a warp, with no smaller width than the wave's, or asks a library for its lane.
  [[nodiscard]] bool isWideCollective(const clang::Stmt& statement) const;
  // As `threadIdx.x % 64`.
  [[nodiscard]] bool splitsByWave(const clang::Stmt& statement) const;
  // A 32 that the port has for some GPUs only, so that others may get 64 in its place.
  [[nodiscard]] bool isChosenByGpu(const clang::Stmt& statement) const;
  // A 64 that the port has for every AMD GPU.
  [[nodiscard]] bool isFixedByPort(const clang::Stmt& statement) const;
  [[nodiscard]] bool isShuffleWithoutWidth(const clang::Stmt& statement) const;
  // An exchange with a lane less than 32 away stays in its half of the wave.
  [[nodiscard]] bool dependsOnWidth(const clang::Stmt& statement) const;
  [[nodiscard]] bool equals(const clang::Expr* expression, int64_t number) const;
  [[nodiscard]] bool countsThreads(const clang::Expr* value) const;
  [[nodiscard]] bool isLaneOf32(const clang::Stmt& statement) const;
  [[nodiscard]] bool splitsBy32(const clang::Stmt& statement) const;
  [[nodiscard]] bool picksLaneOf32(const clang::Stmt& statement) const;
  [[nodiscard]] bool picksFirstWarp(const clang::Stmt& statement) const;
  // The first value of the counter of a loop that shuffles without a width of its own, or null.
  [[nodiscard]] const clang::Expr* firstStepOfShuffles(const clang::Stmt& statement) const;
  [[nodiscard]] bool shufflesOverWave(const clang::Stmt& statement) const;
  [[nodiscard]] bool broadcastsOverWave(const clang::Stmt& statement) const;
  [[nodiscard]] bool shufflesOver32(const clang::Stmt& statement) const;
  [[nodiscard]] bool shufflesOverUnknownWidth(const clang::Stmt& statement) const;
  // Outside the port, whose author knew the wave.
  [[nodiscard]] bool countsOn32(const clang::Stmt& statement) const;
  // What the statement takes for granted, or nothing.
  [[nodiscard]] std::string_view assumptionOf(const clang::Stmt& statement) const;
  [[nodiscard]] bool keepsMaskIn32Bits(const clang::Stmt& statement) const;
  // `if (threadIdx.x == 0)` or `if (!threadIdx.x)`.
  [[nodiscard]] bool picksFirstOfRow(const clang::Stmt& statement) const;

 private:
  [[nodiscard]] const clang::Expr* widthOfShuffle(const clang::Stmt& statement) const;
  // The statement itself, or a shuffle to which the function that it calls passes this width on. Else null.
  [[nodiscard]] const clang::CallExpr* shuffleOfWidth(const clang::Stmt& statement, int64_t width) const;
  [[nodiscard]] std::optional<Branch> spellingBranchOf(clang::SourceLocation token) const;
  [[nodiscard]] bool is64By(const clang::Stmt& statement, llvm::function_ref<bool(const Branch&)> counts) const;
  [[nodiscard]] bool isCallOfPort(const clang::Stmt& statement) const;

  const Unit& unit_;
};

}  // namespace hipshift
