// Finds the user's file that an #include means. A user's header wins over a toolkit header of the same name.
//
// The order is the compiler's: beside the including file, then the include folders, then the root. Since most runs
// are given no include folders, the last resort is the nearest file in the tree whose path ends in that name.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "mapping/mapping_table.h"
#include "program/summary.h"
#include "tree/request.h"

namespace hipshift {

class IncludeSearch {
 public:
  // `listed` is sorted, and must outlive the search.
  IncludeSearch(const Request& request, const std::vector<std::string>& listed);

  // All paths are absolute.
  [[nodiscard]] std::optional<std::string> find(const Include& include, const std::string& includer,
                                                bool isToolkitName) const;

 private:
  [[nodiscard]] bool exists(const std::string& path) const;
  [[nodiscard]] std::optional<std::string> nearestEndingIn(const Include& include, const std::string& includer,
                                                           bool isToolkitName) const;

  const Request& request_;
  const std::vector<std::string>& listed_;
  std::vector<std::string> folders_;
  std::unordered_multimap<std::string_view, const std::string*> byName_;
};

}  // namespace hipshift
