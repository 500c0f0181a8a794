// Strings are data and stay as they are, even one that holds a kernel for the run-time compiler. So such a kernel is
// right only if it needs no translation.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "rules/rules.h"

namespace hipshift {
namespace {

// Adjacent string literals.
struct Text {
  const Token* first = nullptr;
  std::string value;
};

// Enough of the escapes for the text to be read as tokens.
void appendValue(llvm::StringRef literal, std::string& value) {
  const auto [prefix, rest] = literal.split('"');
  if (prefix.ends_with("R")) {
    value += rest.split('(').second.rsplit(')').first;
    return;
  }
  const llvm::StringRef inner = rest.rsplit('"').first;
  for (size_t at = 0; at < inner.size(); ++at) {
    const bool isEscape = inner[at] == '\\' && at + 1 < inner.size();
    const char next = inner[isEscape ? ++at : at];
    value += isEscape && llvm::StringRef("nrt").contains(next) ? '\n' : next;
  }
}

std::vector<Text> textsOf(const RuleContext& context) {
  std::vector<Text> texts;
  for (const Token& token : context.file().tokens()) {
    if (token.kind != TokenKind::String || !context.isCudaCode(token)) continue;
    if (texts.empty() || token.previous->kind != TokenKind::String) texts.push_back({&token});
    appendValue(token.text, texts.back().value);
  }
  return texts;
}

bool isKernelSource(llvm::StringRef text) {
  const llvm::StringRef rest = text.substr(text.find("__global__"));
  return rest.contains("void") || rest.contains('{');  // unlike prose
}

bool isPtxModule(llvm::StringRef text) {
  return text.contains(".entry") && (text.contains(".param") || text.contains(".target") || text.contains(".visible"));
}

bool needsTranslation(const Token& word, const MappingTable& mappings) {
  if (word.isOneOf("<<", ">>", "<<=", ">>=")) return word.next->kind != TokenKind::Number && !word.next->isEnd();
  if (word.is("__shared__")) return word.previous->is("extern") && !word.next->is("__align__");
  // Volatile memory and atomic loops are how threads wait for each other.
  if (word.isOneOf("asm", "__asm__", "volatile", "atomicCAS", "atomicExch", "reinterpret_cast")) return true;
  // Conversions to a narrow integer differ out of range, and so do these functions for mixed types.
  if (word.isOneOf("char", "short", "int8_t", "uint8_t", "int16_t", "uint16_t", "pow", "llrintf")) return true;
  // A cast to a pointer or to a wide integer, which may pun or be out of range.
  if (word.isOneOf("*", "long") && word.next->isOneOf(")", ">") && !word.next->next->isOneOf(";", ",", "{"))
    return true;
  if (word.kind == TokenKind::HeaderName)
    return mappings.find(indexKey(EntryKind::Header, word.text.substr(1, word.text.size() - 2)), {}) != nullptr;
  const Entry* entry = word.isIdentifier() ? mappings.find(word.text, {}) : nullptr;
  return entry != nullptr && (entry->hip != entry->cuda || (word.text.starts_with("__") && !entry->include.empty()));
}

// A kernel may be put together from several strings.
std::string whatNeedsTranslation(const std::vector<Text>& texts, const MappingTable& mappings) {
  for (const Text& text : texts) {
    const bool mayBeCode = text.value.find_first_of(";{") != std::string::npos || text.value.starts_with('#');
    if (!mayBeCode && !isKernelSource(text.value)) continue;
    const SourceFile source({}, text.value);
    for (const Token& word : source.tokens()) {
      if (needsTranslation(word, mappings)) return std::string(word.text);
    }
  }
  return {};
}

}  // namespace

void findKernelStrings(RuleContext& context) {
  const std::string_view all = context.file().text();
  if (all.find("__global__") == std::string_view::npos && all.find(".entry") == std::string_view::npos) return;
  const std::vector<Text> texts = textsOf(context);
  const std::string advice = "keep the kernel in a .cu file that hipshift translates";
  std::optional<std::string> cause;
  for (const Text& text : texts) {
    if (isPtxModule(text.value)) {
      context.report(*text.first, {"kernel-string", Severity::Error, "this string holds PTX, which HIP cannot load",
                                   "write the kernel in a .cu file, where inline PTX is translated too"});
    }
    if (!isKernelSource(text.value)) continue;
    if (!cause) cause = whatNeedsTranslation(texts, context.mappings());
    if (cause->empty()) {
      context.report(*text.first, {"kernel-string", Severity::Warning,
                                   "this string holds kernel source, which reaches hipRTC untranslated",
                                   advice + ", or check that it is valid HIP as it is"});
    } else {
      context.report(*text.first,
                     {"kernel-string", Severity::Error,
                      fmt::format("this string holds kernel source, which reaches hipRTC untranslated, but its `{}` "
                                  "need not mean the same there",
                                  *cause),
                      advice});
    }
  }
}

}  // namespace hipshift
