#include "ast/toolkit_names.h"

#include <array>

namespace hipshift {

std::vector<std::string> cudaSpellingsOf(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kPrefixes = {{
      {"hipshift_", "__"},
      {"hipshift_", ""},
      {"hipshift", "cuda"},
      {"hip", "cuda"},
      {"hip", "cu"},
      {"hip_", "nv_"},
      {"__hip_", "__nv_"},
      {"HIP", "CU"},
      {"HIP_", "CUDART_"},
      {"HIP_", "CUDA_"},
      {"make_hip", "make_cu"},
  }};
  std::vector<std::string> spellings{std::string(name)};
  for (const auto& [hip, cuda] : kPrefixes) {
    if (name.starts_with(hip)) spellings.emplace_back(cuda).append(name.substr(hip.size()));
  }
  if (name == "hipDeviceProp_t") spellings.emplace_back("cudaDeviceProp");
  return spellings;
}

}  // namespace hipshift
