// To nvcc, __host__ and __device__ say where a function can run. To Clang they are part of its signature, must be the
// same in both passes, and are checked wherever the function is emitted. <hipshift/language/spaces.h> has the macros.
#include <clang/AST/ASTLambda.h>
#include <fmt/core.h>
#include <llvm/ADT/SetVector.h>

#include "ast/unit.h"
#include "program/run_time_units.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/language/spaces.h";

// What a function shares with its other declarations and, for a template, with its explicit specialisations.
const clang::FunctionDecl* familyOf(const clang::FunctionDecl& function) {
  const clang::FunctionTemplateDecl* pattern = function.getPrimaryTemplate();
  return (pattern != nullptr ? pattern->getTemplatedDecl() : &function)->getCanonicalDecl();
}

bool isEmittedUnasked(const clang::FunctionDecl& function) {
  return function.isThisDeclarationADefinition() && !function.isInlined() && !function.isTemplated() &&
         function.isExternallyVisible();
}

class ExecutionSpaces {
 public:
  explicit ExecutionSpaces(Unit& unit) : unit_(unit) {
    for (const clang::Decl* declaration : unit.declarations()) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (function == nullptr || function->isImplicit() || function->isInvalidDecl() ||
          function->hasAttr<clang::CUDAGlobalAttr>() || function->isTemplateInstantiation() ||
          function->getParentFunctionOrMethod() != nullptr || clang::isLambdaCallOperator(function))
        continue;
      // The others of its family may be in an earlier part of the unit.
      if (!written_.contains(familyOf(*function))) addFamily(*familyOf(*function));
      addDeclarationsOf(*function);
    }
  }

  void run() {
    for (const clang::FunctionDecl* function : written_) {
      if (unit_.speaksFor(function->getLocation())) align(*function);
    }
    if (!unit_.isRepeatedParse()) findHostCalls();
  }

 private:
  // A specialisation's first declaration is made from its template's.
  [[nodiscard]] bool isWritten(const clang::FunctionDecl& declaration) const {
    const bool isSpecial = declaration.getTemplateSpecializationKind() == clang::TSK_ExplicitSpecialization;
    return unit_.isUsers(declaration) && !declaration.isImplicit() && !(isSpecial && declaration.isFirstDecl());
  }

  void addDeclarationsOf(const clang::FunctionDecl& function) {
    if (written_.contains(&function)) return;
    for (const clang::FunctionDecl* declaration : function.redecls()) {
      if (isWritten(*declaration)) written_.insert(declaration);
    }
    const Spaces spaces = spacesOf(function);
    families_[familyOf(function)] |= spaces.host || spaces.device ? spaces : Spaces{.host = true};
  }

  void addFamily(const clang::FunctionDecl& first) {
    if (!unit_.isUsers(first)) return;
    addDeclarationsOf(first);
    if (const clang::FunctionTemplateDecl* pattern = first.getDescribedFunctionTemplate()) {
      for (const clang::FunctionDecl* special : pattern->specializations()) {
        if (special->getTemplateSpecializationKind() == clang::TSK_ExplicitSpecialization) addDeclarationsOf(*special);
      }
    }
  }

  void align(const clang::FunctionDecl& function) {
    const Spaces own = spacesWrittenOn(function);
    const Spaces all = families_[familyOf(function)];
    // Clang lets an unmarked constexpr function run on both sides.
    if (!all.device || (all.host && !own.host && !own.device && function.isConstexpr())) return;
    std::string added;
    std::string header = kHeader;
    if (isMarkedForOnePass(function)) {
      added = "HIPSHIFT_ANYWHERE ";
    } else {
      added = std::string(all.host && !own.host ? "__host__ " : "") + (own.device ? "" : "__device__ ");
      header = tree(function).isRoot ? "" : "hip/hip_runtime.h";
    }
    // An inline function is compiled only for the side that calls it.
    const Function* definition = unit_.definitionOf(&function);
    if (definition != nullptr && all.host && isEmittedUnasked(function)) {
      const bool gainsHost = !definition->onHost;
      if (gainsHost || !hostCallsIn(*definition).empty()) {
        added += gainsHost ? "HIPSHIFT_INLINE_ON_HOST " : "HIPSHIFT_INLINE_ON_DEVICE ";
        header = kHeader;
      }
    }
    if (added.empty() || unit_.insertBefore(unit_.headOf(function), added, header)) return;
    unit_.report(function.getLocation(),
                 {"nvcc-extension", Severity::Error,
                  fmt::format("Clang needs {}on this declaration of {}, which a macro writes", added,
                              function.getNameAsString()),
                  "give all its declarations the same execution spaces", function.getNameAsString()});
  }

  [[nodiscard]] const TreeFile& tree(const clang::Decl& declaration) const {
    return unit_.tree()[unit_.placeOfUse(declaration.getLocation()).value_or(FilePlace{}).file];
  }

  // Its __device__ stands under `#ifdef __CUDA_ARCH__`, directly or in a macro, and the function does not.
  [[nodiscard]] bool isMarkedForOnePass(const clang::FunctionDecl& function) const {
    if (unit_.branchAt(function.getLocation()).in(Build::AmdHost) == Truth::No) return false;
    const auto isInBothPasses = [&](const clang::AnnotateAttr* mark) {
      return !mark->isInherited() && mark->getAnnotation() == "device" && isSeenByHostPass(mark->getLocation());
    };
    return isMarked(function, "device") &&
           llvm::none_of(function.specific_attrs<clang::AnnotateAttr>(), isInBothPasses);
  }

  [[nodiscard]] bool isSeenByHostPass(clang::SourceLocation mark) const {
    while (mark.isMacroID() && !unit_.placeOf(mark)) mark = unit_.sources().getImmediateMacroCallerLoc(mark);
    const auto place = unit_.placeOf(mark);
    if (!place) return true;
    const TreeFile& file = unit_.tree()[place->file];
    if (file.branchAt(place->offset).in(Build::AmdHost) != Truth::No) return true;
    const auto after = std::ranges::upper_bound(file.summary.directives, place->offset, {}, &DirectiveSummary::offset);
    if (mark.isFileID() || std::prev(after)->kind != DirectiveKind::Define) return false;
    const std::string& name = file.summary.macros[std::prev(after)->item].name;
    return llvm::any_of(llvm::zip(file.summary.directives, file.directives), [&](const auto& pair) {
      const auto& [directive, state] = pair;
      if (directive.kind != DirectiveKind::Define || state.after.in(Build::AmdHost) == Truth::No) return false;
      const Macro& rival = file.summary.macros[directive.item];
      return rival.name == name && rival.body.find("__device__") != std::string::npos;
    });
  }

  [[nodiscard]] bool isHostOnly(const clang::FunctionDecl& function) const {
    if (function.isConstexpr() || function.isImplicit() || function.isDefaulted() || function.isInvalidDecl() ||
        function.getParentFunctionOrMethod() != nullptr || clang::isLambdaCallOperator(&function) ||
        function.hasAttr<clang::CUDAGlobalAttr>() || families_.lookup(familyOf(function)).device)
      return false;
    const Spaces spaces = spacesOf(function);
    return !spaces.device &&
           (spaces.host || (unit_.isUsers(*function.getCanonicalDecl()) && !isDeviceByDefault(unit_.tree())));
  }

  [[nodiscard]] std::vector<const clang::CallExpr*> hostCallsIn(const Function& function) const {
    std::vector<const clang::CallExpr*> calls = function.all<clang::CallExpr>();
    std::erase_if(calls, [&](const clang::CallExpr* call) {
      const clang::Expr* callee = call->getCallee()->IgnoreParenImpCasts();
      const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(callee);
      const auto* member = llvm::dyn_cast<clang::MemberExpr>(callee);
      const bool isUnevaluated = (name != nullptr && name->isNonOdrUse() != clang::NOUR_None) ||
                                 (member != nullptr && member->isNonOdrUse() != clang::NOUR_None);
      return call->getDirectCallee() == nullptr || isUnevaluated || !isHostOnly(*call->getDirectCallee());
    });
    return calls;
  }

  // nvcc only warns where a __host__ __device__ function calls a host function, even if a kernel reaches that call.
  void findHostCalls() {
    std::vector<const Function*> reached = unit_.deviceFunctions();
    std::erase_if(reached,
                  [](const Function* function) { return !function->isKernel || function->declaration->isTemplated(); });
    llvm::DenseSet<const Function*> known(reached.begin(), reached.end());
    for (size_t next = 0; next < reached.size(); ++next) {
      const Function& function = *reached[next];
      if (!function.onDevice || !function.problem.empty() || function.declaration->isTemplated()) continue;
      for (const clang::CallExpr* call : hostCallsIn(function)) {
        const clang::FunctionDecl& callee = *call->getDirectCallee();
        // A port may overload a function by where it runs, as Clang allows.
        if (!unit_.isUsers(callee) || !callee.isUsed() || unit_.branchAt(callee.getLocation()).isAmdOnly()) continue;
        unit_.report(call->getExprLoc(),
                     {"nvcc-extension", Severity::Error,
                      fmt::format("a kernel reaches this call of the host function {}", callee.getNameAsString()),
                      "mark that function __host__ __device__, or put the call under #ifndef __CUDA_ARCH__",
                      callee.getNameAsString()});
      }
      for (const Function* callee : function.callees) {
        if (callee->declaration->isUsed() && known.insert(callee).second) reached.push_back(callee);
      }
    }
  }

  Unit& unit_;
  llvm::SetVector<const clang::FunctionDecl*> written_;
  llvm::DenseMap<const clang::FunctionDecl*, Spaces> families_;
};

}  // namespace

void alignExecutionSpaces(Unit& unit) { ExecutionSpaces(unit).run(); }

}  // namespace hipshift
