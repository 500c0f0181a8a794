#include "tree/settings.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/TargetParser/TargetParser.h>

#include <array>
#include <nlohmann/json.hpp>

#include "edit/finding_kinds.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json_reader.h"
#include "support/paths.h"
#include "tree/repository.h"

namespace hipshift {
namespace {

using Text = const std::string&;
using Origin = const SettingOrigin&;

Version versionFrom(Text value) {
  const auto version = parseVersion(value);
  if (!version || version->major > 1000 || version->minor > 99)
    throw Error(fmt::format("\"{}\" is not a version such as 2.11", value));
  return *version;
}

// A processor that LLVM knows, and after it any features, as in gfx90a:xnack+.
bool isGpu(llvm::StringRef name) {
  const auto [processor, features] = name.split(':');
  const auto isFeature = [](llvm::StringRef feature) {
    return llvm::is_contained({"xnack+", "xnack-", "sramecc+", "sramecc-"}, feature);
  };
  return processor.starts_with("gfx") && llvm::AMDGPU::parseArchAMDGCN(processor) != llvm::AMDGPU::GK_NONE &&
         (processor == name || llvm::all_of(llvm::split(features, ':'), isFeature));
}

void setTargets(Request& request, Text value, Origin /*origin*/) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(value, names, ",; ");
  if (names.empty()) throw Error("no GPU is named");
  request.options.targets.clear();
  for (const llvm::StringRef name : names) {
    if (!isGpu(name)) throw Error(fmt::format("\"{}\" is not an AMD GPU such as gfx942", name.str()));
    request.options.targets.push_back(name.str());
  }
}

void setCudaArch(Request& request, Text value, Origin /*origin*/) {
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

void setWarp(Request& request, Text value, Origin /*origin*/) {
  const auto* const found = std::ranges::find(kWarpNames, value);
  if (found == kWarpNames.end()) throw Error(fmt::format("\"{}\" is not auto, 32 or native", value));
  request.options.warp = static_cast<WarpChoice>(found - kWarpNames.begin());
}

void setPorts(Request& request, Text value, Origin /*origin*/) {
  if (value != "use" && value != "ignore") throw Error(fmt::format("\"{}\" is not use or ignore", value));
  request.options.ports = value == "use" ? PortChoice::Use : PortChoice::Ignore;
}

std::pair<std::string, std::string> splitPair(Text value, std::string_view form) {
  const auto [left, right] = llvm::StringRef(value).rsplit('=');
  if (left.empty() || right.empty()) throw Error(fmt::format("\"{}\" is not of the form {}", value, form));
  return {left.str(), right.str()};
}

std::string patternFromRoot(Text pattern, Origin origin, const Request& request) {
  if (origin.tree == request.root || pattern.starts_with('/')) return pattern;
  return relativePath(origin.tree, request.root) + '/' + pattern;
}

void addReplacement(Request& request, Text value, Origin origin) {
  const auto [cuda, hip] = splitPair(value, "CUDA-FILE=HIP-FILE");
  request.replacements[joinPaths(origin.tree, cuda)] = joinPaths(origin.tree, hip);
}

void addTargetLimit(Request& request, Text value, Origin origin) {
  const auto [pattern, targets] = splitPair(value, "PATTERN=GPU,...");
  Request limited;
  setTargets(limited, targets, origin);
  std::vector<std::string>& allowed = request.targetLimits[patternFromRoot(pattern, origin, request)];
  allowed.clear();
  for (Text target : limited.options.targets) allowed.push_back(target.substr(0, target.find(':')));
}

void addSuppression(Request& request, Text code, std::vector<std::string> files) {
  if (findingKind(code) == nullptr) throw Error(fmt::format("no finding has the code \"{}\"", code));
  request.suppressions.push_back({code, std::move(files)});
}

const std::array kSettings = {
    Setting{"torch", "--torch",
            [](Request& request, Text value, Origin) {
              request.options.torch = versionFrom(value);
              request.torchOrigin = "as asked";
            }},
    Setting{"rocm", "--rocm-version",
            [](Request& request, Text value, Origin) {
              request.options.rocm = versionFrom(value);
              request.rocmOrigin = "as asked";
            }},
    Setting{"cuda-version", "--cuda-version",
            [](Request& request, Text value, Origin) { request.options.cudaVersion = versionFrom(value); }},
    Setting{"cuda-arch", "--cuda-arch", setCudaArch},
    Setting{"warp", "--warp", setWarp},
    Setting{"ports", "--ports", setPorts},
    Setting{"arch", "--arch", setTargets},
    Setting{"include", "-I",
            [](Request& request, Text value, Origin origin) {
              request.options.includeFolders.push_back(realPath(joinPaths(origin.folder, value)));
            }},
    Setting{"define", "-D", [](Request& request, Text value, Origin) { defineMacro(request.options, value); }},
    Setting{"undefine", "-U", [](Request& request, Text value, Origin) { undefineMacro(request.options, value); }},
    Setting{"mappings", "--mappings",
            [](Request& request, Text value, Origin origin) {
              request.mappingFiles.push_back(joinPaths(origin.folder, value));
            }},
    Setting{"exclude", "--exclude",
            [](Request& request, Text value, Origin origin) {
              request.excluded.push_back(patternFromRoot(value, origin, request));
            }},
    Setting{"replace", "--replace", addReplacement},
    Setting{"only-for", "--only-for", addTargetLimit},
    Setting{"suppress", "--suppress", [](Request& request, Text value, Origin) { addSuppression(request, value, {}); }},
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

void applyValue(const Setting& setting, const nlohmann::json& value, Origin origin, Request& request) {
  if (setting.key == "arch") {
    setting.apply(request, listText(value), origin);
  } else if (value.is_array()) {
    for (const nlohmann::json& item : value) applyValue(setting, item, origin, request);
  } else if (value.is_object() && setting.key == "suppress") {
    const JsonObject suppression(value, "an item", {"code", "files"});
    std::vector<std::string> files = suppression.strings("files");
    for (std::string& pattern : files) pattern = patternFromRoot(pattern, origin, request);
    addSuppression(request, suppression.requiredString("code"), std::move(files));
  } else if (value.is_object() && (setting.key == "replace" || setting.key == "only-for")) {
    for (const auto& item : value.items()) setting.apply(request, item.key() + '=' + listText(item.value()), origin);
  } else {
    setting.apply(request, scalarText(value), origin);
  }
}

}  // namespace

std::span<const Setting> settings() { return kSettings; }

void applyConfig(const nlohmann::json& config, const std::string& origin, const std::string& folder, Request& request) {
  const JsonObject object(config, origin,
                          {"$schema", "version", "torch", "rocm", "cuda-version", "cuda-arch", "warp", "ports", "arch",
                           "include", "define", "undefine", "mappings", "exclude", "replace", "only-for", "suppress"});
  if (object.has("version")) object.requireVersion(kConfigFormatVersion);
  for (const Setting& setting : kSettings) {
    try {
      if (const nlohmann::json* value = object.find(setting.key))
        applyValue(setting, *value, {folder, folder}, request);
    } catch (const Error& error) {
      object.fail(fmt::format("\"{}\": {}", setting.key, error.what()));
    }
  }
}

void applyConfigFile(const std::string& path, Request& request) {
  applyConfig(parseJson(readFile(path), path), path, parentOf(path), request);
}

std::string findConfigFile(const std::string& folder) {
  for (std::string above = folder; !above.empty(); above = parentOf(above)) {
    if (llvm::sys::fs::exists(joinPaths(above, kConfigName))) return joinPaths(above, kConfigName);
    if (isRepository(above)) break;
  }
  return {};
}

void defineMacro(Options& options, const std::string& definition) {
  std::erase(options.undefines, definition.substr(0, definition.find_first_of("=(")));
  options.defines.push_back(definition);
}

void undefineMacro(Options& options, const std::string& name) {
  const auto isNamePart = [](char character) { return llvm::isAlnum(character) || character == '_'; };
  if (name.empty() || !llvm::all_of(name, isNamePart)) throw Error(fmt::format("\"{}\" is not a macro's name", name));
  std::erase_if(options.defines, [&](Text define) { return define.substr(0, define.find_first_of("=(")) == name; });
  if (!llvm::is_contained(options.undefines, name)) options.undefines.push_back(name);
}

nlohmann::json describeSettings(const Request& request) {
  const Options& options = request.options;
  nlohmann::json result = {{"torch", options.torch.text()},
                           {"rocm", options.rocm.text()},
                           {"cuda-version", options.cudaVersion.text()},
                           {"cuda-arch", options.cudaArch},
                           {"warp", kWarpNames.at(static_cast<size_t>(options.warp))},
                           {"arch", options.targets}};
  if (options.ports != PortChoice::Unstated) result["ports"] = options.ports == PortChoice::Use ? "use" : "ignore";
  const auto relative = [&](Text path) { return relativePath(path, request.root); };
  for (Text folder : options.includeFolders) result["include"].push_back(relative(folder));
  for (Text define : options.defines) result["define"].push_back(define);
  for (Text name : options.undefines) result["undefine"].push_back(name);
  for (Text file : request.mappingFiles) result["mappings"].push_back(relative(file));
  for (Text pattern : request.excluded) result["exclude"].push_back(pattern);
  for (const auto& [cuda, hip] : request.replacements) result["replace"][relative(cuda)] = relative(hip);
  for (const auto& [pattern, targets] : request.targetLimits) result["only-for"][pattern] = targets;
  for (const auto& [code, files] : request.suppressions)
    result["suppress"].push_back({{"code", code}, {"files", files}});
  return result;
}

}  // namespace hipshift
