#include "ptx/registers.h"

#include <algorithm>
#include <utility>

#include "ptx/text.h"
#include "ptx/types.h"

namespace hipshift::ptx {
namespace {

constexpr std::string_view kLabel = "label";

// The variables must not hide a name that an operand uses.
std::string unusedPrefix(const std::vector<Argument>& arguments) {
  std::size_t longestRun = 0;
  for (const Argument& argument : arguments) {
    const std::string& text = argument.expression;
    for (std::size_t at = text.find("ptx"); at != std::string::npos; at = text.find("ptx", at + 1)) {
      const std::size_t end = text.find_first_not_of('x', at + 2);
      if (end != std::string::npos && text[end] == '_') longestRun = std::max(longestRun, end - at - 2);
    }
  }
  return "pt" + std::string(longestRun + 1, 'x') + "_";
}

// "0"(x) starts output 0 off with x.
std::optional<std::size_t> tiedOutput(const std::vector<Argument>& arguments, std::size_t index) {
  const std::string& constraint = arguments[index].constraint;
  if (constraint.empty() || constraint.size() > 3 || !std::ranges::all_of(constraint, isDigit)) return std::nullopt;
  const std::size_t output = std::stoul(constraint);
  if (output >= arguments.size() || !arguments[output].isOutput) throw Refusal("an input is tied to no output");
  return output;
}

}  // namespace

std::string Register::declarator() const {
  return (width == 1 ? cppType(type) : vectorType(type, width)) + " " + cppName +
         (count ? "[" + std::to_string(*count) + "]" : "");
}

void OpenRegisters::advanceTo(uint32_t offset) {
  while (!blockEnds_.empty() && blockEnds_.back().second < offset) dropLast();
}

void OpenRegisters::closeBlocksDeeperThan(int depth) {
  while (!blockEnds_.empty() && byName_[blockEnds_.back().first].back().depth > depth) dropLast();
}

void OpenRegisters::add(const Register& added, uint32_t blockEnd) {
  blockEnds_.emplace_back(added.name, blockEnd);
  byName_[added.name].push_back(added);
  cppNames_.insert(added.cppName);
}

void OpenRegisters::dropLast() {
  byName_[blockEnds_.back().first].pop_back();
  blockEnds_.pop_back();
}

const Register* OpenRegisters::find(const std::string& name) const {
  const auto found = byName_.find(name);
  return found == byName_.end() || found->second.empty() ? nullptr : &found->second.back();
}

Registers::Registers(const std::vector<Argument>& arguments, std::vector<bool> bound, const OpenRegisters& open)
    : arguments_(&arguments),
      open_(&open),
      prefix_(unusedPrefix(arguments)),
      bound_(std::move(bound)),
      overwritten_(arguments.size()),
      uses_(arguments.size()),
      depth_(open.depth()),
      leastDepth_(open.depth()) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    cppNames_.insert(argumentName(index));
    if (const auto output = tiedOutput(arguments, index)) bound_[*output] = bound_[index] = true;
  }
}

void Registers::openBlock() { ++depth_; }

void Registers::closeBlock() {
  --depth_;
  leastDepth_ = std::min(leastDepth_, depth_);
  for (; !inScope_.empty() && declared_[inScope_.back()].depth > depth_; inScope_.pop_back()) {
    byName_[declared_[inScope_.back()].name].pop_back();
  }
}

void Registers::add(Register added) {
  std::string stem = prefix_;
  for (const char c : added.name) {
    if (isLetter(c) || isDigit(c) || (c == '_' && stem.back() != '_')) stem += c;
  }
  added.cppName = stem;
  std::size_t suffix = cppNames_.size() + open_->cppNames().size();
  while (open_->cppNames().contains(added.cppName) || !cppNames_.insert(added.cppName).second) {
    added.cppName = stem + "_" + std::to_string(suffix++);
  }
  added.depth = depth_;
  byName_[added.name].push_back(declared_.size());
  inScope_.push_back(declared_.size());
  declared_.push_back(std::move(added));
}

void Registers::declare(const Declaration& declaration) {
  Register pattern;
  for (const std::string& modifier : declaration.modifiers) {
    if (isListed(modifier, "v2 v4")) {
      pattern.width = modifier == "v2" ? 2 : 4;
    } else {
      // A register holds bits: what they mean is up to each instruction.
      pattern.type = modifier == "pred" ? modifier : "b" + std::to_string(std::max(8U, bitWidth(modifier)));
    }
  }
  if (pattern.type.empty()) throw Refusal("a register has no type");
  for (const Declaration::Register& declared : declaration.registers) {
    pattern.name = declared.name;
    pattern.count = declared.count;
    // t<4> declares t0 to t3, and leaves the name t free.
    if (declared.count) pattern.name += '<';
    add(pattern);
  }
}

void Registers::declareLabel(const std::string& name) {
  if (const Register* earlier = findExactly(name + ":"); earlier != nullptr && earlier->depth == depth_) {
    throw Refusal("the label `" + name + "` is defined twice");
  }
  Register added;
  added.name = name + ":";
  added.type = kLabel;
  add(std::move(added));
}

const Register* Registers::findExactly(const std::string& name) const {
  const auto found = byName_.find(name);
  if (found != byName_.end() && !found->second.empty()) return &declared_[found->second.back()];
  const Register* const earlier = open_->find(name);
  return earlier != nullptr && earlier->depth <= leastDepth_ ? earlier : nullptr;
}

Registers::Found Registers::find(const std::string& name) const {
  Found best{findExactly(name), ""};
  constexpr std::size_t kMostDigits = 4;
  for (std::size_t digits = 1; digits <= kMostDigits && digits < name.size(); ++digits) {
    const std::size_t start = name.size() - digits;
    if (!isDigit(name[start])) break;
    const Register* const range = findExactly(name.substr(0, start) + "<");
    const unsigned long index = std::stoul(name.substr(start));
    if (range != nullptr && index < range->count && (best.declared == nullptr || best.declared->depth < range->depth)) {
      best = {range, "[" + std::to_string(index) + "]"};
    }
  }
  return best;
}

std::size_t Registers::indexOf(const Operand& operand) const {
  if (operand.argument >= arguments_->size()) throw Refusal("the statement has no operand " + operand.text);
  return tiedOutput(*arguments_, operand.argument).value_or(operand.argument);
}

const Argument& Registers::argument(const Operand& operand) const { return (*arguments_)[indexOf(operand)]; }

bool Registers::isRegister(const Operand& operand) const {
  return operand.kind == Operand::Kind::Name && find(operand.text).declared != nullptr;
}

bool Registers::isPredicate(const Operand& operand) const {
  if (operand.kind == Operand::Kind::Expression && operand.text == "!") return isPredicate(operand.elements.front());
  return isRegister(operand) && find(operand.text).declared->type == "pred";
}

std::vector<Operand> Registers::elements(const Operand& operand) const {
  if (operand.kind == Operand::Kind::Vector) return operand.elements;
  const unsigned width = isRegister(operand) && operand.selector.empty() ? find(operand.text).declared->width : 1;
  std::vector<Operand> parts(width, operand);
  for (unsigned index = 0; width > 1 && index < width; ++index) parts[index].selector = std::string("xyzw").at(index);
  return parts;
}

std::string Registers::spellArgument(std::size_t index) {
  ++uses_[index];
  const Argument& spelled = (*arguments_)[index];
  if (!bound_[index] || spelled.isConstant()) return spelled.expression;
  return (spelled.isOutput ? "*" : "") + argumentName(index);
}

std::string Registers::read(const Operand& operand) {
  if (operand.kind == Operand::Kind::Argument) {
    if (!operand.selector.empty()) throw Refusal("`." + operand.selector + "` cannot follow " + operand.text + " here");
    return spellArgument(indexOf(operand));
  }
  const auto [declared, subscript] = find(operand.text);
  if (declared == nullptr) throw Refusal("`" + operand.text + "` is not a register that this function declares");
  used_.insert(declared->cppName);
  if (declared->width == 1 && operand.selector.empty()) return declared->cppName + subscript;
  const std::size_t found = std::string_view("xyzwrgba").find(operand.selector);
  if (declared->width == 1 || operand.selector.size() != 1 || found == std::string::npos ||
      found % 4 >= declared->width) {
    throw Refusal("`" + operand.text + "` is not used as it is declared");
  }
  return declared->cppName + subscript + "[" + std::to_string(found % 4) + "]";
}

std::string Registers::write(const Operand& operand) {
  if (operand.kind == Operand::Kind::Sink) return qualified("Sink()");
  if (operand.kind == Operand::Kind::Argument && !argument(operand).isConstant()) {
    overwritten_[indexOf(operand)] = !argument(operand).isOutput;
  } else if (operand.kind != Operand::Kind::Name) {
    throw Refusal("the destination is not a register");
  }
  return read(operand);
}

std::string Registers::label(const std::string& name) {
  const Register* const found = findExactly(name + ":");
  if (found == nullptr) throw Refusal("the label `" + name + "` is not in this statement");
  used_.insert(found->cppName);
  return found->cppName;
}

std::vector<bool> Registers::argumentsToBind() const {
  std::vector<bool> wanted = bound_;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (overwritten_[index] || (uses_[index] > 1 && !(*arguments_)[index].isRepeatable)) wanted[index] = true;
  }
  return wanted;
}

std::vector<std::string> Registers::prologue(bool withOpenRegisters) const {
  std::vector<std::string> lines;
  for (const Register& declared : declared_) {
    if (declared.type == kLabel) lines.push_back("__label__ " + declared.cppName + ";");
  }
  for (std::size_t index = 0; index < arguments_->size(); ++index) {
    const Argument& given = (*arguments_)[index];
    if (given.isConstant()) continue;
    if (const auto output = tiedOutput(*arguments_, index)) {
      lines.push_back(qualified("out(*") + argumentName(*output) + ") = " + given.expression + ";");
    } else if (bound_[index] && given.isOutput) {
      lines.push_back("auto " + argumentName(index) + " = " + qualified("output(") + given.expression + ");");
    } else if (uses_[index] == 0) {
      lines.push_back("(void)(" + given.expression + ");");
    } else if (bound_[index]) {
      lines.push_back("auto " + argumentName(index) + " = " + given.expression + ";");
    }
  }
  for (std::size_t index = 0; index < declared_.size(); ++index) {
    const Register& declared = declared_[index];
    if (declared.type == kLabel || !used_.contains(declared.cppName)) continue;
    if (withOpenRegisters || !std::ranges::binary_search(inScope_, index)) {
      lines.push_back(declared.declarator() + "{};");
    }
  }
  return lines;
}

std::vector<Register> Registers::stillOpen() const {
  std::vector<Register> open;
  for (const std::size_t index : inScope_) {
    if (declared_[index].type != kLabel) open.push_back(declared_[index]);
  }
  return open;
}

}  // namespace hipshift::ptx
