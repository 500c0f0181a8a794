#include "ptx/video.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ptx/text.h"
#include "ptx/types.h"

namespace hipshift::ptx {
namespace {

// What all of them start with: the operation, then the types of the result and of both sources.
struct Signature {
  std::string operation;
  std::vector<std::string> types;
};

Signature takeSignature(Lowering& lowering, std::string_view name) {
  lowering.needHeader("video");
  Signature signature{modifierConstant(name), lowering.takeTypes()};
  if (name == "set") {
    const auto comparison = lowering.takeOneOf({"eq", "ne", "lt", "le", "gt", "ge"});
    if (!comparison) throw Refusal("it names no comparison");
    signature.operation = modifierConstant(*comparison);
    // The result has the first source's type.
    if (!signature.types.empty()) signature.types.insert(signature.types.begin(), std::string(signature.types.front()));
  }
  if (signature.types.size() != 3) throw Refusal("it has the wrong number of types");
  for (std::string& type : signature.types) {
    if (!isListed(type, "u32 s32")) throw Refusal("its types have to be .u32 or .s32");
    type = cppType(type);
  }
  return signature;
}

void takeModifiers(Lowering& lowering, std::initializer_list<std::string_view> allowed, std::vector<std::string>& to) {
  while (const auto modifier = lowering.takeOneOf(allowed)) to.push_back(modifierConstant(*modifier));
}

Operand withoutSelector(Operand operand) {
  operand.selector.clear();
  return operand;
}

void addSelector(const Operand& operand, std::vector<std::string>& to) {
  if (operand.selector.empty()) return;
  if (!isListed(operand.selector, "b0 b1 b2 b3 h0 h1")) throw Refusal("`." + operand.selector + "` selects nothing");
  to.push_back(modifierConstant(operand.selector));
}

std::string part(Lowering& lowering, const Operand& operand, const std::string& type) {
  std::vector<std::string> arguments = {type};
  addSelector(operand, arguments);
  return call("part", arguments, {lowering.read(withoutSelector(operand), "b32")});
}

// `.b3210` becomes 0x3210.
std::string laneNumbers(const Operand& operand, std::size_t lanes, std::string_view unless, bool isMask) {
  const std::string_view digits = operand.selector.empty() ? unless : std::string_view(operand.selector).substr(1);
  const char limit = static_cast<char>('0' + (isMask ? lanes : 2 * lanes));
  if ((!operand.selector.empty() && operand.selector.front() != (lanes == 2 ? 'h' : 'b')) || digits.empty() ||
      (!isMask && digits.size() != lanes) ||
      !std::ranges::all_of(digits, [limit](char digit) { return digit >= '0' && digit < limit; })) {
    throw Refusal("`." + operand.selector + "` selects nothing");
  }
  if (!isMask) return "0x" + std::string(digits);
  std::string mask(lanes, '0');
  for (const char digit : digits) mask[lanes - 1 - static_cast<std::size_t>(digit - '0')] = '1';
  return "0b" + mask;
}

}  // namespace

std::string lowerVideo(Lowering& lowering) {
  const auto [operation, types] = takeSignature(lowering, lowering.opcode().substr(1));
  std::vector<std::string> modifiers = {operation, types[0]};
  takeModifiers(lowering, {"sat", "clamp", "wrap"}, modifiers);
  const std::size_t withoutSecondStep = modifiers.size();
  takeModifiers(lowering, {"add", "min", "max"}, modifiers);
  const auto given = [&](std::string_view modifier) {
    return std::ranges::count(modifiers, modifierConstant(modifier)) != 0;
  };
  if ((given("shr") && given("sat")) || (given("shl") && (given("sat") || given("min") || given("max")))) {
    throw Refusal("NVIDIA's GPUs do not compute what the PTX manual says for this form, so its meaning is unclear");
  }
  if (!lowering.operands().empty()) addSelector(lowering.operands().front(), modifiers);
  const std::vector<Operand>& operands = lowering.operands(modifiers.size() == withoutSecondStep ? 3 : 4);
  std::vector<std::string> sources = {part(lowering, operands[1], types[1]), part(lowering, operands[2], types[2])};
  if (operands.size() == 4) sources.push_back(lowering.read(operands[3], "b32"));
  return lowering.write(withoutSelector(operands[0])) + " = " + call("video", modifiers, sources);
}

std::string lowerVideoMad(Lowering& lowering) {
  const std::vector<std::string> types = takeSignature(lowering, "mad").types;
  std::vector<Operand> operands = lowering.operands(4);
  const auto takeMinus = [](Operand& operand) {
    if (operand.kind != Operand::Kind::Expression || operand.text != "-" || operand.elements.size() != 1 ||
        operand.elements.front().kind == Operand::Kind::Integer) {
      return false;
    }
    operand = Operand(operand.elements.front());
    return true;
  };
  std::vector<std::string> modifiers = {types[1], types[2]};
  if (takeMinus(operands[1]) != takeMinus(operands[2])) modifiers.push_back(modifierConstant("negate_product"));
  if (takeMinus(operands[3])) modifiers.push_back(modifierConstant("negate_addend"));
  takeModifiers(lowering, {"po", "sat", "shr7", "shr15"}, modifiers);
  return lowering.write(operands[0]) + " = " +
         call("videoMad", modifiers,
              {part(lowering, operands[1], types[1]), part(lowering, operands[2], types[2]),
               lowering.read(operands[3], "b32")});
}

std::string lowerSimdVideo(Lowering& lowering) {
  const std::string& opcode = lowering.opcode();
  const std::size_t lanes = opcode.back() == '2' ? 2 : 4;
  const auto [operation, types] = takeSignature(lowering, opcode.substr(1, opcode.size() - 2));
  const std::vector<Operand>& operands = lowering.operands(4);
  const std::string_view first = lanes == 2 ? "10" : "3210";
  std::vector<std::string> modifiers = {operation, std::to_string(lanes), types[0], types[1], types[2]};
  modifiers.push_back(laneNumbers(operands[0], lanes, first, true));
  modifiers.push_back(laneNumbers(operands[1], lanes, first, false));
  modifiers.push_back(laneNumbers(operands[2], lanes, lanes == 2 ? "32" : "7654", false));
  takeModifiers(lowering, {"sat", "add"}, modifiers);
  return lowering.write(withoutSelector(operands[0])) + " = " +
         call("simdVideo", modifiers,
              {lowering.read(withoutSelector(operands[1]), "b32"), lowering.read(withoutSelector(operands[2]), "b32"),
               lowering.read(operands[3], "b32")});
}

}  // namespace hipshift::ptx
