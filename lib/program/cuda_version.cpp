#include "program/cuda_version.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "program/source_tree.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

bool testsOrder(const TreeFile& file) {
  return llvm::any_of(file.summary.directives, [&](const DirectiveSummary& directive) {
    return startsBranch(directive.kind) && directive.kind != DirectiveKind::Else &&
           file.cudaVersion.byOrderAt(directive.offset) == Truth::Maybe &&
           llvm::StringRef(file.summary.conditions[directive.item]).contains("CUDA_VERSION");
  });
}

void findMarkedFiles(const SourceTree& tree, std::vector<TreeFile>& files) {
  std::vector<FileId> testers;
  for (FileId id = 0; id < files.size(); ++id) {
    if (testsOrder(files[id])) testers.push_back(id);
  }
  const std::vector<FileId> reaching = tree.withIncluders(std::move(testers));
  for (const FileId id : reaching) files[id].cudaVersion.reachesTestOfOrder = true;
  for (const FileId id : tree.withIncludes(reaching)) files[id].cudaVersion.isMarked = true;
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
  return isSystemHeader(include, edge) || path.starts_with("thrust/") ? Truth::No : Truth::Maybe;
}

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files) {
  // Anything may come before a header that nothing here includes.
  const auto before = [](const TreeFile& file) { return isUnit(sourceKindOf(file.path)) ? Truth::No : Truth::Yes; };
  const auto by = [](const TreeFile& file, const Include& include, const IncludeEdge& edge, Truth brought) {
    return edge.file ? brought : definesCudaVersion(file, include, edge);
  };
  const std::vector<MacroScope> scopes = findScopes(tree, {before, by});
  for (const auto [file, scope] : llvm::zip(files, scopes)) file.cudaVersion = {scope};
  findMarkedFiles(tree, files);
}

}  // namespace hipshift
