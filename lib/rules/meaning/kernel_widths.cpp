// In a program that keeps whole waves for the sake of its port, a kernel that nobody ported still counts on 32 lanes.
// This rule says which functions must have which width; width_choice.cpp marks them once all units have spoken.
#include <fmt/core.h>

#include "rules/meaning/waits/kernels.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Test = llvm::function_ref<bool(const clang::Stmt&)>;

// Also in the initialisers of the variables that the code names.
bool anyBehind(const clang::Stmt* code, Test test, int depth = 0) {
  constexpr int kLongestTrail = 6;
  return anyIn(code, [&](const clang::Stmt& part) {
    if (test(part)) return true;
    const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&part);
    const auto* variable = use != nullptr ? llvm::dyn_cast<clang::VarDecl>(use->getDecl()) : nullptr;
    return variable != nullptr && depth < kLongestTrail && anyBehind(variable->getAnyInitializer(), test, depth + 1);
  });
}

class Widths {
 public:
  explicit Widths(Unit& unit) : unit_(unit) {}

  void run() {
    llvm::DenseSet<const Function*> inKernels;
    for (const Kernel& kernel : kernelsOf(unit_)) {
      if (!hasWholeWaves(*kernel.written)) continue;
      std::vector<const Function*> functions = Unit::reachedFrom(kernel.instances);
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

  void choose(const Kernel& kernel, const std::vector<const Function*>& functions) {
    const auto find = [&](Test test) -> const clang::Stmt* {
      for (const Function* function : functions) {
        for (const clang::Stmt* statement : function->statements) {
          if (test(*statement)) return statement;
        }
      }
      return nullptr;
    };
    const auto isPorted = [&](const clang::Stmt& part) { return isOfPort(part); };
    const bool followsPort =
        find([&](const clang::Stmt& part) {
          return isOfPort(part) || (llvm::isa<clang::DeclRefExpr>(part) && anyBehind(&part, isPorted));
        }) != nullptr ||
        llvm::any_of(kernel.launches, [&](const Launch& launch) { return anyBehind(launch.block, isPorted); });
    const bool countsOn32 =
        find([&](const clang::Stmt& part) { return !assumptionOf(part).empty() || picksFirstWarp(part); }) != nullptr ||
        llvm::any_of(kernel.launches,
                     [](const Launch& launch) { return launch.shape && launch.shape->x == kWarpLanes; });
    const bool isNarrow = countsOn32 && !followsPort;
    for (const Function* function : functions) {
      noteWidth(*function, isNarrow);
      if (!isNarrow) warn(*function);
    }
    const clang::Stmt* leader =
        followsPort ? find([&](const clang::Stmt& part) { return picksLaneOf32(part); }) : nullptr;
    if (leader != nullptr && find([&](const clang::Stmt& part) { return shufflesOverWave(part); }) != nullptr) {
      unit_.report(llvm::cast<clang::Expr>(leader)->getExprLoc(),
                   {"wave-width", Severity::Error,
                    "this picks one lane of every 32, in a kernel whose shuffles cover the whole wave",
                    "use the port's own width here too"});
    }
  }

  void noteWidth(const Function& function, bool isNarrow) {
    // A lambda sees the names of the function around it.
    if (function.declaration->getParentFunctionOrMethod() != nullptr) return;
    const clang::Stmt* body = function.declaration->getBody();
    const bool readsWidth = anyIn(body, [&](const clang::Stmt& part) { return isBuiltIn(part, "warpSize"); });
    const auto start = startOfBody(unit_, function);
    if (start && anyIn(body, [&](const clang::Stmt& part) { return callsOverloadForLargeType(part); }))
      unit_.factsOf(start->file).widths[start->range.begin].needsWholeWaves = true;
    if (!start || !(readsWidth || anyIn(body, [&](const clang::Stmt& part) { return dependsOnWidth(part); }))) return;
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

  [[nodiscard]] bool isBuiltIn(const clang::Stmt& statement, llvm::StringRef name) const {
    const clang::ValueDecl* named = namedBy(&statement);
    return named != nullptr && named->getIdentifier() != nullptr && named->getName() == name && !unit_.isUsers(*named);
  }

  [[nodiscard]] bool isSpeltForAmd(clang::SourceLocation token) const {
    const auto place = unit_.placeOf(token);
    if (!place) return false;
    const TreeFile& file = unit_.tree()[place->file];
    return (file.reached & file.branchAt(place->offset)).isAmdOnly();
  }

  // The port's own width or wave-wide call, or a library's name that follows the wave. A macro of the port that only
  // stands in for one of CUDA's functions is none.
  [[nodiscard]] bool isOfPort(const clang::Stmt& statement) const {
    const auto* value = llvm::dyn_cast<clang::Expr>(&statement);
    if (value == nullptr) return false;
    if (const auto* literal = llvm::dyn_cast<clang::IntegerLiteral>(value))
      return literal->getValue() == kWaveLanes && isSpeltForAmd(literal->getLocation());
    if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(value)) {
      const std::string name = unit_.isUsers(*use->getDecl()) ? "" : use->getDecl()->getNameAsString();
      return name == "warpSize"
                 ? isSpeltForAmd(use->getLocation())
                 : llvm::is_contained({"C10_WARP_SIZE", "HIPCUB_WARP_THREADS", "__AMDGCN_WAVEFRONT_SIZE", "waveSize"},
                                      name);
    }
    if (llvm::isa<clang::CXXConstructExpr>(value)) return toolkitClass(unit_, value).starts_with("Warp");
    const std::string name = cudaCallee(unit_, statement);
    return name.starts_with("WARP_") || name.starts_with("__builtin_amdgcn_wavefrontsize") || name == "warp_size" ||
           (dependsOnWidth(statement) && unit_.branchAt(value->getExprLoc()).isAmdOnly());
  }

  [[nodiscard]] bool isShuffleWithoutWidth(const clang::Stmt& statement) const {
    const std::string name = cudaCallee(unit_, statement);
    if (!name.starts_with("__shfl")) return false;
    const auto& call = llvm::cast<clang::CallExpr>(statement);
    const unsigned width = name.ends_with("_sync") ? 3 : 2;
    return call.getNumArgs() <= width || call.getArg(width)->isDefaultArgument();
  }

  // An exchange with a lane less than 32 away stays in its half of the wave.
  [[nodiscard]] bool dependsOnWidth(const clang::Stmt& statement) const {
    const std::string name = cudaCallee(unit_, statement);
    if (name.starts_with("__shfl")) return !name.starts_with("__shfl_xor") && isShuffleWithoutWidth(statement);
    return (name.starts_with("__") && name.ends_with("_sync")) ||
           llvm::is_contained({"__ballot", "__any", "__all", "__activemask", "__lane_id"}, name);
  }

  [[nodiscard]] bool equals(const clang::Expr* expression, int64_t number) const {
    const auto value = expression != nullptr ? constantValueOf(*expression, unit_.context()) : std::nullopt;
    return value && *value == number;
  }

  [[nodiscard]] bool countsThreads(const clang::Expr* value) const {
    return anyBehind(value, [&](const clang::Stmt& part) {
      return isBuiltIn(part, "threadIdx") || isBuiltIn(part, "blockDim") || toolkitCallee(unit_, part) == "thread_rank";
    });
  }

  [[nodiscard]] bool isLaneOf32(const clang::Stmt& statement) const {
    const auto operation = asBinaryOperation(&statement);
    return operation &&
           ((operation->kind == clang::BO_Rem && equals(operation->right, 32)) ||
            (operation->kind == clang::BO_And && equals(operation->right, 31))) &&
           countsThreads(operation->left);
  }

  [[nodiscard]] bool picksLaneOf32(const clang::Stmt& statement) const {
    const auto operation = asBinaryOperation(&statement);
    if (!operation || operation->kind != clang::BO_EQ || !equals(operation->right, 0) ||
        unit_.branchAt(operation->location).isAmdOnly())
      return false;
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(operation->left));
    const clang::Expr* lane = variable != nullptr ? variable->getInit() : operation->left;
    return lane != nullptr && isLaneOf32(*lane->IgnoreParenCasts());
  }

  [[nodiscard]] bool picksFirstWarp(const clang::Stmt& statement) const {
    const auto operation = asBinaryOperation(&statement);
    return operation && llvm::is_contained({clang::BO_LT, clang::BO_GE}, operation->kind) &&
           equals(operation->right, 32) && countsThreads(operation->left);
  }

  // The first value of the counter of a loop that shuffles without a width of its own, or null.
  [[nodiscard]] const clang::Expr* firstStepOfShuffles(const clang::Stmt& statement) const {
    const auto* loop = llvm::dyn_cast<clang::ForStmt>(&statement);
    const auto* start = loop != nullptr ? llvm::dyn_cast_or_null<clang::DeclStmt>(loop->getInit()) : nullptr;
    const auto* step = start != nullptr ? llvm::dyn_cast<clang::VarDecl>(*start->decl_begin()) : nullptr;
    const auto shuffles = [&](const clang::Stmt& part) {
      return isShuffleWithoutWidth(part) || toolkitCallee(unit_, part).starts_with("WARP_SHFL");
    };
    return step != nullptr && anyIn(loop->getBody(), shuffles) ? step->getInit() : nullptr;
  }

  [[nodiscard]] bool shufflesOverWave(const clang::Stmt& statement) const {
    return equals(firstStepOfShuffles(statement), kWaveLanes / 2);
  }

  // What the statement takes for granted, or nothing.
  [[nodiscard]] std::string_view assumptionOf(const clang::Stmt& statement) const {
    const auto operation = asBinaryOperation(&statement);
    const bool divides = operation && ((operation->kind == clang::BO_Div && equals(operation->right, 32)) ||
                                       (operation->kind == clang::BO_Shr && equals(operation->right, 5)));
    if ((divides && countsThreads(operation->left)) || isLaneOf32(statement))
      return "this splits threads into groups of 32";
    if (equals(firstStepOfShuffles(statement), kWarpLanes / 2)) return "this loop covers 32 lanes";
    return keepsMaskIn32Bits(statement) ? "this keeps a mask in 32 bits" : "";
  }

  [[nodiscard]] bool keepsMaskIn32Bits(const clang::Stmt& statement) const {
    const auto isMask = [&](const clang::Expr* value) {
      return value != nullptr && llvm::is_contained({"__ballot_sync", "__ballot", "__activemask", "__match_any_sync"},
                                                    cudaCallee(unit_, *value->IgnoreParenCasts()));
    };
    if (toolkitCallee(unit_, statement) == "__popc") {
      return anyIn(&statement, [&](const clang::Stmt& part) { return isMask(llvm::dyn_cast<clang::CallExpr>(&part)); });
    }
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
    const auto* variable =
        declarations != nullptr ? llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin()) : nullptr;
    return variable != nullptr && isMask(variable->getInit()) &&
           variable->getType()->getContainedDeducedType() == nullptr &&
           (variable->getType()->isSpecificBuiltinType(clang::BuiltinType::UInt) ||
            variable->getType()->isSpecificBuiltinType(clang::BuiltinType::Int));
  }

  Unit& unit_;
};

}  // namespace

void chooseKernelWidths(Unit& unit) {
  if (unit.tree().hasNativeProgram()) Widths(unit).run();
}

}  // namespace hipshift
