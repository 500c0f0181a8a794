// Launches keep their syntax. nvcc also reads `<< <` and `>> >` as chevrons, takes braces for a dim3, and lets kernels
// launch kernels.
#include "rules/rules.h"

namespace hipshift {
namespace {

bool consistsOf(const Token& token, char angle) {
  return token.kind == TokenKind::Punctuation && token.text.find_first_not_of(angle) == std::string_view::npos;
}

// The run of angles that starts at `first`, and how many it holds.
std::pair<TokenSpan, size_t> runOfAngles(const Token& first, char angle) {
  TokenSpan run{&first, &first};
  size_t count = first.text.size();
  for (; consistsOf(*run.last->next, angle) && count < 16; run.last = run.last->next)
    count += run.last->next->text.size();
  return {run, count};
}

void respellConfiguration(RuleContext& context, const Token& opening) {
  constexpr int kLongestConfiguration = 1000;
  const Token* token = opening.next;
  for (int steps = 0; steps < kLongestConfiguration && !token->isEnd() && !token->isOneOf(";", "<<<");
       ++steps, token = token->next) {
    if (token->is("{") && token->previous->isOneOf("<<<", "<", "<<", ",")) context.insertBefore(*token, "dim3");
    if (token->opensPair()) token = token->partner;
    if (!consistsOf(*token, '>')) continue;
    const auto [run, count] = runOfAngles(*token, '>');
    if (count >= 3) {
      if (!run.last->is(">>>")) context.replace(run, std::string(count - 3, '>') + (count > 3 ? " >>>" : ">>>"));
      return;
    }
    token = run.last;
  }
}

void reportDeviceLaunch(RuleContext& context, const Token& chevrons) {
  const Scope* function = context.outline().around(chevrons).function;
  if (function == nullptr || !function->head.mentions("__global__", "__device__")) return;
  if (function->head.mentions("__host__") && context.branchAt(chevrons).in(Build::AmdHost) != Truth::No) return;
  context.report(chevrons, {"device-launch", Severity::Error, "AMD GPUs cannot launch a kernel from device code",
                            "launch it from the host, or call its body as a __device__ function"});
}

}  // namespace

void translateLaunches(RuleContext& context) {
  for (const Token& token : context.file().tokens()) {
    if (!consistsOf(token, '<') || consistsOf(*token.previous, '<') || token.previous->is("operator")) continue;
    if (token.directive != nullptr && macroAround(token) == nullptr) continue;
    const auto [run, count] = runOfAngles(token, '<');
    if (count != 3) continue;
    context.replace(run, "<<<");
    respellConfiguration(context, *run.last);
    reportDeviceLaunch(context, token);
  }
}

}  // namespace hipshift
