#include "tree/manifest.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <nlohmann/json.hpp>

#include "report/json_report.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

// JSON holds only UTF-8, and a file's name may be in any encoding.
std::string encodePath(const std::string& path) {
  return asValidUtf8(path) == path && !path.starts_with("hex:") ? path : "hex:" + llvm::toHex(path);
}

std::string decodePath(const std::string& text) {
  std::string path;
  return text.starts_with("hex:") && llvm::tryGetFromHex(text.substr(4), path) ? path : text;
}

}  // namespace

bool staysInside(std::string_view path) {
  return !path.empty() && !path.starts_with('/') && path.find('\0') == std::string_view::npos &&
         joinPaths("/", path) == fmt::format("/{}", path);
}

Manifest readManifest(const std::string& folder) {
  const std::string path = joinPaths(folder, kManifestName);
  if (!stampOf(path)) return {};
  try {
    const nlohmann::json content = nlohmann::json::parse(readFile(path));
    if (content.at("version").get<int>() > kManifestFormatVersion)
      throw Error(path + " was written by a newer hipshift");
    Manifest manifest{decodePath(content.at("root")), content.at("settings").dump(), content.at("treeKey")};
    for (const auto& [name, entry] : content.at("outputs").items()) {
      const std::string output = decodePath(name);
      if (!staysInside(output)) continue;
      ManifestEntry& read =
          manifest.outputs[output] = {decodePath(entry.value("from", "")), entry.at("hash"), entry.value("key", "")};
      if (read.source.empty()) continue;
      read.outcome = fileOutcomeFromJson(entry);
      read.outcome.output = output;
    }
    return manifest;
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

// An output a line, so that a committed manifest makes short diffs.
std::string manifestText(const Manifest& manifest) {
  std::string text = fmt::format(
      "{{\n  \"version\": {},\n  \"root\": {},\n  \"settings\": {},\n  \"treeKey\": \"{}\",\n  \"outputs\": {{",
      kManifestFormatVersion, jsonText(encodePath(manifest.root)), manifest.settings, manifest.treeKey);
  const char* separator = "\n";
  for (const auto& [output, entry] : manifest.outputs) {
    nlohmann::json record = nlohmann::json::object();
    if (!entry.source.empty()) {
      record = toJson(entry.outcome);
      record.erase("output");
      record["from"] = encodePath(entry.source);
      record["key"] = entry.key;
    }
    record["hash"] = entry.hash;
    text +=
        fmt::format("{}    {}: {}", std::exchange(separator, ",\n"), jsonText(encodePath(output)), jsonText(record));
  }
  return text + "\n  }\n}\n";
}

}  // namespace hipshift
