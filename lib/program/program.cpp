#include "program/program.h"

#include <llvm/ADT/STLExtras.h>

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

const Directive& Program::lexed(const Macro& macro) const {
  const std::string line = "#define " + macro.name + macro.parameters + ' ' + macro.body + '\n';
  return lexed_.try_emplace(&macro, std::string(), line).first->second.directives().front();
}

const std::vector<const Directive*>& Program::definitions(std::string_view name) const {
  const auto [known, isNew] = definitions_.try_emplace(tree_.macroSites(name).data());
  if (!isNew) return known->second;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const MacroDefinition& definition : macros(name)) {
    const Macro& macro = *definition.macro;
    if (!definition.branch.isNvidiaOnly() && seen.emplace(macro.parameters, macro.body).second)
      known->second.push_back(&lexed(macro));
  }
  return known->second;
}

template <class Item>
std::vector<Visible<Item>> Program::visible(std::span<const Site> sites, std::vector<Item> Summary::* list) const {
  std::vector<Visible<Item>> found;
  for (const Site& site : sitesWithin(tree_.reaches().related[id_], sites)) {
    const TreeFile& file = tree_[site.file];
    const Item& item = (file.summary.*list)[site.index];
    const Branch branch = file.branchAt(item.offset);
    if (!branch.isNvidiaOnly()) found.push_back({&item, file.reached & branch});
  }
  return found;
}

const std::vector<Visible<PossibleDeclaration>>& Program::declarations(std::string_view name) const {
  const auto sites = tree_.declarationSites(name);
  const auto [known, isNew] = declarations_.try_emplace(sites.data());
  if (isNew) known->second = visible(sites, &Summary::declarations);
  return known->second;
}

const std::vector<Visible<Alias>>& Program::aliases(std::string_view name) const {
  const auto sites = tree_.aliasSites(name);
  const auto [known, isNew] = aliases_.try_emplace(sites.data());
  if (isNew) known->second = visible(sites, &Summary::aliases);
  return known->second;
}

std::vector<Visible<UsedNamespace>> Program::usedNamespaces() const {
  return visible(tree_.usedNamespaceSites(), &Summary::usedNamespaces);
}

std::string Program::fingerprint() const {
  const std::vector<Reach>& related = tree_.reaches().related;
  std::string text = static_cast<char>(tree_.hasNativeProgram()) + file().path + related[id_].hash;
  // A file includes the headers that its fragments need, and their other includers have a say in those.
  for (const FileId fragment : fragments()) text += related[fragment].hash;
  return contentHash(text);
}

}  // namespace hipshift
