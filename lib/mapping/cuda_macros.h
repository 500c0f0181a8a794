// Which headers of CUDA and PyTorch define a macro, as tool/propose_mappings recorded it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

inline constexpr std::string_view kCudaMacrosFile = "mappings/cuda/macros.json";

// The macros that the same headers define.
struct MacroGroup {
  std::string name;
  std::string hipGuard;  // a macro that ROCm's counterpart defines, if one is known
  bool isGivenByNvcc = false;
  bool isToldByGuard = false;  // whoever includes ROCm's counterpart would have defined these in CUDA
  // Whoever would have defined them defines one of these macros of ROCm's. Empty if any header of HIP's may be all.
  std::vector<std::string> signs;
};

enum class Brings : uint8_t { Never, UnderNvcc, Always };

// Null if the name is no macro of the toolkit's.
const MacroGroup* macroGroupOf(std::string_view name);
// Nothing if neither the header nor a folder above it is on record.
std::optional<Brings> whenHeaderBrings(std::string_view path, const MacroGroup& group);
// As __host__ is, for a macro of a group. HIP has those under the same names.
bool isQualifier(std::string_view macro);

}  // namespace hipshift
