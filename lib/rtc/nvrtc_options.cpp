#include "rtc/nvrtc_options.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include "support/error.h"

namespace hipshift::rtc {
namespace {

using llvm::StringRef;

// Each option has a long and a short name. Those of the last two lists only concern NVIDIA's tools, or ask for what
// Clang does anyway. Relocatable code is linked at once, so a call into another program fails there.
constexpr StringRef kWithValue =
    "arch gpu-architecture D define-macro U undefine-macro I include-path include pre-include std ftz fmad prec-div "
    "prec-sqrt Xptxas ptxas-options rdc relocatable-device-code";
constexpr StringRef kIdleWithValue =
    "dopt Ofc Ofast-compile maxrregcount modify-stack-limit jtd jump-table-density device-stack-protector "
    "frandom-seed builtin-move-forward builtin-initializer-list create-pch use-pch pch-dir pch-verbose pch-messages "
    "instantiate-templates-in-pch opt-info optimization-info diag-error diag-suppress diag-warn brief-diag "
    "brief-diagnostics time split-compile fdevice-time-trace";
constexpr StringRef kIdle =
    "dw device-w ewp extensible-whole-program lineinfo generate-line-info extra-device-vectorization no-cache pch "
    "restrict device-float128 err-no display-error-number no-err-no no-display-error-number minimal";

bool isIn(StringRef name, StringRef list) { return llvm::is_contained(llvm::split(list, ' '), name); }

class Reader {
 public:
  void takeSwitch(StringRef name) {
    if (name == "use_fast_math") {
      // Not -ffast-math, which also assumes that there is no NaN or infinity. The finer options win over this one.
      CommandLine& flags = options.compilerFlags;
      flags.insert(flags.begin(), {"-fgpu-flush-denormals-to-zero", "-fno-hip-fp32-correctly-rounded-divide-sqrt",
                                   "-fgpu-approx-transcendentals", "-DHIPSHIFT_FAST_DIVISION"});
      options.dividesFast = true;
    } else if (isIn(name, "w disable-warnings")) {
      add("-w");
    } else if (isIn(name, "default-device device-as-default-execution-space")) {
      options.isDeviceByDefault = true;
    } else if (isIn(name, "dc device-c")) {
      define("__CUDACC_RDC__");
    } else if (isIn(name, "G device-debug")) {
      define("__CUDACC_DEBUG__");
    } else if (name == "device-int128") {
      define("__CUDACC_RTC_INT128__");
    } else if (name == "no-source-include") {
      options.searchesSourceFolder = false;
    } else if (isIn(name, "dlto dlink-time-opt gen-opt-lto optix-ir")) {
      throw Error("it asks for NVIDIA's intermediate code, which an AMD GPU cannot load");
    } else if (!isIn(name, kIdle)) {
      throw Error("it is not one of NVRTC's that hipshift knows");
    }
  }

  void takeValue(StringRef name, StringRef value) {
    if (isIn(name, "arch gpu-architecture")) {
      options.cudaArch = archOf(value);
    } else if (isIn(name, "D define-macro")) {
      define(value.split('\n').first);
    } else if (isIn(name, "U undefine-macro")) {
      undefine(value.split('\n').first);
    } else if (isIn(name, "I include-path")) {
      options.includeFolders.push_back(value.str());
    } else if (isIn(name, "include pre-include")) {
      options.firstIncludes.push_back(value.str());
    } else if (isIn(name, "rdc relocatable-device-code")) {
      if (isTrue(value)) takeSwitch("dc");
    } else if (name == "std") {
      if (!isIn(value, "c++03 c++11 c++14 c++17 c++20")) throw Error("it names no standard that NVRTC has");
      add(value == "c++20" ? "-std=c++20" : "-std=c++17");  // ROCm's headers need C++17
    } else if (name == "ftz") {
      add(isTrue(value) ? "-fgpu-flush-denormals-to-zero" : "-fno-gpu-flush-denormals-to-zero");
      if (!isTrue(value)) add("-DHIPSHIFT_KEEP_SUBNORMALS");
    } else if (name == "fmad") {
      add(isTrue(value) ? "-ffp-contract=fast-honor-pragmas" : "-ffp-contract=off");
    } else if (name.starts_with("prec-")) {
      // Clang has one flag for both, so exactness wins.
      if (isTrue(value)) add("-fhip-fp32-correctly-rounded-divide-sqrt");
      if (isTrue(value) && name == "prec-div") add("-DHIPSHIFT_EXACT_DIVISION");
    } else if (isIn(name, "Xptxas ptxas-options") && llvm::Regex("(lcm|load-cache)[=, ]c[gv]").match(value)) {
      throw Error("it lets blocks see each other's writes, and Clang has no such flag; use __ldcg for those loads");
    }
  }

  NvrtcOptions options;

 private:
  void add(const char* flag) { options.compilerFlags.emplace_back(flag); }

  void define(StringRef definition) {
    const auto [head, body] = definition.split('=');
    // The empty line ends a body that ends in a backslash.
    undefine(head.split('(').first.trim()) +=
        fmt::format("#define {} {}\n\n", head.str(), definition.contains('=') ? body.str() : "1");
  }

  // Gives the list that the macro's directives belong in.
  std::string& undefine(StringRef macro) {
    const bool isSetting = macro.starts_with("_") || macro.starts_with("HIPSHIFT_") || macro == "NDEBUG";
    if (!isSetting) options.macros.insert(macro.str());
    return (isSetting ? options.settings : options.directives) += fmt::format("#undef {}\n", macro.str());
  }

  static bool isTrue(StringRef value) {
    if (!isIn(value, "true false 1 0")) throw Error("it takes true or false");
    return isIn(value, "true 1");
  }

  static int archOf(StringRef value) {
    int arch = 0;
    const bool hasKind = value.consume_front("sm_") || value.consume_front("compute_");
    if (!hasKind || value.rtrim("af").getAsInteger(10, arch) || arch < 30 || arch > 299)
      throw Error("it takes a device such as sm_80 or compute_80");
    return arch;
  }
};

}  // namespace

NvrtcOptions parseNvrtcOptions(const std::vector<std::string>& words) {
  Reader reader;
  for (auto next = words.begin(); next != words.end(); ++next) {
    const StringRef word = StringRef(*next).trim();
    if (word.empty()) continue;
    try {
      if (!word.starts_with("-")) throw Error("it does not start with a dash");
      const bool isJoined = word.size() > 2 && StringRef("DUI").contains(word[1]);
      const StringRef name =
          isJoined ? word.substr(1, 1)
                   : word.ltrim('-').take_until([](char letter) { return letter == '=' || letter == ' '; });
      StringRef value = word.substr(name.end() - word.begin()).ltrim();
      const bool hasValue = value.consume_front("=") || !value.empty();
      if (isIn(name, kWithValue) || isIn(name, kIdleWithValue)) {
        if (!hasValue && ++next == words.end()) throw Error("it needs a value");
        reader.takeValue(name, hasValue ? value : StringRef(*next));
      } else {
        reader.takeSwitch(hasValue ? word : name);
      }
    } catch (const Error& error) {
      throw Error(fmt::format("the option {} is refused: {}", word.str(), error.what()));
    }
  }
  return reader.options;
}

}  // namespace hipshift::rtc
