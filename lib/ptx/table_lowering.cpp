#include "ptx/table_lowering.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "ptx/instruction_table.h"
#include "ptx/text.h"
#include "ptx/types.h"

namespace hipshift::ptx {
namespace {

// How an instruction fits a row.
struct Match {
  std::vector<std::string> types;
  std::vector<std::string> modifiers;  // those that the function is told about
  std::vector<std::string_view> sources;
  std::string space;
  std::size_t results = 0;
  std::size_t width = 1;
};

bool allows(std::string_view choices, std::string_view type) {
  return isListed(type, choices) || (isListed("ints", choices) && isListed(type, "u16 u32 u64 s16 s32 s64")) ||
         (isListed("bits", choices) && isListed(type, "b16 b32 b64")) ||
         (isListed("halves", choices) && isListed(type, "f16 f16x2 bf16 bf16x2"));
}

bool matchModifier(std::string_view group, Lowering& lowering, Match& match) {
  if (group == "vN?") {
    if (const auto width = lowering.takeOneOf({"v2", "v4", "v8"})) match.width = std::stoul(width->substr(1));
    return true;
  }
  const bool optional = group.ends_with('?');
  const bool ignored = group.starts_with('~');
  group = group.substr(ignored ? 1 : 0, group.size() - (ignored ? 1 : 0) - (optional ? 1 : 0));
  const std::vector<std::string_view> choices = split(group, '|');
  for (const std::string_view choice : choices) {
    if (lowering.take(choice) || (choice == "shared" && lowering.take("shared::cta"))) {
      if (!ignored && (optional || choices.size() > 1)) match.modifiers.push_back(modifierConstant(choice));
      return true;
    }
  }
  return optional;
}

std::optional<Match> fit(const Form& form, Lowering& lowering) {
  Match match;
  match.types = lowering.takeTypes();
  if (!std::ranges::equal(split(form.types, '/'), match.types, allows)) return std::nullopt;
  for (const std::string_view group : split(form.modifiers, ' ')) {
    if (!matchModifier(group, lowering, match)) return std::nullopt;
  }
  match.sources = split(form.operands, ' ');
  if (form.operands.starts_with('d')) {
    match.results = match.sources.front() == "d" ? 1 : 2;
    match.sources.erase(match.sources.begin(), match.sources.begin() + 2);
  }
  if (isListed("[]", form.operands)) {
    match.space = lowering.takeSpace();
    if (takeCacheHints(lowering)) match.sources.emplace_back("hint");
  }
  const std::vector<Operand>& operands = lowering.operands();
  if (!lowering.modifiersLeft().empty() || operands.size() != match.sources.size() + (match.results == 0 ? 0 : 1) ||
      (match.results != 0 && (operands.front().kind == Operand::Kind::Pair) != (match.results == 2))) {
    return std::nullopt;
  }
  return match;
}

std::vector<std::string> templateArguments(const Form& form, const Match& match) {
  std::vector<std::string> arguments;
  const std::vector<std::string_view> choices = split(form.types, '/');
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const std::string& type = match.types[index];
    if (const auto words = split(choices[index], ' '); words.size() == 1 && words.front() == type) continue;
    arguments.push_back(index == 0 && match.width > 1 ? vectorType(type, match.width) : cppType(type));
  }
  arguments.insert(arguments.end(), match.modifiers.begin(), match.modifiers.end());
  return arguments;
}

std::string source(std::string_view kind, const Operand& operand, const Match& match, Lowering& lowering) {
  if (kind == "[]") return lowering.address(operand, match.space);
  if (kind == "wide") return lowering.read(operand, "b64");
  if (!isDigit(kind.front())) return lowering.read(operand, kind);
  const std::string& type = match.types.at(static_cast<std::size_t>(kind.front() - '0'));
  return match.width > 1 ? lowering.readVector(operand, type, match.width) : lowering.read(operand, type);
}

std::string emit(const Form& form, const Match& match, Lowering& lowering) {
  lowering.needHeader(form.header);
  if (form.header == "warp") lowering.needWarp();
  if (!form.difference.empty()) lowering.warn(std::string(form.difference));
  auto operand = lowering.operands().begin();
  const std::string target = match.results == 0 ? "" : lowering.write(*operand++, match.results * match.width) + " = ";
  std::vector<std::string> arguments;
  for (const std::string_view kind : match.sources) {
    if (kind != "hint") arguments.push_back(source(kind, *operand, match, lowering));
    ++operand;
  }
  return target + call(form.function, templateArguments(form, match), arguments);
}

}  // namespace

bool takeCacheHints(Lowering& lowering) {
  while (lowering.takeOneOf({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
                             "L1::no_allocate", "L2::evict_normal", "L2::evict_first", "L2::evict_last", "L2::64B",
                             "L2::128B", "L2::256B"})) {
  }
  return lowering.take("L2::cache_hint");
}

std::string lowerByTable(Lowering& lowering) {
  bool known = false;
  for (const Form& form : forms()) {
    if (!isListed(lowering.opcode(), form.opcode)) continue;
    known = true;
    Lowering attempt = lowering;
    if (const auto match = fit(form, attempt)) {
      lowering = attempt;
      return emit(form, *match, lowering);
    }
  }
  throw Refusal(known ? "this form of the instruction is not supported" : "the instruction is not supported");
}

}  // namespace hipshift::ptx
