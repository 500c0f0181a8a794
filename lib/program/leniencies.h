// What nvcc accepts with at most a warning, and Clang rejects unless a warning is switched off. Switching one off does
// no harm, so each test only has to say that the file may need it.
#pragma once

#include <array>
#include <string_view>

#include "syntax/token.h"

namespace hipshift {

struct Leniency {
  std::string_view warning;
  bool (*mayBeNeededAt)(const Token& token);
};

extern const std::array<Leniency, 5> kLeniencies;

}  // namespace hipshift
