#include "rules/added_lines.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace hipshift {
namespace {

// How far the file's own #line directives move the numbers, from the place of each on.
std::map<uint32_t, int64_t> renumberings(const SourceFile& file) {
  std::map<uint32_t, int64_t> shifts{{0, 0}};
  for (const Directive& directive : file.directives()) {
    int64_t number = 0;
    if (directive.hash->next->is("line") && !llvm::StringRef(directive.hash->next->next->text).getAsInteger(10, number))
      shifts[directive.hash->end] = number - file.position(directive.hash->begin).line - 1;
  }
  return shifts;
}

}  // namespace

uint32_t AddedLines::offsetBefore(const Token& token) const {
  const uint32_t lineStart = std::max(token.begin - (file_.position(token.begin).column - 1), file_.start());
  const bool isIndented = file_.text({lineStart, token.begin}).find_first_not_of(" \t") == std::string_view::npos;
  return isIndented ? lineStart : token.begin;
}

uint32_t AddedLines::offsetAfter(const Directive& directive) const {
  const Token* last = directive.hash;
  while (!last->next->isEnd()) last = last->next;
  const std::string_view line = file_.lineText(file_.position(last->end).line);
  const auto lineEnd = static_cast<uint32_t>(line.end() - std::string_view(file_.text()).begin());
  const llvm::StringRef rest = file_.text({last->end, lineEnd});
  // A comment or a backslash may carry the directive on.
  if (rest.count("/*") > rest.count("*/") || rest.rtrim().ends_with("\\"))
    return last == &file_.tokens().back() ? file_.text().size() : offsetBefore(last[1]);
  const size_t ending = std::string_view(file_.text()).substr(lineEnd).starts_with("\r\n") ? 2 : 1;
  return std::min(lineEnd + ending, file_.text().size());
}

std::vector<std::string>& AddedLines::before(const Token& token) { return lines_[offsetBefore(token)]; }

std::vector<std::string>& AddedLines::after(const Directive& directive) { return lines_[offsetAfter(directive)]; }

// A branch that is skipped skips its #line too, so each later branch of the chain needs one, and so does its end.
std::map<uint32_t, std::vector<std::string>> AddedLines::withBranchEnds() const {
  std::map<uint32_t, std::vector<std::string>> lines = lines_;
  std::erase_if(lines, [](const auto& place) { return place.second.empty(); });
  std::vector<uint32_t> openings;
  for (const Directive& directive : file_.directives()) {
    if (directive.opensConditional()) openings.push_back(directive.hash->begin);
    const bool closes = directive.kind == DirectiveKind::Endif;
    if (openings.empty() || !(closes || directive.continuesConditional())) continue;
    const auto first = lines.upper_bound(openings.back());
    if (first != lines.end() && first->first <= directive.hash->begin) {
      const uint32_t offset = offsetAfter(directive);
      if (offset <= file_.tokens().back().begin) lines.try_emplace(offset);
    }
    if (closes) openings.pop_back();
  }
  return lines;
}

void AddedLines::mergeInto(std::vector<Edit>& sortedEdits) const {
  if (lines_.empty()) return;
  const std::map<uint32_t, int64_t> shifts = renumberings(file_);
  for (const auto& [offset, lines] : withBranchEnds()) {
    const Position position = file_.position(offset);
    std::string text(position.column == 1 || offset == file_.start() ? "" : file_.lineEnd());
    for (const std::string& line : lines) text.append(line).append(file_.lineEnd());
    text += fmt::format("#line {}{}", position.line + std::prev(shifts.upper_bound(offset))->second, file_.lineEnd());
    insertLines({{offset, offset}, std::move(text)}, sortedEdits);
  }
}

void insertLines(Edit lines, std::vector<Edit>& sortedEdits) {
  const auto place =
      std::ranges::lower_bound(sortedEdits, lines.range.begin, {}, [](const Edit& edit) { return edit.range.begin; });
  // An edit that rebuilds code across a directive has no room for them.
  if (place != sortedEdits.begin() && std::prev(place)->range.end > lines.range.begin) return;
  if (place != sortedEdits.end() && place->range == lines.range && place->addsLines()) {
    place->text.insert(0, lines.withoutLineDirective());
  } else {
    sortedEdits.insert(place, std::move(lines));
  }
}

}  // namespace hipshift
