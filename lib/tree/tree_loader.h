#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "edit/finding.h"
#include "mapping/mapping_table.h"
#include "program/source_tree.h"
#include "tree/discovery.h"

namespace hipshift {

struct LoadedTree {
  std::unique_ptr<SourceTree> tree;
  std::multimap<FileId, Finding> problems;  // of reading and naming; a file with an error has no output
  bool staysWithinListing = false;          // no other file could change the result, not even by appearing
};

// Summarises the listed sources and all that they include.
LoadedTree loadTree(const Request& request, const Listing& listing, const MappingTable& mappings);

}  // namespace hipshift
