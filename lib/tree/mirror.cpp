#include "tree/mirror.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "report/json_report.h"
#include "support/build_identity.h"
#include "support/compat_headers.h"
#include "support/error.h"
#include "support/paths.h"
#include "tree/compat_output.h"
#include "tree/leftovers.h"
#include "tree/replay.h"
#include "tree/settings.h"
#include "tree/tree_translator.h"

namespace hipshift {
namespace {

// Compat headers with no manifest beside them show an output folder that has lost it.
bool hasLostManifest(const OutputFolder& folder) {
  const Manifest::State state = folder.previous().state;
  return state == Manifest::State::Damaged ||
         (state == Manifest::State::Absent && folder.occupant(std::string(kCompatFolder)) != Occupant::None);
}

class Mirror {
 public:
  Mirror(const Request& request, const MirrorTarget& target)
      : request_(request),
        target_(target),
        mappings_(std::make_unique<MappingTable>(request.mappingFiles)),
        listing_(listFiles(request)),
        folder_(target.folder),
        adoptsEqualFiles_(hasLostManifest(folder_)),
        next_{.settings = jsonText(describeSettings(request)), .inPlace = folder_.previous().inPlace} {
    settingsKey_ = contentHash(fmt::format("{} {} {} {} {} {}", buildIdentity(), next_.settings,
                                           mappings_->userFingerprint(), static_cast<int>(request.reach),
                                           target.singleName, relativePath(request.root, target.folder)));
  }

  Outcome run() {
    if (auto files = replayIfUnchanged(settingsKey_, listing_, request_, folder_)) {
      Outcome outcome = concludeOutcome(request_, listing_, request_.root, std::move(*files));
      outcome.writes = Writes{};
      return outcome;
    }
    const TreeTranslator translator(request_, listing_, std::move(mappings_));
    root_ = translator.tree().root();
    for (const TreeFile& file : translator.tree().files())
      sources_.emplace(joinPaths(root_, file.path), file.contentHash);
    leftovers_ = sortLeftovers(folder_.previous(), translator.tree(), request_, target_);
    translator.forEachFile([&](const Program& program) { update(translator, program); });
    settleLeftovers();
    updateCompat();

    next_.root = relativePath(root_, folder_.path());
    if (isSelfContained(translator)) next_.treeKey = treeKey(settingsKey_, listing_, request_, sources_);
    folder_.commit(next_, manifestAudience());
    Outcome outcome = concludeOutcome(request_, listing_, root_, std::move(files_));
    outcome.otherFindings.insert(outcome.otherFindings.end(), otherFindings_.begin(), otherFindings_.end());
    outcome.writes = Writes{translated_, written_, removed_};
    return outcome;
  }

 private:
  // Whether no file outside the listing could change the result, not even by appearing.
  [[nodiscard]] bool isSelfContained(const TreeTranslator& translator) const {
    return isComplete_ && request_.sources == std::vector{root_} && translator.staysWithinListing();
  }

  [[nodiscard]] const ManifestEntry* previousEntry(const std::string& name) const {
    const auto old = folder_.previous().outputs.find(name);
    return old != folder_.previous().outputs.end() ? &old->second : nullptr;
  }

  [[nodiscard]] std::string sourceOf(const ManifestEntry& entry) const {
    return joinPaths(folder_.path(), entry.source);
  }

  [[nodiscard]] ManifestEntry entryFor(const TreeTranslator& translator, const Program& program) const {
    const TreeFile& file = program.file();
    const std::string source = joinPaths(root_, file.path);
    std::string inputs = settingsKey_ + program.fingerprint() + audienceKey(source);
    for (const Finding& problem : translator.problemsOf(program.id())) inputs += problem.message;
    ManifestEntry entry{.source = relativePath(source, folder_.path()),
                        .key = contentHash(inputs),
                        .settings = next_.settings,
                        .isIncludedOnly = !coversSource(request_, source),
                        .isNamed = !target_.singleName.empty()};
    std::set<std::string> includes;
    for (const IncludeEdge& edge : file.includes) {
      if (edge.file && !program.tree()[*edge.file].isExternal) includes.insert(program.tree()[*edge.file].outputPath);
    }
    entry.includes.assign(includes.begin(), includes.end());
    return entry;
  }

  void update(const TreeTranslator& translator, const Program& program) {
    const std::string& name = target_.nameFor(program.file().outputPath);
    if (sources_.contains(joinPaths(folder_.path(), name))) {
      throw Error(
          fmt::format("cannot write {}: it is one of the sources; use --in-place to translate them where they are",
                      joinPaths(folder_.path(), name)));
    }
    ManifestEntry entry = entryFor(translator, program);
    const ManifestEntry* old = previousEntry(name);
    if (old != nullptr && old->source == entry.source) {
      entry.isIncludedOnly &= old->isIncludedOnly;
      entry.isShared = old->isShared && !target_.overwritesAnything;
      if (old->key == entry.key && folder_.holdsExactly(name, old->hash)) {
        entry.hash = old->hash;
        entry.outcome = old->outcome;
        add(name, &entry, old->outcome);
        return;
      }
    }

    TranslatedFile translated = translator.translate(program);
    ++translated_;
    translated.outcome.output = name;
    entry.outcome = translated.outcome;
    if (translated.dependsOnWholeTree) entry.key.clear();
    // A crash in Clang may not happen again, so the next run tries the parse again.
    if (std::ranges::count(entry.outcome.findings, "parse-failed", &Finding::code) > 0) distrust(entry);
    if (translated.hasOutput && write(name, translated.output(), entry, translated.outcome)) {
      add(name, &entry, std::move(translated.outcome));
      return;
    }
    // What is on the disk stays, and so does what the manifest knew of it.
    if (old != nullptr) entry = *old;
    if (!leftovers_.kept.contains(name)) entry.settings = next_.settings;
    distrust(entry);
    hasOtherUsers_ = true;
    add(name, old != nullptr ? &entry : nullptr, std::move(translated.outcome));
  }

  // Another command's output, whose source may be gone.
  [[nodiscard]] bool belongsToAnother(const std::string& name) const {
    if (!leftovers_.kept.contains(name)) return false;
    const ManifestEntry& old = *previousEntry(name);
    // As with a compiler, one name may be given to one file after another.
    return target_.singleName.empty() || !old.isNamed || !stampOf(sourceOf(old));
  }

  bool write(const std::string& name, std::string_view bytes, ManifestEntry& entry, FileOutcome& outcome) {
    entry.hash = contentHash(bytes);
    entry.isShared = false;
    const Occupant occupant = target_.overwritesAnything ? Occupant::None : folder_.occupant(name);
    const bool isAnothers = occupant == Occupant::Own && belongsToAnother(name);
    if (isAnothers || occupant == Occupant::Edited || occupant == Occupant::Foreign) {
      if (!holdsOutput(joinPaths(folder_.path(), name), entry.hash)) {
        Finding& conflict = outcome.findings.emplace_back(conflictFinding(outcome.source, name, occupant));
        if (isAnothers)
          conflict.message =
              fmt::format("{} was not written: it is the translation of {}", name, sourceOf(*previousEntry(name)));
        return false;
      }
      entry.isShared = isAnothers || (occupant == Occupant::Foreign && !adoptsEqualFiles_);
    }
    if (!entry.isShared && folder_.write(name, bytes, entry, audienceOf(sourceOf(entry)))) ++written_;
    return true;
  }

  void distrust(ManifestEntry& entry) {
    entry.key.clear();
    isComplete_ = false;
  }

  void add(const std::string& name, const ManifestEntry* entry, FileOutcome outcome) {
    const std::lock_guard lock(mutex_);
    if (entry != nullptr) next_.outputs[name] = *entry;
    files_.push_back(std::move(outcome));
  }

  // After a folder of sources is renamed, its outputs are the same files under another origin.
  void takeOverFromVanishedSources(const std::set<std::string>& staying) {
    const auto needed = outputsIncludedBy(staying, folder_.previous(), [](const std::string&) { return true; });
    for (const std::string& name : leftovers_.kept) {
      const ManifestEntry& old = *previousEntry(name);
      if (!staying.contains(name) && !needed.contains(name) && !old.isShared && !stampOf(sourceOf(old)))
        next_.outputs.at(name).isShared = false;
    }
  }

  void settleLeftovers() {
    std::set<std::string> staying;
    for (const std::string& name : leftovers_.kept) {
      const ManifestEntry& old = *previousEntry(name);
      const auto [entry, isNew] = next_.outputs.try_emplace(name, old);
      if (entry->second.source == old.source) staying.insert(name);
    }
    takeOverFromVanishedSources(staying);
    if (!staying.empty()) isComplete_ = false;
    if (!staying.empty()) hasOtherUsers_ = true;

    for (const std::string& name : leftovers_.obsolete) {
      if (next_.outputs.contains(name) || sources_.contains(joinPaths(folder_.path(), name))) continue;
      if (folder_.remove(name)) ++removed_;
    }
    for (const auto& [name, reason] : leftovers_.held) {
      if (!staying.contains(name)) continue;
      addOtherFinding({.code = "output-conflict",
                       .severity = Severity::Warning,
                       .file = name,
                       .message = "this output is no longer made, but stays because " + reason,
                       .nextStep = "remove it, or move it into the sources",
                       .subject = name});
    }
  }

  void updateCompat() {
    const CompatUpdate update =
        updateCompatHeaders(folder_, next_, compatHeadersOf(files_), request_.options,
                            hasOtherUsers_ || !next_.inPlace.empty(), target_.overwritesAnything);
    written_ += update.written;
    removed_ += update.removed;
    for (const Finding& conflict : update.conflicts) addOtherFinding(conflict);
  }

  // Its file is a path from the output folder.
  void addOtherFinding(Finding finding) {
    finding.file = relativePath(joinPaths(folder_.path(), finding.file), root_);
    otherFindings_.push_back(std::move(finding));
    isComplete_ = false;
  }

  // Findings quote their sources.
  [[nodiscard]] Audience manifestAudience() const {
    Audience audience;
    for (const auto& [name, entry] : next_.outputs) {
      if (!entry.outcome.findings.empty()) audience = audience.sharedWith(audienceOf(sourceOf(entry)));
    }
    return audience;
  }

  const Request& request_;
  const MirrorTarget& target_;
  std::unique_ptr<MappingTable> mappings_;
  Listing listing_;
  OutputFolder folder_;
  bool adoptsEqualFiles_;
  std::string settingsKey_;
  std::string root_;
  std::map<std::string, std::string> sources_;  // their hashes, by absolute path
  Leftovers leftovers_;

  std::mutex mutex_;
  Manifest next_;
  std::vector<FileOutcome> files_;
  std::vector<Finding> otherFindings_;
  std::atomic<bool> isComplete_ = true;
  std::atomic<bool> hasOtherUsers_ = false;  // of the compat headers
  std::atomic<size_t> translated_ = 0;
  std::atomic<size_t> written_ = 0;
  size_t removed_ = 0;
};

}  // namespace

Outcome mirrorTree(const Request& request, const MirrorTarget& target) { return Mirror(request, target).run(); }

}  // namespace hipshift
