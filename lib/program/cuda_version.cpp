#include "program/cuda_version.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "mapping/cuda_declarations.h"
#include "program/source_tree.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

// Each include of the file, with the place of its directive.
void forEachInclude(const TreeFile& file,
                    llvm::function_ref<void(uint32_t, const Include&, const IncludeEdge&)> visit) {
  for (const DirectiveSummary& directive : file.summary.directives) {
    if (directive.kind == DirectiveKind::Include)
      visit(directive.offset, file.summary.includes[directive.item], file.includes[directive.item]);
  }
}

// CUDA_VERSION, or a name such as cuMemAlloc that the same header makes a macro.
bool namesDriversMacro(llvm::StringRef condition) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(condition, words, " \t()!&|");
  return condition.contains("CUDA_VERSION") || llvm::any_of(words, [](llvm::StringRef word) {
           const CudaDeclaration* declaration =
               word.starts_with("cu") || word.starts_with("CU_") ? cudaDeclaration(word) : nullptr;
           return declaration != nullptr && declaration->definedWith == "CUDA_VERSION";
         });
}

bool testsOrder(const TreeFile& file) {
  return llvm::any_of(file.summary.directives, [&](const DirectiveSummary& directive) {
    return startsBranch(directive.kind) && directive.kind != DirectiveKind::Else &&
           file.cudaVersion.byOrderAt(directive.offset) == Truth::Maybe &&
           namesDriversMacro(file.summary.conditions[directive.item]);
  });
}

void findMarkedFiles(const SourceTree& tree, std::vector<TreeFile>& files) {
  std::vector<uint8_t> tests(files.size());
  std::ranges::transform(files, tests.begin(), testsOrder);
  const auto either = [](uint8_t& total, uint8_t other) { total |= other; };
  tree.graph().gatherFromIncludes(tests, either);
  for (const auto [file, test] : llvm::zip(files, tests)) file.cudaVersion.reachesTestOfOrder = test != 0;
  tree.graph().gatherFromIncluders(tests, either);
  for (const auto [file, test] : llvm::zip(files, tests)) file.cudaVersion.isMarked = test != 0;
}

}  // namespace

// Of the toolkit's headers, only those of the driver do: cuda.h, and cudaGL.h and its kin, which include it. So do
// PyTorch's. What a header does that was not found is not known.
Truth definesCudaVersion(const TreeFile& file, const Include& include, const IncludeEdge& edge) {
  const llvm::StringRef path = include.path;
  if (edge.file) return Truth::No;
  if (edge.library != nullptr && !include.isFromTorch()) {
    const bool isDrivers = path == "cuda.h" || path.ends_with("ExtCuda.h") ||
                           (path.starts_with("cuda") && path.size() > 4 && llvm::isUpper(path[4]));
    return isDrivers ? Truth::Yes : Truth::No;
  }
  // An output has ROCm's headers, and keeps the name only where it was undefined.
  if (file.summary.origin == Origin::Translated || edge.branch.in(Build::Nvidia) == Truth::No) return Truth::No;
  if (include.isFromTorch()) return Truth::Yes;
  const bool isSystems = edge.isSystems || !path.contains('.') || path.starts_with("sys/") ||
                         path.starts_with("thrust/") ||
                         llvm::is_contained({"assert.h", "ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h",
                                             "math.h", "omp.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h",
                                             "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h"},
                                            path);
  return isSystems ? Truth::No : Truth::Maybe;
}

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files) {
  std::vector<Truth> brings(files.size(), Truth::No);
  for (const auto [file, own] : llvm::zip(files, brings)) {
    for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes))
      own = std::max(own, definesCudaVersion(file, include, edge));
  }
  tree.graph().gatherFromIncludes(brings, [](Truth& total, Truth other) { total = std::max(total, other); });

  std::vector<std::optional<Truth>> atStart(files.size());
  for (TreeFile& file : files) file.cudaVersion = {};
  for (const FileId id : llvm::reverse(tree.graph().filesByRank())) {
    TreeFile& file = files[id];
    CudaVersionScope& scope = file.cudaVersion;
    // Anything may come before a header that nothing here includes.
    scope.atStart = atStart[id].value_or(isUnit(sourceKindOf(file.path)) ? Truth::No : Truth::Yes);
    forEachInclude(file, [&](uint32_t offset, const Include& include, const IncludeEdge& edge) {
      if (edge.file) {
        const Truth sees = scope.byOrderAt(offset);
        atStart[*edge.file] = atStart[*edge.file].value_or(sees) == sees ? sees : Truth::Maybe;
        if (scope.isHiddenAt(offset)) files[*edge.file].cudaVersion.hiddenFrom = 0;
      }
      const Truth defines = edge.file ? brings[*edge.file] : definesCudaVersion(file, include, edge);
      if (defines == Truth::Yes) scope.from = std::min(scope.from, offset);
      if (defines == Truth::Maybe) scope.hiddenFrom = std::min(scope.hiddenFrom, offset);
    });
  }
  findMarkedFiles(tree, files);
}

}  // namespace hipshift
