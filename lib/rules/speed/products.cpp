// Makes matrix products faster where that is provably right. See <hipshift/ptx/held.h> for the layouts.
//
// A product that only whole waves reach needs no test and no fallback. Its sums, and then its fragments, can also stay
// in the matrix cores' layout. An instruction has one form for all of its uses, and a variable one layout in all
// instantiations, so what one of them cannot have, none gets.
#include <clang/AST/ASTLambda.h>
#include <fmt/core.h>

#include "rules/meaning/device_code.h"
#include "rules/speed/brackets.h"
#include "rules/speed/implicit_calls.h"
#include "rules/speed/matrix_kernels.h"
#include "rules/speed/registers.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Kind = MatrixAsm::Kind;
using Site = std::pair<FileId, uint32_t>;
// A variable of a template is one in all instantiations.
using Variable = clang::SourceLocation;

constexpr unsigned kSums = 6;  // beside the six registers of a product's fragments

// The operands of an instruction that have one layout.
struct Operand {
  Site site;
  unsigned index = 0;

  auto operator<=>(const Operand&) const = default;
};

bool isProduct(const clang::GCCAsmStmt* statement) {
  return llvm::StringRef(statement->getAsmString()).ltrim().starts_with("mma.");
}

// Held, a lane has other lanes' values, so all must choose the same registers.
std::optional<Registers> sameInAllThreads(MatrixKernel& kernel, Code operand) {
  std::optional<Registers> registers = registersOf(kernel.frames, operand);
  const auto isUniform = [&](const clang::Expr* index) { return kernel.uniformity->isUniform(index); };
  return registers && llvm::all_of(registers->variableIndices, isUniform) ? registers : std::nullopt;
}

class Tuning {
 public:
  explicit Tuning(Unit& unit) : unit_(unit) {}

  void add(MatrixKernel& kernel, const Function& instance) {
    if (kernel.obstacle != nullptr) {
      giveUp(instance);
      if (llvm::any_of(matrixStatementsBelow(instance), isProduct))
        note(kernel.written.declaration->getLocation(), kernel.obstacle);
      return;
    }
    Uses uses;
    for (const MatrixStep& step : kernel.steps) addStep(kernel, step, uses);
    for (const auto& [variable, names] : uses.sums) addSums(kernel, *variable, names, uses);
    for (const clang::VarDecl* variable : uses.fragments) {
      if (uses.sums.contains(variable) || variable->hasInit() != startsAsZero(*variable) ||
          !isOnlyUsedBy(uses.names, *variable, kernel))
        plainVariables_.insert(variable->getLocation());
    }
    for (const auto& [alias, variable] : uses.aliases) {
      if (isOnlyUsedBy(uses.names, *alias, kernel)) continue;
      plainVariables_.insert(variable->getLocation());
      if (uses.sums.contains(variable)) note(alias->getLocation(), "a pointer to its sums has other uses too");
    }
    kernels_.push_back(&kernel);
  }

  // Nothing that this function reaches can count on whole waves.
  void giveUp(const Function& function) {
    for (const clang::GCCAsmStmt* statement : matrixStatementsBelow(function)) {
      if (const auto place = unit_.placeOf(statement->getAsmLoc())) plainSites_.insert({place->file, place->offset});
    }
  }

  void finish() {
    dropUnchecked();
    spreadPlainness();
    std::set<Site> tuned;
    for (const auto& [site, kind] : sites_) {
      const std::string form = formOf(site, kind);
      if (form.empty()) continue;
      unit_.factsOf(site.first).tunedForms[site.second] = form;
      tuned.insert(site);
    }
    for (const auto& [variable, sums] : sums_) {
      if (plainVariables_.contains(variable)) continue;
      for (const auto& [file, offset, holds] : sums.places) {
        unit_.insertBefore(Extent{file, {offset, offset}},
                           fmt::format(" HIPSHIFT_{}{}({});", holds ? "HOLD" : "RELEASE",
                                       kinds_.at(variable) == Kind::SparseProduct ? "_SPARSE" : "", sums.name),
                           kHeader);
      }
    }
    for (const MatrixKernel* kernel : kernels_) {
      if (llvm::any_of(kernel->steps, [&](const MatrixStep& step) { return tuned.contains(siteOf(step)); }))
        mark(*kernel);
    }
  }

 private:
  static constexpr const char* kHeader = "hipshift/ptx/held.h";

  // In one instantiation.
  struct Uses {
    llvm::MapVector<const clang::VarDecl*, llvm::DenseSet<const clang::Stmt*>> sums;
    llvm::SetVector<const clang::VarDecl*> fragments;
    llvm::SetVector<std::pair<const clang::VarDecl*, const clang::VarDecl*>> aliases;  // and what each stands for
    llvm::DenseSet<const clang::Stmt*> names;
  };

  struct Sums {
    std::string name;
    std::set<Bracket> places;
  };

  static Site siteOf(const MatrixStep& step) { return {step.matrix.place.file, step.matrix.place.offset}; }

  static bool startsAsZero(const clang::VarDecl& variable) {
    return variable.hasInit() && !anyIn(variable.getInit(), [](const clang::Stmt& part) {
             const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part);
             return !llvm::isa<clang::InitListExpr, clang::ImplicitValueInitExpr>(part) &&
                    (made == nullptr || made->getNumArgs() != 0 || !made->getConstructor()->isTrivial());
           });
  }

  // Apart from the captures of lambdas by reference.
  static bool isOnlyUsedBy(const llvm::DenseSet<const clang::Stmt*>& names, const clang::VarDecl& variable,
                           const MatrixKernel& kernel) {
    return llvm::all_of(kernel.functions, [&](const Function* function) {
      llvm::DenseSet<const clang::Stmt*> captures;
      for (const auto* lambda : function->all<clang::LambdaExpr>()) {
        for (const auto [capture, value] : llvm::zip(lambda->captures(), lambda->capture_inits())) {
          if (capture.getCaptureKind() == clang::LCK_ByRef && !lambda->isInitCapture(&capture)) captures.insert(value);
        }
      }
      return llvm::all_of(function->all<clang::DeclRefExpr>(), [&](const clang::DeclRefExpr* name) {
        return name->getDecl() != &variable || names.contains(name) || captures.contains(name);
      });
    });
  }

  void note(clang::SourceLocation at, std::string_view reason) {
    const auto place = unit_.placeOfUse(at);
    if (!place || place->file != unit_.roots().front()) return;
    unit_.report(at,
                 {"slow-mma", Severity::Note, fmt::format("this kernel's products take the slower form: {}", reason),
                  "the results are right; the manual's page on tensor cores says what the faster form needs"});
  }

  void addStep(MatrixKernel& kernel, const MatrixStep& step, Uses& uses) {
    const Site site = siteOf(step);
    sites_[site] = step.matrix.kind;
    if (!kernel.uniformity->isReachedByAll(*step.statement) && plainSites_.insert(site).second)
      note(step.statement->getAsmLoc(), "some threads of a block may not get here with the others");
    const auto bind = [&](const Registers& registers, unsigned index) {
      bindings_.insert({{site, index}, registers.variable->getLocation()});
      checked_.insert(registers.variable);
      uses.names.insert_range(registers.names);
      for (const clang::DeclRefExpr* name : llvm::drop_end(registers.names))
        uses.aliases.insert({llvm::cast<clang::VarDecl>(name->getDecl()), registers.variable});
    };
    for (const auto [index, operand] : llvm::enumerate(step.matrix.fragments)) {
      // A load has one layout for all that it writes.
      const unsigned own = step.matrix.kind == Kind::Load ? 0 : index;
      const auto registers = sameInAllThreads(kernel, {operand, step.frame});
      if (!registers || (registers->isCopy && step.matrix.kind == Kind::Load)) {
        plainOperands_.insert({site, own});
        continue;
      }
      bind(*registers, own);
      uses.fragments.insert(registers->variable);
      if (step.matrix.kind == Kind::Load) loaded_.insert(registers->variable->getLocation());
    }
    const std::vector<Registers> tile = tileOf(kernel, step);
    if (tile.empty()) plainOperands_.insert({site, kSums});
    if (step.matrix.fragments.empty()) plainOperands_.insert({site, 0});
    for (const Registers& registers : tile) {
      bind(registers, kSums);
      uses.sums[registers.variable].insert_range(registers.names);
      // Dense and sparse products hold their sums in different layouts.
      const Variable variable = registers.variable->getLocation();
      if (kinds_.try_emplace(variable, step.matrix.kind).first->second != step.matrix.kind)
        plainVariables_.insert(variable);
    }
  }

  // The results and the addends, if they are the same four words, at a multiple of 16 bytes into their variable.
  std::vector<Registers> tileOf(MatrixKernel& kernel, const MatrixStep& step) {
    std::vector<Registers> tile;
    for (const auto& operands : {step.matrix.results, step.matrix.addends}) {
      for (const auto [index, operand] : llvm::enumerate(operands)) {
        const auto registers = sameInAllThreads(kernel, {operand, step.frame});
        const Registers* first = tile.empty() && registers ? &*registers : tile.data();
        if (!registers || registers->isCopy || registers->variable != first->variable ||
            !(registers->indices == first->indices) || first->offset % 16 != 0 || first->stride % 16 != 0 ||
            registers->offset != first->offset + (4 * static_cast<int64_t>(index))) {
          note(operand->getBeginLoc(),
               "this product does not add to the same four adjacent words of a local variable in all threads");
          return {};
        }
        tile.push_back(*registers);
      }
    }
    return tile;
  }

  void addSums(const MatrixKernel& kernel, const clang::VarDecl& variable,
               const llvm::DenseSet<const clang::Stmt*>& names, const Uses& uses) {
    constexpr int64_t kMostBytes = 2048;
    Brackets brackets = bracketsFor(unit_, variable, *kernel.uniformity, names);
    const clang::QualType type = variable.getType();
    const int64_t bytes = unit_.context().getTypeSizeInChars(type).getQuantity();
    if (bytes % 16 != 0 || bytes > kMostBytes || !type.isTriviallyCopyableType(unit_.context()) ||
        type.isVolatileQualified() || uses.fragments.contains(&variable))
      brackets = {.obstacle = variable.getLocation(), .reason = "this variable is not only sums"};
    if (constructionNamesObject(variable.getInit()))
      brackets = {.obstacle = variable.getLocation(), .reason = "their constructor may keep their address"};
    const Sums& known =
        sums_.try_emplace(variable.getLocation(), variable.getNameAsString(), brackets.places).first->second;
    if (brackets.reason == nullptr && known.places != brackets.places)
      brackets = {.obstacle = variable.getLocation(), .reason = "instantiations use its sums in different ways"};
    if (brackets.reason == nullptr) return;
    plainVariables_.insert(variable.getLocation());
    note(brackets.obstacle, fmt::format("its sums cannot be held, since {}", brackets.reason));
  }

  // In one instantiation a variable may meet no instruction, and its other uses were then not looked at.
  void dropUnchecked() {
    for (const clang::Decl* declaration : unit_.declarations()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && !variable->getDeclContext()->isDependentContext() && !checked_.contains(variable))
        plainVariables_.insert(variable->getLocation());
    }
  }

  void spreadPlainness() {
    for (const auto& [operand, variable] : bindings_) {
      if (operand.index != kSums && !loaded_.contains(variable)) plainVariables_.insert(variable);
    }
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
      for (const auto& [operand, variable] : bindings_) {
        // Only a product whose sums are held takes held fragments.
        const bool isPlain = plainSites_.contains(operand.site) || plainOperands_.contains(operand) ||
                             plainVariables_.contains(variable) ||
                             (sites_[operand.site] != Kind::Load && plainOperands_.contains({operand.site, kSums}));
        if (!isPlain) continue;
        hasGrown |= plainOperands_.insert(operand).second;
        hasGrown |= plainVariables_.insert(variable).second;
      }
    }
  }

  [[nodiscard]] std::string formOf(const Site& site, Kind kind) const {
    if (plainSites_.contains(site)) return {};
    if (kind == Kind::Load) return plainOperands_.contains({site, 0}) ? "" : "heldLdmatrix<";
    if (kind == Kind::SparseProduct)
      return plainOperands_.contains({site, kSums}) ? "wholeWaveMmaSparse<" : "heldMmaSparse<";
    if (plainOperands_.contains({site, kSums})) return "wholeWaveMma<";
    unsigned held = 0;
    for (unsigned index = 0; index < kSums; ++index) held |= plainOperands_.contains({site, index}) ? 0 : 1U << index;
    return fmt::format("heldMma<{:#08b}, ", held);
  }

  // Other units may have functions of the same names, and a linker must not mix them up.
  void mark(const MatrixKernel& kernel) {
    openWith(unit_, kernel.written, "HIPSHIFT_WHOLE_WAVES", kHeader);
    for (const Function* function : kernel.functions) {
      const clang::FunctionDecl* pattern = function->declaration->getTemplateInstantiationPattern();
      if (!function->isKernel && !clang::isLambdaCallOperator(function->declaration))
        unit_.insertBefore(unit_.headOf(*(pattern != nullptr ? pattern : function->declaration)), "HIPSHIFT_TUNED ",
                           kHeader);
    }
  }

  Unit& unit_;
  std::vector<const MatrixKernel*> kernels_;
  std::map<Site, Kind> sites_;
  std::map<Variable, Sums> sums_;
  std::map<Variable, Kind> kinds_;  // of the products that add to it
  std::set<Variable> loaded_;
  llvm::DenseSet<const clang::VarDecl*> checked_;
  std::set<std::pair<Operand, Variable>> bindings_;
  // These keep CUDA's layout. A plain site also keeps its test of the wave.
  std::set<Site> plainSites_;
  std::set<Operand> plainOperands_;
  std::set<Variable> plainVariables_;
};

}  // namespace

void tuneProducts(Unit& unit) {
  if (unit.isOpening() || unit.isRepeatedParse()) return;
  const std::vector<Kernel>& kernels = kernelsOf(unit);
  const auto isOwn = [&](const Kernel& kernel) {
    const auto place = unit.placeOfUse(kernel.written->declaration->getLocation());
    return place && place->file == unit.roots().front() && llvm::any_of(kernel.instances, [](const Function* instance) {
             return llvm::any_of(matrixStatementsBelow(*instance), isProduct);
           });
  };
  if (llvm::none_of(kernels, isOwn)) return;

  Tuning tuning(unit);
  std::deque<MatrixKernel> found;
  for (const Kernel& kernel : kernels) {
    // What a template calls is not known until it is instantiated.
    if (!hasAllInstances(unit, kernel) || kernel.instances.front()->declaration->isTemplated()) {
      if (!kernel.launches.empty() || kernel.escape.isValid()) return;
      continue;
    }
    for (const Function* instance : kernel.instances) {
      if (!matrixStatementsBelow(*instance).empty()) tuning.add(found.emplace_back(unit, kernel, *instance), *instance);
    }
  }
  for (const Function* function : unit.earlier().kernelsAndHostFunctions) {
    if (function->isKernel && !function->declaration->isTemplated()) tuning.giveUp(*function);
  }
  for (const Function* function : unit.deviceFunctions()) {
    if (isMeantForOtherUnits(unit, *function)) tuning.giveUp(*function);
  }
  for (const Function* function : unit.remembered<implicitlyCalledFunctions>()) tuning.giveUp(*function);
  tuning.finish();
}

}  // namespace hipshift
