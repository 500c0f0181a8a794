// Every change to a file is a byte range and its new text. Overlaps are checked here and nowhere else.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/token.h"

namespace hipshift {

struct Edit {
  ByteRange range;
  std::string text;

  // Only such an edit moves later lines. It ends in a #line, which gives them their numbers back.
  [[nodiscard]] bool addsLines() const;
  [[nodiscard]] std::string withoutLineDirective() const;
};

class EditList {
 public:
  // False, with nothing added, if the range overlaps an earlier edit. Insertions at one place keep their order.
  // An insertion that opens or closes a wrapper names the code that it `wraps`, and moves with that code.
  bool add(ByteRange range, std::string text, std::optional<ByteRange> wraps = std::nullopt);
  // Forgets the edits inside the range. Insertions at its two ends stay, unless they wrap code inside it.
  void dropWithin(ByteRange range);
  // That part of `original` with those same edits.
  [[nodiscard]] std::string applyWithin(std::string_view original, ByteRange range) const;
  // In the order of the file.
  [[nodiscard]] std::vector<Edit> sorted() const;

 private:
  struct Change {
    std::string text;
    std::optional<ByteRange> wraps;
  };
  using Map = std::multimap<ByteRange, Change>;
  [[nodiscard]] std::vector<Map::const_iterator> within(ByteRange range) const;

  Map edits_;
};

std::string applyEdits(std::string_view original, const std::vector<Edit>& sortedEdits);

}  // namespace hipshift
