#include "program/shared_numbering.h"

#include <llvm/ADT/STLExtras.h>

#include "mapping/mapping_table.h"
#include "program/source_tree.h"

namespace hipshift {
namespace {

// PyTorch's library is compiled with ROCm's types.
bool givesMembersToTorch(const Token& name) {
  return name.isOneOf("trsm", "trsmBatched", "getrsBatched", "gelsBatched") && name.previous->previous->is("blas") &&
         name.previous->previous->previous->previous->is("cuda");
}

// Every file of every unit that has one of these.
std::vector<FileId> unitsWith(const SourceTree& tree, std::vector<FileId> files) {
  return tree.withIncludes(tree.withIncluders(std::move(files)));
}

bool includesToolkit(const TreeFile& file) {
  return file.isCuda || std::ranges::any_of(file.summary.includes, &Include::isFromTorch) ||
         llvm::any_of(file.includes, [](const IncludeEdge& edge) { return edge.library != nullptr; });
}

// As a port's `#define CUBLAS_OP_N rocblas_operation_none` does, or a program that declares the library by itself.
Families redeclaredFamilies(const SourceTree& tree, FileId id) {
  const TreeFile& file = tree[id];
  Families families = 0;
  for (const DirectiveSummary& directive : file.summary.directives) {
    const NumberedName* name =
        directive.kind == DirectiveKind::Define ? numberedName(file.summary.macros[directive.item].name) : nullptr;
    if (name != nullptr && (file.reached & file.branchAt(directive.offset)).isAmdOnly()) families |= name->family;
  }
  for (const PossibleDeclaration& declaration : file.summary.declarations) {
    const NumberedName* name = declaration.isOutermost ? numberedName(declaration.name) : nullptr;
    if (name != nullptr && file.branchAt(declaration.offset).in(Build::AnyAmd) == Truth::Yes &&
        llvm::none_of(unitsWith(tree, {id}), [&](FileId other) { return includesToolkit(tree[other]); }))
      families |= name->family;
  }
  return families;
}

}  // namespace

std::optional<NumberedUse> numberedUseAt(const Token& name, const MappingTable& mappings) {
  if (givesMembersToTorch(name)) return NumberedUse{name.begin, numberedName("cublasOperation_t")->family, true};
  const NumberedName* numbered = numberedName(name.text);
  if (numbered == nullptr || isInClosedCall(name)) return std::nullopt;
  // The target of a user's mapping is written for ROCm too.
  const bool isRocms = numbered->cuda != name.text ||
                       llvm::any_of(mappings.entriesFor(name.text),
                                    [](const Entry* entry) { return entry->hip && !numberedEntry(*entry); });
  return NumberedUse{name.begin, numbered->family, isRocms};
}

std::vector<Families> findSharedFamilies(const SourceTree& tree) {
  const size_t count = tree.files().size();
  std::vector<Families> named(count);
  std::vector<Families> shared(count);
  for (FileId id = 0; id < count; ++id) {
    named[id] = shared[id] = redeclaredFamilies(tree, id);
    for (const NumberedUse& use : tree[id].summary.numberedUses) {
      if ((tree[id].reached & tree[id].branchAt(use.offset)).isDead()) continue;
      named[id] |= use.family;
      if (use.needsRocmsTypes) shared[id] |= use.family;
    }
  }
  // A header that names such a type passes it on to its other includers.
  for (Families family = 1; family != 0; family <<= 1U) {
    for (size_t known = 0;;) {
      std::vector<FileId> sharers;
      for (FileId id = 0; id < count; ++id) {
        if ((named[id] & shared[id] & family) != 0) sharers.push_back(id);
      }
      if (std::exchange(known, sharers.size()) == sharers.size()) break;
      for (const FileId id : unitsWith(tree, std::move(sharers))) shared[id] |= family;
    }
  }
  return shared;
}

}  // namespace hipshift
