#include "program/parse_plan.h"

#include <llvm/ADT/IntEqClasses.h>

#include <tuple>

#include "program/source_tree.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

// A root that includes fewer files is cheap, and is safer alone: its neighbours may define the same names.
constexpr size_t kFewestFilesToBatch = 16;

struct Contents {
  bool hasDeviceCode = false;
  bool hasHostQuestion = false;
  RankSet files;
};

Contents ownContents(const TreeFile& file) {
  if (file.dialect == Dialect::Amd) return {};
  const Summary& summary = file.summary;
  // A shared enumeration's numbers may flow through any unit.
  return {summary.hasDeviceCode || summary.marksDeviceForTorch,
          summary.namesSharedLimit || summary.needsParseAsHostCode || file.numbering.shared != 0};
}

std::vector<Contents> gatherContents(const SourceTree& tree) {
  std::vector<Contents> contents;
  for (FileId id = 0; id < tree.files().size(); ++id)
    contents.emplace_back(ownContents(tree[id])).files.add(tree.graph().rankOf(id));
  tree.graph().gatherFromIncludes(contents, [](Contents& total, const Contents& other) {
    total.hasDeviceCode |= other.hasDeviceCode;
    total.hasHostQuestion |= other.hasHostQuestion;
    total.files.add(other.files);
  });
  return contents;
}

bool isParsedForItself(const TreeFile& root, const Contents& contents) {
  const SourceKind kind = sourceKindOf(root.path);
  if (contents.hasHostQuestion) return true;
  // To a host compiler, the device code of a header is not there.
  if (kind == SourceKind::HostUnit) return root.summary.hasDeviceCode;
  return contents.hasDeviceCode || (kind == SourceKind::CudaUnit && root.dialect != Dialect::Amd);
}

void batchHeaders(const SourceTree& tree, const std::vector<FileId>& roots, const std::vector<Contents>& contents,
                  ParsePlan& plan) {
  std::vector<FileId> headers;
  std::ranges::copy_if(roots, std::back_inserter(headers), [&](FileId id) {
    return plan.isParsed[id] && !isUnit(sourceKindOf(tree[id].path)) &&
           contents[id].files.size() >= kFewestFilesToBatch;
  });
  llvm::IntEqClasses connected(tree.files().size());
  for (const FileId id : tree.withIncludes(headers)) {
    for (const IncludeEdge& edge : tree[id].includes) connected.join(id, edge.file.value_or(id));
  }
  std::map<unsigned, FileId> leaders;
  std::map<FileId, FileId> leaderOf;
  for (const FileId id : headers) {
    const FileId leader = leaderOf[id] = leaders.try_emplace(connected.findLeader(id), id).first->second;
    plan.batches[leader].push_back(id);
  }
  for (FileId& root : plan.firstRoot) {
    if (const auto leader = leaderOf.find(root); leader != leaderOf.end()) root = leader->second;
  }
}

}  // namespace

ParsePlan planParses(const SourceTree& tree, const Options& options) {
  const size_t count = tree.files().size();
  const std::vector<Contents> contents = gatherContents(tree);
  ParsePlan plan{.isParsed = std::vector<bool>(count)};
  std::vector<FileId> roots;
  for (FileId id = 0; id < count; ++id) {
    plan.reachesDeviceCode.push_back(contents[id].hasDeviceCode || contents[id].hasHostQuestion);
    const bool changesCompiler = options.givesHostUnitsToClang && sourceKindOf(tree[id].path) == SourceKind::HostUnit &&
                                 tree[id].dialect != Dialect::Amd;
    plan.isParsed[id] = tree[id].isRoot && (changesCompiler || isParsedForItself(tree[id], contents[id]));
    if (tree[id].isRoot) roots.push_back(id);
  }
  std::ranges::sort(roots, {}, [&](FileId id) {
    return std::tuple(!plan.isParsed[id], !isUnit(sourceKindOf(tree[id].path)), std::string_view(tree[id].path));
  });

  std::vector<size_t> first(count, roots.size());
  for (size_t place = 0; place < roots.size(); ++place) first[roots[place]] = place;
  tree.graph().gatherFromIncluders(first, [](size_t& least, size_t other) { least = std::min(least, other); });
  for (FileId id = 0; id < count; ++id) {
    const FileId root = plan.firstRoot.emplace_back(roots[first[id]]);
    if (ownContents(tree[id]).hasDeviceCode) plan.isParsed[root] = true;
  }
  batchHeaders(tree, roots, contents, plan);
  return plan;
}

}  // namespace hipshift
