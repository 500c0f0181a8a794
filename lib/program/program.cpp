#include "program/program.h"

#include <llvm/ADT/STLExtras.h>

#include "program/suffixes.h"
#include "support/files.h"

namespace hipshift {

Program::Program(const SourceTree& tree, FileId id)
    : tree_(tree), id_(id), firstRoot_(id), included_(tree.withIncludes({id})), relation_(tree.files().size()) {
  const std::vector<FileId> includers = tree.withIncluders(id);
  related_ = includers.size() == 1 ? included_ : tree.withIncludes(includers);
  for (const FileId related : related_) relation_[related] = Relation::Related;
  for (const FileId included : included_) relation_[included] = Relation::Included;
  firstRoot_ = *std::ranges::min_element(includers, {}, [&](FileId includer) {
    return std::pair(sourceKindOf(tree[includer].path) != SourceKind::CudaUnit, !tree[includer].isRoot);
  });
}

std::vector<MacroDefinition> Program::macros(std::string_view name) const {
  std::vector<MacroDefinition> found;
  for (const Relation wanted : {Relation::Included, Relation::Related}) {
    for (const Site& site : tree_.macroSites(name)) {
      if (relation_[site.file] != wanted) continue;
      const TreeFile& file = tree_[site.file];
      const DirectiveSummary& directive = file.summary.directives[site.index];
      if (directive.kind != DirectiveKind::Define) continue;
      found.push_back({&file.summary.macros[directive.item], file.reached & file.directives[site.index].after,
                       site.file, directive.offset});
    }
    if (!found.empty()) break;
  }
  return found;
}

const std::vector<VisibleFact>& Program::facts(std::string_view name, NameRole role) const {
  const auto sites = tree_.nameSites(name);
  const auto [known, isNew] = facts_.try_emplace({sites.data(), role});
  std::vector<VisibleFact>& found = known->second;
  if (!isNew) return found;
  for (const Site& site : sites) {
    if (relation_[site.file] == Relation::None) continue;
    const TreeFile& file = tree_[site.file];
    const NameFact& fact = file.summary.names[site.index];
    if (fact.role != role) continue;
    const Branch branch = file.branchAt(fact.offset);
    if (!branch.isNvidiaOnly()) found.push_back({&fact, file.reached & branch});
  }
  return found;
}

bool Program::mayDeclare(std::string_view name) const {
  return std::ranges::any_of(tree_.nameSites(name), [&](const Site& site) {
    if (relation_[site.file] == Relation::None) return false;
    const NameRole role = tree_[site.file].summary.names[site.index].role;
    return role == NameRole::Local ? site.file == id_ || !file().isRoot : role <= NameRole::Redeclared;
  });
}

bool Program::missesUserHeader() const {
  return std::ranges::any_of(related_, [&](FileId id) {
    return llvm::any_of(llvm::zip(tree_[id].summary.includes, tree_[id].includes), [](const auto& pair) {
      const auto& [include, edge] = pair;
      return !edge.file && edge.library == nullptr && !edge.branch.isDead() && !include.isAngled;
    });
  });
}

std::string Program::fingerprint() const {
  std::string text{static_cast<char>(tree_.hasNativeProgram())};
  const auto append = [&](const std::string& part) { text.append(part).push_back('\0'); };
  // An asm statement in a macro is lowered for the arguments that its users pass.
  const bool readsUsers = std::ranges::any_of(file().summary.macros, [](const Macro& macro) {
    return macro.parameters && macro.body.find("asm") != std::string::npos;
  });
  for (const FileId id : related_) {
    const TreeFile& related = tree_[id];
    append(related.outputPath);
    append(readsUsers || relation_[id] == Relation::Included ? related.contentHash : related.summary.factsHash);
    for (const auto& [include, edge] : llvm::zip(related.summary.includes, related.includes)) {
      append(edge.file ? tree_[*edge.file].path : include.path);
      text += static_cast<char>(include.isNested);
    }
    for (const Truth truth : related.reached.compiled) text += static_cast<char>(truth);
    text += {static_cast<char>(related.dialect), static_cast<char>(related.isCuda), static_cast<char>(related.isRoot),
             static_cast<char>(related.servesWholeWaves), static_cast<char>(related.isExternal)};
  }
  return contentHash(text);
}

}  // namespace hipshift
