#include "rules/names/struct_fields.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <string>

#include "rules/rules.h"

namespace hipshift {
namespace {

const Token& afterSubscripts(const Token& token) {
  const Token* after = token.next;
  while (after->is("[") && after->opensPair()) after = after->partner->next;
  return *after;
}

// `{buffer, pitch}`, unlike `{}`, `{0, 0}`, `{other}` and `{.dst = buffer}`.
bool fillsByPosition(const Token& brace) {
  const TokenSpan list = inside(brace);
  if (list.empty() || list.first->is(".") || list.mentions(";") || splitAtCommas(list).size() < 2) return false;
  return llvm::any_of(list, [](const Token& token) { return !token.isOneOf("0", "NULL", "nullptr", ",", "{", "}"); });
}

// By field_order.cpp, which knows the structures that have a cure.
bool isJudgedOnAst(RuleContext& context, const Token& brace) {
  const FileFacts& facts = context.facts();
  return facts.reports.contains({brace.begin, "behaviour-differs"}) ||
         llvm::any_of(facts.fixes, [&](const Fix& fix) { return fix.range.begin == brace.begin; });
}

void checkOrder(RuleContext& context, const Token& brace, bool isArray, const Entry& entry) {
  if (!brace.is("{")) return;
  if (isArray) {
    for (const TokenSpan element : splitAtCommas(inside(brace))) {
      if (!element.empty()) checkOrder(context, *element.first, false, entry);
    }
  } else if (fillsByPosition(brace) && !isJudgedOnAst(context, brace)) {
    context.report(
        brace,
        {"behaviour-differs", Severity::Error,
         fmt::format("{} has its fields in another order in HIP, so this list would fill the wrong ones", entry.cuda),
         "start from {} and assign each field by name", entry.cuda});
  }
}

// From a variable's name to the end of its block, of its function's body, or of the file.
TokenSpan scopeOf(const Token& name) {
  const Token* open = name.enclosing;
  if (open != nullptr && open->is("(") && open->partner != nullptr) {
    open = open->partner->next;
    while (open->isIdentifier()) open = open->next;
    return open->is("{") ? inside(*open) : TokenSpan();
  }
  if (open != nullptr && open->partner != nullptr) return {&name, open->partner};
  const Token* last = &name;
  while (!last->next->isEnd()) last = last->next;
  return {&name, last};
}

void checkAccesses(RuleContext& context, const Token& name, const Entry& entry) {
  for (const Token& use : scopeOf(name)) {
    if (!use.is(name.text) || use.previous->isOneOf(".", "->")) continue;
    std::string path;
    for (const Token* dot = &afterSubscripts(use); dot->isOneOf(".", "->"); dot = dot->next->next) {
      path.append(path.empty() ? "" : ".").append(dot->next->text);
      if (!llvm::is_contained(entry.differingFields, path) || !context.translates(use)) continue;
      context.report(*dot->next, {"unmapped-name", Severity::Error,
                                  fmt::format("the field {} of {} has no HIP equivalent", path, entry.cuda),
                                  "guard it with #ifndef __HIP_PLATFORM_AMD__", entry.cuda + '.' + path});
    }
  }
}

// The name after the next comma of `T a = {}, *b;`, or null.
const Token* nextDeclarator(const Token& name) {
  if (name.enclosing != nullptr && !name.enclosing->is("{")) return nullptr;
  const Token* token = name.next;
  if (token->is("(")) return nullptr;
  while (!token->isEnd() && !token->isOneOf(",", ";", "<", ">") && !token->closesPair()) {
    token = token->opensPair() ? token->partner->next : token->next;
  }
  return token->is(",") ? token->next : nullptr;
}

}  // namespace

void checkStructFields(RuleContext& context, const Token& type, const Entry& entry) {
  if (!entry.reordered && entry.differingFields.empty()) return;
  if (entry.reordered) checkOrder(context, type.next->is(")") ? *type.next->next : *type.next, false, entry);
  for (const Token* name = type.next; name != nullptr; name = nextDeclarator(*name)) {
    while (name->isOneOf("const", "volatile", "*", "&", "&&", "__restrict__", "__restrict")) name = name->next;
    if (!name->isIdentifier()) return;
    const Token& after = afterSubscripts(*name);
    if (entry.reordered) checkOrder(context, after.is("=") ? *after.next : after, name->next->is("["), entry);
    if (!entry.differingFields.empty()) checkAccesses(context, *name, entry);
  }
}

// An earlier translation has renamed the type, and left the list that it reported.
void recheckTranslatedLists(RuleContext& context) {
  if (context.program().file().summary.origin != Origin::Translated) return;
  for (const Token& type : context.file().tokens()) {
    if (!type.text.starts_with("hip") || !context.isCudaCode(type)) continue;
    const Entry* entry = context.mappings().find("cuda" + std::string(type.text.substr(3)), context.situationAt(type));
    if (entry != nullptr && entry->reordered && entry->hip == type.text) checkStructFields(context, type, *entry);
  }
}

}  // namespace hipshift
