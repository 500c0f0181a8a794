// On NVIDIA GPUs each thread gets on by itself. The lanes of a wave do not: where they part, one side stands still
// until the other has run its whole branch. So a thread must not wait for another of its wave that is somewhere else.
//
// This rule follows each kernel through its calls, works out which threads of a block reach each barrier, wait and
// write, and looks for two such threads in one wave. cures.h has what can then be done; the rest is an error.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rules/meaning/uses.h"
#include "rules/meaning/waits/cures.h"
#include "rules/meaning/waits/hazards.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Kind = Event::Kind;

bool readsRows(const Unit& unit, const Function& kernel) {
  return llvm::any_of(Unit::reachedFrom({&kernel}), [&](const Function* function) {
    return llvm::any_of(function->all<clang::MemberExpr>(), [&](const clang::MemberExpr* member) {
      const clang::ValueDecl* whole = namedBy(member->getBase());
      return whole != nullptr && !unit.isUsers(*whole) && whole->getNameAsString() == "threadIdx" &&
             member->getMemberDecl()->getNameAsString() == "y";
    });
  });
}

// The pointer variable of the host's that `base + 1` counts from, or null.
const clang::ValueDecl* baseOf(const clang::Expr* pointer) {
  pointer = pointer->IgnoreParenCasts();
  const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(pointer);
  return namedBy(sum != nullptr && sum->isAdditiveOp() ? sum->getLHS()->IgnoreParenCasts() : pointer);
}

// `base + 1` for that, or for a variable that starts as that. Else null.
const clang::Expr* offsetFormOf(const clang::Expr* pointer) {
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(pointer->IgnoreParenCasts()));
  if (variable != nullptr && variable->isLocalVarDecl() && variable->hasInit()) pointer = variable->getInit();
  const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(pointer->IgnoreParenCasts());
  return sum != nullptr && sum->isAdditiveOp() ? sum : nullptr;
}

// A parameter that points a few elements past another gets the host's own expressions, and so does that other.
void addNeighbours(const Unit& unit, const clang::CallExpr& launch, std::vector<const clang::Expr*>& twins) {
  for (const auto [twin, argument] : llvm::zip(twins, launch.arguments())) {
    const auto* sum = llvm::cast_or_null<clang::BinaryOperator>(
        argument->getType()->isPointerType() ? offsetFormOf(argument) : nullptr);
    if (sum == nullptr || baseOf(sum) == nullptr || !constantValueOf(*sum->getRHS(), unit.context())) continue;
    for (const auto [otherTwin, other] : llvm::zip(twins, launch.arguments())) {
      if (namedBy(other->IgnoreParenCasts()) != baseOf(sum)) continue;
      twin = sum;
      otherTwin = other;
    }
  }
}

// For each parameter, a name of an earlier one that some launch gives the same pointer, or null.
std::vector<const clang::Expr*> twinParameters(const Unit& unit, const Kernel& kernel, const Function& instance) {
  std::vector<const clang::Expr*> twins(instance.declaration->getNumParams());
  const std::vector<const clang::DeclRefExpr*> uses = instance.all<clang::DeclRefExpr>();
  for (const Launch& launch : kernel.launches) {
    if (!llvm::isa<clang::CUDAKernelCallExpr>(launch.call) || launch.call->getNumArgs() != twins.size()) continue;
    llvm::DenseMap<const clang::ValueDecl*, const clang::ParmVarDecl*> takers;
    for (const auto [twin, parameter, argument] :
         llvm::zip(twins, instance.declaration->parameters(), launch.call->arguments())) {
      const clang::ValueDecl* pointer = namedBy(argument->IgnoreParenCasts());
      if (pointer == nullptr || !parameter->getType()->isPointerType()) continue;
      const clang::ParmVarDecl* first = takers.try_emplace(pointer, parameter).first->second;
      const auto use = std::ranges::find(uses, first, [](const clang::DeclRefExpr* name) { return name->getDecl(); });
      if (first != parameter && use != uses.end()) twin = *use;
    }
    addNeighbours(unit, *launch.call, twins);
  }
  return twins;
}

// Adds the number that every launch gives a parameter. It may be how far away the flag is that a thread waits for.
bool addConstants(const Unit& unit, const Kernel& kernel, std::vector<const clang::Expr*>& values) {
  const auto isPlain = [&](const Launch& launch) {
    return llvm::isa<clang::CUDAKernelCallExpr>(launch.call) && launch.call->getNumArgs() == values.size();
  };
  if (kernel.launches.empty() || kernel.escape.isValid() || !llvm::all_of(kernel.launches, isPlain)) return false;
  bool hasAdded = false;
  for (unsigned index = 0; index < values.size(); ++index) {
    const clang::Expr* first = kernel.launches.front().call->getArg(index);
    const auto number = constantValueOf(*first, unit.context());
    const auto agrees = [&](const Launch& launch) {
      const auto other = constantValueOf(*launch.call->getArg(index), unit.context());
      return number && other && llvm::APSInt::isSameValue(*number, *other);
    };
    if (values[index] != nullptr || !llvm::all_of(kernel.launches, agrees)) continue;
    values[index] = first;
    hasAdded = true;
  }
  return hasAdded;
}

class KernelWaits {
 public:
  KernelWaits(Unit& unit, const Kernel& kernel) : unit_(unit), kernel_(kernel) {
    for (const Function* instance : kernel.instances) read(*instance, twinParameters(unit, kernel, *instance));
  }

  void resolve(const std::vector<Kernel>& all) {
    const auto mayNeedOwnWaves = [](const Hazard& hazard) {
      return hazard.code != "divergent-sync" && (hazard.distance == Distance::OneWave || !hazard.isCertain);
    };
    std::string obstacle;
    if (llvm::any_of(hazards_, mayNeedOwnWaves) || opensWith(unit_, *kernel_.written, "__ownWaves"))
      obstacle = giveWarpsOwnWaves(unit_, kernel_, all);
    // Of several findings at one place, the first is kept.
    std::ranges::partition(hazards_, &Hazard::isCertain);
    for (const Hazard& hazard : hazards_) report(hazard, obstacle);
    if (!hazards_.empty()) return;
    for (const clang::SourceLocation barrier : skippedBarriers_) {
      unit_.report(barrier, {"divergent-barrier", Severity::Warning,
                             "some threads of the block skip this barrier, which CUDA allows only if they have ended",
                             "move the barrier out of the branch"});
    }
  }

 private:
  void read(const Function& instance, const std::vector<const clang::Expr*>& arguments) {
    Frames frames(unit_, instance, arguments);
    const Events events(frames);
    if (events.isCutShort() && !instance.declaration->isTemplated()) {
      unit_.report(instance.declaration->getLocation(),
                   {"limit-exceeded", Severity::Error,
                    "this kernel has too many ways through its calls to see whether its threads wait for each other",
                    "run it on the simulator, and suppress this finding"});
      return;
    }
    const std::vector<SpinLoop> loops = findSpinLoops(events, unit_);
    keepPublishersInStep(unit_, frames, events);
    if (auto known = arguments; !loops.empty() && addConstants(unit_, kernel_, known)) return read(instance, known);
    if (loops.empty() && llvm::none_of(events.all(), [](const Event& event) {
          return event.guard != nullptr && event.kind != Kind::Read && event.kind != Kind::Swap &&
                 event.kind != Kind::Write;
        }))
      return;
    std::set<BlockShape> shapes;
    bool isOpen = kernel_.launches.empty() || kernel_.escape.isValid();
    for (const Launch& launch : kernel_.launches) {
      const std::vector<const Function*> targets = unit_.targetsOf(*launch.call);
      const bool isOfAnother = llvm::isa<clang::CUDAKernelCallExpr>(launch.call) && instance.isInstantiation &&
                               !targets.empty() && !llvm::is_contained(targets, &instance);
      if (launch.shape && !isOfAnother) shapes.insert(*launch.shape);
      isOpen |= !launch.shape && !isOfAnother;
    }
    const bool hasRows = (isOpen || shapes.empty()) && readsRows(unit_, instance);
    if (isOpen || shapes.empty()) {
      shapes.insert(hasRows ? BlockShape{kWarpLanes, kWarpLanes} : BlockShape{kMostThreads});
      // `threadIdx.x < blockDim.x / 2` parts a wave only in a small block.
      const BlockShape small = hasRows ? BlockShape{kWarpLanes, 2} : BlockShape{kWaveLanes};
      for (Hazard& hazard : findHazards(unit_, frames, events, loops, small).hazards) {
        hazard.isCertain = false;
        if (hazard.distance == Distance::OneWave) hazards_.push_back(std::move(hazard));
      }
    }
    for (const BlockShape& shape : shapes) {
      const BlockHazards found = findHazards(unit_, frames, events, loops, shape);
      llvm::append_range(hazards_, found.hazards);
      llvm::append_range(skippedBarriers_, found.skippedBarriers);
    }
  }

  void report(const Hazard& hazard, const std::string& obstacle) {
    if (hazard.distance != Distance::OneWarp && obstacle.empty()) return;
    if (hazard.isCertain) refused_.insert(hazard.location);
    if (!hazard.isCertain && refused_.contains(hazard.location)) return;
    const bool inWave = !obstacle.empty() && hazard.code != "divergent-sync";
    const bool isChecked = !hazard.isCertain && requireSameBranch(unit_, hazard.openChoices, inWave);
    const std::string_view may = hazard.isCertain ? "" : "may ";
    Report report{hazard.code, isChecked ? Severity::Warning : Severity::Error};
    if (hazard.distance == Distance::OneWarp) {
      report.message = fmt::format(
          "lanes of one warp {}{}; on AMD GPUs one side stands still until the other is through", may, hazard.what);
      report.nextStep = hazard.code == "warp-wait"
                            ? "let one lane of each warp wait, or finish the work inside the loop"
                            : "make one call, where the branches have joined";
    } else {
      report.message = fmt::format("two warps that share a wave {}{}, and cannot be given a wave each: {}", may,
                                   hazard.what, obstacle);
      report.nextStep =
          "launch the kernel by name with at most 512 threads, or give each role whole runs of 64 threads";
    }
    if (isChecked) report.message += ". If they do, the kernel stops and says so";
    unit_.report(hazard.location, report);
  }

  Unit& unit_;
  const Kernel& kernel_;
  std::vector<Hazard> hazards_;
  std::set<clang::SourceLocation> refused_;
  std::vector<clang::SourceLocation> skippedBarriers_;
};

// The lambdas and call operators that no code of the user's calls. They are for the kernels of Thrust or CUB.
std::vector<Kernel> functorsOf(const Unit& unit) {
  llvm::DenseSet<const Function*> called;
  for (const Function* function : unit.deviceFunctions()) called.insert_range(function->callees);
  std::vector<Kernel> functors;
  for (const auto& [function, use] : usedFunctions(unit)) {
    if (function->onDevice && !called.contains(function) &&
        function->declaration->getOverloadedOperator() == clang::OO_Call)
      functors.push_back({.written = function, .instances = {function}});
  }
  return functors;
}

}  // namespace

void resolveWaits(Unit& unit) {
  const std::vector<Kernel>& kernels = kernelsOf(unit);
  const std::vector<Kernel> functors = functorsOf(unit);
  keepRetriesInStep(unit);
  for (const Kernel& kernel : llvm::concat<const Kernel>(kernels, functors)) {
    const clang::SourceLocation name = kernel.written->declaration->getLocation();
    if (!unit.branchAt(name).isAmdOnly()) KernelWaits(unit, kernel).resolve(kernels);
  }
}

}  // namespace hipshift
