#include "program/wave_evidence.h"

#include "syntax/defines.h"

namespace hipshift {
namespace {

bool namesWaveWidth(const Token& token) {
  return token.isOneOf("warpSize", "hipshift_waveSize", "C10_WARP_SIZE", "__AMDGCN_WAVEFRONT_SIZE",
                       "__AMDGCN_WAVEFRONT_SIZE__", "HIPCUB_WARP_THREADS", "HIPCUB_DEVICE_WARP_THREADS",
                       "__builtin_amdgcn_wavefrontsize") ||
         (token.previous->is("::") && token.isOneOf("warp_size", "device_warp_size"));
}

bool is64(const Token& token) { return token.isOneOf("64", "64u", "64U"); }

// The value of `#define NAME (value)` or `NAME = a::value();`, if it is so plain.
const Token* valueGivenTo(const Token& name) {
  if (macroAround(name) != &name && !name.next->is("=")) return nullptr;
  const Token* value = name.next->is("=") ? name.next->next : name.next;
  if (value->is("(") && value->begin != name.end) value = value->next;
  while (value->is("::") || value->next->is("::")) value = value->next;
  return value->next->isEnd() || value->next->isOneOf(";", ",", "(", ")", "}") ? value : nullptr;
}

bool countsLanes(const Token& name) {
  const Token& after = *name.next;
  if (name.previous->is("%") || (after.is("/") && after.next->is("2")) || (after.is(">>") && after.next->is("1")))
    return true;
  if (after.is("-") && after.next->is("1")) return name.previous->previous->is("&");
  return after.is(")") && after.closesPair() && after.partner->previous->text.starts_with("__shfl");
}

bool callsAcrossWave(const Token& name) {
  if (!name.text.starts_with("__") || !name.next->is("(") || macroAround(name) == &name) return false;
  if (name.isOneOf("__shfl", "__shfl_up", "__shfl_down", "__shfl_xor")) {
    // With a width of its own, the call is as wide as the caller says.
    const auto arguments = splitAtCommas(inside(*name.next));
    return arguments.size() < 3 ||
           (!arguments[2].empty() && (is64(*arguments[2].first) || namesWaveWidth(*arguments[2].first)));
  }
  if (name.isOneOf("__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync"))
    return splitAtCommas(inside(*name.next)).size() < 4;
  return name.isOneOf("__ballot_sync", "__any_sync", "__all_sync", "__activemask", "__ballot", "__ballot64", "__any",
                      "__all", "__lane_id", "__lanemask_lt", "__lanemask_gt", "__builtin_amdgcn_ballot_w64",
                      "__builtin_amdgcn_read_exec", "__builtin_amdgcn_readlane");
}

}  // namespace

void WaveSigns::read(const Token& name) {
  const bool readsWidth =
      name.isOneOf("warpSize", "hipshift_waveSize") && !name.previous->isOneOf(".", "->") && !name.next->is("=");
  const Token* value = valueGivenTo(name);
  if (readsWidth || callsAcrossWave(name) || (value != nullptr && namesWaveWidth(*value))) {
    evidence.push_back({name.begin, std::string(name.text)});
  } else if (value != nullptr && is64(*value)) {
    evidence.push_back({name.begin, std::string(name.text), /*isPlain64=*/true});
  } else if (value != nullptr && value->isOneOf("32", "32u", "32U")) {
    namesOf32.emplace(name.text);
  }
  if (countsLanes(name)) laneCounts.emplace(name.text);
}

}  // namespace hipshift
