#include "ast/unit_text.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "mapping/cuda_declarations.h"
#include "mapping/numbered_names.h"
#include "program/chevrons.h"
#include "program/compiler_tests.h"

namespace hipshift {
namespace {

constexpr int kNameBase = 36;

size_t endOfDirective(const std::string& text, size_t begin) {
  size_t end = text.find_first_of("\r\n", begin);
  while (end != std::string::npos && text[end - 1] == '\\')
    end = text.find_first_of("\r\n", end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1));
  end = std::min(end, text.size());
  // A comment that goes on in the next line must keep its opening.
  const std::string_view line = std::string_view(text).substr(begin, end - begin);
  const size_t comment = line.rfind("/*");
  return comment != line.npos && line.find("*/", comment) == line.npos ? begin + comment : end;
}

void overwriteDirective(std::string& text, size_t begin, std::string replacement) {
  const size_t length = endOfDirective(text, begin) - begin;
  if (replacement.size() > length) return;
  replacement.resize(length, ' ');
  text.replace(begin, length, replacement);
}

void decide(std::string& text, const DirectiveSummary& directive, bool holds) {
  if (!hasCondition(directive.kind)) return;
  overwriteDirective(text, directive.offset,
                     fmt::format("#{} {:d}", opensConditional(directive.kind) ? "if" : "elif", holds));
}

void forceBranches(std::string& text, const Summary& summary, const std::set<uint32_t>& starts) {
  std::vector<std::vector<const DirectiveSummary*>> chains;
  for (const auto& [index, directive] : llvm::enumerate(summary.directives)) {
    if (opensConditional(directive.kind)) chains.emplace_back();
    if (chains.empty()) continue;
    if (startsBranch(directive.kind)) chains.back().push_back(&directive);
    if (starts.contains(index)) {
      for (const DirectiveSummary* test : chains.back()) decide(text, *test, test == &directive);
    }
    if (directive.kind == DirectiveKind::Endif) chains.pop_back();
  }
}

void joinChevrons(std::string& text) {
  const SourceFile file({}, text);
  const auto overwrite = [&](TokenSpan tokens, const std::string& angles) {
    const size_t length = tokens.last->end - tokens.first->begin;
    text.replace(tokens.first->begin, length, fmt::format("{:{}}", angles, length));
  };
  for (const Token& token : file.tokens()) {
    const auto chevrons = chevronsAt(token);
    if (!chevrons) continue;
    overwrite(chevrons->opening, "<<<");
    if (!chevrons->closesPlainly()) overwrite(chevrons->closing, std::string(chevrons->closingAngles, '>'));
  }
}

// The parse has the toolkit's types as aliases, which C's `enum cudaDeviceAttr` and `struct cudaDeviceProp` cannot
// name.
void dropTagKeywords(std::string& text) {
  const SourceFile file({}, text);
  for (const Token& token : file.tokens()) {
    if (!token.isOneOf("enum", "struct") || token.next->next->isOneOf("{", ":", ";")) continue;
    const std::string_view name = token.next->text;
    const bool mayBeToolkits = name.starts_with("cuda") || name.starts_with("CU");
    if (numberedName(name) != nullptr || (mayBeToolkits && cudaDeclaration(name) != nullptr))
      text.replace(token.begin, token.end - token.begin, token.end - token.begin, ' ');
  }
}

// A table of numbers would take a hundred times its size as an AST, and no rule reads it.
void shortenTables(std::string& text) {
  constexpr size_t kLongestTable = 4096;
  const auto isInTable = [](char character) {
    return llvm::isHexDigit(character) || llvm::isSpace(character) || llvm::StringRef(",.+-xXuUlL").contains(character);
  };
  for (size_t probe = kLongestTable; probe < text.size(); probe += kLongestTable) {
    const auto at = text.begin() + static_cast<ptrdiff_t>(probe);
    const auto end = std::find_if_not(at, text.end(), isInTable);
    if (static_cast<size_t>(end - at) < kLongestTable) continue;
    const auto first = std::find(at, end, ',');
    const auto last = std::find(std::reverse_iterator(end), std::reverse_iterator(first), ',').base();
    if (first < last) std::fill(first + 1, last, ' ');
    probe = end - text.begin();
  }
}

}  // namespace

std::string nameInParse(FileId file) {
  std::array<char, 8> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), file, kNameBase).ptr};
}

std::optional<FileId> fileNamedInParse(std::string_view name) {
  FileId file = 0;
  return llvm::StringRef(name).getAsInteger(kNameBase, file) ? std::nullopt : std::optional(file);
}

std::string textForParse(const SourceTree& tree, FileId file, std::string text, const ParseRequest& request) {
  const TreeFile& described = tree[file];
  if (text.empty()) return text;  // it could not be read
  if (described.summary.hasSpacedChevrons) joinChevrons(text);
  if (described.summary.needsParseAsHostCode) dropTagKeywords(text);
  const bool isRest = request.part == Part::Rest && file == request.roots.front();
  const std::vector<uint32_t> parsedAlready = isRest ? openingIncludes(described) : std::vector<uint32_t>();
  for (const auto& [directive, state] : llvm::zip(described.summary.directives, described.directives)) {
    if (directive.kind == DirectiveKind::Include) {
      std::optional<FileId> target = described.includes[directive.item].file;
      if (std::ranges::binary_search(parsedAlready, directive.item)) target.reset();
      overwriteDirective(text, directive.offset, target ? fmt::format("#include\"{}\"", nameInParse(*target)) : "#");
    } else if (directive.kind == DirectiveKind::Define) {
      const Macro& macro = described.summary.macros[directive.item];
      if (macro.parameters.empty() && macro.body.starts_with('#'))
        overwriteDirective(text, directive.offset, "#define " + macro.name);
    } else if (state.yieldsToPort && state.after.in(Build::AmdDevice) == Truth::No) {
      decide(text, directive, false);
    }
  }
  for (const size_t test : testsForClangAsHostCompiler(described.summary))
    decide(text, described.summary.directives[test], false);
  if (request.forcedBranches.contains(file)) forceBranches(text, described.summary, request.forcedBranches.at(file));
  shortenTables(text);
  return text;
}

ParseRequest requestFor(const SourceTree& tree, std::vector<FileId> roots, const Options& options) {
  const Version toolkit = options.cudaVersion;
  std::string text = fmt::format(
      "#define __CUDA_ARCH__ {0}0\n#define CUDA_VERSION {1}\n#define CUDART_VERSION {1}\n"
      "#define __CUDACC_VER_MAJOR__ {2}\n#define __CUDACC_VER_MINOR__ {3}\n",
      options.cudaArch, (toolkit.major * 1000) + (toolkit.minor * 10), toolkit.major, toolkit.minor);
  if (tree[roots.front()].cudaVersion.atEnd() == Truth::No) text += "#undef CUDA_VERSION\n";
  // PyTorch's builds switch a port on, and so does the output of a program that keeps whole waves for its port's sake.
  for (const FileId root : roots) {
    const IncludedSettings& settings = tree.reaches().settings[root];
    if (settings.usesTorch) text += "#define USE_ROCM 1\n";
    if (tree[root].dialect == Dialect::Warp32) continue;
    for (const std::string_view flag : settings.portFlags) text += fmt::format("#define {} 1\n", flag);
  }
  for (const llvm::StringRef define : options.defines) {
    const auto [name, value] = define.split('=');
    text += fmt::format("#define {} {}\n", name.str(), define.contains('=') ? value.str() : "1");
  }
  for (const std::string& name : options.undefines) text += fmt::format("#undef {}\n", name);
  const bool hasWholeWaves = tree[roots.front()].dialect != Dialect::Warp32;
  return {.definitions = std::move(text), .hasWholeWaves = hasWholeWaves, .roots = std::move(roots)};
}

std::vector<uint32_t> openingIncludes(const TreeFile& unit) {
  std::vector<uint32_t> items;
  for (size_t index = 0; index < unit.summary.directivesBeforeCode; ++index) {
    const DirectiveSummary& directive = unit.summary.directives[index];
    const Branch& branch = unit.directives[index].own;
    if (branch.in(Build::Nvidia) == Truth::No && branch.in(Build::AmdDevice) == Truth::No) continue;
    if (directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Undef) break;
    if (directive.kind != DirectiveKind::Include || !unit.includes[directive.item].file) continue;
    if (branch.in(Build::Nvidia) != Truth::Yes || branch.in(Build::AmdDevice) != Truth::Yes) break;
    items.push_back(directive.item);
  }
  return items;
}

}  // namespace hipshift
