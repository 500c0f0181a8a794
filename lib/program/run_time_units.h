// What tells the rules that a unit is the source of one of NVRTC's programs; see lib/rtc.
#pragma once

#include "program/source_tree.h"

namespace hipshift {

constexpr std::string_view kRunTimeMacro = "HIPSHIFT_AT_RUN_TIME";
constexpr std::string_view kDeviceByDefaultMacro = "HIPSHIFT_DEVICE_BY_DEFAULT";

// The program then launches any of the kernels, in ways that no parse sees.
inline bool isCompiledAtRunTime(const SourceTree& tree) { return !tree.macroSites(kRunTimeMacro).empty(); }

// A function or a variable that names no execution space is then the device's.
inline bool isDeviceByDefault(const SourceTree& tree) { return !tree.macroSites(kDeviceByDefaultMacro).empty(); }

}  // namespace hipshift
