// Stands in for cuda_gl_interop.h and cudaGL.h, which bring in the runtime and OpenGL. HIP's header includes neither.
#pragma once

#include <hip/hip_runtime_api.h>

#include <hip/hip_gl_interop.h>

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
