// Error codes, and the last error of each thread.
#include <cstdlib>
#include <utility>

#include "sim/machine/fault.h"
#include "sim/runtime/api.h"

namespace hipshift::sim {
namespace {

thread_local hipError_t lastError = hipSuccess;
thread_local hipError_t lastStatus = hipSuccess;

// ROCm 7 keeps a failure until it is read, as CUDA does. ROCm 6.4 does so only if this variable has its lowest bit set
// at the first call; otherwise the next call's status takes the failure's place.
bool keepsFailures() {
  static const bool kPreviewsRocm7 = [] {
    const char* changes = std::getenv("DEBUG_HIP_7_PREVIEW");
    return changes != nullptr && (std::strtol(changes, nullptr, 10) & 1) != 0;
  }();
  return kPreviewsRocm7 || activeRocm() >= Version{7};
}

const char* nameOf(hipError_t status) {
#define HIP_ERROR(name) \
  if (status == (name)) return #name;
#include "hip_errors.inc"
#undef HIP_ERROR
  return nullptr;
}

// For the errors that the simulator returns.
const char* textOf(hipError_t status) {
  switch (status) {
    case hipSuccess: return "no error";
    case hipErrorInvalidValue: return "invalid argument";
    case hipErrorOutOfMemory: return "out of memory";
    case hipErrorInvalidConfiguration: return "invalid configuration argument";
    case hipErrorInvalidPitchValue: return "invalid pitch argument";
    case hipErrorInvalidSymbol: return "invalid device symbol";
    case hipErrorInvalidDeviceFunction: return "invalid device function";
    case hipErrorInvalidDevice: return "invalid device ordinal";
    case hipErrorInvalidHandle: return "invalid resource handle";
    case hipErrorNotReady: return "device not ready";
    case hipErrorLaunchFailure: return "unspecified launch failure";
    case hipErrorNotSupported: return "operation not supported";
    default: return nameOf(status);
  }
}

hipError_t answerText(const char** out, const char* text) {
  return text != nullptr ? answer(out, text) : hipErrorInvalidValue;
}

}  // namespace

hipError_t report(hipError_t status) {
  if (!keepsFailures() || status != hipSuccess) lastError = status;
  return lastStatus = status;
}

hipError_t unlessFaulted(hipError_t status) { return hasPendingFault() ? hipErrorLaunchFailure : status; }

}  // namespace hipshift::sim

using namespace hipshift::sim;

hipError_t hipGetLastError() { return unlessFaulted(std::exchange(lastError, hipSuccess)); }
hipError_t hipExtGetLastError() { return std::exchange(lastStatus, hipSuccess); }
hipError_t hipPeekAtLastError() { return unlessFaulted(lastError); }

const char* hipGetErrorName(hipError_t status) {
  return nameOf(status) != nullptr ? nameOf(status) : "hipErrorUnknown";
}
const char* hipGetErrorString(hipError_t status) {
  return textOf(status) != nullptr ? textOf(status) : "unknown error";
}
hipError_t hipDrvGetErrorName(hipError_t status, const char** text) { return answerText(text, nameOf(status)); }
hipError_t hipDrvGetErrorString(hipError_t status, const char** text) { return answerText(text, textOf(status)); }
