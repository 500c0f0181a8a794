#pragma once

#include <set>
#include <string>
#include <vector>

#include "edit/finding.h"
#include "tree/request.h"

namespace hipshift {

struct Listing {
  std::vector<std::string> files;    // absolute and sorted
  std::set<std::string> passedOver;  // the files and folders that were met and left out
  std::vector<Finding> findings;     // which name them, by paths from the request's root

  [[nodiscard]] bool passesOver(std::string path) const;
};

// Every file under the request's sources. Left out are version control's folders, build folders, Python environments,
// earlier outputs, and links that lead in a circle or out of the tree. No source that Git tracks counts as generated.
Listing listFiles(const Request& request);

// Whether a link on the way to this file leads where the request may not read.
bool leavesTree(const std::string& path, const Request& request);

}  // namespace hipshift
