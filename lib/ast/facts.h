// What the AST says about one file, by the offset of a token. A place that is missing here is one that the parse did
// not reach: an inactive branch, or a statement lost to error recovery.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "syntax/declarations.h"

namespace hipshift {

struct AstFacts {
  // Where the declaration that a name refers to lives. The toolkit's own count as Global.
  std::map<uint32_t, Home> homes;
  // At a called function's name: the greatest constant value of the call's last argument, over all instantiations.
  std::map<uint32_t, int64_t> lastArguments;
  // Why the parse gave nothing, if it crashed or hung.
  std::string failure;
};

}  // namespace hipshift
