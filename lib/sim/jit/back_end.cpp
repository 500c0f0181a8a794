// Uses LLVM's C interface, whose headers compile many times faster than those of ORC and the pass builder.
#include "sim/jit/back_end.h"

#include <llvm-c/LLJIT.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>
#include <bit>
#include <map>
#include <mutex>
#include <string>

#include "sim/jit/kernel_cache.h"
#include "sim/machine/fault.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

constexpr const char* kHostTriple = "x86_64-pc-linux-gnu";

// The flags of hipshift/flags that steer the optimiser, and so are not in the bitcode.
constexpr std::array kOptions{"hipshift", "-dom-conditions-max-uses=0", "-use-dereferenceable-at-point-semantics=1",
                              "-disable-promote-alloca-to-vector"};

void check(LLVMErrorRef error) {
  if (error != nullptr) stop(std::string("cannot compile a kernel: ") + LLVMGetErrorMessage(error));
}

void setUpLlvm() {
  static std::once_flag done;
  std::call_once(done, [] {
    LLVMParseCommandLineOptions(kOptions.size(), kOptions.data(), nullptr);
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
  });
}

LLVMTargetMachineRef machineFor(const char* triple, const std::string& processor) {
  static auto& machines = *new std::map<std::string, LLVMTargetMachineRef>;
  setUpLlvm();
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

// With all that only they use, as the back end does.
void dropAssumptions(llvm::Module& module) {
  llvm::Function* assume = module.getFunction("llvm.assume");
  while (assume != nullptr && !assume->use_empty()) {
    auto* call = llvm::cast<llvm::Instruction>(assume->user_back());
    llvm::Value* condition = call->getOperand(0);
    call->eraseFromParent();
    llvm::RecursivelyDeleteTriviallyDeadInstructions(condition);
  }
}

// The result travels in the low bits of a floating-point register.
template <class Wide>
float roundToBfloat(Wide value) {
  llvm::APFloat number(value);
  bool inexact = false;
  number.convert(llvm::APFloat::BFloat(), llvm::RoundingMode::NearestTiesToEven, &inexact);
  return std::bit_cast<float>(static_cast<std::uint32_t>(number.bitcastToAPInt().getZExtValue()));
}

template <class From, class To>
To converted(From value) {
  return static_cast<To>(value);
}

// The C library and libgcc have the other functions that generated code calls; these came only with GCC 12 and 13.
LLVMOrcLLJITRef createLoader() {
  setUpLlvm();
  LLVMOrcLLJITRef loader = nullptr;
  check(LLVMOrcCreateLLJIT(&loader, nullptr));
  const auto symbol = [&](const char* name, auto* function) {
    return LLVMOrcCSymbolMapPair{LLVMOrcLLJITMangleAndIntern(loader, name),
                                 {reinterpret_cast<std::uintptr_t>(function), {LLVMJITSymbolGenericFlagsExported, 0}}};
  };
  std::array symbols{
      symbol("__truncsfbf2", roundToBfloat<float>),        symbol("__truncdfbf2", roundToBfloat<double>),
      symbol("__truncsfhf2", converted<float, _Float16>),  symbol("__truncdfhf2", converted<double, _Float16>),
      symbol("__extendhfsf2", converted<_Float16, float>), symbol("__extendhfdf2", converted<_Float16, double>)};
  check(LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(loader),
                              LLVMOrcAbsoluteSymbols(symbols.data(), symbols.size())));
  // A host such as Python loads the simulator privately, and these with it.
  for (const char* library : {"libgcc_s.so.1", "libm.so.6"}) {
    LLVMOrcDefinitionGeneratorRef generator = nullptr;
    check(LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(&generator, library, 0, nullptr, nullptr));
    LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(loader), generator);
  }
  return loader;
}

}  // namespace

std::unique_ptr<llvm::Module> optimizeForGpu(std::unique_ptr<llvm::Module> module, const Target& target) {
  // The last passes are those of the AMD back end. Two leave only the control flow that meeting points are ordered by,
  // and `sink` moves a read into the branch that uses it, so that the other threads have no race.
  std::string passes = "default<O2>,function(lower-switch,fix-irreducible,sink)";
  // <hipshift/tensor/chained.h> asks for one more round by a call through a pointer, which is a switch by now.
  if (llvm::any_of(*module,
                   [](const llvm::Function& each) { return each.getName().contains("6tensor4held11linkOfChain"); }))
    passes.insert(0, "thinlto-pre-link<O2>,");
  const std::string arch(target.arch);
  const auto optimize = [&] {
    runPasses(*module, passes.c_str(), machineFor("amdgcn-amd-amdhsa", arch));
    dropAssumptions(*module);
  };
  if (settings().cacheFolder.empty()) {
    optimize();
    return module;
  }
  const std::string bitcode =
      cached(cacheKeyOf(*module, passes + arch + llvm::join(llvm::to_vector_of<llvm::StringRef>(kOptions), " ")), [&] {
        optimize();
        return bitcodeOf(*module);
      });
  auto optimized = llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, "kernel"), module->getContext());
  if (!optimized) stop("cannot compile a kernel: " + toString(optimized.takeError()));
  return std::move(*optimized);
}

void* compileForCpu(llvm::Function& entry) {
  llvm::Module& module = *entry.getParent();
  module.setTargetTriple(llvm::Triple(kHostTriple));
  // Not the host's own model: AVX-512's bfloat16 conversion flushes denormals.
  const bool modern = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const std::string processor = modern ? "x86-64-v3" : "x86-64";
  // Hoisting takes time with the square of a loop's blocks, and each checked access adds some.
  constexpr size_t kMostBlocksToHoist = 4000;
  const bool isHuge = llvm::any_of(module, [](const llvm::Function& each) { return each.size() > kMostBlocksToHoist; });
  const char* passes =
      isHuge ? "always-inline,function(early-cse)" : "always-inline,function(early-cse<memssa>,loop-mssa(licm))";
  const std::string key = cacheKeyOf(module, passes + processor);
  static auto& loaded = *new std::map<std::string, LLVMOrcExecutorAddress>;
  LLVMOrcExecutorAddress& address = loaded[key];
  if (address != 0) return std::bit_cast<void*>(address);

  const std::string name = "kernel" + key;
  const std::string object = cached(key, [&] {
    entry.setName(name);
    if (llvm::verifyModule(module, &llvm::errs())) stop("cannot compile a kernel: the simulator made invalid code");
    LLVMTargetMachineRef machine = machineFor(kHostTriple, processor);
    runPasses(module, passes, machine);
    char* problem = nullptr;
    LLVMMemoryBufferRef emitted = nullptr;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, llvm::wrap(&module), LLVMObjectFile, &problem, &emitted) != 0) {
      stop(problem);
    }
    return std::unique_ptr<llvm::MemoryBuffer>(llvm::unwrap(emitted))->getBuffer().str();
  });

  static LLVMOrcLLJITRef loader = createLoader();
  check(LLVMOrcLLJITAddObjectFile(loader, LLVMOrcLLJITGetMainJITDylib(loader),
                                  llvm::wrap(llvm::MemoryBuffer::getMemBufferCopy(object).release())));
  check(LLVMOrcLLJITLookup(loader, &address, name.c_str()));
  return std::bit_cast<void*>(address);
}

}  // namespace hipshift::sim
