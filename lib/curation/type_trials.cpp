#include "curation/type_trials.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "syntax/source_file.h"

namespace hipshift {
namespace {

bool isPadding(llvm::StringRef path) { return path.contains_insensitive("reserved") || path.ends_with("pad"); }

// Its uses get a finding on every GPU, which says how the target differs.
bool isKnownToDiffer(const Entry& entry) {
  return !entry.because.empty() && entry.targets.empty() && entry.severity != Severity::Note;
}

// `path` or a structure around it is among the entry's "differingFields".
bool isExcused(const Entry& entry, llvm::StringRef path) {
  path = path.ltrim('.');
  return llvm::any_of(entry.differingFields,
                      [&](const std::string& field) { return path == field || path.starts_with(field + '.'); });
}

// So that a name can follow a type such as `void (*)(int)`.
std::string typeNamed(const std::string& type) { return "__typeof__(" + type + ')'; }

std::string callOf(const Entry& entry, size_t count) {
  const auto form = std::ranges::find(entry.calls, static_cast<int>(count), &CallForm::count);
  const CallForm call = form == entry.calls.end() ? CallForm() : *form;
  std::vector<std::string> plain;
  for (size_t number = 1; number <= count; ++number) plain.push_back(fmt::format("${}", number));
  std::string arguments = llvm::join(call.pass.value_or(plain), ", ");
  std::ranges::replace(arguments, '$', 'a');
  return fmt::format("{}({})", call.hip.value_or(entry.hip.value_or("")), arguments);
}

}  // namespace

TypeTrials::TypeTrials(const std::vector<const Entry*>& entries, Version rocm) : rocm_(rocm) {
  for (const Entry* entry : entries) {
    if (entry->appliesIn({.rocm = rocm})) entries_[indexKey(entry->kind, entry->cuda)] = entry;
  }
}

std::vector<Trial> TypeTrials::of(const Entry& entry) const {
  const CudaDeclaration* declaration = cudaDeclaration(entry.cuda);
  if (declaration == nullptr || entry.kind == EntryKind::Member) return {};
  std::vector<Trial> trials;
  const auto add = [&](std::optional<Trial> trial) {
    if (trial) trials.push_back(std::move(*trial));
  };
  for (const CudaCall& call : declaration->calls) add(callTrial(entry, call));
  for (const CudaField& field : declaration->fields) add(fieldTrial(entry, field));
  for (const std::string& enumerator : declaration->enumerators) add(enumeratorTrial(entry, enumerator));
  return trials;
}

std::optional<std::string> TypeTrials::misplacedField(const Entry& entry,
                                                      const std::vector<std::string>& actual) const {
  const CudaDeclaration* declaration = cudaDeclaration(entry.cuda);
  if (declaration == nullptr || entry.reordered || isKnownToDiffer(entry)) return std::nullopt;
  size_t position = 0;
  for (const CudaField& field : declaration->fields) {
    if (llvm::is_contained(field.path, '.')) continue;
    const auto found = std::ranges::find(actual, memberPath(field.path));
    const bool isMoved = found != actual.end() && found != actual.begin() + std::min(position, actual.size());
    if (isMoved && !field.path.empty() && !isPadding(field.path)) return field.path;
    ++position;
  }
  return std::nullopt;
}

std::optional<std::string> TypeTrials::translate(const std::string& spelling, Trial& trial) const {
  const SourceFile file("", spelling);
  std::string translated;
  for (const Token& token : file.code()) {
    const Entry* entry = entries_.lookup(token.text);
    if (entry != nullptr && !entry->hasTargetIn(rocm_)) return std::nullopt;
    if (entry != nullptr) trial.headers.push_back(entry->include);
    translated.append(entry == nullptr ? token.text : entry->hip.value_or("")).append(" ");
  }
  return translated;
}

std::optional<std::string> TypeTrials::memberPath(const std::string& path) const {
  std::vector<std::string> parts;
  for (const llvm::StringRef part : llvm::split(llvm::StringRef(path).ltrim('.'), '.')) {
    const Entry* entry = entries_.lookup(indexKey(EntryKind::Member, part));
    if (entry != nullptr && !entry->hasTargetIn(rocm_)) return std::nullopt;
    if (!part.empty()) parts.push_back(entry == nullptr ? part.str() : entry->hip.value_or(""));
  }
  return llvm::join(parts, ".");
}

std::optional<Trial> TypeTrials::callTrial(const Entry& entry, const CudaCall& call) const {
  Trial trial{.entry = &entry, .claim = fmt::format("a call with ({}) fails", fmt::join(call.parameters, ", "))};
  std::vector<std::string> parameters;
  for (const std::string& parameter : call.parameters) {
    const auto type = translate(parameter, trial);
    if (!type) return std::nullopt;
    parameters.push_back(fmt::format("{} a{}", typeNamed(*type), parameters.size() + 1));
  }
  const auto result = translate(call.result, trial);
  if (!result) return std::nullopt;
  trial.code = fmt::format("({}) -> {} {{ return {}; }}", fmt::join(parameters, ", "), *result,
                           callOf(entry, parameters.size()));
  return trial;
}

std::optional<Trial> TypeTrials::fieldTrial(const Entry& entry, const CudaField& field) const {
  if (field.type.empty() || isPadding(field.path) || isKnownToDiffer(entry) || isExcused(entry, field.path)) {
    return std::nullopt;
  }
  Trial trial{.entry = &entry,
              .claim = fmt::format("its field {} is no {}", llvm::StringRef(field.path).ltrim('.').str(), field.type)};
  const auto path = memberPath(field.path);
  const auto type = translate(field.type, trial);
  if (!path || !type) return std::nullopt;
  // An array cannot be assigned, so its last element stands for it.
  const char* element = field.type.ends_with(']') ? "[sizeof value / sizeof *value - 1]" : "";
  trial.code =
      fmt::format("({0}& record, {1}& value) -> void {{ record.{2}{3} = value{3}; value{3} = record.{2}{3}; }}",
                  entry.hip.value_or(""), typeNamed(*type), *path, element);
  return trial;
}

std::optional<Trial> TypeTrials::enumeratorTrial(const Entry& entry, const std::string& enumerator) const {
  Trial trial{.entry = &entry, .claim = fmt::format("it cannot hold {}", enumerator)};
  const auto value = entries_.contains(enumerator) ? translate(enumerator, trial) : std::nullopt;
  if (!value) return std::nullopt;
  trial.code = fmt::format("() -> {} {{ return {}; }}", entry.hip.value_or(""), *value);
  return trial;
}

}  // namespace hipshift
