// A program adds its specialisations to cuda::std by opening that namespace. In the output, the type traits are the
// standard library's own, and the other templates live where <hipshift/cuda/std.h> puts them.
#include <algorithm>

#include "rules/rules.h"

namespace hipshift {

void redirectReopenedLibrary(RuleContext& context) {
  for (const Token& keyword : context.file().code()) {
    const Token& outer = *keyword.next;
    if (!keyword.is("namespace") || !outer.is("cuda") || keyword.enclosing != nullptr || !context.isCudaCode(keyword))
      continue;
    const bool isNested = outer.next->is("{") && outer.next->next->is("namespace");
    const Token& inner = isNested ? *outer.next->next->next : *outer.next->next;
    const Token& body = *inner.next;
    if (!(isNested || outer.next->is("::")) || !inner.is("std") || !body.is("{") || body.partner == nullptr) continue;
    if (isNested && body.partner->next != outer.next->partner) continue;
    context.keep(outer);
    context.need(keyword, "hipshift/cuda/std.h");
    const auto isTrait = [](const Token& name) { return name.previous->is("struct") && name.text.starts_with("is_"); };
    if (std::ranges::none_of(inside(body), isTrait)) {
      context.replace(outer, "cuda::hipshift_provided");
    } else if (isNested) {
      context.replace({&keyword, &outer}, "extern \"C++\"");
    } else {
      context.replace({&outer, &inner}, "std");
    }
  }
}

}  // namespace hipshift
