#include "edit/annotations.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

llvm::StringRef takeWord(llvm::StringRef& text) {
  text = text.ltrim(" \t");
  const llvm::StringRef word =
      text.take_while([](char character) { return llvm::isAlnum(character) || character == '-'; });
  text = text.drop_front(word.size()).ltrim(" \t");
  return word;
}

}  // namespace

Annotations readAnnotations(const SourceFile& file) {
  constexpr llvm::StringRef kMarker = "hipshift:";
  const llvm::StringRef text = file.text();
  const auto tokens = file.tokens();
  const auto size = static_cast<uint32_t>(text.size());
  Annotations annotations;
  auto& off = annotations.switchedOff;
  for (size_t at = text.find(kMarker); at != llvm::StringRef::npos; at = text.find(kMarker, at + 1)) {
    const auto offset = static_cast<uint32_t>(at);
    const auto next = std::ranges::upper_bound(tokens, offset, {}, &Token::begin);
    const Token* previous = next == tokens.begin() ? nullptr : &*std::prev(next);
    if (previous != nullptr && previous->end > offset) continue;  // a string or a name, not a comment

    llvm::StringRef rest = text.substr(at + kMarker.size());
    const llvm::StringRef verb = takeWord(rest);
    const llvm::StringRef restOfLine = rest.take_until([](char next) { return next == '\n' || next == '\r'; }).rtrim();
    if (verb == "translated" && restOfLine.empty()) annotations.origin = Origin::Translated;
    if (verb == "hand-written" && restOfLine.empty()) annotations.origin = Origin::HandWritten;
    if (verb == "needs" && restOfLine.ends_with(".h")) annotations.neededHeaders.push_back(restOfLine.str());
    const bool isOff = !off.empty() && off.back().end == size;
    if (verb == "off" && !isOff) off.push_back({offset, size});
    if (verb == "on" && isOff) off.back().end = offset;
    if (verb != "ignore" && verb != "ignore-file") continue;

    uint32_t line = file.position(offset).line;
    const bool standsAlone = previous == nullptr || file.position(previous->begin).line != line;
    if (standsAlone && next != tokens.end()) line = file.position(next->begin).line;
    do {
      annotations.suppressions.push_back({takeWord(rest).str(), offset, verb == "ignore" ? line : 0});
    } while (rest.consume_front(","));
  }
  return annotations;
}

}  // namespace hipshift
