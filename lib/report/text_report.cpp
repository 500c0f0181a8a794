#include "report/text_report.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>

#include "support/encoding.h"
#include "support/paths.h"

namespace hipshift {
namespace {

std::string_view colourOf(Severity severity) {
  if (severity == Severity::Error) return "\033[1;31m";
  return severity == Severity::Warning ? "\033[1;35m" : "\033[1;36m";
}

std::string excerpt(const Finding& finding) {
  if (finding.sourceLine.empty()) return {};
  std::string indent;
  for (const char byte : printable(std::string_view(finding.sourceLine).substr(0, finding.column - 1))) {
    const bool continuesCharacter = (byte & 0xc0) == 0x80;
    if (!continuesCharacter) indent += byte == '\t' ? '\t' : ' ';
  }
  return fmt::format("{:5} | {}\n      | {}^\n", finding.line, printable(finding.sourceLine), indent);
}

}  // namespace

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string result = asValidUtf8(text);
  for (size_t at = 0; at < result.size(); ++at) {
    const auto byte = static_cast<unsigned char>(result[at]);
    if ((byte < ' ' && byte != '\t') || byte == 0x7f) result[at] = '?';
    // U+0080 to U+009F are control characters too.
    if (byte == 0xc2 && static_cast<unsigned char>(result[at + 1]) < 0xa0) result.replace(at, 2, "?");
    // GitHub's and Azure's runners take these for commands anywhere in a line.
    const std::string_view rest = std::string_view(result).substr(at);
    if (rest.starts_with("##[") || rest.starts_with("##vso[")) result[at + 1] = '?';
  }
  return result;
}

std::string displayPath(const Outcome& outcome, const std::string& file) {
  std::string path = joinPaths(outcome.root, file);
  const std::string current = realPath(".");
  if (!isWithin(path, current)) return path;
  // At the start of a line, :: would be a command to GitHub's runner.
  path = relativePath(path, current);
  const bool startsPlainly = llvm::isAlnum(path.front()) || path.front() == '.' || path.front() == '_';
  return startsPlainly || path.find("::") == std::string::npos ? path : "./" + path;
}

std::string findingsText(const Outcome& outcome, bool inColour) {
  std::string text;
  std::pair<std::string, std::string> shown;  // the last file, and its path
  for (const Finding* finding : outcome.findings()) {
    if (shown.first != finding->file) shown = {finding->file, printable(displayPath(outcome, finding->file))};
    text += fmt::format("{}:{}:{}: {}{}:{} {} [{}]\n{}      = {}\n", shown.second, finding->line, finding->column,
                        inColour ? colourOf(finding->severity) : "", severityName(finding->severity),
                        inColour ? "\033[0m" : "", printable(finding->message), printable(finding->code),
                        excerpt(*finding), printable(finding->nextStep));
  }
  return text;
}

std::string summaryText(const Outcome& outcome) {
  std::string text = fmt::format("For ROCm {} ({}).\n", outcome.rocm, printable(outcome.rocmOrigin));
  const bool usesTorch = std::ranges::any_of(outcome.files, &FileOutcome::usesTorch);
  if (usesTorch) text += fmt::format("PyTorch {} conventions ({}).\n", outcome.torch, printable(outcome.torchOrigin));
  std::set<std::string> portFlags;
  size_t native = 0;
  for (const FileOutcome& file : outcome.files) {
    portFlags.insert(file.portFlags.begin(), file.portFlags.end());
    native += file.warp == "native" && file.role != "header" ? 1 : 0;
  }
  if (usesTorch) portFlags.erase("USE_ROCM");  // PyTorch's builds define it
  if (!portFlags.empty())
    text += fmt::format("The tree has AMD branches of its own; build with -D{}.\n",
                        printable(llvm::join(portFlags, " -D")));
  if (native > 0) text += fmt::format("Native wave width in {}.\n", counted(native, "program"));

  text += counted(outcome.files.size(), "file");
  if (const auto& writes = outcome.writes) {
    text +=
        fmt::format(": {} translated, {} up to date", writes->translated, outcome.files.size() - writes->translated);
    if (writes->removed > 0) text += fmt::format(", {} removed", counted(writes->removed, "stale output"));
  }
  return text + fmt::format("; {}, {}.\n", counted(outcome.count(Severity::Error), "error"),
                            counted(outcome.count(Severity::Warning), "warning"));
}

}  // namespace hipshift
