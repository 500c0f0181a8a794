// The driver's descriptions of 2D and 3D copies, whose device addresses are integers.
#pragma once

#include <hipshift/runtime/device_address.h>
#include <hipshift/texture/driver_copies.h>

#ifndef __cplusplus

typedef hip_Memcpy2D CUDA_MEMCPY2D;
typedef HIP_MEMCPY3D CUDA_MEMCPY3D;

// C has no overloads, so macros restate the arrays, in a copy of the description.
#define hipMemcpyParam2D(copy) hipMemcpyParam2D(hipshiftResolveDriverCopy2D(HIPSHIFT_COPY_OF(hip_Memcpy2D, copy)))
#define hipMemcpyParam2DAsync(copy, stream) \
  hipMemcpyParam2DAsync(hipshiftResolveDriverCopy2D(HIPSHIFT_COPY_OF(hip_Memcpy2D, copy)), stream)
#define hipDrvMemcpy2DUnaligned(copy) \
  hipDrvMemcpy2DUnaligned(hipshiftResolveDriverCopy2D(HIPSHIFT_COPY_OF(hip_Memcpy2D, copy)))
#define hipDrvMemcpy3D(copy) hipDrvMemcpy3D(hipshiftResolveDriverCopy3D(HIPSHIFT_COPY_OF(HIP_MEMCPY3D, copy)))
#define hipDrvMemcpy3DAsync(copy, stream) \
  hipDrvMemcpy3DAsync(hipshiftResolveDriverCopy3D(HIPSHIFT_COPY_OF(HIP_MEMCPY3D, copy)), stream)
#define hipDrvGraphAddMemcpyNode(node, graph, after, count, copy, context) \
  hipDrvGraphAddMemcpyNode(node, graph, after, count,                      \
                           hipshiftResolveDriverCopy3D(HIPSHIFT_COPY_OF(HIP_MEMCPY3D, copy)), context)
#define HIPSHIFT_COPY_OF(Type, original) ((Type[]){*(const Type*)(original)})

#else

struct CUDA_MEMCPY2D {
  size_t srcXInBytes, srcY;
  hipMemoryType srcMemoryType;
  const void* srcHost;
  hipshiftDeviceptr srcDevice;
  hipArray_t srcArray;
  size_t srcPitch, dstXInBytes, dstY;
  hipMemoryType dstMemoryType;
  void* dstHost;
  hipshiftDeviceptr dstDevice;
  hipArray_t dstArray;
  size_t dstPitch, WidthInBytes, Height;
};

struct CUDA_MEMCPY3D {
  size_t srcXInBytes, srcY, srcZ, srcLOD;
  hipMemoryType srcMemoryType;
  const void* srcHost;
  hipshiftDeviceptr srcDevice;
  hipArray_t srcArray;
  void* reserved0;
  size_t srcPitch, srcHeight, dstXInBytes, dstY, dstZ, dstLOD;
  hipMemoryType dstMemoryType;
  void* dstHost;
  hipshiftDeviceptr dstDevice;
  hipArray_t dstArray;
  void* reserved1;
  size_t dstPitch, dstHeight, WidthInBytes, Height, Depth;
};

namespace hipshift {

// Passes as a pointer to HIP's description for one call.
class PitchedCopy2D : hip_Memcpy2D {
 public:
  explicit PitchedCopy2D(const CUDA_MEMCPY2D& c)
      : hip_Memcpy2D{
            c.srcXInBytes,  c.srcY,  c.srcMemoryType, c.srcHost, pointerTo(c.srcDevice), c.srcArray, c.srcPitch,
            c.dstXInBytes,  c.dstY,  c.dstMemoryType, c.dstHost, pointerTo(c.dstDevice), c.dstArray, c.dstPitch,
            c.WidthInBytes, c.Height} {
    hipshiftResolveDriverCopy2D(this);
  }

  const hip_Memcpy2D* get() const { return this; }
};

class PitchedCopy3D : HIP_MEMCPY3D {
 public:
  explicit PitchedCopy3D(const CUDA_MEMCPY3D& c)
      : HIP_MEMCPY3D{c.srcXInBytes,
                     c.srcY,
                     c.srcZ,
                     c.srcLOD,
                     c.srcMemoryType,
                     c.srcHost,
                     pointerTo(c.srcDevice),
                     c.srcArray,
                     c.srcPitch,
                     c.srcHeight,
                     c.dstXInBytes,
                     c.dstY,
                     c.dstZ,
                     c.dstLOD,
                     c.dstMemoryType,
                     c.dstHost,
                     pointerTo(c.dstDevice),
                     c.dstArray,
                     c.dstPitch,
                     c.dstHeight,
                     c.WidthInBytes,
                     c.Height,
                     c.Depth} {
    hipshiftResolveDriverCopy3D(this);
  }

  const HIP_MEMCPY3D* get() const { return this; }
};

}  // namespace hipshift

template <class = void>
hipError_t hipMemcpyParam2D(const CUDA_MEMCPY2D* copy) {
  return hipMemcpyParam2D(hipshift::PitchedCopy2D(*copy).get());
}

template <class = void>
hipError_t hipMemcpyParam2DAsync(const CUDA_MEMCPY2D* copy, hipStream_t stream) {
  return hipMemcpyParam2DAsync(hipshift::PitchedCopy2D(*copy).get(), stream);
}

template <class = void>
hipError_t hipDrvMemcpy2DUnaligned(const CUDA_MEMCPY2D* copy) {
  return hipDrvMemcpy2DUnaligned(hipshift::PitchedCopy2D(*copy).get());
}

template <class = void>
hipError_t hipDrvMemcpy3D(const CUDA_MEMCPY3D* copy) {
  return hipDrvMemcpy3D(hipshift::PitchedCopy3D(*copy).get());
}

template <class = void>
hipError_t hipDrvMemcpy3DAsync(const CUDA_MEMCPY3D* copy, hipStream_t stream) {
  return hipDrvMemcpy3DAsync(hipshift::PitchedCopy3D(*copy).get(), stream);
}

template <class = void>
hipError_t hipDrvGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies,
                                    size_t count, const CUDA_MEMCPY3D* copy, hipCtx_t context) {
  return hipDrvGraphAddMemcpyNode(node, graph, dependencies, count, hipshift::PitchedCopy3D(*copy).get(), context);
}

#endif
