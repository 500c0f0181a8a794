// The compat headers that work only if they are read before ROCm's and PyTorch's:
//
//   vector_types.h        puts CUDA's vector types in place of HIP's; types/hip_operators.h also keeps HIP's operators
//   half.h, bfloat16.h    give ROCm's classes CUDA's conversions, and align half2 for a host compiler
//   rocm_small_floats.h   reads the headers of ROCm that would not compile with CUDA's vector types
#pragma once

#include <string_view>
#include <vector>

#include "rules/rule_context.h"

namespace hipshift {

constexpr std::string_view kVectorHeader = "hipshift/vector_types.h";

// The headers that this file must start with, in order.
std::vector<std::string_view> leadingHeaders(const RuleContext& context);

}  // namespace hipshift
