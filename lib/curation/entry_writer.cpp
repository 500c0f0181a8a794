#include "curation/entry_writer.h"

#include <fmt/format.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

#include "mapping/mapping_file.h"
#include "support/error.h"
#include "syntax/source_file.h"

#include "mapping/numbered_names.h"

namespace hipshift {
namespace {

std::string jsonString(std::string_view text) {
  std::string json;
  llvm::raw_string_ostream(json) << llvm::json::Value(llvm::json::isUTF8(text) ? std::string(text)
                                                                               : llvm::json::fixUTF8(text));
  return json;
}

// Collects the fields of one object.
class Fields {
 public:
  Fields& raw(std::string_view key, std::string_view json) {
    fields_.push_back(fmt::format("\"{}\": {}", key, json));
    return *this;
  }
  Fields& text(std::string_view key, std::string_view value) {
    return value.empty() ? *this : raw(key, jsonString(value));
  }
  template <class Values>
  Fields& array(std::string_view key, const Values& json) {
    return raw(key, fmt::format("[{}]", fmt::join(json, ", ")));
  }
  Fields& texts(std::string_view key, std::vector<std::string> values) {
    for (std::string& value : values) value = jsonString(value);
    return array(key, values);
  }
  Fields& range(std::string_view key, const VersionRange& range) {
    if (!range.from && !range.before) return *this;
    return raw(key, Fields()
                        .text("from", range.from ? range.from->text() : "")
                        .text("before", range.before ? range.before->text() : "")
                        .json());
  }

  [[nodiscard]] std::string json() const { return fmt::format("{{{}}}", fmt::join(fields_, ", ")); }

 private:
  std::vector<std::string> fields_;
};

std::vector<std::string> callsJson(const std::vector<CallForm>& calls) {
  std::vector<std::string> objects;
  for (const CallForm& call : calls) {
    Fields fields;
    fields.raw("count", std::to_string(call.count)).text("hip", call.hip.value_or(""));
    if (call.pass) fields.texts("pass", *call.pass);
    objects.push_back(fields.json());
  }
  return objects;
}

// JSON is near enough to C++ for the lexer, which also steps over comments.
const Token& entriesBracket(const SourceFile& file) {
  for (const Token& token : file.code()) {
    const bool atTop = token.enclosing != nullptr && token.enclosing->enclosing == nullptr;
    if (atTop && token.is("\"entries\"") && token.next->next->is("[")) return *token.next->next;
  }
  throw Error(file.path() + ": cannot find where \"entries\" starts; the file must be in UTF-8");
}

}  // namespace

std::vector<std::string> dialectNames(const Entry& entry) {
  std::vector<std::string> names;
  for (const auto& [dialect, name] :
       {std::pair(Dialect::Warp32, "warp32"), {Dialect::Native, "native"}, {Dialect::Amd, "amd"}}) {
    if ((entry.dialects & static_cast<uint8_t>(dialect)) != 0) names.emplace_back(name);
  }
  return names;
}

std::string entryJson(const Entry& entry, bool withLibrary) {
  Fields fields;
  fields.text("cuda", entry.cuda).raw("hip", entry.hip ? jsonString(*entry.hip) : "null");
  if (withLibrary) fields.text("library", entry.library->name);
  if (entry.kind != EntryKind::Name) fields.text("kind", kindName(entry.kind));
  if (!entry.arguments.empty()) fields.array("arguments", entry.arguments);
  fields.text("include", entry.include);
  if (!entry.calls.empty()) fields.array("calls", callsJson(entry.calls));
  if (entry.members) fields.texts("members", *entry.members);
  if (!entry.differingFields.empty()) fields.texts("differingFields", entry.differingFields);
  if (entry.reordered) fields.raw("reordered", "true");
  if (const auto numbered = withLibrary && entry.kind != EntryKind::Header ? numberedEntry(entry) : std::nullopt)
    fields.text("numberedIn", numbered->include);
  if (entry.builtin) fields.raw("builtin", "true");
  if (entry.dialects != Entry().dialects) fields.texts("in", dialectNames(entry));
  fields.range("torch", entry.torch).range("rocm", entry.rocm).range("toolkit", entry.toolkit);
  if (entry.since != Version()) fields.text("since", entry.since.text());
  fields.text("because", entry.because).text("try", entry.nextStep).text("finding", entry.finding);
  if (entry.severity) fields.text("severity", severityName(*entry.severity));
  if (!entry.targets.empty()) fields.texts("targets", entry.targets);
  return fields.json();
}

std::string emptyMappingFile(std::string_view library) {
  return fmt::format("{{\n  \"version\": {},\n  \"library\": {},\n  \"entries\": [\n  ]\n}}\n", kMappingFormatVersion,
                     jsonString(library));
}

std::string withEntry(const std::string& text, const std::string& file, const Entry& entry, bool replace) {
  const std::vector<Entry> entries = parseMappingFile(text, file).entries;
  const SourceFile source(file, text);
  const Token& open = entriesBracket(source);
  std::vector<ByteRange> places;
  for (const Token& token : inside(open)) {
    if (token.is("{") && token.enclosing == &open) places.push_back({token.begin, token.partner->end});
  }

  const auto namesake = std::ranges::find_if(entries, [&](const Entry& other) {
    return indexKey(other.kind, other.cuda) == indexKey(entry.kind, entry.cuda) && overlap(other, entry);
  });
  const auto next = std::ranges::find_if(entries, [&](const Entry& other) { return other.cuda > entry.cuda; });
  const std::string newLine = std::string(source.lineEnd()) + "    ";
  std::string result = text;
  if (namesake != entries.end()) {
    if (namesake->hip && !replace) {
      throw Error(
          fmt::format("{} already maps {} to {}; pass --replace to change it", file, entry.cuda, *namesake->hip));
    }
    const ByteRange place = places.at(namesake - entries.begin());
    result.replace(place.begin, place.end - place.begin, entryJson(entry));
  } else if (next != entries.end()) {
    result.insert(places.at(next - entries.begin()).begin, entryJson(entry) + ',' + newLine);
  } else {
    result.insert(places.empty() ? open.end : places.back().end,
                  (places.empty() ? "" : ",") + newLine + entryJson(entry));
  }
  parseMappingFile(result, file);  // never write what cannot be read back
  return result;
}

}  // namespace hipshift
