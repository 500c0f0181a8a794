// Lowered code refers to sites, variables and the machine by their addresses, which differ from run to run. Here those
// move into a table, so that the code is the same in every run and can be kept.
#include <llvm/ADT/MapVector.h>

#include "sim/jit/lowering.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

// Lower numbers are null, offsets into shared memory, or the program's own.
std::optional<std::uint64_t> addressIn(const Value* value) {
  const auto* cast = dyn_cast<ConstantExpr>(value);
  const auto* number = cast != nullptr && cast->getOpcode() == Instruction::IntToPtr
                           ? dyn_cast<ConstantInt>(cast->getOperand(0))
                           : nullptr;
  if (number == nullptr || number->getBitWidth() != 64 || number->getZExtValue() >> 32 == 0) return std::nullopt;
  return number->getZExtValue();
}

bool holdsAddress(const Value* value) {
  return isa<ConstantExpr>(value) && (addressIn(value) || any_of(cast<User>(value)->operand_values(), holdsAddress));
}

class AddressTable {
 public:
  Value* load(Value* value, Value* lane, Instruction& before) {
    if (!holdsAddress(value)) return value;
    Builder builder(&before);
    if (const auto address = addressIn(value)) {
      const std::size_t index = indices_.try_emplace(*address, indices_.size()).first->second;
      Value* table = loadInvariant(builder, lane, offsetof(Lane, addresses), builder.getPtrTy());
      return loadInvariant(builder, table, index * sizeof(std::uint64_t), value->getType());
    }
    Instruction* computed = builder.Insert(cast<ConstantExpr>(value)->getAsInstruction());
    for (Use& operand : computed->operands()) operand = load(operand, lane, *computed);
    return computed;
  }

  [[nodiscard]] std::vector<std::uint64_t> addresses() const {
    return {indices_.keys().begin(), indices_.keys().end()};
  }

 private:
  MapVector<std::uint64_t, std::size_t> indices_;
};

}  // namespace

std::vector<std::uint64_t> moveAddressesToTable(Module& module, const Function& entry) {
  AddressTable table;
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    Value* lane = function.getArg(&function == &entry ? 0 : function.arg_size() - 1);
    for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
      auto* phi = dyn_cast<PHINode>(instruction);
      for (Use& operand : instruction->operands()) {
        if (!holdsAddress(operand)) continue;
        if (phi == nullptr) {
          operand = table.load(operand, lane, *instruction);
          continue;
        }
        BasicBlock* from = phi->getIncomingBlock(operand);
        phi->setIncomingValueForBlock(from, table.load(operand, lane, *from->getTerminator()));
      }
    }
  }
  return table.addresses();
}

}  // namespace hipshift::sim
