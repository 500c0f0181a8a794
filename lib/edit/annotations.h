// Comments that speak to hipshift:
//
//   // hipshift: off            nothing is translated or reported up to the next
//   // hipshift: on
//   // hipshift: ignore CODE    for this line or, where the comment stands alone, the next; several codes take commas
//   // hipshift: ignore-file CODE
#pragma once

#include <string>
#include <vector>

#include "syntax/source_file.h"

namespace hipshift {

struct Suppression {
  std::string code;
  uint32_t offset = 0;
  uint32_t line = 0;  // that it applies to; 0 for the whole file
};

struct Annotations {
  std::vector<ByteRange> switchedOff;
  std::vector<Suppression> suppressions;
};

Annotations readAnnotations(const SourceFile& file);

}  // namespace hipshift
