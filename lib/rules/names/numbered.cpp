// The enumerations that ROCm numbers differently keep CUDA's names and numbers, and so do the calls that convert them.
// Then no use of a member needs an edit, not even one in a library that hipshift cannot read.
#include "rules/names/numbered.h"

#include <fmt/core.h>

#include "mapping/numbered_names.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

bool isShared(const RuleContext& context, const NumberedName& name) {
  return context.program().file().numbering.shares(name.family);
}

// Not an overload of the user's, which has C++'s linkage.
bool definesLibrarysFunction(const RuleContext& context, const Token& name) {
  if (!name.next->is("(") || !name.next->opensPair() || !name.next->partner->next->is("{")) return false;
  if (name.enclosing != nullptr) return name.enclosing->previous->is("\"C\"");
  const Token* first = &name;
  while (first->previous->isIdentifier()) first = first->previous;
  return first->previous->is("\"C\"") || context.program().file().path.ends_with(".c");
}

}  // namespace

std::optional<Entry> keepingNumbers(const RuleContext& context, const Token& use, const Entry& entry) {
  const NumberedName* name = numberedName(entry.cuda);
  if (name == nullptr || isShared(context, *name) || isInClosedCall(use)) return std::nullopt;
  std::optional<Entry> kept = numberedEntry(entry);
  // At the top of the file it would also stand in builds that leave the library out.
  if (kept && (context.program().file().numbering.included & name->library) != 0) kept->include.clear();
  return kept;
}

void findReplacedLibraryCalls(RuleContext& context) {
  for (const NumberedUse& use : context.program().file().summary.numberedUses) {
    const Token& token = context.tokenAt(use.offset);
    const NumberedName* name = numberedName(token.text);
    if (name == nullptr || name->cuda != token.text || !context.isCudaCode(token)) continue;
    if (name->role == NumberedName::Role::Function && name->hip != "-" && !isShared(context, *name) &&
        definesLibrarysFunction(context, token)) {
      context.report(token, {"unmapped-name", Severity::Error,
                             fmt::format("the program defines {} in place of the library, and so does the output, to "
                                         "convert its enumerations",
                                         token.text),
                             fmt::format("define {} in an AMD branch instead", name->hip), std::string(token.text)});
    }
  }
}

}  // namespace hipshift
