// Strings are data and stay as they are, even one that holds a kernel for the run-time compiler.
#include "rules/rules.h"

namespace hipshift {

void findKernelStrings(RuleContext& context) {
  const Token* reportedUpTo = nullptr;
  for (const Token& token : context.file().tokens()) {
    if (token.kind != TokenKind::String || &token <= reportedUpTo || !context.isCudaCode(token)) continue;
    const size_t keyword = token.text.find("__global__");
    if (keyword == std::string_view::npos) continue;
    std::string source(token.text.substr(keyword));
    for (reportedUpTo = &token; reportedUpTo->next->kind == TokenKind::String; reportedUpTo = reportedUpTo->next) {
      source += reportedUpTo->next->text;
    }
    if (source.find("void") == std::string::npos && source.find('{') == std::string::npos) continue;  // prose
    context.report(token,
                   {"kernel-string", Severity::Warning,
                    "this string holds kernel source, which reaches hipRTC untranslated and runs on whole waves",
                    "keep the kernel in a .cu file that hipshift translates, or check that it is valid HIP as it is"});
  }
}

}  // namespace hipshift
