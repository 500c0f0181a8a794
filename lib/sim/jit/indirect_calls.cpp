// Each kernel has its own copy of the functions that it calls, yet one kernel may store a function pointer for another.
// So a function pointer is a number, and a call through one is a switch over the functions of that type.
#include <llvm/ADT/MapVector.h>

#include "sim/jit/lowering.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

using Numbers = MapVector<Function*, ConstantInt*>;

bool isCallOf(const Use& use, const Function& function) {
  const auto* call = dyn_cast<CallInst>(use.getUser());
  return call != nullptr && call->isCallee(&use) && call->getFunctionType() == function.getFunctionType();
}

// Clang's headers declare some functions of the device libraries with an integer where these have a pointer.
void matchDefinition(CallInst& call, Function& function) {
  FunctionType* type = function.getFunctionType();
  const auto convertible = [](const Type* from, const Type* to) {
    return from == to || (from->isIntOrPtrTy() && to->isIntOrPtrTy());
  };
  if (!convertible(type->getReturnType(), call.getType()) || call.arg_size() != type->getNumParams()) return;
  Builder builder(&call);
  SmallVector<Value*> arguments;
  for (const auto [argument, parameter] : zip(call.args(), type->params())) {
    if (!convertible(argument->getType(), parameter)) return;
    arguments.push_back(reinterpret(builder, argument, parameter));
  }
  replaceInstruction(call, reinterpret(builder, builder.CreateCall(&function, arguments), call.getType()));
}

std::vector<CallInst*> indirectCalls(Module& module) {
  std::vector<CallInst*> calls;
  for (Function& function : module) {
    for (Instruction& instruction : instructions(function)) {
      auto* call = dyn_cast<CallInst>(&instruction);
      if (call != nullptr && !call->isInlineAsm() && call->getCalledFunction() == nullptr) calls.push_back(call);
    }
  }
  return calls;
}

// Takes the call's arguments, then the pointer.
Function* makeDispatcher(Module& module, FunctionType* type, const Numbers& numbers) {
  Builder builder(module.getContext());
  SmallVector<Type*> parameters(type->params());
  parameters.push_back(builder.getInt64Ty());
  auto* dispatcher = Function::Create(FunctionType::get(type->getReturnType(), parameters, false),
                                      GlobalValue::InternalLinkage, "dispatch", module);
  dispatcher->setConvergent();
  SmallVector<Value*> arguments(make_pointer_range(dispatcher->args()));
  const auto newBlock = [&] { return BasicBlock::Create(module.getContext(), "", dispatcher); };
  builder.SetInsertPoint(newBlock());
  SwitchInst* choice = builder.CreateSwitch(arguments.pop_back_val(), newBlock());
  builder.SetInsertPoint(choice->getDefaultDest());
  builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  builder.CreateUnreachable();
  for (const auto& [function, number] : numbers) {
    if (function->getFunctionType() != type || function->getCallingConv() == CallingConv::AMDGPU_KERNEL) continue;
    builder.SetInsertPoint(newBlock());
    choice->addCase(number, builder.GetInsertBlock());
    CallInst* result = builder.CreateCall(function, arguments);
    result->setCallingConv(function->getCallingConv());
    result->setAttributes(function->getAttributes().removeFnAttributes(module.getContext()));
    builder.CreateRet(type->getReturnType()->isVoidTy() ? nullptr : result);
  }
  return dispatcher;
}

}  // namespace

void makeCallsDirect(Module& module) {
  for (CallInst* call : indirectCalls(module)) {
    if (auto* function = dyn_cast<Function>(call->getCalledOperand())) matchDefinition(*call, *function);
  }
  Numbers numbers;
  for (Function& function : module) {
    function.removeDeadConstantUsers();
    const auto takesAddress = [&](const Use& use) { return !isCallOf(use, function); };
    if (none_of(function.uses(), takesAddress)) continue;
    // Even, because an odd pointer to a member function means a virtual one.
    auto* number = ConstantInt::get(Type::getInt64Ty(module.getContext()), (numbers.size() + 1) * 256);
    function.replaceUsesWithIf(ConstantExpr::getIntToPtr(number, function.getType()), takesAddress);
    numbers[&function] = number;
  }

  DenseMap<FunctionType*, Function*> dispatchers;
  for (CallInst* call : indirectCalls(module)) {
    Function*& dispatcher = dispatchers[call->getFunctionType()];
    if (dispatcher == nullptr) dispatcher = makeDispatcher(module, call->getFunctionType(), numbers);
    SmallVector<Value*> arguments(call->args());
    arguments.resize(call->getFunctionType()->getNumParams());
    Builder builder(call);
    arguments.push_back(builder.CreatePtrToInt(call->getCalledOperand(), builder.getInt64Ty()));
    replaceInstruction(*call, builder.CreateCall(dispatcher, arguments));
  }
}

}  // namespace hipshift::sim
