#include "syntax/source_file.h"

#include <algorithm>

namespace hipshift {

SourceFile::SourceFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
  end_.previous = end_.next = &end_;
  end_.begin = end_.end = static_cast<uint32_t>(text_.size());
  lex();
  link();
}

// Brackets pair within a chain. Each branch of a conditional starts from the brackets that were open at its #if,
// since branches often open the same block in different ways.
void SourceFile::link() {
  struct Chain {
    Token* last = nullptr;
    const Token* open = nullptr;
  };
  struct Conditional {
    const Token* openAtIf = nullptr;
    const Token* openAfterFirstBranch = nullptr;
    bool inFirstBranch = true;
  };
  Chain code;
  Chain directive;
  std::vector<Conditional> conditionals;

  const auto enter = [&](const Directive& entered) {
    directive = {};
    if (entered.opensConditional()) conditionals.push_back({.openAtIf = code.open});
    if (conditionals.empty()) return;
    Conditional& conditional = conditionals.back();
    if (entered.continuesConditional()) {
      if (conditional.inFirstBranch) conditional.openAfterFirstBranch = code.open;
      conditional.inFirstBranch = false;
      code.open = conditional.openAtIf;
    } else if (entered.kind == DirectiveKind::Endif) {
      if (!conditional.inFirstBranch) code.open = conditional.openAfterFirstBranch;
      conditionals.pop_back();
    }
  };
  const auto close = [&](Chain& chain, Token& token, std::string_view opener) {
    const Token* open = chain.open;
    // A brace also ends parentheses that a macro or a typing error left open.
    while (opener == "{" && open != nullptr && !open->is("{")) open = open->enclosing;
    if (open == nullptr || !open->is(opener)) return;
    token.partner = open;
    tokens_[open - tokens_.data()].partner = &token;
    token.enclosing = chain.open = open->enclosing;
  };

  for (Token& token : tokens_) {
    if (token.directive != nullptr && token.directive->hash == &token) enter(*token.directive);
    Chain& chain = token.directive != nullptr ? directive : code;
    token.next = &end_;
    token.previous = chain.last != nullptr ? chain.last : &end_;
    if (chain.last != nullptr) chain.last->next = &token;
    chain.last = &token;
    if (token.directive == nullptr && code_.empty()) code_.first = &token;

    token.enclosing = chain.open;
    if (token.kind != TokenKind::Punctuation) continue;
    switch (token.text[0]) {
      case '(':
      case '[':
      case '{': chain.open = &token; break;
      case ')': close(chain, token, "("); break;
      case ']': close(chain, token, "["); break;
      case '}': close(chain, token, "{"); break;
      default: break;
    }
  }
  code_.last = code.last;
}

uint32_t SourceFile::start() const { return text_.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

std::string_view SourceFile::lineEnd() const {
  const size_t newline = text_.find('\n');
  if (newline == std::string::npos) return text_.find('\r') != std::string::npos ? "\r" : "\n";
  return newline > 0 && text_[newline - 1] == '\r' ? "\r\n" : "\n";
}

const std::vector<uint32_t>& SourceFile::lineStarts() const {
  if (lineStarts_.empty()) {
    lineStarts_.push_back(start());
    const char last = lineEnd().back();
    for (size_t at = text_.find(last); at != std::string::npos; at = text_.find(last, at + 1)) {
      lineStarts_.push_back(static_cast<uint32_t>(at + 1));
    }
  }
  return lineStarts_;
}

Position SourceFile::position(uint32_t offset) const {
  const auto& starts = lineStarts();
  offset = std::max(offset, start());
  const auto line = static_cast<uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
  return {line, offset - starts[line - 1] + 1};
}

std::string_view SourceFile::lineText(uint32_t line) const {
  const auto& starts = lineStarts();
  if (line == 0 || line > starts.size()) return {};
  std::string_view result = text({starts[line - 1], line < starts.size() ? starts[line] - 1 : end_.end});
  if (result.ends_with('\r')) result.remove_suffix(1);
  return result;
}

std::string spelling(TokenSpan span) {
  std::string result;
  for (const Token& token : span) {
    if (&token != span.first && token.previous->end != token.begin) result += ' ';
    result += token.text;
  }
  return result;
}

}  // namespace hipshift
