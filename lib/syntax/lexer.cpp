// Fills a SourceFile from Clang's raw lexer.
#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringSwitch.h>
#include <sys/mman.h>

#include <memory>

#include "syntax/source_file.h"

namespace hipshift {
namespace {

const clang::LangOptions& cudaLanguage() {
  static const clang::LangOptions kLanguage = [] {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.CPlusPlus17 = true;
    language.CPlusPlus20 = language.LineComment = language.DollarIdents = language.CUDA = true;
    language.RawStringLiterals = true;
    return language;
  }();
  return kLanguage;
}

TokenKind kindOf(clang::tok::TokenKind kind) {
  namespace tok = clang::tok;
  switch (kind) {
    case tok::raw_identifier: return TokenKind::Identifier;
    case tok::numeric_constant: return TokenKind::Number;
    case tok::unknown: return TokenKind::Unknown;
    default: break;
  }
  if (tok::isStringLiteral(kind)) return TokenKind::String;
  return tok::isLiteral(kind) ? TokenKind::Character : TokenKind::Punctuation;
}

DirectiveKind directiveNamed(std::string_view keyword) {
  return llvm::StringSwitch<DirectiveKind>(keyword)
      .Case("define", DirectiveKind::Define)
      .Cases({"include", "include_next"}, DirectiveKind::Include)
      .Case("undef", DirectiveKind::Undef)
      .Case("if", DirectiveKind::If)
      .Case("ifdef", DirectiveKind::Ifdef)
      .Case("ifndef", DirectiveKind::Ifndef)
      .Case("elif", DirectiveKind::Elif)
      .Case("elifdef", DirectiveKind::Elifdef)
      .Case("elifndef", DirectiveKind::Elifndef)
      .Case("else", DirectiveKind::Else)
      .Case("endif", DirectiveKind::Endif)
      .Case("pragma", DirectiveKind::Pragma)
      .Cases({"error", "warning"}, DirectiveKind::Error)
      .Default(DirectiveKind::Other);
}

std::string withoutContinuations(std::string_view text) {
  std::string joined;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t lineEnd = text[at] == '\\' ? text.find_first_not_of(" \t\r", at + 1) : std::string_view::npos;
    if (lineEnd != std::string_view::npos && text[lineEnd] == '\n') {
      at = lineEnd;
    } else {
      joined += text[at];
    }
  }
  return joined;
}

// Whether a < after these tokens of a directive starts a header's name.
bool expectsHeaderName(std::span<const Token> directive) {
  const size_t count = directive.size();
  if (count == 2) return directiveNamed(directive[1].text) == DirectiveKind::Include;
  return count > 2 && directive[count - 1].is("(") && directive[count - 2].is("__has_include");
}

// Enough for a table such as `1, 2, 3`. Pages that stay unused cost nothing; growing would copy every token.
void reserveTokens(std::vector<Token>& tokens, size_t textBytes) {
  constexpr size_t kMostReserved = size_t{1} << 20;
  tokens.reserve(std::min(textBytes * 2 / 3, kMostReserved));
  // So large a block comes fresh from the kernel each time, and faulting in small pages costs more than lexing.
  constexpr size_t kHugePage = size_t{2} << 20;
  void* start = tokens.data();
  size_t bytes = tokens.capacity() * sizeof(Token);
  if (bytes >= 16 * kHugePage && std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    ::madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
}

// A token is far larger than `1,`, and no rule looks into a table of literals. So from some length on, a table's
// elements are folded into the number before them, whose text then holds them all.
class TableFolder {
 public:
  explicit TableFolder(std::string_view text) : text_(text) {}

  // The next token starts another chain, or follows one.
  void interrupt() { length_ = 0; }

  // Call it after each new token.
  void fold(std::vector<Token>& tokens) {
    const Token& last = tokens.back();
    const bool isData = last.kind == TokenKind::Number || last.kind == TokenKind::Character ||
                        (last.kind == TokenKind::Punctuation && last.isOneOf(",", "-", "+", "{", "}"));
    length_ = isData ? length_ + 1 : 0;
    if (length_ < kShortestFolded || !last.is(",")) return;

    // Finds the comma before the element that has just ended.
    size_t comma = tokens.size() - 2;
    for (int depth = 0; depth > 0 || !tokens[comma].is(","); --comma) {
      depth += static_cast<int>(tokens[comma].is("}")) - static_cast<int>(tokens[comma].is("{"));
      if (depth < 0 || tokens.size() - comma > kLongestElement) return;
    }
    const bool extends = tokens[comma - 1].kind == TokenKind::Number;
    const size_t first = extends ? comma - 1 : comma + 1;
    if (first == tokens.size() - 1) return;
    Token& folded = tokens[first];
    folded.end = tokens[tokens.size() - 2].end;
    folded.kind = TokenKind::Number;
    folded.text = text_.substr(folded.begin, folded.end - folded.begin);
    tokens[first + 1] = last;
    tokens.resize(first + 2);
  }

 private:
  static constexpr size_t kShortestFolded = 4096;
  static constexpr size_t kLongestElement = 64;

  std::string_view text_;
  size_t length_ = 0;  // of the run of such tokens that ends here
};

}  // namespace

void SourceFile::lex() {
  const char* const bytes = text_.c_str();
  clang::Lexer lexer(clang::SourceLocation(), cudaLanguage(), bytes, bytes, bytes + text_.size());
  reserveTokens(tokens_, text_.size());
  std::vector<std::pair<size_t, size_t>> directiveTokens;
  bool inDirective = false;
  TableFolder tables(text_);

  for (clang::Token raw; lexer.LexFromRawLexer(raw), raw.isNot(clang::tok::eof);) {
    Token token;
    token.end = lexer.getCurrentBufferOffset();
    token.begin = token.end - raw.getLength();
    token.kind = kindOf(raw.getKind());
    if (raw.isAtStartOfLine()) {
      if (inDirective) tables.interrupt();
      inDirective = raw.is(clang::tok::hash);
      if (inDirective) directiveTokens.emplace_back(tokens_.size(), tokens_.size());
    }
    if (inDirective && raw.is(clang::tok::less) &&
        expectsHeaderName(std::span(tokens_).subspan(directiveTokens.back().first))) {
      const size_t close = text_.find_first_of(">\n", token.end);
      if (close != std::string::npos && text_[close] == '>') {
        token.end = static_cast<uint32_t>(close + 1);
        token.kind = TokenKind::HeaderName;
        lexer.seek(token.end, /*IsAtStartOfLine=*/false);
      }
    }
    token.text = text(token.range());
    if (raw.needsCleaning()) {
      // Clang counts a continuation directly before a token as part of it.
      while (token.text.starts_with("\\\n") || token.text.starts_with("\\\r\n")) {
        token.begin += static_cast<uint32_t>(token.text.find('\n') + 1);
        token.text = text(token.range());
      }
      token.text = joinedSpellings_.emplace_back(withoutContinuations(token.text));
      if (token.text.empty()) continue;
    }
    tokens_.push_back(token);
    tables.fold(tokens_);
    if (inDirective) directiveTokens.back().second = tokens_.size();
  }

  directives_.reserve(directiveTokens.size());
  for (const auto& [first, end] : directiveTokens) {
    Directive& directive = directives_.emplace_back();
    directive.hash = &tokens_[first];
    if (end - first > 1) directive.kind = directiveNamed(tokens_[first + 1].text);
    if (end - first > 2) directive.operands = {&tokens_[first + 2], &tokens_[end - 1]};
    for (size_t index = first; index < end; ++index) tokens_[index].directive = &directive;
  }
}

}  // namespace hipshift
