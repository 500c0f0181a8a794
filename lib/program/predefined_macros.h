// What is known of a macro before any file defines it, in each build.
#pragma once

#include <set>
#include <string_view>

#include "program/branch.h"
#include "program/expression.h"
#include "support/options.h"

namespace hipshift {

struct MacroState {
  Truth defined = Truth::Maybe;
  MaybeInteger value;
};

struct ConditionSetting {
  Build build = Build::Nvidia;
  bool presentsVirtualDevice = true;  // false where CUDA's macros stay untranslated, and so undefined
  bool usesTorch = false;
  const std::set<std::string, std::less<>>* ownPortFlags = nullptr;  // whose branches include HIP
  bool seesCudaVersion = true;
};

// Nothing unless -D or -U names it.
std::optional<MacroState> fromCommandLine(std::string_view name, const Options& options);

// One that the HIP compiler or its headers define, and nvcc does not.
bool isHipsMacro(std::string_view name);

MacroState predefinedMacro(std::string_view name, const ConditionSetting& setting, const Options& options);

// A macro such as USE_ROCM or WITH_HIP, by which a build switches a tree's own port on.
bool isPortFlag(std::string_view name);

}  // namespace hipshift
