#include "check/readiness.h"

#include <set>
#include <tuple>

#include "program/suffixes.h"

namespace hipshift {
namespace {

// Once a unit has been compiled, the compiler has settled what a warning left open.
Readiness effectOf(const Finding& finding, bool compiled) {
  if (finding.severity == Severity::Error) return Readiness::Blocked;
  const bool mayNotBuild =
      finding.code == "missing-header" || finding.code == "outside-header" || finding.code == "unmapped-name";
  return mayNotBuild && finding.severity == Severity::Warning && !compiled ? Readiness::Unsure : Readiness::Ready;
}

// Adds a file that has findings to each file that is compiled with it.
void holdBackIncluders(const SourceTree& tree, FileId holder, const std::vector<std::vector<FileId>>& includers,
                       Assessment& assessment) {
  std::vector<FileId> files{holder};
  std::set<FileId> seen{holder};
  for (size_t next = 0; next < files.size(); ++next) {
    if (const auto checked = assessment.files.find(tree[files[next]].path); checked != assessment.files.end()) {
      std::vector<std::string>& holders = checked->second.heldBackBy;
      holders.insert(next == 0 ? holders.begin() : holders.end(), tree[holder].path);
    }
    for (const FileId includer : includers[files[next]]) {
      if (seen.insert(includer).second) files.push_back(includer);
    }
  }
}

std::vector<std::vector<FileId>> liveIncluders(const SourceTree& tree) {
  std::vector<std::vector<FileId>> includers(tree.files().size());
  for (FileId id = 0; id < tree.files().size(); ++id) {
    for (const IncludeEdge& edge : tree[id].includes) {
      if (edge.file && !edge.branch.isDead()) includers[*edge.file].push_back(id);
    }
  }
  return includers;
}

}  // namespace

std::vector<FileId> unitsOf(const SourceTree& tree) {
  std::vector<FileId> units;
  std::vector<FileId> headers;
  for (FileId id = 0; id < tree.files().size(); ++id) {
    if (tree[id].isExternal || !tree[id].includers.empty()) continue;
    (isUnit(sourceKindOf(tree[id].path)) ? units : headers).push_back(id);
  }
  return units.empty() ? headers : units;
}

std::vector<FileId> compiledWith(const SourceTree& tree, FileId file) {
  std::vector<FileId> files{file};
  std::set<FileId> seen{file};
  for (size_t next = 0; next < files.size(); ++next) {
    for (const IncludeEdge& edge : tree[files[next]].includes) {
      if (edge.file && !edge.branch.isDead() && seen.insert(*edge.file).second) files.push_back(*edge.file);
    }
  }
  return files;
}

void judgeReadiness(const SourceTree& tree, const std::vector<FileId>& units, Assessment& assessment) {
  std::vector<Blocker>& blockers = assessment.blockers;
  std::map<std::tuple<std::string, std::string, Severity>, size_t> indexes;
  std::map<std::string, std::set<size_t>> blockersIn;
  for (const FileOutcome& file : assessment.outcome.files) {
    for (const Finding& finding : file.findings) {
      if (effectOf(finding, assessment.compiled) == Readiness::Ready) continue;
      const std::string& cause = finding.subject.empty() ? finding.message : finding.subject;
      const auto [index, isNew] = indexes.try_emplace({finding.code, cause, finding.severity}, blockers.size());
      if (isNew) blockers.push_back({.first = finding});
      ++blockers[index->second].places;
      blockersIn[file.source].insert(index->second);
    }
  }

  const auto includers = liveIncluders(tree);
  for (FileId id = 0; id < tree.files().size(); ++id) {
    if (blockersIn.contains(tree[id].path)) holdBackIncluders(tree, id, includers, assessment);
  }

  for (const FileId id : units) assessment.files.at(tree[id].path).isUnit = true;
  for (FileId id = 0; id < tree.files().size(); ++id) {
    const auto checked = assessment.files.find(tree[id].path);
    if (checked == assessment.files.end()) continue;
    CheckedFile& file = checked->second;
    std::set<size_t> holding;
    for (const std::string& holder : file.heldBackBy)
      holding.insert(blockersIn[holder].begin(), blockersIn[holder].end());
    for (const size_t index : holding) {
      file.readiness = std::max(file.readiness, effectOf(blockers[index].first, assessment.compiled));
      if (!file.isUnit) continue;
      blockers[index].units.push_back(tree[id].path);
      blockers[index].unitsFreed += holding.size() == 1 ? 1 : 0;
    }
  }
  std::ranges::sort(blockers, {}, [](const Blocker& blocker) {
    const Finding& first = blocker.first;
    return std::tuple(-std::ssize(blocker.units), -static_cast<ptrdiff_t>(blocker.unitsFreed), first.file, first.line,
                      first.column, first.message);
  });
}

}  // namespace hipshift
