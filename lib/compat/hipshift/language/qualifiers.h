// CUDA's qualifiers that HIP lacks, or has only for a HIP compiler.
#pragma once

#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#ifndef __builtin_align__
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))
#endif

#ifndef __nv_pure__
#define __nv_pure__ __attribute__((pure))
#endif

// The rest only guide NVIDIA's optimiser.
#ifndef __grid_constant__
#define __grid_constant__
#endif

#ifndef __inline_hint__
#define __inline_hint__
#endif

#ifndef __maxnreg__
#define __maxnreg__(registers)
#endif

#ifndef __local_maxnreg__
#define __local_maxnreg__(registers)
#endif

#ifndef __device_builtin__
#define __device_builtin__
#endif
