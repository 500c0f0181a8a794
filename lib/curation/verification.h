// Checks mappings against each other and against the real ROCm and PyTorch headers.
#pragma once

#include <string>
#include <vector>

#include "curation/mapping_set.h"
#include "curation/real_headers.h"

namespace hipshift {

struct Verdict {
  std::vector<std::string> faults;  // each starts with the file and the entry
  size_t targets = 0;               // that were checked
  size_t trials = 0;                // calls, fields and enumerators that were compiled with CUDA's types
  size_t skipped = 0;               // since they are for a ROCm or PyTorch that is not at hand
};

// Checks these of the set's files, in parallel.
Verdict verify(const std::vector<const MappingFile*>& files, const MappingSet& set, const RealHeaders& headers);

}  // namespace hipshift
