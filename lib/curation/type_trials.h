// Turns what CUDA declares for a name into lines of C++ that compile only if the entry's target has the same types:
// a call with CUDA's parameter types, a comparison for each field, a conversion for each enumerator.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <optional>
#include <string>
#include <vector>

#include "mapping/cuda_declarations.h"
#include "mapping/entry.h"

namespace hipshift {

struct Trial {
  const Entry* entry = nullptr;
  std::string claim;  // what is wrong if the line does not compile
  std::string code;   // follows the name of a function, as in `(int a1) -> hipError_t { return hipSetDevice(a1); }`
  std::vector<std::string> headers;  // that the entries for its types and constants include
};

class TypeTrials {
 public:
  // The entries translate the names in CUDA's declarations, as they would for this ROCm.
  TypeTrials(const std::vector<const Entry*>& entries, Version rocm);

  // Leaves out whatever needs a name without a target, since a program that uses it gets a finding.
  [[nodiscard]] std::vector<Trial> of(const Entry& entry) const;
  // The first of CUDA's fields that `{1, 2, 3}` would not fill, given the fields of the entry's target.
  [[nodiscard]] std::optional<std::string> misplacedField(const Entry& entry,
                                                          const std::vector<std::string>& actual) const;

 private:
  [[nodiscard]] std::optional<std::string> translate(const std::string& spelling, Trial& trial) const;
  [[nodiscard]] std::optional<Trial> callTrial(const Entry& entry, const CudaCall& call) const;
  [[nodiscard]] std::optional<Trial> fieldTrial(const Entry& entry, const CudaField& field) const;
  [[nodiscard]] std::optional<Trial> enumeratorTrial(const Entry& entry, const std::string& enumerator) const;
  [[nodiscard]] std::optional<std::string> memberPath(const std::string& path) const;

  llvm::StringMap<const Entry*> entries_;  // by indexKey
  Version rocm_;
};

}  // namespace hipshift
