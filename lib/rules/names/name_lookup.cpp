#include "rules/names/name_lookup.h"

#include <algorithm>

namespace hipshift {
namespace {

bool standsAsNamespace(const Token& last) {
  if (last.next->is("::")) return true;
  const Token* first = &last;
  while (first->previous->is("::") && first->previous->previous->isIdentifier() &&
         !first->previous->previous->is("namespace")) {
    first = first->previous->previous;
  }
  const Token& before = first->previous->is("::") ? *first->previous->previous : *first->previous;
  const bool isWholeMacro = macroAround(last) == &before && last.next->isEnd();  // #define NS cub
  return before.is("namespace") || (before.is("=") && before.previous->previous->is("namespace")) || isWholeMacro;
}

// "a::b" inside `namespace a { namespace b {`.
std::string namespaceAround(const Token& token) {
  std::string path;
  for (const Token* open = token.enclosing; open != nullptr; open = open->enclosing) {
    if (!open->is("{") || !open->previous->isIdentifier()) continue;
    const Token* first = open->previous;
    while (first->previous->is("::")) first = first->previous->previous;
    if (!first->previous->is("namespace")) continue;
    for (const Token* name = open->previous; name >= first; name = name->previous->previous) {
      path.insert(0, std::string(name->text) + (path.empty() ? "" : "::"));
      if (name == first) break;
    }
  }
  return path;
}

}  // namespace

std::string joinName(std::span<const Token* const> parts, size_t count) {
  std::string name;
  for (const Token* part : parts.first(count)) name.append(name.empty() ? "" : "::").append(part->text);
  return name;
}

NameLookup::NameLookup(const RuleContext& context) : context_(context) {
  const Program& program = context.program();
  for (const auto& use : program.usedNamespaces()) {
    std::string name = use.item->name;
    const std::string head = name.substr(0, name.find(':'));
    const auto& aliases = program.aliases(head);
    if (!aliases.empty() && !context.mappings().has(head)) name.replace(0, head.size(), aliases.front().item->target);
    if (std::ranges::find(usedNamespaces_, name) == usedNamespaces_.end()) usedNamespaces_.push_back(std::move(name));
  }
}

std::vector<std::string> NameLookup::impliedQualifiers(const Token& first) const {
  std::vector<std::string> qualifiers{""};
  if (first.previous->is("::")) return qualifiers;
  for (std::string around = namespaceAround(first); !around.empty();) {
    qualifiers.push_back(around);
    const size_t separator = around.rfind("::");
    around.resize(separator == std::string::npos ? 0 : separator);
  }
  qualifiers.insert(qualifiers.end(), usedNamespaces_.begin(), usedNamespaces_.end());
  return qualifiers;
}

std::optional<NameMatch> NameLookup::find(std::span<const Token* const> parts) const {
  const MappingTable& mappings = context_.mappings();
  const Token& first = *parts.front();
  const Situation situation = context_.situationAt(first);
  const auto entryFor = [&](const std::string& key, size_t length) -> const Entry* {
    const Entry* entry = mappings.find(key, situation);
    const bool fits =
        entry != nullptr && (entry->kind != EntryKind::Namespace || standsAsNamespace(*parts[length - 1]));
    return fits ? entry : nullptr;
  };

  const auto& aliases = context_.program().aliases(first.text);
  const std::vector<std::string> qualifiers = impliedQualifiers(first);
  for (size_t length = parts.size(); length > 0; --length) {
    const std::string written = joinName(parts, length);
    for (const std::string& qualifier : qualifiers) {
      const Entry* entry = entryFor(qualifier.empty() ? written : (qualifier + "::").append(written), length);
      if (entry != nullptr) return NameMatch{entry, length, qualifier};
    }
    if (first.next->is("=")) continue;  // the alias's own declaration
    for (const auto& alias : aliases) {
      const Entry* entry = entryFor(alias.item->target + written.substr(first.text.size()), length);
      if (entry != nullptr) return NameMatch{entry, length, alias.item->target, /*throughAlias=*/true};
    }
  }
  return std::nullopt;
}

std::string NameLookup::mappedNamespace(const std::string& name, const Situation& situation) const {
  for (size_t end = name.size(); end != std::string::npos && end > 0; end = name.rfind("::", end - 1)) {
    const Entry* entry = context_.mappings().find(std::string_view(name).substr(0, end), situation);
    if (entry != nullptr && entry->hip) return *entry->hip + name.substr(end);
  }
  return name;
}

}  // namespace hipshift
