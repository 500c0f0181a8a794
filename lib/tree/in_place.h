#pragma once

#include <string>

#include "report/outcome.h"
#include "tree/request.h"

namespace hipshift {

// Rewrites the sources where they are, under their own names, and puts the compat headers into ROOT/hipshift/.
Outcome translateInPlace(const Request& request, bool overwritesAnything);

// Writes nothing, and gives the changes to the sources as a patch.
Outcome previewInPlace(const Request& request, std::string& patch);

}  // namespace hipshift
