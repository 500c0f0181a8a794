// Which roots Clang parses, and which of them answers for each file.
//
// A file is judged from all parsed units that include it. Its first root does the extra work for it: that parse is
// repeated to read the file's inactive branches, and is started on demand if a rule has a question about host code.
// A header that no unit includes is seen through a header that nothing includes.
#pragma once

#include <map>
#include <vector>

#include "program/include_graph.h"

namespace hipshift {

class SourceTree;
struct Options;

struct ParsePlan {
  // These have an item for each file.
  std::vector<FileId> firstRoot;
  std::vector<bool> isParsed;           // a root that is parsed whether or not a rule asks
  std::vector<bool> reachesDeviceCode;  // in itself or in what it includes
  // The outermost headers of a large library share most of what they include, so they are parsed as one unit. The
  // first stands for all.
  std::map<FileId, std::vector<FileId>> batches;
};

// The tree's dialects must have been chosen.
ParsePlan planParses(const SourceTree& tree, const Options& options);

}  // namespace hipshift
