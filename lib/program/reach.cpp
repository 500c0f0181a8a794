#include "program/reach.h"

#include <llvm/ADT/STLExtras.h>

#include "program/source_tree.h"
#include "support/files.h"

namespace hipshift {
namespace {

// Besides the bytes, this covers what SourceTree worked out, since other programs of the tree have a say in that.
std::string hashOf(FileId id, const SourceTree& tree) {
  const TreeFile& file = tree[id];
  const ParsePlan& plan = tree.parsePlan();
  std::string text;
  const auto addText = [&](const std::string& part) { text.append(part).push_back('\0'); };
  const auto addValues = [&](auto... values) { ((text += static_cast<char>(values)), ...); };
  const auto addBranch = [&](const Branch& branch) { std::ranges::for_each(branch.compiled, addValues); };
  for (const std::string& part : {file.path, file.outputPath, file.contentHash}) addText(part);
  for (const IncludeEdge& edge : file.includes) addText(edge.file ? tree[*edge.file].path : "");
  std::ranges::for_each(file.portFlags, addText);
  for (const DirectiveState& directive : file.directives) {
    addBranch(directive.own);
    addBranch(directive.after);
    addValues(directive.yieldsToPort);
  }
  addBranch(file.reached);
  addValues(file.dialect, file.isCuda, file.isRoot, file.servesWholeWaves, file.isExternal);
  addText(file.cudaVersion.fingerprint());
  addText(file.macroTests.fingerprint());
  addText(tree[plan.firstRoot[id]].path);
  addValues(plan.isParsed[id], plan.isParsed[plan.firstRoot[id]], file.numbering.shared, file.numbering.included);
  return contentHash(text);
}

Reach ownReach(FileId id, const SourceTree& tree) {
  const TreeFile& file = tree[id];
  Reach reach{.hash = hashOf(id, tree), .definesVector = file.summary.definesVector};
  reach.files.add(tree.graph().rankOf(id));
  for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes))
    reach.missesUserHeader |= !edge.file && edge.library == nullptr && !edge.branch.isDead() && !include.isAngled;
  if (file.isCuda) reach.libraries = {"CUDA runtime", "device"};
  for (const IncludeEdge& edge : file.includes) {
    if (edge.library != nullptr) reach.libraries.insert(edge.library->name);
  }
  return reach;
}

void mergeReaches(Reach& total, const Reach& other) {
  total.files.add(other.files);
  total.hash = contentHash(total.hash + other.hash);
  total.libraries.insert(other.libraries.begin(), other.libraries.end());
  total.missesUserHeader |= other.missesUserHeader;
  total.definesVector |= other.definesVector;
}

// `#ifndef USE_ROCM` around an operator+ counts too, since it leaves the other side to HIP's.
bool hasHipCode(const TreeFile& file) {
  return file.dialect == Dialect::Amd || !file.portFlags.empty() ||
         std::ranges::any_of(file.directives, [](const DirectiveState& state) {
           return state.after.isAmdOnly() || (state.after.isDead() && state.after.in(Build::Nvidia) == Truth::Yes);
         });
}

IncludedSettings ownSettings(const TreeFile& file) {
  IncludedSettings settings{.portFlags = {file.portFlags.begin(), file.portFlags.end()},
                            .leniencies = file.summary.leniencies,
                            .usesCuda = file.summary.namesCuda || file.summary.hasDeviceCode,
                            .namesVector = file.summary.namesVector && file.dialect != Dialect::Amd,
                            .hasHipCode = hasHipCode(file)};
  for (const Macro& macro : file.summary.macros) {
    if (macro.name.starts_with("HIP_ENABLE_") || macro.name.starts_with("HIP_DISABLE_"))
      settings.hipSettings.emplace(macro.name, macro.body);
  }
  for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes)) {
    settings.usesTorch |= !edge.file && include.isFromTorch();
    const bool isForAmd = file.dialect == Dialect::Amd || (file.reached & edge.branch).isAmdOnly();
    if (isForAmd && !edge.file && edge.library == nullptr) settings.amdHeaders.insert(include.path);
    if (edge.library == nullptr) continue;
    settings.usesCuda = true;
    settings.libraryHeaders[include.path] |= edge.branch.in(Build::AnyAmd) == Truth::Yes;
  }
  return settings;
}

void mergeSettings(IncludedSettings& total, const IncludedSettings& other) {
  total.portFlags.insert(other.portFlags.begin(), other.portFlags.end());
  total.hipSettings.insert(other.hipSettings.begin(), other.hipSettings.end());
  for (const auto& [header, isCertain] : other.libraryHeaders) total.libraryHeaders[header] |= isCertain;
  total.amdHeaders.insert(other.amdHeaders.begin(), other.amdHeaders.end());
  total.leniencies |= other.leniencies;
  total.usesTorch |= other.usesTorch;
  total.usesCuda |= other.usesCuda;
  total.namesVector |= other.namesVector;
  total.hasHipCode |= other.hasHipCode;
}

}  // namespace

Reaches gatherReaches(const SourceTree& tree) {
  Reaches reaches;
  for (FileId id = 0; id < tree.files().size(); ++id) {
    reaches.included.push_back(ownReach(id, tree));
    reaches.settings.push_back(ownSettings(tree[id]));
  }
  tree.graph().gatherFromIncludes(reaches.included, mergeReaches);
  tree.graph().gatherFromIncludes(reaches.settings, mergeSettings);
  reaches.related = reaches.included;
  for (const auto& [leader, headers] : tree.parsePlan().batches) {
    std::string hash;
    for (const FileId id : headers) hash = contentHash(hash.append(reaches.included[id].hash));
    for (const FileId id : headers) reaches.related[id].hash = hash;
  }
  tree.graph().gatherFromIncluders(reaches.related, mergeReaches);
  return reaches;
}

}  // namespace hipshift
