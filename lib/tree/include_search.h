// Finds the user's file that an #include means. A user's header wins over a toolkit header of the same name.
//
// The order is the compiler's: beside the including file, then the include folders, then the root. Since most runs
// are given no include folders, the last resort is the nearest file in the tree whose path ends in that name.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "mapping/mapping_table.h"
#include "program/summary.h"
#include "tree/discovery.h"

namespace hipshift {

// Trees often have a math.h of their own, which <math.h> does not mean.
bool isStandardHeader(const std::string& path);

class IncludeSearch {
 public:
  // Both must outlive the search.
  IncludeSearch(const Request& request, const Listing& listing);

  // All paths are absolute. `mapped` is the mappings' entry for that name, or null.
  [[nodiscard]] std::optional<std::string> find(const Include& include, const std::string& includer,
                                                const Entry* mapped) const;

  // Whether a search has looked at a place of which the listing says nothing.
  [[nodiscard]] bool hasLeftListing() const { return hasLeftListing_; }

 private:
  using Paths = std::vector<const std::string*>;  // sorted

  [[nodiscard]] bool exists(const std::string& path) const;
  [[nodiscard]] std::optional<std::string> firstMatch(const Include& include, const std::string& includer,
                                                      const Entry* mapped) const;
  [[nodiscard]] std::optional<std::string> nearestEndingIn(const Include& include, const std::string& includer,
                                                           bool isToolkitName) const;

  const Request& request_;
  const Listing& listing_;
  std::vector<std::string> folders_;
  std::unordered_map<std::string_view, Paths> byEnding_;  // "b.h", "a/b.h" and so on, up to the root
  mutable std::atomic<bool> hasLeftListing_ = false;
};

}  // namespace hipshift
