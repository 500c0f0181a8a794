#include "tree/source_text.h"

#include <fmt/core.h>

#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

constexpr uint64_t kLargestFileMegabytes = 32;
constexpr size_t kDeepestNesting = 1024;  // four times what Clang compiles unasked

SourceText refuse(std::string code, std::string message, std::string nextStep) {
  return {.problem = Report{std::move(code), Severity::Error, std::move(message), std::move(nextStep)}};
}

// In Shift-JIS and GBK a character's second byte can be a backslash, which joins the next line to a comment.
std::optional<Report> findFalseContinuation(std::string_view text) {
  for (size_t at = text.find('\\', 1); at != std::string_view::npos; at = text.find('\\', at + 1)) {
    const std::string_view after = text.substr(at + 1);
    if (static_cast<unsigned char>(text[at - 1]) < 0x81 || !(after.starts_with('\n') || after.starts_with("\r\n")))
      continue;
    const size_t lineStart = text.rfind('\n', at) + 1;
    const std::string_view line = text.substr(lineStart, at - lineStart);
    if (line.find("//") == std::string_view::npos || asValidUtf8(line) == line) continue;
    return Report{"encoding", Severity::Warning,
                  fmt::format("the comment on line {} ends in a character whose last byte is a backslash, so the next "
                              "line is read as part of it",
                              std::count(text.begin(), text.begin() + at, '\n') + 1),
                  "save the file as UTF-8, or add a full stop to that comment"};
  }
  return std::nullopt;
}

// At the end of a string, such a byte escapes the closing quote, and code and strings change places from there on.
std::optional<uint32_t> findFalseEscape(const std::string& text) {
  const auto hasSuspect = [](std::string_view line) {
    const auto isSuspect = [](unsigned char first, char second) { return first >= 0x81 && second == '\\'; };
    return std::ranges::adjacent_find(line, isSuspect) != line.end() && asValidUtf8(line) != line;
  };
  if (text.find("\\\"") == std::string::npos || !hasSuspect(text)) return std::nullopt;
  const SourceFile file({}, text);
  for (const Token& token : file.tokens()) {
    const bool isUnclosed = token.kind == TokenKind::Unknown && token.text.find('"') != std::string_view::npos;
    const uint32_t line = isUnclosed ? file.position(token.begin).line : 0;
    if (isUnclosed && hasSuspect(file.lineText(line))) return line;
  }
  return std::nullopt;
}

}  // namespace

SourceText readSource(const std::string& path, const Request& request) {
  if (const auto replaced = request.replacements.find(path); replaced != request.replacements.end()) {
    return {fmt::format("#include \"{}\"\n", relativePath(replaced->second, parentOf(path)))};
  }
  if (const auto stamp = stampOf(path); stamp && stamp->size > kLargestFileMegabytes << 20) {
    return refuse("limit-exceeded", fmt::format("this file is larger than {} MB", kLargestFileMegabytes),
                  "exclude it, or split it");
  }
  SourceText source;
  try {
    source.text = readFile(path);
  } catch (const Error& error) {
    return refuse("unreadable-file", error.what(), "repair it, or leave it out with --exclude");
  }
  if (looksLikeUtf16(source.text)) {
    auto converted = utf16ToUtf8(source.text);
    if (!converted || converted->find('\0') != std::string::npos)
      return refuse("encoding", "this file starts as UTF-16 but is not", "save it as UTF-8");
    return {std::move(*converted),
            Report{"encoding", Severity::Note, "this file is UTF-16, which Clang cannot read; its output is UTF-8",
                   "nothing is needed"}};
  }
  if (const auto line = findFalseEscape(source.text)) {
    return refuse(
        "encoding",
        fmt::format("a string on line {} has no end: one of its characters ends in the byte of a backslash, as "
                    "in Shift-JIS or GBK",
                    *line),
        "save the file as UTF-8");
  }
  source.problem = findFalseContinuation(source.text);
  return source;
}

std::optional<Report> findDeepNesting(const SourceFile& file) {
  const auto tooDeep = [&](const Token& token, std::string_view what) {
    return Report{
        "limit-exceeded", Severity::Error,
        fmt::format("{} nest more than {} deep on line {}", what, kDeepestNesting, file.position(token.begin).line),
        "exclude the file, or flatten it"};
  };
  size_t conditionals = 0;
  for (const Directive& directive : file.directives()) {
    if (directive.opensConditional() && ++conditionals > kDeepestNesting)
      return tooDeep(*directive.hash, "conditionals");
    if (directive.kind == DirectiveKind::Endif && conditionals > 0) --conditionals;
  }
  const auto tokens = file.tokens();
  std::vector<uint16_t> depths(tokens.size());  // of the brackets that are open
  for (const Token& token : tokens) {
    if (!token.isOneOf("(", "[", "{")) continue;
    const size_t depth = 1 + (token.enclosing != nullptr ? depths[token.enclosing - tokens.data()] : 0);
    if (depth > kDeepestNesting) return tooDeep(token, "brackets");
    depths[&token - tokens.data()] = depth;
  }
  return std::nullopt;
}

}  // namespace hipshift
