// Renames what the mappings know and the user does not own, and reports the CUDA names that must stay.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <ranges>

#include "ast/toolkit_names.h"
#include "rules/names/call_forms.h"
#include "rules/names/entry_findings.h"
#include "rules/names/name_lookup.h"
#include "rules/names/numbered.h"
#include "rules/names/ownership.h"
#include "rules/names/tested_macros.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

using Parts = std::span<const Token* const>;

constexpr size_t kMostQualifiers = 16;

bool holdsNames(const Directive* directive) {
  if (directive == nullptr || directive->hasCondition()) return true;
  if (directive->kind == DirectiveKind::Pragma)
    return !directive->operands.empty() && directive->operands.first->is("unroll");
  return directive->kind == DirectiveKind::Define || directive->kind == DirectiveKind::Undef;
}

bool isKeywordBeforeName(const Token& token) {
  return token.isOneOf("return", "using", "typename", "namespace", "const", "case", "else", "new", "throw", "static",
                       "inline", "typedef", "struct", "class", "constexpr", "extern") ||
         macroAround(token) == &token;
}

class Renamer {
 public:
  explicit Renamer(RuleContext& context)
      : context_(context), mappings_(context.mappings()), lookup_(context), ownership_(context), tests_(context) {}

  void run() {
    const Token* done = nullptr;
    for (const Token& token : context_.file().tokens()) {
      if (!token.isIdentifier() || &token <= done || !holdsNames(token.directive)) continue;
      llvm::SmallVector<const Token*, 4> parts{&token};
      while (!isKeywordBeforeName(token) && parts.size() < kMostQualifiers && parts.back()->next == parts.back() + 1 &&
             parts.back()->next->is("::") && parts.back()->next->next->isIdentifier()) {
        parts.push_back(parts.back()->next->next);
      }
      done = parts.back();
      if (token.text.starts_with("hip")) repeatError(token);
      if (!keepsCudaVersion(token) && tests_.followMark(token)) continue;
      if (token.directive != nullptr && !mappings_.has(token.text) && tests_.answer(token, nullptr)) continue;
      if (parts.size() > 1 || mappings_.mentions(token.text) || mappings_.libraryByPrefix(token.text) != nullptr)
        translate(parts);
    }
    for (const auto& [name, form] : calls_ | std::views::reverse) rewriteArguments(context_, *name, *form);
  }

 private:
  // An earlier translation's hipMallocArray still fails on a GPU without texture units.
  void repeatError(const Token& name) {
    if (!context_.isCudaCode(name)) return;
    const std::vector<std::string> spellings = cudaSpellingsOf(name.text);
    for (const std::string& spelling : llvm::drop_begin(spellings)) {
      const Entry* entry = mappings_.find(spelling, context_.situationAt(name));
      if (entry == nullptr || entry->hip != name.text || entry->severity != Severity::Error) continue;
      noteEntryUse(context_, name, *entry, std::string(name.text));
      return;
    }
  }

  void translate(Parts parts) {
    const Token& first = *parts.front();
    if (!context_.translates(first) || context_.isKept(first) || first.previous->is("##") ||
        parts.back()->next->is("##"))
      return;
    const Token& before = first.previous->is("template") ? *first.previous->previous : *first.previous;
    if (before.isOneOf(".", "->") && !(before.is("->") && startsTrailingReturn(before))) {
      translateMember(first);
      return;
    }
    size_t handled = 0;
    const bool followsTemplate =
        before.is("::") && before.previous->isOneOf(">", ">>") && openingAngle(*before.previous) != nullptr;
    if (!followsTemplate) {
      handled = 1;
      if (const auto match = lookup_.find(parts)) {
        handled = match->length;
        apply(parts, *match);
      } else {
        reportUnknown(first);
      }
    }
    for (const Token* part : parts.subspan(handled)) translateQualified(*part);
  }

  // `auto f() -> cudaError_t {`
  [[nodiscard]] bool startsTrailingReturn(const Token& arrow) const {
    if (!arrow.previous->isOneOf(")", "const", "noexcept", "mutable")) return false;
    const Token& first = *arrow.next;
    const Token* after = &first;
    while (after->isIdentifier() || after->isOneOf("::", "*", "&")) after = after->next;
    const bool isType = first.next->is("::") || (mappings_.has(first.text) &&
                                                 mappings_.entriesFor(first.text).front()->kind == EntryKind::Type);
    return after->is("{") || (after->is(";") && isType);
  }

  void translateMember(const Token& name) {
    const Entry* entry = mappings_.find(indexKey(EntryKind::Member, name.text), context_.situationAt(name));
    if (entry == nullptr || ownership_.isUsersMember(name)) return;
    noteEntryUse(context_, name, *entry, entry->cuda);
    if (entry->hip) context_.replace(name, *entry->hip);
  }

  // `&cudaDeviceProp::warpSize`
  [[nodiscard]] bool isFieldAfterStruct(const Token& name) const {
    const auto isOfKind = [&](const Token& token, EntryKind kind) {
      return mappings_.has(token.text) && mappings_.entriesFor(token.text).front()->kind == kind;
    };
    return isOfKind(*name.previous->previous, EntryKind::Type) &&
           (!mappings_.has(name.text) || isOfKind(name, EntryKind::Variable));
  }

  // A global name after a qualifier: an enumerator after its enum, or a name that the user's namespace re-exports.
  void translateQualified(const Token& name) {
    if (isFieldAfterStruct(name)) return translateMember(name);
    const Entry* entry =
        mappings_.mentions(name.text) ? mappings_.find(name.text, context_.situationAt(name)) : nullptr;
    if (entry == nullptr || entry->kind == EntryKind::Namespace || entry->hip == entry->cuda) return;
    const Token* const part = &name;
    if (reachesGlobal(*name.previous->previous, name)) apply({&part, 1}, {entry, 1});
  }

  [[nodiscard]] bool reachesGlobal(const Token& qualifier, const Token& name) const {
    if (mappings_.has(qualifier.text))
      return mappings_.entriesFor(qualifier.text).front()->kind != EntryKind::Namespace;
    if (!context_.program().aliases(name.text).empty()) return true;
    return mappings_.libraryByPrefix(name.text) != nullptr || name.text.starts_with("__");
  }

  // Where no header defines it, a build's own -D may.
  [[nodiscard]] bool keepsCudaVersion(const Token& use) const {
    if (!use.is("CUDA_VERSION")) return false;
    const TreeFile& file = context_.program().file();
    // Only a condition can do without it, and a macro's body is read where the macro is used.
    if (use.directive == nullptr || use.directive->kind == DirectiveKind::Define)
      return file.cudaVersion.atEnd() == Truth::No && file.includers.empty();
    return file.cudaVersion.at(use.begin) == Truth::No && context_.program().macros(use.text).empty();
  }

  void apply(Parts parts, const NameMatch& match) {
    const Entry& entry = *match.entry;
    const Token& first = *parts.front();
    const Token& last = *parts[match.length - 1];
    // A header that no .cu of the tree includes can still be meant for nvcc, and then a reserved name gives it away.
    const TreeFile& file = context_.program().file();
    if (entry.builtin && !file.isCuda && (!entry.cuda.starts_with("__") || entry.hip == entry.cuda)) return;
    if (keepsCudaVersion(first)) return;
    const bool onlyAddsHeader = entry.hip == entry.cuda && entry.kind == EntryKind::Function;
    if (onlyAddsHeader && entry.builtin && !entry.cuda.starts_with("__") && !last.next->isOneOf("(", "<")) return;
    if (!match.throughAlias && ownership_.isUsersOwn(first, entry)) return;
    if (tests_.answer(first, &entry)) return;
    const std::optional<Entry> numbered = keepingNumbers(context_, last, entry);
    follow(parts, match, numbered ? *numbered : entry);
  }

  void follow(Parts parts, const NameMatch& match, const Entry& entry) {
    const Token& first = *parts.front();
    const Token& last = *parts[match.length - 1];
    const std::string written = joinName(parts, match.length);
    // Testing for a macro that HIP lacks is no fault.
    if (entry.hip || first.directive == nullptr || first.directive->kind == DirectiveKind::Define) {
      noteEntryUse(context_, first, entry, written);
    }
    if (!entry.hip) return;
    if (entry.kind == EntryKind::Namespace && match.length < parts.size()) checkMember(entry, *parts[match.length]);

    std::string target = *entry.hip;
    if (const CallForm* form = callFormAt(last, entry); form != nullptr && !ownership_.isDeclaration(first)) {
      target = form->hip.value_or(target);
      calls_.emplace_back(&last, form);
    } else if (!ownership_.isDeclaration(first)) {
      reportUneditedCall(context_, last, entry);
    }
    // `using namespace cuda::std` shows the standard library's templates too, so a bare `pair<` would be ambiguous.
    const bool hasStandardTwin = match.implied.ends_with("::std") && !match.throughAlias &&
                                 entry.kind == EntryKind::Template && last.next->is("<") &&
                                 !first.previous->isOneOf("struct", "class");
    if (!hasStandardTwin) target = shortened(std::move(target), first, match);
    if (target != written) replaceName(parts.first(match.length), target);
  }

  // Keeps as much of the user's shorthand as still leads to the target.
  [[nodiscard]] std::string shortened(std::string target, const Token& first, const NameMatch& match) const {
    if (match.implied.empty()) return target;
    const std::string implied = lookup_.mappedNamespace(match.implied, context_.situationAt(first));
    if (match.throughAlias && target == implied) {
      // A using-declaration brings in the target's own last name.
      return match.entry->kind == EntryKind::Namespace ? std::string(first.text) : target.substr(target.rfind(':') + 1);
    }
    if (!target.starts_with(implied + "::")) return target;
    return match.throughAlias ? std::string(first.text) + target.substr(implied.size())
                              : target.substr(implied.size() + 2);
  }

  // Part by part where that is possible, since comments or line ends may stand between them.
  void replaceName(Parts parts, const std::string& target) {
    llvm::SmallVector<llvm::StringRef, 4> pieces;
    llvm::StringRef(target).split(pieces, "::");
    if (pieces.size() != parts.size()) {
      context_.replace({parts.front(), parts.back()}, target);
      return;
    }
    for (size_t index = 0; index < parts.size(); ++index) context_.replace(*parts[index], pieces[index].str());
  }

  void checkMember(const Entry& space, const Token& member) {
    if (!space.members || std::ranges::find(*space.members, member.text) != space.members->end()) return;
    const std::string name = fmt::format("{}::{}", space.cuda, member.text);
    if (mappings_.has(name) || isMacroParameter(member) || member.is("template")) return;
    // The program may have added the name to the namespace itself.
    const bool isExtended = ownership_.declaresScope(space.cuda) || context_.dialectAt(member) == Dialect::Amd;
    context_.report(member, {"unmapped-name", isExtended ? Severity::Warning : Severity::Error,
                             fmt::format("{} is not known to exist in {}", name, *space.hip),
                             "guard it with #ifndef __HIP_PLATFORM_AMD__, or map it with --mappings", name});
  }

  void reportUnknown(const Token& name) {
    const Library* library = mappings_.libraryByPrefix(name.text);
    if (library == nullptr || mappings_.has(name.text) || ownership_.isDeclared(name)) return;
    if (name.directive != nullptr && name.directive->kind != DirectiveKind::Define) return;
    // Variables are declared in more ways than tokens show; a call or a type that nobody declares is certain.
    const bool isCall = name.next->is("(") && !name.previous->isOneOf(":", ",");
    const bool isType = name.next->isIdentifier() || name.text.ends_with("_t");
    const bool isMacro = std::ranges::none_of(name.text, llvm::isLower);
    if (!isCall && !isType && !isMacro && !name.previous->isOneOf("(", ",", "=", "==", "!=", "case")) return;
    const bool certain = (isCall || isType) && !context_.program().missesUserHeader() && name.directive == nullptr;
    Report report{"unmapped-name", certain ? Severity::Error : Severity::Warning,
                  fmt::format("{} looks like a name of {}, but has no mapping", name.text, library->name),
                  "map it with --mappings; if a header of yours declares it, give that header's folder with -I",
                  std::string(name.text)};
    certain ? context_.report(name, std::move(report)) : context_.reportOnce(name, std::move(report));
  }

  RuleContext& context_;
  const MappingTable& mappings_;
  NameLookup lookup_;
  Ownership ownership_;
  TestedMacros tests_;
  std::vector<std::pair<const Token*, const CallForm*>> calls_;
};

}  // namespace

void translateNames(RuleContext& context) { Renamer(context).run(); }

}  // namespace hipshift
