// Says what becomes of each request for more shared memory than a target has.
#include <fmt/format.h>

#include <algorithm>

#include "rules/rules.h"
#include "rules/unused_code.h"

namespace hipshift {
namespace {

constexpr size_t kMostKernelsNamed = 4;

int64_t sharedBytesOf(std::string_view target) { return target.starts_with("gfx95") ? 160 * 1024 : 64 * 1024; }

std::string describeTargets(const std::vector<std::string>& targets) {
  std::map<int64_t, std::vector<std::string_view>> bySize;
  for (const std::string& target : targets) bySize[sharedBytesOf(target)].push_back(target);
  std::vector<std::string> parts;
  parts.reserve(bySize.size());
  for (const auto& [bytes, names] : bySize) parts.push_back(fmt::format("{} on {}", bytes, fmt::join(names, ", ")));
  return fmt::format("a block has {}", fmt::join(parts, " and "));
}

std::string describeRequest(const SharedRequest& request, TokenSpan kernel, TokenSpan size, int64_t limit) {
  std::vector<std::string> names(request.kernels.begin(), request.kernels.end());
  if (names.empty()) names.emplace_back(spelling(kernel));
  const size_t count = names.size();
  names.resize(std::min(count, kMostKernelsNamed));
  const std::string takes =
      fmt::format("`{}`{} take{}", fmt::join(names, "`, `"),
                  count > names.size() ? fmt::format(" and {} more", count - names.size()) : "", count == 1 ? "s" : "");
  if (request.takesMaximum) return takes + " as much shared memory as an NVIDIA GPU has";
  if (request.bytes && *request.bytes > limit) {
    return fmt::format("{} {}{} bytes of shared memory{}", takes, count > 1 && !request.hasRunTimeSize ? "up to " : "",
                       *request.bytes, request.hasRunTimeSize ? " or more" : "");
  }
  return fmt::format("{} `{}` bytes of shared memory, which {}", takes, spelling(size),
                     request.hasRunTimeSize ? "only the running program knows" : "the translation cannot work out");
}

void judge(RuleContext& context, const Token& attribute, const Token& open) {
  const auto& targets = context.options().targets;
  const int64_t limit = sharedBytesOf(*std::ranges::min_element(targets, {}, sharedBytesOf));
  const auto found = context.facts().sharedRequests.find(attribute.begin);
  const SharedRequest request = found != context.facts().sharedRequests.end()
                                    ? found->second
                                    : SharedRequest{.obstacle = "the parse of no unit reached this call"};
  const bool isKnown = request.bytes && !request.hasRunTimeSize;
  // So that a refusal is explained, even if a build's flags or the compat headers add to the size.
  context.need(attribute, "hipshift/spill/calls.h");
  if (isKnown && *request.bytes <= limit) return;
  if (found == context.facts().sharedRequests.end() && isUnused(context, attribute)) return;

  const std::vector<TokenSpan> arguments = splitAtCommas(inside(open));
  const TokenSpan kernel = between(open, *attribute.previous);
  const std::string sizes =
      fmt::format("{}, and {}", describeRequest(request, kernel, arguments.back(), limit), describeTargets(targets));
  const Token& call = *open.previous;
  const std::string advice =
      "use smaller tiles or fewer pipeline stages where sharedMemPerBlockOptin is less than the kernel needs";
  if (request.obstacle.empty()) {
    context.report(call, {"shared-memory", Severity::Warning,
                          sizes + "; a launch that does not fit uses global memory instead, and is slower",
                          "for speed, " + advice});
  } else {
    context.report(call, {"shared-memory", request.bytes > limit ? Severity::Error : Severity::Warning,
                          fmt::format("{}; a launch that does not fit fails, since {}", sizes, request.obstacle),
                          "remove that cause, or " + advice});
  }
}

// A twin would find such an array in LDS, and too short.
void checkDeclaration(RuleContext& context, const Token& word) {
  const auto ends = [&](const Token* token) {
    return token->isEnd() || token->isOneOf(";", "{", "}") || token->directive != word.directive;
  };
  TokenSpan declaration{&word, &word};
  while (!ends(declaration.first->previous)) declaration.first = declaration.first->previous;
  while (!ends(declaration.last->next)) declaration.last = declaration.last->next;
  if (!declaration.mentions("extern") || isUnused(context, word)) return;
  const auto seen = context.facts().dynamicShared.lower_bound(declaration.first->begin);
  if (seen != context.facts().dynamicShared.end() && *seen < declaration.last->end && context.translates(word)) return;
  context.report(word, {"shared-memory", Severity::Error,
                        "a kernel of this unit may keep its dynamic shared memory in global memory, and this "
                        "declaration could not be made to follow it",
                        "if no kernel with more shared memory than the GPU's uses it, suppress this finding"});
}

}  // namespace

void findLargeSharedMemory(RuleContext& context) {
  const Summary& summary = context.program().file().summary;
  if (!summary.namesSharedLimit && !(summary.hasDeviceCode && context.facts().spills)) return;
  for (const Token& token : context.file().tokens()) {
    // A macro's declaration is seen where the macro is used.
    if (token.is("__shared__") && token.directive == nullptr && context.facts().spills &&
        !context.branchAt(token).isDead())
      checkDeclaration(context, token);
    if (!isSharedMemoryAttribute(token.text)) continue;
    const Token* open = token.enclosing;
    if (open == nullptr || !open->opensPair() || !open->previous->text.ends_with("SetAttribute")) continue;
    if (context.isCudaCode(token) && !context.branchAt(token).isDead()) judge(context, token, *open);
  }
}

}  // namespace hipshift
