#include "tree/tree_translator.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <mutex>

#include "ast/parsed_units.h"
#include "edit/finding_kinds.h"
#include "program/suffixes.h"
#include "rules/translate_file.h"
#include "rules/unit_rules.h"
#include "support/compat_headers.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/source_text.h"
#include "tree/unused_settings.h"
#include "tree/workers.h"

namespace hipshift {
namespace {

std::string roleOf(const TreeFile& file) {
  const SourceKind kind = sourceKindOf(file.path);
  if (!isUnit(kind)) return "header";
  return kind == SourceKind::HostUnit ? "host" : "device";
}

std::string warpOf(const TreeFile& file) {
  if (file.dialect == Dialect::Amd) return "hip";
  return file.dialect == Dialect::Native ? "native" : "32";
}

bool covers(const ConfiguredSuppression& suppression, const Finding& finding, const std::string& root,
            const Request& request) {
  const auto matches = [&](const std::string& pattern) {
    return matchesPattern(relativePath(joinPaths(root, finding.file), request.root), pattern, request);
  };
  return suppression.code == finding.code &&
         (suppression.files.empty() || std::ranges::any_of(suppression.files, matches));
}

}  // namespace

TreeTranslator::TreeTranslator(const Request& request)
    : TreeTranslator(request, listFiles(request), std::make_unique<MappingTable>(request.mappingFiles)) {}

TreeTranslator::TreeTranslator(const Request& request, Listing listing, std::unique_ptr<MappingTable> mappings)
    : request_(request),
      listing_(std::move(listing)),
      mappings_(std::move(mappings)),
      loaded_(loadTree(request, listing_, *mappings_)),
      parses_(std::make_unique<ParsedUnits>(
          ParseInputs{tree(), *mappings_, request.options, [this](FileId id) { return read(id); }, kUnitRules})) {}

TreeTranslator::~TreeTranslator() = default;

FileFacts TreeTranslator::factsOf(FileId id) const { return parses_->factsOf(id, /*evenAsHostCode=*/false); }

void TreeTranslator::forEachFile(const std::function<void(const Program&)>& work) const {
  std::vector<FileId> ids;
  for (FileId id = 0; id < tree().files().size(); ++id) {
    if (!tree()[id].isExternal) ids.push_back(id);
  }
  std::mutex progress;
  size_t done = 0;
  forEachInParallel(ids.size(), request_.workers, [&](size_t index) {
    workingOn(joinPaths(tree().root(), tree()[ids[index]].path), [&] { work(Program(tree(), ids[index])); });
    const std::lock_guard lock(progress);
    if (request_.onProgress) request_.onProgress(++done, ids.size());
  });
}

bool TreeTranslator::isRefused(FileId id) const {
  return std::ranges::count(problemsOf(id), Severity::Error, &Finding::severity) > 0;
}

std::string TreeTranslator::read(FileId id) const {
  if (isRefused(id)) return {};
  const std::string path = joinPaths(tree().root(), tree()[id].path);
  std::string text = readSource(path, request_).text;
  if (contentHash(text) != tree()[id].contentHash)
    throw Error(fmt::format("{} changed while it was being translated; run again", path));
  return text;
}

FileOutcome TreeTranslator::describe(FileId id) const {
  const TreeFile& file = tree()[id];
  const auto isTorchs = [](const IncludeEdge& edge) {
    return edge.library != nullptr && edge.library->name.starts_with("PyTorch");
  };
  return {.source = file.path,
          .output = file.outputPath,
          .role = roleOf(file),
          .warp = warpOf(file),
          .targets = targetsFor(relativePath(joinPaths(tree().root(), file.path), request_.root), request_),
          .portFlags = file.portFlags,
          .usesTorch = std::ranges::any_of(file.includes, isTorchs) ||
                       std::ranges::any_of(file.summary.includes, &Include::isFromTorch)};
}

std::vector<Finding> TreeTranslator::problemsOf(FileId id) const {
  std::vector<Finding> problems;
  for (auto [problem, end] = loaded_.problems.equal_range(id); problem != end; ++problem)
    problems.push_back(problem->second);
  return problems;
}

TranslatedFile TreeTranslator::translate(const Program& program) const {
  TranslatedFile result{.id = program.id(), .outcome = describe(program.id())};
  std::vector<Finding>& findings = result.outcome.findings = problemsOf(program.id());
  if (isRefused(program.id())) {
    result.hasOutput = false;
    return result;
  }
  const SourceFile file(program.file().path, read(program.id()));
  const Environment environment{
      *mappings_, request_.options, [this](FileId id) { return read(id); },
      [this](FileId id, bool evenAsHostCode) { return parses_->factsOf(id, evenAsHostCode); }};
  FileTranslation translation = translateFile(file, program, environment);
  result.dependsOnWholeTree = translation.dependsOnWholeTree;
  result.source = file.text();
  result.edits = std::move(translation.edits);
  findings.insert(findings.end(), translation.findings.begin(), translation.findings.end());
  result.outcome.compatHeaders.assign(translation.compatHeaders.begin(), translation.compatHeaders.end());
  result.outcome.edits = result.edits.size();
  return result;
}

Outcome TreeTranslator::translateAll(const std::function<void(const TranslatedFile&)>& inspect) const {
  std::vector<FileOutcome> files;
  std::mutex collecting;
  forEachFile([&](const Program& program) {
    TranslatedFile file = translate(program);
    if (inspect) inspect(file);
    const std::lock_guard lock(collecting);
    files.push_back(std::move(file.outcome));
  });
  return concludeOutcome(request_, listing_, tree().root(), std::move(files));
}

Outcome concludeOutcome(const Request& request, const Listing& listing, std::string root,
                        std::vector<FileOutcome> files) {
  Outcome outcome{.root = std::move(root),
                  .torch = request.options.torch.text(),
                  .torchOrigin = request.torchOrigin,
                  .rocm = request.options.rocm.text(),
                  .rocmOrigin = request.rocmOrigin,
                  .files = std::move(files)};
  std::ranges::sort(outcome.files, {}, &FileOutcome::source);
  outcome.otherFindings = listing.findings;
  llvm::append_range(outcome.otherFindings, findUnmatchedPatterns(request, listing));
  for (Finding& finding : outcome.otherFindings)
    finding.file = relativePath(joinPaths(request.root, finding.file), outcome.root);
  if (outcome.files.empty()) {
    outcome.otherFindings.push_back({.code = "skipped-source",
                                     .severity = Severity::Warning,
                                     .file = ".",
                                     .message = "there is no source here, or every one is left out",
                                     .nextStep = "name a folder with C, C++, CUDA or HIP files"});
  }

  // A hipshift.json further up is about more than these sources.
  const bool seesWholeTree =
      request.seesWholeTree() && (request.configFile.empty() || parentOf(request.configFile) == request.root);
  for (const ConfiguredSuppression& suppression : request.suppressions) {
    const auto isCovered = [&](const Finding& finding) { return covers(suppression, finding, outcome.root, request); };
    size_t suppressed = std::erase_if(outcome.otherFindings, isCovered);
    for (FileOutcome& file : outcome.files) suppressed += std::erase_if(file.findings, isCovered);
    if (suppressed > 0 || !seesWholeTree || isRaisedOnlyByCheck(suppression.code)) continue;
    outcome.otherFindings.push_back(
        {.code = "unused-suppression",
         .severity = Severity::Warning,
         .file = std::string(kConfigName),
         .message = fmt::format("the suppression of {} matches no finding", suppression.code),
         .nextStep = "remove it",
         .subject = suppression.code});
  }
  return outcome;
}

std::set<std::string> compatHeadersOf(const std::vector<FileOutcome>& files) {
  std::set<std::string> headers;
  for (const FileOutcome& file : files) {
    for (const std::string& header : file.compatHeaders) addWithIncludes(header, headers);
  }
  return headers;
}

}  // namespace hipshift
