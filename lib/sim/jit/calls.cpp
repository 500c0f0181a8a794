// Turns each intrinsic into a read of the lane's state, or into a call of its model.
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

#include "sim/intrinsics/intrinsic.h"
#include "sim/jit/lowering.h"
#include "sim/jit/meeting_points.h"

namespace hipshift::sim {
namespace {

using llvm::CallInst;
using llvm::Type;
using llvm::Value;
namespace id = llvm::Intrinsic;

constexpr std::uint32_t kSlotAlignment = 16;

// How many lanes below this one have their bit set in one half of a mask.
Value* countLanesBelow(Builder& builder, CallInst& call, unsigned firstLane) {
  Value* index = Lowering::laneField(builder, offsetof(Lane, index), builder.getInt32Ty());
  Value* bit = builder.CreateShl(builder.getInt64(1), builder.CreateZExt(index, builder.getInt64Ty()));
  Value* below = builder.CreateTrunc(builder.CreateLShr(builder.CreateSub(bit, builder.getInt64(1)), firstLane),
                                     builder.getInt32Ty());
  Value* count = builder.CreateUnaryIntrinsic(id::ctpop, builder.CreateAnd(below, call.getArgOperand(0)));
  return builder.CreateAdd(count, call.getArgOperand(1));
}

Value* isWithin(Builder& builder, Value* pointer, Value* begin, Value* end) {
  Value* address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  return builder.CreateICmpULT(builder.CreateSub(address, begin), builder.CreateSub(end, begin));
}

Value* ballot(Builder& builder, Type* type, Value* vote) {
  return builder.CreateIntrinsic(id::amdgcn_ballot, {type}, {vote});
}

Value* readRegister(Builder& builder, CallInst& call) {
  const auto* node = cast<llvm::MDNode>(cast<llvm::MetadataAsValue>(call.getArgOperand(0))->getMetadata());
  const llvm::StringRef name = cast<llvm::MDString>(node->getOperand(0))->getString();
  if (!name.starts_with("exec")) return nullptr;
  Value* exec = ballot(builder, builder.getInt64Ty(), builder.getTrue());
  return builder.CreateTrunc(builder.CreateLShr(exec, name == "exec_hi" ? 32 : 0), call.getType());
}

// What is too simple, or too frequent, for a call.
Value* expand(const Kernel& kernel, CallInst& call) {
  Builder builder(&call);
  Type* address = builder.getInt64Ty();
  const auto laneField = [&](std::size_t offset) { return Lowering::laneField(builder, offset, call.getType()); };
  const auto blockField = [&](std::size_t offset) { return Lowering::blockField(builder, offset, call.getType()); };
  switch (call.getIntrinsicID()) {
    case id::amdgcn_workitem_id_x: return laneField(offsetof(Lane, id));
    case id::amdgcn_workitem_id_y: return laneField(offsetof(Lane, id) + 4);
    case id::amdgcn_workitem_id_z: return laneField(offsetof(Lane, id) + 8);
    case id::amdgcn_workgroup_id_x: return blockField(offsetof(BlockRegisters, id));
    case id::amdgcn_workgroup_id_y: return blockField(offsetof(BlockRegisters, id) + 4);
    case id::amdgcn_workgroup_id_z: return blockField(offsetof(BlockRegisters, id) + 8);
    case id::amdgcn_dispatch_ptr: return blockField(offsetof(BlockRegisters, dispatchPacket));
    case id::amdgcn_implicitarg_ptr: return blockField(offsetof(BlockRegisters, implicitArguments));
    case id::amdgcn_kernarg_segment_ptr: return blockField(offsetof(BlockRegisters, arguments));
    case id::amdgcn_wavefrontsize: return builder.getInt32(kernel.target->waveSize);
    case id::amdgcn_groupstaticsize: return builder.getInt32(kernel.sharedBytes);
    case id::amdgcn_mbcnt_lo: return countLanesBelow(builder, call, 0);
    case id::amdgcn_mbcnt_hi: return countLanesBelow(builder, call, 32);
    case id::amdgcn_is_shared: {
      Value* base = Lowering::blockField(builder, offsetof(BlockRegisters, shared), address);
      return isWithin(builder, call.getArgOperand(0), base,
                      builder.CreateAdd(base, builder.getInt64(kernel.target->sharedBytes)));
    }
    case id::amdgcn_is_private: {
      Value* bottom = Lowering::laneField(builder, offsetof(Lane, stackBottom), address);
      return isWithin(builder, call.getArgOperand(0), bottom,
                      Lowering::laneField(builder, offsetof(Lane, stackTop), address));
    }
    case id::read_register: return readRegister(builder, call);
    case id::amdgcn_icmp:
    case id::amdgcn_fcmp: {
      const auto predicate = cast<llvm::ConstantInt>(call.getArgOperand(2))->getZExtValue();
      return ballot(builder, call.getType(),
                    builder.CreateCmp(static_cast<llvm::CmpInst::Predicate>(predicate), call.getArgOperand(0),
                                      call.getArgOperand(1)));
    }
    default: return nullptr;
  }
}

const Intrinsic* modelOf(const llvm::Function& function) {
  const Intrinsic* model = findIntrinsic(function.getName());
  if (model != nullptr || function.getIntrinsicID() == id::not_intrinsic) return model;
  return findIntrinsic(id::getBaseName(function.getIntrinsicID()));
}

// The x86 back end compiles LLVM's other intrinsics.
bool dependsOnTarget(llvm::StringRef name) {
  constexpr std::array kPrefixes{
      "llvm.amdgcn.",       "llvm.read_register", "llvm.write_register",           "llvm.get.", "llvm.set.",
      "llvm.fptrunc.round", "llvm.va_",           "llvm.experimental.constrained."};
  return llvm::any_of(kPrefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

Value* frameAt(Builder& builder, std::uint32_t offset) {
  Value* frame = Lowering::laneField(builder, offsetof(Lane, frame), builder.getPtrTy());
  return builder.CreateConstGEP1_32(builder.getInt8Ty(), frame, offset);
}

llvm::SmallVector<llvm::StoreInst*> writeOperands(Lowering& lowering, Builder& builder, CallInst& call, Site& site) {
  llvm::SmallVector<llvm::StoreInst*> stores;
  std::uint32_t end = llvm::alignTo(site.resultSize, kSlotAlignment);
  for (Value* operand : call.args()) {
    if (!operand->getType()->isSized()) continue;
    const Slot slot = site.operands.emplace_back(end, lowering.sizeOf(operand->getType()));
    end += llvm::alignTo(slot.size, kSlotAlignment);
    if (slot.size < 8) operand = reinterpret(builder, operand, builder.getInt64Ty());
    stores.push_back(builder.CreateStore(operand, frameAt(builder, slot.offset)));
  }
  lowering.kernel().frameBytes = std::max(lowering.kernel().frameBytes, end);
  return stores;
}

void callModel(Lowering& lowering, CallInst& call, const Intrinsic& model, Meetings& meetings) {
  Builder builder(&call);
  Site& site = lowering.addSite(call, call.getCalledFunction()->getName().str());
  site.meeting = model.meeting;
  site.model = model.waveModel;
  site.resultSize = call.getType()->isVoidTy() ? 0 : lowering.sizeOf(call.getType());
  ModelCall lowered{&site, model.moves, writeOperands(lowering, builder, call, site)};
  if (model.meeting != Meeting::None) {
    meetings[meet(builder, site)] = &site;
  } else if (model.laneModel != nullptr) {
    Lowering::callMachine(builder, machineFunction(model.laneModel), site);
  }
  if (site.resultSize != 0) lowered.result = builder.CreateLoad(call.getType(), frameAt(builder, 0));
  replaceInstruction(call, lowered.result);
  lowering.modelCalls().push_back(std::move(lowered));
}

}  // namespace

void lowerCalls(Lowering& lowering) {
  for (llvm::Instruction* instruction : lowering.instructions()) {
    if (isa<llvm::UnreachableInst>(instruction)) {
      lowering.stopAt(*instruction, "the kernel reached code that the compiler took to be unreachable");
    } else if (instruction->isLifetimeStartOrEnd()) {
      instruction->eraseFromParent();
    } else if (auto* call = dyn_cast<llvm::IntrinsicInst>(instruction)) {
      if (Value* value = expand(lowering.kernel(), *call)) replaceInstruction(*call, value);
    }
  }
  Meetings meetings;
  for (llvm::Instruction* instruction : lowering.instructions()) {
    auto* call = dyn_cast<CallInst>(instruction);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || !callee->isDeclaration()) continue;
    const llvm::StringRef name = callee->getName();
    if (const Intrinsic* model = modelOf(*callee)) {
      callModel(lowering, *call, *model, meetings);
    } else if (!callee->isIntrinsic()) {
      lowering.stopAt(*call,
                      "the device function " + llvm::demangle(name) + " is not defined; does it need -fgpu-rdc?");
    } else if (dependsOnTarget(name)) {
      lowering.stopAt(*call, name.str() + " is not simulated");
    }
  }
  addMeetingPoints(lowering, meetings);
}

}  // namespace hipshift::sim
