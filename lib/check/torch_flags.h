// The headers of a ROCm build of PyTorch: the installed one's, else the SDK's. A CUDA build's will not do.
#pragma once

#include <optional>

#include "support/process.h"
#include "support/version.h"

namespace hipshift {

// What an extension is compiled with. It is an Error if there are no headers of this version.
CommandLine torchFlags(Version version);

// `wanted` if there are headers for it, else the newest version that has some.
std::optional<Version> compilableTorch(Version wanted);

}  // namespace hipshift
