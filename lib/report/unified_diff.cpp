#include "report/unified_diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace hipshift {
namespace {

constexpr size_t kContextLines = 3;

using Lines = std::vector<std::string_view>;

Lines splitLines(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    text.remove_prefix(lines.emplace_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1)).size());
  }
  return lines;
}

// The old lines from `first` to before `end`, and what replaces them.
struct Change {
  size_t first = 0;
  size_t end = 0;
  std::string text;
};

std::vector<Change> changesOf(std::string_view original, const Lines& lines, const std::vector<Edit>& edits) {
  const auto startOf = [&](size_t line) {
    return line < lines.size() ? static_cast<size_t>(lines[line].data() - original.data()) : original.size();
  };
  const auto lineOf = [&](size_t offset) {
    const auto after = std::ranges::upper_bound(lines, original.data() + offset, {},
                                                [](std::string_view line) { return line.data(); });
    return static_cast<size_t>(std::max<ptrdiff_t>(after - lines.begin() - 1, 0));
  };
  std::vector<Change> changes;
  size_t copied = 0;
  const auto finish = [&] {
    if (!changes.empty()) changes.back().text += original.substr(copied, startOf(changes.back().end) - copied);
  };
  for (const Edit& edit : edits) {
    const size_t first = lineOf(edit.range.begin);
    if (changes.empty() || first > changes.back().end) {
      finish();
      changes.push_back({first, first, {}});
      copied = startOf(first);
    }
    const bool addsWholeLines = edit.range.end == startOf(first) && edit.text.ends_with('\n');
    if (!addsWholeLines)
      changes.back().end = std::max(changes.back().end, std::min(lineOf(edit.range.end) + 1, lines.size()));
    changes.back().text.append(original.substr(copied, edit.range.begin - copied)).append(edit.text);
    copied = edit.range.end;
  }
  finish();
  return changes;
}

size_t appendLines(std::string& hunk, char mark, std::span<const std::string_view> lines) {
  for (const std::string_view line : lines)
    hunk.append(1, mark).append(line).append(line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  return lines.size();
}

// As Git writes it: a tab ends a name that holds spaces, and one with stranger bytes is quoted as in C.
std::string headerName(const std::string& name) {
  std::string quoted;
  for (const unsigned char byte : name) {
    const bool isPlain = byte >= ' ' && byte != 0x7f && byte != '"' && byte != '\\';
    quoted += isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  if (quoted != name) return '"' + quoted + '"';
  return name.find(' ') != std::string::npos ? name + '\t' : name;
}

std::string headerOf(const std::string& path) {
  return fmt::format("--- {}\n+++ {}\n", headerName("a/" + path), headerName("b/" + path));
}

}  // namespace

std::string wholeFileDiff(const std::string& path, std::string_view original, std::string_view changed) {
  std::string hunk;
  const size_t oldCount = appendLines(hunk, '-', splitLines(original));
  const size_t newCount = appendLines(hunk, '+', splitLines(changed));
  return fmt::format("{}@@ -1,{} +{},{} @@\n{}", headerOf(path), oldCount, newCount > 0 ? 1 : 0, newCount, hunk);
}

std::string unifiedDiff(const std::string& path, std::string_view original, const std::vector<Edit>& sortedEdits) {
  if (sortedEdits.empty()) return {};
  const Lines lines = splitLines(original);
  const std::vector<Change> changes = changesOf(original, lines, sortedEdits);
  const auto old = [&](size_t first, size_t end) { return std::span(lines).subspan(first, end - first); };
  std::string diff = headerOf(path);
  size_t oldBefore = 0;
  size_t newBefore = 0;
  for (auto change = changes.begin(); change != changes.end();) {
    const size_t first = change->first - std::min(change->first, kContextLines);
    size_t at = first;
    size_t newCount = 0;
    std::string hunk;
    do {
      newCount += appendLines(hunk, ' ', old(at, change->first));
      appendLines(hunk, '-', old(change->first, change->end));
      newCount += appendLines(hunk, '+', splitLines(change->text));
      at = change->end;
      ++change;
    } while (change != changes.end() && change->first <= at + (2 * kContextLines));
    const size_t end = std::min(at + kContextLines, lines.size());
    newCount += appendLines(hunk, ' ', old(at, end));
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", first + 1, end - first, first - oldBefore + newBefore + 1, newCount,
                        hunk);
    oldBefore += end - first;
    newBefore += newCount;
  }
  return diff;
}

}  // namespace hipshift
