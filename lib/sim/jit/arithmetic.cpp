// Where the IR leaves a result open, the AMD and x86 back ends choose differently. This spells out AMD's choice.
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/PatternMatch.h>

#include "sim/jit/lowering.h"

namespace hipshift::sim {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

Type* integerLike(Type* type) {
  return type->getWithNewType(Type::getIntNTy(type->getContext(), type->getScalarSizeInBits()));
}

// A half is rounded once, where the x86 back end would round it to 32 bits first. AMD's does that for a bfloat16.
Value* fusedMultiplyAdd(Builder& builder, Value* left, Value* right, Value* addend) {
  Type* type = left->getType();
  Type* wide = type;
  if (type->getScalarType()->isHalfTy()) wide = type->getWithNewType(builder.getDoubleTy());
  if (type->getScalarType()->isBFloatTy()) wide = type->getWithNewType(builder.getFloatTy());
  Value* result = builder.CreateIntrinsic(
      Intrinsic::fma, {wide},
      {builder.CreateFPExt(left, wide), builder.CreateFPExt(right, wide), builder.CreateFPExt(addend, wide)});
  return builder.CreateFPTrunc(result, type);
}

// The AMD back end fuses a product into every sum of the same block that may contract, however many there are. Of two
// products it takes the one with fewer uses.
Value* contract(Builder& builder, Instruction& sum) {
  if (!sum.hasAllowContract()) return nullptr;
  Instruction* best = nullptr;
  unsigned side = 0;
  for (unsigned index = 0; index < 2; ++index) {
    Value* operand = sum.getOperand(index);
    match(operand, m_FNeg(m_Value(operand)));
    auto* product = dyn_cast<Instruction>(operand);
    if (product == nullptr || product->getOpcode() != Instruction::FMul || !product->hasAllowContract()) continue;
    if (product->getParent() != sum.getParent()) continue;
    if (best != nullptr && best->getNumUses() <= product->getNumUses()) continue;
    best = product;
    side = index;
  }
  if (best == nullptr) return nullptr;
  const bool subtracts = sum.getOpcode() == Instruction::FSub;
  const auto negateIf = [&](bool negate, Value* value) { return negate ? builder.CreateFNeg(value) : value; };
  return fusedMultiplyAdd(builder,
                          negateIf((subtracts && side == 1) != (sum.getOperand(side) != best), best->getOperand(0)),
                          best->getOperand(1), negateIf(subtracts && side == 0, sum.getOperand(1 - side)));
}

Value* saturate(Builder& builder, Value* value, bool isSigned) {
  Type* word = value->getType()->getWithNewType(builder.getInt32Ty());
  return builder.CreateIntrinsic(isSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, {word, value->getType()},
                                 {value});
}

// The instructions saturate to 32 bits, or to 16 from half, and give 0 for NaN. 64 bits are made of two such halves, so
// they do not saturate. A byte comes from the signed instruction, even if it has no sign.
Value* convertToInteger(Builder& builder, Instruction& conversion) {
  Type* type = conversion.getType();
  const bool isSigned = conversion.getOpcode() == Instruction::FPToSI || type->getScalarSizeInBits() < 16;
  Value* value = conversion.getOperand(0);
  const bool fromHalf = value->getType()->getScalarType()->isHalfTy();
  const bool fromDouble = value->getType()->getScalarType()->isDoubleTy();
  if (type->getScalarSizeInBits() > 64) return nullptr;
  if (!fromDouble) value = builder.CreateFPExt(value, type->getWithNewType(builder.getFloatTy()));
  if (fromHalf && type->getScalarSizeInBits() <= 16) {
    Value* result = builder.CreateIntrinsic(isSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
                                            {type->getWithNewBitWidth(16), value->getType()}, {value});
    return builder.CreateTrunc(result, type);
  }
  if (fromHalf || type->getScalarSizeInBits() <= 32) {
    return builder.CreateIntCast(saturate(builder, value, isSigned), type, isSigned);
  }
  const bool byMagnitude = isSigned && !fromDouble;
  Value* whole = builder.CreateUnaryIntrinsic(Intrinsic::trunc, value);
  if (byMagnitude) whole = builder.CreateUnaryIntrinsic(Intrinsic::fabs, whole);
  const auto constant = [&](double number) { return ConstantFP::get(value->getType(), number); };
  Value* high = builder.CreateUnaryIntrinsic(Intrinsic::floor, builder.CreateFMul(whole, constant(0x1p-32)));
  Value* low = saturate(builder, fusedMultiplyAdd(builder, high, constant(-0x1p32), whole), false);
  high = saturate(builder, high, isSigned && fromDouble);
  Value* result =
      builder.CreateOr(builder.CreateShl(builder.CreateZExt(high, type), 32), builder.CreateZExt(low, type));
  if (!byMagnitude) return result;
  return builder.CreateSelect(builder.CreateFCmpOLT(value, constant(0)), builder.CreateNeg(result), result);
}

// x86 traps where a GPU just gives some number.
void guardDivision(Builder& builder, Instruction& division, bool isSigned) {
  Value* divisor = division.getOperand(1);
  Type* type = divisor->getType();
  const APInt* known = nullptr;
  if (match(divisor, m_APInt(known)) && !known->isZero()) return;
  divisor = builder.CreateFreeze(divisor);
  Value* traps = builder.CreateIsNull(divisor);
  if (isSigned) {
    Constant* lowest = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
    traps = builder.CreateOr(traps, builder.CreateAnd(builder.CreateICmpEQ(division.getOperand(0), lowest),
                                                      builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type))));
  }
  division.setOperand(1, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
}

void wrapShiftCount(Builder& builder, Instruction& shift) {
  const unsigned bits = shift.getType()->getScalarSizeInBits();
  if (bits >= 16 && isPowerOf2_32(bits)) shift.setOperand(1, builder.CreateAnd(shift.getOperand(1), bits - 1));
}

// AMD orders -0 below +0.
Value* minimumOrMaximum(Builder& builder, IntrinsicInst& call) {
  const bool minimum = call.getIntrinsicID() == Intrinsic::minnum;
  Value* left = call.getArgOperand(0);
  Value* right = call.getArgOperand(1);
  Value* leftBits = builder.CreateBitCast(left, integerLike(call.getType()));
  Value* rightBits = builder.CreateBitCast(right, integerLike(call.getType()));
  Value* tie = minimum ? builder.CreateOr(leftBits, rightBits) : builder.CreateAnd(leftBits, rightBits);
  Value* takeLeft = builder.CreateOr(minimum ? builder.CreateFCmpOLT(left, right) : builder.CreateFCmpOGT(left, right),
                                     builder.CreateFCmpUNO(right, right));
  return builder.CreateBitCast(builder.CreateSelect(builder.CreateFCmpOEQ(left, right), tie,
                                                    builder.CreateSelect(takeLeft, leftBits, rightBits)),
                               call.getType());
}

// Computes a 16-bit operation in 32 bits.
Value* widen(Builder& builder, IntrinsicInst& call) {
  Type* narrow = call.getArgOperand(0)->getType();
  if (!narrow->getScalarType()->is16bitFPTy()) return nullptr;
  Type* wide = narrow->getWithNewType(builder.getFloatTy());
  SmallVector<Type*> overloads;
  Intrinsic::getIntrinsicSignature(call.getCalledFunction(), overloads);
  overloads.front() = wide;
  SmallVector<Value*> arguments;
  for (Value* argument : call.args()) {
    arguments.push_back(argument->getType() == narrow ? builder.CreateFPExt(argument, wide) : argument);
  }
  Value* result = builder.CreateIntrinsic(call.getIntrinsicID(), overloads, arguments);
  if (!result->getType()->isStructTy()) return builder.CreateFPTrunc(result, narrow);
  Value* pair = builder.CreateInsertValue(PoisonValue::get(call.getType()), builder.CreateExtractValue(result, 1), 1);
  return builder.CreateInsertValue(pair, builder.CreateFPTrunc(builder.CreateExtractValue(result, 0), narrow), 0);
}

Value* lowerIntrinsic(Builder& builder, IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case Intrinsic::fma:
    case Intrinsic::fmuladd:
      return fusedMultiplyAdd(builder, call.getArgOperand(0), call.getArgOperand(1), call.getArgOperand(2));
    case Intrinsic::minnum:
    case Intrinsic::maxnum: return minimumOrMaximum(builder, call);
    case Intrinsic::canonicalize: return call.getArgOperand(0);
    case Intrinsic::ldexp:
    case Intrinsic::frexp:
    case Intrinsic::amdgcn_rcp:
    case Intrinsic::amdgcn_rsq:
    case Intrinsic::amdgcn_sqrt:
    case Intrinsic::amdgcn_exp2:
    case Intrinsic::amdgcn_log:
    case Intrinsic::amdgcn_sin:
    case Intrinsic::amdgcn_cos:
    case Intrinsic::amdgcn_fract:
    case Intrinsic::amdgcn_frexp_mant:
    case Intrinsic::amdgcn_fmed3: return widen(builder, call);
    default: return nullptr;
  }
}

// Null if the instruction stays.
Value* lowerInstruction(Instruction& instruction) {
  Builder builder(&instruction);
  if (auto* call = dyn_cast<IntrinsicInst>(&instruction)) return lowerIntrinsic(builder, *call);
  switch (instruction.getOpcode()) {
    case Instruction::FAdd:
    case Instruction::FSub: return contract(builder, instruction);
    case Instruction::FPToSI:
    case Instruction::FPToUI: return convertToInteger(builder, instruction);
    case Instruction::SDiv:
    case Instruction::SRem: guardDivision(builder, instruction, true); break;
    case Instruction::UDiv:
    case Instruction::URem: guardDivision(builder, instruction, false); break;
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr: wrapShiftCount(builder, instruction); break;
    default: break;
  }
  return nullptr;
}

// For -fgpu-flush-denormals-to-zero, which concerns 32-bit numbers only.
void flushDenormals(Instruction& instruction) {
  const auto flush = [](Builder& builder, Value* value) {
    Value* zero = builder.CreateCopySign(Constant::getNullValue(value->getType()), value);
    return builder.CreateSelect(builder.createIsFPClass(value, fcSubnormal), zero, value);
  };
  const auto isFloat = [](const Value* value) { return value->getType()->getScalarType()->isFloatTy(); };
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  const bool computes =
      isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst>(instruction) ||
      (call != nullptr &&
       is_contained({Intrinsic::fma, Intrinsic::sqrt, Intrinsic::exp, Intrinsic::exp2, Intrinsic::exp10, Intrinsic::log,
                     Intrinsic::log2, Intrinsic::log10, Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc,
                     Intrinsic::rint, Intrinsic::roundeven},
                    call->getIntrinsicID()));
  if (!computes) return;
  Builder builder(&instruction);
  for (Use& operand : instruction.operands()) {
    const auto* constant = dyn_cast<Constant>(operand);
    if (isFloat(operand) && (constant == nullptr || !constant->isNormalFP())) operand.set(flush(builder, operand));
  }
  if (!isFloat(&instruction)) return;
  replaceInstruction(instruction, flush(builder, builder.Insert(instruction.clone())));
}

}  // namespace

void lowerArithmetic(Lowering& lowering) {
  for (Instruction* instruction : lowering.instructions()) {
    if (Value* replacement = lowerInstruction(*instruction)) replaceInstruction(*instruction, replacement);
  }
  // The x86 back end is to take no liberties of its own.
  for (Instruction* instruction : lowering.instructions()) {
    if (isa<FPMathOperator>(instruction)) instruction->copyFastMathFlags(FastMathFlags());
    instruction->setMetadata(LLVMContext::MD_fpmath, nullptr);
    if (lowering.flushesDenormals()) flushDenormals(*instruction);
  }
}

}  // namespace hipshift::sim
