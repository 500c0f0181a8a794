// The products of wmma and of template libraries serve many kernels and units, so their text can have no faster form.
// But if only whole waves reach any of them in a unit, that unit can say so. See <hipshift/tensor/whole_waves.h>.
//
// A kernel's other instantiations, and code that other flags switch on, are judged by what was seen. Should a wave be
// partial all the same, the product traps.
#include "program/suffixes.h"
#include "rules/meaning/device_code.h"
#include "rules/speed/implicit_calls.h"
#include "rules/speed/kernel_marks.h"
#include "rules/speed/matrix_kernels.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool isMatrixStep(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement)) return mentionsMatrices(*assembly);
  return toolkitCallee(unit, statement).ends_with("mma_sync");
}

// The functions from which a matrix instruction can be reached.
class Ways {
 public:
  explicit Ways(const Unit& unit) : unit_(unit) {}

  void addFrom(const Function* start) {
    // A template counts only by its instantiations.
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

class WholeWaveUnit {
 public:
  explicit WholeWaveUnit(Unit& unit) : unit_(unit), root_(unit.roots().front()), ways_(unit) {}

  void run() {
    for (const Kernel& kernel : kernels_) {
      for (const Function* instance : kernel.instances) ways_.addFrom(instance);
    }
    for (const Function* function : unit_.earlier().kernelsAndHostFunctions) {
      if (function->isKernel && !function->declaration->isTemplated()) addStranger(function);
    }
    for (const Function* function : unit_.deviceFunctions()) {
      if (isMeantForOtherUnits(unit_, *function)) addStranger(function);
    }
    ways_.finish();
    if (!hasPlainStep()) return;
    for (const Function* function : unit_.remembered<implicitlyCalledFunctions>()) addStranger(function);
    ways_.finish();
    // Code that was lost to an error may have launches and instantiations of its own.
    const auto isOwn = [&](const ParseError& error) {
      const auto place = unit_.placeOfUse(error.location);
      return place && place->file == root_;
    };
    if (llvm::any_of(unit_.log().errors, isOwn) ||
        llvm::any_of(strangers_, [&](const Function* each) { return ways_.leading.contains(each); }))
      return;
    KernelMarks marks(unit_, kernels_, [&](const Kernel& kernel) { return multiplies(kernel); });
    if (!marks.haveWholeBlocks() || !isAllSeen() || !keepsWavesWhole()) return;
    marks.write();
    unit_.factsOf(root_).hasWholeWaveProducts = true;
  }

 private:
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

  Unit& unit_;
  const FileId root_;
  const std::vector<Kernel>& kernels_ = kernelsOf(unit_);
  Ways ways_;
  std::vector<const Function*> strangers_;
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
