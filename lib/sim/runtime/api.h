// The stand-in for libamdhip64: what its files have in common.
//
// There is one device. Work is done when it is submitted, which is one of the orders that streams allow, or else
// as late as they allow (see pending_work.h). A call that no file defines stops the program (see missing.cpp).
#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <memory>
#include <mutex>

#include "sim/target.h"
#include "support/version.h"

namespace hipshift::sim {

// Notes a status for hipGetLastError. Every call returns through here, since ROCm 6 lets a success erase a failure.
hipError_t report(hipError_t status);

// A pending fault belongs to no thread, and lasts until it is taken.
hipError_t unlessFaulted(hipError_t status);

// The target that the program runs on.
const Target& activeTarget();

// The ROCm that the program was compiled with, whose runtime the simulator acts as.
Version activeRocm();

inline bool isDevice(int device) { return device == 0; }

// The body of a call that only answers a question.
template <class T, class Value>
hipError_t answer(T* out, const Value& value) {
  if (out == nullptr) return report(hipErrorInvalidValue);
  *out = value;
  return report(hipSuccess);
}

template <class T, class Value>
hipError_t answerFor(int device, T* out, const Value& value) {
  return isDevice(device) ? answer(out, value) : report(hipErrorInvalidDevice);
}

// Something for a stream or a graph to do, or the reason why it is refused.
struct Work {
  Work(hipError_t refusal) : status(refusal) {}  // NOLINT(google-explicit-constructor): `return hipError...;`
  Work(hipGraphNodeType type, std::function<void()> run) : type(type), run(std::move(run)) {}

  hipError_t status = hipSuccess;
  hipGraphNodeType type = hipGraphNodeTypeEmpty;
  std::function<void()> run;
  bool blocksHost = false;                            // as a copy does that involves ordinary host memory
  std::shared_ptr<const hipKernelNodeParams> kernel;  // of a launch; it points at the launch's own arguments
};

hipError_t submit(hipStream_t stream, const Work& work);
// For the calls that take no stream.
hipError_t runNow(const Work& work);
// Makes a call that was submitted to this stream a blocking one.
hipError_t thenWait(hipError_t status, hipStream_t stream = nullptr);

Work kernelWork(const hipKernelNodeParams& parameters, bool cooperative = false);
Work copyWork(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind);
Work copyWork(const hipMemcpy3DParms& parameters);
Work fillWork(const hipMemsetParams& parameters);
Work copyToSymbolWork(const void* symbol, const void* from, std::size_t bytes, std::size_t offset, hipMemcpyKind kind);
Work copyFromSymbolWork(void* to, const void* symbol, std::size_t bytes, std::size_t offset, hipMemcpyKind kind);
Work recordWork(hipEvent_t event);

}  // namespace hipshift::sim
