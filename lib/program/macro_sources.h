// What an #include of a header outside the tree does for a group of the toolkit's macros.
#pragma once

#include <vector>

#include "mapping/cuda_macros.h"
#include "program/macro_scope.h"

namespace hipshift {

enum class MacroSource : uint8_t {
  None,
  Toolkit,
  ToolkitUnderNvcc,  // as PyTorch's headers include <cuda_fp16.h>
  Unseen,            // a header that was not found
  Rocm,              // an include of a port, of hand-written HIP or of an earlier output
};

MacroSource sourceOf(const MacroGroup& group, const TreeFile& file, const Include& include, const IncludeEdge& edge);

// Code that tests CUDA_VERSION often lacks <cuda.h>, and nvcc then takes its older branch. This is known before the
// conditionals are evaluated, so every include counts as read, and only a header that was not found hides the answer.
void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files);

}  // namespace hipshift
