#pragma once

#include <fmt/core.h>

#include "edit/finding.h"

namespace hipshift {

constexpr const char* kOutsideHeaderAdvice = "translate a folder that holds both, or add --with-includes";

// For the #include that leads to this header.
inline Report outsideHeaderNeedsEdit(const std::string& path) {
  return {"outside-header", Severity::Error,
          fmt::format("{} needs an edit to compute the same, but is not part of this translation", path),
          kOutsideHeaderAdvice, path};
}

}  // namespace hipshift
