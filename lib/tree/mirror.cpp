#include "tree/mirror.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "report/json_report.h"
#include "support/build_identity.h"
#include "support/compat_headers.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/discovery.h"
#include "tree/output_folder.h"
#include "tree/settings.h"
#include "tree/source_text.h"
#include "tree/tree_translator.h"
#include "tree/workers.h"

namespace hipshift {
namespace {

Finding conflictFinding(std::string file, const std::string& output, WriteResult result) {
  return {.code = "output-conflict",
          .file = std::move(file),
          .message = fmt::format("{} was not written: {}", output,
                                 result == WriteResult::Edited ? "it has been edited since hipshift wrote it"
                                                               : "a file that hipshift did not write is in its place"),
          .nextStep = "move that file away, or overwrite it with --force; --replace keeps a hand-written file for good",
          .subject = output};
}

class Mirror {
 public:
  Mirror(const Request& request, const MirrorTarget& target)
      : request_(request),
        target_(target),
        mappings_(std::make_unique<MappingTable>(request.mappingFiles)),
        listed_(listFiles(request)),
        folder_(target.folder, target.overwritesAnything) {
    next_.settings = jsonText(describeSettings(request));
    const Options& options = request.options;
    settingsKey_ = contentHash(fmt::format("{} {} {} {} {} {} {} {}", buildIdentity(), next_.settings,
                                           mappings_->userFingerprint(), options.cudaPath, options.parseWithRealHeaders,
                                           options.alwaysParse, static_cast<int>(request.reach), target.singleName));
  }

  Outcome run() {
    if (!folder_.previous().treeKey.empty() && !folder_.wasInterrupted()) {
      if (auto outcome = replayIfUnchanged()) return std::move(*outcome);
    }
    const TreeTranslator translator(request_, listed_, std::move(mappings_));
    root_ = translator.tree().root();
    for (const TreeFile& file : translator.tree().files())
      sources_.emplace(joinPaths(root_, file.path), file.contentHash);
    translator.forEachFile([&](const Program& program) { update(translator, program); });
    carryOverOtherTrees();
    updateCompatHeaders();
    removeStaleOutputs();

    next_.root = relativePath(root_, folder_.path());
    if (isSelfContained(translator.tree())) next_.treeKey = treeKey(sources_);
    folder_.commit(next_);
    Outcome outcome = concludeOutcome(request_, root_, std::move(files_));
    outcome.otherFindings.insert(outcome.otherFindings.end(), otherFindings_.begin(), otherFindings_.end());
    outcome.writes = Writes{translated_, written_, removed_};
    return outcome;
  }

 private:
  using Hashes = std::map<std::string, std::string>;

  // Whether no file outside the listing could change the result by appearing.
  [[nodiscard]] bool isSelfContained(const SourceTree& tree) const {
    const auto inRoot = [&](const std::string& folder) { return isWithin(folder, request_.root); };
    const auto isListed = [&](const TreeFile& file) {
      return !file.isExternal && std::ranges::binary_search(listed_, joinPaths(root_, file.path));
    };
    return isComplete_ && request_.sources == std::vector{root_} && !request_.options.parseWithRealHeaders &&
           std::ranges::all_of(request_.options.includeFolders, inRoot) && std::ranges::all_of(tree.files(), isListed);
  }

  [[nodiscard]] std::string treeKey(const Hashes& sources) const {
    std::string text = settingsKey_ + relativePath(request_.root, folder_.path());
    for (const std::string& path : listed_) {
      const auto source = sources.find(path);
      text.append(path, request_.root.size()).append(source != sources.end() ? source->second : "").push_back('\0');
    }
    return contentHash(text);
  }

  // With the same sources and intact outputs, the manifest already holds the answer.
  std::optional<Outcome> replayIfUnchanged() const {
    std::vector<const std::pair<const std::string, ManifestEntry>*> entries;
    for (const auto& entry : folder_.previous().outputs) entries.push_back(&entry);
    std::vector<std::pair<std::string, std::string>> sources(entries.size());
    std::atomic<bool> intact = true;
    forEachInParallel(entries.size(), request_.workers, [&](size_t index) {
      const auto& [name, entry] = *entries[index];
      if (folder_.hashOnDisk(name) != entry.hash) intact = false;
      if (entry.source.empty() || !intact) return;
      const std::string path = joinPaths(folder_.path(), entry.source);
      if (std::ranges::binary_search(listed_, path))
        sources[index] = {path, contentHash(readSource(path, request_).text)};
    });
    if (!intact || treeKey({sources.begin(), sources.end()}) != folder_.previous().treeKey) return std::nullopt;
    std::vector<FileOutcome> files;
    for (const auto* entry : entries) {
      if (!entry->second.source.empty()) files.push_back(entry->second.outcome);
    }
    Outcome outcome = concludeOutcome(request_, request_.root, std::move(files));
    outcome.writes = Writes{};
    return outcome;
  }

  void update(const TreeTranslator& translator, const Program& program) {
    const TreeFile& file = program.file();
    const std::string name = target_.singleName.empty() ? file.outputPath : target_.singleName;
    if (sources_.contains(joinPaths(folder_.path(), name))) {
      throw Error(
          fmt::format("cannot write {}: it is one of the sources; use --in-place to translate them where they are",
                      joinPaths(folder_.path(), name)));
    }
    std::string problems;
    for (const Finding& problem : translator.problemsOf(program.id())) problems += problem.message;
    ManifestEntry entry{.source = relativePath(joinPaths(root_, file.path), folder_.path()),
                        .key = contentHash(settingsKey_ + program.fingerprint() + problems)};

    const auto& previous = folder_.previous().outputs;
    const auto old = previous.find(name);
    if (old != previous.end() && old->second.key == entry.key && folder_.hashOnDisk(name) == old->second.hash) {
      entry.hash = old->second.hash;
      entry.outcome = old->second.outcome;
      add(name, entry, entry.outcome);
      return;
    }

    TranslatedFile translated = translator.translate(program);
    ++translated_;
    translated.outcome.output = name;
    entry.outcome = translated.outcome;
    if (translated.hasOutput) {
      const std::string bytes = translated.output();
      const WriteResult result = write(name, bytes);
      entry.hash = contentHash(bytes);
      if (result <= WriteResult::Unchanged) {
        // Time limits depend on the machine, so the next run tries the parse again.
        if (std::ranges::count(entry.outcome.findings, "parse-failed", &Finding::code) > 0) distrust(entry);
        add(name, entry, std::move(translated.outcome));
        return;
      }
      translated.outcome.findings.push_back(conflictFinding(file.path, name, result));
    }
    // What is on disk stays, and so does what the manifest knew of it.
    entry.hash = old != previous.end() ? old->second.hash : "";
    distrust(entry);
    add(name, entry, std::move(translated.outcome));
  }

  void distrust(ManifestEntry& entry) {
    entry.key.clear();
    isComplete_ = false;
  }

  WriteResult write(const std::string& name, std::string_view bytes) {
    const WriteResult result = folder_.write(name, bytes);
    if (result == WriteResult::Written) ++written_;
    return result;
  }

  void add(const std::string& name, const ManifestEntry& entry, FileOutcome outcome) {
    const std::lock_guard lock(mutex_);
    if (!entry.hash.empty()) next_.outputs[name] = entry;
    files_.push_back(std::move(outcome));
  }

  // Outputs from other sources may share the folder. They stay for as long as those sources do.
  void carryOverOtherTrees() {
    for (const auto& [name, entry] : folder_.previous().outputs) {
      if (entry.source.empty() || next_.outputs.contains(name)) continue;
      const std::string source = joinPaths(folder_.path(), entry.source);
      const auto holdsIt = [&](const std::string& requested) { return isWithin(source, requested); };
      if ((target_.singleName.empty() && std::ranges::any_of(request_.sources, holdsIt)) || !stampOf(source)) continue;
      next_.outputs[name] = entry;
      isComplete_ = false;
    }
  }

  void updateCompatHeaders() {
    std::vector<FileOutcome> users = files_;
    for (const auto& [name, entry] : next_.outputs) users.push_back({.compatHeaders = entry.outcome.compatHeaders});
    for (const std::string& header : compatHeadersOf(users)) {
      const std::string text = compatHeaderText(header, request_.options);
      const WriteResult result = write(header, text);
      if (result <= WriteResult::Unchanged) {
        next_.outputs[header] = {.hash = contentHash(text)};
        continue;
      }
      if (result == WriteResult::Edited) next_.outputs[header] = folder_.previous().outputs.at(header);
      otherFindings_.push_back(conflictFinding(relativePath(joinPaths(folder_.path(), header), root_), header, result));
      isComplete_ = false;
    }
  }

  void removeStaleOutputs() {
    std::set<std::string> stale = folder_.journalled();
    stale.erase(std::string(kManifestName));
    for (const auto& [name, entry] : folder_.previous().outputs) stale.insert(name);
    for (const std::string& name : stale) {
      if (next_.outputs.contains(name) || sources_.contains(joinPaths(folder_.path(), name))) continue;
      if (folder_.remove(name)) {
        ++removed_;
      } else if (folder_.previous().outputs.contains(name)) {
        otherFindings_.push_back({.code = "output-conflict",
                                  .severity = Severity::Warning,
                                  .file = relativePath(joinPaths(folder_.path(), name), root_),
                                  .message = "this output has no source any more, but stays because it was edited",
                                  .nextStep = "remove it, or move it into the sources",
                                  .subject = name});
      }
    }
  }

  const Request& request_;
  const MirrorTarget& target_;
  std::unique_ptr<MappingTable> mappings_;
  std::vector<std::string> listed_;
  OutputFolder folder_;
  std::string settingsKey_;
  std::string root_;
  Hashes sources_;  // by absolute path

  std::mutex mutex_;
  Manifest next_;
  std::vector<FileOutcome> files_;
  std::vector<Finding> otherFindings_;
  std::atomic<bool> isComplete_ = true;
  std::atomic<size_t> translated_ = 0;
  std::atomic<size_t> written_ = 0;
  size_t removed_ = 0;
};

}  // namespace

Outcome mirrorTree(const Request& request, const MirrorTarget& target) { return Mirror(request, target).run(); }

}  // namespace hipshift
