#include "check/compiled_text.h"

#include "rules/rule_context.h"

namespace hipshift {
namespace {

// An edit within a line moves the columns after it.
size_t sourceOffset(const TranslatedFile& file, size_t lineStart, uint32_t column) {
  size_t at = lineStart;
  size_t left = std::max(column, 1U) - 1;
  for (const Edit& edit : file.edits) {
    if (edit.range.begin < lineStart || edit.addsLines()) continue;
    const size_t kept = edit.range.begin - at;
    if (left < kept) break;
    if (left < kept + edit.text.size()) return edit.range.begin;
    left -= kept + edit.text.size();
    at = edit.range.end;
  }
  return at + left;
}

}  // namespace

std::string compiledText(const TranslatedFile& file) {
  std::vector<Edit> edits = file.edits;
  for (Edit& edit : edits) {
    if (edit.addsLines()) edit.text = edit.withoutLineDirective();
  }
  return applyEdits(file.source, edits);
}

std::optional<Finding> placeInSource(const TranslatedFile& file, uint32_t line, uint32_t column) {
  const SourceFile source(file.outcome.source, file.source);
  for (const Edit& edit : file.edits) {
    if (!edit.addsLines()) continue;
    const uint32_t first = source.position(edit.range.begin).line;
    const uint32_t added = std::ranges::count(edit.text, source.lineEnd().back()) - 1;
    if (line >= first) line = std::max(line, first + added) - added;
  }
  if (line == 0 || line > source.position(source.text().size()).line) return std::nullopt;
  const std::string_view text = source.lineText(line);
  const size_t start = text.data() - source.text().data();
  return findingAt(source, std::min(sourceOffset(file, start, column), start + text.size()), {});
}

}  // namespace hipshift
