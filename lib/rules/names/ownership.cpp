#include "rules/names/ownership.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace hipshift {
namespace {

bool isPlainName(std::string_view text) {
  return std::ranges::all_of(text, [](char character) { return llvm::isAlnum(character) || character == '_'; });
}

bool isOverloadable(const Entry& entry) {
  return entry.builtin && entry.kind == EntryKind::Function && entry.hip && isPlainName(*entry.hip);
}

// An existing port's stand-in for a CUDA name, as in `#define cudaMalloc hipMalloc`, keeps its uses if every AMD build
// has it. It cannot know about 32-lane warps, though.
bool shimHides(const Branch& branch, const Entry& entry) {
  const bool keepsWidth = entry.dialects == static_cast<uint8_t>(Dialect::Warp32) ||
                          entry.kind == EntryKind::Namespace ||
                          (entry.hip && entry.hip->starts_with("hipshift") && entry.kind == EntryKind::Function);
  return !entry.hip || (branch.in(Build::AnyAmd) == Truth::Yes && !keepsWidth);
}

}  // namespace

// Whether a declaration of this name can be renamed like its uses.
bool Ownership::followsRenaming(const Entry& entry) const {
  const bool isVendors = entry.cuda.starts_with("__") || context_.mappings().libraryByPrefix(entry.cuda) != nullptr ||
                         llvm::StringRef(entry.cuda).starts_with_insensitive("cu") || entry.cuda.starts_with("nccl");
  return isVendors && entry.hip && *entry.hip != entry.cuda && isPlainName(*entry.hip);
}

bool Ownership::macroHides(std::string_view name, const Entry& entry) const {
  return std::ranges::any_of(context_.program().macros(name), [&](const MacroDefinition& definition) {
    if (definition.branch.isDead()) return false;
    if (definition.branch.isAmdOnly()) return shimHides(definition.branch, entry);
    // Builds that skip such a macro need the header, and it does no harm to those that have it.
    const bool onlyAddsHeader =
        name == "min" || name == "max" || (entry.hip == name && entry.include.starts_with("hipshift/torch/"));
    if (onlyAddsHeader && definition.branch.in(Build::AnyAmd) != Truth::Yes) return false;
    const bool renames = definition.macro->body == entry.hip || definition.macro->body.starts_with("HIPSHIFT_CALL(");
    return !followsRenaming(entry) || (renames && definition.branch.in(Build::AnyAmd) == Truth::Yes);
  });
}

bool Ownership::includesLibrary(const Library& library) const {
  const std::set<std::string_view>& libraries = context_.program().libraries();
  const auto isTorch = [](llvm::StringRef name) { return name.contains_insensitive("torch"); };
  // Every library brings the runtime, and PyTorch brings most libraries.
  const bool isRuntime = llvm::StringRef(library.name).contains_insensitive("runtime");
  return libraries.contains(library.name) || (isRuntime && !libraries.empty()) ||
         std::ranges::any_of(libraries, isTorch);
}

bool Ownership::declaresScope(std::string_view name) const {
  return std::ranges::any_of(context_.program().declarations(name), [](const Visible<PossibleDeclaration>& declared) {
    return declared.item->namesScope && declared.item->isOutermost && !declared.branch.isDead() &&
           !declared.branch.isAmdOnly();
  });
}

std::vector<const OwnName*> Ownership::ownNames(std::string_view name) {
  const std::set<OwnName>& all = context_.factsEvenOfHostCode().ownNames;
  std::vector<const OwnName*> found;
  for (auto own = all.lower_bound({std::string(name), Home::Local}); own != all.end() && own->name == name; ++own)
    found.push_back(&*own);
  return found;
}

bool Ownership::globalHides(std::string_view name, const Entry& entry) {
  const auto& declarations = context_.program().declarations(name);
  if (declarations.empty() || isOverloadable(entry)) return false;
  const auto [known, isNew] = globalHides_.try_emplace(&entry);
  if (!isNew) return known->second;
  const auto isHidingShim = [&](const Visible<PossibleDeclaration>& declared) {
    return declared.item->isOutermost && declared.branch.isAmdOnly() && shimHides(declared.branch, entry);
  };
  if (std::ranges::any_of(declarations, isHidingShim)) return known->second = true;
  if (entry.kind == EntryKind::Namespace)
    return known->second = declaresScope(name) && (!entry.hip || !includesLibrary(*entry.library));
  return known->second = std::ranges::any_of(ownNames(name), [&](const OwnName* own) {
           // `struct cublasContext;` announces the library's type, even where HIP has none.
           const bool announces = own->isOpaque && !entry.hip && entry.kind == EntryKind::Type &&
                                  context_.mappings().libraryByPrefix(name) != nullptr;
           return own->home == Home::Global && !announces &&
                  (!followsRenaming(entry) || (!own->mayRestate && !includesLibrary(*entry.library)));
         });
}

const PossibleDeclaration* Ownership::possibleDeclarationAt(const Token& name) const {
  const auto& all = context_.program().file().summary.declarations;
  const auto found = std::ranges::lower_bound(all, name.begin, {}, &PossibleDeclaration::offset);
  return found != all.end() && found->offset == name.begin ? &*found : nullptr;
}

const NameMeaning* Ownership::meaningOf(const Token& name) {
  const auto& names = context_.factsEvenOfHostCode().names;
  const auto found = names.find(name.begin);
  return found != names.end() ? &found->second : nullptr;
}

bool Ownership::isDeclaration(const Token& name) {
  const PossibleDeclaration* possible = possibleDeclarationAt(name);
  if (possible == nullptr) return false;
  const NameMeaning* meaning = meaningOf(name);
  return meaning != nullptr ? meaning->isDeclaration : possible->isOutermost && name.directive == nullptr;
}

// The stand-in itself stays, or it would redefine its own target.
bool Ownership::declaresShim(const Token& name) {
  const Branch branch = context_.program().file().reached & context_.branchAt(name);
  if (!branch.isAmdOnly()) return false;
  if (name.directive != nullptr) return macroAround(name) == &name;
  return (name.next->is("=") && name.previous->is("namespace")) || isDeclaration(name);
}

void Ownership::reportDoubt(const Token& name, std::string_view why) {
  context_.reportOnce(
      name, {"unparsed-code", Severity::Warning, fmt::format("{} is taken for CUDA's name, but {}", name.text, why),
             "if it is yours, rename it, or put it between hipshift: off and hipshift: on", std::string(name.text)});
}

// In a macro that is never used, a branch that no parse takes, or a statement that error recovery dropped. The scopes
// that the AST does have still decide.
Home Ownership::homeOutsideAst(const Token& name, const Entry& entry) {
  const Token& before = *name.previous;
  const bool isQualified = before.is("::") && !before.previous->is("return") &&
                           (before.previous->isIdentifier() || before.previous->is(">"));
  if (before.is("::") && !isQualified) return Home::Global;
  for (const OwnName* own : ownNames(name.text)) {
    const bool isVisible = isQualified ? own->home != Home::Local : own->visibleIn.contains(name.begin);
    if (isVisible && own->home != Home::Global) return own->home;
  }
  const bool followsType = before.isIdentifier() && !name.next->is("(") && entry.kind != EntryKind::Type &&
                           context_.program().macros(before.text).empty();
  if (followsType && possibleDeclarationAt(name) != nullptr && entry.hip != entry.cuda)
    reportDoubt(name, "it may be declared here, in code that Clang could not read");
  return Home::Global;
}

Home Ownership::homeOf(const Token& name, const Entry& entry) {
  const auto& declarations = context_.program().declarations(name.text);
  // A copy of a library opens its namespace in every file, and that is not worth a parse.
  const auto mayBeInner = [](const Visible<PossibleDeclaration>& declared) {
    return declared.item->namesScope && !declared.item->isOutermost;
  };
  if (entry.kind == EntryKind::Namespace ? std::ranges::none_of(declarations, mayBeInner) : declarations.empty())
    return Home::Global;
  const NameMeaning* meaning = meaningOf(name);
  if (meaning == nullptr) return homeOutsideAst(name, entry);
  if (!meaning->home && entry.hip != entry.cuda && !isOverloadable(entry))
    reportDoubt(name, "in some uses of this macro or template it is the program's own");
  return meaning->home.value_or(Home::Global);
}

bool Ownership::isUsersMember(const Token& name) {
  if (!context_.program().mayDeclare(name.text)) return false;
  if (const NameMeaning* meaning = meaningOf(name)) return meaning->home != Home::Global;
  return std::ranges::count(ownNames(name.text), Home::Member, &OwnName::home) > 0;
}

bool Ownership::isUsersOwn(const Token& name, const Entry& entry) {
  // The header of such an entry makes room for the user's name.
  if (entry.hip == entry.cuda && entry.kind == EntryKind::Name && entry.builtin) return false;
  if (isMacroParameter(name) || macroHides(name.text, entry) || declaresShim(name)) return true;
  if (macroAround(name) == &name) return !followsRenaming(entry);
  // Such an entry only adds a header, which is not worth a parse.
  if (entry.hip == entry.cuda && entry.because.empty() && entry.calls.empty()) return false;
  const Home home = homeOf(name, entry);
  if (home == Home::Global) return entry.cuda == name.text && globalHides(name.text, entry);
  // An overload in a namespace may share its calls with the toolkit's function.
  return home != Home::Namespace || !isOverloadable(entry);
}

bool Ownership::isDeclared(const Token& name) const {
  const Program& program = context_.program();
  return program.mayDeclare(name.text) || isMacroParameter(name) || !program.macros(name.text).empty();
}

}  // namespace hipshift
