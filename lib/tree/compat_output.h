// The compat headers in an output folder, which all that was ever translated into it shares.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "support/options.h"
#include "tree/output_folder.h"

namespace hipshift {

struct CompatUpdate {
  size_t written = 0;
  size_t removed = 0;
  std::vector<Finding> conflicts;  // their files are paths from the output folder
};

// Writes the `needed` headers and enters them into `next`, which has the other outputs already. The others are removed
// unless the folder has users whose needs this run cannot see.
CompatUpdate updateCompatHeaders(OutputFolder& folder, Manifest& next, std::set<std::string> needed,
                                 const Options& options, bool hasOtherUsers, bool overwritesAnything);

// For a file that was not written, because this stands in its place.
Finding conflictFinding(std::string file, const std::string& output, Occupant occupant);

}  // namespace hipshift
