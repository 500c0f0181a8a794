// Gives a twin to each kernel whose shared memory may be raised beyond a GPU's. findings.cpp reports the outcome.
#include "rules/meaning/spills/spills.h"

#include <fmt/core.h>

#include "rules/speed/seen_launches.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace spills {
namespace {

constexpr int64_t kMostStaticBytes = 48 * 1024;
constexpr int64_t kMostBytesOfNvidia = 227 * 1024;

Contents contentsOf(const Unit& unit) {
  Contents contents{.declarations = unit.declarations()};
  for (const auto& [name, declarations] : unit.earlier().byName)
    llvm::append_range(contents.declarations, declarations);
  for (const auto& part : unit.earlierFunctions())
    llvm::append_range(contents.functions, llvm::make_pointer_range(part));
  llvm::append_range(contents.functions, llvm::make_pointer_range(unit.functions()));
  return contents;
}

const clang::FunctionDecl* asWritten(const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  return (pattern != nullptr ? pattern : &function)->getCanonicalDecl();
}

bool usesDynamicShared(const Function* function) {
  return llvm::any_of(function->all<clang::DeclRefExpr>(),
                      [](const clang::DeclRefExpr* use) { return isDynamicShared(use->getDecl()); });
}

bool usesSharedAddress(const Function* function) {
  return llvm::any_of(function->statements, [](const clang::Stmt* statement) {
    if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(statement)) {
      const std::string text = assembly->getAsmString();
      return llvm::any_of(std::array{".shared", "matrix.", "isspacep", "smem_size"},
                          [&](const char* part) { return text.find(part) != std::string::npos; });
    }
    const auto* call = llvm::dyn_cast<clang::CallExpr>(statement);
    return call != nullptr &&
           llvm::is_contained({"__cvta_generic_to_shared", "__cvta_shared_to_generic", "__nvvm_get_smem_pointer",
                               "__isShared", "__isCtaShared", "__isGlobal"},
                              calleeName(*call));
  });
}

// Such a function may declare dynamic shared memory, and its unit does not know of the twin.
const clang::FunctionDecl* calleeInOtherUnit(const Unit& unit, const std::vector<const Function*>& functions) {
  for (const Function* function : functions) {
    for (const auto* call : function->all<clang::CallExpr>()) {
      const clang::FunctionDecl* callee = call->getDirectCallee();
      if (callee != nullptr && !callee->isDefined() && !callee->isPureVirtual() && spacesOf(*callee).device &&
          callee->getTemplatedKind() == clang::FunctionDecl::TK_NonTemplate && unit.isUsers(*callee) &&
          !unit.mappings().has(callee->getNameAsString()))
        return callee;
    }
  }
  return nullptr;
}

class Spills {
 public:
  explicit Spills(Unit& unit) : unit_(unit), contents_(contentsOf(unit)), variables_(unit, contents_) {
    for (const Function* function : contents_.functions) {
      if (function->isKernel) forms_[asWritten(*function->declaration)].push_back(function);
    }
  }

  void run() {
    maximum_.noteShares();
    for (const Request& request : findRequests(unit_, contents_))
      unit_.factsOf(request.attribute.file).sharedRequests[request.attribute.offset].merge(answer(request));
    if (twins_.empty()) {
      // This parse may lack the body that holds the request.
      if (unit_.isRepeatedParse()) {
        variables_.redirect(unit_,
                            [&](const clang::DeclContext*, clang::SourceLocation at) { return !unit_.speaksFor(at); });
      }
      return;
    }
    variables_.redirect(unit_, [&](const clang::DeclContext* scope, clang::SourceLocation at) {
      const bool isOnlyInOtherBuild = unit_.isRepeatedParse() && unit_.speaksFor(at);
      return !isOnlyInOtherBuild && isInKernelWithoutTwin(scope);
    });
    for (const auto& [kernel, forms] : forms_) {
      if (!twins_.contains(kernel)) promiseToFit(*kernel);
    }
    for (const FileId file : unit_.tree().withIncludes(unit_.roots())) {
      if (unit_.tree()[file].summary.hasDeviceCode || llvm::is_contained(unit_.roots(), file))
        unit_.factsOf(file).spills = true;
    }
  }

 private:
  SharedRequest answer(const Request& request) {
    SharedRequest result{.bytes = request.bytes, .hasRunTimeSize = !request.bytes && !request.isDependent};
    const bool mayBeTooMuch = !request.bytes || *request.bytes > kLeastBytes;
    if (request.isOfDriver) {
      result.obstacle = "it goes through the driver API";
      return result;
    }
    const std::vector<const clang::FunctionDecl*>& kernels = request.hasUnknownKernel ? addressed() : request.kernels;
    if (kernels.empty() && mayBeTooMuch) result.obstacle = "the kernel is not one of this unit";
    if (request.bytes > kMostBytesOfNvidia) result.obstacle = "no NVIDIA GPU has that much either";
    for (const clang::FunctionDecl* kernel : kernels) {
      result.kernels.insert(kernel->getNameAsString());
      const StaticSize fixed = staticSize(*kernel);
      if (request.bytes) {
        result.bytes = std::max(*result.bytes, *request.bytes + fixed.bytes);
        const bool fits = *request.bytes + (fixed.isExact ? fixed.bytes : kMostStaticBytes) <= kLeastBytes;
        if (fits || *request.bytes > kMostBytesOfNvidia) continue;
      }
      result.obstacle = std::max(result.obstacle, giveTwin(*asWritten(*kernel)));
    }
    if (!request.bytes && result.obstacle.empty() && !kernels.empty())
      result.takesMaximum = maximum_.cureLaunchesIn(*request.function);
    return result;
  }

  StaticSize staticSize(const clang::FunctionDecl& kernel) {
    const Function* definition = unit_.definitionOf(&kernel);
    if (definition == nullptr) definition = unit_.definitionOf(asWritten(kernel));
    if (definition == nullptr) return {.isExact = false};
    const auto [known, isNew] = staticSizes_.try_emplace(definition);
    if (isNew) known->second = staticSizeOf(unit_, *definition);
    return known->second;
  }

  // Gives the obstacle, if there is one.
  std::string giveTwin(const clang::FunctionDecl& kernel) {
    const auto [known, isNew] = obstacles_.try_emplace(&kernel);
    std::string& obstacle = known->second;
    if (!isNew) return obstacle;
    const Function* definition = unit_.definitionOf(&kernel);
    if (definition == nullptr) return obstacle = "the kernel is not defined in this unit";
    const std::vector<const Function*> reached = Unit::reachedFrom(forms_.lookup(&kernel));
    if (const clang::FunctionDecl* callee = calleeInOtherUnit(unit_, reached))
      return obstacle = fmt::format("it calls `{}`, which another unit defines", callee->getNameAsString());
    const Twin twin(unit_, *definition->declaration);
    obstacle = twin.obstacle().empty() ? variables_.obstacleIn(reached) : twin.obstacle();
    if (obstacle.empty()) {
      const std::vector<Kernel>& all = kernelsOf(unit_);
      const auto launched = llvm::find_if(all, [&](const Kernel& each) { return each.written == definition; });
      twin.write(unit_, launched != all.end() ? boundOf(unit_, *launched) : std::nullopt);
      twins_.insert(&kernel);
    }
    return obstacle;
  }

  // The kernels with dynamic shared memory that are named other than to launch them.
  const std::vector<const clang::FunctionDecl*>& addressed() {
    if (addressed_) return *addressed_;
    llvm::SetVector<const clang::FunctionDecl*> named;
    const clang::Stmt* launched = nullptr;
    const auto read = [&](const clang::Stmt& part) {
      if (const auto* launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(&part))
        launched = launch->getCallee()->IgnoreParenImpCasts();
      if (&part == launched) return false;
      if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part)) named.insert(name->getDecl()->getAsFunction());
      if (const auto* candidates = llvm::dyn_cast<clang::OverloadExpr>(&part)) {
        for (const clang::NamedDecl* candidate : candidates->decls())
          named.insert(candidate->getUnderlyingDecl()->getAsFunction());
      }
      return false;
    };
    for (const Function* function : contents_.functions) {
      if (function->onHost) llvm::for_each(llvm::make_pointee_range(function->statements), read);
    }
    for (const clang::Decl* declaration : contents_.declarations) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && !variable->isLocalVarDeclOrParm()) anyIn(variable->getInit(), read);
      if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(declaration))
        anyIn(field->getInClassInitializer(), read);
    }
    llvm::copy_if(named, std::back_inserter(addressed_.emplace()), [&](const clang::FunctionDecl* kernel) {
      return kernel != nullptr && kernel->hasAttr<clang::CUDAGlobalAttr>() &&
             llvm::any_of(Unit::reachedFrom(forms_.lookup(asWritten(*kernel))), usesDynamicShared);
    });
    return *addressed_;
  }

  // A kernel in a macro shares its text with others, which may have twins; its edit is right for all.
  [[nodiscard]] bool isInKernelWithoutTwin(const clang::DeclContext* scope) const {
    for (; scope != nullptr; scope = scope->getParent()) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
      if (function != nullptr && function->hasAttr<clang::CUDAGlobalAttr>())
        return !twins_.contains(asWritten(*function)) && function->getBody()->getBeginLoc().isFileID();
    }
    return false;
  }

  // Without the promise, code that twins use too would test at run time where the memory is.
  void promiseToFit(const clang::FunctionDecl& kernel) {
    const Function* definition = unit_.definitionOf(&kernel);
    if (definition == nullptr || llvm::any_of(definition->all<clang::CallExpr>(), [](const clang::CallExpr* call) {
          return calleeName(*call) == "__sharedFits";
        }))
      return;
    const bool hasTests = llvm::any_of(Unit::reachedFrom(forms_.lookup(&kernel)), [&](const Function* function) {
      return usesSharedAddress(function) ||
             (usesDynamicShared(function) && !isInKernelWithoutTwin(function->declaration));
    });
    const auto body = unit_.extentOf(definition->declaration->getBody()->getSourceRange(),
                                     definition->declaration->getBody()->getBeginLoc());
    if (!hasTests || !body || Twin::isWritten(unit_, *body)) return;
    unit_.wrap(Extent{body->file, {body->range.begin, body->range.begin + 1}}, "", " HIPSHIFT_SHARED_FITS;",
               "hipshift/spill/room.h");
  }

  Unit& unit_;
  const Contents contents_;
  const Variables variables_;
  // By the kernel as it is written.
  llvm::MapVector<const clang::FunctionDecl*, std::vector<const Function*>> forms_;  // it and its instantiations
  std::map<const clang::FunctionDecl*, std::string> obstacles_;
  llvm::DenseSet<const clang::FunctionDecl*> twins_;
  llvm::DenseMap<const Function*, StaticSize> staticSizes_;
  std::optional<std::vector<const clang::FunctionDecl*>> addressed_;
  Maximum maximum_{unit_, contents_};
};

}  // namespace

bool isEditable(const Unit& unit, const std::optional<Extent>& extent) {
  if (!extent) return false;
  const TreeFile& file = unit.tree()[extent->file];
  return !file.isExternal && file.dialect != Dialect::Amd && !file.branchAt(extent->range.begin).isAmdOnly();
}

}  // namespace spills

void spillSharedMemory(Unit& unit) {
  // The rest of the unit has the instantiations, and sees the opening too.
  if (!unit.isOpening() && spills::namesSharedLimit(unit)) spills::Spills(unit).run();
}

}  // namespace hipshift
