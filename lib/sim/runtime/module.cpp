// Modules, whose device code the program loads while it runs.
#include <dlfcn.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "sim/runtime/api.h"
#include "sim/runtime/registry.h"

using namespace hipshift::sim;

// Tells <hipshift/libraries/rtc.h> that it must ask for the simulator's code, and whom.
extern "C" [[gnu::visibility("default")]] const char* hipshiftSimCommand();

const char* hipshiftSimCommand() {
  static const std::string kCommand = [] {
    Dl_info library{};
    dladdr(&kTargets, &library);
    std::error_code failure;
    const auto beside = std::filesystem::canonical(library.dli_fname, failure).parent_path() / "../../bin/hipshift";
    return std::filesystem::exists(beside, failure) ? beside.string() : "hipshift";
  }();
  return kCommand.c_str();
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  if (module == nullptr || image == nullptr) return report(hipErrorInvalidValue);
  void* loaded = loadModule(static_cast<const char*>(image));
  return loaded != nullptr ? answer(module, static_cast<hipModule_t>(loaded)) : report(hipErrorInvalidImage);
}

// ROCm ignores the options too.
hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned /*count*/, hipJitOption* /*options*/,
                               void** /*values*/) {
  return hipModuleLoadData(module, image);
}

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  if (path == nullptr) return report(hipErrorInvalidValue);
  std::ifstream file(path, std::ios::binary);
  if (!file) return report(hipErrorFileNotFound);
  const std::string image(std::istreambuf_iterator<char>(file), {});
  return hipModuleLoadData(module, image.c_str());
}

hipError_t hipModuleUnload(hipModule_t module) { return report(unloadModule(module) ? hipSuccess : hipErrorNotFound); }

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
  if (name == nullptr) return report(hipErrorInvalidValue);
  const void* handle = kernelOfModule(module, name);
  return handle != nullptr ? answer(function, static_cast<hipFunction_t>(const_cast<void*>(handle)))
                           : report(hipErrorNotFound);
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* bytes, hipModule_t module, const char* name) {
  if (name == nullptr) return report(hipErrorInvalidValue);
  const std::span<std::byte> variable = variableOfModule(module, name);
  if (variable.empty()) return report(hipErrorNotFound);
  if (address != nullptr) *address = variable.data();
  if (bytes != nullptr) *bytes = variable.size();
  return report(hipSuccess);
}
