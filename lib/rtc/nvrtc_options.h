// What NVRTC's options mean for the translation and for Clang.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/process.h"

namespace hipshift::rtc {

struct NvrtcOptions {
  std::optional<int> cudaArch;
  bool dividesFast = false;
  // -D and -U as directives, since a macro's body is code and must be translated with the source.
  std::string settings;  // for the macros that configure the toolkit's headers
  std::string directives;
  std::set<std::string> macros;  // those of `directives`
  std::vector<std::string> firstIncludes;
  std::vector<std::string> includeFolders;
  bool searchesSourceFolder = true;
  bool isDeviceByDefault = false;
  CommandLine compilerFlags;
};

// An option that is not NVRTC's, or whose effect Clang cannot give, is an Error.
NvrtcOptions parseNvrtcOptions(const std::vector<std::string>& words);

}  // namespace hipshift::rtc
