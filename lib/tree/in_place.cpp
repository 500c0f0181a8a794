#include "tree/in_place.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/json_report.h"
#include "report/unified_diff.h"
#include "support/error.h"
#include "support/paths.h"
#include "tree/compat_output.h"
#include "tree/settings.h"
#include "tree/source_rewrite.h"
#include "tree/tree_translator.h"

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

struct Rewrite {
  FileId id = 0;
  std::string path;  // with links resolved
  std::vector<Edit> edits;
};

struct Plan {
  Outcome outcome;
  std::vector<Rewrite> rewrites;

  void refuse(const TreeFile& file, const std::string& reason, std::string nextStep) {
    outcome.otherFindings.push_back({.code = "output-conflict",
                                     .file = file.path,
                                     .message = "this file was not rewritten: " + reason,
                                     .nextStep = std::move(nextStep)});
  }
};

// Nothing is written until all is translated, since one file's translation reads others.
Plan planRewrites(const TreeTranslator& translator) {
  const SourceTree& tree = translator.tree();
  std::vector<Rewrite> changed;
  std::mutex collecting;
  Plan plan{translator.translateAll([&](const TranslatedFile& file) {
    const std::string path = joinPaths(tree.root(), tree[file.id].path);
    // A file in UTF-16 changes even without an edit.
    if (!file.hasOutput || (file.edits.empty() && readFile(path) == file.source)) return;
    const std::lock_guard lock(collecting);
    changed.push_back({file.id, realPath(path), file.edits});
  })};

  // A file goes before those that it includes. Whatever a kill leaves untranslated then still finds its own includes
  // as they were.
  std::ranges::sort(changed, std::greater(), [&](const Rewrite& file) { return tree.graph().rankOf(file.id); });
  std::set<std::string> planned;
  for (Rewrite& file : changed) {
    if (!isWithin(file.path, tree.root())) {
      plan.refuse(tree[file.id], "it is a link that leads out of the tree", "translate it where it is, or use -o");
    } else if (planned.insert(file.path).second) {
      plan.rewrites.push_back(std::move(file));
    }
  }
  return plan;
}

void writeCompatHeaders(OutputFolder& folder, const Request& request, bool overwritesAnything, Outcome& outcome) {
  const std::set<std::string> needed = compatHeadersOf(outcome.files);
  if (needed.empty()) return;
  Manifest next = folder.previous();
  next.root = ".";
  next.treeKey.clear();
  next.settings = jsonText(describeSettings(request));
  // A run on a part of the tree cannot choose another virtual device for the rest.
  if (next.inPlace.empty() || overwritesAnything || request.seesWholeTree()) next.inPlace = next.settings;
  const CompatUpdate update =
      updateCompatHeaders(folder, next, needed, request.options, /*hasOtherUsers=*/true, overwritesAnything);
  if (update.conflicts.empty()) next.inPlace = next.settings;
  outcome.otherFindings.insert(outcome.otherFindings.end(), update.conflicts.begin(), update.conflicts.end());
  folder.commit(next);
}

}  // namespace

Outcome translateInPlace(const Request& request, bool overwritesAnything) {
  if (!request.replacements.empty())
    throw Error("--in-place cannot be used with replacements, which would overwrite the originals");
  if (request.reach == IncludeReach::Everywhere)
    throw Error("--in-place changes only the sources named; leave out --with-includes");
  OutputFolder folder(request.root);
  const TreeTranslator translator(request);
  for (const std::string& path : translator.listing().files) {
    if (path.ends_with(kBackupSuffix)) settleBackup(path);
  }
  Plan plan = planRewrites(translator);
  writeCompatHeaders(folder, request, overwritesAnything, plan.outcome);

  std::set<fs::UniqueID> hardLinked;
  std::set<std::string> swept;
  size_t written = 0;
  for (const auto& [id, path, edits] : plan.rewrites) {
    fs::file_status status;
    if (const std::error_code error = fs::status(path, status)) throw Error(path + ": " + error.message());
    if (!overwritesAnything && ((status.permissions() & fs::owner_write) == 0 || !fs::can_write(path))) {
      plan.refuse(translator.tree()[id], "it is read-only", "make it writable, or use --force");
    } else if (status.getLinkCount() == 1 || hardLinked.insert(status.getUniqueID()).second) {
      if (swept.insert(parentOf(path)).second) removeTemporaryFiles(parentOf(path));
      rewriteSource(path, applyEdits(translator.read(id), edits));
      ++written;
    }
  }
  plan.outcome.writes = Writes{.translated = plan.outcome.files.size(), .written = written};
  return std::move(plan.outcome);
}

Outcome previewInPlace(const Request& request, std::string& patch) {
  const TreeTranslator translator(request);
  Plan plan = planRewrites(translator);
  std::ranges::sort(plan.rewrites, {}, &Rewrite::path);
  for (const auto& [id, path, edits] : plan.rewrites) {
    const std::string name = relativePath(path, translator.tree().root());
    const std::string bytes = readFile(path);
    const std::string text = translator.read(id);
    patch += bytes == text ? unifiedDiff(name, text, edits) : wholeFileDiff(name, bytes, applyEdits(text, edits));
  }
  return std::move(plan.outcome);
}

}  // namespace hipshift
