#include "sim/jit/unwritten_values.h"

#include <llvm/ADT/MapVector.h>

#include "sim/machine/written.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// `word &= ~bits` is how a bit-field gets a first value of 0.
bool clearsBits(const StoreInst& store) {
  const auto* operation = dyn_cast<BinaryOperator>(store.getValueOperand());
  if (operation == nullptr || operation->getOpcode() != Instruction::And) return false;
  const auto* mask = dyn_cast<ConstantInt>(operation->getOperand(1));
  return mask != nullptr && isa<LoadInst>(operation->getOperand(0)) && (~mask->getValue()).isShiftedMask();
}

class Uses {
 public:
  Uses(Lowering& lowering, ArrayRef<WatchedAccess> accesses) : lowering_(lowering), origins_(lowering, accesses) {}

  void addStore(const WatchedAccess& access, StoreInst& store) {
    Builder builder(&store);
    Value* value = store.getValueOperand();
    if (clearsBits(store)) value = Constant::getNullValue(value->getType());
    writeStates(builder, access, value);
    Value* origin = unless(builder, access.isInSharedMemory, origins_.ofWhole(builder, value));
    const auto [entry, isNew] = statements_.try_emplace({access.group, store.getDebugLoc().get()});
    entry->second = {&store, isNew ? origin : both(builder, entry->second.origin, origin), "is stored"};
    if (isNew) addAddress(store, store.getPointerOperand());
  }

  void addAtomicUpdate(const WatchedAccess& access) {
    Instruction& instruction = *access.instruction;
    Builder builder(&instruction);
    Value* operand = instruction.getOperand(instruction.getNumOperands() - 1);
    if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) {
      Value* origin = origins_.ofWhole(builder, operand);
      if (update->getOperation() != AtomicRMWInst::Xchg) {
        Value* found = origins_.ofMemory(builder, access);
        origin = either(builder, origin, found->getType()->isVectorTy() ? builder.CreateIntMinReduce(found) : found);
      }
      uses_.push_back({&instruction, origin, "is used in an atomic update"});
    }
    writeStates(builder, access, Constant::getNullValue(operand->getType()));
    addAddress(instruction, instruction.getOperand(0));
  }

  void addBranch(BranchInst& branch) {
    if (branch.isConditional()) uses_.push_back({&branch, origins_.of(branch.getCondition()), "decides a branch"});
  }

  void addPrint(const ModelCall& call) {
    for (StoreInst* operand : call.operands) {
      uses_.push_back({operand, origins_.of(operand->getValueOperand()), "is printed"});
    }
  }

  void addReports() {
    append_range(uses_, make_second_range(statements_));
    for (const auto& [instruction, origin, verb] : uses_) {
      if (isZero(origin)) continue;
      Builder builder(instruction);
      Lowering::branchAside(builder, *instruction, builder.CreateIsNotNull(origin));
      Lowering::callMachine(builder, machineFunction(reportUnwrittenValue), lowering_.addSite(*instruction, verb),
                            {origin});
    }
  }

 private:
  struct Use {
    Instruction* instruction = nullptr;
    Value* origin = nullptr;
    const char* verb = nullptr;
  };

  void addAddress(Instruction& write, Value* pointer) {
    uses_.push_back({&write, origins_.of(pointer), "decides where a write goes"});
  }

  // Before the bytes themselves, so that another core never finds them there and unwritten.
  void writeStates(Builder& builder, const WatchedAccess& access, Value* value) const {
    const DataLayout& layout = access.instruction->getDataLayout();
    Type* type = statesType(value->getType(), layout);
    if (type == nullptr) {
      builder.CreateMemSet(access.states, builder.getInt8(kWritten), layout.getTypeStoreSize(value->getType()), {});
      return;
    }
    Value* states = inEachByte(type, kWritten);
    Value* kept = unless(builder, builder.CreateNot(access.isInSharedMemory), origins_.of(value));
    if (!isZero(kept)) {
      states = builder.CreateSelect(builder.CreateIsNull(kept), states,
                                    builder.CreateMul(builder.CreateZExtOrTrunc(kept, type), inEachByte(type, 1)));
    }
    builder.CreateAlignedStore(states, access.states, Align(1));
  }

  Lowering& lowering_;
  Origins origins_;
  std::vector<Use> uses_;
  // The copy of a struct is several stores of one statement, and one of them may be all padding. So they count as a use
  // only if they all have an origin.
  MapVector<std::pair<const void*, const DILocation*>, Use> statements_;
};

}  // namespace

void followUnwrittenValues(Lowering& lowering, ArrayRef<WatchedAccess> accesses, ArrayRef<Instruction*> branches) {
  if (accesses.empty()) return;
  Uses uses(lowering, accesses);
  for (const WatchedAccess& access : accesses) {
    if (auto* store = dyn_cast<StoreInst>(access.instruction)) {
      uses.addStore(access, *store);
    } else if (!isa<LoadInst>(access.instruction)) {
      uses.addAtomicUpdate(access);
    }
  }
  for (Instruction* branch : branches) uses.addBranch(cast<BranchInst>(*branch));
  for (const ModelCall& call : lowering.modelCalls()) {
    if (call.site->what.ends_with("printf_append_args")) uses.addPrint(call);
  }
  uses.addReports();
}

}  // namespace hipshift::sim
