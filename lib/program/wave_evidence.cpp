#include "program/wave_evidence.h"

#include <llvm/ADT/StringRef.h>

#include "syntax/declarations.h"

namespace hipshift {
namespace {

bool isWaveWidth(const Token& token) {
  return token.isOneOf("64", "64u", "64U", "warpSize", "hipshift_waveSize", "C10_WARP_SIZE", "__AMDGCN_WAVEFRONT_SIZE",
                       "__AMDGCN_WAVEFRONT_SIZE__", "HIPCUB_WARP_THREADS", "HIPCUB_DEVICE_WARP_THREADS", "warp_size",
                       "device_warp_size", "__builtin_amdgcn_wavefrontsize");
}

// `#define WARP_SIZE 64`, `constexpr int kWarpSize = warpSize;`
bool setsWidth(const Token& name) {
  const bool isMacro = macroAround(name) == &name;
  if ((!isMacro && !name.next->is("=")) || !namesWarpWidth(name.text)) return false;
  for (const Token* token = name.next; !token->isEnd() && !token->isOneOf(";", ",", "{"); token = token->next) {
    if (isWaveWidth(*token)) return true;
  }
  return false;
}

bool callsAcrossWave(const Token& name) {
  if (!name.text.starts_with("__") || !name.next->is("(") || macroAround(name) == &name) return false;
  if (name.isOneOf("__shfl", "__shfl_up", "__shfl_down", "__shfl_xor")) {
    // With a width of its own, the call is as wide as the caller says.
    const auto arguments = splitAtCommas(inside(*name.next));
    return arguments.size() < 3 || (!arguments[2].empty() && isWaveWidth(*arguments[2].first));
  }
  if (name.isOneOf("__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync"))
    return splitAtCommas(inside(*name.next)).size() < 4;
  return name.isOneOf("__ballot_sync", "__any_sync", "__all_sync", "__activemask", "__ballot", "__ballot64", "__any",
                      "__all", "__lane_id", "__lanemask_lt", "__lanemask_gt", "__builtin_amdgcn_ballot_w64",
                      "__builtin_amdgcn_read_exec", "__builtin_amdgcn_readlane");
}

}  // namespace

bool namesWarpWidth(std::string_view name) {
  const llvm::StringRef word = name;
  if (!word.contains_insensitive("warp") && !word.contains_insensitive("wave")) return false;
  std::string letters = word.lower();
  std::erase(letters, '_');
  for (const std::string_view ending : {"warpsize", "wavesize", "wavefrontsize", "warpwidth", "wavewidth",
                                        "warpthreads", "warplanes", "threadsperwarp", "lanesperwarp"}) {
    if (letters.ends_with(ending)) return true;
  }
  return letters == "warp" || letters == "kwarp" || letters == "wave";
}

bool showsWholeWaves(const Token& name) {
  const bool readsWidth =
      name.isOneOf("warpSize", "hipshift_waveSize") && !name.previous->isOneOf(".", "->") && !name.next->is("=");
  return readsWidth || callsAcrossWave(name) || setsWidth(name);
}

}  // namespace hipshift
