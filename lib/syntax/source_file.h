// One file's bytes and tokens. Tokens point into it, so it neither copies nor moves.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/token.h"

namespace hipshift {

// Both count from 1; the column counts bytes.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

class SourceFile {
 public:
  SourceFile(std::string path, std::string text);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;
  ~SourceFile() = default;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string_view text(ByteRange range) const {
    return std::string_view(text_).substr(range.begin, range.end - range.begin);
  }

  // All chains in the order of the file, without comments.
  [[nodiscard]] std::span<const Token> tokens() const { return tokens_; }
  [[nodiscard]] TokenSpan code() const { return code_; }
  [[nodiscard]] std::span<const Directive> directives() const { return directives_; }

  // Where the text starts, after any byte-order mark.
  [[nodiscard]] uint32_t start() const;
  // The first line's end: "\r\n" or "\n", or "\r" in a file that has no other.
  [[nodiscard]] std::string_view lineEnd() const;
  [[nodiscard]] Position position(uint32_t offset) const;
  // Without its line end.
  [[nodiscard]] std::string_view lineText(uint32_t line) const;

 private:
  void lex();
  void link();
  const std::vector<uint32_t>& lineStarts() const;

  std::string path_;
  std::string text_;
  std::vector<Token> tokens_;
  std::vector<Directive> directives_;
  std::deque<std::string> joinedSpellings_;  // of tokens that a line continuation splits
  Token end_;
  TokenSpan code_;
  mutable std::vector<uint32_t> lineStarts_;
};

// The tokens on one line, with a space wherever the source separates them.
std::string spelling(TokenSpan span);

}  // namespace hipshift
