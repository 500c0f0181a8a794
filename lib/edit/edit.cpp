#include "edit/edit.h"

namespace hipshift {

namespace {

constexpr std::string_view kLineDirective = "#line ";

}  // namespace

bool Edit::addsLines() const {
  const size_t last = text.rfind(kLineDirective);
  return range.begin == range.end && last != std::string::npos && (text.ends_with('\n') || text.ends_with('\r'));
}

std::string Edit::withoutLineDirective() const { return text.substr(0, text.rfind(kLineDirective)); }

bool EditList::add(ByteRange range, std::string text, std::optional<ByteRange> wraps) {
  const auto after = edits_.upper_bound(range);
  if (after != edits_.end() && after->first.begin < range.end) return false;
  if (after != edits_.begin() && std::prev(after)->first.end > range.begin) return false;
  edits_.emplace_hint(after, range, Change{std::move(text), wraps});
  return true;
}

std::vector<EditList::Map::const_iterator> EditList::within(ByteRange range) const {
  std::vector<Map::const_iterator> found;
  for (auto edit = edits_.lower_bound({range.begin, range.begin}); edit != edits_.end(); ++edit) {
    if (edit->first.end > range.end) break;
    const bool isAtEnd = edit->first.end == range.begin || edit->first.begin == range.end;
    const std::optional<ByteRange>& wraps = edit->second.wraps;
    if (!isAtEnd || (wraps && wraps->begin >= range.begin && wraps->end <= range.end)) found.push_back(edit);
  }
  return found;
}

void EditList::dropWithin(ByteRange range) {
  for (const auto edit : within(range)) edits_.erase(edit);
}

std::string EditList::applyWithin(std::string_view original, ByteRange range) const {
  std::string result;
  uint32_t copied = range.begin;
  for (const auto edit : within(range)) {
    result.append(original, copied, edit->first.begin - copied).append(edit->second.text);
    copied = edit->first.end;
  }
  return result.append(original, copied, range.end - copied);
}

std::vector<Edit> EditList::sorted() const {
  std::vector<Edit> result;
  result.reserve(edits_.size());
  for (const auto& [range, change] : edits_) result.push_back({range, change.text});
  return result;
}

std::string applyEdits(std::string_view original, const std::vector<Edit>& sortedEdits) {
  std::string result;
  result.reserve(original.size() + (original.size() / 16));
  uint32_t copied = 0;
  for (const Edit& edit : sortedEdits) {
    result.append(original, copied, edit.range.begin - copied).append(edit.text);
    copied = edit.range.end;
  }
  return result.append(original, copied);
}

}  // namespace hipshift
