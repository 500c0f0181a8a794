// Which of CUDA's headers define a macro, as tool/propose_mappings recorded it.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace hipshift {

inline constexpr std::string_view kCudaMacrosFile = "mappings/cuda/macros.json";

struct CudaHeaders {
  std::set<std::string, std::less<>> paths;  // a folder such as thrust/ stands for all in it
  std::string hipGuard;                      // a macro that their translations define, if one is known

  [[nodiscard]] bool contains(std::string_view path) const;
};

const CudaHeaders& recordedCudaHeaders();
// Null if the name is no macro there. Macros of the same headers share one object.
const CudaHeaders* cudaHeadersDefining(std::string_view name);

}  // namespace hipshift
