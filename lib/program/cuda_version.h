// Where CUDA_VERSION is defined. Code that tests it often lacks <cuda.h>, and nvcc then takes its older branch.
#pragma once

#include <vector>

#include "program/macro_scope.h"

namespace hipshift {

// Of one file.
struct CudaVersionScope : MacroScope {
  bool reachesTestOfOrder = false;  // a condition here or in an include depends on the way to it
  bool isMarked = false;            // the output marks where it gets defined, for such a condition
};

// Maybe for a header that was not found.
Truth definesCudaVersion(const TreeFile& file, const Include& include, const IncludeEdge& edge);

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files);

}  // namespace hipshift
