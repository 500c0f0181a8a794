// Where CUDA_VERSION is defined. Code that tests it often lacks <cuda.h>, and nvcc then takes its older branch.
#pragma once

#include <vector>

#include "program/source_tree.h"

namespace hipshift {

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files);

}  // namespace hipshift
