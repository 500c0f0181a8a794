// Tells the race detector (machine/races.h) of accesses to shared memory, and of those that may order them.
//
// No other lane runs between two calls, so the accesses of such a stretch are told together at its end. A block that is
// not watched then pays one branch for them all.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "sim/jit/lowering.h"
#include "sim/machine/races.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

constexpr unsigned kStepsToSelect = 4;

struct Touch {
  Instruction* instruction;
  Value* pointer;
  Value* bytes;
  Effects effects;
};

bool isOnlyUsedIfChosen(const Value& value, unsigned steps) {
  return all_of(value.uses(), [&](const Use& use) {
    const auto* user = cast<Instruction>(use.getUser());
    if (isa<SelectInst>(user) && use.getOperandNo() != 0) return true;
    return steps != 0 && isSafeToSpeculativelyExecute(user) && isOnlyUsedIfChosen(*user, steps - 1);
  });
}

// The optimiser makes every thread read `total` in `if (threadIdx.x == 0) x = total;`. It takes the line off a read
// that it moves, or leaves the result to a select.
bool mayBeSpeculated(const LoadInst& read) {
  if (!isSafeToSpeculativelyExecute(&read)) return false;
  return !read.getDebugLoc() || isOnlyUsedIfChosen(read, kStepsToSelect);
}

// A loop around atomicCAS starts with a plain read, whose value is only a guess.
bool isGuessForExchange(const LoadInst& read) {
  const Value* pointer = read.getPointerOperand();
  return pointer->hasUseList() && any_of(pointer->users(), IsaPred<AtomicCmpXchgInst>);
}

SmallVector<Touch, 2> touchesOf(Instruction& instruction) {
  if (auto* call = dyn_cast<MemIntrinsic>(&instruction)) {
    const Touch write{call, call->getRawDest(), call->getLength(), {.writes = true, .isVolatile = call->isVolatile()}};
    auto* copy = dyn_cast<MemTransferInst>(call);
    if (copy == nullptr) return {write};
    return {{call, copy->getRawSource(), call->getLength(), {.isVolatile = call->isVolatile()}}, write};
  }
  if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return {};
  const auto* read = dyn_cast<LoadInst>(&instruction);
  if (read != nullptr && mayBeSpeculated(*read)) return {};
  const bool stores = isa<StoreInst>(instruction);
  Type* type = read != nullptr ? read->getType() : instruction.getOperand(stores ? 0 : 1)->getType();
  const Effects effects{.writes = read == nullptr,
                        .isAtomic = instruction.isAtomic() || (read != nullptr && isGuessForExchange(*read)),
                        .isVolatile = instruction.isVolatile(),
                        .learns = (instruction.isAtomic() || instruction.isVolatile()) && !instruction.use_empty()};
  Value* bytes = Builder(&instruction).getInt64(instruction.getDataLayout().getTypeStoreSize(type));
  return {{&instruction, instruction.getOperand(stores ? 1 : 0), bytes, effects}};
}

// Computed afresh from the base, so that the addresses of an unrolled loop need not be kept until the stretch ends.
Value* addressOf(Builder& builder, Value* pointer) {
  const DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
  APInt offset(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
  while (auto* step = dyn_cast<GEPOperator>(pointer)) {
    if (!step->hasAllConstantIndices() || !step->accumulateConstantOffset(layout, offset)) break;
    pointer = step->getPointerOperand();
  }
  Value* bits = builder.CreatePtrToInt(pointer, builder.getIntNTy(offset.getBitWidth()));
  Value* address = builder.CreateZExt(builder.CreateAdd(bits, builder.getInt(offset)), builder.getInt64Ty());
  if (!isShared(*pointer)) return address;
  return builder.CreateAdd(Lowering::blockField(builder, offsetof(BlockRegisters, shared), address->getType()),
                           address);
}

void tell(Lowering& lowering, ArrayRef<Touch> touches, Instruction& end) {
  Builder builder(&end);
  Value* detector = Lowering::blockField(builder, offsetof(BlockRegisters, races), builder.getPtrTy());
  Lowering::branchAside(builder, end, builder.CreateIsNotNull(detector));
  for (const Touch& touch : touches) {
    const char* writing = touch.effects.isAtomic ? "atomic update" : "write";
    Site& site = lowering.addSite(*touch.instruction, touch.effects.writes ? writing : "read");
    site.effects = touch.effects;
    Lowering::callMachine(builder, machineFunction(RaceDetector::noteAccess), site,
                          {addressOf(builder, touch.pointer), builder.CreateZExt(touch.bytes, builder.getInt64Ty())});
  }
}

}  // namespace

void addRaceChecks(Lowering& lowering) {
  if (!checksHazards()) return;
  const bool flatMayBeShared = castsSharedPointers(lowering);
  bool& usesSharedMemory = lowering.kernel().usesSharedMemory;
  std::vector<std::pair<std::vector<Touch>, Instruction*>> stretches;
  std::vector<Touch> open;
  for (Instruction* instruction : lowering.instructions()) {
    for (const Touch& touch : touchesOf(*instruction)) {
      const unsigned space = touch.pointer->getType()->getPointerAddressSpace();
      if (space == kPrivateSpace || Lowering::isSimulatorsOwn(*touch.pointer)) continue;
      const bool mayBeShared = space == kSharedSpace || (space == 0 && flatMayBeShared);
      usesSharedMemory |= mayBeShared;
      if (mayBeShared || touch.effects.isAtomic || touch.effects.isVolatile) open.push_back(touch);
    }
    if (!open.empty() && endsStretch(*instruction)) stretches.emplace_back(std::exchange(open, {}), instruction);
  }
  if (!usesSharedMemory) return;
  for (const auto& [touches, end] : reverse(stretches)) tell(lowering, touches, *end);
}

}  // namespace hipshift::sim
