#pragma once

#include "report/outcome.h"
#include "tree/request.h"

namespace hipshift {

// Rewrites the sources where they are, under their own names, and puts the compat headers into ROOT/hipshift/.
Outcome translateInPlace(const Request& request, bool overwritesAnything);

}  // namespace hipshift
