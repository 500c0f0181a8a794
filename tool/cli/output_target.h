#pragma once

#include <string>

#include "tree/mirror.h"

namespace hipshift {

bool isOneFile(const Request& request);

// What `-o OUTPUT` means. Fits the request to it, so that the output is not taken for a source.
MirrorTarget aimAt(const std::string& output, Request& request);

}  // namespace hipshift
