#include "rules/names/ownership.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "ast/facts.h"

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
    if ((name == "min" || name == "max") && definition.branch.in(Build::AnyAmd) != Truth::Yes) return false;
    return !followsRenaming(entry) || definition.macro->body == entry.hip;
  });
}

bool Ownership::includesLibrary(const Library& library) {
  if (!libraries_) {
    libraries_.emplace();
    const Program& program = context_.program();
    for (const FileId id : program.related()) {
      if (program.tree()[id].isCuda) libraries_->insert({"CUDA runtime", "device"});
      for (const IncludeEdge& edge : program.tree()[id].includes) {
        if (edge.library != nullptr) libraries_->insert(edge.library->name);
      }
    }
  }
  const auto named = [&](llvm::StringRef part) {
    return std::ranges::any_of(*libraries_, [&](llvm::StringRef name) { return name.contains_insensitive(part); });
  };
  // Every library brings the runtime, and PyTorch brings most libraries.
  const bool isRuntime = llvm::StringRef(library.name).contains_insensitive("runtime");
  return libraries_->contains(library.name) || (isRuntime && !libraries_->empty()) || named("torch");
}

bool Ownership::globalHides(std::string_view name, const Entry& entry) {
  for (const NameRole role : {NameRole::Global, NameRole::Redeclared}) {
    for (const auto& [fact, branch] : context_.program().facts(name, role)) {
      if (branch.isDead() || isOverloadable(entry)) continue;
      if (branch.isAmdOnly()) {
        if (shimHides(branch, entry)) return true;
      } else if (entry.kind == EntryKind::Namespace) {
        if (!includesLibrary(*entry.library)) return true;
      } else if (!followsRenaming(entry) || (role == NameRole::Global && !includesLibrary(*entry.library))) {
        return true;
      }
    }
  }
  return false;
}

// The stand-in itself stays, or it would redefine its own target.
bool Ownership::declaresShim(const Token& name) const {
  const Branch branch = context_.program().file().reached & context_.branchAt(name);
  if (!branch.isAmdOnly()) return false;
  if (name.directive != nullptr)
    return name.directive->operands.first == &name && name.directive->kind == DirectiveKind::Define;
  return name.next->is("=") && name.previous->is("namespace") ? true
                                                              : declarationAt(name, context_.outline()).has_value();
}

const std::vector<Declaration>& Ownership::declarationsOf(std::string_view name) {
  const auto [known, isNew] = declarations_.try_emplace(name);
  if (!isNew) return known->second;
  for (const Token& token : context_.file().tokens()) {
    if (!token.is(name)) continue;
    if (const auto declaration = declarationAt(token, context_.outline())) known->second.push_back(*declaration);
  }
  return known->second;
}

Home Ownership::homeFromTokens(const Token& name) {
  const Program& program = context_.program();
  const auto& inNamespaces = program.facts(name.text, NameRole::InNamespace);
  const bool isMember = program.has(name.text, NameRole::Member);
  if (name.previous->is("::")) {
    if (!name.previous->previous->isIdentifier() && !name.previous->previous->is(">")) return Home::Global;
    if (name.previous->previous->is("return")) return Home::Global;
    if (!inNamespaces.empty()) return Home::Namespace;
    return isMember ? Home::Member : Home::Global;
  }

  const Declaration* innermost = nullptr;
  for (const Declaration& declaration : declarationsOf(name.text)) {
    if (declaration.name == &name) return declaration.home;
    const bool visible = declaration.visibleIn.begin <= name.begin && name.begin < declaration.visibleIn.end;
    if (visible && (innermost == nullptr || declaration.visibleIn.end <= innermost->visibleIn.end))
      innermost = &declaration;
  }
  if (innermost != nullptr && innermost->home != Home::Global) return innermost->home;

  const Scope& scope = context_.outline().around(name);
  const Token* function = scope.function != nullptr ? scope.function->name : nullptr;
  if (isMember && function != nullptr && function->previous->is("::")) return Home::Member;
  const std::string around = namespaceAround(scope) + "::";
  const auto& used = program.facts(kUsedNamespaces, NameRole::UsedNamespace);
  for (const VisibleFact& declared : inNamespaces) {
    const std::string& home = declared.fact->detail;
    if (around.starts_with(home + "::")) return Home::Namespace;
    if (std::ranges::any_of(used, [&](const VisibleFact& use) { return use.fact->detail == home; }))
      return Home::Namespace;
  }
  return Home::Global;
}

// After `cudaError_t cudaError = ...`, with no directive in between, the tokens leave no question.
bool Ownership::namesPlainLocal(const Token& name) {
  if (name.directive != nullptr || name.previous->isOneOf("::", "struct", "enum")) return false;
  const auto directives = context_.file().directives();
  const auto nextDirective = [&](const Token& token) {
    return std::ranges::upper_bound(directives, &token, {}, &Directive::hash);
  };
  return std::ranges::any_of(declarationsOf(name.text), [&](const Declaration& declaration) {
    const Token& declared = *declaration.name;
    if (declaration.home != Home::Local || &declared > &name || name.begin >= declaration.visibleIn.end) return false;
    const bool isPlain = declared.previous->text.ends_with("_t") && declared.next->isOneOf("=", ";");
    return isPlain && nextDirective(declared) == nextDirective(name);
  });
}

Home Ownership::homeOf(const Token& name) {
  if (!context_.options().alwaysParse) {
    if (!context_.program().mayDeclare(name.text)) return Home::Global;
    if (namesPlainLocal(name)) return Home::Local;
  }
  const auto& homes = context_.ast().homes;
  const auto known = homes.find(name.begin);
  return known != homes.end() ? known->second : homeFromTokens(name);
}

bool Ownership::isUsersOwn(const Token& name, const Entry& entry) {
  // The header of such an entry makes room for the user's name.
  if (entry.hip == entry.cuda && entry.kind == EntryKind::Name && entry.builtin) return false;
  if (isMacroParameter(name) || macroHides(name.text, entry) || declaresShim(name)) return true;
  if (macroAround(name) == &name) return !followsRenaming(entry);
  // Such an entry only adds a header, which is not worth a parse.
  if (entry.hip == entry.cuda && entry.because.empty() && entry.calls.empty()) return false;
  // Nor is the namespace of a library with no port: a tree that holds CUTLASS names it in every file.
  const bool tokensSuffice = entry.kind == EntryKind::Namespace && !entry.hip && !context_.options().alwaysParse;
  const Home home = tokensSuffice ? homeFromTokens(name) : homeOf(name);
  if (home == Home::Global) return entry.cuda == name.text && globalHides(name.text, entry);
  // An overload in a namespace may share its calls with the toolkit's function.
  return home != Home::Namespace || !isOverloadable(entry);
}

bool Ownership::isDeclared(const Token& name) const {
  const Program& program = context_.program();
  return program.mayDeclare(name.text) || isMacroParameter(name) || !program.macros(name.text).empty();
}

}  // namespace hipshift
