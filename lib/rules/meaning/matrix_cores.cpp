#include "rules/meaning/matrix_cores.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/rules.h"

namespace hipshift {
namespace {

bool usesMatrixCores(std::string_view target) {
  constexpr std::array kPrefixes{"gfx90a", "gfx942", "gfx950", "gfx11", "gfx120", "gfx12-generic"};
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) { return target.starts_with(prefix); });
}

// `nvcuda::wmma`, or after `using namespace nvcuda`, either `wmma::mma_sync` or `using namespace wmma;`.
bool namesWmma(const Token& token) {
  if (!token.is("wmma")) return false;
  return (token.previous->is("::") && token.previous->previous->is("nvcuda")) ||
         (token.next->is("::") && token.next->next->is("mma_sync")) ||
         (token.previous->is("namespace") && token.next->is(";"));
}

}  // namespace

void notePortableProduct(RuleContext& context, const Token& product) {
  std::vector<std::string> targets = context.options().targets;
  std::erase_if(targets, usesMatrixCores);
  if (targets.empty()) return;
  context.reportOnce(product, {"portable-mma", Severity::Note,
                               fmt::format("on {}, matrix products use ordinary arithmetic and no matrix cores",
                                           fmt::join(targets, " and ")),
                               "the results are right; where speed matters, give this target a kernel of its own"});
}

void findPortableWmma(RuleContext& context) {
  if (std::ranges::all_of(context.options().targets, usesMatrixCores)) return;
  for (const Token& token : context.file().tokens()) {
    if (namesWmma(token) && context.isCudaCode(token)) notePortableProduct(context, token);
  }
}

}  // namespace hipshift
