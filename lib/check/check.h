// Judges a tree without writing to it: translates it in memory, then adds what only a check can find.
//
// The tree may be a stranger's pull request. Nothing in it chooses a program, a plug-in or a place to write.
#pragma once

#include <optional>
#include <string>

#include "check/compilation.h"
#include "report/assessment.h"
#include "tree/mirror.h"
#include "tree/request.h"

namespace hipshift {

struct CheckOptions {
  std::optional<CompileOptions> compile;
  std::optional<MirrorTarget> committed;  // a translation that must be up to date
  std::string since;
  std::string baseline;
  std::string newBaseline;
};

Assessment checkTree(const Request& request, const CheckOptions& options);

}  // namespace hipshift
