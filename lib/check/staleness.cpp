#include "check/staleness.h"

#include <fmt/core.h>

#include <filesystem>

#include "program/suffixes.h"
#include "support/compat_headers.h"
#include "support/encoding.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/leftovers.h"

namespace hipshift {
namespace {

class Comparison {
 public:
  Comparison(const TreeTranslator& translator, const MirrorTarget& target)
      : translator_(translator), target_(target), manifest_(readManifest(target.folder)) {}

  std::vector<Finding> run(const std::vector<TranslatedFile>& files) {
    std::vector<FileOutcome> users;
    for (const TranslatedFile& file : files) {
      if (!file.hasOutput) continue;
      compare(target_.nameFor(file.outcome.output), file.output(), file.outcome.source);
      users.push_back({.compatHeaders = file.outcome.compatHeaders});
    }
    for (const std::string& header : compatHeadersOf(users))
      compare(header, compatHeaderText(header, translator_.request().options), {});

    const Leftovers leftovers = sortLeftovers(manifest_, translator_.tree(), translator_.request(), target_);
    const bool keepsCompatHeaders = !leftovers.kept.empty() || !manifest_.inPlace.empty();
    for (const auto& [name, entry] : manifest_.outputs) {
      const bool isLeftOver = entry.source.empty() ? !keepsCompatHeaders
                                                   : leftovers.obsolete.contains(name) || leftovers.held.contains(name);
      if (isLeftOver && !expected_.contains(name) && stampOf(pathOf(name)))
        report(name, {}, "is left over from an earlier translation");
    }
    if (target_.singleName.empty() && !isWithin(translator_.tree().root(), target_.folder)) findStrangers();
    return std::move(findings_);
  }

 private:
  [[nodiscard]] std::string pathOf(const std::string& name) const { return joinPaths(target_.folder, name); }

  // It stands at the source if that is what changed, else at the output.
  Finding& report(const std::string& name, const std::string& source, std::string_view fault) {
    findings_.push_back({.code = "stale-output",
                         .file = source.empty() ? relativePath(pathOf(name), translator_.tree().root()) : source,
                         .message = fmt::format("{} {}", relativePath(pathOf(name), parentOf(target_.folder)), fault),
                         .nextStep = "translate again, and commit the result",
                         .subject = name});
    return findings_.back();
  }

  void compare(const std::string& name, const std::string& bytes, const std::string& source) {
    expected_.insert(name);
    if (!stampOf(pathOf(name))) {
      report(name, source, "is missing");
      return;
    }
    // Git may have checked out the sources, the outputs or both with other line ends.
    if (withLineEnds(readFile(pathOf(name)), "\n") == withLineEnds(bytes, "\n")) return;
    const auto recorded = manifest_.outputs.find(name);
    if (recorded == manifest_.outputs.end() || holdsOutput(pathOf(name), recorded->second.hash)) {
      report(name, source, "is out of date");
    } else {
      report(name, {}, "was edited after it was translated").nextStep =
          "make the change in the CUDA source, then translate again with --force";
    }
  }

  // Translating leaves a user's files in the folder alone, so these cannot be errors.
  void findStrangers() {
    std::set<std::string> names;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(target_.folder, error), end; !error && entry != end;
         entry.increment(error)) {
      names.insert(relativePath(entry->path().string(), target_.folder));
    }
    for (const std::string& name : names) {
      if (sourceKindOf(name) == SourceKind::None || expected_.contains(name) || manifest_.outputs.contains(name))
        continue;
      Finding& finding = report(name, {}, "is not the translation of any source");
      finding.severity = Severity::Warning;
      finding.nextStep = "remove it, or move it into the sources";
    }
  }

  const TreeTranslator& translator_;
  const MirrorTarget& target_;
  Manifest manifest_;
  std::set<std::string> expected_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> findStaleOutputs(const TreeTranslator& translator, const std::vector<TranslatedFile>& files,
                                      const MirrorTarget& target) {
  return Comparison(translator, target).run(files);
}

std::string recordedSettings(const Request& request, const MirrorTarget& target) {
  const Manifest manifest = readManifest(target.folder);
  std::optional<std::string> earlier;
  for (const auto& [name, entry] : manifest.outputs) {
    if (entry.source.empty() || target.nameFor(name) != name ||
        !coversSource(request, joinPaths(target.folder, entry.source)))
      continue;
    if (entry.settings == manifest.settings) return manifest.settings;
    if (!earlier) earlier = entry.settings;
  }
  return earlier.value_or(manifest.settings);
}

}  // namespace hipshift
