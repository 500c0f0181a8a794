// A check runs a kernel and computes the same thing plainly on the CPU. main.cpp judges the results.
#pragma once

#include <string>
#include <vector>

namespace check {

struct Result {
  std::string name;
  std::vector<double> computed;
  std::vector<double> expected;
  double tolerance = 0;  // as a share of the largest expected magnitude
};

std::vector<Result> checkTiledLayout();
std::vector<Result> checkSparse();
std::vector<Result> checkRmsNorm();

inline std::string dimensions(std::initializer_list<long> sizes) {
  std::string text;
  for (const long size : sizes) text += (text.empty() ? "" : "x") + std::to_string(size);
  return text;
}

}  // namespace check
