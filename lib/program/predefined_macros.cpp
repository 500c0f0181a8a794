#include "program/predefined_macros.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <array>

namespace hipshift {
namespace {

constexpr MacroState kUndefined{Truth::No, 0};
constexpr MacroState kUnknown{};

constexpr MacroState definedAs(MaybeInteger value) { return {Truth::Yes, value}; }

bool among(std::string_view name, std::initializer_list<std::string_view> names) {
  return llvm::is_contained(names, name);
}

std::optional<MacroState> amdMacro(std::string_view name, const ConditionSetting& setting, const Options& options) {
  const bool anyBuild = setting.build == Build::AnyAmd;
  const bool ignoresPorts = options.ports == PortChoice::Ignore;
  if (name == "USE_ROCM" && setting.usesTorch) return definedAs(1);
  if (!isHipsMacro(name)) {
    if (!isPortFlag(name) && !setting.ownPortFlags->contains(name)) return std::nullopt;
    const MacroState ofPort = anyBuild ? kUnknown : definedAs(1);
    return fromCommandLine(name, options).value_or(ignoresPorts ? kUndefined : ofPort);
  }
  if (ignoresPorts) return kUndefined;
  if (name == "__HIP_PLATFORM_AMD__") return definedAs(1);
  if (anyBuild || !name.starts_with("__HIP")) return kUnknown;
  return name != "__HIP_DEVICE_COMPILE__" || setting.build == Build::AmdDevice ? definedAs(1) : kUndefined;
}

std::optional<MacroState> virtualDeviceMacro(std::string_view name, Build build, const Options& options) {
  const Version toolkit = options.cudaVersion;
  if (name == "__CUDA_ARCH__") return build == Build::AmdDevice ? definedAs(options.cudaArch * 10) : kUndefined;
  if (among(name, {"CUDA_VERSION", "CUDART_VERSION"})) return definedAs((toolkit.major * 1000) + (toolkit.minor * 10));
  if (name == "__CUDACC_VER_MAJOR__") return definedAs(toolkit.major);
  if (name == "__CUDACC_VER_MINOR__") return definedAs(toolkit.minor);
  if (among(name, {"__CUDACC__", "__NVCC__"})) return build == Build::AmdDevice ? definedAs(1) : kUnknown;
  if (name.starts_with("__CUDA_ARCH_FEAT_") ||
      among(name, {"__CUDA_ARCH_SPECIFIC__", "__CUDA_ARCH_FAMILY_SPECIFIC__"})) {
    return kUndefined;
  }
  return std::nullopt;
}

// A translated file must be judged as its source was.
std::string_view nameInSource(std::string_view name) {
  return llvm::StringSwitch<std::string_view>(name)
      .Case("HIPSHIFT_CUDA_ARCH", "__CUDA_ARCH__")
      .Case("HIPSHIFT_NVCC", "__NVCC__")
      .Case("HIPSHIFT_CUDA_VERSION", "CUDART_VERSION")
      .Case("HIPSHIFT_INCLUDED_CUDA_VERSION", "CUDART_VERSION")
      .Case("HIPSHIFT_INCLUDED_CUDART_VERSION", "CUDART_VERSION")
      .Case("HIPSHIFT_CUDACC_VER_MAJOR", "__CUDACC_VER_MAJOR__")
      .Case("HIPSHIFT_CUDACC_VER_MINOR", "__CUDACC_VER_MINOR__")
      .Default(name);
}

}  // namespace

std::optional<MacroState> fromCommandLine(std::string_view name, const Options& options) {
  if (llvm::is_contained(options.undefines, name)) return kUndefined;
  for (const llvm::StringRef define : llvm::reverse(options.defines)) {
    const auto [defined, text] = define.split('=');
    if (defined != llvm::StringRef(name)) continue;
    int64_t value = 1;
    return definedAs(define.contains('=') && text.getAsInteger(0, value) ? std::nullopt : MaybeInteger(value));
  }
  return std::nullopt;
}

bool isHipsMacro(std::string_view name) {
  static constexpr std::array kPrefixes = {"__gfx",    "__GFX",       "__AMDGCN",    "__AMDGPU",
                                           "__amdgcn", "HIP_VERSION", "ROCM_VERSION"};
  return among(name, {"__HIP_PLATFORM_AMD__", "__HIPCC__", "__HIP__", "__HIP_DEVICE_COMPILE__"}) ||
         llvm::any_of(kPrefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

bool isPortFlag(std::string_view name) {
  if (name == "__HIP_PLATFORM_HCC__") return true;  // ROCm 6 stopped defining it
  const llvm::StringRef words = name;
  if (!words.ends_with("HIP") && !words.ends_with("ROCM") && !words.ends_with("_ENABLED")) return false;
  for (const llvm::StringRef platform : {"HIP", "ROCM"}) {
    for (const llvm::StringRef verb : {"USE_", "WITH_", "ENABLE_", "HAVE_", "HAS_", "IS_", "BUILD_", "BACKEND_"}) {
      if (words.ends_with((verb + platform).str())) return true;
    }
    const std::string enabled = (platform + "_ENABLED").str();
    if (words == enabled || words.ends_with("_" + enabled)) return true;
  }
  return false;
}

MacroState predefinedMacro(std::string_view name, const ConditionSetting& setting, const Options& options) {
  name = nameInSource(name);
  if (const auto state = amdMacro(name, setting, options)) return setting.build == Build::Nvidia ? kUndefined : *state;
  if (name == "CUDA_VERSION" && !setting.seesCudaVersion) return fromCommandLine(name, options).value_or(kUnknown);
  const bool onAmd = setting.build != Build::Nvidia;
  if (among(name, {"__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__"})) return onAmd ? kUndefined : kUnknown;
  if (const auto state = virtualDeviceMacro(name, setting.build, options); state && onAmd) {
    if (!setting.presentsVirtualDevice) return kUndefined;
    return setting.build == Build::AnyAmd ? kUnknown : *state;
  }
  if (setting.build == Build::AnyAmd) return kUnknown;
  if (const auto state = fromCommandLine(name, options)) return *state;
  // Findings are about a Linux build with the ordinary compiler.
  return among(name, {"_WIN32", "_WIN64", "WIN32", "WIN64", "_MSC_VER", "__APPLE__", "__QNX__", "__CUDACC_RTC__"})
             ? kUndefined
             : kUnknown;
}

}  // namespace hipshift
