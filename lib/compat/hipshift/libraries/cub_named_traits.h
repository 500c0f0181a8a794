// Comes with cub::Traits, NumericTraits and FpLimits, and gives them bfloat16.
#pragma once

#ifdef __HIP__
#define HIPSHIFT_CUB_TRAITS_ARE_NAMED
#include <hipshift/libraries/cub_bfloat16.h>
#include <hipshift/libraries/cub_traits.h>
#endif
