#include <fmt/core.h>

#include "program/run_time_units.h"
#include "rules/meaning/waits/cures.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/warp/own_waves.h";
constexpr unsigned kMostThreadsInOwnWaves = kMostThreads / 2;

bool anyReachedFrom(const Kernel& kernel, llvm::function_ref<bool(const clang::Stmt&)> test) {
  return llvm::any_of(Unit::reachedFrom(kernel.instances), [&](const Function* function) {
    return llvm::any_of(function->statements, [&](const clang::Stmt* statement) { return test(*statement); });
  });
}

// A depth of 2 is how device code tells that warps have waves of their own.
bool mayHaveDepthOfTwo(const Unit& unit, const Kernel& kernel) {
  const auto hasDepthOfTwo = [](const Launch& launch) { return launch.depth == 2U; };
  if (llvm::any_of(kernel.launches, hasDepthOfTwo)) return true;
  if (!kernel.launches.empty() && kernel.escape.isInvalid() &&
      llvm::all_of(kernel.launches, [](const Launch& launch) { return launch.depth.has_value(); }))
    return false;
  return anyReachedFrom(kernel, [&](const clang::Stmt& statement) {
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(&statement);
    const clang::ValueDecl* whole = member != nullptr ? namedBy(member->getBase()) : nullptr;
    return whole != nullptr && !unit.isUsers(*whole) && whole->getNameAsString() == "threadIdx" &&
           member->getMemberDecl()->getNameAsString() == "z";
  });
}

// hipCUB's own block-wide classes count on whole waves.
std::string classOfWholeWaves(const Unit& unit, const Kernel& kernel) {
  llvm::StringRef name;
  const bool found = anyReachedFrom(kernel, [&](const clang::Stmt& statement) {
    name = toolkitClass(unit, llvm::dyn_cast<clang::CXXConstructExpr>(&statement));
    return llvm::is_contained({"BlockRadixSort", "BlockRadixRank", "BlockHistogram", "BlockMergeSort"}, name);
  });
  return found ? name.str() : "";
}

std::optional<Extent> extentOfBlock(const Unit& unit, const Launch& launch) {
  const auto extent = unit.extentOf(launch.block->getSourceRange(), launch.punctuation);
  // In a macro that is given the kernel, the edit would reach other kernels too.
  const bool namesKernel = unit.extentOf(launch.kernel->getBeginLoc(), launch.punctuation) &&
                           !unit.sources().isMacroArgExpansion(launch.kernel->getBeginLoc());
  const bool isInMacroBody = unit.sources().isMacroBodyExpansion(launch.punctuation);
  return (isInMacroBody && !namesKernel) || unit.branchAt(launch.punctuation).isAmdOnly() ? std::nullopt : extent;
}

std::string obstacleFor(const Unit& unit, const Kernel& kernel, const std::vector<Kernel>& all) {
  const auto place = unit.placeOfUse(kernel.written->declaration->getLocation());
  if (!place || unit.tree()[place->file].dialect != Dialect::Warp32) return "the program keeps whole waves";
  if (isCompiledAtRunTime(unit.tree())) return "the kernel is compiled at run time, apart from its launch";
  if (!kernel.written->isKernel) return "the kernel is a library's";
  if (kernel.escape.isValid()) return "the kernel is launched through a pointer";
  if (kernel.launches.empty()) return "the kernel is not launched in the unit that defines it";
  for (const Launch& launch : kernel.launches) {
    if (launch.shape && launch.shape->threads() > kMostThreadsInOwnWaves)
      return fmt::format("its blocks have {} threads, and only {} fit", launch.shape->threads(),
                         kMostThreadsInOwnWaves);
    if (launch.depth > 1U) return "its blocks have three dimensions";
    if (!extentOfBlock(unit, launch)) return "it is launched in a macro or a branch that cannot be changed for it";
  }
  for (const Kernel& other : all) {
    if (&other != &kernel && mayHaveDepthOfTwo(unit, other))
      return other.written->declaration->getNameAsString() + ", in the same unit, may have blocks of depth 2";
  }
  if (const std::string name = classOfWholeWaves(unit, kernel); !name.empty()) return name + " needs whole waves";
  return startOfBody(unit, *kernel.written) ? "" : "its body cannot be changed";
}

// The unit's own file must start with a header, also where the kernel and its launch are in others.
void noteOwnWaves(Unit& unit) {
  for (const FileId root : unit.roots()) unit.factsOf(root).hasOwnWaves = true;
}

}  // namespace

std::string giveWarpsOwnWaves(Unit& unit, const Kernel& kernel, const std::vector<Kernel>& all) {
  if (opensWith(unit, *kernel.written, "__ownWaves")) {
    noteOwnWaves(unit);
    return "";
  }
  if (std::string obstacle = obstacleFor(unit, kernel, all); !obstacle.empty()) return obstacle;
  std::vector<Extent> bounds;
  for (const clang::FunctionDecl* declaration : kernel.written->declaration->redecls()) {
    for (const auto* bound : declaration->specific_attrs<clang::CUDALaunchBoundsAttr>()) {
      const clang::Expr* threads = bound->getMaxThreads();
      // The prelude's macro got the tokens as an argument; they are written where that macro is used.
      clang::SourceLocation beside = bound->getLocation();
      while (beside.isMacroID() && !unit.placeOf(beside)) beside = unit.sources().getImmediateMacroCallerLoc(beside);
      const auto asWritten = [&](clang::SourceLocation token) {
        const auto& sources = unit.sources();
        return sources.isMacroArgExpansion(token) ? sources.getImmediateSpellingLoc(token) : token;
      };
      const auto extent = unit.extentOf({asWritten(threads->getBeginLoc()), asWritten(threads->getEndLoc())}, beside);
      if (!extent) return "its __launch_bounds__ cannot be changed";
      bounds.push_back(*extent);
    }
  }
  for (const Extent& bound : bounds) unit.wrap(bound, "HIPSHIFT_OWN_WAVES_BOUND(", ")", kHeader);
  openWith(unit, *kernel.written, "HIPSHIFT_OWN_WAVES;", kHeader);
  for (const Launch& launch : kernel.launches)
    unit.wrap(extentOfBlock(unit, launch), "hipshift::ownWaves(", ")", kHeader);
  for (const clang::CallExpr* query : kernel.occupancyQueries) {
    unit.wrap(unit.extentOf(query->getArg(2)->getSourceRange(), query->getRParenLoc()), "hipshift::threadsInOwnWaves(",
              ")", kHeader);
  }
  noteOwnWaves(unit);
  return "";
}

}  // namespace hipshift
