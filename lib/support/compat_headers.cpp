#include "support/compat_headers.h"

#include <fmt/core.h>

#include "support/resources.h"

namespace hipshift {
namespace {

std::string_view storedText(std::string_view name) { return resourceText(fmt::format("lib/compat/{}", name)); }

void setDefault(std::string& text, std::string_view macro, int value) {
  const std::string definition = fmt::format("#define {} ", macro);
  const size_t start = text.find(definition) + definition.size();
  text.replace(start, text.find('\n', start) - start, std::to_string(value));
}

}  // namespace

bool isCompatHeader(std::string_view name) { return name.starts_with(kCompatFolder) && !storedText(name).empty(); }

std::string movedCompatHeader(std::string_view name) {
  if (!name.starts_with(kCompatFolder) || isCompatHeader(name)) return {};
  for (const std::string_view folder : {"language", "libraries", "math", "memory", "runtime", "tensor", "torch",
                                        "types", "warp", "float16", "groups", "cuda", "ptx"}) {
    std::string moved = fmt::format("{}{}/{}", kCompatFolder, folder, name.substr(kCompatFolder.size()));
    if (isCompatHeader(moved)) return moved;
  }
  return {};
}

void addWithIncludes(std::string_view name, std::set<std::string>& headers) {
  if (!isCompatHeader(name) || !headers.emplace(name).second) return;
  const std::string_view text = storedText(name);
  constexpr std::string_view kInclude = "\n#include <";
  for (size_t at = text.find(kInclude); at != std::string_view::npos; at = text.find(kInclude, at)) {
    at += kInclude.size();
    addWithIncludes(text.substr(at, text.find('>', at) - at), headers);
  }
}

std::string compatHeaderText(std::string_view name, const Options& options) {
  std::string text(storedText(name));
  if (name == "hipshift/virtual_device.h") {
    setDefault(text, "HIPSHIFT_VIRTUAL_ARCH", options.cudaArch * 10);
    setDefault(text, "HIPSHIFT_CUDA_VERSION", (options.cudaVersion.major * 1000) + (options.cudaVersion.minor * 10));
    setDefault(text, "HIPSHIFT_CUDA_MAJOR", options.cudaVersion.major);
    setDefault(text, "HIPSHIFT_CUDA_MINOR", options.cudaVersion.minor);
  }
  return text;
}

}  // namespace hipshift
