#include "edit/edit.h"

namespace hipshift {

bool EditList::add(ByteRange range, std::string text) {
  const auto after = edits_.upper_bound({range.begin, range.end});
  if (after != edits_.end() && after->first.first < range.end) return false;
  if (after != edits_.begin() && std::prev(after)->first.second > range.begin) return false;
  edits_.emplace_hint(after, std::pair(range.begin, range.end), std::move(text));
  return true;
}

std::pair<EditList::Map::const_iterator, EditList::Map::const_iterator> EditList::within(ByteRange range) const {
  const auto first = edits_.upper_bound({range.begin, range.begin});
  auto last = first;
  while (last != edits_.end() && last->first.first < range.end && last->first.second <= range.end) ++last;
  return {first, last};
}

void EditList::dropWithin(ByteRange range) {
  const auto [first, last] = within(range);
  edits_.erase(first, last);
}

std::string EditList::applyWithin(std::string_view original, ByteRange range) const {
  std::string result;
  uint32_t copied = range.begin;
  for (auto [edit, last] = within(range); edit != last; ++edit) {
    result.append(original, copied, edit->first.first - copied).append(edit->second);
    copied = edit->first.second;
  }
  return result.append(original, copied, range.end - copied);
}

std::vector<Edit> EditList::sorted() const {
  std::vector<Edit> result;
  result.reserve(edits_.size());
  for (const auto& [range, text] : edits_) result.push_back({{range.first, range.second}, text});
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
