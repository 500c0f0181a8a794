#include "curation/verification.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Parallel.h>

#include <algorithm>
#include <map>
#include <set>

#include "curation/type_trials.h"
#include "edit/finding_kinds.h"
#include "syntax/source_file.h"

namespace hipshift {
namespace {

using Headers = std::vector<std::string>;
using Faults = std::vector<std::string>;

std::string fault(const Entry& entry, std::string_view complaint) {
  return fmt::format("{}: entry \"{}\": {}", entry.library->file, entry.cuda, complaint);
}

void addNew(Headers& headers, const Headers& more) {
  for (const std::string& header : more) {
    if (!header.empty() && std::ranges::find(headers, header) == headers.end()) headers.push_back(header);
  }
}

// The qualified names in replacement text, without members and the arguments $1, $2.
std::vector<std::string> namesIn(const std::string& text) {
  const SourceFile file("", text);
  std::vector<std::string> names;
  bool qualifying = false;
  for (const Token& token : file.code()) {
    if (qualifying && (token.is("::") || token.previous->is("::"))) {
      names.back() += token.text;
      continue;
    }
    const bool isMember =
        token.previous->isOneOf(".", "->") || (token.previous->is("::") && token.previous->previous->is(">"));
    qualifying = token.isIdentifier() && !isMember && !token.text.starts_with('$');
    if (qualifying) names.emplace_back(token.text);
  }
  return names;
}

// A user's file need not say where its targets are declared, if the project's files have names like them.
Headers headersFor(const Entry& entry, const MappingFile& file, const MappingSet& set) {
  Headers headers = file.library->verifyWith;
  if (set.isUsers(file) && entry.kind != EntryKind::Header) {
    addNew(headers, {"hip/hip_runtime.h"});
    for (const MappingFile* home : {set.homeOf(entry.cuda), set.homeOfTarget(*entry.hip)}) {
      if (home != nullptr) addNew(headers, home->library->verifyWith);
    }
  }
  addNew(headers, {entry.include});
  return headers;
}

// Checks some of a file's targets against one parse of their headers.
class TargetCheck {
 public:
  TargetCheck(const std::vector<const Entry*>& entries, const MappingFile& file, const MappingSet& set,
              const TypeTrials& types, const ProbeSetup& setup)
      : file_(file), types_(types) {
    Headers included;
    Headers sought;
    for (const Entry* entry : entries) {
      headers_[entry] = headersFor(*entry, file, set);
      addNew(included, headers_[entry]);
      if (entry->kind == EntryKind::Header) sought.push_back(*entry->hip);
      llvm::append_range(trials_, types.of(*entry));
    }
    std::vector<std::string> code;
    for (Trial& trial : trials_) {
      addNew(included, trial.headers);
      addNew(trial.headers, headers_[trial.entry]);
      code.push_back(trial.code);
    }
    probe_ = std::make_unique<HeaderProbe>(setup, included, sought, code);
    addNew(sought, included);
    foundAllHeaders_ = probe_->firstError().empty() && std::ranges::all_of(sought, [&](const std::string& header) {
                         return probe_->hasHeader(header);
                       });
  }

  [[nodiscard]] size_t trialCount() const { return trials_.size(); }
  [[nodiscard]] bool foundAllHeaders() const { return foundAllHeaders_; }

  Faults run() {
    const std::string& name = file_.library->file;
    if (!probe_->firstError().empty())
      return {fmt::format("{}: its headers do not compile: {}", name, probe_->firstError())};
    for (const std::string& header : file_.library->verifyWith) {
      if (!probe_->hasHeader(header)) return {fmt::format("{}: \"verifyWith\": there is no header <{}>", name, header)};
    }
    for (const auto& [entry, headers] : headers_) check(*entry, headers);
    checkTrials();
    return faults_;
  }

 private:
  void check(const Entry& entry, const Headers& headers) {
    if (!entry.include.empty() && !requireHeader(entry, entry.include)) return;
    const bool freesName = entry.hip == entry.cuda && probe_->dropsMacro(entry.cuda);
    if (freesName || isSwitch(entry)) return;
    if (entry.kind == EntryKind::Header) {
      requireHeader(entry, *entry.hip);
    } else if (entry.kind == EntryKind::Member) {
      if (!probe_->hasMember(*entry.hip)) report(entry, "dead target: no type has a member {}", *entry.hip);
    } else if (requireNames(entry, *entry.hip, headers)) {
      for (const std::string& member : entry.members.value_or(Headers())) {
        requireNames(entry, *entry.hip + "::" + member, headers);
      }
      checkCalls(entry, headers);
      checkFieldOrder(entry);
    }
  }

  void checkFieldOrder(const Entry& entry) {
    if (const auto field = types_.misplacedField(entry, probe_->fieldsOf(*entry.hip))) {
      report(entry, "ill-typed target: its field {} stands in another place", *field);
    }
  }

  void checkTrials() {
    for (const auto& [index, trial] : llvm::enumerate(trials_)) {
      const std::string error = dead_.contains(trial.entry) ? "" : probe_->trialError(index, trial.headers);
      if (!error.empty()) report(*trial.entry, "ill-typed target: {}: {}", trial.claim, error);
    }
  }

  // A macro that the user defines, such as HIP_NO_HALF: the headers test it, or the entry leaves it as it is.
  [[nodiscard]] bool isSwitch(const Entry& entry) const {
    return entry.kind == EntryKind::Macro && entry.include.empty() &&
           (entry.hip == entry.cuda || probe_->testsMacro(*entry.hip));
  }

  void checkCalls(const Entry& entry, const Headers& headers) {
    for (const int count : entry.arguments) {
      if (std::ranges::find(entry.calls, count, &CallForm::count) == entry.calls.end())
        requireFit(entry, *entry.hip, count);
    }
    for (const CallForm& call : entry.calls) {
      if (call.hip && !requireNames(entry, *call.hip, headers)) continue;
      for (const std::string& argument : call.pass.value_or(Headers())) requireNames(entry, argument, headers);
      requireFit(entry, call.hip.value_or(*entry.hip), call.pass ? static_cast<int>(call.pass->size()) : call.count);
    }
  }

  void requireFit(const Entry& entry, const std::string& function, int count) {
    if (!probe_->accepts(function, count).value_or(true)) {
      report(entry, "the signature no longer fits: {} does not take {} argument{}", function, count,
             count == 1 ? "" : "s");
    }
  }

  bool requireHeader(const Entry& entry, const std::string& header) {
    if (probe_->hasHeader(header)) return true;
    report(entry, "dead target: there is no header <{}>", header);
    return false;
  }

  bool requireNames(const Entry& entry, const std::string& text, const Headers& headers) {
    const std::vector<std::string> names = namesIn(text);
    const auto dead = std::ranges::find_if(names, [&](const std::string& name) {
      return !probe_->declares(name, headers) && !isShortFormOfTarget(name, headers);
    });
    if (dead == names.end()) return true;
    dead_.insert(&entry);
    report(entry, "dead target: {} is not declared by <{}>", *dead, fmt::join(headers, ">, <"));
    return false;
  }

  // After `using c10::hip::HIPGuard;` the last part of a qualified target stands alone.
  [[nodiscard]] bool isShortFormOfTarget(const std::string& name, const Headers& headers) const {
    return std::ranges::any_of(file_.entries, [&](const Entry& other) {
      return other.hip && other.hip->ends_with("::" + name) && probe_->declares(*other.hip, headers);
    });
  }

  template <class... Values>
  void report(const Entry& entry, fmt::format_string<Values...> format, Values&&... values) {
    faults_.push_back(fault(entry, fmt::format(format, std::forward<Values>(values)...)));
  }

  const MappingFile& file_;
  const TypeTrials& types_;
  std::map<const Entry*, Headers> headers_;
  std::vector<Trial> trials_;
  std::set<const Entry*> dead_;
  std::unique_ptr<HeaderProbe> probe_;
  bool foundAllHeaders_ = false;
  Faults faults_;
};

Faults consistencyFaults(const std::vector<const MappingFile*>& files, const MappingSet& set) {
  std::multimap<std::string, const Entry*> byKey;
  for (const Entry* entry : set.entriesInForce()) byKey.emplace(indexKey(entry->kind, entry->cuda), entry);
  const auto rival = [&](const Entry& entry, const std::string& name, auto&& conflicts) -> const Entry* {
    const auto [first, last] = byKey.equal_range(indexKey(entry.kind, name));
    const auto found = std::find_if(
        first, last, [&](const auto& other) { return overlap(entry, *other.second) && conflicts(*other.second); });
    return found == last ? nullptr : found->second;
  };
  std::set<const Library*> own;
  for (const MappingFile& other : set.files()) {
    if (!set.isUsers(other)) own.insert(other.library.get());
  }

  std::vector<std::reference_wrapper<const Entry>> entries;
  for (const MappingFile* file : files) entries.insert(entries.end(), file->entries.begin(), file->entries.end());

  Faults faults;
  for (const Entry& entry : entries) {
    if (const Entry* twin = rival(entry, entry.cuda, [&](const Entry& other) {
          return other.library != entry.library && own.contains(other.library) && own.contains(entry.library);
        })) {
      faults.push_back(fault(entry, "a duplicate of an entry in " + twin->library->file));
    }
    if (!entry.finding.empty() && findingKind(entry.finding) == nullptr) {
      faults.push_back(fault(entry, "no finding has the code " + entry.finding));
    }
    if (!entry.hip || entry.hip == entry.cuda) continue;
    if (const Entry* next = rival(entry, *entry.hip, [](const Entry& other) { return other.hip != other.cuda; })) {
      faults.push_back(
          fault(entry, fmt::format("its target {} is itself a CUDA name, in {}", *entry.hip, next->library->file)));
    }
  }
  return faults;
}

bool dependsOnTorch(const Entry* entry) { return entry->torch.from || entry->torch.before; }

Verdict checkTargets(const MappingFile& file, const MappingSet& set, const TypeTrials& types,
                     const RealHeaders& headers) {
  Verdict verdict;
  std::vector<const Entry*> entries;
  for (const Entry& entry : file.entries) {
    if (!entry.hip) continue;
    const bool torchAtHand =
        !dependsOnTorch(&entry) || std::ranges::any_of(headers.torches, [&](const TorchHeaders& torch) {
          return entry.torch.contains(torch.version);
        });
    if (torchAtHand && entry.rocm.contains(headers.rocmVersion) && entry.hasTargetIn(headers.rocmVersion)) {
      entries.push_back(&entry);
    } else {
      ++verdict.skipped;
    }
  }
  verdict.targets = entries.size();
  if (entries.empty()) return verdict;

  // PyTorch's headers are slow to parse, and its flags change ROCm's, so it is used only where it is needed.
  if (std::ranges::none_of(entries, dependsOnTorch)) {
    TargetCheck check(entries, file, set, types, headers.rocm);
    if (check.foundAllHeaders() || headers.torches.empty()) {
      verdict.trials = check.trialCount();
      verdict.faults = check.run();
      return verdict;
    }
  }
  std::map<std::string, std::vector<std::string>> versionsByFault;
  for (const TorchHeaders& torch : headers.torches) {
    ProbeSetup setup = headers.rocm;
    setup.flags.insert(setup.flags.end(), torch.flags.begin(), torch.flags.end());
    std::vector<const Entry*> applying = entries;
    std::erase_if(applying, [&](const Entry* entry) { return !entry->torch.contains(torch.version); });
    for (const std::string& text : TargetCheck(applying, file, set, types, setup).run()) {
      addNew(versionsByFault[text], {torch.version.text()});
    }
  }
  for (const auto& [text, versions] : versionsByFault) {
    const bool everywhere = versions.size() == headers.torches.size();
    verdict.faults.push_back(everywhere ? text : fmt::format("{} (PyTorch {})", text, fmt::join(versions, ", ")));
  }
  return verdict;
}

}  // namespace

Verdict verify(const std::vector<const MappingFile*>& files, const MappingSet& set, const RealHeaders& headers) {
  std::vector<Verdict> parts(files.size());
  const TypeTrials types(set.entriesInForce(), headers.rocmVersion);
  llvm::parallelFor(0, files.size(),
                    [&](size_t index) { parts[index] = checkTargets(*files[index], set, types, headers); });
  Verdict verdict{.faults = consistencyFaults(files, set)};
  for (const Verdict& part : parts) {
    addNew(verdict.faults, part.faults);
    verdict.targets += part.targets;
    verdict.trials += part.trials;
    verdict.skipped += part.skipped;
  }
  return verdict;
}

}  // namespace hipshift
