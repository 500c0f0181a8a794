#include "program/include_graph.h"

#include <llvm/ADT/GraphTraits.h>
#include <llvm/ADT/SCCIterator.h>

namespace hipshift {
namespace {

struct Node {
  std::vector<const Node*> includes;
};

// NOLINTBEGIN(readability-identifier-naming): LLVM's graph algorithms ask for these names
struct NodeTraits {
  using NodeRef = const Node*;
  using ChildIteratorType = std::vector<const Node*>::const_iterator;
  static NodeRef getEntryNode(NodeRef top) { return top; }
  static ChildIteratorType child_begin(NodeRef node) { return node->includes.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->includes.end(); }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

void RankSet::add(Run run) {
  const auto first = std::ranges::lower_bound(runs_, run.begin, {}, &Run::end);
  const auto last = std::ranges::upper_bound(first, runs_.end(), run.end, {}, &Run::begin);
  if (first == last) {
    runs_.insert(first, run);
    return;
  }
  *first = {std::min(first->begin, run.begin), std::max(std::prev(last)->end, run.end)};
  runs_.erase(std::next(first), last);
}

void RankSet::add(const RankSet& other) {
  for (const Run& run : other.runs_) add(run);
}

bool RankSet::contains(Rank rank) const {
  const auto run = std::ranges::upper_bound(runs_, rank, {}, &Run::end);
  return run != runs_.end() && run->begin <= rank;
}

size_t RankSet::size() const {
  size_t count = 0;
  for (const Run& run : runs_) count += run.end - run.begin;
  return count;
}

IncludeGraph::IncludeGraph(Edges includes)
    : includes_(std::move(includes)),
      includers_(includes_.size()),
      cycleOf_(includes_.size()),
      ranks_(includes_.size()) {
  std::vector<Node> nodes(includes_.size());
  for (FileId id = 0; id < nodes.size(); ++id) {
    for (const FileId included : includes_[id]) {
      nodes[id].includes.push_back(&nodes[included]);
      std::vector<FileId>& includers = includers_[included];
      if (included != id && (includers.empty() || includers.back() != id)) includers.push_back(id);
    }
  }
  // Starting from the files that nothing includes gives each program's headers neighbouring ranks.
  Node top;
  for (const bool isIncluded : {false, true}) {
    for (FileId id = 0; id < nodes.size(); ++id) {
      if (includers_[id].empty() != isIncluded) top.includes.push_back(&nodes[id]);
    }
  }
  for (auto found = llvm::scc_iterator<const Node*, NodeTraits>::begin(&top); (*found).front() != &top; ++found) {
    std::vector<FileId>& cycle = cycles_.emplace_back();
    for (const Node* node : *found) {
      const auto id = static_cast<FileId>(node - nodes.data());
      cycle.push_back(id);
      cycleOf_[id] = cycles_.size() - 1;
      ranks_[id] = files_.size();
      files_.push_back(id);
    }
  }
}

}  // namespace hipshift
