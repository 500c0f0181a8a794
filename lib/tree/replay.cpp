#include "tree/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "support/paths.h"
#include "tree/source_text.h"
#include "tree/workers.h"

namespace hipshift {

std::string audienceKey(const std::string& source) {
  const Audience audience = audienceOf(source);
  return fmt::format("{:d}{:d}", audience.group, audience.others);
}

std::string treeKey(const std::string& settingsKey, const Listing& listing, const Request& request,
                    const std::map<std::string, std::string>& sources) {
  std::string text = settingsKey;
  for (const std::string& path : listing.files) {
    text.append(path, request.root.size());
    if (const auto source = sources.find(path); source != sources.end()) text += source->second + audienceKey(path);
    text += '\0';
  }
  for (const std::string& path : listing.passedOver) text.append(path, request.root.size()).push_back('\n');
  return contentHash(text);
}

std::optional<std::vector<FileOutcome>> replayIfUnchanged(const std::string& settingsKey, const Listing& listing,
                                                          const Request& request, const OutputFolder& folder) {
  if (folder.previous().treeKey.empty() || request.sources != std::vector{request.root}) return std::nullopt;
  std::vector<const std::pair<const std::string, ManifestEntry>*> entries;
  for (const auto& entry : folder.previous().outputs) entries.push_back(&entry);
  std::vector<std::pair<std::string, std::string>> sources(entries.size());
  std::atomic<bool> intact = true;
  forEachInParallel(entries.size(), request.workers, [&](size_t index) {
    const auto& [name, entry] = *entries[index];
    if (!intact || !folder.holdsExactly(name, entry.hash)) intact = false;
    if (entry.source.empty() || !intact) return;
    const std::string path = joinPaths(folder.path(), entry.source);
    if (!std::ranges::binary_search(listing.files, path)) return;
    const SourceText source = readSource(path, request);
    if (source.problem) intact = false;  // which the text alone does not show
    sources[index] = {path, contentHash(source.text)};
  });
  if (!intact || treeKey(settingsKey, listing, request, {sources.begin(), sources.end()}) != folder.previous().treeKey)
    return std::nullopt;
  std::vector<FileOutcome> files;
  for (const auto* entry : entries) {
    if (!entry->second.source.empty()) files.push_back(entry->second.outcome);
  }
  return files;
}

}  // namespace hipshift
