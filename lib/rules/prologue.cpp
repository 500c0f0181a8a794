#include "rules/prologue.h"

#include <fmt/core.h>

#include <utility>

#include "program/leniencies.h"
#include "program/suffixes.h"
#include "rules/leading_headers.h"
#include "support/compat_headers.h"

namespace hipshift {
namespace {

constexpr std::string_view kRuntimeHeader = "hip/hip_runtime.h";

// Headers must still see the `#undef __CUDA_NO_HALF_OPERATORS__` or `#define _GNU_SOURCE` that a file starts with.
const Token& firstTokenAfterSettings(const SourceFile& file, uint32_t firstNeed) {
  const auto tokens = file.tokens();
  const Token* result = &tokens.front();
  int depth = 0;
  bool pending = false;
  for (const Token* token = result; token != tokens.data() + tokens.size() && token->directive != nullptr;) {
    const Directive& directive = *token->directive;
    const bool testsNeed =
        directive.hasCondition() && !directive.operands.empty() && directive.operands.last->end > firstNeed;
    if (directive.kind == DirectiveKind::Include || testsNeed) break;
    if (directive.opensConditional()) ++depth;
    if (directive.kind == DirectiveKind::Endif) --depth;
    const bool setsMacro = directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Undef;
    pending |= setsMacro && !directive.operands.empty() &&
               (directive.operands.first->text.starts_with('_') || directive.operands.first->is("NDEBUG") ||
                directive.operands.first->text.starts_with("THRUST_"));
    while (token != tokens.data() + tokens.size() && token->directive == &directive) ++token;
    if (depth == 0 && std::exchange(pending, false) && token != tokens.data() + tokens.size()) result = token;
  }
  return *result;
}

// nvcc includes the runtime before anything else, so only standard headers may come earlier here.
bool includesRuntimeInTime(const RuleContext& context) {
  const TreeFile& file = context.program().file();
  const auto directives = context.file().directives();
  const TokenSpan code = context.file().code();
  for (size_t index = 0; index < directives.size() && (code.empty() || directives[index].hash < code.first); ++index) {
    if (file.summary.directives[index].kind != DirectiveKind::Include) continue;
    const uint32_t offset = directives[index].operands.first->begin;
    if (context.providedAt(kRuntimeHeader) == offset || context.providedAt(kVectorHeader) == offset) return true;
    const uint32_t item = file.summary.directives[index].item;
    const Include& include = file.summary.includes[item];
    if (!include.isAngled || file.includes[item].file || include.path.find('/') != std::string::npos) break;
    // std::memcpy and std::clock would miss the runtime's overloads for device code.
    if (include.path == "cstring" || include.path == "ctime") break;
  }
  return false;
}

// A whole program's settings go into the file that nvcc would have been given.
void addUnitLines(const RuleContext& context, const Needs& needs, std::vector<std::string>& lines) {
  const Program& program = context.program();
  const TreeFile& file = program.file();
  const SourceKind kind = sourceKindOf(file.path);
  if (!isUnit(kind) || (file.dialect == Dialect::Amd && needs.leadingHeaders.empty())) return;
  const IncludedSettings& included = program.includedSettings();
  const auto defaultFor = [&](std::string_view name, std::string_view value) {
    return fmt::format("#ifndef {0}{2}#define {0} {1}{2}#endif", name, value, context.file().lineEnd());
  };
  // The width was chosen because of the program's own port, so that port must be on.
  if (file.dialect == Dialect::Native && file.nativeReason) {
    for (const std::string_view flag : included.portFlags)
      lines.push_back(defaultFor(flag, fmt::format("1  {}", kPortSwitchComment)));
  }
  // A port that configures HIP before including it must still come first.
  for (const auto& [name, value] : included.hipSettings) lines.push_back(defaultFor(name, value));
  // In a .cu file the macro comes too late, since nvcc has read the runtime's header by then.
  const auto isCertain = [](const MacroDefinition& macro) { return macro.branch.in(Build::AnyAmd) == Truth::Yes; };
  if (kind == SourceKind::HostUnit &&
      std::ranges::any_of(program.macros("CUDA_API_PER_THREAD_DEFAULT_STREAM"), isCertain))
    lines.push_back(defaultFor("HIP_API_PER_THREAD_DEFAULT_STREAM", "1"));
  if (file.dialect == Dialect::Amd || (kind != SourceKind::CudaUnit && !context.file().code().mentions("<<<"))) return;
  if (file.summary.origin == Origin::Translated) return;  // its prologue has the rest
  for (size_t row = 0; row < kLeniencies.size(); ++row) {
    if ((included.leniencies >> row & 1U) != 0)
      lines.push_back(fmt::format("#pragma clang diagnostic ignored \"-W{}\"", kLeniencies[row].warning));
  }
  // Each of the leading headers includes the runtime.
  if (needs.leadingHeaders.empty() && !includesRuntimeInTime(context))
    lines.push_back(fmt::format("#include <{}>", kRuntimeHeader));
}

// What a later translation could not tell from the output alone.
std::vector<std::string> remindersFor(const RuleContext& context, const std::vector<Edit>& edits,
                                      const std::vector<std::string>& lines) {
  const auto adds = [&](std::string_view folder) {
    const auto isIn = [&](std::string_view text) { return text.find(folder) != std::string_view::npos; };
    return std::ranges::any_of(lines, isIn) || std::ranges::any_of(edits, isIn, &Edit::text);
  };
  std::vector<std::string> reminders;
  const TreeFile& file = context.program().file();
  const SourceKind kind = sourceKindOf(file.path);
  if (file.summary.origin == Origin::Unstated && kind != SourceKind::HipUnit) {
    if (file.isHandWrittenHip && adds(kCompatFolder)) reminders.emplace_back("// hipshift: hand-written");
    if (!file.isHandWrittenHip && (kind == SourceKind::CudaUnit || adds("hip/")))
      reminders.emplace_back("// hipshift: translated");
  }
  if (!file.isFragment) return reminders;
  for (const std::string& header : context.needs().headers) {
    if (std::ranges::count(context.annotations().neededHeaders, header) == 0)
      reminders.push_back("// hipshift: needs " + header);
  }
  return reminders;
}

}  // namespace

std::optional<Edit> makePrologue(const RuleContext& context, const std::vector<Edit>& edits, const Needs& needs) {
  const SourceFile& file = context.file();
  if (file.tokens().empty()) return std::nullopt;
  std::vector<std::string> lines;
  addUnitLines(context, needs, lines);
  for (const std::string_view header : needs.leadingHeaders) lines.push_back(fmt::format("#include <{}>", header));
  // Where an earlier translation left them.
  std::erase_if(lines, [&](const std::string& line) {
    const size_t at = file.text().find(line + std::string(file.lineEnd()));
    return at != std::string::npos &&
           (!line.starts_with("#include") || file.text().find("#line ", at) != std::string::npos);
  });

  std::set<std::string> implied;
  for (const std::string& header : needs.headers) {
    std::set<std::string> included;
    addWithIncludes(header, included);
    included.erase(header);
    // Many headers include this one only for a HIP compiler, and a host compiler needs its macros too.
    included.erase("hipshift/language/overload.h");
    implied.merge(included);
  }
  for (const std::string& header : needs.headers) {
    std::string line = fmt::format("#include <{}>", header);
    if (!implied.contains(header) && std::ranges::find(lines, line) == lines.end()) lines.push_back(std::move(line));
  }
  for (const auto& [name, value] : needs.definitions) lines.push_back(fmt::format("#define {} {}", name, value));
  const std::vector<std::string> reminders = remindersFor(context, edits, lines);
  lines.insert(lines.begin(), reminders.begin(), reminders.end());
  if (lines.empty()) return std::nullopt;

  // After the comment that a file opens with, unless that comment ends on the first token's line.
  const Token& first = firstTokenAfterSettings(file, context.needs().firstOffset);
  Position position = file.position(first.begin);
  uint32_t offset = first.begin - (position.column - 1);
  const bool continuesLine = file.lineText(position.line - 1).ends_with('\\');
  if (continuesLine || file.text({offset, first.begin}).find_first_not_of(" \t") != std::string_view::npos) {
    offset = file.start();
    position.line = 1;
  }
  lines.push_back(fmt::format("#line {}", position.line));
  std::string text;
  for (const std::string& line : lines) text.append(line).append(file.lineEnd());
  return Edit{{offset, offset}, std::move(text)};
}

}  // namespace hipshift
