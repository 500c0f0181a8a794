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
  Port,              // of an AMD branch, or of hand-written HIP
  Output,            // of an earlier translation, which has marks where it needs them
};

// One of ROCm's headers or the compat headers, in code that is not for AMD alone.
bool isWrittenByTranslation(const TreeFile& file, const Include& include, const IncludeEdge& edge);

MacroSource sourceOf(const MacroGroup& group, const TreeFile& file, const Include& include, const IncludeEdge& edge);

// Code that tests CUDA_VERSION often lacks <cuda.h>, and nvcc then takes its older branch. The conditionals need to
// know, so every include counts as read here. It is asked again once they have been evaluated.
void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files);

}  // namespace hipshift
