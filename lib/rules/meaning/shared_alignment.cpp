// nvcc starts dynamic shared memory at a multiple of 16 bytes, so programs declare it as bytes and carve it up. Clang
// would put it right behind the kernel's last static variable.
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr unsigned kAlignment = 16;

// `__align__(16)`, `alignas(128)` or `aligned(1024)`
bool alignsEnough(const Token& word) {
  unsigned bytes = 0;
  return word.isOneOf("__align__", "alignas", "aligned", "__builtin_align__") && word.next->is("(") &&
         !llvm::StringRef(word.next->next->text).getAsInteger(0, bytes) && bytes >= kAlignment;
}

// Up to the semicolons or braces on either side.
TokenSpan declarationAround(const Token& word) {
  TokenSpan span{&word, &word};
  const auto ends = [](const Token* token) { return token->isEnd() || token->isOneOf(";", "{", "}"); };
  while (!ends(span.first->previous)) span.first = span.first->previous;
  while (!ends(span.last->next)) span.last = span.last->next;
  return span;
}

}  // namespace

void alignDynamicSharedMemory(RuleContext& context) {
  if (!context.program().file().summary.hasDeviceCode) return;
  for (const Token& token : context.file().tokens()) {
    if (!token.is("__shared__") || !context.isCudaCode(token)) continue;
    const TokenSpan declaration = declarationAround(token);
    if (!declaration.mentions("extern") || std::ranges::any_of(declaration, alignsEnough)) continue;
    // An alignas is moved to the front, across __shared__.
    const bool hasAlignas = token.next->is("alignas") && token.next->next->opensPair();
    context.insertAfter(hasAlignas ? *token.next->next->partner : token, " __attribute__((aligned(16)))");
  }
}

}  // namespace hipshift
