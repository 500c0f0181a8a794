// A file is a list of raw tokens: nothing is expanded and every #if branch is there.
//
// Tokens form chains. The code between directives is one chain and each directive is another, so that `next` and
// `previous` never leave a macro's body or stumble into a directive. A chain ends in a token of kind End, whose own
// neighbours are itself: `token.next->next->is("(")` is always safe.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>
#include <vector>

namespace hipshift {

struct ByteRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  [[nodiscard]] bool contains(uint32_t offset) const { return begin <= offset && offset < end; }
  auto operator<=>(const ByteRange&) const = default;
};

// Keywords are identifiers. HeaderName is the <...> of an #include; a quoted one is a String.
enum class TokenKind : uint8_t { Identifier, Number, String, Character, Punctuation, HeaderName, Unknown, End };

struct Directive;

struct Token {
  std::string_view text;  // without line continuations
  const Token* previous = nullptr;
  const Token* next = nullptr;
  const Token* partner = nullptr;        // of ( ) [ ] { }: the other bracket, if there is one
  const Token* enclosing = nullptr;      // the innermost bracket that is open here; a pair is outside itself
  const Directive* directive = nullptr;  // null in code
  uint32_t begin = 0;
  uint32_t end = 0;
  TokenKind kind = TokenKind::End;

  [[nodiscard]] bool is(std::string_view spelling) const { return text == spelling; }
  // Every rule compares every token with literals; inlined, most comparisons end at the length.
  template <size_t Size>
  [[nodiscard, gnu::always_inline]] bool is(const char (&literal)[Size]) const {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length is checked first
    return text.size() == Size - 1 && __builtin_memcmp(text.data(), literal, Size - 1) == 0;
  }
  template <class... Spellings>
  [[nodiscard, gnu::always_inline]] bool isOneOf(const Spellings&... spellings) const {
    return (is(spellings) || ...);
  }
  [[nodiscard]] bool isIdentifier() const { return kind == TokenKind::Identifier; }
  [[nodiscard]] bool isEnd() const { return kind == TokenKind::End; }
  [[nodiscard]] bool opensPair() const { return partner != nullptr && partner > this; }
  [[nodiscard]] bool closesPair() const { return partner != nullptr && partner < this; }
  [[nodiscard]] ByteRange range() const { return {begin, end}; }
};

// Consecutive tokens of one chain, both ends included. An empty span has `first` null.
struct TokenSpan {
  const Token* first = nullptr;
  const Token* last = nullptr;

  class Iterator {
   public:
    using value_type = Token;
    using difference_type = std::ptrdiff_t;
    Iterator() = default;
    Iterator(const Token* at, const Token* last) : at_(at), last_(last) {}
    const Token& operator*() const { return *at_; }
    Iterator& operator++() {
      at_ = at_ >= last_ || at_->next->isEnd() ? nullptr : at_->next;
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    const Token* at_ = nullptr;
    const Token* last_ = nullptr;
  };

  [[nodiscard]] bool empty() const { return first == nullptr; }
  [[nodiscard]] Iterator begin() const { return {first, last}; }
  [[nodiscard]] Iterator end() const { return {nullptr, last}; }
  template <class... Spellings>
  [[nodiscard]] bool mentions(const Spellings&... spellings) const {
    for (const Token& token : *this) {
      if (token.isOneOf(spellings...)) return true;
    }
    return false;
  }
  [[nodiscard]] ByteRange range() const { return {first->begin, last->end}; }
};

enum class DirectiveKind : uint8_t {
  Include,
  Define,
  Undef,
  If,
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else,
  Endif,
  Pragma,
  Error,  // and #warning
  Other,
};

constexpr bool opensConditional(DirectiveKind kind) {
  return kind == DirectiveKind::If || kind == DirectiveKind::Ifdef || kind == DirectiveKind::Ifndef;
}
constexpr bool continuesConditional(DirectiveKind kind) {
  return kind == DirectiveKind::Elif || kind == DirectiveKind::Elifdef || kind == DirectiveKind::Elifndef ||
         kind == DirectiveKind::Else;
}
constexpr bool startsBranch(DirectiveKind kind) { return opensConditional(kind) || continuesConditional(kind); }
constexpr bool hasCondition(DirectiveKind kind) { return startsBranch(kind) && kind != DirectiveKind::Else; }

struct Directive {
  DirectiveKind kind = DirectiveKind::Other;
  const Token* hash = nullptr;
  TokenSpan operands;  // what follows the keyword

  [[nodiscard]] bool opensConditional() const { return hipshift::opensConditional(kind); }
  [[nodiscard]] bool continuesConditional() const { return hipshift::continuesConditional(kind); }
  [[nodiscard]] bool hasCondition() const { return hipshift::hasCondition(kind); }
};

// The tokens strictly between two tokens of one chain.
TokenSpan between(const Token& before, const Token& after);

// The tokens inside the bracket `open`; empty if it has no partner.
TokenSpan inside(const Token& open);

// The brace of `name(...) {`, or null. In a branch that no parse takes, this is all that shows a definition.
const Token* bodyAfter(const Token& name);

// The > or >> that closes the template arguments opened by `less`, or null if it reads as a comparison.
const Token* closingAngle(const Token& less);

// The < that opens the template arguments closed by `greater`, or null.
const Token* openingAngle(const Token& greater);

// Splits at the commas that stand outside brackets and outside template arguments, as in `f<A, B>, 2`.
std::vector<TokenSpan> splitAtCommas(TokenSpan list);

}  // namespace hipshift
