// Defines, undefines and saves the marks of the toolkit's macros wherever CUDA does so with the macros themselves.
#include "rules/names/macro_marks.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "mapping/cuda_macros.h"
#include "rules/names/numbered.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

using Lines = std::vector<std::string>;

// A mark in a port's branch is for the CUDA code beside it.
const Entry* findForCuda(const RuleContext& context, std::string_view name) {
  return context.mappings().find(name, {Dialect::Warp32, context.options().torch, context.options().rocm});
}

std::optional<Entry> entryAt(const RuleContext& context, const Token& at, std::string_view name) {
  const Entry* entry = findForCuda(context, name);
  return entry != nullptr ? std::optional(keepingNumbers(context, at, *entry).value_or(*entry)) : std::nullopt;
}

bool canBeItsOwnMark(const Entry* entry) {
  return entry != nullptr && entry->hip != entry->cuda && entry->kind != EntryKind::Function;
}

// The marks of all macros at one place.
class MarkPlace {
 public:
  MarkPlace(RuleContext& context, const Token& at, bool allowsIncludes)
      : context_(context), at_(at), allowsIncludes_(allowsIncludes) {}

  void add(const std::string& name, const FollowedMacro& macro, MarkCondition condition) {
    const std::optional<Entry> entry = entryAt(context_, at_, name);
    if (entry && !entry->hip) return;
    const std::string guard = condition == MarkCondition::ByRocmsGuard ? macroGroupOf(name)->hipGuard
                              : condition == MarkCondition::UnderNvcc  ? "__HIPCC__"
                                                                       : "";
    Lines& lines = byGuard_[guard];
    const MacroMarks& marks = macro.marks;
    if (entry && marks.needsValue) include(entry->include, lines);
    const bool definesName = marks.servesRedefined && canBeItsOwnMark(entry ? &*entry : nullptr);
    const bool isGuarded = definesName || macro.isUndefined;
    if (isGuarded) {
      lines.push_back(fmt::format("#ifndef {}{}", kOnceGuard, name));
      lines.push_back(fmt::format("#define {}{}", kOnceGuard, name));
    }
    if (definesName) {
      lines.push_back("#undef " + name);
      lines.push_back(fmt::format("#define {} {}", name, valueOf(entry)));
    }
    if (!definesName || marks.servesOthers) lines.push_back(fmt::format("#define {} {}", markOf(name), valueOf(entry)));
    if (isGuarded) lines.emplace_back("#endif");
    for (const Entry* standIn : keptStandIns(context_, marks.standIns)) alias(*standIn, lines);
  }

  void appendTo(Lines& all) const {
    for (const auto& [guard, lines] : byGuard_) {
      if (!guard.empty()) all.push_back("#ifdef " + guard);
      llvm::append_range(all, lines);
      if (!guard.empty()) all.emplace_back("#endif");
    }
  }

  static std::string valueOf(const std::optional<Entry>& entry) { return entry && entry->hip ? *entry->hip : "1"; }

 private:
  void include(const std::string& header, Lines& lines) {
    if (header.empty() || context_.providedAt(header).value_or(UINT32_MAX) <= at_.begin) return;
    if (!allowsIncludes_) return context_.need(at_, header);
    std::string line = fmt::format("#include <{}>", header);
    if (!llvm::is_contained(lines, line)) lines.push_back(std::move(line));
  }

  void alias(const Entry& standIn, Lines& lines) {
    const Entry entry = keepingNumbers(context_, at_, standIn).value_or(standIn);
    if (!entry.hip) return;
    include(entry.include, lines);
    if (entry.hip == entry.cuda) return;
    if (!context_.program().macros(entry.cuda).empty()) lines.push_back("#undef " + entry.cuda);
    lines.push_back(fmt::format("#define {} {}", entry.cuda, *entry.hip));
  }

  RuleContext& context_;
  const Token& at_;
  bool allowsIncludes_;
  std::map<std::string, Lines> byGuard_;
};

void defineMarks(RuleContext& context) {
  const TreeFile& file = context.program().file();
  std::map<uint32_t, MarkPlace> places;
  for (const auto& [name, macro] : file.macroTests.macros) {
    if (macro.isMarkedAlready) continue;
    for (const auto& [index, condition] : macro.marks.places) {
      const bool isAtStart = index == MacroMarks::kAtStart;
      const Token& at = isAtStart ? context.file().tokens().front() : *context.file().directives()[index].operands.last;
      if (!context.translates(at)) continue;
      places.try_emplace(index, context, at, !isAtStart && context.allowsIncludeAfter(*at.directive))
          .first->second.add(name, macro, condition);
    }
  }
  for (const auto& [index, place] : places) {
    place.appendTo(index == MacroMarks::kAtStart ? context.addedLines().before(context.file().tokens().front())
                                                 : context.addedLines().after(context.file().directives()[index]));
  }
}

void mirrorChange(RuleContext& context, const Directive& change) {
  const Token& name = *change.operands.first;
  const auto& macros = context.program().file().macroTests.macros;
  const auto macro = macros.find(name.text);
  if (macro == macros.end() || !macro->second.isChanged() || macro->second.isMarkedAlready ||
      macro->second.isTranslated)
    return;
  const std::optional<Entry> entry = entryAt(context, name, name.text);
  if ((entry && !entry->hip) || isItsOwnMark(macro->second, entry ? &*entry : nullptr)) return;
  Lines& after = context.addedLines().after(change);
  if (change.kind == DirectiveKind::Undef) return after.push_back("#undef " + markOf(name.text));
  // HIP's may be there already, and its headers count on it.
  if (isQualifier(name.text)) {
    context.addedLines().before(*change.hash).push_back(fmt::format("#ifndef {}", name.text));
    after.emplace_back("#endif");
  }
  after.push_back(fmt::format("#define {} {}", markOf(name.text), MarkPlace::valueOf(entry)));
}

// `#pragma push_macro("name")` is repeated for each name that the macro has in the output.
void repeatPragma(RuleContext& context, const Directive& pragma) {
  const Token& verb = *pragma.operands.first;
  if (!verb.isOneOf("push_macro", "pop_macro") || verb.next->next->kind != TokenKind::String) return;
  const std::string_view name = llvm::StringRef(verb.next->next->text).trim('"');
  Lines names;
  if (context.program().file().macroTests.macros.contains(name)) names.push_back(markOf(name));
  const std::optional<Entry> entry = entryAt(context, verb, name);
  if (entry && entry->hip && entry->hip != name && entry->hip->find_first_of(":( ") == std::string::npos)
    names.push_back(*entry->hip);
  for (const std::string& other : names) {
    std::string line = fmt::format("#pragma {}(\"{}\")", verb.text, other);
    if (context.file().text().find(line) == std::string::npos)
      context.addedLines().after(pragma).push_back(std::move(line));
  }
}

}  // namespace

std::string markOf(std::string_view macro) { return fmt::format("{}{}", kIncludedMark, macro); }

bool isItsOwnMark(const FollowedMacro& macro, const Entry* entry) {
  return macro.isRedefined && canBeItsOwnMark(entry);
}

std::vector<const Entry*> keptStandIns(const RuleContext& context, const std::set<std::string>& names) {
  std::vector<const Entry*> entries;
  bool hasNameOfHips = false;
  for (const std::string& name : names) {
    const Entry* entry = findForCuda(context, name);
    if (entry == nullptr) continue;
    const bool isHipsToo = entry->builtin || entry->hip == name;
    hasNameOfHips |= isHipsToo && entry->kind == EntryKind::Type;
    if (!isHipsToo) entries.push_back(entry);
  }
  if (hasNameOfHips && std::ranges::count(entries, EntryKind::Function, &Entry::kind) == 0) entries.clear();
  return entries;
}

void markToolkitMacros(RuleContext& context) {
  if (context.file().tokens().empty()) return;
  defineMarks(context);
  for (const Directive& directive : context.file().directives()) {
    if (directive.operands.empty() || !context.isCudaCode(*directive.hash)) continue;
    if (directive.kind == DirectiveKind::Pragma) repeatPragma(context, directive);
    if (directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Undef)
      mirrorChange(context, directive);
  }
}

}  // namespace hipshift
