// In a program that keeps whole waves for the sake of its port, a kernel that nobody ported still counts on 32 lanes.
// This rule says which functions must have which width; width_choice.cpp marks them once all units have spoken.
#include <fmt/core.h>

#include "rules/meaning/lane_idioms.h"
#include "rules/meaning/waits/kernels.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

class Widths : LaneIdioms {
 public:
  explicit Widths(Unit& unit) : LaneIdioms(unit), unit_(unit) {}

  void run() {
    llvm::DenseSet<const Function*> inKernels;
    for (const Kernel& kernel : kernelsOf(unit_)) {
      std::vector<const Function*> functions = Unit::reachedFrom(kernel.instances);
      if (!hasWholeWaves(*kernel.written)) {
        if (!unit_.branchAt(kernel.written->declaration->getLocation()).isAmdOnly())
          refuseMissedPort(kernel, functions);
        continue;
      }
      choose(kernel, functions);
      llvm::append_range(functions, Unit::reachedFrom({kernel.written}));
      inKernels.insert(functions.begin(), functions.end());
    }
    for (const Function* function : unit_.deviceFunctions()) {
      const auto place = unit_.placeOfUse(function->declaration->getLocation());
      if (hasWholeWaves(*function) && !inKernels.contains(function) && !function->isInstantiation &&
          !unit_.isOpening() && llvm::is_contained(unit_.roots(), place->file))
        warn(*function);
    }
  }

 private:
  [[nodiscard]] bool hasWholeWaves(const Function& function) const {
    const clang::SourceLocation name = function.declaration->getLocation();
    const auto place = unit_.placeOfUse(name);
    return place && unit_.tree()[place->file].dialect == Dialect::Native && !unit_.branchAt(name).isAmdOnly();
  }

  using Functions = std::vector<const Function*>;

  static const clang::Stmt* find(const Functions& functions, Test test) {
    for (const Function* function : functions) {
      for (const clang::Stmt* statement : function->statements) {
        if (test(*statement)) return statement;
      }
    }
    return nullptr;
  }

  // In the kernel, what it calls, the variables that those name, or the block of a launch.
  static bool reaches(const Kernel& kernel, const Functions& functions, Test test) {
    const auto leadsThere = [&](const clang::Stmt& part) {
      return test(part) || (llvm::isa<clang::DeclRefExpr>(part) && anyBehind(&part, test));
    };
    return find(functions, leadsThere) != nullptr ||
           llvm::any_of(kernel.launches, [&](const Launch& launch) { return anyBehind(launch.block, test); });
  }

  [[nodiscard]] const clang::Stmt* findWideShuffle(const Functions& functions) const {
    return find(functions, [&](const clang::Stmt& part) { return shufflesOverWave(part); });
  }

  void refuse(const clang::Stmt* statement, std::string message, std::string nextStep) {
    if (statement == nullptr) return;
    const auto* value = llvm::dyn_cast<clang::Expr>(statement);
    unit_.report(value != nullptr ? value->getExprLoc() : statement->getBeginLoc(),
                 {"wave-width", Severity::Error, std::move(message), std::move(nextStep)});
  }

  [[nodiscard]] bool has(const Functions& functions, bool (LaneIdioms::*test)(const clang::Stmt&) const) const {
    return find(functions, [&](const clang::Stmt& part) { return (this->*test)(part); }) != nullptr;
  }

  // CUDA's 32 lanes are right unless the kernel, or the host code that launches it, knows of wider warps.
  [[nodiscard]] bool suits32Lanes(const Kernel& kernel, const Functions& functions) const {
    const auto isPorts = [&](const clang::Stmt& part) { return isOfPort(part); };
    const bool worksOnWave = findWideShuffle(functions) != nullptr || has(functions, &Widths::splitsByWave);
    const bool assumes32 = has(functions, &Widths::countsOn32);
    if (reaches({}, functions, isPorts)) {
      // The port's 64 may only size a tile.
      const auto followsWave = [&](const clang::Stmt& part) {
        return isOfPort(part) && llvm::isa<clang::DeclRefExpr, clang::CallExpr, clang::CXXConstructExpr>(part);
      };
      return assumes32 && !worksOnWave && !reaches({}, functions, followsWave);
    }
    if (llvm::any_of(functions, [&](const Function* function) { return isWrittenForWave(*function); }))
      return assumes32 && findWideShuffle(functions) == nullptr;
    if (assumes32) return !has(functions, &Widths::broadcastsOverWave);
    if (reaches(kernel, {}, isPorts) || has(functions, &Widths::shufflesOverUnknownWidth)) return false;
    const auto is32Wide = [](const Launch& launch) { return launch.shape && launch.shape->x == kWarpLanes; };
    if (llvm::any_of(kernel.launches, is32Wide)) return true;
    if (kernel.launches.empty()) return false;
    const bool areConstant =
        llvm::all_of(kernel.launches, [](const Launch& launch) { return launch.shape.has_value(); });
    if (!reaches({}, functions, [&](const clang::Stmt& part) { return isBuiltIn(part, "warpSize"); }))
      return areConstant || !launcherAsksWidth(kernel);
    // Such code suits either width, so a function that it may share with other kernels keeps theirs.
    const auto mayBeShared = [&](const Function* function) { return !function->isKernel && usesWidth(*function); };
    return areConstant && !launcherAsksWidth(kernel) && llvm::none_of(functions, mayBeShared);
  }

  [[nodiscard]] bool launcherAsksWidth(const Kernel& kernel) const {
    Functions launchers;
    for (const Function& function : unit_.functions()) {
      const auto isInside = [&](const Launch& launch) { return llvm::is_contained(function.statements, launch.call); };
      if (function.onHost && llvm::any_of(kernel.launches, isInside)) launchers.push_back(&function);
    }
    launchers = Unit::reachedFrom(std::move(launchers));
    std::erase_if(launchers, [](const Function* function) { return !function->onHost || function->isKernel; });
    return reaches({}, launchers, [&](const clang::Stmt& part) {
      const auto* field = llvm::dyn_cast<clang::MemberExpr>(&part);
      return isOfPort(part) || isBuiltIn(part, "cudaDevAttrWarpSize") ||
             isBuiltIn(part, "hipDeviceAttributeWarpSize") ||
             (field != nullptr && field->getMemberDecl()->getNameAsString() == "warpSize");
    });
  }

  void choose(const Kernel& kernel, const Functions& functions) {
    // The parse sees only one of the port's widths.
    const bool goesByGpu = reaches({}, functions, [&](const clang::Stmt& part) { return isChosenByGpu(part); });
    const bool isNarrow = !goesByGpu && suits32Lanes(kernel, functions);
    if (!isNarrow && !goesByGpu) refuseBothWidths(kernel, functions);
    if (!isNarrow) requireFixedWidth(kernel, functions);
    for (const Function* function : functions) {
      // The port's own function is written for the wave, whoever calls it.
      noteWidth(*function, isNarrow && !isWrittenForWave(*function));
      if (!isNarrow) warn(*function);
    }
  }

  void refuseBothWidths(const Kernel& kernel, const Functions& functions) {
    const std::string cure = "use the port's own width here too, or translate with --ports ignore";
    const auto fitsOneWarp = [](const Launch& launch) { return launch.shape && launch.shape->threads() <= kWarpLanes; };
    if (!kernel.launches.empty() && llvm::all_of(kernel.launches, fitsOneWarp)) return;
    refuse(find(functions,
                [&](const clang::Stmt& part) {
                  return keepsMaskIn32Bits(part) && !unit_.branchAt(part.getBeginLoc()).isAmdOnly();
                }),
           "this keeps a mask in 32 bits, in a kernel whose votes cover the whole wave", cure);
    // A kernel that also counts in waves knows of both.
    const bool countsInWaves = has(functions, &Widths::splitsByWave);
    if (countsInWaves && has(functions, &Widths::shufflesOver32)) return;
    if (!countsInWaves && has(functions, &Widths::broadcastsOverWave)) {
      refuse(find(functions, [&](const clang::Stmt& part) { return splitsBy32(part) && countsOn32(part); }),
             "this splits threads into groups of 32, in a kernel that broadcasts over the whole wave", cure);
    }
    if (has(functions, &Widths::isWideCollective)) {
      refuse(find(functions, [&](const clang::Stmt& part) { return splitsBy32(part); }),
             "this splits threads into groups of 32, in a kernel where a library's function covers the whole wave",
             "give a collective its width, as in WarpReduce<int, 32>, or translate with --ports ignore");
    }
    if (findWideShuffle(functions) == nullptr) return;
    const bool hasRowsOf32 = llvm::any_of(kernel.launches, [&](const Launch& launch) {
      return launch.shape && launch.shape->x == kWarpLanes && !fitsOneWarp(launch);
    });
    refuse(find(functions,
                [&](const clang::Stmt& part) { return picksLaneOf32(part) || (hasRowsOf32 && picksFirstOfRow(part)); }),
           "this picks one lane of every 32, in a kernel whose shuffles cover the whole wave", cure);
  }

  // The output may also be built for a GPU that the translation was not told of.
  void requireFixedWidth(const Kernel& kernel, const Functions& functions) {
    const clang::Stmt* shuffle = findWideShuffle(functions);
    const auto isFixed = [&](const clang::Stmt& part) { return isFixedByPort(part); };
    if (shuffle == nullptr || !reaches(kernel, functions, isFixed)) return;
    // Code that asks for the wave's width suits any, unless it takes a block of 64 for one wave.
    const auto asksWidth = [&](const clang::Stmt& part) {
      return llvm::isa<clang::DeclRefExpr>(part) && (isOfPort(part) || isBuiltIn(part, "warpSize"));
    };
    const bool takesBlockForWave =
        llvm::any_of(kernel.launches,
                     [&](const Launch& launch) {
                       return launch.shape && launch.shape->x == kWaveLanes && anyBehind(launch.block, isFixed);
                     }) &&
        find(functions, [&](const clang::Stmt& part) { return picksFirstOfRow(part); }) != nullptr &&
        find(functions, [&](const clang::Stmt& part) {
          return toolkitCallee(unit_, part).starts_with("__syncthreads");
        }) == nullptr;
    if (reaches(kernel, functions, asksWidth) && !takesBlockForWave) return;
    const auto isMark = [&](const clang::Stmt& part) { return toolkitCallee(unit_, part) == "__needs64Lanes"; };
    if (find({kernel.written}, isMark) == nullptr)
      openWith(unit_, *kernel.written, "HIPSHIFT_NEEDS_64_LANES;", "hipshift/warp/wide.h");
    for (const std::string& target : unit_.options().targets) {
      if (target.starts_with("gfx9")) continue;
      refuse(shuffle, fmt::format("the tree's own AMD branch makes this cover 64 lanes, and {} has 32", target),
             "translate with --ports ignore");
    }
  }

  // The tokens do not show every way in which a port may set its width.
  void refuseMissedPort(const Kernel& kernel, const Functions& functions) {
    const clang::Stmt* shuffle = findWideShuffle(functions);
    const auto isPorts = [&](const clang::Stmt& part) {
      return llvm::isa<clang::IntegerLiteral, clang::CXXBoolLiteralExpr>(part) && isSpeltForAmd(part.getBeginLoc());
    };
    if (shuffle != nullptr && !unit_.branchAt(shuffle->getBeginLoc()).isAmdOnly() &&
        reaches(kernel, functions, isPorts))
      refuse(shuffle, "the tree's own AMD branch makes this cover 64 lanes, in a program whose warps have 32",
             "translate with --ports ignore, or with --warp=native");
  }

  [[nodiscard]] bool usesWidth(const Function& function) const {
    return anyIn(function.declaration->getBody(),
                 [&](const clang::Stmt& part) { return isBuiltIn(part, "warpSize") || dependsOnWidth(part); });
  }

  void noteWidth(const Function& function, bool isNarrow) {
    // A lambda sees the names of the device function around it.
    const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(function.declaration->getParentFunctionOrMethod());
    const Function* around = outer != nullptr ? unit_.definitionOf(outer) : nullptr;
    if (outer != nullptr && (around == nullptr || around->onDevice || around->isKernel)) return;
    const clang::Stmt* body = function.declaration->getBody();
    const bool readsWidth = anyIn(body, [&](const clang::Stmt& part) { return isBuiltIn(part, "warpSize"); });
    const auto start = startOfBody(unit_, function);
    if (start && anyIn(body, [&](const clang::Stmt& part) { return callsOverloadForLargeType(part); }))
      unit_.factsOf(start->file).widths[start->range.begin].needsWholeWaves = true;
    if (!start || !usesWidth(function)) return;
    unit_.factsOf(start->file).widths[start->range.begin] |=
        {.needs32Lanes = isNarrow, .needsWholeWaves = !isNarrow, .readsWarpSize = readsWidth};
  }

  // The 32-lane names would hide it, and take only what CUDA's take.
  [[nodiscard]] bool callsOverloadForLargeType(const clang::Stmt& statement) const {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    if (call == nullptr || call->getDirectCallee() == nullptr || unit_.targetsOf(*call).empty()) return false;
    const llvm::StringRef name = calleeName(*call);
    const clang::QualType type = call->getType();
    return (name.starts_with("__shfl") || name.starts_with("hipshift_wave_shfl")) && type->isRecordType() &&
           !type->isDependentType() && !type->isIncompleteType() && unit_.context().getTypeSize(type) > 32;
  }

  void warn(const Function& function) {
    for (const clang::Stmt* statement : function.statements) {
      const std::string_view assumption = assumptionOf(*statement);
      if (assumption.empty()) continue;
      unit_.report(statement->getBeginLoc(),
                   {"wave-width", Severity::Warning, fmt::format("{}, in code whose warps are whole waves", assumption),
                    "write it in terms of warpSize and 64-bit masks, or translate with --warp=32"});
    }
  }

  Unit& unit_;
};

}  // namespace

void chooseKernelWidths(Unit& unit) {
  const auto hasPort = [&](FileId root) { return unit.tree().reaches().settings[root].hasHipCode; };
  if (unit.tree().hasNativeProgram() || llvm::any_of(unit.roots(), hasPort)) Widths(unit).run();
}

}  // namespace hipshift
