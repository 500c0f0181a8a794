// Comments that speak to hipshift:
//
//   // hipshift: off            nothing is translated or reported up to the next
//   // hipshift: on
//   // hipshift: ignore CODE    for this line or, where the comment stands alone, the next; several codes take commas
//   // hipshift: ignore-file CODE
//
// hipshift writes these itself, for when its output is translated again:
//
//   // hipshift: translated     the file has CUDA's meaning, though it looks like HIP
//   // hipshift: hand-written   the file is HIP, though it includes a compat header
//   // hipshift: needs HEADER   in a fragment: each file that includes it must include this first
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

enum class Origin : uint8_t { Unstated, Translated, HandWritten };

struct Annotations {
  Origin origin = Origin::Unstated;
  std::vector<std::string> neededHeaders;
  std::vector<ByteRange> switchedOff;
  std::vector<Suppression> suppressions;
};

Annotations readAnnotations(const SourceFile& file);

}  // namespace hipshift
