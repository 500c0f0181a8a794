#include "sim/jit/access_checks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>

#include "sim/machine/fault.h"
#include "sim/machine/memory.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// What the C library may need below the deepest frame.
constexpr std::uint64_t kStackMargin = 48 << 10;

class Check {
 public:
  Check(Lowering& lowering, const Access& access, Instruction& before)
      : lowering_(lowering),
        access_(access),
        before_(before),
        builder_(&before),
        bytes_(builder_.CreateZExt(access.bytes, builder_.getInt64Ty())) {}

  void emit() {
    Value* pointer = access_.pointer;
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
    } else {
      checkInTable();
    }
  }

 private:
  [[nodiscard]] const DataLayout& layout() const { return lowering_.module().getDataLayout(); }

  Value* offsetFrom(Value* base) {
    APInt known(layout().getIndexTypeSizeInBits(access_.pointer->getType()), 0);
    if (access_.pointer->stripAndAccumulateConstantOffsets(layout(), known, true) == base) {
      return builder_.getInt64(known.getSExtValue());
    }
    Type* bits = layout().getIntPtrType(access_.pointer->getType());
    Value* offset =
        builder_.CreateSub(builder_.CreatePtrToInt(access_.pointer, bits), builder_.CreatePtrToInt(base, bits));
    return builder_.CreateSExt(offset, builder_.getInt64Ty());
  }

  // Whether the bytes from `start` on go beyond `end`. Nothing here can wrap around.
  Value* exceeds(Value* start, Value* end) {
    if (isa<Constant>(bytes_) && isa<Constant>(end)) {
      return builder_.CreateOr(builder_.CreateICmpUGT(start, builder_.CreateSub(end, bytes_)),
                               builder_.CreateICmpUGT(bytes_, end));
    }
    return builder_.CreateICmpUGT(bytes_, builder_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, end, start));
  }

  void checkWithin(Value* base, Value* size, const std::string& name) {
    Value* offset = offsetFrom(base);
    Value* failed = exceeds(offset, size);
    if (failed == builder_.getFalse()) return;
    Lowering::branchToFault(builder_, before_, failed);
    Lowering::callMachine(builder_, machineFunction(faultInObject),
                          lowering_.addSite(*access_.instruction, access_.verb + (" out of bounds of " + name)),
                          {offset, bytes_, size});
  }

  void checkInTable() {
    Value* address = builder_.CreatePtrToInt(access_.pointer, builder_.getInt64Ty());
    Value* limit = granuleField(builder_, access_.pointer, offsetof(Granule, limit));
    Lowering::branchToFault(builder_, before_, exceeds(address, limit));
    Lowering::callMachine(builder_, machineFunction(faultAtAddress),
                          lowering_.addSite(*access_.instruction, access_.verb), {address, bytes_});
  }

  Lowering& lowering_;
  const Access& access_;
  Instruction& before_;
  Builder builder_;
  Value* bytes_;
};

bool reaches(const Function& from, const Function& to, SmallPtrSetImpl<const Function*>& seen) {
  return any_of(to.users(), [&](const User* call) {
    const Function* caller = cast<CallInst>(call)->getFunction();
    return caller == &from || (seen.insert(caller).second && reaches(from, *caller, seen));
  });
}

}  // namespace

void checkAccess(Lowering& lowering, const Access& access, Instruction& before) {
  Check(lowering, access, before).emit();
}

Value* granuleField(Builder& builder, Value* pointer, std::size_t offset) {
  Type* word = builder.getInt64Ty();
  Type* host = builder.getPtrTy();
  Value* address = builder.CreatePtrToInt(pointer, word);
  Value* zone = builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, builder.CreateLShr(address, kZoneBits),
                                              builder.getInt64(kLastZone));
  Value* entries = builder.CreateLoad(
      host, builder.CreateGEP(host, hostAddress(static_cast<const void*>(granuleTable()), host), zone));
  Value* granule = builder.CreateAnd(builder.CreateLShr(address, kGranuleBits), kZoneGranules - 1);
  Value* entry = builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), sizeof(Granule)), entries, granule);
  return builder.CreateLoad(word, builder.CreatePtrAdd(entry, builder.getInt64(offset)));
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

}  // namespace hipshift::sim
