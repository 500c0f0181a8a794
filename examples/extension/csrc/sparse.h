// Weights that are 2:4 sparse and quantized to 4 bits, and their product with fp16 activations.
//
// Of every four neighbours in a row two are kept, each as a level of -8..7 times its group's scale. The matrix is cut
// into tiles of 16 rows and 64 columns, and a tile is stored as the operands of two mma.sp.m16n8k32:
//
//   levels  [rows / 16][columns / 64][32][2]   for each lane and mma.sp, the A fragment as four pairs (int4.cuh)
//   metadata[rows / 16][columns / 64][32]      the kept positions: lane 4 * r + s has 16 columns from 16 * s on,
//                                              of row r in its low half and of row r + 8 in its high half
//   scales  [columns / groupSize][rows]
//
// The functions only launch: ask cudaGetLastError() afterwards. Pointers are to device memory, aligned to 16 bytes.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdint>

namespace nibbles {

struct SparseShape {
  static constexpr int kTileRows = 16;
  static constexpr int kTileColumns = 64;

  int64_t rows;       // a multiple of kTileRows
  int64_t columns;    // a multiple of groupSize
  int64_t groupSize;  // a multiple of kTileColumns
};

struct SparseWeights {
  SparseShape shape;
  uint32_t* levels;
  uint32_t* metadata;
  __half* scales;
};

// Keeps the two largest magnitudes of every four (the earlier on a tie), and scales each group's largest to 7.
// `dense` is rows x columns, and finite.
void compressSparse(const __half* dense, SparseWeights weights, cudaStream_t stream);

// output (batch x rows) = input (batch x columns) * transposed weights, summed in fp32.
void sparseGemm(const __half* input, SparseWeights weights, __half* output, int64_t batch, cudaStream_t stream);

}  // namespace nibbles
