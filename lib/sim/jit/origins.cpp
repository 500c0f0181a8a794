#include "sim/jit/origins.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "sim/machine/written.h"

namespace hipshift::sim {

using namespace llvm;

bool isZero(const Value* value) { return isa<Constant>(value) && cast<Constant>(value)->isNullValue(); }

Type* statesType(Type* type, const DataLayout& layout) {
  if (!type->isSingleValueType()) return nullptr;
  const std::uint64_t bits = layout.getTypeSizeInBits(type->getScalarType());
  return bits % 8 == 0 ? type->getWithNewType(Type::getIntNTy(type->getContext(), bits)) : nullptr;
}

Constant* inEachByte(Type* type, std::uint8_t byte) {
  return ConstantInt::get(type, APInt::getSplat(type->getScalarSizeInBits(), APInt(8, byte)));
}

Value* either(Builder& builder, Value* left, Value* right) {
  if (isZero(left) || left == right) return right;
  return isZero(right) ? left : builder.CreateBinaryIntrinsic(Intrinsic::umax, left, right);
}

Value* both(Builder& builder, Value* left, Value* right) {
  if (isZero(left) || left == right) return left;
  return isZero(right) ? right : builder.CreateBinaryIntrinsic(Intrinsic::umin, left, right);
}

Value* unless(Builder& builder, Value* condition, Value* origin) {
  if (isZero(condition) || isZero(origin)) return origin;
  Constant* none = Constant::getNullValue(origin->getType());
  return condition == builder.getTrue() ? none : builder.CreateSelect(condition, none, origin);
}

namespace {

constexpr unsigned kOriginBits = 32;

Type* originType(const Value* value) {
  return value->getType()->getWithNewType(Type::getIntNTy(value->getContext(), kOriginBits));
}

// Where the number of elements changes, they have an origin only if all had one.
Value* reshape(Builder& builder, Value* origin, Type* type) {
  if (origin->getType() == type) return origin;
  if (isZero(origin)) return Constant::getNullValue(type);
  if (origin->getType()->isVectorTy()) origin = builder.CreateIntMinReduce(origin);
  const auto* vector = dyn_cast<VectorType>(type);
  return vector != nullptr ? builder.CreateVectorSplat(vector->getElementCount(), origin) : origin;
}

// The optimiser freezes a condition before it branches on it where the source did not. A funnel shift takes
// bits from two values.
bool passesOriginOn(const Instruction& instruction) {
  if (!instruction.getType()->isSingleValueType()) return false;
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    return call->doesNotAccessMemory() && !is_contained({Intrinsic::fshl, Intrinsic::fshr}, call->getIntrinsicID());
  }
  if (isa<FreezeInst>(instruction)) return !instruction.getType()->isIntegerTy(1);
  return !isa<CallInst, AllocaInst, AtomicRMWInst, ExtractValueInst>(instruction);
}

// A lane's own integer instructions mostly pack or pick bytes.
bool passesOriginOn(const ModelCall& call) {
  if (call.result == nullptr) return false;
  if (call.moves) return call.site->resultSize * 8 <= kOriginBits;
  return call.site->meeting == Meeting::None && call.result->getType()->isFloatingPointTy();
}

}  // namespace

Origins::Origins(Lowering& lowering, ArrayRef<WatchedAccess> accesses) : lowering_(lowering) {
  for (const WatchedAccess& access : accesses) watched_[access.instruction] = &access;
  for (const ModelCall& call : lowering.modelCalls()) {
    if (!passesOriginOn(call)) continue;
    modelCalls_[call.result] = &call;
    for (const StoreInst* operand : call.operands) modelCalls_[operand] = &call;
  }
  findDependents(accesses);
  for (Function& function : lowering.module()) {
    if (!function.isDeclaration()) compute(function);
  }
}

Value* Origins::of(Value* value) const {
  Value* origin = origins_.lookup(value);
  return origin != nullptr ? origin : Constant::getNullValue(originType(value));
}

Value* Origins::ofWhole(Builder& builder, Value* value) const {
  return reshape(builder, of(value), builder.getInt32Ty());
}

Value* Origins::ofMemory(Builder& builder, const WatchedAccess& access) {
  Instruction& read = *access.instruction;
  Type* type = statesType(read.getType(), read.getDataLayout());
  Constant* none = Constant::getNullValue(originType(&read));
  if (type == nullptr) return none;
  Value* states = builder.CreateAlignedLoad(type, access.states, Align(1));
  Value* own = ConstantInt::get(none->getType(), numberOf(access));
  if (isZero(access.isInSharedMemory)) return builder.CreateSelect(builder.CreateIsNull(states), own, none);
  Value* kept = builder.CreateAnd(builder.CreateZExtOrTrunc(states, none->getType()), 0xff);
  return unless(builder, builder.CreateIsNotNull(builder.CreateAnd(states, inEachByte(type, kWritten))),
                builder.CreateSelect(builder.CreateIsNull(kept), own, kept));
}

// Nothing can clear the word of a named barrier before the kernel starts, so its atomic reads expect any value.
const WatchedAccess* Origins::asSource(const Instruction& instruction) const {
  const WatchedAccess* access = watched_.lookup(&instruction);
  if (access == nullptr || !isa<LoadInst>(instruction) || !instruction.getType()->isSingleValueType()) return nullptr;
  return instruction.isAtomic() && !isZero(access->isInSharedMemory) ? nullptr : access;
}

std::uint8_t Origins::numberOf(const WatchedAccess& access) {
  std::vector<const Site*>& reads = lowering_.kernel().origins;
  const DILocation* location = access.instruction->getDebugLoc().get();
  const char* memory = isZero(access.isInSharedMemory)          ? "device memory"
                       : isa<Constant>(access.isInSharedMemory) ? "shared memory"
                                                                : "memory";
  const auto known =
      find_if(reads, [&](const Site* read) { return read->location == location && read->what == memory; });
  if (known != reads.end()) return known - reads.begin() + 1;
  if (reads.size() + 1 == kUnknownOrigin) return kUnknownOrigin;
  reads.push_back(&lowering_.addSite(*access.instruction, memory));
  return reads.size();
}

void Origins::findDependents(ArrayRef<WatchedAccess> accesses) {
  SmallVector<const Instruction*> pending;
  const auto add = [&](const Instruction* instruction) {
    if (dependents_.insert(instruction).second) pending.push_back(instruction);
  };
  for (const WatchedAccess& access : accesses) {
    if (asSource(*access.instruction) != nullptr) add(access.instruction);
  }
  while (!pending.empty()) {
    for (const User* user : pending.pop_back_val()->users()) {
      const auto* instruction = cast<Instruction>(user);
      if (const ModelCall* call = modelCalls_.lookup(instruction)) {
        add(call->result);
      } else if (passesOriginOn(*instruction) && !isa<LoadInst>(instruction)) {
        add(instruction);
      }
    }
  }
}

void Origins::compute(Function& function) {
  SmallVector<Instruction*> ordered;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (Instruction& instruction : *block) {
      if (dependents_.contains(&instruction)) ordered.push_back(&instruction);
    }
  }
  for (Instruction* instruction : ordered) {
    Builder builder(instruction->getNextNode());
    Value* origin = compute(builder, *instruction);
    origins_[instruction] = origin;
  }
  for (Instruction* instruction : ordered) {
    const auto* phi = dyn_cast<PHINode>(instruction);
    for (unsigned index = 0; phi != nullptr && index < phi->getNumIncomingValues(); ++index) {
      cast<PHINode>(of(instruction))->addIncoming(of(phi->getIncomingValue(index)), phi->getIncomingBlock(index));
    }
  }
}

Value* Origins::compute(Builder& builder, Instruction& instruction) {
  Type* type = originType(&instruction);
  const auto operand = [&](unsigned index) { return of(instruction.getOperand(index)); };
  if (const WatchedAccess* access = asSource(instruction)) {
    return either(builder, ofMemory(builder, *access), reshape(builder, operand(0), type));
  }
  if (const ModelCall* call = modelCalls_.lookup(&instruction)) return reshape(builder, ofResult(builder, *call), type);
  switch (instruction.getOpcode()) {
    case Instruction::PHI: return builder.CreatePHI(type, instruction.getNumOperands());
    case Instruction::Select: return ofChoice(builder, cast<SelectInst>(instruction));
    case Instruction::ExtractElement: return builder.CreateExtractElement(operand(0), instruction.getOperand(1));
    case Instruction::InsertElement:
      return builder.CreateInsertElement(operand(0), operand(1), instruction.getOperand(2));
    case Instruction::ShuffleVector: return ofShuffle(builder, cast<ShuffleVectorInst>(instruction));
    case Instruction::Or:
      // `word | bits` is how a bit-field or half of a word gets its first value.
      if (!instruction.getType()->isIntOrIntVectorTy(1)) return both(builder, operand(0), operand(1));
      return unlessDecided(builder, instruction, Constant::getAllOnesValue(instruction.getType()));
    case Instruction::And:
    case Instruction::Mul: return unlessDecided(builder, instruction, Constant::getNullValue(instruction.getType()));
    default: break;
  }
  Value* origin = Constant::getNullValue(type);
  for (Value* input : instruction.operand_values()) origin = either(builder, origin, reshape(builder, of(input), type));
  return origin;
}

// For an operation whose result one operand can decide, as in `value & 0`.
Value* Origins::unlessDecided(Builder& builder, Instruction& instruction, Constant* deciding) const {
  const auto side = [&](Value* own, Value* other) {
    if (isZero(of(own))) return of(own);
    Value* decides = builder.CreateICmpEQ(other, deciding);
    if (!isZero(of(other))) decides = builder.CreateAnd(decides, builder.CreateIsNull(of(other)));
    return unless(builder, decides, of(own));
  };
  Value* left = instruction.getOperand(0);
  Value* right = instruction.getOperand(1);
  return either(builder, side(left, right), side(right, left));
}

Value* Origins::ofChoice(Builder& builder, SelectInst& choice) const {
  Value* chosen = of(choice.getTrueValue());
  if (Value* other = of(choice.getFalseValue()); other != chosen) {
    chosen = builder.CreateSelect(choice.getCondition(), chosen, other);
  }
  Value* condition = reshape(builder, of(choice.getCondition()), chosen->getType());
  // `a && b` is a select, and false whatever a is if b is false.
  if (!isZero(condition) && choice.getType()->isIntOrIntVectorTy()) {
    condition = unless(builder, builder.CreateICmpEQ(choice.getTrueValue(), choice.getFalseValue()), condition);
  }
  return either(builder, chosen, condition);
}

// An element that the mask leaves open must not get an arbitrary origin.
Value* Origins::ofShuffle(Builder& builder, ShuffleVectorInst& shuffle) const {
  SmallVector<int> mask(shuffle.getShuffleMask());
  SmallVector<Constant*> open;
  for (int& source : mask) {
    open.push_back(builder.getInt1(source < 0));
    source = std::max(source, 0);
  }
  return unless(builder, ConstantVector::get(open),
                builder.CreateShuffleVector(of(shuffle.getOperand(0)), of(shuffle.getOperand(1)), mask));
}

Value* Origins::ofResult(Builder& builder, const ModelCall& call) const {
  if (!call.moves) {
    Value* origin = builder.getInt32(0);
    for (StoreInst* operand : call.operands) {
      origin = either(builder, origin, ofWhole(builder, operand->getValueOperand()));
    }
    return origin;
  }
  for (const auto [operand, slot] : zip(call.operands, call.site->operands)) {
    Value* bits = operand->getValueOperand();
    if (isZero(of(bits)) || slot.size * 8 > kOriginBits) continue;
    Builder before(operand);
    Value* upper = before.CreateShl(before.CreateZExt(of(bits), bits->getType()), kOriginBits);
    operand->setOperand(0, before.CreateOr(bits, upper));
  }
  Value* upper = builder.CreatePtrAdd(call.result->getPointerOperand(), builder.getInt64(kOriginBits / 8));
  return builder.CreateLoad(builder.getInt32Ty(), upper);
}

}  // namespace hipshift::sim
