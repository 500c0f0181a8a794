#include "program/chevrons.h"

#include "syntax/defines.h"

namespace hipshift {
namespace {

bool consistsOf(const Token& token, char angle) {
  return token.kind == TokenKind::Punctuation && token.text.find_first_not_of(angle) == std::string_view::npos;
}

// The run of angles that starts at `first`, and how many it holds.
std::pair<TokenSpan, size_t> runOfAngles(const Token& first, char angle) {
  TokenSpan run{&first, &first};
  size_t count = first.text.size();
  for (; consistsOf(*run.last->next, angle) && count < 16; run.last = run.last->next)
    count += run.last->next->text.size();
  return {run, count};
}

}  // namespace

std::optional<Chevrons> chevronsAt(const Token& first) {
  constexpr int kLongestConfiguration = 1000;
  if (!consistsOf(first, '<') || consistsOf(*first.previous, '<') || first.previous->is("operator"))
    return std::nullopt;
  if (first.directive != nullptr && macroAround(first) == nullptr) return std::nullopt;
  const auto [opening, angles] = runOfAngles(first, '<');
  if (angles != 3) return std::nullopt;
  const Token* token = opening.last->next;
  for (int steps = 0; steps < kLongestConfiguration && !token->isEnd() && !token->isOneOf(";", "<<<");
       ++steps, token = token->next) {
    if (token->opensPair()) token = token->partner;
    if (!consistsOf(*token, '>')) continue;
    const auto [closing, count] = runOfAngles(*token, '>');
    if (count >= 3) return Chevrons{opening, closing, count};
    token = closing.last;
  }
  return Chevrons{opening};
}

}  // namespace hipshift
