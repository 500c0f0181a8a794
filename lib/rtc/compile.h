// nvrtcCompileProgram: translates a job as any unit is translated, and compiles the result with the HIP compiler.
//
// hipRTC cannot take that compiler's place. It puts a header of its own, with HIP's vector types and runtime, before
// the source, and the compat headers must be read before those.
#pragma once

#include "rtc/job.h"
#include "toolchain/toolchain.h"

namespace hipshift::rtc {

// A fault of the installation, such as a missing ROCm, is an Error. It forks, so no other thread may be running.
Answer compile(const Job& job, const ToolchainChoice& choice);

}  // namespace hipshift::rtc
