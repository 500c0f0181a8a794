#include "check/check.h"

#include <set>

#include "check/baseline.h"
#include "check/changes.h"
#include "check/error_directives.h"
#include "check/missing_headers.h"
#include "check/readiness.h"
#include "check/staleness.h"
#include "check/submodules.h"
#include "edit/annotations.h"
#include "support/error.h"

namespace hipshift {
namespace {

// Indexed by FileId. Files that are only read have no output.
std::vector<TranslatedFile> translateInMemory(const TreeTranslator& translator) {
  std::vector<TranslatedFile> files(translator.tree().files().size(), {.hasOutput = false});
  translator.forEachFile([&](const Program& program) { files[program.id()] = translator.translate(program); });
  return files;
}

// The translator has applied the comments to its own findings already.
void addUnlessSuppressed(TranslatedFile& file, const std::vector<Finding>& findings) {
  if (findings.empty()) return;
  const Annotations annotations = readAnnotations(SourceFile({}, file.source));
  std::vector<Finding>& all = file.outcome.findings;
  for (const Finding& finding : findings) {
    const auto covers = [&](const Suppression& suppression) {
      return suppression.code == finding.code && (suppression.line == 0 || suppression.line == finding.line);
    };
    if (std::ranges::none_of(annotations.suppressions, covers)) all.push_back(finding);
  }
  // Such as a comment for an empty kernel that only compiling shows.
  std::erase_if(all, [&](const Finding& old) {
    return old.code == "unused-suppression" && std::ranges::any_of(findings, [&](const Finding& added) {
             return added.code == old.subject && std::ranges::find(all, added) == all.end();
           });
  });
  std::ranges::sort(all, {}, [](const Finding& each) { return std::tie(each.line, each.column, each.message); });
}

// The compiler's complaint adds nothing to a finding that gives the reason and the cure.
void dropExplainedErrors(Outcome& outcome) {
  for (FileOutcome& file : outcome.files) {
    std::set<uint32_t> explained;
    for (const Finding& finding : file.findings) {
      if (finding.severity == Severity::Error && finding.code != kCompileError) explained.insert(finding.line);
    }
    std::erase_if(file.findings, [&](const Finding& finding) {
      return finding.code == kCompileError && explained.contains(finding.line);
    });
  }
}

}  // namespace

Assessment checkTree(const Request& request, const CheckOptions& options) {
  const std::optional<Baseline> baseline =
      options.baseline.empty() ? std::nullopt : std::optional(readBaseline(options.baseline));
  const TreeTranslator translator(request);
  const SourceTree& tree = translator.tree();
  // A check that looked at nothing must not pass.
  if (tree.files().empty()) {
    std::string reasons;
    for (const Finding& finding : translator.listing().findings)
      reasons += "; " + finding.file + ": " + finding.message;
    throw Error("there is no source to check in " + request.sources.front() + reasons);
  }
  Assessment assessment{.targets = request.options.targets,
                        .repository = repositoryOf(tree.root()),
                        .since = options.since,
                        .compiled = options.compile.has_value()};
  std::vector<bool> affected =
      options.since.empty() ? std::vector(tree.files().size(), true) : affectedFiles(translator, options.since);
  const std::vector<Finding> submodules = leaveOutSubmodules(translator, affected);
  std::vector<FileId> units = unitsOf(tree);
  std::erase_if(units, [&](FileId id) { return !affected[id]; });

  std::vector<TranslatedFile> files = translateInMemory(translator);
  if (options.compile) {
    const Compilation compilation = compileUnits(translator, files, units, *options.compile);
    for (const auto& [id, findings] : compilation.findings) addUnlessSuppressed(files[id], findings);
    assessment.compilations = compilation.passes;
    assessment.cachedCompilations = compilation.cachedPasses;
  } else {
    for (TranslatedFile& file : files) {
      if (!file.hasOutput) continue;
      addUnlessSuppressed(file, findMissingHeaders(tree[file.id], file.source, request.options));
      addUnlessSuppressed(file, findErrorDirectives(tree[file.id], file.source));
    }
  }
  const std::vector<Finding> stale =
      options.committed ? findStaleOutputs(translator, files, *options.committed) : std::vector<Finding>();

  std::vector<FileOutcome> outcomes;
  for (FileId id = 0; id < files.size(); ++id) {
    if (tree[id].isExternal) continue;
    outcomes.push_back(std::move(files[id].outcome));
    if (affected[id]) assessment.files[tree[id].path] = {std::move(files[id].source), std::move(files[id].edits)};
  }
  // A suppression is in use if any file needs it, affected or not.
  Outcome& outcome = assessment.outcome =
      concludeOutcome(request, translator.listing(), tree.root(), std::move(outcomes));
  std::erase_if(outcome.files, [&](const FileOutcome& file) { return !assessment.files.contains(file.source); });
  dropExplainedErrors(outcome);
  judgeReadiness(tree, units, assessment);

  if (!options.newBaseline.empty()) {
    const Baseline written = baselineOf(assessment);
    writeBaseline(options.newBaseline, written);
    applyBaseline(written, assessment);
  } else if (baseline) {
    applyBaseline(*baseline, assessment);
  }
  outcome.otherFindings.insert(outcome.otherFindings.end(), stale.begin(), stale.end());
  outcome.otherFindings.insert(outcome.otherFindings.end(), submodules.begin(), submodules.end());
  return assessment;
}

}  // namespace hipshift
