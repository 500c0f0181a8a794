// Included by a file that counts on what nvcc does where C++ promises nothing, in a way that no edit can express: it
// reads memory through another type, passes on an unset array element, tests a divisor after the division, or ends a
// function without a value.
#pragma once

#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPSHIFT_FLAGS)
#error \
    "Clang would miscompile this file. Add @OUT/hipshift/flags to the command of every unit, or the flags in it: \
-fno-strict-aliasing -fno-strict-return -fno-strict-overflow -fno-delete-null-pointer-checks \
-Xclang=-disable-lifetime-markers -Xclang=-no-enable-noundef-analysis -mllvm=-dom-conditions-max-uses=0 \
-DHIPSHIFT_FLAGS"
#endif
