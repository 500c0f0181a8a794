#include "rules/names/call_forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace hipshift {
namespace {

std::string substitute(std::string_view pattern, const std::vector<std::string>& arguments) {
  std::string text;
  for (size_t dollar = pattern.find('$'); dollar != std::string_view::npos; dollar = pattern.find('$')) {
    size_t number = 0;
    const char* end = std::from_chars(pattern.data() + dollar + 1, pattern.data() + pattern.size(), number).ptr;
    text.append(pattern.substr(0, dollar)).append(arguments.at(number - 1));
    pattern.remove_prefix(end - pattern.data());
  }
  return text.append(pattern);
}

}  // namespace

const CallForm* callFormAt(const Token& name, const Entry& entry) {
  if (entry.calls.empty() || !name.next->is("(") || !name.next->opensPair() || macroAround(name) == &name)
    return nullptr;
  const auto arguments = splitAtCommas(inside(*name.next));
  if (inside(*name.next).mentions("__VA_ARGS__") || std::ranges::any_of(arguments, &TokenSpan::empty)) return nullptr;
  const auto form = std::ranges::find(entry.calls, static_cast<int>(arguments.size()), &CallForm::count);
  return form == entry.calls.end() ? nullptr : &*form;
}

void rewriteArguments(RuleContext& context, const Token& name, const CallForm& form) {
  if (!form.pass) return;
  const Token& close = *name.next->partner;
  const auto spans = splitAtCommas(inside(*name.next));
  const auto crossesDirective = [](const Token& token) { return token.next != &token + 1; };
  if (std::ranges::any_of(TokenSpan{name.next, close.previous}, crossesDirective)) {
    context.report(
        name, {"edit-conflict", Severity::Error, "this call's arguments must change, but a directive stands among them",
               "put the whole call in each branch", std::string(name.text)});
    return;
  }
  std::vector<std::string> arguments(spans.size());
  std::ranges::transform(spans, arguments.begin(), [&](TokenSpan span) { return context.rewritten(span); });

  const std::vector<std::string>& pass = *form.pass;
  for (size_t index = 0; index < pass.size(); ++index) {
    const std::string text = substitute(pass[index], arguments);
    if (index >= spans.size()) {
      context.insertBefore(close, (index > 0 ? ", " : "") + text);
    } else if (text != arguments[index]) {
      context.replaceWhole(spans[index], text);
    }
  }
  if (pass.size() < spans.size()) {
    const Token* first = spans[pass.size()].first;
    context.replaceWhole({pass.empty() ? first : first->previous, close.previous}, "");
  }
}

void reportUneditedCall(RuleContext& context, const Token& name, const Entry& entry) {
  // A call with another number of arguments needs no edit, and a test of the name calls nothing.
  const bool isWrittenOut = name.next->is("(") && name.next->opensPair() && !inside(*name.next).mentions("__VA_ARGS__");
  if (isWrittenOut || macroAround(name) == &name || (name.directive != nullptr && macroAround(name) == nullptr)) return;
  const auto reorders = [](const CallForm& form) {
    for (size_t index = 0; form.pass && index < form.pass->size(); ++index) {
      const std::string& passed = (*form.pass)[index];
      if (passed.starts_with('$') && passed != fmt::format("${}", index + 1)) return true;
    }
    return false;
  };
  const auto lengthens = [&](const CallForm& form) {
    return form.pass && !form.hip && std::cmp_not_equal(form.pass->size(), form.count) && entry.calls.size() == 1 &&
           (entry.arguments.empty() || form.count == entry.arguments.back());
  };
  if (std::ranges::none_of(entry.calls, reorders) && std::ranges::none_of(entry.calls, lengthens)) return;
  context.report(
      name, {"behaviour-differs", Severity::Error,
             fmt::format("{} takes other arguments in HIP, and its call is not here to be edited", entry.cuda),
             "call it with its arguments written out, in a function of your own if you need a pointer", entry.cuda});
}

void defineCallForms(RuleContext& context, const Token& use, const Entry& entry) {
  const std::string target = entry.hip.value_or("");
  context.need(use, "hipshift/language/call_forms.h");
  context.define(use, entry.cuda + "(...)", fmt::format("HIPSHIFT_CALL({}, {}, __VA_ARGS__)", entry.cuda, target));
  for (const CallForm& form : entry.calls) {
    std::string callee = form.hip.value_or(target);
    if (form.pass) {
      std::vector<std::string> parameters;
      for (int number = 1; number <= form.count; ++number) parameters.push_back(fmt::format("_{}", number));
      const std::string macro = fmt::format("HIPSHIFT_PASS_{}_{}", entry.cuda, form.count);
      context.define(use, fmt::format("{}({})", macro, fmt::join(parameters, ", ")),
                     substitute(fmt::format("{}({})", callee, fmt::join(*form.pass, ", ")), parameters));
      callee = macro;
    }
    context.define(use, fmt::format("HIPSHIFT_FORM_{}_{}", entry.cuda, form.count), "~, " + callee);
  }
}

}  // namespace hipshift
