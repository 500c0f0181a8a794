#include "mapping/mapping_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "support/error.h"
#include "support/json_reader.h"

namespace hipshift {
namespace {

constexpr std::array<std::string_view, 10> kKindNames = {"name",     "function", "type",   "template",  "constant",
                                                         "variable", "macro",    "member", "namespace", "header"};
constexpr std::array<std::string_view, 3> kDialectNames = {"warp32", "native", "amd"};

size_t choiceAmong(std::span<const std::string_view> names, std::string_view name, const JsonObject& object) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) object.fail(fmt::format("\"{}\" is not one of {}", name, fmt::join(names, ", ")));
  return found - names.begin();
}

std::optional<Version> readVersion(const JsonObject& object, std::string_view key) {
  const auto text = object.string(key);
  if (!text) return std::nullopt;
  const auto version = parseVersion(*text);
  if (!version) object.fail(fmt::format("\"{}\" is not a version", *text));
  return version;
}

VersionRange readRange(const JsonObject& entry, std::string_view key) {
  const nlohmann::json* value = entry.find(key);
  if (value == nullptr) return {};
  const JsonObject range(*value, fmt::format("{}: \"{}\"", entry.where(), key), {"from", "before"});
  return {readVersion(range, "from"), readVersion(range, "before")};
}

// Text that lands in the output must not move the user's lines.
void requireOneLine(std::string_view text, const JsonObject& object) {
  if (text.find_first_of("\r\n") != std::string_view::npos) object.fail("a replacement cannot hold a line end");
}

CallForm readCall(const nlohmann::json& value, const JsonObject& entry) {
  const JsonObject call(value, entry.where() + ": \"calls\"", {"count", "hip", "pass"});
  const auto count = call.count("count");
  if (!count) call.fail("\"count\" is missing");
  CallForm form{.count = *count, .hip = call.string("hip")};
  requireOneLine(form.hip.value_or(""), call);
  if (!call.has("pass")) return form;
  form.pass = call.strings("pass");
  for (const std::string& argument : *form.pass) {
    requireOneLine(argument, call);
    for (size_t at = argument.find('$'); at != std::string::npos; at = argument.find('$', at + 1)) {
      int number = 0;
      std::from_chars(argument.data() + at + 1, argument.data() + argument.size(), number);
      if (number < 1 || number > form.count) call.fail(fmt::format("\"{}\" names no argument of the call", argument));
    }
  }
  return form;
}

Entry readEntry(const nlohmann::json& value, const Library& library, size_t index) {
  const bool named = value.is_object() && value.contains("cuda") && value["cuda"].is_string();
  const JsonObject object(
      value, fmt::format("{}: entry {}", library.file, named ? value["cuda"].dump() : std::to_string(index + 1)),
      {"cuda", "hip",   "kind", "include", "calls", "arguments", "members", "differingFields", "reordered", "builtin",
       "in",   "torch", "rocm", "toolkit", "since", "because",   "try",     "finding",         "severity",  "targets"});
  Entry entry;
  entry.library = &library;
  entry.cuda = object.requiredString("cuda");
  if (!object.has("hip")) object.fail("\"hip\" is missing; write null if there is no equivalent");
  entry.hip = object.string("hip");
  entry.kind = static_cast<EntryKind>(choiceAmong(kKindNames, object.string("kind").value_or("name"), object));
  entry.include = object.string("include").value_or("");
  requireOneLine(entry.hip.value_or("") + entry.include, object);
  for (const nlohmann::json* call : object.array("calls")) entry.calls.push_back(readCall(*call, object));
  for (const nlohmann::json* count : object.array("arguments")) {
    if (!count->is_number_unsigned()) object.fail("\"arguments\" must be an array of whole numbers");
    entry.arguments.push_back(count->get<int>());
  }
  if (object.has("members")) entry.members = object.strings("members");
  entry.differingFields = object.strings("differingFields");
  entry.reordered = object.flag("reordered");
  entry.builtin = object.flag("builtin");
  if (object.has("in")) entry.dialects = 0;
  for (const std::string& name : object.strings("in")) entry.dialects |= 1U << choiceAmong(kDialectNames, name, object);
  entry.torch = readRange(object, "torch");
  entry.rocm = readRange(object, "rocm");
  entry.toolkit = readRange(object, "toolkit");
  entry.since = readVersion(object, "since").value_or(Version());
  entry.because = object.string("because").value_or("");
  entry.nextStep = object.string("try").value_or("");
  entry.finding = object.string("finding").value_or("");
  if (const auto severity = object.string("severity")) {
    entry.severity = severityNamed(*severity);
    if (!entry.severity) object.fail("\"severity\" must be error, warning or note");
  }
  entry.targets = object.strings("targets");
  return entry;
}

bool overlap(const VersionRange& first, const VersionRange& second) {
  const Version lowest = std::max(first.from.value_or(Version{}), second.from.value_or(Version{}));
  return first.contains(lowest) && second.contains(lowest);
}

}  // namespace

bool overlap(const Entry& first, const Entry& second) {
  return (first.dialects & second.dialects) != 0 && overlap(first.torch, second.torch) &&
         overlap(first.rocm, second.rocm);
}

std::string_view kindName(EntryKind kind) { return kKindNames.at(static_cast<size_t>(kind)); }

Entry parseEntry(std::string_view text, const Library& library) {
  return readEntry(nlohmann::json::parse(text), library, 0);
}

MappingFile readMappingFile(const nlohmann::json& content, const std::string& file) {
  const JsonObject object(content, file,
                          {"$schema", "version", "library", "description", "verifyWith", "prefixes", "entries"});
  object.requireVersion(kMappingFormatVersion);
  if (!object.has("entries")) object.fail("\"entries\" is missing");
  MappingFile result;
  result.library = std::make_unique<Library>(Library{.name = object.requiredString("library"),
                                                     .file = file,
                                                     .description = object.string("description").value_or(""),
                                                     .verifyWith = object.strings("verifyWith"),
                                                     .prefixes = object.strings("prefixes")});
  if (std::ranges::any_of(result.library->prefixes, &std::string::empty)) object.fail("a prefix cannot be empty");
  std::map<std::string, std::vector<size_t>> seen;
  for (const nlohmann::json* value : object.array("entries")) {
    Entry entry = readEntry(*value, *result.library, result.entries.size());
    auto& namesakes = seen[indexKey(entry.kind, entry.cuda)];
    if (std::ranges::any_of(namesakes, [&](size_t index) { return overlap(result.entries[index], entry); })) {
      object.fail(fmt::format("entry \"{}\": a duplicate of an earlier entry", entry.cuda));
    }
    namesakes.push_back(result.entries.size());
    result.entries.push_back(std::move(entry));
  }
  return result;
}

MappingFile parseMappingFile(std::string_view text, const std::string& file) {
  return readMappingFile(parseJson(text, file), file);
}

}  // namespace hipshift
