#include "check/submodules.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "program/suffixes.h"
#include "report/text_report.h"
#include "support/paths.h"
#include "tree/repository.h"

namespace hipshift {
namespace {

// Empty if the folder is the tree's own.
std::string submoduleAround(const std::string& folder, const Request& request) {
  const auto own = repositoryAbove(folder);
  if (!own || !repositoryAbove(parentOf(*own))) return {};
  const auto isInside = [&](const std::string& source) { return isWithin(source, *own); };
  return std::ranges::any_of(request.sources, isInside) ? "" : *own;
}

}  // namespace

std::vector<Finding> leaveOutSubmodules(const TreeTranslator& translator, std::vector<bool>& counts) {
  const SourceTree& tree = translator.tree();
  std::map<std::string, std::string> byFolder;
  std::map<FileId, std::string> leftOut;
  std::vector<FileId> own;
  for (FileId id = 0; id < tree.files().size(); ++id) {
    const auto [known, isNew] = byFolder.try_emplace(parentOf(joinPaths(tree.root(), tree[id].path)));
    if (isNew) known->second = submoduleAround(known->first, translator.request());
    if (known->second.empty()) {
      own.push_back(id);
    } else {
      leftOut[id] = relativePath(known->second, tree.root());
    }
  }
  for (const FileId id : tree.withIncludes(own)) leftOut.erase(id);
  std::map<std::string, size_t> units;
  for (const auto& [id, submodule] : leftOut) {
    counts[id] = false;
    if (isUnit(sourceKindOf(tree[id].path))) ++units[submodule];
  }
  std::vector<Finding> notes;
  notes.reserve(units.size());
  for (const auto& [submodule, count] : units) {
    notes.push_back({.code = "skipped-source",
                     .severity = Severity::Note,
                     .file = submodule,
                     .message = fmt::format("the check leaves out {} of this submodule", counted(count, "unit")),
                     .nextStep = "if your build compiles any of them, name the submodule on the command line too",
                     .subject = submodule});
  }
  return notes;
}

}  // namespace hipshift
