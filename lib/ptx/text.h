// Small string helpers for the PTX library.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift::ptx {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool isNameCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '$'; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Takes the text before the first separator, and that separator, off the front.
constexpr std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), front.size() + 1));
  return front;
}

// Empty parts are dropped.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    if (const std::string_view part = takeUntil(text, separator); !part.empty()) parts.push_back(part);
  }
  return parts;
}

constexpr bool isListed(std::string_view word, std::string_view list, char separator = ' ') {
  while (!list.empty()) {
    if (takeUntil(list, separator) == word) return true;
  }
  return false;
}

inline std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (index != 0) joined += separator;
    joined += parts[index];
  }
  return joined;
}

// A name from <hipshift/ptx/*.h>.
inline std::string qualified(std::string_view name) { return "hipshift::ptx::" + std::string(name); }

}  // namespace hipshift::ptx
