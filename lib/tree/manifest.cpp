#include "tree/manifest.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <nlohmann/json.hpp>

#include "report/json_report.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

using nlohmann::json;

// JSON holds only UTF-8, and a file's name may be in any encoding.
std::string encodePath(const std::string& path) {
  return asValidUtf8(path) == path && !path.starts_with("hex:") ? path : "hex:" + llvm::toHex(path);
}

std::string decodePath(const std::string& text) {
  std::string path;
  return text.starts_with("hex:") && llvm::tryGetFromHex(text.substr(4), path) ? path : text;
}

ManifestEntry entryFrom(const json& record, const json& manifest, const std::string& lastSettings) {
  ManifestEntry entry{.source = decodePath(record.value("from", "")), .hash = record.at("hash")};
  if (entry.source.empty()) return entry;
  entry.key = record.value("key", "");
  entry.settings = record.contains("settings")
                       ? manifest.at("earlierSettings").at(record.at("settings").get<size_t>()).dump()
                       : lastSettings;
  for (const std::string& name : record.value("includes", std::vector<std::string>()))
    entry.includes.push_back(decodePath(name));
  entry.isIncludedOnly = record.value("includedOnly", false);
  entry.isNamed = record.value("named", false);
  entry.isShared = record.value("shared", false);
  entry.outcome = fileOutcomeFromJson(record);
  return entry;
}

json recordOf(const ManifestEntry& entry) {
  if (entry.source.empty()) return {{"hash", entry.hash}};
  json record = toJson(entry.outcome);
  record.erase("output");
  record["from"] = encodePath(entry.source);
  record["key"] = entry.key;
  record["hash"] = entry.hash;
  for (const std::string& name : entry.includes) record["includes"].push_back(encodePath(name));
  if (entry.isIncludedOnly) record["includedOnly"] = true;
  if (entry.isNamed) record["named"] = true;
  if (entry.isShared) record["shared"] = true;
  return record;
}

std::string inPlaceSettings(const json& content, const Manifest& manifest) {
  if (content.contains("inPlace")) return content.at("inPlace").is_null() ? "" : content.at("inPlace").dump();
  // Without the field, any manifest that stands among its sources may be that of a run in place.
  if (manifest.root != ".") return {};
  const auto hasSource = [](const auto& output) { return !output.second.source.empty(); };
  return std::ranges::any_of(manifest.outputs, hasSource) ? "{}" : manifest.settings;
}

Manifest parseManifest(std::string_view text, const std::string& origin) {
  try {
    const json content = json::parse(text);
    if (content.at("version").get<int>() > kManifestFormatVersion)
      throw Error(origin + " was written by a newer hipshift");
    Manifest manifest{.state = Manifest::State::Whole,
                      .root = decodePath(content.at("root")),
                      .settings = content.at("settings").dump(),
                      .treeKey = content.at("treeKey")};
    for (const auto& [name, record] : content.at("outputs").items()) {
      const std::string output = decodePath(name);
      if (!staysInside(output)) continue;
      ManifestEntry& entry = manifest.outputs[output] = entryFrom(record, content, manifest.settings);
      entry.outcome.output = output;
    }
    manifest.inPlace = inPlaceSettings(content, manifest);
    return manifest;
  } catch (const json::exception&) {
    return {.state = Manifest::State::Damaged};
  }
}

void mergeJournal(const std::string& folder, Manifest& manifest) {
  const std::string path = joinPaths(folder, kJournalName);
  if (!stampOf(path)) return;
  manifest.state = Manifest::State::Interrupted;
  manifest.treeKey.clear();
  const std::string journal = readFile(path);
  for (const llvm::StringRef record : llvm::split(journal, llvm::StringRef("\0", 1))) {
    for (auto& [name, entry] : parseManifest(record, path).outputs) {
      // An entry whose file is absent is kept too, since it leads to the temporary file that the kill left.
      const std::string output = joinPaths(folder, name);
      if (!stampOf(output) || holdsOutput(output, entry.hash)) manifest.outputs[name] = std::move(entry);
    }
  }
}

}  // namespace

bool staysInside(std::string_view path) {
  return !path.empty() && !path.starts_with('/') && path.find('\0') == std::string_view::npos &&
         joinPaths("/", path) == fmt::format("/{}", path);
}

bool holdsOutput(const std::string& path, const std::string& hash) {
  if (llvm::sys::fs::get_file_type(path, /*Follow=*/false) != llvm::sys::fs::file_type::regular_file) return false;
  const std::string bytes = readFile(path);
  return contentHash(bytes) == hash || contentHash(withLineEnds(bytes, "\n")) == hash ||
         contentHash(withLineEnds(bytes, "\r\n")) == hash;
}

Manifest readManifest(const std::string& folder) {
  const std::string path = joinPaths(folder, kManifestName);
  Manifest manifest = stampOf(path) ? parseManifest(readFile(path), path) : Manifest();
  mergeJournal(folder, manifest);
  return manifest;
}

// An output a line, so that a committed manifest makes short diffs.
std::string manifestText(const Manifest& manifest) {
  std::vector<std::string> earlierSettings;
  std::vector<std::string> lines;
  for (const auto& [output, entry] : manifest.outputs) {
    json record = recordOf(entry);
    if (!entry.source.empty() && entry.settings != manifest.settings) {
      if (!llvm::is_contained(earlierSettings, entry.settings)) earlierSettings.push_back(entry.settings);
      record["settings"] = std::ranges::find(earlierSettings, entry.settings) - earlierSettings.begin();
    }
    lines.push_back(fmt::format("\n    {}: {}", jsonText(encodePath(output)), jsonText(record)));
  }
  return fmt::format(R"({{
  "version": {},
  "root": {},
  "settings": {},
  "earlierSettings": [{}],
  "inPlace": {},
  "treeKey": "{}",
  "outputs": {{{}
  }}
}}
)",
                     kManifestFormatVersion, jsonText(encodePath(manifest.root)), manifest.settings,
                     fmt::join(earlierSettings, ", "), manifest.inPlace.empty() ? "null" : manifest.inPlace,
                     manifest.treeKey, fmt::join(lines, ","));
}

// A manifest of one output. The leading separator also ends a record that a kill cut short.
std::string journalRecord(const std::string& name, ManifestEntry entry) {
  entry.key.clear();
  entry.outcome.findings.clear();
  Manifest record{.settings = entry.source.empty() ? "{}" : entry.settings};
  record.outputs.emplace(name, std::move(entry));
  return '\0' + manifestText(record);
}

}  // namespace hipshift
