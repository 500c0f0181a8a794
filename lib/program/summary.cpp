#include "program/summary.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>
#include <set>

#include "mapping/mapping_table.h"
#include "program/chevrons.h"
#include "program/leniencies.h"
#include "program/suffixes.h"
#include "program/vector_names.h"
#include "syntax/defines.h"

namespace hipshift {
namespace {

Macro readMacro(const Directive& directive) {
  const Define define(directive);
  Macro macro{.name = std::string(define.name), .body = spelling(define.body)};
  const Token* last = define.body.empty() ? directive.operands.last : define.body.first->previous;
  if (define.takesArguments) macro.parameters = spelling({directive.operands.first->next, last});
  return macro;
}

std::string conditionOf(const Directive& directive) {
  std::string text = spelling(directive.operands);
  switch (directive.kind) {
    case DirectiveKind::Ifdef:
    case DirectiveKind::Elifdef: return "defined " + text;
    case DirectiveKind::Ifndef:
    case DirectiveKind::Elifndef: return "!defined " + text;
    default: return text;
  }
}

bool hasIncludeGuard(const SourceFile& file) {
  const auto directives = file.directives();
  const auto opening = std::ranges::find_if(directives, &Directive::opensConditional);
  if (directives.end() - opening < 3 || directives.back().kind != DirectiveKind::Endif) return false;
  if (!file.code().empty() && (file.code().first < opening->hash || file.code().last > directives.back().hash))
    return false;
  const Directive& define = *std::next(opening);
  if (define.kind != DirectiveKind::Define || define.operands.empty() || opening->operands.empty()) return false;
  const bool negated = opening->kind == DirectiveKind::Ifndef || opening->operands.first->is("!");
  return negated && opening->operands.mentions(define.operands.first->text);
}

bool namesScope(const Token& name) {
  const Token& before = *name.previous;
  if (before.is("using")) return name.next->is("=");
  if (before.isOneOf("class", "typename") && name.next->isOneOf(",", ">")) return true;
  return before.isOneOf("struct", "class", "union", "enum", "namespace", "typename") && !before.previous->is("using") &&
         (name.next->isOneOf("{", ":", ";", "final", "=") || (before.is("namespace") && name.next->is("::")));
}

// True of every declaration, and of some expressions such as `a * name`.
bool mayBeDeclared(const Token& name) {
  const Token& before = *name.previous;
  const Token& after = *name.next;
  if (!after.isOneOf("(", "=", ";", ",", ")", "[", "]", "{", "}", ":", ">")) return false;
  if (before.isIdentifier())
    return !before.isOneOf("return", "case", "else", "do", "new", "throw", "namespace") &&
           macroAround(name) != &before && macroAround(name) != &name;
  if (before.isOneOf("*", "&", "&&", ">", ">>", "...")) return true;
  // After `__attribute__((unused))`, `decltype(x)`, `API(void)` or `[[nodiscard]]`.
  if (before.is("]")) return before.previous->is("]");
  if (before.is(")") && before.closesPair()) {
    const Token& word = *before.partner->previous;
    return word.isIdentifier() && macroAround(name) != &word &&
           !word.isOneOf("if", "constexpr", "else", "for", "while", "do", "return", "case", "throw");
  }
  if (before.is("}")) return after.isOneOf(";", ",");
  if (!before.isOneOf(",", "{", "[") || after.is("(")) return false;
  return after.is("=") || name.enclosing == nullptr || name.enclosing->is("{") ||
         (name.enclosing->is("[") && name.enclosing->previous->isOneOf("auto", "&", "&&"));
}

bool mayOpenDefinition(const Token& brace) {
  const Token* before = brace.previous;
  if (before->is(")") && before->closesPair()) before = before->partner->previous;
  return !before->isOneOf("if", "constexpr", "else", "for", "while", "do", "switch", "try", "catch", "=", ",", ";",
                          "{");
}

class Summarizer {
 public:
  Summarizer(const SourceFile& file, const MappingTable& mappings, const ComputedIncludes& computed)
      : file_(file), mappings_(mappings), computed_(computed) {}

  Summary run() {
    const Token* lastCode = nullptr;
    for (const Token& token : file_.tokens()) {
      if (token.directive == nullptr) lastCode = &token;
      if (token.directive != nullptr && token.directive->hash == &token) addDirective(*token.directive, lastCode);
      if (token.directive == nullptr && !summary_.directives.empty()) {
        summary_.directives.back().precedesCode = true;
        summary_.directives.back().precedesDefinition |= token.is("{") && mayOpenDefinition(token);
      }
      if (token.directive != nullptr && macroAround(token) == nullptr) continue;
      if (token.isIdentifier()) readIdentifier(token);
      if (const auto chevrons = token.text.starts_with('<') ? chevronsAt(token) : std::nullopt) {
        summary_.hasDeviceCode = true;
        summary_.hasSpacedChevrons |= chevrons->areSpaced();
      }
      for (size_t row = 0; row < kLeniencies.size(); ++row) {
        const unsigned bit = 1U << row;
        if ((summary_.leniencies & bit) == 0 && kLeniencies[row].mayBeNeededAt(token)) summary_.leniencies |= bit;
      }
    }
    std::ranges::sort(summary_.questions);
    summary_.hasIncludeGuard = hasIncludeGuard(file_);
    summary_.origin = readAnnotations(file_).origin;
    return std::move(summary_);
  }

 private:
  [[nodiscard]] bool switchesPortOn(const Directive& define) const {
    return file_.lineText(file_.position(define.hash->begin).line).ends_with(kPortSwitchComment);
  }

  void addDirective(const Directive& directive, const Token* lastCode) {
    if (lastCode == nullptr) ++summary_.directivesBeforeCode;
    DirectiveSummary& added = summary_.directives.emplace_back(directive.kind, directive.hash->begin);
    const auto addItem = [&](auto& items, auto item) {
      added.item = static_cast<uint32_t>(items.size());
      items.push_back(std::move(item));
    };
    if (directive.hasCondition() || directive.kind == DirectiveKind::Undef) {
      addItem(summary_.conditions, conditionOf(directive));
    } else if (directive.kind == DirectiveKind::Define && switchesPortOn(directive)) {
      added.kind = DirectiveKind::Other;
    } else if (directive.kind == DirectiveKind::Define && !directive.operands.empty()) {
      addItem(summary_.macros, readMacro(directive));
    } else if (directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Include) {
      auto include = directive.operands.empty() ? std::nullopt : includeNamedBy(*directive.operands.first);
      if (const auto known = computed_.find(added.offset); known != computed_.end()) include = known->second;
      if (include) {
        include->isNested = lastCode != nullptr && (lastCode->enclosing != nullptr || lastCode->is("{"));
        isHip_ |= include->path.starts_with("hip/");
        addItem(summary_.includes, std::move(*include));
      } else {
        added.kind = DirectiveKind::Other;
        if (!directive.operands.empty()) summary_.openIncludes[added.offset] = conditionOf(directive);
      }
    }
  }

  void readIdentifier(const Token& token) {
    summary_.hasDeviceCode |= token.isOneOf("__global__", "__device__", "threadIdx", "__shared__");
    summary_.namesSharedLimit |= isSharedMemoryAttribute(token.text) || isMostSharedMemory(token.text);
    summary_.namesVector = summary_.namesVector || mayNameVector(token);
    summary_.definesVector = summary_.definesVector || definesVectorName(token);
    summary_.waveSigns.read(token);
    if (token.is("namespace")) readNamespace(token);
    if (token.is("using")) readUsing(token);
    if (token.next->is("(") && !summary_.repeatsCall) readCall(token);
    if (token.next->is("(") && isHip_) summary_.hipFunctions.emplace(token.text);

    summary_.marksDeviceForTorch |= token.isOneOf("C10_DEVICE", "C10_HOST_DEVICE");

    summary_.needsParseAsHostCode |= separatesOverload(token);
    if (const auto use = numberedUseAt(token, mappings_)) summary_.numberedUses.push_back(*use);

    const bool hasPrefix = mappings_.libraryByPrefix(token.text) != nullptr;
    if (!hasPrefix && !mappings_.mentions(token.text)) return;
    const bool isMapped = mappings_.has(token.text);
    summary_.namesCuda |= hasPrefix && isMapped;
    summary_.needsParseAsHostCode |=
        token.isOneOf("cufftHandle", "__half_raw", "__nv_half_raw") || (isMapped && holdsReorderedFields(token));
    // In `T::cudaFree(p)`, T may be a template's parameter.
    const Token& qualifier = *token.previous->previous;
    const bool mayBeMember = hasPrefix && token.previous->is("::") && token.next->is("(") && qualifier.isIdentifier() &&
                             !qualifier.is("return") && !mappings_.mentions(qualifier.text);
    if (namesScope(token) || mayBeDeclared(token) || mayBeMember) addDeclaration(token, isMapped);
    if (isMapped) noteParameterType(token);
  }

  void readCall(const Token& name) {
    const Token* outermost = nullptr;
    for (const Token* open = name.enclosing; open != nullptr && open->is("("); open = open->enclosing) outermost = open;
    if (outermost == nullptr) return;
    if (std::exchange(callsWithin_, outermost) != outermost) calls_.clear();
    summary_.repeatsCall = !calls_.insert(name.text).second;
  }

  // What an earlier translation put before the second of two overloads that became one.
  static bool separatesOverload(const Token& word) {
    return word.is("void") && word.previous->is("=") && word.previous->previous->is("class") &&
           word.previous->previous->previous->is("<") && word.next->is(">") && word.enclosing == nullptr;
  }

  [[nodiscard]] bool holdsReorderedFields(const Token& type) const {
    const Entry& entry = *mappings_.entriesFor(type.text).front();
    return entry.reordered || entry.hip == "hipshiftLaunchAttributeValue" ||
           type.isOneOf("cudaLaunchAttribute", "CUlaunchAttribute", "cudaGraphNodeParams");
  }

  void addDeclaration(const Token& name, bool isMapped) {
    const Token* bracket = name.enclosing;
    const bool isOutermost = bracket == nullptr || bracket->previous->kind == TokenKind::String;
    // Who owns a name such as `max` makes no difference, since its entry only adds a header.
    const auto changesNothing = [](const Entry* entry) {
      return entry->hip == entry->cuda && entry->because.empty() && entry->calls.empty();
    };
    summary_.declarations.push_back({std::string(name.text), name.begin, isOutermost, namesScope(name),
                                     name.next->is("("), namesScope(name) && name.next->is(";")});
    if (isMapped && !name.previous->is("namespace") &&
        !std::ranges::all_of(mappings_.entriesFor(name.text), changesNothing))
      summary_.questions.push_back(name.begin);
  }

  // `f(cudaError_t) {` and `f(CUresult) {` may be one function in HIP.
  void noteParameterType(const Token& type) {
    const Token* open = type.enclosing;
    if (open == nullptr || !open->opensPair() || !open->partner->next->isOneOf("{", "const", "noexcept")) return;
    const Entry& entry = *mappings_.entriesFor(type.text).front();
    if (entry.kind != EntryKind::Type || !entry.hip) return;
    const Token& first = *parameterTypes_.try_emplace({open->previous->text, *entry.hip}, &type).first->second;
    if (first.text == type.text) return;
    summary_.questions.insert(summary_.questions.end(), {first.begin, type.begin});
    summary_.needsParseAsHostCode = true;
  }

  // `a::b` of `::a::b;`, or nothing.
  static std::string pathAt(const Token& first) {
    std::string path;
    const Token* token = first.is("::") ? first.next : &first;
    for (; token->isIdentifier() || token->is("::"); token = token->next) path += token->text;
    return token->is(";") ? path : std::string();
  }

  void readUsing(const Token& keyword) {
    if (keyword.next->isOneOf("namespace", "typename", "enum")) return;
    std::string target = pathAt(*keyword.next);
    if (const size_t last = target.rfind(':'); last != std::string::npos)
      summary_.aliases.push_back({target.substr(last + 1), keyword.begin, std::move(target)});
  }

  void readNamespace(const Token& keyword) {
    if (keyword.previous->is("using")) {
      summary_.usedNamespaces.push_back({pathAt(*keyword.next), keyword.begin});
    } else if (keyword.next->next->is("=")) {
      summary_.aliases.push_back({std::string(keyword.next->text), keyword.begin, pathAt(*keyword.next->next->next)});
    }
  }

  const SourceFile& file_;
  const MappingTable& mappings_;
  const ComputedIncludes& computed_;
  bool isHip_ = sourceKindOf(file_.path()) == SourceKind::HipUnit;
  const Token* callsWithin_ = nullptr;
  std::set<std::string_view> calls_;
  Summary summary_;
  std::map<std::pair<std::string_view, std::string_view>, const Token*> parameterTypes_;  // by function and HIP type
};

}  // namespace

std::optional<Include> includeNamedBy(const Token& name) {
  const bool angled = name.kind == TokenKind::HeaderName;
  if ((!angled && !name.text.starts_with('"')) || name.text.size() < 3) return std::nullopt;
  std::string path(name.text.substr(1, name.text.size() - 2));
  std::ranges::replace(path, '\\', '/');
  const auto repeated = std::ranges::unique(path, [](char left, char right) { return left == '/' && right == '/'; });
  path.erase(repeated.begin(), repeated.end());
  return Include{.path = std::move(path), .isAngled = angled};
}

bool isSharedMemoryAttribute(std::string_view name) {
  return name == "cudaFuncAttributeMaxDynamicSharedMemorySize" ||
         name == "hipFuncAttributeMaxDynamicSharedMemorySize" ||
         name == "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES" ||
         name == "HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES";
}

bool isMostSharedMemory(std::string_view name) {
  return name == "sharedMemPerBlockOptin" || name == "cudaDevAttrMaxSharedMemoryPerBlockOptin" ||
         name == "hipDeviceAttributeSharedMemPerBlockOptin" ||
         name == "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN";
}

size_t Summary::branchEnd(size_t directive) const {
  for (int depth = 0; ++directive < directives.size();) {
    const DirectiveKind kind = directives[directive].kind;
    if (depth == 0 && (continuesConditional(kind) || kind == DirectiveKind::Endif)) break;
    depth += static_cast<int>(opensConditional(kind)) - static_cast<int>(kind == DirectiveKind::Endif);
  }
  return directive;
}

Summary summarize(const SourceFile& file, const MappingTable& mappings, const ComputedIncludes& computed) {
  return Summarizer(file, mappings, computed).run();
}

}  // namespace hipshift
