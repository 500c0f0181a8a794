// 4-bit weights, stored the way a tensor core reads them.
//
// A matrix of rows x columns is cut into tiles of 8 rows and 32, 64 or 128 columns, and a warp owns a tile. Of every 32
// columns, lane 4 * r + q holds one word: columns 8 * p + 2 * q and the next of row r, for the pairs p = 0..3, in the
// order of int4.cuh. Those are its B operands for two mma.m16n8k16. A lane's words are adjacent, so one load gets them:
//
//   packed[rows / 8][columns / tileColumns][32][tileColumns / 32]
//
// The functions only launch: ask cudaGetLastError() afterwards. Pointers are to device memory, aligned to 16 bytes.
#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime.h>

#include <cstdint>

namespace nibbles {

struct TiledShape {
  static constexpr int kTileRows = 8;
  static constexpr int kWordColumns = 32;

  int64_t rows;     // a multiple of kTileRows
  int64_t columns;  // a multiple of tileColumns
  int tileColumns;  // 32, 64 or 128
};

// `levels` is rows x columns, a byte each. Only the low four bits count.
void packTiles(const uint8_t* levels, uint32_t* packed, TiledShape shape, cudaStream_t stream);

void unpackTiles(const uint32_t* packed, uint8_t* levels, TiledShape shape, cudaStream_t stream);

// weights = (level - 8) * scale + offset, rounded once. `scales` and `offsets` are (columns / groupSize) x rows, and
// groupSize is a multiple of kWordColumns.
void dequantizeTiles(const uint32_t* packed, const __nv_bfloat16* scales, const __nv_bfloat16* offsets,
                     __nv_bfloat16* weights, TiledShape shape, int64_t groupSize, cudaStream_t stream);

}  // namespace nibbles
