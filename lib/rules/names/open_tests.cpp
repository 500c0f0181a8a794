// Refuses a test of a toolkit's macro that a header which was not found may define; see program/unread_headers.h.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "mapping/cuda_macros.h"
#include "program/predefined_macros.h"
#include "rules/names/macro_marks.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr std::string_view kUnreadMark = "HIPSHIFT_UNREAD_HEADER";
constexpr const char* kCure =
    "include the header that defines it in this file, or give the missing header's folder with -I";

const Directive& openingOf(const SourceFile& file, size_t condition) {
  for (int depth = 0; condition > 0; --condition) {
    const Directive& directive = file.directives()[condition];
    if (directive.opensConditional() && depth-- == 0) break;
    if (directive.kind == DirectiveKind::Endif) ++depth;
  }
  return file.directives()[condition];
}

// A header that brings none of ROCm's brought none of CUDA's.
void refuseAtCompileTime(RuleContext& context, uint32_t condition, const std::string& macro) {
  std::vector<std::string>& lines = context.addedLines().before(*openingOf(context.file(), condition).hash);
  std::vector<std::string> signs = macroGroupOf(macro)->signs;
  if (signs.empty()) signs = macroGroupOf("__HOST_DEFINES_H__")->signs;
  std::string test = fmt::format("#if defined({}) && (defined({})) && !defined({})", kUnreadMark,
                                 llvm::join(signs, ") || defined("), markOf(macro));
  if (llvm::is_contained(lines, test)) return;
  lines.push_back(std::move(test));
  lines.push_back(fmt::format("#error \"a header that hipshift did not find may define {}: {}\"", macro, kCure));
  lines.emplace_back("#endif");
}

}  // namespace

void refuseOpenTests(RuleContext& context) {
  const MacroTests& tests = context.program().file().macroTests;
  for (const uint32_t index : tests.unreadHeaders)
    context.addedLines().after(context.file().directives()[index]).push_back(fmt::format("#define {}", kUnreadMark));
  for (const auto& [index, test] : tests.openTests) {
    const TokenSpan condition = context.file().directives()[index].operands;
    const auto name =
        std::find_if(condition.begin(), condition.end(), [&](const Token& token) { return token.is(test.macro); });
    const Token& at = name != condition.end() ? *name : *condition.first;
    if (!context.isCudaCode(at) || fromCommandLine(test.macro, context.options())) continue;
    std::string message =
        fmt::format("nvcc's branch here depends on whether a header that was not found defines {}", test.macro);
    if (!test.isCertain) {
      refuseAtCompileTime(context, index, test.macro);
      message += "; a build in which it may stops with an #error";
    }
    context.report(
        at, {"behaviour-differs", test.isCertain ? Severity::Error : Severity::Note, message, kCure, test.macro});
  }
}

}  // namespace hipshift
