// Switching fibers costs more than most code between two meeting points does. So where it can be done, the kernel's
// body becomes a function that returns at each meeting point, and goes on from there when it is called again. What
// must outlast a meeting lives in the lane's context, which takes the place of its stack.
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "sim/jit/lowering.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// Each value has a place of its own, whereas a stack holds only those in use. Beyond this, fibers fit the caches
// better.
constexpr std::uint64_t kMostContextBytes = 4096;
constexpr Align kContextAlignment = Align::Constant<64>();

bool isMeeting(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call != nullptr && call->getCalledOperand() == hostAddress(machineFunction(hipshiftSwitchFiber),
                                                                    PointerType::getUnqual(call->getContext()));
}

// Only the body has a context, and only for objects of a fixed size.
bool needsStack(const Instruction& instruction, const Function& body) {
  const auto* object = dyn_cast<AllocaInst>(&instruction);
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (call != nullptr && call->hasByValArgument()) return true;
  if (instruction.getFunction() != &body) return object != nullptr || isMeeting(instruction);
  return object != nullptr &&
         (!object->isStaticAlloca() || object->isArrayAllocation() || object->getAlign() > kContextAlignment);
}

class Conversion {
 public:
  explicit Conversion(Lowering& lowering) : lowering_(lowering), body_(lowering.body()) {}

  bool plan() {
    removeUnreachableBlocks(body_);
    for (Instruction* instruction : to_vector(make_pointer_range(instructions(body_)))) {
      if (auto* object = dyn_cast<AllocaInst>(instruction))
        objects_.emplace_back(object, place(sizeOf(object->getAllocatedType()), object->getAlign()));
      if (isMeeting(*instruction)) meetings_.push_back(cast<CallInst>(instruction));
    }
    for (CallInst* meeting : meetings_)
      resumptions_.insert(meeting->getParent()->splitBasicBlock(meeting->getNextNode()));
    for (Instruction& instruction : instructions(body_)) {
      if (!isa<AllocaInst>(instruction)) planValue(instruction);
      if (bytes_ > kMostContextBytes) return false;
    }
    return true;
  }

  void apply() {
    for (BasicBlock& block : body_) {
      if (isa<ReturnInst>(block.getTerminator())) noteSite(*block.getTerminator(), nullptr);
    }
    BasicBlock* start = &body_.front();
    Builder builder(BasicBlock::Create(body_.getContext(), "", &body_, start));
    for (const auto& [object, offset] : objects_)
      replaceInstruction(*object, inContext(builder, offset, object->getType()));
    SwitchInst* choice = builder.CreateSwitch(builder.CreateLoad(builder.getInt32Ty(), resumeField(builder)), start);
    for (CallInst* meeting : meetings_) {
      Instruction* onward = meeting->getNextNode();
      builder.SetInsertPoint(meeting);
      ConstantInt* number = builder.getInt32(choice->getNumCases() + 1);
      choice->addCase(number, onward->getSuccessor(0));
      noteSite(*meeting, meeting->getArgOperand(1));
      builder.CreateStore(number, resumeField(builder));
      builder.CreateRetVoid();
      meeting->eraseFromParent();
      onward->eraseFromParent();
    }
    for (const Kept& value : kept_) keep(value);
    lowering_.kernel().contextBytes = alignTo(std::max<std::uint64_t>(bytes_, 1), kContextAlignment);
  }

 private:
  struct Kept {
    Instruction* value;
    std::uint64_t offset;
    SmallVector<BasicBlock*> reloads;
  };

  // The x86 back end gives a shared pointer 64 bits, like any other.
  [[nodiscard]] std::uint64_t sizeOf(Type* type) const {
    return std::max<std::uint64_t>(lowering_.sizeOf(type), DataLayout().getTypeAllocSize(type));
  }

  std::uint64_t place(std::uint64_t size, Align alignment) {
    bytes_ = alignTo(bytes_, alignment) + size;
    return bytes_ - size;
  }

  static BasicBlock* blockOf(const Use& use) {
    const auto* phi = dyn_cast<PHINode>(use.getUser());
    return phi != nullptr ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent();
  }

  // Walks back from the uses to the definition, and notes the last meeting on each way.
  void planValue(Instruction& value) {
    SmallPtrSet<BasicBlock*, 16> seen{value.getParent()};
    SmallVector<BasicBlock*> pending(map_range(value.uses(), blockOf));
    SmallVector<BasicBlock*> reloads;
    while (!pending.empty()) {
      BasicBlock* block = pending.pop_back_val();
      if (!seen.insert(block).second) continue;
      if (resumptions_.contains(block)) {
        reloads.push_back(block);
      } else {
        append_range(pending, predecessors(block));
      }
    }
    if (reloads.empty()) return;
    const Align alignment = std::min(body_.getDataLayout().getABITypeAlign(value.getType()), Align(8));
    kept_.push_back({&value, place(sizeOf(value.getType()), alignment), std::move(reloads)});
  }

  static void keep(const Kept& kept) {
    Instruction& value = *kept.value;
    SSAUpdater updater;
    updater.Initialize(value.getType(), "");
    updater.AddAvailableValue(value.getParent(), &value);
    for (BasicBlock* block : kept.reloads) {
      Builder builder(block, block->begin());
      Value* slot = inContext(builder, kept.offset, builder.getPtrTy());
      updater.AddAvailableValue(block, builder.CreateAlignedLoad(value.getType(), slot, Align(1)));
    }
    for (Use* use : to_vector(make_pointer_range(value.uses()))) {
      if (blockOf(*use) != value.getParent()) updater.RewriteUseAfterInsertions(*use);
    }
    Builder builder(value.getParent(), *value.getInsertionPointAfterDef());
    builder.CreateAlignedStore(&value, inContext(builder, kept.offset, builder.getPtrTy()), Align(1));
  }

  static Value* inContext(Builder& builder, std::uint64_t offset, Type* pointer) {
    return builder.CreatePtrAdd(Lowering::laneField(builder, offsetof(Lane, stackBottom), pointer),
                                builder.getInt64(offset));
  }

  static Value* resumeField(Builder& builder) {
    return builder.CreatePtrAdd(Lowering::lane(builder), builder.getInt64(offsetof(Lane, resumption)));
  }

  static void noteSite(Instruction& before, Value* site) {
    Builder builder(&before);
    builder.CreateStore(site != nullptr ? site : ConstantPointerNull::get(builder.getPtrTy()),
                        builder.CreatePtrAdd(Lowering::lane(builder), builder.getInt64(offsetof(Fiber, site))));
  }

  Lowering& lowering_;
  Function& body_;
  std::vector<CallInst*> meetings_;
  SmallPtrSet<BasicBlock*, 16> resumptions_;
  std::vector<std::pair<AllocaInst*, std::uint64_t>> objects_;
  std::vector<Kept> kept_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

bool makeResumable(Lowering& lowering) {
  const auto hinders = [&](const Instruction* instruction) { return needsStack(*instruction, lowering.body()); };
  if (lowering.kernel().recurses || any_of(lowering.instructions(), hinders)) return false;
  Conversion conversion(lowering);
  if (!conversion.plan()) return false;
  conversion.apply();
  return true;
}

}  // namespace hipshift::sim
