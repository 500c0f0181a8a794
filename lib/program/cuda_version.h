// Where CUDA_VERSION is defined. Code that tests it often lacks <cuda.h>, and nvcc then takes its older branch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "program/branch.h"

namespace hipshift {

class SourceTree;
struct Include;
struct IncludeEdge;
struct TreeFile;

// Of one file.
struct CudaVersionScope {
  Truth atStart = Truth::Yes;        // Maybe: <cuda.h> comes before the file on only some ways to it
  uint32_t from = UINT32_MAX;        // the first #include that defines it
  uint32_t hiddenFrom = UINT32_MAX;  // from here on, a header that was not found may have defined it
  bool reachesTestOfOrder = false;   // a condition here or in an include depends on the way to it
  bool isMarked = false;             // the output marks where it gets defined, for such a condition

  [[nodiscard]] bool isHiddenAt(uint32_t offset) const {
    return hiddenFrom <= offset && byOrderAt(offset) != Truth::Yes;
  }
  [[nodiscard]] Truth byOrderAt(uint32_t offset) const { return from < offset ? Truth::Yes : atStart; }
  [[nodiscard]] Truth at(uint32_t offset) const { return isHiddenAt(offset) ? Truth::Maybe : byOrderAt(offset); }
};

// Maybe for a header that was not found.
Truth definesCudaVersion(const TreeFile& file, const Include& include, const IncludeEdge& edge);

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files);

}  // namespace hipshift
