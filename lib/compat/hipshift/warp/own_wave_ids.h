// threadIdx and blockDim for a unit in which some kernel gives each warp a wave; see <hipshift/warp/own_waves.h>.
//
// HIP computes both from two functions of its device library. This header puts others in their place, so that the
// program, the compat headers and ROCm's libraries all see CUDA's numbers. It must come before HIP's runtime header.
#pragma once

#ifdef __HIP__
#ifdef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_RUNTIME_H
#error "HIP's runtime came first. Include <hipshift/warp/own_wave_ids.h> before any header of ROCm or PyTorch."
#endif

#define HIPSHIFT_HAS_OWN_WAVES
#define HIPSHIFT_ID_FUNCTION __attribute__((device, always_inline, const)) inline

// Such a block is launched with a depth of 2. No other kernel of the unit is, or the translation would have refused.
HIPSHIFT_ID_FUNCTION bool hipshiftHasOwnWaves() {
  return __builtin_amdgcn_wavefrontsize() == 64 && __builtin_amdgcn_workgroup_size_z() == 2;
}

extern "C" HIPSHIFT_ID_FUNCTION __SIZE_TYPE__ hipshiftLocalSize(unsigned axis) {
  if (axis == 2) return hipshiftHasOwnWaves() ? 1 : __builtin_amdgcn_workgroup_size_z();
  return axis == 0 ? __builtin_amdgcn_workgroup_size_x() : __builtin_amdgcn_workgroup_size_y();
}

// The thread's number in CUDA's block, if it is in the lower half of its wave.
HIPSHIFT_ID_FUNCTION unsigned hipshiftThreadOfOwnWave() {
  const unsigned row =
      __builtin_amdgcn_workitem_id_y() + __builtin_amdgcn_workgroup_size_y() * __builtin_amdgcn_workitem_id_z();
  const unsigned launched = __builtin_amdgcn_workitem_id_x() + __builtin_amdgcn_workgroup_size_x() * row;
  return launched / 64 * 32 + launched % 32;
}

extern "C" HIPSHIFT_ID_FUNCTION __SIZE_TYPE__ hipshiftLocalId(unsigned axis) {
  if (!hipshiftHasOwnWaves()) {
    return axis == 0   ? __builtin_amdgcn_workitem_id_x()
           : axis == 1 ? __builtin_amdgcn_workitem_id_y()
                       : __builtin_amdgcn_workitem_id_z();
  }
  const unsigned thread = hipshiftThreadOfOwnWave();
  const unsigned width = __builtin_amdgcn_workgroup_size_x();
  return axis == 0 ? thread % width : axis == 1 ? thread / width : 0;
}

#undef HIPSHIFT_ID_FUNCTION
#define __ockl_get_local_id hipshiftLocalId
#define __ockl_get_local_size hipshiftLocalSize
#endif
