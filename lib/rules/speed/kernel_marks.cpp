#include "rules/speed/kernel_marks.h"

#include <fmt/core.h>
#include <llvm/Support/xxhash.h>

#include "program/program.h"
#include "rules/speed/matrix_kernels.h"
#include "rules/speed/seen_launches.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/tensor/tuned_kernels.h";

std::optional<Extent> placeOfQualifier(const Unit& unit, const clang::FunctionDecl& kernel) {
  clang::SourceLocation written = deviceMarkOf(kernel)->getLocation();
  while (written.isMacroID() && !unit.placeOf(written)) written = unit.sources().getImmediateMacroCallerLoc(written);
  return unit.extentOf(written);
}

std::string nameOf(const Unit& unit, const Extent& place) {
  const std::string key = fmt::format("{}:{}", unit.tree()[place.file].path, place.range.begin);
  return fmt::format("k{:x}", static_cast<uint32_t>(llvm::xxh3_64bits(key)));
}

}  // namespace

bool KernelMarks::haveWholeBlocks() {
  std::map<std::string, Mark> all;
  std::set<std::string> needed;
  for (const Kernel& kernel : kernels_) {
    if (kernel.instances.front()->declaration->isTemplated()) continue;
    const std::set<unsigned> sizes = multiplies_(kernel) ? blockSizesOf(unit_, kernel) : std::set<unsigned>();
    if (llvm::any_of(sizes, [](unsigned threads) { return threads % kWaveLanes != 0; })) return false;
    const auto place = placeOfQualifier(unit_, *kernel.written->declaration);
    const std::string name = place ? nameOf(unit_, *place) : "";
    all[name].place = place;
    all[name].kernels.push_back(&kernel);
    if (multiplies_(kernel) && sizes.empty()) needed.insert(name);
  }
  for (const std::string& name : needed) {
    Mark& mark = marks_[name] = all[name];
    if (!mark.place || !llvm::all_of(mark.kernels, [&](const Kernel* each) { return canMark(*each, mark); }))
      return false;
  }
  return true;
}

// The mark gives the unit a kernel of its own, so no other unit may count on this one's.
bool KernelMarks::canMark(const Kernel& kernel, Mark& mark) {
  const clang::FunctionDecl& declaration = *kernel.written->declaration;
  const clang::FunctionTemplateDecl* pattern = declaration.getDescribedFunctionTemplate();
  const auto isImplicit = [](const clang::FunctionDecl* each) {
    return !clang::isTemplateExplicitInstantiationOrSpecialization(each->getTemplateSpecializationKind());
  };
  if (kernel.escapesInBuild || declaration.getPreviousDecl() != nullptr ||
      declaration.getMostRecentDecl() != &declaration ||
      (pattern != nullptr ? !llvm::all_of(pattern->specializations(), isImplicit) : declaration.isExternallyVisible()))
    return false;
  for (const Launch& launch : kernel.launches) {
    const auto block = unit_.extentOf(launch.block->getSourceRange(), launch.punctuation);
    if (!block || mayDependOnFlags(block->file, declaration)) return false;
    // A template that is never instantiated launches nothing.
    if (!launch.shape && (!launch.call->isInstantiationDependent() || launch.call->containsErrors())) return false;
    if (launch.shape && launch.shape->threads() % kWaveLanes != 0) return false;
    if (launch.shape) mark.mostThreads = std::max(mark.mostThreads, launch.shape->threads());
  }
  return mark.mostThreads != 0 && !mayDependOnFlags(root_, declaration);
}

// Whether the file uses a number that a build can set, or launches the kernel only in some builds.
bool KernelMarks::mayDependOnFlags(FileId file, const clang::FunctionDecl& kernel) {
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

void KernelMarks::write() {
  for (const auto& [name, mark] : marks_) {
    const bool hasBounds = llvm::any_of(mark.kernels, [](const Kernel* kernel) {
      return kernel->written->declaration->hasAttr<clang::CUDALaunchBoundsAttr>();
    });
    unit_.insertBefore(mark.place,
                       fmt::format("HIPSHIFT_IN_UNIT({}, HIPSHIFT_{}) ", name, hasBounds ? "OWN" : "BOUNDED"), kHeader);
    unit_.factsOf(root_).markedKernels[name] = mark.mostThreads;
    for (const Kernel* kernel : mark.kernels) {
      for (const Launch& launch : kernel->launches) {
        unit_.wrap(unit_.extentOf(launch.block->getSourceRange(), launch.punctuation),
                   fmt::format("HIPSHIFT_BLOCK_IN_UNIT({}, ", name), ")", kHeader);
      }
    }
  }
  for (const Kernel& kernel : kernels_) {
    if (multiplies_(kernel)) openWith(unit_, *kernel.written, "HIPSHIFT_CHAINS_PRODUCTS", kHeader);
  }
}

}  // namespace hipshift
