#include "ast/facts.h"

#include <algorithm>
#include <utility>

namespace hipshift {

void Meetings::merge(const Meetings& other) {
  ofBlock |= other.ofBlock;
  ofWarp |= other.ofWarp;
  calls.insert(other.calls.begin(), other.calls.end());
}

void SharedRequest::merge(const SharedRequest& other) {
  kernels.insert(other.kernels.begin(), other.kernels.end());
  bytes = std::max(bytes, other.bytes);
  hasRunTimeSize |= other.hasRunTimeSize;
  takesMaximum |= other.takesMaximum;
  obstacle = std::max(obstacle, other.obstacle);
}

void FileFacts::noteName(uint32_t offset, NameMeaning meaning) {
  NameMeaning& known = names.try_emplace(offset, meaning).first->second;
  if (known.home != meaning.home) known.home.reset();
  known.isDeclaration |= meaning.isDeclaration;
}

void FileFacts::noteRead(const std::vector<ByteRange>& skippedBranches) {
  if (!std::exchange(wasRead, true)) {
    skipped = skippedBranches;
    return;
  }
  std::vector<ByteRange> common;
  auto other = skippedBranches.begin();
  for (auto own = skipped.begin(); own != skipped.end() && other != skippedBranches.end();) {
    const ByteRange overlap{std::max(own->begin, other->begin), std::min(own->end, other->end)};
    if (overlap.begin < overlap.end) common.push_back(overlap);
    if (own->end < other->end) {
      ++own;
    } else {
      ++other;
    }
  }
  skipped = std::move(common);
}

void FileFacts::merge(const FileFacts& other) {
  if (other.wasRead) noteRead(other.skipped);
  if (failure.empty()) failure = other.failure;
  fixes.insert(other.fixes.begin(), other.fixes.end());
  reports.insert(other.reports.begin(), other.reports.end());
  lostDefinitions.insert(other.lostDefinitions.begin(), other.lostDefinitions.end());
  ownNames.insert(other.ownNames.begin(), other.ownNames.end());
  for (const auto& [begin, function] : other.deviceFunctions) {
    DeviceFunction& known = deviceFunctions.try_emplace(begin, function).first->second;
    if (function.isInInactiveBranch) continue;
    if (known.isInInactiveBranch) known = function;
    known.doesWork &= function.doesWork;
    if (function.problem.empty()) known.problem.clear();
    if (!function.unjudged) known.unjudged.reset();
  }
  for (const auto& [offset, needs] : other.widths) widths[offset] |= needs;
  for (const auto& [name, meetings] : other.exports) exports[name].merge(meetings);
  unusedExports.insert(other.unusedExports.begin(), other.unusedExports.end());
  imports.insert(other.imports.begin(), other.imports.end());
  partedCalls.insert(other.partedCalls.begin(), other.partedCalls.end());
  optionalCode.insert(other.optionalCode.begin(), other.optionalCode.end());
  usedPlaces.insert(other.usedPlaces.begin(), other.usedPlaces.end());
  tunedForms.insert(other.tunedForms.begin(), other.tunedForms.end());
  hasOwnWaves |= other.hasOwnWaves;
  hasWholeWaveProducts |= other.hasWholeWaveProducts;
  markedKernels.insert(other.markedKernels.begin(), other.markedKernels.end());
  for (const auto& [offset, meaning] : other.names) noteName(offset, meaning);
  for (const auto& [offset, request] : other.sharedRequests) sharedRequests[offset].merge(request);
  dynamicShared.insert(other.dynamicShared.begin(), other.dynamicShared.end());
  spills |= other.spills;
}

bool FileFacts::isSkipped(uint32_t offset) const {
  const auto range = std::ranges::upper_bound(skipped, offset, {}, &ByteRange::end);
  return !wasRead || (range != skipped.end() && range->begin <= offset);
}

const DeviceFunction* FileFacts::deviceFunctionAt(uint32_t offset) const {
  // Only lambdas nest, so the search ends at the first function that is none.
  for (auto next = deviceFunctions.upper_bound(offset); next != deviceFunctions.begin();) {
    const DeviceFunction& function = (--next)->second;
    if (offset < function.body.end) return &function;
    if (!function.isLambda) break;
  }
  return nullptr;
}

}  // namespace hipshift
