// Every change to a file is a byte range and its new text. Overlaps are checked here and nowhere else.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/token.h"

namespace hipshift {

struct Edit {
  ByteRange range;
  std::string text;
};

class EditList {
 public:
  // False, with nothing added, if the range overlaps an earlier edit. Insertions at one place keep their order.
  bool add(ByteRange range, std::string text);
  // Forgets the edits inside the range, except insertions at its two ends.
  void dropWithin(ByteRange range);
  // That part of `original` with the edits inside it, again without insertions at its ends.
  [[nodiscard]] std::string applyWithin(std::string_view original, ByteRange range) const;
  // In the order of the file.
  [[nodiscard]] std::vector<Edit> sorted() const;

 private:
  using Map = std::multimap<std::pair<uint32_t, uint32_t>, std::string>;
  [[nodiscard]] std::pair<Map::const_iterator, Map::const_iterator> within(ByteRange range) const;

  Map edits_;
};

std::string applyEdits(std::string_view original, const std::vector<Edit>& sortedEdits);

}  // namespace hipshift
