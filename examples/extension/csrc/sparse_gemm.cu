// Only the left operand of mma.sp can be sparse, so the kernel computes the transposed product: weights * input^T.
// A warp owns 16 rows of the weights, and a block's warps share 8 * kBatchTiles rows of the input. Each step covers 64
// columns; while one is multiplied, the next ones are on their way to shared memory.
#include "int4.cuh"
#include "sparse.h"
#include "warp.cuh"

namespace nibbles {
namespace {

constexpr int kStages = 4;
constexpr int kBatchTileRows = 8;
constexpr int kHalvesPerChunk = 8;  // a chunk is the 16 bytes of one cp.async, or of one row for ldmatrix
constexpr int kChunksPerRow = SparseShape::kTileColumns / kHalvesPerChunk;

struct alignas(16) WeightTile {
  uint2 levels[kWarpSize];
  uint32_t metadata[kWarpSize];
  __half scales[SparseShape::kTileRows];
};

template <int kBatchTiles>
struct Stage {
  static constexpr int kInputRows = kBatchTiles * kBatchTileRows;

  // Each row orders its chunks differently, so that the eight rows of an ldmatrix lie in different banks.
  __device__ uint4* inputChunk(int row, int chunk) { return &input[row][chunk ^ (row % kChunksPerRow)]; }

  uint4 input[kInputRows][kChunksPerRow];
  WeightTile weights[kWarpsPerBlock];
};

// The whole block fetches. `input` points at the step's first column in the block's first row.
template <int kBatchTiles>
__device__ void fetchInput(Stage<kBatchTiles>& stage, const __half* input, int64_t columns, int64_t rowsLeft) {
  for (int i = threadIdx.x; i < stage.kInputRows * kChunksPerRow; i += kThreadsPerBlock) {
    const int row = i / kChunksPerRow;
    const int chunk = i % kChunksPerRow;
    const bool present = row < rowsLeft;
    copyAsync(stage.inputChunk(row, chunk), present ? input + row * columns + chunk * kHalvesPerChunk : input, present);
  }
}

// A warp fetches its own tile, a chunk a lane: 16 of levels, 8 of metadata and 2 of scales.
__device__ void fetchWeights(WeightTile& target, const SparseWeights& weights, int64_t tileRow, int step) {
  const auto [rows, columns, groupSize] = weights.shape;
  const int64_t tile = tileRow * (columns / SparseShape::kTileColumns) + step;
  const int group = step / static_cast<int>(groupSize / SparseShape::kTileColumns);
  const auto fetchChunk = [](void* to, const void* from, int chunk) {
    copyAsync(static_cast<uint4*>(to) + chunk, static_cast<const uint4*>(from) + chunk);
  };
  const int lane = laneIndex();
  if (lane < 16) {
    fetchChunk(target.levels, weights.levels + tile * 2 * kWarpSize, lane);
  } else if (lane < 24) {
    fetchChunk(target.metadata, weights.metadata + tile * kWarpSize, lane - 16);
  } else if (lane < 26) {
    fetchChunk(target.scales, weights.scales + group * rows + tileRow * SparseShape::kTileRows, lane - 24);
  }
}

// Adds the product over the first (kPart 0) or the second 32 columns of a stage.
template <int kPart, int kBatchTiles>
__device__ void accumulate(float (&sums)[kBatchTiles][4], Stage<kBatchTiles>& stage) {
  const int lane = laneIndex();
  const WeightTile& tile = stage.weights[threadIdx.x / kWarpSize];
  const uint32_t levels = kPart == 0 ? tile.levels[lane].x : tile.levels[lane].y;
  const uint32_t metadata = tile.metadata[lane];

  uint32_t weights[kPairsPerWord];
#pragma unroll
  for (int pair = 0; pair < kPairsPerWord; ++pair) {
    const __half2 scale = __half2half2(tile.scales[lane / 4 + 8 * (pair % 2)]);
    weights[pair] = bitCast<uint32_t>(__hmul2(decodeSignedPair<__half2, kHalfUnit>(levels, pair), scale));
  }
#pragma unroll
  for (int i = 0; i < kBatchTiles; ++i) {
    uint32_t input[4];
    loadMatrices(input, stage.inputChunk(i * kBatchTileRows + lane % 8, 4 * kPart + lane / 8));
    multiplySparse<kPart>(sums[i], weights, input, metadata);
  }
}

template <int kBatchTiles>
__global__ void __launch_bounds__(kThreadsPerBlock)
    gemmKernel(const __half* __restrict__ input, SparseWeights weights, __half* __restrict__ output, int64_t batch) {
  __shared__ Stage<kBatchTiles> stages[kStages];

  const int64_t rows = weights.shape.rows;
  const int64_t columns = weights.shape.columns;
  const int steps = static_cast<int>(columns / SparseShape::kTileColumns);
  const int warp = threadIdx.x / kWarpSize;
  const int64_t firstInputRow = int64_t{blockIdx.x} * Stage<kBatchTiles>::kInputRows;
  const int64_t tileRow = int64_t{blockIdx.y} * kWarpsPerBlock + warp;
  // A warp past the last row still helps to fetch the input. It multiplies the first tile and stores nothing.
  const bool spare = tileRow * SparseShape::kTileRows >= rows;

  // Commits a group even past the end, so that the number of pending groups always tells which step has arrived.
  const auto fetch = [&](int step) {
    if (step < steps) {
      Stage<kBatchTiles>& stage = stages[step % kStages];
      fetchInput(stage, input + firstInputRow * columns + int64_t{step} * SparseShape::kTileColumns, columns,
                 batch - firstInputRow);
      fetchWeights(stage.weights[warp], weights, spare ? 0 : tileRow, step);
    }
    commitCopies();
  };

  float sums[kBatchTiles][4] = {};
  for (int step = 0; step < kStages - 1; ++step) fetch(step);
  for (int step = 0; step < steps; ++step) {
    awaitCopies<kStages - 2>();
    __syncthreads();  // this step has arrived for all, and all have left the stage that is refilled next
    fetch(step + kStages - 1);
    accumulate<0>(sums, stages[step % kStages]);
    accumulate<1>(sums, stages[step % kStages]);
  }
  if (spare) return;

#pragma unroll
  for (int i = 0; i < kBatchTiles; ++i) {
#pragma unroll
    for (int element = 0; element < 4; ++element) {
      const int64_t inputRow = firstInputRow + i * kBatchTileRows + 2 * (laneIndex() % 4) + element % 2;
      const int64_t weightRow = tileRow * SparseShape::kTileRows + laneIndex() / 4 + 8 * (element / 2);
      if (inputRow < batch) output[inputRow * rows + weightRow] = __float2half(sums[i][element]);
    }
  }
}

template <int kBatchTiles>
void launchGemm(const __half* input, SparseWeights weights, __half* output, int64_t batch, cudaStream_t stream) {
  const dim3 blocks(blocksFor(batch, Stage<kBatchTiles>::kInputRows),
                    blocksFor(weights.shape.rows / SparseShape::kTileRows, kWarpsPerBlock));
  gemmKernel<kBatchTiles><<<blocks, kThreadsPerBlock, 0, stream>>>(input, weights, output, batch);
}

}  // namespace

void sparseGemm(const __half* input, SparseWeights weights, __half* output, int64_t batch, cudaStream_t stream) {
  if (batch == 0 || weights.shape.rows == 0) return;
  if (batch <= kBatchTileRows) {
    launchGemm<1>(input, weights, output, batch, stream);
  } else if (batch <= 2 * kBatchTileRows) {
    launchGemm<2>(input, weights, output, batch, stream);
  } else {
    launchGemm<4>(input, weights, output, batch, stream);
  }
}

}  // namespace nibbles
