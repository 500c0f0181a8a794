// Without __launch_bounds__, Clang compiles a kernel for blocks of 1,024 threads, which leaves each 128 registers. nvcc
// gives up to 255, so a kernel that fits there would spill here.
#include <fmt/core.h>

#include "rules/speed/seen_launches.h"
#include "rules/unit_rules.h"

namespace hipshift {

void boundLaunches(Unit& unit) {
  for (const Kernel& kernel : kernelsOf(unit)) {
    const clang::FunctionDecl& declaration = *kernel.written->declaration;
    // Another unit could declare any other kernel for itself, and launch it with a larger block.
    const bool isOwn = !declaration.isExternallyVisible() || declaration.getDescribedFunctionTemplate() != nullptr;
    if (!isOwn || declaration.getQualifier() || declaration.getMostRecentDecl()->hasAttr<clang::CUDALaunchBoundsAttr>())
      continue;
    const std::set<unsigned> sizes = blockSizesOf(unit, kernel);
    if (sizes.empty() || *sizes.rbegin() == kMostThreads) continue;
    for (const clang::FunctionDecl* each : declaration.redecls())
      unit.insertBefore(unit.extentOf(each->getLocation()), fmt::format("__launch_bounds__({}) ", *sizes.rbegin()));
  }
}

}  // namespace hipshift
