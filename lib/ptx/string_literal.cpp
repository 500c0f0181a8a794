#include "ptx/string_literal.h"

#include <algorithm>
#include <charconv>
#include <memory>

namespace hipshift::ptx {
namespace {

constexpr std::string_view kEscapeLetters = "abfnrtv";
constexpr std::string_view kEscapedBytes = "\a\b\f\n\r\t\v";

// Takes what follows a backslash off the front.
char takeEscape(std::string_view& text) {
  const bool hexadecimal = text.starts_with('x');
  const std::string_view digits = hexadecimal ? text.substr(1, 2) : text.substr(0, 3);
  unsigned value = 0;
  const char* const end =
      std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value, hexadecimal ? 16 : 8).ptr;
  if (const auto length = static_cast<std::size_t>(end - std::to_address(digits.begin())); length != 0) {
    text.remove_prefix(length + (hexadecimal ? 1 : 0));
    return static_cast<char>(value);
  }
  const char letter = text.front();
  text.remove_prefix(1);
  const std::size_t known = kEscapeLetters.find(letter);
  return known == std::string_view::npos ? letter : kEscapedBytes[known];
}

}  // namespace

std::string stringValue(std::string_view literal) {
  const std::size_t open = literal.find('"');
  const std::size_t close = literal.rfind('"');
  if (open == close) return {};
  std::string_view text = literal.substr(open + 1, close - open - 1);
  std::string value;
  if (open > 0 && literal[open - 1] == 'R') {
    const std::size_t frame = std::min(text.find('('), text.size()) + 1;
    if (text.size() >= 2 * frame) value = text.substr(frame, text.size() - (2 * frame));
    std::erase(value, '\r');
    return value;
  }
  while (!text.empty()) {
    const char c = text.front();
    text.remove_prefix(1);
    value += c == '\\' && !text.empty() ? takeEscape(text) : c;
  }
  return value;
}

std::string stringLiteral(std::string_view value) {
  std::string literal = "\"";
  for (const char c : value) {
    if (const std::size_t known = kEscapedBytes.find(c); known != std::string_view::npos) {
      literal += {'\\', kEscapeLetters[known]};
    } else if (c == '"' || c == '\\') {
      literal += {'\\', c};
    } else if (c < ' ' || c > '~') {
      literal += '\\';
      for (const unsigned shift : {6U, 3U, 0U}) {
        literal += static_cast<char>('0' + ((static_cast<unsigned>(static_cast<unsigned char>(c)) >> shift) & 7U));
      }
    } else {
      literal += c;
    }
  }
  return literal + '"';
}

}  // namespace hipshift::ptx
