// Converts the second argument of __launch_bounds__; see <hipshift/language/launch_bounds.h>.
#include <fmt/core.h>

#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr std::string_view kConversion = "HIPSHIFT_WAVES_PER_UNIT";

// HIP's __launch_bounds__ is a macro that counts its arguments, so `Traits<A, B>::threads` needs parentheses.
std::string asMacroArgument(const RuleContext& context, TokenSpan argument) {
  const bool exposesComma = std::ranges::any_of(
      argument, [&](const Token& token) { return token.is(",") && token.enclosing == argument.first->enclosing; });
  return fmt::format(fmt::runtime(exposesComma ? "({})" : "{}"), context.rewritten(argument));
}

}  // namespace

void translateLaunchBounds(RuleContext& context) {
  for (const Token& token : context.file().tokens()) {
    if (!token.is("__launch_bounds__") || macroAround(token) == &token || !context.isCudaCode(token)) continue;
    const TokenSpan all = inside(*token.next);
    const auto arguments = splitAtCommas(all);
    if (arguments.empty() || std::ranges::any_of(arguments, &TokenSpan::empty) || all.mentions(kConversion)) continue;
    const std::string threads = asMacroArgument(context, arguments[0]);
    if (threads != context.rewritten(arguments[0])) context.replaceWhole(arguments[0], threads);
    if (arguments.size() > 2) {
      context.report(token, {"cluster", Severity::Error,
                             "the third argument of __launch_bounds__ sizes a cluster, and AMD GPUs have none",
                             "drop it under #ifdef __HIP_PLATFORM_AMD__", "__launch_bounds__"});
    }
    if (arguments.size() == 2) {
      context.replaceWhole(arguments[1],
                           fmt::format("{}({}, {})", kConversion, threads, asMacroArgument(context, arguments[1])));
      context.need(token, "hipshift/language/launch_bounds.h");
    } else if (all.mentions("__VA_ARGS__")) {
      context.report(token,
                     {"behaviour-differs", Severity::Warning,
                      "a second argument here would count waves per execution unit, not blocks per multiprocessor",
                      "name the macro's two parameters, so that the second can be converted", "__launch_bounds__"});
    }
  }
}

}  // namespace hipshift
