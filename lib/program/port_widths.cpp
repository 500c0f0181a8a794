#include "program/port_widths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace hipshift {
namespace {

// Whether the place comes straight after a test for the GPUs that have 64 lanes.
bool asksForWideGpus(const Summary& summary, uint32_t offset) {
  auto before = std::ranges::lower_bound(summary.directives, offset, {}, &DirectiveSummary::offset);
  while (before != summary.directives.begin() && std::prev(before)->kind == DirectiveKind::Define) --before;
  if (before == summary.directives.begin()) return false;
  const DirectiveSummary& test = *std::prev(before);
  return hasCondition(test.kind) && llvm::StringRef(summary.conditions[test.item]).contains_insensitive("__gfx9");
}

// Follows names from the definitions that give 64 on AMD and 32 on NVIDIA to a use that counts lanes.
class PortWidths {
 public:
  PortWidths(const SourceTree& tree, const std::vector<FileId>& program, IsInPort isInPort) {
    std::vector<Wide> narrowValues;
    llvm::StringSet<> doubles;
    for (const FileId id : program) {
      const WaveSigns& signs = tree[id].summary.waveSigns;
      laneCounts_.insert_range(signs.laneCounts);
      for (const ShortDefinition& definition : signs.definitions) {
        const bool isPorts = isInPort(id, definition.offset);
        if (isPorts) ofPort_.insert(definition.name);
        if (definition.mayBeNarrow) narrow_.insert(definition.name);
        if (definition.mayBeNarrow) narrowValues.push_back({id, &definition});
        if (isPorts && definition.isTwo) doubles.insert(definition.name);
        if (definition.mayBeWide)
          wide_.push_back({id, &definition, isPorts, isPorts && asksForWideGpus(tree[id].summary, definition.offset)});
        for (const std::string& name : definition.names) readers_[name].push_back(definition.name);
      }
    }
    // As `32 * HALVES`.
    llvm::copy_if(narrowValues, std::back_inserter(wide_), [&](const Wide& value) {
      return llvm::any_of(value.definition->names, [&](const std::string& name) { return doubles.contains(name); });
    });
  }

  [[nodiscard]] std::optional<NativeReason> find() const {
    llvm::StringSet<> chosenByPort;
    chosenByPort.insert_range(withReaders({ofPort_.keys().begin(), ofPort_.keys().end()}));
    for (const auto& [file, definition, isPorts, isForSomeGpus] : wide_) {
      const auto isChosen = [&](const std::string& name) { return chosenByPort.contains(name); };
      const bool differs = isPorts ? narrow_.contains(definition->name)
                                   : definition->mayBeNarrow && llvm::any_of(definition->names, isChosen);
      const auto countsLanes = [&](llvm::StringRef name) { return laneCounts_.contains(name); };
      if (differs && (isForSomeGpus || llvm::any_of(withReaders({definition->name}), countsLanes)))
        return NativeReason{file, {definition->offset, definition->name}};
    }
    return std::nullopt;
  }

 private:
  struct Wide {
    FileId file = 0;
    const ShortDefinition* definition = nullptr;
    bool isPorts = false;
    bool isForSomeGpus = false;
  };

  // These names, and all whose values follow from them.
  [[nodiscard]] llvm::SetVector<llvm::StringRef> withReaders(const std::vector<llvm::StringRef>& first) const {
    llvm::SetVector<llvm::StringRef> names(first.begin(), first.end());
    for (size_t next = 0; next < names.size(); ++next) {
      if (const auto readers = readers_.find(names[next]); readers != readers_.end())
        names.insert_range(readers->second);
    }
    return names;
  }

  llvm::StringSet<> laneCounts_;
  llvm::StringSet<> ofPort_;
  llvm::StringSet<> narrow_;
  std::vector<Wide> wide_;
  llvm::StringMap<std::vector<llvm::StringRef>> readers_;
};

}  // namespace

std::optional<NativeReason> findWaveEvidence(const SourceTree& tree, const std::vector<FileId>& program,
                                             IsInPort isInPort) {
  for (const FileId id : program) {
    for (const WaveEvidence& evidence : tree[id].summary.waveSigns.evidence) {
      if (isInPort(id, evidence.offset)) return NativeReason{id, evidence};
    }
  }
  return PortWidths(tree, program, isInPort).find();
}

}  // namespace hipshift
