// Uses LLVM's C interface, whose headers compile many times faster than those of ORC and the pass builder.
#include "sim/jit/back_end.h"

#include <llvm-c/LLJIT.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/ADT/APFloat.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include <bit>
#include <map>
#include <string>

#include "sim/machine/fault.h"

namespace hipshift::sim {
namespace {

constexpr const char* kHostTriple = "x86_64-pc-linux-gnu";

void check(LLVMErrorRef error) {
  if (error != nullptr) stop(std::string("cannot compile a kernel: ") + LLVMGetErrorMessage(error));
}

LLVMTargetMachineRef machineFor(const char* triple, const std::string& processor) {
  static auto& machines = *[] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    return new std::map<std::string, LLVMTargetMachineRef>;
  }();
  LLVMTargetMachineRef& machine = machines[processor];
  if (machine != nullptr) return machine;
  LLVMTargetRef target = nullptr;
  char* problem = nullptr;
  if (LLVMGetTargetFromTriple(triple, &target, &problem) != 0) stop(problem);
  machine = LLVMCreateTargetMachine(target, triple, processor.c_str(), "", LLVMCodeGenLevelLess, LLVMRelocPIC,
                                    LLVMCodeModelSmall);
  return machine;
}

void runPasses(llvm::Module& module, const char* passes, LLVMTargetMachineRef machine) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(options, 1);
  LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
  check(LLVMRunPasses(llvm::wrap(&module), passes, machine, options));
  LLVMDisposePassBuilderOptions(options);
}

// The result travels in the low bits of a floating-point register.
template <class Wide>
float roundToBfloat(Wide value) {
  llvm::APFloat number(value);
  bool inexact = false;
  number.convert(llvm::APFloat::BFloat(), llvm::RoundingMode::NearestTiesToEven, &inexact);
  return std::bit_cast<float>(static_cast<std::uint32_t>(number.bitcastToAPInt().getZExtValue()));
}

// The C library and libgcc have the other functions that generated code calls; these came only with GCC 13.
LLVMOrcLLJITRef createLoader() {
  LLVMOrcLLJITRef loader = nullptr;
  check(LLVMOrcCreateLLJIT(&loader, nullptr));
  const auto symbol = [&](const char* name, auto* function) {
    return LLVMOrcCSymbolMapPair{LLVMOrcLLJITMangleAndIntern(loader, name),
                                 {reinterpret_cast<std::uintptr_t>(function), {LLVMJITSymbolGenericFlagsExported, 0}}};
  };
  std::array symbols{symbol("__truncsfbf2", roundToBfloat<float>), symbol("__truncdfbf2", roundToBfloat<double>)};
  check(LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(loader),
                              LLVMOrcAbsoluteSymbols(symbols.data(), symbols.size())));
  return loader;
}

}  // namespace

void optimizeForGpu(llvm::Module& module, const Target& target) {
  // The last two passes, like the AMD back end, leave only the control flow that meeting points are ordered by.
  runPasses(module, "default<O2>,function(lower-switch,fix-irreducible)",
            machineFor("amdgcn-amd-amdhsa", std::string(target.arch)));
}

void* compileForCpu(llvm::Function& entry) {
  static unsigned kernels = 0;
  const std::string name = "kernel" + std::to_string(++kernels);
  entry.setName(name);
  llvm::Module& module = *entry.getParent();
  module.setTargetTriple(llvm::Triple(kHostTriple));
  if (llvm::verifyModule(module, &llvm::errs())) stop("cannot compile a kernel: the simulator made invalid code");

  // Not the host's own model: AVX-512's bfloat16 conversion flushes denormals.
  const bool modern = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  LLVMTargetMachineRef machine = machineFor(kHostTriple, modern ? "x86-64-v3" : "x86-64");
  runPasses(module, "always-inline,function(early-cse<memssa>,loop-mssa(licm))", machine);
  char* problem = nullptr;
  LLVMMemoryBufferRef object = nullptr;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, llvm::wrap(&module), LLVMObjectFile, &problem, &object) != 0) {
    stop(problem);
  }

  static LLVMOrcLLJITRef loader = createLoader();
  check(LLVMOrcLLJITAddObjectFile(loader, LLVMOrcLLJITGetMainJITDylib(loader), object));
  LLVMOrcExecutorAddress address = 0;
  check(LLVMOrcLLJITLookup(loader, &address, name.c_str()));
  return std::bit_cast<void*>(address);
}

}  // namespace hipshift::sim
