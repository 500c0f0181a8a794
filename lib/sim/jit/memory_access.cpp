// Checks every access, and turns shared pointers into host addresses where they are used.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>

#include "sim/jit/lowering.h"
#include "sim/machine/fault.h"
#include "sim/machine/memory.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// What the C library may need below the deepest frame.
constexpr std::uint64_t kStackMargin = 48 << 10;

Value* sharedBase(Builder& builder) {
  return Lowering::blockField(builder, offsetof(BlockRegisters, shared), builder.getPtrTy());
}

Value* sharedToHost(Builder& builder, Value* pointer) {
  return builder.CreateGEP(builder.getInt8Ty(), sharedBase(builder),
                           builder.CreatePtrToInt(pointer, builder.getInt64Ty()));
}

// The null pointer of shared memory is -1.
void lowerSharedCast(AddrSpaceCastInst& cast) {
  Value* source = cast.getPointerOperand();
  if (cast.getType()->isVectorTy() || (!isShared(*source) && !isShared(cast))) return;
  Builder builder(&cast);
  Value* sharedNull = builder.CreateIntToPtr(builder.getInt32(-1), builder.getPtrTy(kSharedSpace));
  if (isShared(*source)) {
    Value* address = builder.CreateAddrSpaceCast(sharedToHost(builder, source), cast.getType());
    replaceInstruction(cast, builder.CreateSelect(builder.CreateICmpEQ(source, sharedNull),
                                                  Constant::getNullValue(cast.getType()), address));
    return;
  }
  Value* offset = builder.CreateSub(builder.CreatePtrToInt(source, builder.getInt32Ty()),
                                    builder.CreatePtrToInt(sharedBase(builder), builder.getInt32Ty()));
  replaceInstruction(cast, builder.CreateSelect(builder.CreateIsNull(source), sharedNull,
                                                builder.CreateIntToPtr(offset, cast.getType())));
}

void findSharedCasts(Value* value, SmallVectorImpl<Constant*>& casts) {
  if (!isa<ConstantExpr, ConstantAggregate>(value)) return;
  auto* constant = cast<Constant>(value);
  if (isa<AddrSpaceCastOperator>(constant) && (isShared(*constant) || isShared(*constant->getOperand(0)))) {
    casts.push_back(constant);
  }
  for (Value* operand : constant->operand_values()) findSharedCasts(operand, casts);
}

class Access {
 public:
  Access(Lowering& lowering, Instruction& instruction, Use& pointer, Value* bytes, const char* verb)
      : lowering_(lowering), instruction_(instruction), pointer_(pointer), builder_(&instruction), verb_(verb) {
    bytes_ = builder_.CreateZExt(bytes, builder_.getInt64Ty());
  }

  void lower() {
    Value* pointer = pointer_.get();
    Value* object = getUnderlyingObject(pointer, 0);
    const auto* variable = dyn_cast<GlobalVariable>(object);
    if (auto* slot = dyn_cast<AllocaInst>(object); slot != nullptr && slot->isStaticAlloca()) {
      checkWithin(slot, builder_.getInt64(*slot->getAllocationSize(layout())), "a local variable");
    } else if (variable != nullptr && !variable->isDeclaration() && isShared(*pointer)) {
      checkWithin(object, builder_.getInt64(lowering_.sizeOf(variable->getValueType())),
                  "shared variable " + demangle(variable->getName()));
    } else if (isShared(*pointer)) {
      Value* size = Lowering::blockField(builder_, offsetof(BlockRegisters, sharedBytes), builder_.getInt32Ty());
      checkWithin(Constant::getNullValue(pointer->getType()), builder_.CreateZExt(size, builder_.getInt64Ty()),
                  "shared memory");
    } else if (!Lowering::isSimulatorsOwn(*object)) {
      checkInTable();
    }
    builder_.SetInsertPoint(&instruction_);
    pointer_.set(isShared(*pointer) ? sharedToHost(builder_, pointer)
                                    : builder_.CreateAddrSpaceCast(pointer, builder_.getPtrTy()));
  }

 private:
  [[nodiscard]] const DataLayout& layout() const { return lowering_.module().getDataLayout(); }

  Value* offsetFrom(Value* base) {
    APInt known(layout().getIndexTypeSizeInBits(pointer_->getType()), 0);
    if (pointer_->stripAndAccumulateConstantOffsets(layout(), known, true) == base) {
      return builder_.getInt64(known.getSExtValue());
    }
    Type* bits = layout().getIntPtrType(pointer_->getType());
    Value* offset = builder_.CreateSub(builder_.CreatePtrToInt(pointer_, bits), builder_.CreatePtrToInt(base, bits));
    return builder_.CreateSExt(offset, builder_.getInt64Ty());
  }

  // Whether the bytes from `start` on go beyond `end`. Nothing here can wrap around.
  Value* exceeds(Value* start, Value* end) {
    if (isa<Constant>(bytes_) && isa<Constant>(end)) {
      return builder_.CreateOr(builder_.CreateICmpUGT(start, builder_.CreateSub(end, bytes_)),
                               builder_.CreateICmpUGT(bytes_, end));
    }
    return builder_.CreateICmpUGT(bytes_, builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, end, start));
  }

  void checkWithin(Value* base, Value* size, const std::string& name) {
    Value* offset = offsetFrom(base);
    Value* failed = exceeds(offset, size);
    if (failed == builder_.getFalse()) return;
    Lowering::branchToFault(builder_, instruction_, failed);
    Lowering::callMachine(builder_, machineFunction(faultInObject),
                          lowering_.addSite(instruction_, verb_ + " out of bounds of " + name), {offset, bytes_, size});
  }

  void checkInTable() {
    Type* word = builder_.getInt64Ty();
    Value* address = builder_.CreatePtrToInt(pointer_, word);
    Value* granule = builder_.CreateBinaryIntrinsic(Intrinsic::umin, builder_.CreateLShr(address, kGranuleBits),
                                                    builder_.getInt64(kLastGranule));
    Value* limit =
        builder_.CreateLoad(word, builder_.CreateGEP(word, hostAddress(granuleLimits(), builder_.getPtrTy()), granule));
    Lowering::branchToFault(builder_, instruction_, exceeds(address, limit));
    Lowering::callMachine(builder_, machineFunction(faultAtAddress), lowering_.addSite(instruction_, verb_),
                          {address, bytes_});
  }

  Lowering& lowering_;
  Instruction& instruction_;
  Use& pointer_;
  Builder builder_;
  std::string verb_;
  Value* bytes_;
};

void lowerCopyOrFill(Lowering& lowering, MemIntrinsic& call) {
  auto* copy = dyn_cast<MemTransferInst>(&call);
  if (copy != nullptr) Access(lowering, call, copy->getRawSourceUse(), call.getLength(), "read").lower();
  Access(lowering, call, call.getRawDestUse(), call.getLength(), "write").lower();
  Builder builder(&call);
  if (copy != nullptr) {
    builder.CreateMemMove(call.getRawDest(), {}, copy->getRawSource(), {}, call.getLength());
  } else {
    builder.CreateMemSet(call.getRawDest(), call.getArgOperand(1), call.getLength(), {});
  }
  call.eraseFromParent();
}

// AMD's loads and stores take any address, whatever alignment the IR claims; some of x86's do not.
template <class LoadOrStore>
void relax(LoadOrStore& access) {
  if (access.isAtomic()) {
    access.setSyncScopeID(SyncScope::System);
  } else {
    access.setAlignment(Align(1));
  }
}

void lowerAccess(Lowering& lowering, Instruction& instruction) {
  const auto check = [&](unsigned operand, Type* type, const char* verb) {
    Value* bytes = Builder(&instruction).getInt64(lowering.module().getDataLayout().getTypeStoreSize(type));
    Access(lowering, instruction, instruction.getOperandUse(operand), bytes, verb).lower();
  };
  if (auto* load = dyn_cast<LoadInst>(&instruction)) {
    check(0, load->getType(), "read");
    relax(*load);
  } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
    check(1, store->getValueOperand()->getType(), "write");
    relax(*store);
  } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
    check(0, instruction.getOperand(1)->getType(), "atomic update");
  } else if (auto* call = dyn_cast<MemIntrinsic>(&instruction)) {
    lowerCopyOrFill(lowering, *call);
  } else if (auto* fence = dyn_cast<FenceInst>(&instruction)) {
    // A block stays on one core.
    SmallVector<StringRef> scopes;
    fence->getContext().getSyncScopeNames(scopes);
    const StringRef scope = scopes[fence->getSyncScopeID()];
    const bool local = scope.starts_with("workgroup") || scope.starts_with("wavefront");
    fence->setSyncScopeID(local ? SyncScope::SingleThread : SyncScope::System);
  }
}

bool reaches(const Function& from, const Function& to, SmallPtrSetImpl<const Function*>& seen) {
  return any_of(to.users(), [&](const User* call) {
    const Function* caller = cast<CallInst>(call)->getFunction();
    return caller == &from || (seen.insert(caller).second && reaches(from, *caller, seen));
  });
}

void checkStackIfRecursive(Lowering& lowering, Function& function) {
  SmallPtrSet<const Function*, 8> seen;
  if (function.isDeclaration() || !reaches(function, function, seen)) return;
  lowering.kernel().recurses = true;
  Instruction& first = *function.front().getTerminator();
  Builder builder(&first);
  Type* word = builder.getInt64Ty();
  Value* left = builder.CreateSub(builder.CreatePtrToInt(builder.CreateStackSave(), word),
                                  Lowering::laneField(builder, offsetof(Lane, stackBottom), word));
  Lowering::branchToFault(builder, first, builder.CreateICmpSLT(left, builder.getInt64(kStackMargin)));
  Lowering::callMachine(builder, machineFunction(faultAt), lowering.addSite(first, "recursion overflows the stack"));
}

}  // namespace

void lowerMemory(Lowering& lowering) {
  for (Function& function : lowering.module()) checkStackIfRecursive(lowering, function);
  SmallVector<Constant*> casts;
  for (Instruction* instruction : lowering.instructions()) {
    for (Value* operand : instruction->operand_values()) findSharedCasts(operand, casts);
  }
  for (Function& function : lowering.module()) convertUsersOfConstantsToInstructions(casts, &function, false, true);

  // Backwards, so that splitting a block moves few instructions, and a pointer still leads to its object.
  const std::vector<Instruction*> instructions = lowering.instructions();
  SmallVector<AddrSpaceCastInst*> castInstructions;
  for (Instruction* instruction : reverse(instructions)) {
    if (auto* cast = dyn_cast<AddrSpaceCastInst>(instruction)) castInstructions.push_back(cast);
    lowerAccess(lowering, *instruction);
  }
  for (AddrSpaceCastInst* cast : castInstructions) lowerSharedCast(*cast);

  Builder builder(lowering.module().getContext());
  for (GlobalVariable& variable : make_early_inc_range(lowering.module().globals())) {
    if (!isShared(variable)) continue;
    variable.replaceAllUsesWith(
        ConstantExpr::getIntToPtr(builder.getInt32(lowering.sharedOffset(variable)), variable.getType()));
    variable.eraseFromParent();
  }
}

}  // namespace hipshift::sim
