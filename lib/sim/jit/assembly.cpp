// The inline assembly that ROCm's own headers use: register barriers, waits, and loads and stores with cache modifiers.
// Also the intrinsics that are only other spellings of an atomic operation.
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/Support/Regex.h>

#include "sim/jit/lowering.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// Without instructions, each output is the input that is tied to it.
Value* passThrough(Builder& builder, CallInst& call, const InlineAsm& assembly) {
  Type* type = call.getType();
  if (type->isVoidTy()) return nullptr;
  Value* result = Constant::getNullValue(type);
  unsigned argument = 0;
  for (const InlineAsm::ConstraintInfo& constraint : assembly.ParseConstraints()) {
    if (!constraint.hasArg()) continue;
    Value* input = call.getArgOperand(argument++);
    unsigned output = 0;
    if (StringRef(constraint.Codes.front()).getAsInteger(10, output)) continue;
    if (!type->isStructTy()) return reinterpret(builder, input, type);
    result = builder.CreateInsertValue(result, reinterpret(builder, input, type->getStructElementType(output)), output);
  }
  return result;
}

unsigned accessBits(StringRef width) {
  return StringSwitch<unsigned>(width)
      .Cases({"byte", "ubyte", "sbyte", "b8", "u8", "i8"}, 8)
      .Cases({"short", "ushort", "sshort", "b16", "u16", "i16"}, 16)
      .Cases({"dword", "b32"}, 32)
      .Cases({"dwordx2", "b64"}, 64)
      .Cases({"dwordx4", "b128"}, 128)
      .Default(0);
}

bool lowerAccess(CallInst& call, StringRef text) {
  static const Regex& access = *new Regex(R"(^(flat|global|ds)_(load|read|store|write)_([a-z0-9]+) +\$0, *\$1)"
                                          R"((,? +(off|glc|slc|dlc|sc0|sc1|nt|th:TH_[A-Z_]+|scope:SCOPE_[A-Z]+))*$)");
  SmallVector<StringRef> parts;
  if (!access.match(text, &parts) || accessBits(parts[3]) == 0) return false;
  const bool loads = parts[2] == "load" || parts[2] == "read";
  if (loads == call.getType()->isVoidTy() || call.getType()->isStructTy()) return false;
  Builder builder(&call);
  Type* type = builder.getIntNTy(accessBits(parts[3]));
  Value* address = reinterpret(builder, call.getArgOperand(0), builder.getPtrTy(parts[1] == "ds" ? kSharedSpace : 0));
  // As a vector, 16 bytes move in one instruction, which rocPRIM relies on.
  if (type->isIntegerTy(128)) type = FixedVectorType::get(builder.getInt64Ty(), 2);
  if (loads) {
    const bool isSigned = parts[3].starts_with("i") || parts[3] == "sbyte" || parts[3] == "sshort";
    replaceInstruction(call, reinterpret(builder, builder.CreateLoad(type, address, true), call.getType(), isSigned));
  } else {
    builder.CreateStore(reinterpret(builder, call.getArgOperand(1), type), address, true);
    call.eraseFromParent();
  }
  return true;
}

void lowerStatement(Lowering& lowering, CallInst& call) {
  const auto& assembly = cast<InlineAsm>(*call.getCalledOperand());
  SmallVector<StringRef> lines;
  for (StringRef line : split(assembly.getAsmString(), '\n')) {
    line = line.split(';').first.split("//").first.trim();
    if (!line.empty() && !line.starts_with("s_wait") && !line.starts_with("s_nop")) lines.push_back(line);
  }
  Builder builder(&call);
  if (lines.size() == 1 && lines[0] == "s_barrier") {
    replaceInstruction(call, builder.CreateIntrinsic(Intrinsic::amdgcn_s_barrier, {}));
  } else if (lines.empty()) {
    replaceInstruction(call, passThrough(builder, call, assembly));
  } else if (lines.size() != 1 || !lowerAccess(call, lines[0])) {
    lowering.stopAt(call, "inline assembly is not simulated: " + join(lines, "; "));
  }
}

void lowerAtomic(CallInst& call) {
  static const Regex& atomic = *new Regex(R"(^llvm\.amdgcn\.((flat|global)\.atomic|ds)\.f(add|min|max)(\.v2bf16)?)");
  SmallVector<StringRef> parts;
  if (!atomic.match(call.getCalledOperand()->getName(), &parts)) return;
  Builder builder(&call);
  Value* value = call.getArgOperand(1);
  if (!parts[4].empty()) value = builder.CreateBitCast(value, FixedVectorType::get(builder.getBFloatTy(), 2));
  const auto operation = StringSwitch<AtomicRMWInst::BinOp>(parts[3])
                             .Case("add", AtomicRMWInst::FAdd)
                             .Case("min", AtomicRMWInst::FMin)
                             .Default(AtomicRMWInst::FMax);
  Value* old = builder.CreateAtomicRMW(operation, call.getArgOperand(0), value, {}, AtomicOrdering::Monotonic);
  replaceInstruction(call, builder.CreateBitCast(old, call.getType()));
}

}  // namespace

void lowerAssembly(Lowering& lowering) {
  for (Instruction* instruction : lowering.instructions()) {
    auto* call = dyn_cast<CallInst>(instruction);
    if (call == nullptr) continue;
    if (call->isInlineAsm()) {
      lowerStatement(lowering, *call);
    } else if (call->mayWriteToMemory()) {
      lowerAtomic(*call);
    }
  }
}

}  // namespace hipshift::sim
