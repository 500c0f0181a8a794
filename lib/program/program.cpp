#include "program/program.h"

#include <llvm/ADT/STLExtras.h>

#include "program/suffixes.h"
#include "support/files.h"

namespace hipshift {
namespace {

// Sorted by file, since ranks depend on the rest of the tree and a translation must not.
std::vector<Site> sitesWithin(const Reach& reach, std::span<const Site> sites) {
  std::vector<Site> found;
  reach.files.visitBackwards(sites, [&](const Site& site) {
    found.push_back(site);
    return true;
  });
  std::ranges::sort(found, {}, [](const Site& site) { return std::pair(site.file, site.index); });
  return found;
}

}  // namespace

FileId Program::firstRoot() const {
  return std::ranges::min(tree_.withIncluders(id_), {}, [&](FileId includer) {
    return std::pair(sourceKindOf(tree_[includer].path) != SourceKind::CudaUnit, !tree_[includer].isRoot);
  });
}

std::vector<FileId> Program::fragments() const {
  std::set<FileId> nested;
  for (const auto& [include, edge] : llvm::zip(file().summary.includes, file().includes)) {
    if (edge.file && include.isNested) nested.insert(*edge.file);
  }
  return nested.empty() ? std::vector<FileId>() : tree_.withIncludes({nested.begin(), nested.end()});
}

const std::vector<MacroDefinition>& Program::macros(std::string_view name) const {
  const auto sites = tree_.macroSites(name);
  const auto [known, isNew] = macros_.try_emplace(sites.data());
  std::vector<MacroDefinition>& found = known->second;
  for (const Reach* reach : {&tree_.reaches().included[id_], &tree_.reaches().related[id_]}) {
    if (!isNew || !found.empty()) break;
    for (const Site& site : sitesWithin(*reach, sites)) {
      const TreeFile& file = tree_[site.file];
      const DirectiveSummary& directive = file.summary.directives[site.index];
      if (directive.kind != DirectiveKind::Define) continue;
      found.push_back({&file.summary.macros[directive.item], file.reached & file.directives[site.index].after,
                       site.file, directive.offset});
    }
  }
  return found;
}

const std::vector<VisibleFact>& Program::facts(std::string_view name, NameRole role) const {
  const auto sites = tree_.nameSites(name);
  const auto [known, isNew] = facts_.try_emplace({sites.data(), role});
  std::vector<VisibleFact>& found = known->second;
  if (!isNew) return found;
  for (const Site& site : sitesWithin(tree_.reaches().related[id_], sites)) {
    const TreeFile& file = tree_[site.file];
    const NameFact& fact = file.summary.names[site.index];
    if (fact.role != role) continue;
    const Branch branch = file.branchAt(fact.offset);
    if (!branch.isNvidiaOnly()) found.push_back({&fact, file.reached & branch});
  }
  return found;
}

bool Program::mayDeclare(std::string_view name) const {
  bool declares = false;
  tree_.reaches().related[id_].files.visitBackwards(tree_.nameSites(name), [&](const Site& site) {
    const NameRole role = tree_[site.file].summary.names[site.index].role;
    declares = role == NameRole::Local ? site.file == id_ || !file().isRoot : role <= NameRole::Redeclared;
    return !declares;
  });
  return declares;
}

std::string Program::fingerprint() const {
  const std::vector<Reach>& related = tree_.reaches().related;
  std::string text = static_cast<char>(tree_.hasNativeProgram()) + file().path + related[id_].hash;
  // A file includes the headers that its fragments need, and their other includers have a say in those.
  for (const FileId fragment : fragments()) text += related[fragment].hash;
  return contentHash(text);
}

}  // namespace hipshift
