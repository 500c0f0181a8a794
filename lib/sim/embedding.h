// What the simulator offers, beside HIP's own calls, to the libraries that stand in for hipBLAS and for a ROCm PyTorch.
#pragma once

#include <hip/hip_runtime_api.h>

#pragma GCC visibility push(default)
extern "C" {

// From now on a fault abandons its launch, and calls that wait fail until it has been taken.
void hipshiftSimSurviveFaults();
// Reports a fault of the caller's own finding. It ends the program, unless that survives faults.
void hipshiftSimFault(const char* message);
// Null if there is none. The text lasts until the thread's next call of either.
const char* hipshiftSimTakeFault();
// All faults since the last call, taken or not.
const char* hipshiftSimTakeFaultLog();

// After this many seconds, kernels are abandoned. 0 lifts the limit.
void hipshiftSimLimitTime(double seconds);
bool hipshiftSimIsOverTime();

// Where the host can reach the bytes of device memory. Any other address is returned as it is.
void* hipshiftSimHostView(const void* address);
// For what was written through such a view.
void hipshiftSimMarkWritten(const void* address, size_t bytes);
// Frees device or pinned memory once the work submitted so far is done, and does not wait for that.
void hipshiftSimFreeBehindWork(void* allocation);

// Submits run(data) to a stream, or adds it to the graph that the stream captures. Takes over `data`.
hipError_t hipshiftSimSubmit(hipStream_t stream, void (*run)(void*), void* data, void (*destroy)(void*));
}
#pragma GCC visibility pop
