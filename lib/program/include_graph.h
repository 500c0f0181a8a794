// Which file includes which, in a form whose cost grows with the number of includes and not with their reach.
//
// Files are ranked so that each comes after what it includes. All that a file reaches is then a few runs of ranks: one
// run for a chain of any length, and one for an umbrella header with all its parts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace hipshift {

using FileId = uint32_t;
using Rank = uint32_t;

class RankSet {
 public:
  void add(Rank rank) { add(Run{rank, rank + 1}); }
  void add(const RankSet& other);
  [[nodiscard]] bool contains(Rank rank) const;
  [[nodiscard]] size_t size() const;

  template <class Visit>
  void forEach(Visit visit) const {
    for (const Run& run : runs_) {
      for (Rank rank = run.begin; rank < run.end; ++rank) visit(rank);
    }
  }

  // Shows `visit` the items whose `rank` is in the set, last first, until it returns false. They are sorted by rank.
  template <class Item, class Visit>
  void visitBackwards(std::span<const Item> items, Visit visit) const {
    for (auto end = items.end(); end != items.begin();) {
      const auto after = std::ranges::upper_bound(runs_, std::prev(end)->rank, {}, &Run::begin);
      if (after == runs_.begin()) return;
      const Run& run = *std::prev(after);
      end = std::ranges::lower_bound(items.begin(), end, run.end, {}, &Item::rank);
      while (end != items.begin() && std::prev(end)->rank >= run.begin) {
        if (!visit(*--end)) return;
      }
    }
  }

 private:
  struct Run {
    Rank begin = 0;
    Rank end = 0;
  };
  void add(Run run);

  std::vector<Run> runs_;  // sorted, with gaps between them
};

class IncludeGraph {
 public:
  using Edges = std::vector<std::vector<FileId>>;  // for each file

  explicit IncludeGraph(Edges includes);

  [[nodiscard]] Rank rankOf(FileId id) const { return ranks_[id]; }
  [[nodiscard]] const std::vector<FileId>& filesByRank() const { return files_; }
  [[nodiscard]] const std::vector<FileId>& includersOf(FileId id) const { return includers_[id]; }

  // These merge into each file's value those of all that it includes, or that include it, at any distance.
  template <class Value, class Merge>
  void gatherFromIncludes(std::vector<Value>& values, Merge merge) const {
    for (const std::vector<FileId>& cycle : cycles_) gather(cycle, includes_, values, merge);
  }
  template <class Value, class Merge>
  void gatherFromIncluders(std::vector<Value>& values, Merge merge) const {
    for (size_t index = cycles_.size(); index-- > 0;) gather(cycles_[index], includers_, values, merge);
  }

 private:
  template <class Value, class Merge>
  void gather(const std::vector<FileId>& cycle, const Edges& edges, std::vector<Value>& values, Merge merge) const {
    const FileId first = cycle.front();
    for (const FileId id : cycle) {
      if (id != first) merge(values[first], values[id]);
      for (const FileId other : edges[id]) {
        if (cycleOf_[other] != cycleOf_[id]) merge(values[first], values[other]);
      }
    }
    for (const FileId id : std::span(cycle).subspan(1)) values[id] = values[first];
  }

  Edges includes_;
  Edges includers_;
  std::vector<std::vector<FileId>> cycles_;  // files that include each other, or one file alone; in the order of rank
  std::vector<uint32_t> cycleOf_;
  std::vector<FileId> files_;
  std::vector<Rank> ranks_;
};

}  // namespace hipshift
