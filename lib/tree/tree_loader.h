#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "edit/finding.h"
#include "mapping/mapping_table.h"
#include "program/source_tree.h"
#include "tree/request.h"

namespace hipshift {

struct LoadedTree {
  std::unique_ptr<SourceTree> tree;
  std::multimap<FileId, Finding> problems;  // of reading and naming; a file with an error has no output
};

// Summarises the listed sources and all that they include.
LoadedTree loadTree(const Request& request, const std::vector<std::string>& listed, const MappingTable& mappings);

// Whether a listed file is translated for its own sake, not only if another includes it.
bool isStartingPoint(const std::string& path, const Request& request);

}  // namespace hipshift
