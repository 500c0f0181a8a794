#include "checks.h"
#include "data.h"
#include "tiled_layout.h"

namespace check {
namespace {

using nibbles::TiledShape;

Values packOnCpu(const Values& levels, TiledShape shape) {
  Values packed(levels.size() / 8);
  for (int64_t row = 0; row < shape.rows; ++row) {
    for (int64_t column = 0; column < shape.columns; ++column) {
      const int64_t tile = row / 8 * (shape.columns / shape.tileColumns) + column / shape.tileColumns;
      const int64_t lane = 4 * (row % 8) + column % 8 / 2;
      const int64_t word = (tile * 32 + lane) * (shape.tileColumns / 32) + column % shape.tileColumns / 32;
      packed[word] += std::ldexp(levels[row * shape.columns + column], 4 * (column % 32 / 8) + 16 * (column % 2));
    }
  }
  return packed;
}

Result checkDequantize(const Values& levels, const DeviceArray<uint32_t>& packed, TiledShape shape, int groupSize,
                       Random& random) {
  constexpr Format kBfloat16 = kFormat<__nv_bfloat16>;
  const Values scales = random.reals(levels.size() / groupSize, kBfloat16);
  const Values offsets = random.reals(scales.size(), kBfloat16);
  Values expected(levels.size());
  for (size_t i = 0; i < levels.size(); ++i) {
    const size_t group = i % shape.columns / groupSize * shape.rows + i / shape.columns;
    expected[i] = kBfloat16.round((levels[i] - 8) * scales[group] + offsets[group]);
  }

  const DeviceArray<__nv_bfloat16> deviceScales(scales), deviceOffsets(offsets), weights(levels.size());
  nibbles::dequantizeTiles(packed.data(), deviceScales.data(), deviceOffsets.data(), weights.data(), shape, groupSize,
                           nullptr);
  return {"dequantize/group" + std::to_string(groupSize), weights.read(), expected};
}

}  // namespace

std::vector<Result> checkTiledLayout() {
  std::vector<Result> results;
  Random random;
  for (const int tileColumns : {32, 64, 128}) {
    for (const TiledShape shape : {TiledShape{8, tileColumns, tileColumns}, TiledShape{24, 384, tileColumns},
                                   TiledShape{72, 512, tileColumns}}) {
      const std::string suffix = "/" + dimensions({shape.rows, shape.columns}) + "/tile" + std::to_string(tileColumns);
      const Values levels = random.integers(shape.rows * shape.columns, 0, 15);
      const DeviceArray<uint8_t> deviceLevels(levels), unpacked(levels.size());
      const DeviceArray<uint32_t> packed(levels.size() / 8);

      nibbles::packTiles(deviceLevels.data(), packed.data(), shape, nullptr);
      results.push_back({"pack" + suffix, packed.read(), packOnCpu(levels, shape)});
      nibbles::unpackTiles(packed.data(), unpacked.data(), shape, nullptr);
      results.push_back({"unpack" + suffix, unpacked.read(), levels});
      for (const int groupSize : {32, 64, 96, 128, 256}) {
        if (shape.columns % groupSize != 0) continue;
        results.push_back(checkDequantize(levels, packed, shape, groupSize, random));
        results.back().name += suffix;
      }
    }
  }
  return results;
}

}  // namespace check
