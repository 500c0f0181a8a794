// cuda::std::numeric_limits for a header that must not declare the namespace cuda. <hipshift/cuda/std.h> connects them.
#pragma once

#include <limits>

namespace hipshift {

template <class Number, class = void>
struct LimitsOf : std::numeric_limits<Number> {};

}  // namespace hipshift
