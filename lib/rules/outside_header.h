#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "edit/finding.h"
#include "program/source_tree.h"

namespace hipshift {

constexpr const char* kOutsideHeaderAdvice = "translate a folder that holds both, or add --with-includes";

// Then it stops the compiler until it is translated.
inline bool namesToolkit(const SourceTree& tree, FileId header) {
  return !tree.reaches().settings[header].libraryHeaders.empty() ||
         std::ranges::any_of(tree.withIncludes({header}), [&](FileId id) { return tree[id].summary.namesCuda; });
}

// For the #include that leads to this header.
inline Report outsideHeaderNeedsEdit(const std::string& path) {
  return {"outside-header", Severity::Error,
          fmt::format("{} needs an edit to compute the same, but is not part of this translation", path),
          kOutsideHeaderAdvice, path};
}

}  // namespace hipshift
