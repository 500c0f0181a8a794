#include "ptx/dialect.h"

#include <algorithm>
#include <vector>

#include "ptx/lexer.h"
#include "ptx/text.h"
#include "ptx/types.h"

namespace hipshift::ptx {
namespace {

// With a type, these mark an instruction as PTX whatever its opcode, so that one from a future PTX gets a finding.
constexpr std::string_view kPtxOnlyModifiers =
    "sync aligned async shared global cta cluster gpu sys gl uni proxy sc acq_rel arrive red launch_dependents wait "
    "L1 L2 mask mbarrier_init fence tensormap";

bool isPtxMnemonic(std::string_view word) {
  const std::string_view opcode = takeUntil(word, '.');
  // 32-bit Arm has `vadd.f32 q0, q1, q2` and `vld1.u8`. PTX's video instructions have two or three types.
  const std::vector<std::string_view> modifiers = split(word, '.');
  const auto types = std::ranges::count_if(modifiers, isType);
  if (opcode.starts_with('v') && opcode != "vote") return types >= (opcode.starts_with("vset") ? 2 : 3);
  return types > 0 || std::ranges::any_of(modifiers, [](std::string_view modifier) {
           return isListed(modifier, kPtxOnlyModifiers) || modifier.find("::") != std::string_view::npos;
         });
}

bool startsStatement(const std::vector<Lexeme>& lexemes, std::size_t index) {
  return index == 0 ||
         (lexemes[index - 1].kind == Lexeme::Kind::Symbol && isListed(lexemes[index - 1].text, "; { } :"));
}

}  // namespace

Dialect dialectOf(std::string_view text) {
  const std::vector<Lexeme> lexemes = lex(text);
  if (lexemes.size() == 1) return Dialect::Empty;
  if (std::all_of(lexemes.begin(), lexemes.end() - 1, [](const Lexeme& one) { return one.is("{") || one.is("}"); })) {
    return Dialect::Ptx;
  }
  for (std::size_t index = 0; index + 1 < lexemes.size(); ++index) {
    if (!startsStatement(lexemes, index)) continue;
    const Lexeme& first = lexemes[index];
    if (first.kind == Lexeme::Kind::Directive &&
        (isListed(split(first.text, '.').front(), "reg pragma shared") || isPtxMnemonic(lexemes[index + 1].text))) {
      return Dialect::Ptx;
    }
    // Skips a guard.
    std::size_t at = index;
    if (first.is("@")) at += lexemes[index + 1].is("!") ? 3 : 2;
    if (at + 1 >= lexemes.size() || lexemes[at].kind != Lexeme::Kind::Word) continue;
    const Lexeme& next = lexemes[at + 1];
    if (isPtxMnemonic(lexemes[at].text + (next.kind == Lexeme::Kind::Directive ? next.text : "")) ||
        (isListed(lexemes[at].text, "trap brkpt exit") && next.is(";")) || isListed(lexemes[at].text, "bra pmevent")) {
      return Dialect::Ptx;
    }
  }
  return Dialect::Other;
}

std::string firstMnemonic(std::string_view text) {
  const std::vector<Lexeme> lexemes = lex(text);
  const auto found = std::ranges::find_if(
      lexemes, [](const Lexeme& lexeme) { return lexeme.kind == Lexeme::Kind::Word && isPtxMnemonic(lexeme.text); });
  return found == lexemes.end() ? "asm" : found->text;
}

}  // namespace hipshift::ptx
