// Copies between devices and batches of 3D copies, whose ends may be arrays. ROCm 7.2 gained their types. Valid C.
#pragma once

#include <hipshift/texture/copies.h>
#include <string.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

#if HIP_VERSION >= 70200000

// All devices share one address space, so the ends say where they are.
static inline hipError_t hipshiftCopyBetweenPeers(const hipMemcpy3DPeerParms* peer, const hipStream_t* stream) {
  int devices = 0;
  if (!peer) return hipErrorInvalidValue;
  if (hipGetDeviceCount(&devices) != hipSuccess || (unsigned)peer->srcDevice >= (unsigned)devices ||
      (unsigned)peer->dstDevice >= (unsigned)devices)
    return hipErrorInvalidDevice;
  const hipMemcpy3DParms copy = {peer->srcArray, peer->srcPos, peer->srcPtr, peer->dstArray,
                                 peer->dstPos,   peer->dstPtr, peer->extent, hipMemcpyDeviceToDevice};
  return stream ? hipshiftMemcpy3DAsync(&copy, *stream) : hipshiftMemcpy3D(&copy);
}

static inline hipError_t hipshiftMemcpy3DPeer(const hipMemcpy3DPeerParms* copy) {
  return hipshiftCopyBetweenPeers(copy, NULL);
}

static inline hipError_t hipshiftMemcpy3DPeerAsync(const hipMemcpy3DPeerParms* copy,
                                                   hipStream_t stream HIPSHIFT_UNLESS_GIVEN(0)) {
  return hipshiftCopyBetweenPeers(copy, &stream);
}

// A batch counts the texels of a copy's array, or bytes if it has none. 0 for an array that is not valid.
static inline size_t hipshiftElementBytes(const hipMemcpy3DBatchOp* copy) {
  const hipMemcpy3DOperand* const end = copy->src.type == hipMemcpyOperandTypeArray ? &copy->src : &copy->dst;
  hipChannelFormatDesc format;
  if (end->type != hipMemcpyOperandTypeArray) return 1;
  return hipshiftGetChannelDesc(&format, end->op.array.array) == hipSuccess ? hipshiftTexelBytes(&format) : 0;
}

static inline void hipshiftDescribeEnd(const hipMemcpy3DOperand* end, hipExtent extent, size_t elementBytes,
                                       hipArray_t* array, hipPos* at, hipPitchedPtr* memory) {
  if (end->type == hipMemcpyOperandTypeArray) {
    *array = end->op.array.array;
    *at = make_hipPos(end->op.array.offset.x, end->op.array.offset.y, end->op.array.offset.z);
    return;
  }
  const size_t pitch = (end->op.ptr.rowLength ? end->op.ptr.rowLength : extent.width) * elementBytes;
  *memory = make_hipPitchedPtr(end->op.ptr.ptr, pitch, pitch,
                               end->op.ptr.layerHeight ? end->op.ptr.layerHeight : extent.height);
}

// A source that is to be read during the call is waited for.
static inline hipError_t hipshiftMemcpy3DBatchAsync(size_t count, const hipMemcpy3DBatchOp* copies, size_t* failed,
                                                    unsigned long long flags, hipStream_t stream) {
  int waits = 0;
  if (failed) *failed = SIZE_MAX;
  if (!copies || flags != 0) return hipErrorInvalidValue;
  for (const hipMemcpy3DBatchOp* given = copies; given != copies + count; ++given) {
    const size_t bytes = hipshiftElementBytes(given);
    hipMemcpy3DParms copy;
    memset(&copy, 0, sizeof copy);
    copy.extent = given->extent;
    copy.kind = hipMemcpyDefault;
    hipshiftDescribeEnd(&given->src, given->extent, bytes, &copy.srcArray, &copy.srcPos, &copy.srcPtr);
    hipshiftDescribeEnd(&given->dst, given->extent, bytes, &copy.dstArray, &copy.dstPos, &copy.dstPtr);
    const hipError_t status = bytes ? hipshiftMemcpy3DAsync(&copy, stream) : hipErrorInvalidValue;
    if (status != hipSuccess && failed) *failed = (size_t)(given - copies);
    if (status != hipSuccess) return status;
    waits |= given->srcAccessOrder == hipMemcpySrcAccessOrderDuringApiCall;
  }
  return waits ? hipStreamSynchronize(stream) : hipSuccess;
}

#ifdef __cplusplus
// CUDA 13's form.
extern "C++" template <class = void>
hipError_t hipshiftMemcpy3DBatchAsync(size_t count, const hipMemcpy3DBatchOp* copies, unsigned long long flags,
                                      hipStream_t stream) {
  return hipshiftMemcpy3DBatchAsync(count, copies, NULL, flags, stream);
}
#endif
#endif

// NOLINTEND(modernize-use-nullptr)
