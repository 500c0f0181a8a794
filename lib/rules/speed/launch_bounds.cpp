// Without __launch_bounds__, Clang compiles a kernel for blocks of 1,024 threads, which leaves each 128 registers. nvcc
// gives up to 255, so a kernel that fits there would spill here.
#include <fmt/core.h>

#include "rules/speed/seen_launches.h"
#include "rules/unit_rules.h"

namespace hipshift {

void boundLaunches(Unit& unit) {
  for (const Kernel& kernel : kernelsOf(unit)) {
    const clang::FunctionDecl& declaration = *kernel.written->declaration;
    if (declaration.getQualifier() || declaration.getMostRecentDecl()->hasAttr<clang::CUDALaunchBoundsAttr>()) continue;
    const std::optional<unsigned> bound = boundOf(unit, kernel);
    if (!bound) continue;
    for (const clang::FunctionDecl* each : declaration.redecls())
      unit.insertBefore(unit.extentOf(each->getLocation()), fmt::format("__launch_bounds__({}) ", *bound));
  }
}

}  // namespace hipshift
