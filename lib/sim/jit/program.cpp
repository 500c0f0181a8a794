#include "sim/jit/program.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "sim/intrinsics/intrinsic.h"
#include "sim/jit/back_end.h"
#include "sim/jit/lowering.h"
#include "sim/machine/memory.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// Warnings such as "loop not unrolled" would land among the program's own messages.
struct ErrorsOnly : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo& diagnostic) override { return diagnostic.getSeverity() != DS_Error; }
};

// Never destroyed, since sites point at its source locations.
LLVMContext& context() {
  static LLVMContext* const kContext = [] {
    auto* made = new LLVMContext;
    made->setDiagnosticHandler(std::make_unique<ErrorsOnly>());
    return made;
  }();
  return *kContext;
}

std::unique_ptr<Module> read(std::string_view bitcode) {
  auto module = parseBitcodeFile(MemoryBufferRef(bitcode, "device code"), context());
  if (!module) stop("cannot read the device code; is the HIP compiler too new? " + toString(module.takeError()));
  for (Function& function : **module) {
    if (findIntrinsic(function.getName()) != nullptr && !function.isDeclaration()) function.deleteBody();
  }
  return std::move(*module);
}

void nameEveryGlobal(Module& module) {
  removeFromUsedLists(module, [](Constant*) { return true; });
  for (GlobalAlias& alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalValue& value : module.global_values()) {
    if (!value.hasName()) value.setName("unnamed");
  }
}

// The kernel with what it calls. Constants keep their values for the optimiser; other variables are only declared.
std::unique_ptr<Module> extract(const Function& kernel) {
  SetVector<const Constant*> needed;
  needed.insert(&kernel);
  const auto addOperands = [&](const User& user) {
    for (const Value* operand : user.operand_values()) {
      if (isa<Constant>(operand) && !isa<ConstantData>(operand)) needed.insert(cast<Constant>(operand));
    }
  };
  for (std::size_t next = 0; next < needed.size(); ++next) {
    addOperands(*needed[next]);
    if (const auto* function = dyn_cast<Function>(needed[next])) {
      for (const Instruction& instruction : instructions(*function)) addOperands(instruction);
    }
  }
  ValueToValueMapTy copies;
  auto module = CloneModule(*kernel.getParent(), copies, [&](const GlobalValue* value) {
    const auto* variable = dyn_cast<GlobalVariable>(value);
    return needed.contains(value) && (!variable || variable->isConstant() || isShared(*variable));
  });
  for (GlobalObject& object : make_early_inc_range(module->global_objects())) {
    object.setComdat(nullptr);
    if (object.isDeclaration() && object.use_empty()) {
      object.eraseFromParent();
    } else if (!object.isDeclaration() && object.getName() != kernel.getName()) {
      const bool constant = isa<GlobalVariable>(object) && !isShared(object);
      object.setLinkage(constant ? GlobalValue::AvailableExternallyLinkage : GlobalValue::InternalLinkage);
    }
  }
  module->getFunction(kernel.getName())->setLinkage(GlobalValue::ExternalLinkage);
  return module;
}

}  // namespace

Program::Program(const Target& target, std::span<const std::string_view> bitcodes)
    : target_(target), module_(read(bitcodes.front())) {
  for (const std::string_view bitcode : bitcodes.subspan(1)) {
    if (Linker::linkModules(*module_, read(bitcode))) stop("cannot link the relocatable device code");
  }
  nameEveryGlobal(*module_);
  makeCallsDirect(*module_);
}

Program::~Program() = default;

const Kernel* Program::kernel(const std::string& name) {
  if (const auto known = kernels_.find(name); known != kernels_.end()) return &known->second;
  const Function* source = module_->getFunction(name);
  if (source == nullptr || source->isDeclaration() || source->getCallingConv() != CallingConv::AMDGPU_KERNEL)
    return nullptr;
  Kernel& kernel = kernels_[name];
  kernel.name = demangle(name);
  kernel.target = &target_;
  if (runUntilFault([&] { compile(*source, kernel); })) return &kernel;
  kernels_.erase(name);
  return nullptr;
}

void Program::compile(const Function& source, Kernel& kernel) {
  const std::unique_ptr<Module> module = optimizeForGpu(extract(source), target_);
  Lowering lowering(*module->getFunction(source.getName()), kernel);
  lowerAssembly(lowering);
  lowerArithmetic(lowering);
  lowerCalls(lowering);
  addRaceChecks(lowering);
  lowerMemory(lowering);
  placeVariables(*module);
  kernel.entry = reinterpret_cast<decltype(kernel.entry)>(compileForCpu(lowering.finish()));
}

std::span<std::byte> Program::variable(const std::string& name) {
  GlobalVariable* variable = module_->getNamedGlobal(name);
  if (variable == nullptr || variable->isDeclaration()) return {};
  return {storageOf(*variable), module_->getDataLayout().getTypeAllocSize(variable->getValueType())};
}

std::vector<std::string> Program::managedVariables() const {
  std::vector<std::string> names;
  for (const GlobalVariable& variable : module_->globals()) {
    if (StringRef name = variable.getName(); name.consume_back(".managed")) names.push_back(name.str());
  }
  return names;
}

void Program::placeVariables(Module& module) {
  for (GlobalVariable& variable : module.globals()) {
    if (!variable.use_empty()) variable.replaceAllUsesWith(withAddresses(&variable));
  }
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    storage_.erase(&variable);
    variable.eraseFromParent();
  }
}

std::byte* Program::storageOf(GlobalVariable& variable) {
  // A kernel's module also holds variables of its own, which the optimiser made.
  GlobalVariable* original = module_->getNamedGlobal(variable.getName());
  GlobalVariable& defined = original != nullptr && !variable.hasLocalLinkage() ? *original : variable;
  if (const auto known = storage_.find(&defined); known != storage_.end()) return known->second;
  if (defined.isDeclaration()) {
    if (defined.hasExternalWeakLinkage()) return nullptr;
    stop("the device variable " + demangle(defined.getName()) + " is not defined; does it need -fgpu-rdc?");
  }
  std::byte* storage =
      allocateOrStop(module_->getDataLayout().getTypeAllocSize(defined.getValueType()), MemoryKind::Variable);
  storage_[&defined] = storage;
  write(defined.getInitializer(), storage);
  return storage;
}

Constant* Program::withAddresses(Constant* value) {
  if (auto* variable = dyn_cast<GlobalVariable>(value)) return hostAddress(storageOf(*variable), value->getType());
  auto* expression = dyn_cast<ConstantExpr>(value);
  if (expression == nullptr) return value;
  SmallVector<Constant*> operands;
  for (Value* operand : expression->operand_values()) operands.push_back(withAddresses(cast<Constant>(operand)));
  // Global, constant and flat pointers have the same bits.
  if (expression->getOpcode() == Instruction::AddrSpaceCast) {
    Constant* bits = ConstantExpr::getPtrToInt(operands[0], Type::getInt64Ty(context()));
    return ConstantExpr::getIntToPtr(ConstantFoldConstant(bits, module_->getDataLayout()), value->getType());
  }
  return expression->getWithOperands(operands);
}

void Program::write(Constant* value, std::byte* to) {
  const DataLayout& layout = module_->getDataLayout();
  if (value->isNullValue() || isa<UndefValue>(value)) return;
  if (const auto* data = dyn_cast<ConstantDataSequential>(value)) {
    std::memcpy(to, data->getRawDataValues().data(), data->getRawDataValues().size());
  } else if (isa<ConstantAggregate>(value)) {
    auto* record = dyn_cast<StructType>(value->getType());
    for (unsigned index = 0; index < value->getNumOperands(); ++index) {
      Constant* element = value->getAggregateElement(index);
      write(element, to + (record != nullptr ? layout.getStructLayout(record)->getElementOffset(index)
                                             : index * layout.getTypeAllocSize(element->getType())));
    }
  } else {
    Type* integer = Type::getIntNTy(context(), layout.getTypeSizeInBits(value->getType()));
    Constant* bits = withAddresses(value);
    bits = bits->getType()->isPointerTy() ? ConstantExpr::getPtrToInt(bits, integer)
                                          : ConstantExpr::getBitCast(bits, integer);
    const auto* number = dyn_cast<ConstantInt>(ConstantFoldConstant(bits, layout));
    if (number == nullptr) stop("the initial value of a device variable is not simulated");
    std::memcpy(to, number->getValue().getRawData(), layout.getTypeStoreSize(integer));
  }
}

}  // namespace hipshift::sim
