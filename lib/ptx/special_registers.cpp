#include "ptx/special_registers.h"

#include <algorithm>
#include <array>

#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

struct SpecialRegister {
  std::string_view name;
  std::string_view function;  // in <hipshift/ptx/special_registers.h>
  std::string_view difference = {};
};

constexpr auto kSpecialRegisters = std::to_array<SpecialRegister>({
    {"%laneid", "lane"},
    {"%lanemask_eq", "laneMaskEq"},
    {"%lanemask_lt", "laneMaskLt"},
    {"%lanemask_le", "laneMaskLe"},
    {"%lanemask_gt", "laneMaskGt"},
    {"%lanemask_ge", "laneMaskGe"},
    {"%warpid", "warpInBlock",
     "%warpid counts the warps of the block, so two blocks on one compute unit see the same numbers"},
    {"%nwarpid", "mostWarps"},
    {"%smid", "computeUnit",
     "%smid numbers AMD's compute units with gaps, so it can exceed the multiprocessor count (though not %nsmid)"},
    {"%nsmid", "computeUnitLimit"},
    {"%clock", "cycles"},
    {"%clock_hi", "cyclesHigh"},
    {"%clock64", "cycles"},
    {"%globaltimer", "nanoseconds", "%globaltimer assumes that the GPU's wall clock runs at 100 MHz"},
    {"%globaltimer_lo", "nanoseconds", "%globaltimer assumes that the GPU's wall clock runs at 100 MHz"},
    {"%globaltimer_hi", "nanosecondsHigh", "%globaltimer assumes that the GPU's wall clock runs at 100 MHz"},
    {"%dynamic_smem_size", "dynamicSharedBytes"},
    {"%total_smem_size", "totalSharedBytes"},
});

constexpr auto kIndexRegisters = std::to_array<SpecialRegister>({
    {"%tid", "threadIdx"},
    {"%ntid", "blockDim"},
    {"%ctaid", "blockIdx"},
    {"%nctaid", "gridDim"},
});

}  // namespace

std::string readSpecialRegister(const Operand& operand, Lowering& lowering) {
  const auto* const index = std::ranges::find(kIndexRegisters, operand.text, &SpecialRegister::name);
  if (index != kIndexRegisters.end() && isListed(operand.selector, "x y z")) {
    return "uint32_t(" + std::string(index->function) + "." + operand.selector + ")";
  }
  const auto* const found = std::ranges::find(kSpecialRegisters, operand.text, &SpecialRegister::name);
  if (found == kSpecialRegisters.end() || !operand.selector.empty()) {
    throw Refusal("`" + operand.text + "` is neither a declared register nor a special register that AMD GPUs have");
  }
  lowering.needHeader("special_registers");
  if (operand.text.starts_with("%lane") || operand.text == "%warpid") lowering.needWarp();
  if (!found->difference.empty()) lowering.warn(std::string(found->difference));
  return call(found->function, {}, {});
}

}  // namespace hipshift::ptx
