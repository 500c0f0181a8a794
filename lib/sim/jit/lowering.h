// Rewrites the optimised AMD IR of one kernel so that the x86 back end can compile it.
//
// Every function gains the work-item's Lane as a last parameter. Pointers keep their address spaces: flat, global,
// constant and private ones are host addresses, while a shared one stays a 32-bit offset into the block's memory, as on
// the hardware. The code runs in this process, so it refers to sites and to the machine by their addresses, which end
// up in a table.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <string>
#include <vector>

#include "sim/machine/lane.h"

namespace hipshift::sim {

using Builder = llvm::IRBuilder<>;

inline constexpr unsigned kSharedSpace = 3;
inline constexpr unsigned kConstantSpace = 4;
inline constexpr unsigned kPrivateSpace = 5;

inline bool isShared(const llvm::Value& pointer) { return pointer.getType()->getPointerAddressSpace() == kSharedSpace; }

llvm::Constant* hostAddress(const void* address, llvm::Type* pointer);
llvm::Value* loadInvariant(Builder& builder, llvm::Value* base, std::size_t offset, llvm::Type* type);
// Whether the code after it may not run, or may run only after other lanes have.
bool endsStretch(const llvm::Instruction& instruction);
void replaceInstruction(llvm::Instruction& instruction, llvm::Value* value);
// Keeps the low bits, as a register would.
llvm::Value* reinterpret(Builder& builder, llvm::Value* value, llvm::Type* type, bool isSigned = false);

// What is left of a call of a model: its operands are stored to the lane's frame, and its result is loaded from there.
struct ModelCall {
  const Site* site = nullptr;
  bool moves = false;
  llvm::SmallVector<llvm::StoreInst*> operands;
  llvm::LoadInst* result = nullptr;
};

class Lowering {
 public:
  Lowering(llvm::Function& source, Kernel& kernel);

  [[nodiscard]] llvm::Module& module() const { return *body_->getParent(); }
  [[nodiscard]] llvm::Function& body() const { return *body_; }
  [[nodiscard]] Kernel& kernel() const { return kernel_; }
  [[nodiscard]] bool flushesDenormals() const { return flushesDenormals_; }
  [[nodiscard]] std::uint32_t sizeOf(llvm::Type* type) const;
  [[nodiscard]] std::uint32_t sharedOffset(const llvm::GlobalVariable& variable) const;
  // A copy, so that the caller may change the code.
  [[nodiscard]] std::vector<llvm::Instruction*> instructions() const;

  std::vector<ModelCall>& modelCalls() { return modelCalls_; }

  Site& addSite(const llvm::Instruction& at, std::string what);
  static llvm::Value* lane(Builder& builder);
  // Whether it points into the Lane, or into what its fields point to.
  static bool isSimulatorsOwn(const llvm::Value& pointer);
  // Fields that do not change while the work-item runs.
  static llvm::Value* laneField(Builder& builder, std::size_t offset, llvm::Type* type);
  static llvm::Value* blockField(Builder& builder, std::size_t offset, llvm::Type* type);

  // Calls function(lane, &site, arguments...).
  static void callMachine(Builder& builder, const void* function, const Site& site,
                          llvm::ArrayRef<llvm::Value*> arguments = {});
  // Leaves the builder in a new block, which runs instead of `before` if `failed` holds and must not return.
  static void branchToFault(Builder& builder, llvm::Instruction& before, llvm::Value* failed);
  // Leaves the builder in a new block, which runs ahead of `before` if the rare condition holds.
  static void branchAside(Builder& builder, llvm::Instruction& before, llvm::Value* condition);
  // Replaces the instruction with one that stops the program, should it ever run.
  void stopAt(llvm::Instruction& instruction, std::string reason);

  // Removes what is left of the AMD target, and returns the function for Kernel::entry.
  llvm::Function& finish();

 private:
  void layOutSharedMemory();
  void addEntry(llvm::ArrayRef<llvm::Type*> referenced);

  Kernel& kernel_;
  llvm::Function* body_;
  bool flushesDenormals_;
  llvm::Function* entry_ = nullptr;
  llvm::DenseMap<const llvm::GlobalVariable*, std::uint32_t> sharedOffsets_;
  std::vector<ModelCall> modelCalls_;
};

template <class Function>
const void* machineFunction(Function* function) {
  return reinterpret_cast<const void*>(function);
}

// Whether a flat pointer may lead to shared memory.
bool castsSharedPointers(const Lowering& lowering);

// On the whole program, before any kernel is taken from it.
void makeCallsDirect(llvm::Module& module);

// On one kernel, in this order.
void lowerAssembly(Lowering& lowering);
void lowerArithmetic(Lowering& lowering);
void lowerCalls(Lowering& lowering);
void addRaceChecks(Lowering& lowering);
void lowerMemory(Lowering& lowering);

// Steps of Lowering::finish. The first gives false, and leaves the kernel to fibers, if it needs real stacks.
bool makeResumable(Lowering& lowering);
std::vector<std::uint64_t> moveAddressesToTable(llvm::Module& module, const llvm::Function& entry);

}  // namespace hipshift::sim
