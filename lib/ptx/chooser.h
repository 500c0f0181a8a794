#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace hipshift::ptx {

// Walks through every combination of the choices that a computation makes, by running it again and again:
//
//   do { ... chooser.choose(subject, count) ... } while (chooser.advance());
class Chooser {
 public:
  // Within one run, the same subject gets the same answer.
  std::size_t choose(const void* subject, std::size_t count) {
    const auto [entry, isNew] = made_.emplace(subject, made_.size());
    if (isNew && entry->second == trail_.size()) trail_.push_back({0, count});
    return trail_[entry->second].chosen;
  }

  bool advance() {
    made_.clear();
    while (!trail_.empty() && ++trail_.back().chosen >= trail_.back().count) trail_.pop_back();
    return !trail_.empty();
  }

 private:
  struct Choice {
    std::size_t chosen;
    std::size_t count;
  };
  std::vector<Choice> trail_;
  std::map<const void*, std::size_t> made_;
};

}  // namespace hipshift::ptx
