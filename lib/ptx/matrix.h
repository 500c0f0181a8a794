// Lowering of the tensor-core instructions: ldmatrix, stmatrix, movmatrix, mma, mma.sp and wmma.
#pragma once

#include <string>

#include "ptx/lowering.h"

namespace hipshift::ptx {

std::string lowerMatrix(Lowering& lowering);

}  // namespace hipshift::ptx
