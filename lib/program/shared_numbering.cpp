#include "program/shared_numbering.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <bit>

#include "mapping/mapping_table.h"
#include "program/source_tree.h"

namespace hipshift {
namespace {

using Kind = NumberedUse::Kind;

// A typedef, or a function's prototype.
bool mayBeDeclaredAt(const Token& name, const NumberedName& numbered) {
  const bool isOutermost = name.enclosing == nullptr || name.enclosing->previous->kind == TokenKind::String;
  if (!isOutermost || name.directive != nullptr || name.previous->isOneOf("=", "::")) return false;
  return name.next->is(numbered.role == NumberedName::Role::Function ? "(" : ";");
}

// A name whose value is written out, as in a port's `enum { kTransposed = 112 }`. Its sizes are powers of two, and
// ROCm's numbers are small.
bool mayRestateMember(const Token& name) {
  const bool isMacro = name.directive != nullptr && name.previous->is("define");
  const Token& number = isMacro || !name.next->is("=") ? *name.next : *name.next->next;
  uint8_t value = 0;
  return (isMacro || name.next->is("=")) && !llvm::StringRef(number.text).getAsInteger(10, value) &&
         std::popcount(value) > 1;
}

// Of a file, and then of all that it includes.
struct Contents {
  Families namedForRocm = 0;
  Families declared = 0;
  Families givenToTorch = 0;
  NumberedLibraries libraries = 0;
  Families namedByCuda = 0;
  bool hasPortsConstant = false;
  bool includesToolkit = false;
  bool includesTorch = false;
  bool includesTorchsBlas = false;

  void add(const Contents& other) {
    namedForRocm |= other.namedForRocm;
    declared |= other.declared;
    givenToTorch |= other.givenToTorch;
    libraries |= other.libraries;
    namedByCuda |= other.namedByCuda;
    hasPortsConstant |= other.hasPortsConstant;
    includesToolkit |= other.includesToolkit;
    includesTorch |= other.includesTorch;
    includesTorchsBlas |= other.includesTorchsBlas;
  }

  // PyTorch's library is compiled with ROCm's types. A program that declares a library by itself links to ROCm's.
  [[nodiscard]] Families needingRocms() const {
    const Families ofPort = hasPortsConstant ? namedForRocm | namedByCuda : namedForRocm;
    if (includesTorchsBlas) return ofPort | givenToTorch;
    return includesToolkit || includesTorch ? ofPort : ofPort | declared;
  }
};

Contents contentsOf(const TreeFile& file) {
  Contents contents{.includesToolkit = file.isCuda};
  for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes)) {
    if (edge.file || edge.branch.isDead()) continue;
    contents.libraries |= librariesBroughtBy(include.path);
    contents.includesToolkit |= edge.library != nullptr || include.path.starts_with("hip");
    contents.includesTorch |= include.isFromTorch();
    contents.includesTorchsBlas |= include.path == "ATen/cuda/CUDABlas.h" || include.path == "ATen/hip/HIPBlas.h";
  }
  for (const NumberedUse& use : file.summary.numberedUses) {
    const Branch branch = file.reached & file.branchAt(use.offset);
    if (branch.isDead()) continue;
    if (use.kind == Kind::Rocm) contents.namedForRocm |= use.families;
    if (use.kind == Kind::Cuda) contents.namedByCuda |= use.families;
    if (use.kind == Kind::Constant && branch.isAmdOnly()) contents.hasPortsConstant = true;
    if (use.kind == Kind::TorchCall) contents.givenToTorch |= use.families;
    if (use.kind == Kind::Declaration && branch.in(Build::AnyAmd) == Truth::Yes) contents.declared |= use.families;
  }
  // As in a port's `#define CUBLAS_OP_N 'n'`.
  for (const DirectiveSummary& directive : file.summary.directives) {
    const NumberedName* name =
        directive.kind == DirectiveKind::Define ? numberedName(file.summary.macros[directive.item].name) : nullptr;
    if (name != nullptr && (file.reached & file.branchAt(directive.offset)).isAmdOnly())
      contents.namedForRocm |= name->family;
  }
  return contents;
}

}  // namespace

std::optional<NumberedUse> numberedUseAt(const Token& name, const MappingTable& mappings) {
  const auto ofBlas = [&](Kind kind) { return NumberedUse{name.begin, numberedName("cublasStatus_t")->family, kind}; };
  if (mayRestateMember(name)) return NumberedUse{name.begin, 0, Kind::Constant};
  if (name.isOneOf("trsm", "trsmBatched", "getrsBatched", "gelsBatched")) return ofBlas(Kind::TorchCall);
  if (name.text.starts_with("rocblas_")) return ofBlas(Kind::Rocm);
  if (name.next->is("##")) return NumberedUse{name.begin, familiesOfRocmsNamesWith(name.text), Kind::Rocm};
  const NumberedName* numbered = numberedName(name.text);
  if (numbered == nullptr || isInClosedCall(name)) return std::nullopt;
  // The target of a user's mapping is written for ROCm too.
  const auto isUsers = [](const Entry* entry) { return entry->hip && !numberedEntry(*entry); };
  if (numbered->cuda != name.text || llvm::any_of(mappings.entriesFor(name.text), isUsers))
    return NumberedUse{name.begin, numbered->family, Kind::Rocm};
  return NumberedUse{name.begin, numbered->family, mayBeDeclaredAt(name, *numbered) ? Kind::Declaration : Kind::Cuda};
}

std::vector<Numbering> chooseNumbering(const SourceTree& tree) {
  std::vector<Contents> contents;
  for (const TreeFile& file : tree.files()) contents.push_back(contentsOf(file));
  tree.graph().gatherFromIncludes(contents, [](Contents& total, const Contents& other) { total.add(other); });

  // Units pass members to each other in integers too, so all agree.
  Families needingRocms = 0;
  std::vector<Numbering> numbering(contents.size(), {.included = kAllNumberedLibraries});
  for (const auto [file, unit, own] : llvm::zip(tree.files(), contents, numbering)) {
    if (!file.isRoot) continue;
    // PyTorch's headers bring ROCm's before the program's own #include.
    own.included = unit.includesTorch ? NumberedLibraries() : unit.libraries;
    needingRocms |= unit.needingRocms();
  }
  tree.graph().gatherFromIncluders(numbering,
                                   [](Numbering& total, const Numbering& other) { total.included &= other.included; });
  for (Numbering& own : numbering) own.shared = needingRocms;
  return numbering;
}

}  // namespace hipshift
