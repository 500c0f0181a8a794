#include "program/twin_blocks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <set>

namespace hipshift {
namespace {

// A conditional with one branch.
struct Block {
  size_t end = 0;
  bool hasCode = false;
  std::set<std::string_view> macros;
};

std::optional<Block> blockThatTests(const Summary& summary, size_t opening, std::initializer_list<const char*> names) {
  const auto& directives = summary.directives;
  if (opening >= directives.size() || !opensConditional(directives[opening].kind)) return std::nullopt;
  const llvm::StringRef condition = summary.conditions[directives[opening].item];
  if (llvm::none_of(names, [&](const char* name) { return condition.contains(name); })) return std::nullopt;
  Block block{.end = opening};
  for (int depth = 0; block.end < directives.size(); ++block.end) {
    const DirectiveSummary& directive = directives[block.end];
    depth +=
        static_cast<int>(opensConditional(directive.kind)) - static_cast<int>(directive.kind == DirectiveKind::Endif);
    if (depth == 0) return block;
    if (depth == 1 && continuesConditional(directive.kind)) break;
    block.hasCode |= directive.precedesCode;
    if (directive.kind == DirectiveKind::Define) block.macros.insert(summary.macros[directive.item].name);
  }
  return std::nullopt;
}

struct Twin {
  size_t opening = 0;
  bool sharesMacro = false;
};

std::optional<Twin> twinOf(const Summary& summary, size_t opening) {
  const auto own = blockThatTests(summary, opening, {"__NVCC__", "__CUDA"});
  if (!own) return std::nullopt;
  size_t before = opening;
  for (int depth = 0; before > 0 && (before == opening || depth > 0);) {
    const DirectiveKind kind = summary.directives[--before].kind;
    depth += static_cast<int>(kind == DirectiveKind::Endif) - static_cast<int>(opensConditional(kind));
  }
  for (const size_t start : {own->end + 1, before}) {
    const auto other = blockThatTests(summary, start, {"__HIP"});
    const bool isBeside = other && (start > opening || other->end + 1 == opening) &&
                          !summary.directives[std::min(own->end, other->end)].precedesCode;
    if (!isBeside) continue;
    const bool sharesMacro =
        llvm::any_of(own->macros, [&](std::string_view name) { return other->macros.contains(name); });
    if (sharesMacro || (own->hasCode && other->hasCode)) return Twin{start, sharesMacro};
  }
  return std::nullopt;
}

}  // namespace

std::optional<size_t> twinForHip(const Summary& summary, size_t opening) {
  const auto twin = twinOf(summary, opening);
  return twin ? std::optional(twin->opening) : std::nullopt;
}

bool writesTwins(const SourceTree& tree) {
  for (const TreeFile& file : tree.files()) {
    for (size_t index = 0; index < file.summary.directives.size(); ++index) {
      if (twinOf(file.summary, index).value_or(Twin()).sharesMacro) return true;
    }
  }
  return false;
}

}  // namespace hipshift
