#include "check/compiler_messages.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/Regex.h>

#include <cstdlib>
#include <map>
#include <optional>
#include <set>

namespace hipshift {
namespace {

using llvm::StringRef;

constexpr StringRef kEmptyMark = "empty kernel: ";

struct Line {
  Place place;
  StringRef rest;
};

// `path:line:column: rest` or `path:line: rest`. GCC ends an include's place with a comma.
std::optional<Line> readPlace(StringRef text) {
  static const llvm::Regex kNumbers(":([0-9]+)(:([0-9]+))?[:,]( +|$)");
  llvm::SmallVector<StringRef> parts;
  if (!text.starts_with("/") || !kNumbers.match(text, &parts)) return std::nullopt;
  Line line{.place = {std::string(text.begin(), parts[0].begin())}, .rest = text.substr(parts[0].end() - text.begin())};
  if (parts[1].getAsInteger(10, line.place.line)) return std::nullopt;
  if (parts[3].getAsInteger(10, line.place.column)) line.place.column = 0;
  return line;
}

std::optional<StringRef> errorIn(StringRef text, bool hasPlace) {
  if (text.consume_front("error: ") || text.consume_front("fatal error: ")) return text;
  if (hasPlace || !text.contains("error: ")) return std::nullopt;
  return text.split("error: ").second;
}

std::string baseName(const std::string& symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str())) return symbol;
  char* base = demangler.getFunctionBaseName(nullptr, nullptr);
  std::string name = base != nullptr ? base : symbol;
  std::free(base);
  return name;
}

std::set<StringRef> symbolsOfEmptyKernels(StringRef assembly) {
  std::set<StringRef> empty;
  bool works = false;
  for (const StringRef line : llvm::split(assembly, '\n')) {
    const auto [word, operands] = llvm::getToken(line);
    if (word == ".type" && operands.contains("@function")) works = false;
    if (word == ".amdhsa_kernel" && !works) empty.insert(operands.trim());
    const bool isInstruction = line.starts_with("\t") && !word.empty() && llvm::isAlpha(word.front());
    works |= isInstruction && !llvm::is_contained({"s_endpgm", "s_nop", "s_trap", "s_barrier", "s_waitcnt"}, word);
  }
  return empty;
}

}  // namespace

std::vector<CompilerMessage> compilerErrors(std::string_view output) {
  std::vector<CompilerMessage> errors;
  std::vector<std::vector<Place>> includesOf;
  std::vector<Place> includes;  // printed only when they differ from the last message's
  std::vector<Place> required;  // GCC names the instantiations before the error
  bool inIncludes = false;
  for (StringRef text : llvm::split(output, '\n')) {
    const bool isOuter = text.ltrim().starts_with("from /");
    const bool isInclude = isOuter || text.starts_with("In file included from ");
    const std::optional<Line> line = readPlace(isInclude ? text.split("from ").second : text);
    if (isInclude && !inIncludes) includes.clear();
    inIncludes = isInclude;
    if (isInclude) {
      if (line) includes.insert(isOuter ? includes.end() : includes.begin(), line->place);
    } else if (const auto error = errorIn(line ? line->rest : text, line.has_value())) {
      if (error->starts_with("too many errors") || (!line && !errors.empty() && error->contains("exit code"))) continue;
      errors.push_back({error->str(), std::exchange(required, {})});
      if (line) errors.back().places.insert(errors.back().places.begin(), line->place);
      includesOf.push_back(line ? includes : std::vector<Place>());
    } else if (line && line->rest.starts_with("required ")) {
      required.push_back(line->place);
    } else if (line && line->rest.starts_with("note: ") && !errors.empty()) {
      errors.back().places.push_back(line->place);
    }
  }
  for (size_t index = 0; index < errors.size(); ++index) llvm::append_range(errors[index].places, includesOf[index]);
  return errors;
}

std::string markEmptyKernels(std::string_view output, std::string_view assembly) {
  const std::set<StringRef> empty = symbolsOfEmptyKernels(assembly);
  std::map<std::string, bool> isEmpty;  // by the line to leave
  std::string kept;
  for (const StringRef text : llvm::split(output, '\n')) {
    std::optional<Line> line = readPlace(text);
    if (!text.contains("[-Rpass-analysis=")) {
      kept.append(text).push_back('\n');
    } else if (line && line->rest.consume_front("remark: Function Name: ")) {
      const StringRef symbol = llvm::getToken(line->rest).first;
      const std::string mark =
          fmt::format("{}:{}: {}{}\n", line->place.path, line->place.line, kEmptyMark.str(), baseName(symbol.str()));
      isEmpty.try_emplace(mark, true).first->second &= empty.contains(symbol);
    }
  }
  for (const auto& [mark, everyTime] : isEmpty) kept += everyTime ? mark : "";
  return kept;
}

std::vector<CompilerMessage> emptyKernels(std::string_view output) {
  std::vector<CompilerMessage> kernels;
  for (const StringRef text : llvm::split(output, '\n')) {
    std::optional<Line> line = readPlace(text);
    if (line && line->rest.consume_front(kEmptyMark)) kernels.push_back({line->rest.str(), {line->place}});
  }
  return kernels;
}

}  // namespace hipshift
