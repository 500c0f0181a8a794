// Included by a file that counts on what nvcc does where C++ promises nothing, in a way that no edit can express. It
// may read memory through another type, for one, or test a pointer after its use.
#pragma once

#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPSHIFT_FLAGS)
#error \
    "Clang would miscompile this file. Add @OUT/hipshift/flags to the command of every unit, or the flags in it: \
-fno-strict-aliasing -fno-strict-return -fno-strict-overflow -fno-delete-null-pointer-checks \
-Xclang=-disable-lifetime-markers -Xclang=-no-enable-noundef-analysis -mllvm=-dom-conditions-max-uses=0 \
-mllvm=-use-dereferenceable-at-point-semantics=1 -mllvm=-disable-promote-alloca-to-vector -DHIPSHIFT_FLAGS"
#endif
