#include "tree/in_place.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/json_report.h"
#include "support/compat_headers.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/output_folder.h"
#include "tree/settings.h"
#include "tree/tree_translator.h"

namespace hipshift {
namespace {

struct PendingEdits {
  FileId id = 0;
  std::vector<Edit> edits;
};

Finding notWritten(std::string file, std::string message, std::string nextStep) {
  return {.code = "output-conflict",
          .file = std::move(file),
          .message = std::move(message),
          .nextStep = std::move(nextStep)};
}

void writeCompatHeaders(OutputFolder& folder, const Request& request, Outcome& outcome) {
  Manifest manifest = folder.previous();
  for (const std::string& header : compatHeadersOf(outcome.files)) {
    const std::string text = compatHeaderText(header, request.options);
    if (folder.write(header, text) <= WriteResult::Unchanged) {
      manifest.outputs[header] = {.hash = contentHash(text)};
    } else {
      outcome.otherFindings.push_back(notWritten(
          header, "this compat header was not written: another file is in its place", "move it away, or use --force"));
    }
  }
  if (manifest.outputs.empty()) return;
  manifest.root = ".";
  manifest.settings = jsonText(describeSettings(request));
  manifest.treeKey.clear();
  folder.commit(manifest);
}

}  // namespace

Outcome translateInPlace(const Request& request, bool overwritesAnything) {
  if (!request.replacements.empty())
    throw Error("--in-place cannot be used with replacements, which would overwrite the originals");
  if (request.reach == IncludeReach::Everywhere)
    throw Error("--in-place changes only the sources named; leave out --with-includes");
  OutputFolder folder(request.root, overwritesAnything);
  const TreeTranslator translator(request);
  const SourceTree& tree = translator.tree();

  // Nothing is written until all is translated, since one file's translation reads others.
  std::vector<PendingEdits> pending;
  std::mutex collecting;
  Outcome outcome = translator.translateAll([&](const TranslatedFile& file) {
    const std::lock_guard lock(collecting);
    if (!file.edits.empty()) pending.push_back({file.id, file.edits});
  });
  writeCompatHeaders(folder, request, outcome);

  // A translated root reads as HIP, and so would its headers. They go first, so that a run after a kill finishes the
  // job.
  std::ranges::sort(pending, {}, [&](const PendingEdits& file) {
    return std::tuple(tree[file.id].isRoot, tree[file.id].includers.empty(), file.id);
  });
  std::set<std::string> written;
  std::set<std::string> swept;
  for (const auto& [id, edits] : pending) {
    const std::string path = realPath(joinPaths(tree.root(), tree[id].path));
    if (!isWithin(path, request.root)) {
      outcome.otherFindings.push_back(notWritten(tree[id].path,
                                                 "this file was not rewritten: it is a link that leads out of the tree",
                                                 "translate it where it is, or use -o"));
    } else if (written.insert(path).second) {
      if (swept.insert(parentOf(path)).second) removeTemporaryFiles(parentOf(path));
      writeFileAtomically(path, applyEdits(translator.read(id), edits), Durability::Synced);
    }
  }
  outcome.writes = Writes{.translated = outcome.files.size(), .written = written.size()};
  return outcome;
}

}  // namespace hipshift
