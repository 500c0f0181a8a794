#include "sim/runtime/registry.h"

#include <fmt/core.h>

#include <atomic>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "sim/image.h"
#include "sim/jit/program.h"
#include "sim/machine/fault.h"
#include "sim/machine/memory.h"
#include "sim/runtime/api.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

struct Unit {
  std::string_view bitcode;  // empty once its library is unloaded
  bool relocatable = false;
  Program* program = nullptr;
  std::map<std::string, std::byte*> managed;
};

struct Symbol {
  Unit* unit;
  std::string name;
};

struct Module {
  std::string bitcode;
  Unit unit;
  std::set<std::string> kernels;  // the address of a name is the kernel's handle
};

struct Registry {
  std::recursive_mutex mutex;
  const Target* target = nullptr;
  std::atomic<Version> rocm{Version{HIP_VERSION_MAJOR, HIP_VERSION_MINOR}};  // until a unit gives its own
  std::deque<Unit> units;
  std::deque<Program> programs;
  std::unordered_map<const void*, std::unique_ptr<Module>> modules;
  std::unordered_map<const void*, Symbol> kernels;
  std::unordered_map<const void*, Symbol> variables;
};

Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

const Target& chooseTarget(std::string_view fallback) {
  const std::scoped_lock lock(registry().mutex);
  const Target*& target = registry().target;
  if (target != nullptr) return *target;
  const std::string_view arch = settings().arch.empty() ? fallback : settings().arch;
  target = findTarget(arch);
  if (target == nullptr) stop(fmt::format("the target {} is not simulated", arch));
  return *target;
}

Unit readImage(const char* image) {
  while (true) {
    ImageHeader header;
    std::memcpy(&header, image, sizeof header);
    image += sizeof header;
    if (header.magic != kImageMagic) stop("an object file was not compiled by hipshift-sim-cxx");
    if (header.bitcodeBytes == 0) stop(fmt::format("the program was not compiled for {}", activeTarget().arch));
    if (chooseTarget(header.arch.data()).arch == header.arch.data()) {
      registry().rocm = header.rocm;
      return {.bitcode = {image, header.bitcodeBytes}, .relocatable = header.relocatable != 0, .managed = {}};
    }
    image += header.bitcodeBytes;
  }
}

Program& programOf(Unit& unit) {
  if (unit.program != nullptr) return *unit.program;
  std::vector<Unit*> linked;
  std::vector<std::string_view> bitcodes;
  for (Unit& other : registry().units) {
    const bool links = unit.relocatable && other.relocatable && other.program == nullptr && !other.bitcode.empty();
    if (&other != &unit && !links) continue;
    linked.push_back(&other);
    bitcodes.push_back(other.bitcode);
  }
  Program& program = registry().programs.emplace_back(activeTarget(), bitcodes);
  for (Unit* other : linked) {
    other->program = &program;
    // Device code reaches a managed variable through a pointer of that name.
    for (const auto& [name, storage] : other->managed) {
      const std::span<std::byte> pointer = program.variable(name);
      if (!pointer.empty()) std::memcpy(pointer.data(), static_cast<const void*>(&storage), sizeof storage);
    }
  }
  return program;
}

Module* findModule(const void* handle) {
  const auto found = registry().modules.find(handle);
  return found != registry().modules.end() ? found->second.get() : nullptr;
}

// No host code registers a module's managed variables. Each is a pointer, and beside it its first value.
void placeManagedVariables(Unit& unit) {
  for (const std::string& name : unit.program->managedVariables()) {
    const std::span<std::byte> initial = unit.program->variable(name + ".managed");
    std::byte*& storage = unit.managed[name] = allocateOrStop(initial.size(), MemoryKind::ManagedVariable);
    std::memcpy(storage, initial.data(), initial.size());
    std::memcpy(unit.program->variable(name).data(), static_cast<const void*>(&storage), sizeof storage);
  }
}

}  // namespace

const Target& activeTarget() { return chooseTarget(kDefaultArch); }

Version activeRocm() { return registry().rocm; }

const Kernel* findKernel(const void* handle) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().kernels.find(handle);
  return found != registry().kernels.end() ? programOf(*found->second.unit).kernel(found->second.name) : nullptr;
}

std::span<std::byte> findVariable(const void* symbol) {
  const std::scoped_lock lock(registry().mutex);
  if (const auto found = registry().variables.find(symbol); found != registry().variables.end()) {
    return programOf(*found->second.unit).variable(found->second.name);
  }
  const auto managed = findAllocation(symbol);
  if (managed && managed->base == symbol && managed->kind == MemoryKind::ManagedVariable) {
    return {managed->base, managed->size};
  }
  return {};
}

void* loadModule(const char* image) {
  const std::scoped_lock lock(registry().mutex);
  ImageHeader header;
  if (std::strncmp(image, kImageMagic.data(), kImageMagic.size()) != 0) return nullptr;
  std::memcpy(&header, image, sizeof header);
  if (activeTarget().arch != header.arch.data()) return nullptr;
  auto module = std::make_unique<Module>(std::string(image + sizeof header, header.bitcodeBytes));
  const std::string_view bitcode = module->unit.bitcode = module->bitcode;
  module->unit.program = &registry().programs.emplace_back(activeTarget(), std::span(&bitcode, 1));
  placeManagedVariables(module->unit);
  void* handle = module.get();
  registry().modules.emplace(handle, std::move(module));
  return handle;
}

// Its compiled kernels stay, since a launch may be pending.
bool unloadModule(const void* module) {
  const std::scoped_lock lock(registry().mutex);
  const Module* found = findModule(module);
  if (found == nullptr) return false;
  for (const std::string& name : found->kernels) registry().kernels.erase(&name);
  return registry().modules.erase(module) != 0;
}

const void* kernelOfModule(const void* module, const std::string& name) {
  const std::scoped_lock lock(registry().mutex);
  Module* found = findModule(module);
  if (found == nullptr || found->unit.program->kernel(name) == nullptr) return nullptr;
  const void* handle = &*found->kernels.insert(name).first;
  registry().kernels.emplace(handle, Symbol{&found->unit, name});
  return handle;
}

std::span<std::byte> variableOfModule(const void* module, const std::string& name) {
  const std::scoped_lock lock(registry().mutex);
  const Module* found = findModule(module);
  if (found == nullptr) return {};
  const auto managed = found->unit.managed.find(name);
  return managed != found->unit.managed.end() ? findVariable(managed->second) : found->unit.program->variable(name);
}

// The calls that Clang generates for each translation unit.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

struct FatBinary {
  std::uint32_t magic;
  std::uint32_t version;
  const char* image;
};

void* __hipRegisterFatBinary(const FatBinary* binary) {
  const std::scoped_lock lock(registry().mutex);
  return &registry().units.emplace_back(readImage(binary->image));
}

void __hipUnregisterFatBinary(void* unit) {
  const std::scoped_lock lock(registry().mutex);
  static_cast<Unit*>(unit)->bitcode = {};
  const auto belongs = [&](const auto& entry) { return entry.second.unit == unit; };
  std::erase_if(registry().kernels, belongs);
  std::erase_if(registry().variables, belongs);
}

int __hipRegisterFunction(void* unit, const void* handle, const char* name) {
  const std::scoped_lock lock(registry().mutex);
  registry().kernels.emplace(handle, Symbol{static_cast<Unit*>(unit), name});
  return 0;
}

void __hipRegisterVar(void* unit, const void* symbol, const char* name) {
  const std::scoped_lock lock(registry().mutex);
  registry().variables.emplace(symbol, Symbol{static_cast<Unit*>(unit), name});
}

void __hipRegisterManagedVar(void* unit, std::byte** pointer, const void* initial, const char* name, std::size_t size) {
  const std::scoped_lock lock(registry().mutex);
  if (*pointer == nullptr) {
    *pointer = allocateOrStop(size, MemoryKind::ManagedVariable);
    std::memcpy(*pointer, initial, size);
  }
  static_cast<Unit*>(unit)->managed[name] = *pointer;
}

}  // extern "C"
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace hipshift::sim
