// The tokens of the PTX in an asm statement.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift::ptx {

struct Lexeme {
  enum class Kind {
    Word,       // ld.global.L2::128B.u32, %tid.x, loop
    Directive,  // .reg, or the .b0 after %1
    Argument,   // %1; the text is the digits
    Number,
    String,
    Symbol,  // punctuation, or any other byte
    End,
  };
  Kind kind = Kind::End;
  std::string text;
  bool afterSpace = false;

  bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
};

// Accepts any bytes. Comments are dropped, `%%` and `%` before a name both mean `%`, and the last lexeme is End.
std::vector<Lexeme> lex(std::string_view text);

// The lexemes from `begin` up to `end` on one line.
std::string spell(const std::vector<Lexeme>& lexemes, std::size_t begin, std::size_t end);

}  // namespace hipshift::ptx
