// What nvcc accepts with at most a warning, and Clang rejects unless a warning is switched off.
#pragma once

#include <array>
#include <string_view>

#include "syntax/outline.h"

namespace hipshift {

struct Leniency {
  std::string_view warning;
  bool (*mayBeNeededAt)(const Token& token, const Outline& outline);
};

extern const std::array<Leniency, 5> kLeniencies;

}  // namespace hipshift
