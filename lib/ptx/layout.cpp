#include "ptx/layout.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "ptx/program.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

constexpr std::size_t kWidth = 100;
constexpr std::size_t kMostIndentation = 80;

struct Line {
  std::string code;
  std::string comments;
  std::string_view end;
};

// Follows the old text line by line.
class OldLines {
 public:
  void addToken(std::string_view text) {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
      lines_.back().end = at > 0 && text[at - 1] == '\r' ? "\r\n" : "\n";
      lines_.emplace_back();
    }
  }

  // White space, line continuations and comments.
  void addGap(std::string_view text) {
    while (!text.empty()) {
      const bool isBlock = text.starts_with("/*");
      std::size_t length = std::min(text.find('/', 1), text.size());
      if (isBlock || text.starts_with("//")) {
        const std::size_t end = std::min(text.find(isBlock ? "*/" : "\n", 2), text.size());
        lines_.back().comments += " " + comment(text.substr(2, end - 2));
        length = std::min(end + (isBlock ? 2 : 1), text.size());
      }
      addToken(text.substr(0, length));
      text.remove_prefix(length);
    }
  }

  std::vector<Line> take() { return std::move(lines_); }

 private:
  std::vector<Line> lines_ = std::vector<Line>(1);
};

std::vector<Line> oldLines(const SourceFile& file, TokenSpan old) {
  OldLines lines;
  for (const Token& token : old) {
    lines.addToken(file.text(token.range()));
    if (&token != old.last) lines.addGap(file.text({token.end, token.next->begin}));
  }
  return lines.take();
}

std::size_t endOfLiteral(std::string_view code, std::size_t open) {
  std::size_t at = open + 1;
  while (at < code.size() && code[at] != code[open]) at += code[at] == '\\' ? 2 : 1;
  return at;
}

// The space at which to break a long line, or 0: after its PTX comment, else as late and as far outside as can be.
std::size_t breakPoint(std::string_view code) {
  std::size_t best = 0;
  int bestDepth = 0;
  int depth = 0;
  for (std::size_t at = 0; at + 1 < code.size() && (at <= kWidth || best == 0); ++at) {
    const char c = code[at];
    if (code.substr(at, 2) == "/*") {
      const std::size_t end = code.find("*/ ", at);
      return end == std::string_view::npos ? best : end + 2;
    }
    if (c == '"' || (c == '\'' && (at == 0 || !isNameCharacter(code[at - 1])))) at = endOfLiteral(code, at);
    depth += static_cast<int>(c == '(' || c == '{' || c == '[') - static_cast<int>(c == ')' || c == '}' || c == ']');
    const bool possible = c == ' ' && at > 0 && (code[at - 1] == ',' || code[at - 1] == ';' || code[at - 1] == '=');
    if (possible && (best < kWidth / 3 || depth <= bestDepth)) {
      best = at;
      bestDepth = depth;
    }
  }
  return best;
}

void place(const std::vector<std::string>& parts, std::vector<Line>& lines) {
  if (parts.size() >= lines.size()) {
    for (std::size_t index = 0; index < parts.size(); ++index) {
      std::string& code = lines[index * lines.size() / parts.size()].code;
      const std::string& part = parts[index];
      code += code.empty() ? part : " " + part.substr(part.find_first_not_of(' '));
    }
    return;
  }
  std::size_t spare = lines.size() - parts.size();
  auto line = lines.begin();
  for (std::string_view rest : parts) {
    const std::string nesting(rest.find_first_not_of(' '), ' ');
    for (std::string hanging; !rest.empty(); ++line) {
      const std::size_t at = spare > 0 && rest.size() > kWidth ? breakPoint(rest) : 0;
      const std::string_view front = at == 0 ? rest : rest.substr(0, at);
      line->code = hanging + std::string(front);
      rest.remove_prefix(std::min(rest.size(), front.size() + 1));
      if (at != 0) --spare;
      hanging = nesting + (front.ends_with("*/") ? "" : "    ");
    }
  }
}

std::string_view indentation(const SourceFile& file, const Token& token) {
  const std::string_view line = file.lineText(file.position(token.begin).line).substr(0, kMostIndentation);
  return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace

std::string layOut(const SourceFile& file, TokenSpan old, const std::vector<std::string>& parts) {
  std::vector<Line> lines = oldLines(file, old);
  place(parts, lines);
  const std::string_view indent = lines.size() > 1 ? indentation(file, *old.first) : "";
  const bool inMacro = old.first->directive != nullptr;
  std::string text;
  for (const Line& line : lines) {
    const std::string content =
        line.code.empty() && !line.comments.empty() ? line.comments.substr(1) : line.code + line.comments;
    if (&line != &lines.front() && !content.empty()) text += indent;
    text += content;
    if (inMacro && !line.end.empty()) text += " \\";
    text += line.end;
  }
  return text;
}

}  // namespace hipshift::ptx
