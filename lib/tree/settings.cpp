#include "tree/settings.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <nlohmann/json.hpp>

#include "edit/finding_kinds.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json_reader.h"
#include "support/paths.h"

namespace hipshift {
namespace {

using Text = const std::string&;

Version versionFrom(Text value) {
  const auto version = parseVersion(value);
  if (!version || version->major > 1000 || version->minor > 99)
    throw Error(fmt::format("\"{}\" is not a version such as 2.11", value));
  return *version;
}

void setTargets(Request& request, Text value, Text /*folder*/) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(value, names, ",; ");
  if (names.empty()) throw Error("no GPU is named");
  request.options.targets.clear();
  for (const llvm::StringRef name : names) {
    const bool plain = llvm::all_of(
        name, [](char character) { return llvm::isAlnum(character) || llvm::is_contained(":+-", character); });
    if (!name.starts_with("gfx") || !plain)
      throw Error(fmt::format("\"{}\" is not an AMD GPU such as gfx942", name.str()));
    request.options.targets.push_back(name.str());
  }
}

void setCudaArch(Request& request, Text value, Text /*folder*/) {
  llvm::StringRef text = value;
  text.consume_front("sm_");
  std::string digits = text.str();
  std::erase(digits, '.');
  int& arch = request.options.cudaArch;
  if (llvm::StringRef(digits).getAsInteger(10, arch) || arch < 30 || arch > 299) {
    throw Error(fmt::format("\"{}\" is not a compute capability such as 80", value));
  }
}

constexpr std::array<std::string_view, 3> kWarpNames = {"auto", "32", "native"};

void setWarp(Request& request, Text value, Text /*folder*/) {
  const auto* const found = std::ranges::find(kWarpNames, value);
  if (found == kWarpNames.end()) throw Error(fmt::format("\"{}\" is not auto, 32 or native", value));
  request.options.warp = static_cast<WarpChoice>(found - kWarpNames.begin());
}

std::pair<std::string, std::string> splitPair(Text value, std::string_view form) {
  const auto [left, right] = llvm::StringRef(value).rsplit('=');
  if (left.empty() || right.empty()) throw Error(fmt::format("\"{}\" is not of the form {}", value, form));
  return {left.str(), right.str()};
}

void addReplacement(Request& request, Text value, Text /*folder*/) {
  const auto [cuda, hip] = splitPair(value, "CUDA-FILE=HIP-FILE");
  request.replacements[joinPaths(request.root, cuda)] = joinPaths(request.root, hip);
}

void addTargetLimit(Request& request, Text value, Text folder) {
  const auto [pattern, targets] = splitPair(value, "PATTERN=GPU,...");
  Request limited;
  setTargets(limited, targets, folder);
  request.targetLimits[pattern] = limited.options.targets;
}

void addSuppression(Request& request, Text code, std::vector<std::string> files) {
  if (findingKind(code) == nullptr) throw Error(fmt::format("no finding has the code \"{}\"", code));
  request.suppressions.push_back({code, std::move(files)});
}

const std::array kSettings = {
    Setting{"torch", "--torch",
            [](Request& request, Text value, Text) {
              request.options.torch = versionFrom(value);
              request.torchOrigin = "as asked";
            }},
    Setting{"rocm", "--rocm-version",
            [](Request& request, Text value, Text) { request.options.rocm = versionFrom(value); }},
    Setting{"cuda-version", "--cuda-version",
            [](Request& request, Text value, Text) { request.options.cudaVersion = versionFrom(value); }},
    Setting{"cuda-arch", "--cuda-arch", setCudaArch},
    Setting{"warp", "--warp", setWarp},
    Setting{"arch", "--arch", setTargets},
    Setting{"include", "-I",
            [](Request& request, Text value, Text folder) {
              request.options.includeFolders.push_back(realPath(joinPaths(folder, value)));
            }},
    Setting{"define", "-D", [](Request& request, Text value, Text) { request.options.defines.push_back(value); }},
    Setting{
        "mappings", "--mappings",
        [](Request& request, Text value, Text folder) { request.mappingFiles.push_back(joinPaths(folder, value)); }},
    Setting{"exclude", "--exclude", [](Request& request, Text value, Text) { request.excluded.push_back(value); }},
    Setting{"replace", "--replace", addReplacement},
    Setting{"only-for", "--only-for", addTargetLimit},
    Setting{"suppress", "--suppress", [](Request& request, Text value, Text) { addSuppression(request, value, {}); }},
};

std::string scalarText(const nlohmann::json& value) {
  if (value.is_string()) return value.get<std::string>();
  // As a number, PyTorch 2.10 would read as 2.1.
  if (value.is_number_float()) throw Error("write a version in quotes");
  if (!value.is_number()) throw Error("expected a string");
  return value.dump();
}

std::string listText(const nlohmann::json& value) {
  if (!value.is_array()) return scalarText(value);
  std::string text;
  for (const nlohmann::json& item : value) text += scalarText(item) + ',';
  return text;
}

void applyValue(const Setting& setting, const nlohmann::json& value, Text folder, Request& request) {
  if (setting.key == "arch") {
    setting.apply(request, listText(value), folder);
  } else if (value.is_array()) {
    for (const nlohmann::json& item : value) applyValue(setting, item, folder, request);
  } else if (value.is_object() && setting.key == "suppress") {
    const JsonObject suppression(value, "an item", {"code", "files"});
    addSuppression(request, suppression.requiredString("code"), suppression.strings("files"));
  } else if (value.is_object() && (setting.key == "replace" || setting.key == "only-for")) {
    for (const auto& item : value.items()) setting.apply(request, item.key() + '=' + listText(item.value()), folder);
  } else {
    setting.apply(request, scalarText(value), folder);
  }
}

}  // namespace

std::span<const Setting> settings() { return kSettings; }

void applyConfig(const nlohmann::json& config, const std::string& origin, const std::string& folder, Request& request) {
  const JsonObject object(config, origin,
                          {"$schema", "version", "torch", "rocm", "cuda-version", "cuda-arch", "warp", "arch",
                           "include", "define", "mappings", "exclude", "replace", "only-for", "suppress"});
  if (object.has("version")) object.requireVersion(kConfigFormatVersion);
  for (const Setting& setting : kSettings) {
    try {
      if (const nlohmann::json* value = object.find(setting.key)) applyValue(setting, *value, folder, request);
    } catch (const Error& error) {
      object.fail(fmt::format("\"{}\": {}", setting.key, error.what()));
    }
  }
}

void applyConfigFile(const std::string& path, Request& request) {
  applyConfig(parseJson(readFile(path), path), path, parentOf(path), request);
}

nlohmann::json describeSettings(const Request& request) {
  const Options& options = request.options;
  nlohmann::json result = {{"torch", options.torch.text()},
                           {"rocm", options.rocm.text()},
                           {"cuda-version", options.cudaVersion.text()},
                           {"cuda-arch", options.cudaArch},
                           {"warp", kWarpNames.at(static_cast<size_t>(options.warp))},
                           {"arch", options.targets}};
  const auto relative = [&](Text path) { return relativePath(path, request.root); };
  for (Text folder : options.includeFolders) result["include"].push_back(relative(folder));
  for (Text define : options.defines) result["define"].push_back(define);
  for (Text file : request.mappingFiles) result["mappings"].push_back(relative(file));
  for (Text pattern : request.excluded) result["exclude"].push_back(pattern);
  for (const auto& [cuda, hip] : request.replacements) result["replace"][relative(cuda)] = relative(hip);
  for (const auto& [pattern, targets] : request.targetLimits) result["only-for"][pattern] = targets;
  for (const auto& [code, files] : request.suppressions)
    result["suppress"].push_back({{"code", code}, {"files", files}});
  return result;
}

}  // namespace hipshift
