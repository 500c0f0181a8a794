#include "sim/jit/meeting_points.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

#include "sim/jit/lockstep.h"
#include "sim/machine/block.h"
#include "sim/machine/fiber.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

using Functions = SmallPtrSet<const Function*, 8>;

Value* accessedPointer(Instruction& instruction) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return instruction.getOperand(0);
  return getLoadStorePointerOperand(&instruction);
}

bool isVisibleToOtherLanes(Instruction& instruction) {
  if (isa<FenceInst>(instruction)) return true;
  const Value* pointer = accessedPointer(instruction);
  if (pointer == nullptr || pointer->getType()->getPointerAddressSpace() == kPrivateSpace) return false;
  if (settings().lockstep && isShared(*pointer)) return true;
  // A lane that only counts learns nothing about the others.
  const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
  if (update != nullptr && update->use_empty() && update->getOperation() != AtomicRMWInst::Xchg) return false;
  return instruction.isAtomic() || instruction.isVolatile();
}

void updateLane(Builder& builder, std::size_t offset, Type* type, function_ref<Value*(Value*)> change) {
  Value* field = builder.CreateConstGEP1_64(builder.getInt8Ty(), Lowering::lane(builder), offset);
  builder.CreateStore(change(builder.CreateLoad(type, field)), field);
}

// Adds the address and the value of a read to Lane::observed.
void observe(Instruction& read) {
  Builder builder(read.getNextNode());
  Value* value = isa<AtomicCmpXchgInst>(read) ? builder.CreateExtractValue(&read, 0) : &read;
  Type* word = builder.getInt64Ty();
  Value* seen = builder.CreatePtrToInt(accessedPointer(read), word);
  if (value->getType()->isSingleValueType() && !value->getType()->isPtrOrPtrVectorTy()) {
    value = builder.CreateBitCast(value, builder.getIntNTy(value->getType()->getPrimitiveSizeInBits()));
    seen = builder.CreateAdd(builder.CreateMul(seen, builder.getInt64(65599)), builder.CreateZExtOrTrunc(value, word));
  }
  updateLane(builder, offsetof(Lane, observed), word, [&](Value* earlier) {
    return builder.CreateAdd(builder.CreateAdd(builder.CreateMul(earlier, builder.getInt64(33)), seen),
                             builder.getInt64(1));
  });
}

// `while (*flag == 0) __threadfence();` polls too, though its read is an ordinary one.
void observePlainReads(const Loop& loop) {
  SmallVector<BasicBlock*> exits;
  loop.getExitingBlocks(exits);
  SetVector<Instruction*> conditions;
  for (BasicBlock* block : exits) conditions.insert(block->getTerminator());
  for (std::size_t next = 0; next < conditions.size(); ++next) {
    if (auto* read = dyn_cast<LoadInst>(conditions[next])) {
      if (!isVisibleToOtherLanes(*read) && !Lowering::isSimulatorsOwn(*read->getPointerOperand())) observe(*read);
      continue;
    }
    if (isa<PHINode>(conditions[next])) continue;
    for (Value* operand : conditions[next]->operand_values()) {
      if (auto* source = dyn_cast<Instruction>(operand); source != nullptr && loop.contains(source)) {
        conditions.insert(source);
      }
    }
  }
}

Functions withCallers(Functions functions) {
  SmallVector<const Function*> pending(functions.begin(), functions.end());
  while (!pending.empty()) {
    for (const User* user : pending.pop_back_val()->users()) {
      const Function* caller = cast<CallInst>(user)->getFunction();
      if (functions.insert(caller).second) pending.push_back(caller);
    }
  }
  return functions;
}

class Placement {
 public:
  Placement(Lowering& lowering, Meetings& meetings) : lowering_(lowering), meetings_(meetings) {}

  void run() {
    for (Instruction* instruction : lowering_.instructions()) {
      if (!isVisibleToOtherLanes(*instruction)) continue;
      if (!followsOrPrecedesMeeting(*instruction)) add(*instruction, Meeting::Wave);
      if (!instruction->use_empty()) observe(*instruction);
    }
    for (Function& function : lowering_.module()) {
      if (function.isDeclaration()) continue;
      for (Instruction* access : accessesThatNeedLockstep(function, meetings_)) add(*access, Meeting::Lockstep);
    }
    Functions direct;
    for (const auto& [call, site] : meetings_) direct.insert(call->getFunction());
    const Functions meeting = withCallers(direct);
    lowering_.kernel().meets = !meeting.empty();
    for (Instruction* instruction : lowering_.instructions()) {
      const auto* call = dyn_cast<CallInst>(instruction);
      if (call != nullptr && meeting.contains(call->getCalledFunction())) bracketCall(*instruction);
    }
    for (Function& function : lowering_.module()) {
      if (!function.isDeclaration()) number(function);
    }
  }

 private:
  // As the two fences of __syncthreads do.
  bool followsOrPrecedesMeeting(const Instruction& fence) const {
    return isa<FenceInst>(fence) &&
           (meetings_.contains(fence.getPrevNode()) || meetings_.contains(fence.getNextNode()));
  }

  Site& add(Instruction& before, Meeting kind) {
    Site& site = lowering_.addSite(before, "");
    site.meeting = kind;
    Builder builder(&before);
    meetings_[meet(builder, site)] = &site;
    return site;
  }

  void bracketCall(Instruction& call) {
    add(call, Meeting::Wave);
    for (const auto& [before, step] : {std::pair(&call, 1), std::pair(call.getNextNode(), -1)}) {
      Builder builder(before);
      Value* change = builder.getInt32(step);
      updateLane(builder, offsetof(Lane, callDepth), builder.getInt32Ty(),
                 [&](Value* depth) { return builder.CreateAdd(depth, change); });
    }
  }

  void number(Function& function) {
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    members_.clear();
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
      const Loop* loop = loops.getLoopFor(block);
      if (loops.isLoopHeader(block)) members_[loop->getParentLoop()].push_back(block);
      members_[loop].push_back(block);
    }
    backEdges_.clear();
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      if (!loop->hasNoExitBlocks()) continue;
      lowering_.stopAt(*loop->getHeader()->getTerminator(), "a wave makes no progress: this loop has no way out");
    }
    if (numberLoop(loops, nullptr) == nullptr) return;
    if (&function == &lowering_.body()) markCodeBehindBarriers(function, dominators, loops);
    for (const auto& [latch, header, site] : backEdges_) {
      BasicBlock* edge = SplitBlockPredecessors(header, {latch}, "");
      Builder builder(edge->getTerminator());
      meet(builder, *site);
    }
  }

  // Returns the last meeting point in the loop, if it has any. The null loop is the whole function.
  const Site* numberLoop(const LoopInfo& loops, const Loop* loop) {
    const Site* last = nullptr;
    for (BasicBlock* block : members_[loop]) {
      if (const Loop* inner = loops.getLoopFor(block); inner != loop) {
        if (const Site* site = numberLoop(loops, inner)) last = site;
        continue;
      }
      for (const Instruction& instruction : *block) {
        Site* site = meetings_.lookup(&instruction);
        if (site == nullptr) continue;
        site->position = ++position_;
        last = site;
      }
    }
    if (loop == nullptr || last == nullptr) return last;
    observePlainReads(*loop);
    Site& end = lowering_.kernel().sites.emplace_back();
    end.position = ++position_;
    end.meeting = Meeting::LoopEnd;
    end.location = last->location;
    for (BasicBlock* latch : SmallPtrSet<BasicBlock*, 4>(pred_begin(loop->getHeader()), pred_end(loop->getHeader()))) {
      if (loop->contains(latch)) backEdges_.push_back({latch, loop->getHeader(), &end});
    }
    return last;
  }

  // The first thing in the block that shows a thread to be still at work. A store without a line may have been merged
  // from one before an early return.
  Instruction* firstWork(BasicBlock& block) const {
    for (Instruction& instruction : block) {
      const Site* site = meetings_.lookup(&instruction);
      if (site != nullptr && site->meeting == Meeting::Barrier) return &instruction;
      const DebugLoc& location = instruction.getDebugLoc();
      if (!isa<StoreInst, AtomicRMWInst>(instruction) || !location || location.getLine() == 0) continue;
      // In <hipshift/spill/slots.h>, a thread that has returned from the program's kernel signs off.
      if (location->getScope()->getSubprogram()->getName() == "leaveSpilledBlock") continue;
      const Value* pointer = accessedPointer(instruction);
      if (!Lowering::isSimulatorsOwn(*pointer) && pointer->getType()->getPointerAddressSpace() != kPrivateSpace)
        return &instruction;
    }
    return nullptr;
  }

  // Finds the work that follows a barrier and can also be reached around it.
  void markCodeBehindBarriers(Function& function, const DominatorTree& dominators, const LoopInfo& loops) {
    const PostDominatorTree followers(function);
    DenseMap<Instruction*, std::uint32_t> passed;
    for (const auto& [call, site] : meetings_) {
      if (site->meeting != Meeting::Barrier || call->getFunction() != &function) continue;
      const Loop* loop = loops.getLoopFor(call->getParent());
      for (auto* node = followers.getNode(call->getParent()); node != nullptr && node->getBlock() != nullptr;
           node = node->getIDom()) {
        BasicBlock* block = node->getBlock();
        if (loop != nullptr ? loop->getOutermostLoop()->contains(block)
                            : dominators.dominates(call->getParent(), block)) {
          continue;
        }
        Instruction* work = firstWork(*block);
        if (work == nullptr) continue;
        passed[work] = std::max(passed[work], site->position);
        break;
      }
    }
    for (const auto& [work, position] : passed) {
      Site& site = lowering_.addSite(*work, "");
      site.position = position;
      Builder builder(work);
      Lowering::callMachine(builder, machineFunction(Block::passBarriers), site);
    }
  }

  struct BackEdge {
    BasicBlock* latch;
    BasicBlock* header;
    const Site* site;
  };

  Lowering& lowering_;
  Meetings& meetings_;
  std::uint32_t position_ = 0;
  // A loop's own blocks and the headers of the loops directly within it, in reverse post-order.
  std::map<const Loop*, std::vector<BasicBlock*>> members_;
  std::vector<BackEdge> backEdges_;
};

}  // namespace

Instruction* meet(Builder& builder, const Site& site) {
  Lowering::callMachine(builder, machineFunction(hipshiftSwitchFiber), site);
  return builder.GetInsertPoint()->getPrevNode();
}

void addMeetingPoints(Lowering& lowering, Meetings& meetings) { Placement(lowering, meetings).run(); }

}  // namespace hipshift::sim
