#include "sim/jit/lowering.h"

#include <fmt/core.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "sim/machine/fault.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// Of AMD's attributes only byval, which asks for a copy, still means something.
AttributeList onlyByValue(LLVMContext& context, const AttributeList& attributes, unsigned parameters) {
  AttributeList kept;
  for (unsigned index = 0; index < parameters; ++index) {
    if (Type* type = attributes.getParamByValType(index)) {
      kept = kept.addParamAttribute(context, index, Attribute::getWithByValType(context, type));
    }
  }
  return kept;
}

Function* withLaneParameter(Function& function) {
  SmallVector<Type*> parameters(function.getFunctionType()->params());
  parameters.push_back(PointerType::getUnqual(function.getContext()));
  auto* result = Function::Create(FunctionType::get(function.getReturnType(), parameters, false),
                                  GlobalValue::InternalLinkage, "", function.getParent());
  result->takeName(&function);
  result->setAttributes(onlyByValue(function.getContext(), function.getAttributes(), function.arg_size()));
  result->setDoesNotThrow();
  result->splice(result->begin(), &function);
  for (Argument& argument : function.args()) argument.replaceAllUsesWith(result->getArg(argument.getArgNo()));
  return result;
}

void passLane(Function& from, Function& to) {
  for (User* user : make_early_inc_range(from.users())) {
    auto& call = cast<CallInst>(*user);
    Builder builder(&call);
    SmallVector<Value*> arguments(call.args());
    arguments.resize(from.arg_size());
    arguments.push_back(Lowering::lane(builder));
    CallInst* replacement = builder.CreateCall(&to, arguments);
    replacement->setAttributes(to.getAttributes());
    replaceInstruction(call, replacement);
  }
  from.eraseFromParent();
}

void callHost(Builder& builder, const void* function, ArrayRef<Value*> arguments) {
  const auto types = to_vector(map_range(arguments, [](const Value* value) { return value->getType(); }));
  builder.CreateCall(FunctionType::get(builder.getVoidTy(), types, false), hostAddress(function, builder.getPtrTy()),
                     arguments);
}

// Each released lane in turn, up to its next meeting point.
void repeatForChain(CallInst& call, Value* first) {
  BasicBlock* before = call.getParent();
  BasicBlock* round = before->splitBasicBlock(&call);
  BasicBlock* after = round->splitBasicBlock(call.getNextNode());
  Builder builder(&call);
  PHINode* lane = builder.CreatePHI(builder.getPtrTy(), 2);
  call.setArgOperand(call.arg_size() - 1, lane);
  round->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(round);
  static_assert(offsetof(Fiber, next) == 0);
  Value* next = builder.CreateLoad(builder.getPtrTy(), lane);
  builder.CreateCondBr(builder.CreateIsNotNull(next), round, after);
  lane->addIncoming(first, before);
  lane->addIncoming(next, round);
}

// With the loop in the same function, what is the same for all the work-items is computed once.
void repeatForRow(Instruction& call, Value* lane, unsigned waveSize) {
  Builder builder(&call);
  Type* word = builder.getInt32Ty();
  Value* block = loadInvariant(builder, lane, offsetof(Lane, block), builder.getPtrTy());
  Value* width = loadInvariant(builder, block, offsetof(BlockRegisters, width), word);
  Value* index = builder.CreatePtrAdd(lane, builder.getInt64(offsetof(Lane, index)));
  Value* firstIndex = builder.CreateLoad(word, index);
  const auto setIndex = [&](Value* column) {
    builder.CreateStore(builder.CreateAnd(builder.CreateAdd(firstIndex, column), waveSize - 1), index);
  };
  Instruction* after = call.getNextNode();
  const auto [body, column] = SplitBlockAndInsertSimpleForLoop(width, after->getIterator());
  call.moveBefore(body->getIterator());
  builder.SetInsertPoint(&call);
  setIndex(column);
  builder.CreateStore(column, builder.CreatePtrAdd(lane, builder.getInt64(offsetof(Lane, id))));
  builder.SetInsertPoint(after);
  setIndex(width);
}

}  // namespace

Constant* hostAddress(const void* address, Type* pointer) {
  return ConstantExpr::getIntToPtr(
      ConstantInt::get(Type::getInt64Ty(pointer->getContext()), reinterpret_cast<std::uintptr_t>(address)), pointer);
}

Value* loadInvariant(Builder& builder, Value* base, std::size_t offset, Type* type) {
  LoadInst* load = builder.CreateLoad(type, builder.CreateConstGEP1_64(builder.getInt8Ty(), base, offset));
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(builder.getContext(), {}));
  return load;
}

bool endsStretch(const Instruction& instruction) {
  return instruction.isTerminator() || (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction));
}

void replaceInstruction(Instruction& instruction, Value* value) {
  if (!instruction.getType()->isVoidTy()) instruction.replaceAllUsesWith(value);
  instruction.eraseFromParent();
}

Value* reinterpret(Builder& builder, Value* value, Type* type, bool isSigned) {
  if (value->getType() == type) return value;
  const auto integerLike = [&](Type* other) {
    return builder.getIntNTy(builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(other));
  };
  Value* bits = builder.CreateBitOrPointerCast(value, integerLike(value->getType()));
  return builder.CreateBitOrPointerCast(builder.CreateIntCast(bits, integerLike(type), isSigned), type);
}

Lowering::Lowering(Function& source, Kernel& kernel)
    : kernel_(kernel),
      body_(&source),
      flushesDenormals_(source.getDenormalMode(APFloat::IEEEsingle()).outputsAreZero()) {
  // Types keep AMD's layout, except that the stack has host addresses.
  module().setDataLayout(module().getDataLayoutStr() + "-p5:64:64-n8:16:32:64-S128");
  source.getFnAttribute("amdgpu-flat-work-group-size")
      .getValueAsString()
      .split(',')
      .second.getAsInteger(10, kernel.maxThreads);
  const auto features = source.getFnAttribute("target-features").getValueAsString();
  if (kernel.target->waveSize != 64 && features.contains("+wavefrontsize64"))
    stop("-mwavefrontsize64 is not simulated");
  layOutSharedMemory();

  SmallVector<Type*> referenced;
  for (const Argument& argument : source.args()) {
    Type* type = referenced.emplace_back(argument.getParamByRefType());
    if (type == nullptr) type = argument.getType();
    const Align alignment = module().getDataLayout().getValueOrABITypeAlignment(
        argument.hasByRefAttr() ? argument.getParamAlign() : std::nullopt, type);
    kernel.parameters.push_back({static_cast<std::uint32_t>(alignTo(kernel.argumentBytes, alignment)), sizeOf(type)});
    kernel.argumentBytes = kernel.parameters.back().offset + sizeOf(type);
  }

  SmallVector<std::pair<Function*, Function*>> replaced;
  for (Function& function : module()) {
    if (!function.isDeclaration()) replaced.emplace_back(&function, nullptr);
  }
  for (auto& [from, to] : replaced) {
    to = withLaneParameter(*from);
    if (from == &source) body_ = to;
  }
  for (const auto& [from, to] : replaced) passLane(*from, *to);
  addEntry(referenced);
}

// The most aligned variables first, then all the unsized ones at one address.
void Lowering::layOutSharedMemory() {
  const auto alignmentOf = [&](const GlobalVariable* variable) {
    return module().getDataLayout().getValueOrABITypeAlignment(variable->getAlign(), variable->getValueType());
  };
  SmallVector<const GlobalVariable*> variables;
  for (const GlobalVariable& variable : module().globals()) {
    if (isShared(variable) && variable.isConstantUsed()) variables.push_back(&variable);
  }
  sort(variables, [&](const GlobalVariable* left, const GlobalVariable* right) {
    return std::tuple(left->isDeclaration(), alignmentOf(right), left->getName()) <
           std::tuple(right->isDeclaration(), alignmentOf(left), right->getName());
  });
  std::uint64_t bytes = 0;
  for (const GlobalVariable* variable : variables) {
    sharedOffsets_[variable] = bytes = alignTo(bytes, alignmentOf(variable));
    if (!variable->isDeclaration()) bytes += sizeOf(variable->getValueType());
  }
  if (bytes > kernel_.target->sharedBytes) {
    stop(fmt::format("kernel {} declares {} bytes of shared memory, and {} has {}", kernel_.name, bytes,
                     kernel_.target->arch, kernel_.target->sharedBytes));
  }
  kernel_.sharedBytes = bytes;
}

void Lowering::addEntry(ArrayRef<Type*> referenced) {
  Builder builder(module().getContext());
  entry_ = Function::Create(FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getPtrTy()}, false),
                            GlobalValue::ExternalLinkage, "entry", module());
  entry_->setDoesNotThrow();
  builder.SetInsertPoint(BasicBlock::Create(builder.getContext(), "", entry_));
  SmallVector<Value*> arguments;
  for (const auto [index, slot] : enumerate(kernel_.parameters)) {
    Type* type = body_->getArg(index)->getType();
    Value* address = builder.CreateConstGEP1_64(builder.getInt8Ty(), entry_->getArg(1), slot.offset);
    arguments.push_back(referenced[index] != nullptr ? builder.CreateAddrSpaceCast(address, type)
                                                     : builder.CreateAlignedLoad(type, address, Align(1)));
  }
  arguments.push_back(entry_->getArg(0));
  builder.CreateCall(body_, arguments);
  builder.CreateRetVoid();
  body_->addFnAttr(Attribute::AlwaysInline);
}

std::uint32_t Lowering::sizeOf(Type* type) const { return module().getDataLayout().getTypeAllocSize(type); }

std::uint32_t Lowering::sharedOffset(const GlobalVariable& variable) const { return sharedOffsets_.lookup(&variable); }

std::vector<Instruction*> Lowering::instructions() const {
  std::vector<Instruction*> all;
  for (Function& function : module()) {
    if (&function == entry_) continue;
    for (Instruction& instruction : llvm::instructions(function)) all.push_back(&instruction);
  }
  return all;
}

Site& Lowering::addSite(const Instruction& at, std::string what) {
  Site& site = kernel_.sites.emplace_back();
  site.what = std::move(what);
  site.location = at.getDebugLoc().get();
  return site;
}

Value* Lowering::lane(Builder& builder) { return std::prev(builder.GetInsertBlock()->getParent()->arg_end()); }

bool Lowering::isSimulatorsOwn(const Value& pointer) {
  const Value* object = getUnderlyingObject(&pointer, 0);
  // Through a field of the Lane and one of its block. A pointer in a frame or among the arguments is the program's.
  for (int step = 0; step < 2; ++step) {
    const auto* field = dyn_cast<LoadInst>(object);
    if (field == nullptr || !field->hasMetadata(LLVMContext::MD_invariant_load)) break;
    object = getUnderlyingObject(field->getPointerOperand(), 0);
  }
  const auto* argument = dyn_cast<Argument>(object);
  return argument != nullptr && argument->getArgNo() + 1 == argument->getParent()->arg_size();
}

Value* Lowering::laneField(Builder& builder, std::size_t offset, Type* type) {
  // These two change from one work-item of a row to the next.
  if (offset == offsetof(Lane, id) || offset == offsetof(Lane, index)) {
    return builder.CreateLoad(type, builder.CreatePtrAdd(lane(builder), builder.getInt64(offset)));
  }
  return loadInvariant(builder, lane(builder), offset, type);
}

Value* Lowering::blockField(Builder& builder, std::size_t offset, Type* type) {
  return loadInvariant(builder, laneField(builder, offsetof(Lane, block), builder.getPtrTy()), offset, type);
}

void Lowering::callMachine(Builder& builder, const void* function, const Site& site, ArrayRef<Value*> arguments) {
  SmallVector<Value*> values{lane(builder), hostAddress(&site, builder.getPtrTy())};
  append_range(values, arguments);
  callHost(builder, function, values);
}

void Lowering::branchToFault(Builder& builder, Instruction& before, Value* failed) {
  MDNode* unlikely = MDBuilder(builder.getContext()).createUnlikelyBranchWeights();
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(failed, &before, true, unlikely));
}

void Lowering::branchAside(Builder& builder, Instruction& before, Value* condition) {
  MDNode* unlikely = MDBuilder(builder.getContext()).createUnlikelyBranchWeights();
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(condition, &before, false, unlikely));
}

void Lowering::stopAt(Instruction& instruction, std::string reason) {
  Builder builder(&instruction);
  callMachine(builder, machineFunction(faultAt), addSite(instruction, std::move(reason)));
  if (instruction.isTerminator()) return;
  Type* type = instruction.getType();
  replaceInstruction(instruction, type->isVoidTy() ? nullptr : Constant::getNullValue(type));
}

Function& Lowering::finish() {
  StripDebugInfo(module());
  for (Instruction* instruction : instructions()) {
    if (auto* slot = dyn_cast<AllocaInst>(instruction)) {
      kernel_.privateBytes += slot->getAllocationSize(module().getDataLayout()).value_or(TypeSize::getZero());
    }
    if (auto* call = dyn_cast<CallInst>(instruction)) call->setTailCall(false);
  }
  Instruction* end = entry_->front().getTerminator();
  if (kernel_.meets && makeResumable(*this)) {
    repeatForChain(*cast<CallInst>(end->getPrevNode()), entry_->getArg(0));
  } else if (kernel_.meets) {
    Builder builder(end);
    callHost(builder, machineFunction(hipshiftSwitchFiber),
             {entry_->getArg(0), ConstantPointerNull::get(builder.getPtrTy())});
  } else {
    repeatForRow(*end->getPrevNode(), entry_->getArg(0), kernel_.target->waveSize);
  }
  kernel_.addresses = moveAddressesToTable(module(), *entry_);
  for (Function& function : make_early_inc_range(module())) {
    if (function.isDeclaration() && function.use_empty()) function.eraseFromParent();
  }
  for (NamedMDNode& node : make_early_inc_range(module().named_metadata())) node.eraseFromParent();
  module().setModuleInlineAsm("");
  return *entry_;
}

}  // namespace hipshift::sim
