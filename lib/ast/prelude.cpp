#include "ast/prelude.h"

#include <fmt/core.h>

#include <set>

#include "support/resources.h"

namespace hipshift {
namespace {

std::string declare(const Entry& entry) {
  switch (entry.kind) {
    case EntryKind::Function:
      return fmt::format("template <class... A> __host__ __device__ Anything {}(A&&...);\n", entry.cuda);
    case EntryKind::Type: return fmt::format("using {} = Anything;\n", entry.cuda);
    case EntryKind::Template: return fmt::format("template <class...> using {} = Anything;\n", entry.cuda);
    case EntryKind::Constant:
    case EntryKind::Variable:
    case EntryKind::Macro: return fmt::format("constexpr int {} = 1;\n", entry.cuda);
    default: return {};
  }
}

}  // namespace

std::string makePrelude(const Program& program, const std::string& text, const MappingTable& mappings,
                        bool librariesArePresent) {
  std::string prelude(resourceText("lib/ast/cuda_prelude.resource"));
  if (!librariesArePresent) prelude += resourceText("lib/ast/library_prelude.resource");

  const SourceFile fixedPart({}, prelude);
  std::set<std::string_view> declared;
  for (const Token& token : fixedPart.tokens()) declared.insert(token.text);
  const SourceFile file({}, text);
  std::string declarations;
  for (const Token& token : file.tokens()) {
    if (!token.isIdentifier() || !mappings.has(token.text) || !declared.insert(token.text).second) continue;
    // The user's own global would clash with it.
    if (program.has(token.text, NameRole::Global) || program.has(token.text, NameRole::Redeclared)) continue;
    declarations += declare(*mappings.entriesFor(token.text).front());
  }
  return prelude + declarations;
}

}  // namespace hipshift
