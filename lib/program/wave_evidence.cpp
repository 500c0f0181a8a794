#include "program/wave_evidence.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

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

// The first token of what a macro, a variable, or the function around a `return` is given. With it, the name.
std::pair<const Token*, const Token*> definitionAt(const Token& word) {
  if (macroAround(word) == &word)
    return {word.next->is("(") && word.next->begin == word.end ? nullptr : word.next, &word};
  if (word.next->is("=")) return {word.next->next, &word};
  if (word.previous->is("dim3") && word.next->isOneOf("(", "{")) return {word.next->next, &word};
  if (!word.is("return") || word.enclosing == nullptr) return {};
  const Token* closing = word.enclosing->previous;
  while (closing->isOneOf("const", "noexcept")) closing = closing->previous;
  return closing->is(")") && closing->previous->is("(") ? std::pair(word.next, closing->previous->previous)
                                                        : std::pair<const Token*, const Token*>();
}

std::optional<ShortDefinition> shortDefinitionAt(const Token& word) {
  constexpr int kMostTokens = 16;
  const auto [first, name] = definitionAt(word);
  if (first == nullptr) return std::nullopt;
  ShortDefinition definition{word.begin, std::string(name->text)};
  int depth = 0;
  int count = 0;
  for (const Token* token = first; !token->isEnd() && !token->isOneOf(";", ",", "}", ">"); token = token->next) {
    depth += token->is("(") ? 1 : token->is(")") ? -1 : 0;
    if (depth < 0) break;
    const llvm::StringRef text = llvm::StringRef(token->text).rtrim("uUlL");
    const bool isNumber = llvm::is_contained({"0", "1", "2", "5", "6", "32", "64"}, text);
    if (++count > kMostTokens ||
        !(isNumber || token->isIdentifier() || token->isOneOf("(", ")", "::", "<<", "*", "?", ":")))
      return std::nullopt;
    definition.mayBeWide |= text == "64" || text == "6";
    definition.isTwo |= text == "2";
    definition.mayBeNarrow |= text == "32" || text == "5";
    if (token->isIdentifier()) definition.names.emplace_back(token->text);
  }
  definition.isTwo &= definition.names.empty() && !definition.mayBeNarrow && !definition.mayBeWide;
  return count > 0 ? std::optional(std::move(definition)) : std::nullopt;
}

bool countsLanes(const Token& name) {
  const Token& after = name.next->is("(") && name.next->next->is(")") ? *name.next->next->next : *name.next;
  const Token* start = &name;
  while (start->previous->is("::") && start->previous->previous->isIdentifier()) start = start->previous->previous;
  if (start->previous->is("%") || (after.is("/") && after.next->is("2")) || (after.is(">>") && after.next->is("1")))
    return true;
  if (after.is("-") && after.next->is("1")) return start->previous->previous->is("&");
  return after.is(")") && after.closesPair() && after.partner->previous->text.starts_with("__shfl");
}

// Those in `kernel<<<grid, 4 * name>>>` after the grid.
void addNamesOfBlock(const Token& kernel, std::set<std::string>& names) {
  if (!kernel.next->is("<<<")) return;
  const Token* token = kernel.next;
  while (!token->isEnd() && !token->isOneOf(",", ";")) token = (token->opensPair() ? token->partner : token)->next;
  if (!token->is(",")) return;
  for (token = token->next; !token->isEnd() && !token->isOneOf(",", ";", ">>>"); token = token->next) {
    if (token->isIdentifier()) names.emplace(token->text);
  }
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
                      "__builtin_amdgcn_read_exec", "__builtin_amdgcn_readlane", "__builtin_amdgcn_readfirstlane",
                      "__builtin_amdgcn_mbcnt_hi", "__builtin_amdgcn_ds_bpermute", "__builtin_amdgcn_ds_permute");
}

}  // namespace

void WaveSigns::read(const Token& name) {
  const bool readsWidth =
      name.isOneOf("warpSize", "hipshift_waveSize") && !name.previous->isOneOf(".", "->") && !name.next->is("=");
  const Token* value = valueGivenTo(name);
  if (readsWidth || callsAcrossWave(name) || (value != nullptr && namesWaveWidth(*value)))
    evidence.push_back({name.begin, std::string(name.text)});
  if (std::optional<ShortDefinition> definition = shortDefinitionAt(name))
    definitions.push_back(std::move(*definition));
  addNamesOfBlock(name, laneCounts);
  if (countsLanes(name)) laneCounts.emplace(name.text);
}

}  // namespace hipshift
