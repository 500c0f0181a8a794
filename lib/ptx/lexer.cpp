#include "ptx/lexer.h"

#include <algorithm>
#include <utility>

#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Lexeme next() {
    const bool afterSpace = skipSpace();
    Lexeme lexeme = read();
    lexeme.afterSpace = afterSpace;
    return lexeme;
  }

 private:
  char peek(std::size_t ahead = 0) const { return ahead < text_.size() ? text_[ahead] : '\0'; }

  std::string take(std::size_t length) {
    std::string taken(text_.substr(0, length));
    text_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t lengthThrough(std::string_view closer, std::size_t from) const {
    const std::size_t found = text_.find(closer, from);
    return found == std::string_view::npos ? text_.size() : found + closer.size();
  }

  bool skipSpace() {
    const std::size_t before = text_.size();
    while (true) {
      if (isSpace(peek())) {
        text_.remove_prefix(1);
      } else if (text_.starts_with("//")) {
        text_.remove_prefix(lengthThrough("\n", 2));
      } else if (text_.starts_with("/*")) {
        text_.remove_prefix(lengthThrough("*/", 2));
      } else {
        return text_.size() != before;
      }
    }
  }

  // `%=` makes a label unique among copies of the statement. Lowered labels are local, so any spelling will do.
  std::string takeWord() {
    std::string word = take(1);
    while (true) {
      if (isNameCharacter(peek()) || (peek() == '.' && isNameCharacter(peek(1)))) {
        word += take(1);
      } else if (text_.starts_with("::") && isNameCharacter(peek(2))) {
        word += take(2);
      } else if (text_.starts_with("%=")) {
        take(2);
        word += '$';
      } else {
        return word;
      }
    }
  }

  std::size_t numberLength() const {
    const bool hexadecimal = peek() == '0' && isLetter(peek(1)) && peek(1) != 'e' && peek(1) != 'E';
    std::size_t length = 1;
    while (true) {
      const char c = peek(length);
      const bool afterExponent = !hexadecimal && (peek(length - 1) == 'e' || peek(length - 1) == 'E');
      const bool isExponentSign = afterExponent && (c == '+' || c == '-');
      if (!isNameCharacter(c) && c != '.' && !isExponentSign) return length;
      ++length;
    }
  }

  Lexeme readAfterPercent() {
    if (isDigit(peek(1))) {
      take(1);
      std::size_t length = 1;
      while (isDigit(peek(length))) ++length;
      return {Lexeme::Kind::Argument, take(length)};
    }
    if (peek(1) == '%' || peek(1) == '{' || peek(1) == '}' || peek(1) == '|') take(1);
    if (peek() == '%' && isNameCharacter(peek(1))) return {Lexeme::Kind::Word, takeWord()};
    return {Lexeme::Kind::Symbol, take(1)};
  }

  Lexeme read() {
    if (text_.empty()) return {};
    const char first = peek();
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return {Lexeme::Kind::Number, take(numberLength())};
    if (isNameCharacter(first)) return {Lexeme::Kind::Word, takeWord()};
    if (first == '.' && isNameCharacter(peek(1))) return {Lexeme::Kind::Directive, takeWord()};
    if (first == '%') return readAfterPercent();
    if (first == '"') return {Lexeme::Kind::String, take(lengthThrough("\"", 1))};
    return {Lexeme::Kind::Symbol, take(isListed(text_.substr(0, 2), "<< >> <= >= == != && ||") ? 2 : 1)};
  }

  std::string_view text_;
};

}  // namespace

std::vector<Lexeme> lex(std::string_view text) {
  Lexer lexer(text);
  std::vector<Lexeme> lexemes;
  do {
    lexemes.push_back(lexer.next());
  } while (lexemes.back().kind != Lexeme::Kind::End);
  return lexemes;
}

std::string spell(const std::vector<Lexeme>& lexemes, std::size_t begin, std::size_t end) {
  std::string text;
  for (std::size_t index = begin; index < end; ++index) {
    const Lexeme& lexeme = lexemes[index];
    if (lexeme.afterSpace && index != begin) text += ' ';
    if (lexeme.kind == Lexeme::Kind::Argument) text += '%';
    text += lexeme.text;
  }
  // The text goes into messages and C++ comments.
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

}  // namespace hipshift::ptx
