// What the parts of the stand-in for libc10_hip and libtorch_hip call in each other, and what runtime.py calls.
#pragma once

#include <c10/core/Allocator.h>
#include <embedding.h>

namespace hipshift {

// Throws the simulator's pending fault, or else the status, unless that is a success.
void check(hipError_t status);

c10::Allocator* pinnedAllocator();

}  // namespace hipshift

extern "C" {
const void* hipshiftTorchDefaultGenerator();  // an at::Generator
void hipshiftTorchRegisterOperators();
hipStream_t hipshiftTorchStream();
void hipshiftTorchSetStream(hipStream_t stream);
hipStream_t hipshiftTorchPoolStream(int priority);
bool hipshiftTorchIsCapturing();
// These two give JSON.
const char* hipshiftTorchProperties();
const char* hipshiftTorchMemoryStats();
void hipshiftTorchResetMemoryStats(bool peaks);
}
