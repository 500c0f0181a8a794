#include "ptx/lowering.h"

#include <algorithm>
#include <utility>

#include "ptx/needs.h"
#include "ptx/registers.h"
#include "ptx/special_registers.h"
#include "ptx/text.h"
#include "ptx/types.h"

namespace hipshift::ptx {
namespace {

using Kind = Operand::Kind;

bool isOperator(const Operand& operand, std::string_view symbol, std::size_t arity) {
  return operand.kind == Kind::Expression && operand.text == symbol && operand.elements.size() == arity;
}

bool isFloatLiteral(const Operand& operand) {
  if (isOperator(operand, "-", 1)) return isFloatLiteral(operand.elements.front());
  return operand.kind == Kind::Decimal || operand.kind == Kind::FloatBits;
}

std::string floatValue(const Operand& operand) {
  if (operand.kind == Kind::Expression) return "-(" + floatValue(operand.elements.front()) + ")";
  if (operand.kind == Kind::Decimal) return operand.text;
  return call("as", {operand.text.size() == 8 ? "float" : "double"}, {"0x" + operand.text + "U"});
}

std::string floatLiteral(const Operand& operand, std::string_view type) {
  if (!isListed(type, "f32 b32 f64 b64")) throw Refusal("a floating-point constant cannot have this type");
  const unsigned width = bitWidth(type);
  if (operand.kind == Kind::FloatBits && operand.text.size() * 4 == width) return "0x" + operand.text + "U";
  return (width == 32 ? "float(" : "double(") + floatValue(operand) + ")";
}

// PTX computes constants in 64 bits.
std::string term(const Operand& operand, Lowering& lowering) {
  if (operand.kind == Kind::Integer) return operand.text + "LL";
  if (operand.kind != Kind::Expression) return "int64_t(" + lowering.constant(operand) + ")";
  std::vector<std::string> parts;
  parts.reserve(operand.elements.size());
  for (const Operand& element : operand.elements) parts.push_back(term(element, lowering));
  if (parts.size() == 1) return "(" + operand.text + parts[0] + ")";
  return "(" + parts[0] + " " + operand.text + " " + parts[1] + (parts.size() == 3 ? " : " + parts[2] : "") + ")";
}

// Splits `base + 4 - 1` into the base and the rest.
Operand splitOffset(const Operand& operand, Lowering& lowering, std::string& offset) {
  if (!isOperator(operand, "+", 2) && !isOperator(operand, "-", 2)) return operand;
  Operand base = splitOffset(operand.elements[0], lowering, offset);
  const Operand& added = operand.elements[1];
  if (offset.empty() && operand.text == "+" && added.kind == Kind::Integer) {
    offset = added.text;
  } else {
    offset += (offset.empty() ? "" : " ") + operand.text + " " + term(added, lowering);
    if (offset.starts_with("+ ")) offset.erase(0, 2);
  }
  return base;
}

}  // namespace

Lowering::Lowering(const Instruction& instruction, Registers& registers, Needs& needs)
    : instruction_(&instruction), registers_(&registers), needs_(&needs), modifiers_(instruction.modifiers) {}

bool Lowering::take(std::string_view modifier) { return takeOneOf({modifier}).has_value(); }

std::optional<std::string> Lowering::takeOneOf(std::initializer_list<std::string_view> choices) {
  const auto found = std::find_first_of(modifiers_.begin(), modifiers_.end(), choices.begin(), choices.end());
  if (found == modifiers_.end()) return std::nullopt;
  std::string taken = std::move(*found);
  modifiers_.erase(found);
  return taken;
}

std::vector<std::string> Lowering::takeTypes() {
  std::vector<std::string> types;
  std::ranges::copy_if(modifiers_, std::back_inserter(types), isType);
  std::erase_if(modifiers_, isType);
  return types;
}

std::string Lowering::takeSpace() {
  const std::string space = takeOneOf({"shared", "shared::cta", "global", "const", "local"}).value_or("generic");
  if (space == "shared::cta") return "shared";
  return space == "const" ? "global" : space;
}

const std::vector<Operand>& Lowering::operands(std::size_t count) const {
  if (operands().size() != count) {
    throw Refusal("it has " + std::to_string(operands().size()) + " operands instead of " + std::to_string(count));
  }
  return operands();
}

std::string Lowering::read(const Operand& operand, std::string_view type) {
  if (isFloatLiteral(operand)) return floatLiteral(operand, type);
  switch (operand.kind) {
    case Kind::Argument: return registers_->read(operand);
    case Kind::Name:
      if (operand.text.starts_with('%') && !registers_->isRegister(operand)) return readSpecialRegister(operand, *this);
      return registers_->read(operand);
    case Kind::Vector:
      if (operand.elements.size() != 1) throw Refusal("a vector stands where one value belongs");
      return read(operand.elements.front(), type);
    case Kind::Integer:
    case Kind::Expression: break;
    default: throw Refusal("an operand is not a value");
  }
  if (registers_->isPredicate(operand)) return "!" + read(operand.elements.front(), type);
  if (type.starts_with('f') || type.starts_with("bf")) throw Refusal("an integer stands where a float belongs");
  std::string offset;
  const Operand base = splitOffset(operand, *this, offset);
  if (base.kind == Kind::Name || (base.kind == Kind::Argument && !registers_->argument(base).isConstant())) {
    return call("as", {"uint64_t"}, {read(base, type)}) + " + (" + offset + ")";
  }
  return constant(operand);
}

std::string Lowering::readVector(const Operand& operand, std::string_view type, std::size_t count) {
  std::vector<std::string> values;
  for (const Operand& element : registers_->elements(operand)) values.push_back(read(element, type));
  if (values.size() != count) throw Refusal("a vector does not have " + std::to_string(count) + " elements");
  return "{" + join(values, ", ") + "}";
}

std::string Lowering::constant(const Operand& operand) {
  if (operand.kind == Kind::Integer) return operand.text;
  if (isOperator(operand, "-", 1) && operand.elements[0].kind == Kind::Integer) {
    // Small decimal numbers are ints in C++ too.
    const std::string& digits = operand.elements[0].text;
    if (digits.size() < 10 && std::ranges::all_of(digits, isDigit)) return "-" + digits;
  }
  if (operand.kind == Kind::Expression) return term(operand, *this);
  if (operand.kind == Kind::Argument) {
    const Argument& argument = registers_->argument(operand);
    if (!argument.isOutput && (argument.isConstant() || argument.constraint.empty())) {
      const std::string value = registers_->read(operand);
      // It may become a template argument, where a bare > would end the list.
      return std::ranges::all_of(value, isNameCharacter) ? value : "(" + value + ")";
    }
  }
  throw Refusal("an operand has to be a constant");
}

std::string Lowering::address(const Operand& operand, std::string_view space) {
  if (operand.kind != Kind::Address || operand.elements.size() != 1) throw Refusal("an operand is not an address");
  needHeader("address");
  std::string offset;
  std::vector<std::string> arguments = {read(splitOffset(operand.elements.front(), *this, offset), "u64")};
  if (!offset.empty()) arguments.push_back(offset);
  return call(std::string(space) + "At", {}, arguments);
}

std::string Lowering::write(const Operand& operand, std::size_t count) {
  std::vector<std::string> targets;
  for (const Operand& element : operand.kind == Kind::Pair ? operand.elements : registers_->elements(operand)) {
    targets.push_back(registers_->write(element));
  }
  if (targets.size() != count) throw Refusal("the destination is not " + std::to_string(count) + " registers");
  return call("out", {}, targets);
}

void Lowering::needHeader(std::string_view name) { needs_->headers.insert("hipshift/ptx/" + std::string(name) + ".h"); }

void Lowering::needWarp() { needs_->warp = true; }

void Lowering::warn(std::string difference) { needs_->differences.insert(std::move(difference)); }

std::string call(std::string_view function, const std::vector<std::string>& templateArguments,
                 const std::vector<std::string>& arguments) {
  return qualified(function) + (templateArguments.empty() ? "" : "<" + join(templateArguments, ", ") + ">") + "(" +
         join(arguments, ", ") + ")";
}

std::string modifierConstant(std::string_view modifier) {
  std::string name = "k";
  for (const std::string_view word : split(modifier, '_')) {
    name += word.front() >= 'a' && word.front() <= 'z' ? static_cast<char>(word.front() - 'a' + 'A') : word.front();
    name += word.substr(1);
  }
  return qualified(name);
}

}  // namespace hipshift::ptx
