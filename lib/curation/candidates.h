// Finds the names that are spelled most like a CUDA name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

class Candidates {
 public:
  explicit Candidates(const std::vector<std::string>& names);

  // At most three, the best first. Case, underscores and the vendor's prefix do not count.
  [[nodiscard]] std::vector<std::string> like(std::string_view name) const;

 private:
  struct Name {
    std::string spelling;
    std::string stem;
  };
  std::vector<Name> names_;
};

// The names with a prefix of ROCm's, and the device functions, in the headers under `includeFolder`.
std::vector<std::string> rocmNames(const std::string& includeFolder);

}  // namespace hipshift
