// Comes with the parts of CUB that go by the limits or the bits of a type.
#pragma once

#ifdef __HIP__
#define HIPSHIFT_CUB_GOES_BY_TRAITS
#include <hipshift/libraries/cub_bfloat16.h>
#endif
