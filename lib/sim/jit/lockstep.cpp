#include "sim/jit/lockstep.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

namespace hipshift::sim {
namespace {

using namespace llvm;

// Null where the instruction does not do that in shared memory.
const Value* sharedPointer(const Instruction& instruction, bool written) {
  const Value* pointer = nullptr;
  if (const auto* fill = dyn_cast<MemIntrinsic>(&instruction); fill != nullptr && written) pointer = fill->getRawDest();
  if (const auto* copy = dyn_cast<MemTransferInst>(&instruction); copy != nullptr && !written)
    pointer = copy->getRawSource();
  if (written ? isa<StoreInst>(instruction) : isa<LoadInst>(instruction))
    pointer = getLoadStorePointerOperand(&instruction);
  return pointer != nullptr && isShared(*pointer) ? pointer : nullptr;
}

bool mayOverlap(const Value* first, const Value* second) {
  const auto* one = dyn_cast<GlobalVariable>(getUnderlyingObject(first));
  const auto* other = dyn_cast<GlobalVariable>(getUnderlyingObject(second));
  // All dynamic arrays are the same memory.
  return one == nullptr || other == nullptr || one == other || (one->isDeclaration() && other->isDeclaration());
}

// Since the last meeting.
struct Pending {
  SmallPtrSet<const Value*, 8> reads;
  SmallPtrSet<const Value*, 8> writes;

  bool add(const Pending& other) {
    const bool hasNewRead = set_union(reads, other.reads);
    return set_union(writes, other.writes) || hasNewRead;
  }

  [[nodiscard]] bool clashesWithRead(const Value* pointer) const {
    return pointer != nullptr && any_of(writes, [&](const Value* earlier) { return mayOverlap(earlier, pointer); });
  }

  // `s[i] += x` and a run of stores from one base, as in an unrolled copy, are taken for a lane's own affair.
  [[nodiscard]] bool clashesWithWrite(const Value* pointer) const {
    if (pointer == nullptr) return false;
    const Value* base = pointer->stripInBoundsConstantOffsets();
    return any_of(reads, [&](const Value* read) { return read != pointer && mayOverlap(read, pointer); }) ||
           any_of(writes, [&](const Value* earlier) {
             return earlier->stripInBoundsConstantOffsets() != base && mayOverlap(earlier, pointer);
           });
  }
};

}  // namespace

std::vector<Instruction*> accessesThatNeedLockstep(Function& function, const Meetings& meetings) {
  SetVector<Instruction*> found;
  DenseMap<const BasicBlock*, Pending> atStart;
  const ReversePostOrderTraversal<Function*> blocks(&function);
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    for (BasicBlock* block : blocks) {
      Pending pending = atStart[block];
      for (Instruction& instruction : *block) {
        if (meetings.contains(&instruction)) pending = {};
        const Value* read = sharedPointer(instruction, /*written=*/false);
        const Value* written = sharedPointer(instruction, /*written=*/true);
        if (found.contains(&instruction) || pending.clashesWithRead(read) || pending.clashesWithWrite(written)) {
          found.insert(&instruction);
          pending = {};
        }
        if (read != nullptr) pending.reads.insert(read);
        if (written != nullptr) pending.writes.insert(written);
      }
      for (const BasicBlock* next : successors(block)) hasGrown |= atStart[next].add(pending);
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace hipshift::sim
