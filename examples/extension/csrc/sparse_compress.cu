#include "int4.cuh"
#include "sparse.h"
#include "warp.cuh"

namespace nibbles {
namespace {

constexpr float kLargestLevel = 7;

// A warp for each group.
__global__ void scaleKernel(const __half* __restrict__ dense, SparseWeights weights) {
  const auto [rows, columns, groupSize] = weights.shape;
  const int64_t row = warpIndexInGrid() % rows;
  const int64_t firstColumn = warpIndexInGrid() / rows * groupSize;
  if (firstColumn >= columns) return;

  float largest = 0;
  for (int64_t i = laneIndex(); i < groupSize; i += kWarpSize) {
    largest = fmaxf(largest, fabsf(__half2float(dense[row * columns + firstColumn + i])));
  }
  largest = reduceLanes(largest, [](float a, float b) { return fmaxf(a, b); });
  if (laneIndex() == 0) weights.scales[warpIndexInGrid()] = __float2half(largest / kLargestLevel);
}

// A bit for each of the two values that are kept.
__device__ uint32_t chooseKept(const float (&values)[4]) {
  uint32_t kept = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    int rank = 0;
#pragma unroll
    for (int other = 0; other < 4; ++other) {
      // As integers, magnitudes keep their order and even a NaN has a place, so exactly two are always kept.
      const uint32_t mine = __float_as_uint(fabsf(values[i]));
      const uint32_t theirs = __float_as_uint(fabsf(values[other]));
      rank += theirs > mine || (theirs == mine && other < i);
    }
    if (rank < 2) kept |= 1U << i;
  }
  return kept;
}

__device__ uint32_t quantize(__half value, float scale) {
  const int level = scale == 0 ? 0 : __float2int_rn(__half2float(value) / scale);
  return min(max(level, -kZeroLevel), kZeroLevel - 1) + kZeroLevel;
}

// A warp for each tile. Lane 4 * r + q prunes neighbours 4 * q.. of every 16 columns, in rows r and r + 8.
__global__ void pruneKernel(const __half* __restrict__ dense, SparseWeights weights) {
  const auto [rows, columns, groupSize] = weights.shape;
  const int64_t tile = warpIndexInGrid();
  const int64_t tilesAcross = columns / SparseShape::kTileColumns;
  const int64_t upperRow = tile / tilesAcross * SparseShape::kTileRows + laneIndex() / 4;
  const int64_t firstColumn = tile % tilesAcross * SparseShape::kTileColumns;
  const int quarter = laneIndex() % 4;
  if (upperRow >= rows) return;

  uint32_t levels[2] = {};
#pragma unroll
  for (int slice = 0; slice < 4; ++slice) {
    uint32_t positions = 0;
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const int64_t row = upperRow + 8 * lower;
      const __half* four = dense + row * columns + firstColumn + 16 * slice + 4 * quarter;
      const uint32_t kept =
          chooseKept({__half2float(four[0]), __half2float(four[1]), __half2float(four[2]), __half2float(four[3])});
      const int first = __ffs(kept) - 1;
      const int second = 31 - __clz(kept);
      const float scale = __half2float(weights.scales[firstColumn / groupSize * rows + row]);
      levels[slice / 2] |=
          encodePair(quantize(four[first], scale), quantize(four[second], scale), 2 * (slice % 2) + lower);
      positions |= static_cast<uint32_t>(first | second << 2) << (16 * lower + 4 * quarter);
    }
    positions = reduceLanes<4>(positions, [](uint32_t a, uint32_t b) { return a | b; });
    if (quarter == slice) weights.metadata[tile * kWarpSize + laneIndex()] = positions;
  }
  reinterpret_cast<uint2*>(weights.levels)[tile * kWarpSize + laneIndex()] = make_uint2(levels[0], levels[1]);
}

}  // namespace

void compressSparse(const __half* dense, SparseWeights weights, cudaStream_t stream) {
  const auto [rows, columns, groupSize] = weights.shape;
  const int64_t groups = rows * (columns / groupSize);
  const int64_t tiles = rows / SparseShape::kTileRows * (columns / SparseShape::kTileColumns);
  if (tiles == 0) return;
  scaleKernel<<<blocksFor(groups, kWarpsPerBlock), kThreadsPerBlock, 0, stream>>>(dense, weights);
  pruneKernel<<<blocksFor(tiles, kWarpsPerBlock), kThreadsPerBlock, 0, stream>>>(dense, weights);
}

}  // namespace nibbles
