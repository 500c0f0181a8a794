// Adds the code that computes the origin (machine/written.h) of each value that may come from memory.
//
// An origin is an i32: 0, or the number of the read of unwritten memory that the value depends on. A vector has one for
// each element. In doubt a value has none: if part of it was written, or if it has been through a local array, a call,
// a vote or a matrix instruction.
#pragma once

#include "sim/jit/lowering.h"

namespace hipshift::sim {

struct WatchedAccess {
  llvm::Instruction* instruction;  // a load, a store or an atomic update
  llvm::Value* states;
  llvm::Value* isInSharedMemory;
  const void* group;  // the same for accesses that run together, a constant distance apart
};

bool isZero(const llvm::Value* value);
// An integer for each element of the type, with a byte for each of its bytes. Null if it is not made of such.
llvm::Type* statesType(llvm::Type* type, const llvm::DataLayout& layout);
llvm::Constant* inEachByte(llvm::Type* type, std::uint8_t byte);

// These three combine origins, and add no code where one is known to be 0.
llvm::Value* either(Builder& builder, llvm::Value* left, llvm::Value* right);
llvm::Value* both(Builder& builder, llvm::Value* left, llvm::Value* right);
llvm::Value* unless(Builder& builder, llvm::Value* condition, llvm::Value* origin);

class Origins {
 public:
  Origins(Lowering& lowering, llvm::ArrayRef<WatchedAccess> accesses);

  [[nodiscard]] llvm::Value* of(llvm::Value* value) const;
  // A vector as a whole has an origin if all of its elements have one.
  llvm::Value* ofWhole(Builder& builder, llvm::Value* value) const;
  // Of what the access finds in memory.
  llvm::Value* ofMemory(Builder& builder, const WatchedAccess& access);

 private:
  [[nodiscard]] const WatchedAccess* asSource(const llvm::Instruction& instruction) const;
  std::uint8_t numberOf(const WatchedAccess& access);
  void findDependents(llvm::ArrayRef<WatchedAccess> accesses);
  void compute(llvm::Function& function);
  llvm::Value* compute(Builder& builder, llvm::Instruction& instruction);
  llvm::Value* unlessDecided(Builder& builder, llvm::Instruction& instruction, llvm::Constant* deciding) const;
  llvm::Value* ofChoice(Builder& builder, llvm::SelectInst& choice) const;
  llvm::Value* ofShuffle(Builder& builder, llvm::ShuffleVectorInst& shuffle) const;
  llvm::Value* ofResult(Builder& builder, const ModelCall& call) const;

  Lowering& lowering_;
  llvm::DenseMap<const llvm::Instruction*, const WatchedAccess*> watched_;
  llvm::DenseMap<const llvm::Instruction*, const ModelCall*> modelCalls_;
  llvm::SmallPtrSet<const llvm::Instruction*, 32> dependents_;
  llvm::DenseMap<const llvm::Value*, llvm::Value*> origins_;
};

}  // namespace hipshift::sim
