#include "check/lost_work.h"

#include <algorithm>
#include <map>
#include <set>

#include "ast/facts.h"
#include "syntax/source_file.h"

namespace hipshift {
namespace {

constexpr std::string_view kArchMacro = "__CUDA_ARCH__";

// For each name, the names that its definitions use. Lost code counts as a use of the architecture.
using Uses = std::map<std::string, std::set<std::string>>;

void addUses(const TreeFile& described, const SourceFile& file, const FileFacts& facts, Uses& uses) {
  const auto add = [&](const Token& name, const Token& used) {
    const Branch branch = described.branchAt(used.begin);
    if (branch.in(Build::Nvidia) == Truth::No) return;
    if (branch.in(Build::AmdDevice) == Truth::No) uses[std::string(name.text)].emplace(kArchMacro);
    if (used.isIdentifier()) uses[std::string(name.text)].emplace(used.text);
  };
  const auto tokenAt = [&](uint32_t offset) -> const Token& {
    return *std::ranges::upper_bound(file.tokens(), offset, {}, &Token::end);
  };
  for (const auto& [begin, function] : facts.deviceFunctions) {
    for (const Token& token : inside(tokenAt(begin))) add(tokenAt(function.name), token);
  }
  for (const Token& token : file.code()) {
    if (const Token* body = bodyAfter(token); body != nullptr && facts.isSkipped(token.begin)) add(token, *body);
  }
  for (const Directive& directive : file.directives()) {
    if (directive.kind != DirectiveKind::Define) continue;
    for (const Token& token : directive.operands) add(*directive.operands.first, token);
  }
  for (const Token& token : file.code()) {
    if (!token.is("constexpr")) continue;
    const Token* name = nullptr;
    for (const Token& part : TokenSpan{&token, file.code().last}) {
      if (part.isOneOf(";", "{")) break;
      if (name == nullptr && part.is("=")) name = part.previous;
      if (name != nullptr) add(*name, part);
    }
  }
}

}  // namespace

bool dependsOnLostCode(const TreeTranslator& translator, const std::vector<FileId>& files, const std::string& name) {
  Uses uses;
  for (const FileId id : files)
    addUses(translator.tree()[id], SourceFile({}, translator.read(id)), translator.factsOf(id), uses);
  std::set<std::string> reached{name};
  for (std::vector<std::string> pending{name}; !pending.empty();) {
    const std::set<std::string>& used = uses[pending.back()];
    pending.pop_back();
    for (const std::string& next : used) {
      if (reached.insert(next).second) pending.push_back(next);
    }
  }
  return reached.contains(std::string(kArchMacro));
}

}  // namespace hipshift
