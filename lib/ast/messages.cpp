#include "ast/messages.h"

#include <tuple>

namespace hipshift {
namespace {

auto fieldsOf(Fix& fix) { return std::tie(fix.range, fix.before, fix.after, fix.replacement, fix.quoted, fix.header); }
auto fieldsOf(Report& report) {
  return std::tie(report.code, report.severity, report.message, report.nextStep, report.subject);
}
auto fieldsOf(DeviceFunction& function) {
  return std::tie(function.name, function.body, function.isKernel, function.isLambda, function.runsOnHost,
                  function.doesWork, function.isInInactiveBranch, function.problem, function.unjudged);
}
auto fieldsOf(LostDefinition& lost) { return std::tie(lost.cause, lost.needsJudging); }
auto fieldsOf(OwnName& own) { return std::tie(own.name, own.home, own.mayRestate, own.isOpaque, own.visibleIn); }
auto fieldsOf(Meetings& meetings) { return std::tie(meetings.ofBlock, meetings.ofWarp, meetings.calls); }
auto fieldsOf(PartedCall& call) { return std::tie(call.offset, call.own, call.other, call.isInOneWarp); }
auto fieldsOf(SharedRequest& request) {
  return std::tie(request.kernels, request.bytes, request.hasRunTimeSize, request.takesMaximum, request.obstacle);
}
auto fieldsOf(FileFacts& facts) {
  return std::tie(facts.wasRead, facts.skipped, facts.fixes, facts.reports, facts.deviceFunctions,
                  facts.lostDefinitions, facts.names, facts.ownNames, facts.sharedRequests, facts.widths, facts.exports,
                  facts.unusedExports, facts.imports, facts.partedCalls, facts.optionalCode, facts.usedPlaces,
                  facts.tunedForms, facts.hasOwnWaves, facts.hasWholeWaveProducts, facts.markedKernels,
                  facts.dynamicShared, facts.spills);
}
auto fieldsOf(NumberSource& source) { return std::tie(source.kind, source.name, source.isComputedWith); }
auto fieldsOf(NumberUse& use) {
  return std::tie(use.kind, use.file, use.offset, use.value, use.other, use.text, use.hasMembersType, use.callee);
}
auto fieldsOf(NumberFlow& flow) { return std::tie(flow.stores, flow.uses); }
auto fieldsOf(UnitFacts& facts) { return std::tie(facts.files, facts.ownNames, facts.numberFlow); }
auto fieldsOf(ParseRequest& request) {
  return std::tie(request.part, request.definitions, request.hasWholeWaves, request.roots, request.forcedBranches,
                  request.subjects);
}
template <class First, class Second>
auto fieldsOf(std::pair<First, Second>& pair) {
  return std::tie(pair.first, pair.second);
}

template <class Container>
struct ElementOf {
  using Type = Container::value_type;
};
template <class Key, class Value>
struct ElementOf<std::map<Key, Value>> {
  using Type = std::pair<Key, Value>;
};

// Both ends are the same program, so plain values travel as their bytes. A map's pair is written with a const key and
// read without, and only the former is trivially copyable.
template <class Value>
concept Plain = std::is_trivially_copyable_v<Value> && !requires { typename Value::first_type; };

template <class Value>
void write(const Value& value, std::string& bytes) {
  if constexpr (Plain<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { value.has_value(); }) {
    write(value.has_value(), bytes);
    if (value) write(*value, bytes);
  } else if constexpr (std::ranges::range<Value>) {
    write(static_cast<uint32_t>(value.size()), bytes);
    for (const auto& element : value) write(element, bytes);
  } else {
    std::apply([&](const auto&... fields) { (write(fields, bytes), ...); }, fieldsOf(const_cast<Value&>(value)));
  }
}

template <class Value>
Value read(std::string_view& bytes) {
  Value value{};
  if constexpr (Plain<Value>) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&value), sizeof value));
  } else if constexpr (requires { value.has_value(); }) {
    if (read<bool>(bytes)) value = read<typename Value::value_type>(bytes);
  } else if constexpr (std::ranges::range<Value>) {
    for (auto count = read<uint32_t>(bytes); count > 0; --count)
      value.insert(value.end(), read<typename ElementOf<Value>::Type>(bytes));
  } else {
    std::apply([&]<class... Field>(Field&... fields) { ((fields = read<Field>(bytes)), ...); }, fieldsOf(value));
  }
  return value;
}

template <class Value>
std::string bytesOf(const Value& value) {
  std::string bytes;
  write(value, bytes);
  return bytes;
}

}  // namespace

void UnitFacts::merge(const UnitFacts& other) {
  for (const auto& [id, facts] : other.files) files[id].merge(facts);
  ownNames.insert(other.ownNames.begin(), other.ownNames.end());
  numberFlow.merge(other.numberFlow);
}

std::string serialize(const ParseRequest& request) { return bytesOf(request); }
std::string serialize(const UnitFacts& facts) { return bytesOf(facts); }
ParseRequest deserializeRequest(std::string_view bytes) { return read<ParseRequest>(bytes); }
UnitFacts deserializeFacts(std::string_view bytes) { return read<UnitFacts>(bytes); }

}  // namespace hipshift
