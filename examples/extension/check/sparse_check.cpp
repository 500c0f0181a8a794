#include <numeric>

#include "checks.h"
#include "data.h"
#include "sparse.h"

namespace check {
namespace {

using nibbles::SparseShape;

constexpr Format kHalf = kFormat<__half>;

struct Compressed {
  Values levels, metadata, scales;
  Values dense;  // what those three stand for
};

Compressed compressOnCpu(const Values& weights, SparseShape shape) {
  const auto [rows, columns, groupSize] = shape;
  Compressed result{Values(weights.size() / 16), Values(weights.size() / 32), Values(weights.size() / groupSize),
                    Values(weights.size())};
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < columns; ++column) {
      double& scale = result.scales[column / groupSize * rows + row];
      scale = std::max(scale, kHalf.round(static_cast<float>(std::abs(weights[row * columns + column])) / 7));
    }
    for (int64_t column = 0; column < columns; column += 4) {
      const double* four = &weights[row * columns + column];
      int order[] = {0, 1, 2, 3};
      const auto rank = [&](int i) { return std::pair(-std::abs(four[i]), i); };
      std::sort(order, order + 4, [&](int a, int b) { return rank(a) < rank(b); });
      const int kept[] = {std::min(order[0], order[1]), std::max(order[0], order[1])};

      const double scale = result.scales[column / groupSize * rows + row];
      const int64_t firstLane = (row / 16 * (columns / 64) + column / 64) * 32 + 4 * (row % 8);
      const int lower = row % 16 / 8, slice = column % 64 / 16, quarter = column % 16 / 4;
      for (int i = 0; i < 2; ++i) {
        const double level = scale == 0 ? 0 : std::clamp(std::nearbyint(four[kept[i]] / scale), -8.0, 7.0);
        result.dense[row * columns + column + kept[i]] = kHalf.round(level * scale);
        result.levels[2 * (firstLane + quarter) + slice / 2] +=
            std::ldexp(level + 8, 8 * (slice % 2) + 4 * lower + 16 * i);
        result.metadata[firstLane + slice] += std::ldexp(kept[i], 16 * lower + 4 * quarter + 2 * i);
      }
    }
  }
  return result;
}

Values multiplyOnCpu(const Values& input, const Values& weights, SparseShape shape) {
  Values output(input.size() / shape.columns * shape.rows);
  for (size_t i = 0; i < output.size(); ++i) {
    const double* left = &input[i / shape.rows * shape.columns];
    const double* right = &weights[i % shape.rows * shape.columns];
    output[i] = kHalf.round(std::inner_product(left, left + shape.columns, right, 0.0));
  }
  return output;
}

// Small integers times a power of two for each group, and one group of zeros. With whole inputs no sum is ever rounded,
// so the product has to be right to the bit whatever the order of the additions.
Values exactWeights(SparseShape shape, Random& random) {
  Values weights = random.integers(shape.rows * shape.columns, -7, 7);
  const Values exponents = random.integers(weights.size() / shape.groupSize, -4, 0);
  for (size_t i = 0; i < weights.size(); ++i) {
    weights[i] =
        std::ldexp(i % shape.groupSize == 0 ? 7 : weights[i], static_cast<int>(exponents[i / shape.groupSize]));
  }
  std::fill_n(weights.begin(), shape.groupSize, 0);
  return weights;
}

void checkShape(SparseShape shape, bool exact, Random& random, std::vector<Result>& results) {
  const std::string suffix = "/" + dimensions({shape.rows, shape.columns}) + "/group" +
                             std::to_string(shape.groupSize) + (exact ? "/exact" : "/random");
  const Values dense = exact ? exactWeights(shape, random) : random.reals(shape.rows * shape.columns, kHalf);
  const Compressed expected = compressOnCpu(dense, shape);

  const DeviceArray<__half> deviceDense(dense), scales(expected.scales.size());
  const DeviceArray<uint32_t> levels(expected.levels.size()), metadata(expected.metadata.size());
  const nibbles::SparseWeights weights{shape, levels.data(), metadata.data(), scales.data()};
  nibbles::compressSparse(deviceDense.data(), weights, nullptr);
  results.push_back({"compress/levels" + suffix, levels.read(), expected.levels});
  results.push_back({"compress/metadata" + suffix, metadata.read(), expected.metadata});
  results.push_back({"compress/scales" + suffix, scales.read(), expected.scales});

  // Each of the kernel's batch tiles, full and ragged.
  for (const int batch : {1, 8, 13, 32, 45}) {
    const size_t count = batch * shape.columns;
    const Values input = exact ? random.integers(count, -8, 8) : random.reals(count, kHalf);
    const DeviceArray<__half> deviceInput(input), output(batch * shape.rows);
    nibbles::sparseGemm(deviceInput.data(), weights, output.data(), batch, nullptr);
    results.push_back({"gemm/batch" + std::to_string(batch) + suffix, output.read(),
                       multiplyOnCpu(input, expected.dense, shape), exact ? 0 : std::ldexp(1, -kHalf.fractionBits)});
  }
}

}  // namespace

std::vector<Result> checkSparse() {
  std::vector<Result> results;
  Random random;
  // Fewer steps than the pipeline has stages, as many, and more; blocks with and without spare warps.
  for (const SparseShape shape : {SparseShape{16, 64, 64}, SparseShape{48, 128, 128}, SparseShape{64, 256, 64},
                                  SparseShape{80, 384, 192}, SparseShape{32, 704, 704}, SparseShape{128, 1024, 128}}) {
    for (const bool exact : {true, false}) checkShape(shape, exact, random, results);
  }
  return results;
}

}  // namespace check
