#include "tiled_layout.h"

#include <stdexcept>
#include <type_traits>

#include "int4.cuh"
#include "warp.cuh"

namespace nibbles {
namespace {

template <int kWords>
struct alignas(4 * kWords) LaneWords {
  uint32_t words[kWords];
};

// This lane's share of its warp's tile.
template <int kWords>
struct TilePlace {
  __device__ explicit TilePlace(TiledShape shape) : columns(shape.columns) {
    constexpr int kTileColumns = kWords * TiledShape::kWordColumns;
    const int64_t tile = warpIndexInGrid();
    const int64_t tilesAcross = shape.columns / kTileColumns;
    packedIndex = tile * kWarpSize + laneIndex();
    row = tile / tilesAcross * TiledShape::kTileRows + laneIndex() / 4;
    firstColumn = tile % tilesAcross * kTileColumns + 2 * (laneIndex() % 4);
  }

  __device__ int64_t column(int word) const { return firstColumn + word * TiledShape::kWordColumns; }

  // Where a pair is in the plain matrix, counted in pairs.
  __device__ int64_t pairIndex(int word, int pair) const { return (row * columns + column(word) + 8 * pair) / 2; }

  int64_t columns, packedIndex, row, firstColumn;
};

template <int kWords>
__global__ void packKernel(const uchar2* __restrict__ levels, uint32_t* __restrict__ packed, TiledShape shape) {
  const TilePlace<kWords> place(shape);
  if (place.row >= shape.rows) return;
  LaneWords<kWords> own = {};
#pragma unroll
  for (int word = 0; word < kWords; ++word) {
#pragma unroll
    for (int pair = 0; pair < kPairsPerWord; ++pair) {
      const uchar2 both = levels[place.pairIndex(word, pair)];
      own.words[word] |= encodePair(both.x, both.y, pair);
    }
  }
  reinterpret_cast<LaneWords<kWords>*>(packed)[place.packedIndex] = own;
}

template <int kWords>
__global__ void unpackKernel(const uint32_t* __restrict__ packed, uchar2* __restrict__ levels, TiledShape shape) {
  const TilePlace<kWords> place(shape);
  if (place.row >= shape.rows) return;
  const auto own = reinterpret_cast<const LaneWords<kWords>*>(packed)[place.packedIndex];
#pragma unroll
  for (int word = 0; word < kWords; ++word) {
#pragma unroll
    for (int pair = 0; pair < kPairsPerWord; ++pair) {
      levels[place.pairIndex(word, pair)] = decodePair(own.words[word], pair);
    }
  }
}

template <int kWords>
__global__ void dequantizeKernel(const uint32_t* __restrict__ packed, const __nv_bfloat16* __restrict__ scales,
                                 const __nv_bfloat16* __restrict__ offsets, __nv_bfloat162* __restrict__ weights,
                                 TiledShape shape, int64_t groupSize) {
  const TilePlace<kWords> place(shape);
  if (place.row >= shape.rows) return;
  const auto own = reinterpret_cast<const LaneWords<kWords>*>(packed)[place.packedIndex];
#pragma unroll
  for (int word = 0; word < kWords; ++word) {
    const int64_t group = place.column(word) / groupSize * shape.rows + place.row;
    const __nv_bfloat162 scale = __bfloat162bfloat162(scales[group]);
    const __nv_bfloat162 offset = __bfloat162bfloat162(offsets[group]);
#pragma unroll
    for (int pair = 0; pair < kPairsPerWord; ++pair) {
      const auto values = decodeSignedPair<__nv_bfloat162, kBfloat16Unit>(own.words[word], pair);
      weights[place.pairIndex(word, pair)] = __hfma2(values, scale, offset);
    }
  }
}

// Calls launch(words, blocks), with the words of a lane as a constant.
template <class Launch>
void launchOverTiles(TiledShape shape, Launch launch) {
  if (shape.rows == 0 || shape.columns == 0) return;
  const auto blocks = [&] {
    return blocksFor(shape.rows / TiledShape::kTileRows * (shape.columns / shape.tileColumns), kWarpsPerBlock);
  };
  switch (shape.tileColumns) {
    case 32: return launch(std::integral_constant<int, 1>{}, blocks());
    case 64: return launch(std::integral_constant<int, 2>{}, blocks());
    case 128: return launch(std::integral_constant<int, 4>{}, blocks());
    default: throw std::invalid_argument("a tile has 32, 64 or 128 columns");
  }
}

}  // namespace

void packTiles(const uint8_t* levels, uint32_t* packed, TiledShape shape, cudaStream_t stream) {
  launchOverTiles(shape, [&](auto words, unsigned blocks) {
    packKernel<decltype(words)::value>
        <<<blocks, kThreadsPerBlock, 0, stream>>>(reinterpret_cast<const uchar2*>(levels), packed, shape);
  });
}

void unpackTiles(const uint32_t* packed, uint8_t* levels, TiledShape shape, cudaStream_t stream) {
  launchOverTiles(shape, [&](auto words, unsigned blocks) {
    unpackKernel<decltype(words)::value>
        <<<blocks, kThreadsPerBlock, 0, stream>>>(packed, reinterpret_cast<uchar2*>(levels), shape);
  });
}

void dequantizeTiles(const uint32_t* packed, const __nv_bfloat16* scales, const __nv_bfloat16* offsets,
                     __nv_bfloat16* weights, TiledShape shape, int64_t groupSize, cudaStream_t stream) {
  launchOverTiles(shape, [&](auto words, unsigned blocks) {
    dequantizeKernel<decltype(words)::value><<<blocks, kThreadsPerBlock, 0, stream>>>(
        packed, scales, offsets, reinterpret_cast<__nv_bfloat162*>(weights), shape, groupSize);
  });
}

}  // namespace nibbles
