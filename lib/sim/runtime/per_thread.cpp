// The calls of a program that was built for a per-thread default stream. HIP's header gives each the suffix _spt.
#include "sim/runtime/api.h"

namespace {

hipStream_t own(hipStream_t stream) {
  return stream == nullptr || stream == hipStreamLegacy ? hipStreamPerThread : stream;
}

}  // namespace

#pragma GCC visibility push(default)

hipError_t hipMemcpy_spt(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return hipMemcpyWithStream(to, from, bytes, kind, hipStreamPerThread);
}
hipError_t hipMemcpyAsync_spt(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, kind, own(stream));
}
hipError_t hipMemcpyToSymbol_spt(const void* symbol, const void* from, size_t bytes, size_t offset,
                                 hipMemcpyKind kind) {
  return hipMemcpyToSymbol(symbol, from, bytes, offset, kind);
}
hipError_t hipMemcpyToSymbolAsync_spt(const void* symbol, const void* from, size_t bytes, size_t offset,
                                      hipMemcpyKind kind, hipStream_t stream) {
  return hipMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, own(stream));
}
hipError_t hipMemcpyFromSymbol_spt(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return hipMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}
hipError_t hipMemcpyFromSymbolAsync_spt(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
                                        hipStream_t stream) {
  return hipMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, own(stream));
}
hipError_t hipMemcpy2D_spt(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                           hipMemcpyKind kind) {
  return hipMemcpy2D(to, toPitch, from, fromPitch, width, height, kind);
}
hipError_t hipMemcpy2DAsync_spt(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                                size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return hipMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, own(stream));
}
hipError_t hipMemset_spt(void* to, int value, size_t bytes) { return hipMemset(to, value, bytes); }
hipError_t hipMemsetAsync_spt(void* to, int value, size_t bytes, hipStream_t stream) {
  return hipMemsetAsync(to, value, bytes, own(stream));
}
hipError_t hipStreamSynchronize_spt(hipStream_t stream) { return hipStreamSynchronize(own(stream)); }
hipError_t hipStreamQuery_spt(hipStream_t stream) { return hipStreamQuery(own(stream)); }
hipError_t hipStreamWaitEvent_spt(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return hipStreamWaitEvent(own(stream), event, flags);
}
hipError_t hipStreamAddCallback_spt(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned flags) {
  return hipStreamAddCallback(own(stream), callback, data, flags);
}
hipError_t hipLaunchHostFunc_spt(hipStream_t stream, hipHostFn_t function, void* data) {
  return hipLaunchHostFunc(own(stream), function, data);
}
hipError_t hipEventRecord_spt(hipEvent_t event, hipStream_t stream) { return hipEventRecord(event, own(stream)); }
hipError_t hipLaunchKernel_spt(const void* kernel, dim3 blocks, dim3 threads, void** arguments, size_t sharedBytes,
                               hipStream_t stream) {
  return hipLaunchKernel(kernel, blocks, threads, arguments, sharedBytes, own(stream));
}
hipError_t hipLaunchCooperativeKernel_spt(const void* kernel, dim3 blocks, dim3 threads, void** arguments,
                                          uint32_t sharedBytes, hipStream_t stream) {
  return hipLaunchCooperativeKernel(kernel, blocks, threads, arguments, sharedBytes, own(stream));
}
hipError_t hipGraphLaunch_spt(hipGraphExec_t graph, hipStream_t stream) { return hipGraphLaunch(graph, own(stream)); }
hipError_t hipStreamBeginCapture_spt(hipStream_t stream, hipStreamCaptureMode mode) {
  return hipStreamBeginCapture(own(stream), mode);
}
hipError_t hipStreamEndCapture_spt(hipStream_t stream, hipGraph_t* graph) {
  return hipStreamEndCapture(own(stream), graph);
}
hipError_t hipStreamIsCapturing_spt(hipStream_t stream, hipStreamCaptureStatus* status) {
  return hipStreamIsCapturing(own(stream), status);
}

#pragma GCC visibility pop
