#include "ptx/parser.h"

#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <utility>

#include "ptx/lexer.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

// Bounds the depth of an operand's tree, and with it every recursion over one.
constexpr int kMostTermsInOperand = 300;
constexpr std::uint64_t kMostRegistersInRange = 4096;

// Loosest first.
constexpr std::array<std::string_view, 10> kBinaryOperators = {"||",    "&&",        "|",     "^",   "&",
                                                               "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

std::optional<std::uint64_t> digitsValue(std::string_view digits, int base) {
  std::uint64_t value = 0;
  const auto [end, error] =
      std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value, base);
  if (error != std::errc() || end != std::to_address(digits.end())) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> integerValue(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) return digitsValue(text.substr(2), 16);
  if (text.starts_with("0b") || text.starts_with("0B")) return digitsValue(text.substr(2), 2);
  return digitsValue(text, text.starts_with('0') ? 8 : 10);
}

Operand leaf(Operand::Kind kind, std::string text = {}) {
  Operand operand;
  operand.kind = kind;
  operand.text = std::move(text);
  return operand;
}

Operand parent(Operand::Kind kind, std::string text, Operand first) {
  Operand operand = leaf(kind, std::move(text));
  operand.elements.push_back(std::move(first));
  return operand;
}

Operand number(const std::string& text) {
  std::string_view digits = text;
  const bool isUnsigned = digits.ends_with('U') || digits.ends_with('u');
  if (isUnsigned) digits.remove_suffix(1);
  if (const auto value = integerValue(digits)) {
    const bool large = *value > static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    return leaf(Operand::Kind::Integer, std::string(digits) + (isUnsigned || large ? "U" : ""));
  }
  const std::string prefix = text.substr(0, 2);
  if (((isListed(prefix, "0f 0F") && text.size() == 10) || (isListed(prefix, "0d 0D") && text.size() == 18)) &&
      digitsValue(text.substr(2), 16)) {
    return leaf(Operand::Kind::FloatBits, text.substr(2));
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || text.find_first_of(".eE") == std::string::npos) {
    throw Refusal("`" + text + "` is not a PTX number");
  }
  return leaf(Operand::Kind::Decimal, text);
}

class Parser {
 public:
  explicit Parser(std::string_view text) : lexemes_(lex(text)) {}

  Program program() {
    Program statements;
    while (current().kind != Lexeme::Kind::End) {
      if (accept(";") || skipHint()) continue;
      const std::size_t begin = position_;
      Statement& added = statements.emplace_back(statement());
      added.text = spell(lexemes_, begin, position_);
    }
    return statements;
  }

 private:
  const Lexeme& current() const { return lexemes_[position_]; }

  bool accept(std::string_view symbol) {
    if (!current().is(symbol)) return false;
    ++position_;
    return true;
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    const std::string found =
        current().kind == Lexeme::Kind::End ? "the end" : "`" + spell(lexemes_, position_, position_ + 1) + "`";
    throw Refusal("expected " + std::string(wanted) + " but found " + found);
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) fail("`" + std::string(symbol) + "`");
  }

  const std::string& expect(Lexeme::Kind kind, std::string_view wanted) {
    if (current().kind != kind) fail(wanted);
    return lexemes_[position_++].text;
  }

  // `.pragma "nounroll";` only advises NVIDIA's assembler.
  bool skipHint() {
    if (current().kind != Lexeme::Kind::Directive || current().text != ".pragma") return false;
    ++position_;
    do {
      expect(Lexeme::Kind::String, "a string");
    } while (accept(","));
    return true;
  }

  // The parts of `ld.global .u32` or `.reg.b32`.
  std::vector<std::string> dottedNames() {
    std::vector<std::string> names;
    do {
      for (const std::string_view name : split(lexemes_[position_++].text, '.')) names.emplace_back(name);
    } while (current().kind == Lexeme::Kind::Directive);
    return names;
  }

  Statement statement() {
    if (accept("{")) return {BlockStart{}, {}};
    if (accept("}")) return {BlockEnd{}, {}};
    if (current().kind == Lexeme::Kind::Directive) return {declaration(), {}};
    if (current().kind == Lexeme::Kind::Word && lexemes_[position_ + 1].is(":")) {
      position_ += 2;
      return {Label{lexemes_[position_ - 2].text}, {}};
    }
    return {instruction(), {}};
  }

  Declaration declaration() {
    Declaration result;
    result.modifiers = dottedNames();
    if (result.modifiers.front() != "reg") throw Refusal("`." + result.modifiers.front() + "` is not supported");
    result.modifiers.erase(result.modifiers.begin());
    do {
      Declaration::Register& added = result.registers.emplace_back();
      added.name = expect(Lexeme::Kind::Word, "a register's name");
      if (accept("<")) {
        const auto count = integerValue(expect(Lexeme::Kind::Number, "a count"));
        if (!count || *count == 0 || *count > kMostRegistersInRange) throw Refusal("the register count is not usable");
        added.count = static_cast<unsigned>(*count);
        expect(">");
      }
    } while (accept(","));
    expect(";");
    return result;
  }

  Instruction instruction() {
    Instruction result;
    if (accept("@")) {
      terms_ = 0;
      result.guard = unary();
    }
    if (current().kind != Lexeme::Kind::Word) fail("an instruction");
    result.modifiers = dottedNames();
    result.opcode = result.modifiers.front();
    result.modifiers.erase(result.modifiers.begin());
    if (accept(";")) return result;
    do {
      terms_ = 0;
      result.operands.push_back(expression());
    } while (accept(","));
    expect(";");
    if (Operand& first = result.operands.front(); first.kind == Operand::Kind::Expression && first.text == "|") {
      first.kind = Operand::Kind::Pair;
    }
    return result;
  }

  Operand expression() {
    Operand condition = binary(0);
    if (!accept("?")) return condition;
    Operand choice = parent(Operand::Kind::Expression, "?", std::move(condition));
    choice.elements.push_back(expression());
    expect(":");
    choice.elements.push_back(expression());
    return choice;
  }

  // An expression whose operators bind at least as tightly as kBinaryOperators[loosest].
  Operand binary(std::size_t loosest) {
    Operand left = unary();
    while (current().kind == Lexeme::Kind::Symbol) {
      std::size_t level = loosest;
      while (level < kBinaryOperators.size() && !isListed(current().text, kBinaryOperators[level])) ++level;
      if (level == kBinaryOperators.size()) break;
      left = parent(Operand::Kind::Expression, lexemes_[position_++].text, std::move(left));
      left.elements.push_back(binary(level + 1));
    }
    return left;
  }

  Operand unary() {
    if (++terms_ > kMostTermsInOperand) throw Refusal("an operand is too long");
    if (accept("+")) return unary();
    for (const char* sign : {"-", "!", "~"}) {
      if (accept(sign)) return parent(Operand::Kind::Expression, sign, unary());
    }
    if (accept("{")) return list(Operand::Kind::Vector, "}");
    if (accept("[")) return list(Operand::Kind::Address, "]");
    if (accept("(")) {
      Operand inner = expression();
      expect(")");
      return inner;
    }
    if (current().kind == Lexeme::Kind::Number) return number(lexemes_[position_++].text);
    return current().kind == Lexeme::Kind::Argument ? argument() : name();
  }

  Operand list(Operand::Kind kind, std::string_view closer) {
    Operand result = leaf(kind);
    do {
      result.elements.push_back(expression());
    } while (accept(","));
    expect(closer);
    return result;
  }

  Operand argument() {
    Operand result = leaf(Operand::Kind::Argument, "%" + current().text);
    result.argument = digitsValue(lexemes_[position_++].text, 10).value_or(std::numeric_limits<std::size_t>::max());
    if (current().kind == Lexeme::Kind::Directive) result.selector = lexemes_[position_++].text.substr(1);
    return result;
  }

  Operand name() {
    std::string_view word = expect(Lexeme::Kind::Word, "an operand");
    if (word == "_") return leaf(Operand::Kind::Sink, "_");
    if (word == "WARP_SZ") return leaf(Operand::Kind::Integer, "32");
    Operand result = leaf(Operand::Kind::Name, std::string(takeUntil(word, '.')));
    result.selector = word;
    return result;
  }

  std::vector<Lexeme> lexemes_;
  std::size_t position_ = 0;
  int terms_ = 0;
};

}  // namespace

Program parse(std::string_view text) { return Parser(text).program(); }

}  // namespace hipshift::ptx
