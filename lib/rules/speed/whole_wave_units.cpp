// The products of wmma and of template libraries serve many kernels and units, so their text can have no faster form.
// But if only whole waves reach any of them in a unit, that unit can say so. See <hipshift/tensor/whole_waves.h>.
//
// A kernel's other instantiations, and code that other flags switch on, are judged by what was seen. Should a wave be
// partial all the same, the product traps.
#include <fmt/core.h>
#include <llvm/Support/xxhash.h>

#include "program/program.h"
#include "program/suffixes.h"
#include "rules/meaning/device_code.h"
#include "rules/speed/implicit_calls.h"
#include "rules/speed/matrix_kernels.h"
#include "rules/speed/seen_launches.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/tensor/tuned_kernels.h";

bool isMatrixStep(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement)) return mentionsMatrices(*assembly);
  return toolkitCallee(unit, statement).ends_with("mma_sync");
}

// The functions from which a matrix instruction can be reached.
class Ways {
 public:
  explicit Ways(const Unit& unit) : unit_(unit) {}

  void addFrom(const Function* start) {
    // A generic lambda is there once more for each way in which it is called.
    if (start->declaration->isTemplated() || !reached.insert(start)) return;
    if (llvm::any_of(start->statements, [&](const clang::Stmt* part) { return isMatrixStep(unit_, *part); }))
      leading.insert(start);
    std::vector<const Function*> callees = start->callees;
    for (const auto* call : start->all<clang::CallExpr>()) llvm::append_range(callees, unit_.indirectTargetsOf(*call));
    for (const Function* callee : callees) {
      callers_[callee].push_back(start);
      addFrom(callee);
    }
  }

  void finish() {
    for (size_t next = 0; next < leading.size(); ++next) leading.insert_range(callers_.lookup(leading[next]));
  }

  llvm::SetVector<const Function*> reached;
  llvm::SetVector<const Function*> leading;

 private:
  const Unit& unit_;
  llvm::DenseMap<const Function*, std::vector<const Function*>> callers_;
};

// The kernels that one `__global__` in the text stands for.
struct Mark {
  std::optional<Extent> place;
  std::vector<const Kernel*> kernels;
  unsigned mostThreads = 0;
};

class WholeWaveUnit {
 public:
  explicit WholeWaveUnit(Unit& unit) : unit_(unit), root_(unit.roots().front()), ways_(unit) {}

  void run() {
    for (const Kernel& kernel : kernels_) {
      for (const Function* instance : usedInstancesOf(kernel)) ways_.addFrom(instance);
    }
    for (const Function* function : unit_.earlier().kernelsAndHostFunctions) {
      if (function->isKernel && !function->declaration->isTemplated()) addStranger(function);
    }
    for (const Function* function : unit_.deviceFunctions()) {
      if (isMeantForOtherUnits(unit_, *function)) addStranger(function);
    }
    ways_.finish();
    if (!hasPlainStep()) return;
    for (const Function* function : implicitlyCalledFunctions(unit_)) addStranger(function);
    ways_.finish();
    // Code that was lost to an error may have launches and instantiations of its own.
    const auto isOwn = [&](const ParseError& error) {
      const auto place = unit_.placeOfUse(error.location);
      return place && place->file == root_;
    };
    if (llvm::any_of(unit_.log().errors, isOwn) ||
        llvm::any_of(strangers_, [&](const Function* each) { return ways_.leading.contains(each); }))
      return;
    if (hasWholeBlocks() && isAllSeen() && keepsWavesWhole()) write();
  }

 private:
  static std::vector<const Function*> usedInstancesOf(const Kernel& kernel) {
    return kernel.instances.front()->declaration->isTemplated() ? std::vector<const Function*>() : kernel.instances;
  }

  // What the unit compiles, though it shows no launch or call of it.
  void addStranger(const Function* function) {
    if (llvm::is_contained(llvm::map_range(kernels_, [](const Kernel& each) { return each.written; }), function))
      return;
    strangers_.push_back(function);
    ways_.addFrom(function);
  }

  [[nodiscard]] bool multiplies(const Kernel& kernel) const {
    return llvm::any_of(kernel.instances, [&](const Function* each) { return ways_.leading.contains(each); });
  }

  bool hasPlainStep() {
    return llvm::any_of(ways_.leading, [&](const Function* function) {
      return llvm::any_of(function->statements, [&](const clang::Stmt* part) {
        const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(part);
        if (!isMatrixStep(unit_, *part) ||
            (assembly != nullptr && !llvm::StringRef(assembly->getAsmString()).contains("mma.")))
          return false;
        const auto place = unit_.placeOf(part->getBeginLoc());
        return !place || !unit_.factsOf(place->file).tunedForms.contains(place->offset);
      });
    });
  }

  bool hasWholeBlocks() {
    std::map<std::string, Mark> all;
    std::set<std::string> needed;
    for (const Kernel& kernel : kernels_) {
      if (usedInstancesOf(kernel).empty()) continue;
      const std::set<unsigned> sizes = multiplies(kernel) ? blockSizesOf(unit_, kernel) : std::set<unsigned>();
      if (llvm::any_of(sizes, [](unsigned threads) { return threads % kWaveLanes != 0; })) return false;
      const auto place = placeOfQualifier(*kernel.written->declaration);
      const std::string name = place ? nameOf(*place) : "";
      all[name].place = place;
      all[name].kernels.push_back(&kernel);
      if (multiplies(kernel) && sizes.empty()) needed.insert(name);
    }
    for (const std::string& name : needed) {
      Mark& mark = marks_[name] = all[name];
      if (!mark.place || !llvm::all_of(mark.kernels, [&](const Kernel* each) { return canMark(*each, mark); }))
        return false;
    }
    return true;
  }

  [[nodiscard]] std::optional<Extent> placeOfQualifier(const clang::FunctionDecl& kernel) const {
    clang::SourceLocation written = deviceMarkOf(kernel)->getLocation();
    while (written.isMacroID() && !unit_.placeOf(written))
      written = unit_.sources().getImmediateMacroCallerLoc(written);
    return unit_.extentOf(written);
  }

  [[nodiscard]] std::string nameOf(const Extent& place) const {
    const std::string key = fmt::format("{}:{}", unit_.tree()[place.file].path, place.range.begin);
    return fmt::format("k{:x}", static_cast<uint32_t>(llvm::xxh3_64bits(key)));
  }

  // The mark gives the unit a kernel of its own, so no other unit may count on this one's.
  bool canMark(const Kernel& kernel, Mark& mark) {
    const clang::FunctionDecl& declaration = *kernel.written->declaration;
    const clang::FunctionTemplateDecl* pattern = declaration.getDescribedFunctionTemplate();
    const auto isImplicit = [](const clang::FunctionDecl* each) {
      return !clang::isTemplateExplicitInstantiationOrSpecialization(each->getTemplateSpecializationKind());
    };
    if (kernel.escapesInBuild || declaration.getPreviousDecl() != nullptr ||
        declaration.getMostRecentDecl() != &declaration ||
        (pattern != nullptr ? !llvm::all_of(pattern->specializations(), isImplicit)
                            : declaration.isExternallyVisible()))
      return false;
    for (const Launch& launch : kernel.launches) {
      const auto block = unit_.extentOf(launch.block->getSourceRange(), launch.punctuation);
      if (!block || mayDependOnFlags(block->file, declaration)) return false;
      // A template that is never instantiated launches nothing.
      if (!launch.shape && !launch.call->isInstantiationDependent()) return false;
      if (launch.shape && launch.shape->threads() % kWaveLanes != 0) return false;
      if (launch.shape) mark.mostThreads = std::max(mark.mostThreads, launch.shape->threads());
    }
    return mark.mostThreads != 0 && !mayDependOnFlags(root_, declaration);
  }

  // Whether the file uses a number that a build can set, or launches the kernel only in some builds.
  bool mayDependOnFlags(FileId file, const clang::FunctionDecl& kernel) {
    const auto hasName = [&](const Extent& code) {
      return llvm::StringRef(unit_.textOf(code)).contains(kernel.getNameAsString());
    };
    const auto [known, isNew] = usesOpenNumber_.try_emplace(file);
    if (isNew) {
      const Program program(unit_.tree(), root_);
      const SourceFile text({}, std::string(unit_.textOf({file, {0, UINT32_MAX}})));
      known->second = llvm::any_of(text.tokens(), [&](const Token& token) {
        return token.isIdentifier() && unit_.context().Idents.get(token.text).hadMacroDefinition() &&
               (token.directive == nullptr || !token.directive->hasCondition()) &&
               llvm::any_of(program.macros(token.text), [](const MacroDefinition& macro) {
                 return macro.branch.in(Build::AmdHost) == Truth::Maybe && isNumber(*macro.macro);
               });
      });
    }
    return known->second || llvm::any_of(undecidedCodeOf(unit_, file), hasName);
  }

  bool isAllSeen() {
    const auto hidesStep = [&](const clang::CallExpr* call) {
      return unit_.definitionOf(call->getDirectCallee()) == nullptr && mayHaveStep(call->getDirectCallee());
    };
    return llvm::all_of(ways_.reached, [&](const Function* function) {
      const bool matters = function->isKernel || ways_.leading.contains(function);
      return (!matters || (function->problem.empty() && !mayBranchOtherwise(*function))) &&
             llvm::none_of(function->all<clang::CallExpr>(), hidesStep);
    });
  }

  // Also for a function that the unit's lists lack.
  bool mayHaveStep(const clang::FunctionDecl* function) {
    if (function == nullptr || !unit_.isUsers(*function) || !searched_.insert(function).second) return false;
    const clang::FunctionDecl* pattern = function->getTemplateInstantiationPattern();
    if (!function->hasBody())
      return pattern != nullptr && pattern->hasBody() && function->isUsed() && !function->isDefaulted();
    return anyIn(function->getBody(), [&](const clang::Stmt& part) {
      const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
      const auto* call = llvm::dyn_cast<clang::CallExpr>(&part);
      return isMatrixStep(unit_, part) || (call != nullptr && mayHaveStep(call->getDirectCallee())) ||
             (name != nullptr && mayHaveStep(name->getDecl()->getAsFunction()));
    });
  }

  // In the lines that other flags switch on.
  bool mayBranchOtherwise(const Function& function) {
    const clang::Stmt* code = function.declaration->getBody();
    const auto body = unit_.extentOf(code->getSourceRange(), code->getBeginLoc());
    if (!body) return true;
    const TreeFile& file = unit_.tree()[body->file];
    for (const auto& [index, state] : llvm::enumerate(file.directives)) {
      const DirectiveSummary& directive = file.summary.directives[index];
      if (!body->range.contains(directive.offset) || !startsBranch(directive.kind) ||
          (state.after.in(Build::AmdDevice) != Truth::Maybe && !state.after.isAmdOnly()))
        continue;
      const SourceFile text(
          {}, std::string(unit_.textOf({body->file, {directive.offset, file.summary.directives[index + 1].offset}})));
      for (const char* word : {"if", "else", "for", "while", "return", "break", "continue", "goto", "threadIdx"}) {
        if (text.code().mentions(word)) return true;
      }
    }
    return false;
  }

  bool keepsWavesWhole() {
    llvm::SetVector<const Function*> functions;
    for (const Function* function : ways_.leading) addWithLambdas(function, functions);
    Uniformity uniformity(unit_, functions);
    const auto isTogether = [&](const Function* function) {
      return llvm::all_of(function->statements, [&](const clang::Stmt* part) {
        return !isMatrixStep(unit_, *part) || uniformity.isReachedByAll(*part);
      });
    };
    return llvm::all_of(ways_.leading, isTogether) &&
           llvm::none_of(ways_.reached, [&](const Function* function) { return mayPartWaves(unit_, *function); });
  }

  void write() {
    for (const auto& [name, mark] : marks_) {
      const bool hasBounds = llvm::any_of(mark.kernels, [](const Kernel* kernel) {
        return kernel->written->declaration->hasAttr<clang::CUDALaunchBoundsAttr>();
      });
      unit_.insertBefore(
          mark.place, fmt::format("HIPSHIFT_IN_UNIT({}, HIPSHIFT_{}) ", name, hasBounds ? "OWN" : "BOUNDED"), kHeader);
      unit_.factsOf(root_).markedKernels[name] = mark.mostThreads;
      for (const Kernel* kernel : mark.kernels) {
        for (const Launch& launch : kernel->launches) {
          unit_.wrap(unit_.extentOf(launch.block->getSourceRange(), launch.punctuation),
                     fmt::format("HIPSHIFT_BLOCK_IN_UNIT({}, ", name), ")", kHeader);
        }
      }
    }
    for (const Kernel& kernel : kernels_) {
      if (multiplies(kernel))
        unit_.insertBefore(startOfBody(unit_, *kernel.written), " HIPSHIFT_CHAINS_PRODUCTS", kHeader);
    }
    unit_.factsOf(root_).hasWholeWaveProducts = true;
  }

  Unit& unit_;
  const FileId root_;
  const std::vector<Kernel> kernels_ = kernelsOf(unit_);
  Ways ways_;
  std::vector<const Function*> strangers_;
  std::map<std::string, Mark> marks_;
  std::map<FileId, bool> usesOpenNumber_;
  llvm::DenseSet<const clang::FunctionDecl*> searched_;
};

}  // namespace

void findWholeWaveUnit(Unit& unit) {
  if (unit.isOpening() || unit.isRepeatedParse() || unit.roots().size() != 1) return;
  const TreeFile& root = unit.tree()[unit.roots().front()];
  if (sourceKindOf(root.path) == SourceKind::CudaUnit && root.includers.empty() && root.dialect == Dialect::Warp32 &&
      root.summary.origin == Origin::Unstated && !unit.factsOf(unit.roots().front()).hasOwnWaves)
    WholeWaveUnit(unit).run();
}

}  // namespace hipshift
