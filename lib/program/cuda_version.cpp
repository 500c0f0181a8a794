#include "program/cuda_version.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "program/suffixes.h"

namespace hipshift {
namespace {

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
  const bool isSystems = !path.contains('.') || path.starts_with("sys/") || path.starts_with("thrust/") ||
                         llvm::is_contained({"assert.h", "ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h",
                                             "math.h", "omp.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h",
                                             "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h"},
                                            path);
  return isSystems ? Truth::No : Truth::Maybe;
}

// Each include of the file, with the place of its directive.
void forEachInclude(const TreeFile& file,
                    llvm::function_ref<void(uint32_t, const Include&, const IncludeEdge&)> visit) {
  for (const DirectiveSummary& directive : file.summary.directives) {
    if (directive.kind == DirectiveKind::Include)
      visit(directive.offset, file.summary.includes[directive.item], file.includes[directive.item]);
  }
}

}  // namespace

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files) {
  std::vector<Truth> brings(files.size(), Truth::No);
  for (const auto [file, own] : llvm::zip(files, brings)) {
    for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes))
      own = std::max(own, definesCudaVersion(file, include, edge));
  }
  tree.graph().gatherFromIncludes(brings, [](Truth& total, Truth other) { total = std::max(total, other); });

  std::vector<std::optional<Truth>> atStart(files.size());
  const auto enter = [&](FileId id, Truth sees) {
    atStart[id] = atStart[id].value_or(sees) == sees ? sees : Truth::Maybe;
  };
  for (const FileId id : llvm::reverse(tree.graph().filesByRank())) {
    TreeFile& file = files[id];
    // Anything may come before a header that nothing here includes.
    file.cudaVersionAtStart = atStart[id].value_or(isUnit(sourceKindOf(file.path)) ? Truth::No : Truth::Yes);
    forEachInclude(file, [&](uint32_t offset, const Include& include, const IncludeEdge& edge) {
      if (edge.file) enter(*edge.file, file.seesCudaVersionAt(offset));
      const Truth defines = edge.file ? brings[*edge.file] : definesCudaVersion(file, include, edge);
      if (defines == Truth::Yes) file.cudaVersionFrom = std::min(file.cudaVersionFrom, offset);
      if (defines != Truth::No) file.cudaVersionPerhapsFrom = std::min(file.cudaVersionPerhapsFrom, offset);
    });
  }
}

}  // namespace hipshift
