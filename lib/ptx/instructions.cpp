// The instructions whose operands do not fit a row of the table.
#include "ptx/instructions.h"

#include <algorithm>
#include <array>
#include <vector>

#include "ptx/matrix.h"
#include "ptx/registers.h"
#include "ptx/table_lowering.h"
#include "ptx/text.h"
#include "ptx/types.h"
#include "ptx/video.h"

namespace hipshift::ptx {
namespace {

std::string lowerMove(Lowering& lowering) {
  const std::vector<std::string> types = lowering.takeTypes();
  if (types.size() != 1) throw Refusal("it has to name one type");
  const std::string& type = types.front();
  const std::vector<Operand>& operands = lowering.operands(2);
  const std::size_t targets = lowering.registers().elements(operands[0]).size();
  const std::size_t sources = lowering.registers().elements(operands[1]).size();
  const std::size_t count = std::max(targets, sources);
  std::string value;
  if (const auto width = lowering.takeOneOf({"v2", "v4"})) {
    if (*width != "v" + std::to_string(targets)) throw Refusal("the destination is not as wide as ." + *width);
    value = call("mov", {vectorType(type, count)}, {lowering.readVector(operands[1], type, targets)});
  } else if (count == 1) {
    value = call("mov", {cppType(type)}, {lowering.read(operands[1], type)});
  } else if ((count != 2 && count != 4) || bitWidth(type) < 8 * count || std::min(targets, sources) != 1) {
    throw Refusal("the parts do not add up to the type");
  } else {
    const std::string part = "b" + std::to_string(bitWidth(type) / count);
    value = call(targets == 1 ? "pack" : "unpack", {cppType(part), std::to_string(count)},
                 {targets == 1 ? lowering.readVector(operands[1], part, count) : lowering.read(operands[1], type)});
  }
  return lowering.write(operands[0], targets) + " = " + value;
}

std::string lowerBranch(Lowering& lowering) {
  lowering.take("uni");
  const Operand& target = lowering.operands(1).front();
  if (target.kind != Operand::Kind::Name) throw Refusal("its target is not a label");
  return "goto " + lowering.registers().label(target.text);
}

std::string lowerAsyncCopy(Lowering& lowering) {
  if (!lowering.take("async") || lowering.takeOneOf({"bulk", "mbarrier"})) {
    throw Refusal("AMD GPUs have no engine for bulk copies, and no mbarrier");
  }
  lowering.needHeader("memory");
  if (lowering.take("commit_group")) return call("cpAsyncCommit", {}, {});
  if (lowering.take("wait_all")) return call("cpAsyncWait", {}, {});
  if (lowering.take("wait_group")) return call("cpAsyncWait", {}, {lowering.constant(lowering.operands(1).front())});
  const std::optional<std::string> cache = lowering.takeOneOf({"ca", "cg"});
  if (!cache || !lowering.takeOneOf({"shared", "shared::cta"}) || !lowering.take("global")) {
    throw Refusal("this form of the instruction is not supported");
  }
  const std::size_t policies = takeCacheHints(lowering) ? 1 : 0;
  const bool partial = lowering.operands().size() > 3 + policies;
  const std::vector<Operand>& operands = lowering.operands((partial ? 4 : 3) + policies);
  std::vector<std::string> arguments = {lowering.address(operands[0], "shared"),
                                        lowering.address(operands[1], "global")};
  if (partial) arguments.push_back(lowering.read(operands[3], "u32"));
  std::vector<std::string> form{lowering.constant(operands[2])};
  if (cache == "cg") form.push_back(modifierConstant("cg"));
  return call(partial && lowering.registers().isPredicate(operands[3]) ? "cpAsyncOrZero" : "cpAsync", form, arguments);
}

// A policy only advises NVIDIA's L2 cache, and nothing reads it here.
std::string lowerCreatePolicy(Lowering& lowering) {
  lowering.takeTypes();
  takeCacheHints(lowering);
  while (lowering.takeOneOf({"fractional", "range", "cvt", "global", "L2", "L2::evict_unchanged"})) {
  }
  if (lowering.operands().empty()) throw Refusal("it has no destination");
  return lowering.write(lowering.operands().front()) + " = 0";
}

struct Special {
  std::string_view opcodes;
  std::string (*lower)(Lowering&);
};

constexpr auto kSpecial = std::to_array<Special>({
    {"mov", lowerMove},
    {"bra", lowerBranch},
    {"cp", lowerAsyncCopy},
    {"createpolicy", lowerCreatePolicy},
    {"vadd vsub vabsdiff vmin vmax vshl vshr vset", lowerVideo},
    {"vmad", lowerVideoMad},
    {"ldmatrix stmatrix movmatrix mma wmma", lowerMatrix},
    {"vadd2 vsub2 vavrg2 vabsdiff2 vmin2 vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4", lowerSimdVideo},
});

struct Impossible {
  std::string_view opcodes;
  std::string_view because;
};

constexpr auto kImpossible = std::to_array<Impossible>({
    {"wgmma tcgen05", "AMD GPUs have no asynchronous matrix instructions for groups of warps"},
    {"mbarrier", "a warp that waits on an mbarrier would stall the other warp of its wave"},
    {"tensormap", "AMD GPUs have no engine for bulk copies"},
    {"mapa getctarank clusterlaunchcontrol", "AMD GPUs have no thread block clusters"},
    {"setmaxnreg", "AMD GPUs cannot change a warp's register count"},
    {"multimem", "HIP has no multicast memory"},
    {"tex tld4 txq istypep suld sust sured suq", "textures and surfaces are reached only through HIP's functions"},
    {"exit ret", "an AMD thread can end only by returning from its kernel"},
});

}  // namespace

std::string lowerInstruction(Lowering& lowering) {
  // No instruction has so many, and taking them one by one is quadratic.
  constexpr std::size_t kMostModifiers = 32;
  if (lowering.modifiersLeft().size() > kMostModifiers) throw Refusal("it has too many modifiers");
  for (const Impossible& impossible : kImpossible) {
    if (isListed(lowering.opcode(), impossible.opcodes)) throw Refusal(std::string(impossible.because));
  }
  const auto* const special =
      std::ranges::find_if(kSpecial, [&](const Special& row) { return isListed(lowering.opcode(), row.opcodes); });
  std::string code = special == kSpecial.end() ? lowerByTable(lowering) : special->lower(lowering);
  if (!lowering.modifiersLeft().empty()) throw Refusal("`." + lowering.modifiersLeft().front() + "` is not supported");
  return code;
}

}  // namespace hipshift::ptx
