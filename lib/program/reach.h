// What is true of a file together with the files around it. Each is gathered once for the whole tree, so that no rule
// has to walk a file's includes.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "program/include_graph.h"

namespace hipshift {

class SourceTree;

struct Reach {
  RankSet files;
  std::string hash;  // of all that a rule can learn about these files
  std::set<std::string_view> libraries;
  bool missesUserHeader = false;
  bool definesVector = false;  // a type of the program's own with a name such as float4
};

// Of a file and all that it includes.
struct IncludedSettings {
  std::set<std::string_view> portFlags;
  std::map<std::string_view, std::string_view> hipSettings;  // macros such as HIP_ENABLE_WARP_SYNC_BUILTINS, and values
  std::map<std::string_view, bool> libraryHeaders;           // a toolkit's, and whether every AMD build includes it
  std::set<std::string_view> amdHeaders;                     // from outside the tree, included by code for AMD only
  unsigned leniencies = 0;
  bool usesTorch = false;
  bool usesCuda = false;
  bool namesVector = false;  // outside hand-written HIP
  bool hasHipCode = false;   // hand-written HIP, or either side of a port
};

// The tree's dialects must have been chosen. Each list has an item for each file.
struct Reaches {
  std::vector<Reach> included;  // the file and all that it includes
  std::vector<Reach> related;   // those, and the rest of every program that it is part of
  std::vector<IncludedSettings> settings;
};
Reaches gatherReaches(const SourceTree& tree);

}  // namespace hipshift
