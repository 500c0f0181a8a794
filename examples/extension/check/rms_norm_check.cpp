#include "checks.h"
#include "data.h"
#include "rms_norm.h"

namespace check {
namespace {

constexpr double kEpsilon = 1.0 / 1024;

struct Norm {
  Values output, inputGradient, weightGradient;
};

Norm normOnCpu(const Values& input, const Values& weight, const Values& outputGradient) {
  const size_t columns = weight.size();
  Norm norm{Values(input.size()), Values(input.size()), Values(columns)};
  for (size_t start = 0; start < input.size(); start += columns) {
    double squares = 0, products = 0;
    for (size_t i = 0; i < columns; ++i) {
      squares += input[start + i] * input[start + i];
      products += outputGradient[start + i] * weight[i] * input[start + i];
    }
    const double rms = std::sqrt(squares / columns + kEpsilon);
    for (size_t i = 0; i < columns; ++i) {
      norm.output[start + i] = input[start + i] / rms * weight[i];
      norm.inputGradient[start + i] =
          outputGradient[start + i] * weight[i] / rms - input[start + i] * products / (columns * rms * rms * rms);
      norm.weightGradient[i] += outputGradient[start + i] * input[start + i] / rms;
    }
  }
  return norm;
}

template <class T>
void checkShape(int64_t rows, int64_t columns, Random& random, std::vector<Result>& results) {
  const Values input = random.reals(rows * columns, kFormat<T>);
  const Values weight = random.reals(columns, kFormat<T>);
  const Values outputGradient = random.reals(input.size(), kFormat<T>);
  const Norm expected = normOnCpu(input, weight, outputGradient);

  const DeviceArray<T> deviceInput(input), deviceWeight(weight), deviceGradient(outputGradient);
  const DeviceArray<T> output(input.size()), inputGradient(input.size()), weightGradient(columns);
  const DeviceArray<nibbles::Wide<T>> inverseRms(rows);
  const nibbles::RmsNorm<T> norm{rows, columns, deviceInput.data(), deviceWeight.data(), inverseRms.data()};
  norm.forward(kEpsilon, output.data(), nullptr);
  norm.backward(deviceGradient.data(), inputGradient.data(), weightGradient.data(), nullptr);

  // One last place of the result, and 16 of the type that the sums are kept in.
  const double tolerance =
      std::ldexp(1, -kFormat<T>.fractionBits) + std::ldexp(16, -kFormat<nibbles::Wide<T>>.fractionBits);
  const std::string suffix = "/" + dimensions({rows, columns}) + "/" + kFormat<T>.name;
  results.push_back({"norm/output" + suffix, output.read(), expected.output, tolerance});
  results.push_back({"norm/input-gradient" + suffix, inputGradient.read(), expected.inputGradient, tolerance});
  results.push_back({"norm/weight-gradient" + suffix, weightGradient.read(), expected.weightGradient, tolerance});
}

}  // namespace

std::vector<Result> checkRmsNorm() {
  std::vector<Result> results;
  Random random;
  for (const auto& [rows, columns] : {std::pair{1, 7}, {33, 128}, {70, 45}, {5, 300}}) {
    checkShape<double>(rows, columns, random, results);
    checkShape<float>(rows, columns, random, results);
    checkShape<__half>(rows, columns, random, results);
    checkShape<__nv_bfloat16>(rows, columns, random, results);
  }
  return results;
}

}  // namespace check
