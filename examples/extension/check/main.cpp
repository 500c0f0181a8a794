// Checks the kernels against CPU references, without PyTorch, and optionally against what another GPU computed.
//
// A recording has a line for each result: its name and a fingerprint. Where the result is exact, that is a hash of all
// of it. Otherwise it is a few evenly spread elements, which are compared within the result's tolerance.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

#include "checks.h"

namespace {

using check::Result;
using Fingerprint = std::vector<double>;
using Recording = std::map<std::string, Fingerprint>;

constexpr size_t kSamples = 8;

Fingerprint fingerprintOf(const Result& result) {
  if (result.tolerance > 0) {
    Fingerprint samples;
    for (size_t i = 0; i < kSamples; ++i) {
      samples.push_back(result.computed[i * (result.computed.size() - 1) / (kSamples - 1)]);
    }
    return samples;
  }
  uint64_t hash = 0;
  for (const double value : result.computed) {
    uint64_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return {static_cast<double>(hash >> 11)};  // as many bits as a double holds
}

// Says on standard error where `computed` first strays from what `source` has.
bool agrees(const Result& result, const std::vector<double>& computed, const std::vector<double>& wanted,
            const char* source) {
  if (computed.size() != wanted.size()) {
    std::fprintf(stderr, "%s: %zu values, but %s has %zu\n", result.name.c_str(), computed.size(), source,
                 wanted.size());
    return false;
  }
  double largest = 0;
  for (const double value : result.expected) largest = std::max(largest, std::abs(value));
  for (size_t i = 0; i < computed.size(); ++i) {
    if (std::abs(computed[i] - wanted[i]) <= result.tolerance * largest) continue;
    std::fprintf(stderr, "%s: value %zu is %.17g, but %s has %.17g\n", result.name.c_str(), i, computed[i], source,
                 wanted[i]);
    return false;
  }
  return true;
}

Recording readRecording(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  Recording recording;
  for (std::string line, name; std::getline(file, line);) {
    std::istringstream words(line);
    if (!(words >> name)) continue;
    for (double value; words >> value;) recording[name].push_back(value);
  }
  return recording;
}

void writeRecording(const std::string& path, const Recording& recording) {
  std::ofstream file(path);
  file.precision(17);
  for (const auto& [name, fingerprint] : recording) {
    file << name;
    for (const double value : fingerprint) file << ' ' << value;
    file << '\n';
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

bool runChecks(const std::string& mode, const std::string& path) {
  const bool comparing = mode == "--compare";
  Recording recorded = comparing ? readRecording(path) : Recording();
  Recording computed;
  bool passed = true;
  std::printf("%-14s%9s%12s%s\n", "kernels", "results", "match CPU", comparing ? "   match recording" : "");
  for (const auto& [family, run] : {std::pair{"tiled layout", &check::checkTiledLayout},
                                    {"sparse GEMM", &check::checkSparse},
                                    {"RMS norm", &check::checkRmsNorm}}) {
    const std::vector<Result> results = run();
    size_t likeCpu = 0, likeRecording = 0;
    for (const Result& result : results) {
      computed[result.name] = fingerprintOf(result);
      likeCpu += agrees(result, result.computed, result.expected, "the CPU");
      if (comparing) likeRecording += agrees(result, computed[result.name], recorded[result.name], "the recording");
    }
    std::printf("%-14s%9zu%12zu", family, results.size(), likeCpu);
    if (comparing) std::printf("%18zu", likeRecording);
    std::printf("\n");
    passed &= likeCpu == results.size() && (!comparing || likeRecording == results.size());
  }
  if (passed && mode == "--record") writeRecording(path, computed);
  return passed;
}

}  // namespace

int main(int count, char** arguments) {
  const std::string mode = count == 3 ? arguments[1] : "";
  if (count != 1 && mode != "--record" && mode != "--compare") {
    std::fprintf(stderr, "usage: %s [--record FILE | --compare FILE]\n", arguments[0]);
    return 2;
  }
  try {
    return runChecks(mode, count == 3 ? arguments[2] : "") ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", arguments[0], error.what());
    return 2;
  }
}
