// The device code of one translation unit, or of all those built with -fgpu-rdc.
//
// It arrives as bitcode from the HIP compiler's front end, with the device libraries linked in. A kernel is compiled
// when it is first needed: LLVM optimises it for the AMD target, as the HIP compiler would, and only then is it
// rewritten for the CPU (see lowering.h). Device variables are allocated once and shared by the kernels.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/machine/kernel.h"

namespace llvm {
class Constant;
class Function;
class GlobalVariable;
class Module;
}  // namespace llvm

namespace hipshift::sim {

class Program {
 public:
  Program(const Target& target, std::span<const std::string_view> bitcodes);
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  // By mangled name. Null or empty if there is none.
  const Kernel* kernel(const std::string& name);
  std::span<std::byte> variable(const std::string& name);
  [[nodiscard]] std::vector<std::string> managedVariables() const;

 private:
  void compile(const llvm::Function& source, Kernel& kernel);
  std::byte* storageOf(llvm::GlobalVariable& variable);
  llvm::Constant* withAddresses(llvm::Constant* value);
  void write(llvm::Constant* value, std::byte* to);
  void placeVariables(llvm::Module& module);

  const Target& target_;
  std::unique_ptr<llvm::Module> module_;
  std::map<std::string, Kernel> kernels_;
  std::map<const llvm::GlobalVariable*, std::byte*> storage_;
};

}  // namespace hipshift::sim
