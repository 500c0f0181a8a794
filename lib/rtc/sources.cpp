#include "rtc/sources.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "edit/edit.h"
#include "program/run_time_units.h"
#include "program/summary.h"
#include "support/files.h"
#include "support/paths.h"
#include "syntax/source_file.h"
#include "tree/include_search.h"

namespace hipshift::rtc {
namespace {

// nvcc or Clang defines these, and NVRTC does not. ROCm's headers need some, so the source's are given other names.
constexpr std::array kAbsentMacros = {
    "__NVCC__",  "__CUDACC_RELAXED_CONSTEXPR__", "__CUDACC_EXTENDED_LAMBDA__", "__GNUC__", "__clang__", "__linux__",
    "__x86_64__"};

std::string mappingsText() {
  nlohmann::json file{{"version", 1}, {"library", "NVRTC's source"}};
  for (const std::string macro : kAbsentMacros)
    file["entries"].push_back({{"cuda", macro}, {"hip", "HIPSHIFT_ABSENT" + macro}, {"kind", "macro"}});
  return file.dump();
}

// NVRTC has no system headers, so a source declares these itself, and often as other types than ROCm's headers see.
bool declaresSystemType(const Token& name) {
  static const llvm::Regex kSystemType("^u?int(_least|_fast)?(8|16|32|64|ptr|max)_t$");
  if (!name.isIdentifier() || !name.text.ends_with("_t") || !kSystemType.match(name.text)) return false;
  if (name.previous->is("using")) return name.next->is("=");
  const Token* start = &name;
  while (start->previous->isIdentifier() && !start->is("typedef")) start = start->previous;
  return start->is("typedef") && name.next->is(";");
}

// For the same reason, it finds the C library's macros undefined, and may give them other values.
bool testsSystemMacro(const Token& name) {
  static const llvm::Regex kSystemMacro(
      "^(INFINITY|NAN|HUGE_VAL[FL]?|(FLT|L?DBL)_[A-Z_0-9]+|CHAR_BIT|([SU]?CHAR|U?SHRT|U?INT[0-9]*|U?L?LONG|SIZE)_M(IN|"
      "AX))$");
  return name.directive != nullptr && name.directive->hasCondition() && kSystemMacro.match(name.text);
}

class Writer {
 public:
  Writer(const Job& job, std::string folder) : folder_(std::move(folder)) {
    for (const NamedText& header : job.headers) {
      // A header with a standard name must not be found in place of the real one by ROCm's own.
      const std::string path = joinPaths(ownFolder(), header.name);
      const bool staysInside = isWithin(path, ownFolder()) && path != ownFolder() && !isStandardHeader(header.name);
      places_.try_emplace(header.name, staysInside ? path : fmt::format("{}/header-{}.h", folder_, places_.size()));
      noteOwnNames(header.text);
    }
    noteOwnNames(job.source.text);
  }

  [[nodiscard]] std::string ownFolder() const { return folder_ + "/own"; }
  [[nodiscard]] const std::string& placeOf(const NamedText& header) const { return places_.at(header.name); }

  void write(const std::string& path, const std::string& text) const {
    const SourceFile file({}, text);
    std::vector<Edit> edits;
    for (const Token& token : file.tokens()) {
      if (token.isIdentifier() && ownNames_.contains(token.text)) {
        edits.push_back({token.range(), fmt::format("own_{}", token.text)});
      } else if (const std::string included = fileIncludedBy(token); !included.empty()) {
        edits.push_back({token.range(), fmt::format("\"{}\"", relativePath(included, parentOf(path)))});
      }
    }
    std::filesystem::create_directories(parentOf(path));
    writeFileAtomically(path, applyEdits(text, edits));
  }

 private:
  void noteOwnNames(const std::string& text) {
    const SourceFile file({}, text);
    for (const Token& token : file.code()) {
      if (declaresSystemType(token)) ownNames_.emplace(token.text);
    }
    for (const Token& token : file.tokens()) {
      if (testsSystemMacro(token)) ownNames_.emplace(token.text);
    }
  }

  // Where the search of the folders would not find it.
  [[nodiscard]] std::string fileIncludedBy(const Token& token) const {
    const bool isName = token.directive != nullptr && token.directive->kind == DirectiveKind::Include &&
                        token.directive->operands.first == &token;
    const std::optional<Include> include = isName ? includeNamedBy(token) : std::nullopt;
    if (!include) return {};
    if (const auto place = places_.find(include->path); place != places_.end())
      return isWithin(place->second, ownFolder()) ? "" : place->second;
    return include->path.starts_with('/') ? include->path : "";
  }

  std::string folder_;
  std::map<std::string, std::string> places_;  // by a header's name
  std::set<std::string, std::less<>> ownNames_;
};

std::string unitText(const Job& job, const NvrtcOptions& options, const std::string& source) {
  std::string text = "#define __CUDACC_RTC__ 1\n";
  for (const char* macro : kAbsentMacros) text += fmt::format("#undef {}\n", macro);
  text += fmt::format("{}#define {}\n", options.settings, kRunTimeMacro);
  if (options.isDeviceByDefault) text += fmt::format("#define {}\n", kDeviceByDefaultMacro);
  // A source that finds one of these undefined, as under NVRTC, may define it as a float.
  for (const char* constant :
       {"E", "LOG2E", "LOG10E", "LN2", "LN10", "PI", "PI_2", "PI_4", "1_PI", "2_PI", "2_SQRTPI", "SQRT2", "SQRT1_2"})
    text += fmt::format("#undef M_{}\n", constant);
  text += options.directives;
  for (const std::string& header : options.firstIncludes) text += fmt::format("#include \"{}\"\n", header);
  text += fmt::format("#include \"{}\"\n", source);
  for (const auto [index, expression] : llvm::enumerate(job.expressions)) {
    // Clang exports a static variable only if host code uses it.
    text += fmt::format(
        "extern \"C\" __device__ __attribute__((used)) const void* const {0} = (const void*)({1});\n"
        "__host__ const void* {0}_on_host() {{ return (const void*)({1}); }}\n",
        pointerFor(index), expression);
  }
  return text;
}

}  // namespace

std::string pointerFor(size_t expression) { return fmt::format("hipshift_name_expression_{}", expression); }

Sources writeSources(const Job& job, const NvrtcOptions& options, const std::string& folder) {
  const Writer writer(job, folder);
  Sources sources{
      .unit = folder + "/unit.cu", .mappings = folder + "/mappings.json", .includeFolders = {writer.ownFolder()}};
  const auto add = [&](const std::string& path, const NamedText& file) {
    if (sources.names.emplace(path, file.name).second) writer.write(path, file.text);
  };
  const std::string source = "own/hipshift-source.cuh";
  add(sources.unit, {"<options and name expressions>", unitText(job, options, source)});
  add(joinPaths(folder, source), job.source);
  writeFileAtomically(sources.mappings, mappingsText());
  for (const NamedText& header : job.headers) add(writer.placeOf(header), header);
  if (options.searchesSourceFolder) sources.includeFolders.push_back(realPath(parentOf(absolutePath(job.source.name))));
  for (const std::string& given : options.includeFolders) sources.includeFolders.push_back(realPath(given));
  return sources;
}

}  // namespace hipshift::rtc
