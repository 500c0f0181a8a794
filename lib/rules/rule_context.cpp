#include "rules/rule_context.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/compat_headers.h"

#include "rules/rules.h"

namespace hipshift {

RuleContext::RuleContext(const SourceFile& file, const Program& program, const Environment& environment)
    : file_(file), program_(program), environment_(environment), annotations_(readAnnotations(file)) {}

FileFacts RuleContext::askForFacts(bool evenAsHostCode) {
  if (program_.file().numbering.shared != 0) noteDependenceOnWholeTree();
  FileFacts facts = environment_.factsOf(program_.id(), evenAsHostCode);
  const TreeFile& described = program_.file();
  if (!facts.failure.empty() && (evenAsHostCode || described.isRoot || described.summary.hasDeviceCode)) {
    findings_.push_back(findingAt(
        file_, 0,
        {"parse-failed", described.summary.hasDeviceCode ? Severity::Error : Severity::Warning,
         "Clang " + facts.failure + " on a unit with this file, so only names, includes and asm were translated there",
         "check the output with hipshift check --compile, and run it on the simulator"}));
  }
  return facts;
}

const FileFacts& RuleContext::facts() {
  if (!facts_) facts_ = askForFacts(program_.file().summary.needsParseAsHostCode);
  return *facts_;
}

const FileFacts& RuleContext::factsEvenOfHostCode() {
  if (facts().wasRead) return facts();
  if (!factsOfHostCode_) factsOfHostCode_ = askForFacts(/*evenAsHostCode=*/true);
  return *factsOfHostCode_;
}

const Token& RuleContext::tokenAt(uint32_t offset) const {
  const auto tokens = file_.tokens();
  const auto found = std::ranges::upper_bound(tokens, offset, {}, &Token::end);
  return found != tokens.end() ? *found : tokens.back();
}

const DirectiveState* RuleContext::directiveStateAt(const Token& token) const {
  return token.directive != nullptr ? &program_.file().directives[indexOf(*token.directive)] : nullptr;
}

bool RuleContext::allowsIncludeAfter(const Directive& directive) const {
  const Token* code = directive.hash;
  while (code->directive != nullptr && code != file_.tokens().data()) --code;
  return !program_.file().isFragment &&
         (code->directive != nullptr || (code->enclosing == nullptr && code->isOneOf(";", "}")));
}

Branch RuleContext::branchAt(const Token& token) const {
  const DirectiveState* state = directiveStateAt(token);
  return state != nullptr ? state->own : program_.file().branchAt(token.begin);
}

Dialect RuleContext::dialectAt(const Token& token) const {
  const DirectiveState* state = directiveStateAt(token);
  return (state != nullptr && state->yieldsToPort) || branchAt(token).isAmdOnly() ? Dialect::Amd
                                                                                  : program_.file().dialect;
}

bool RuleContext::wouldEdit(FileId other) {
  noteDependenceOnWholeTree();
  const SourceFile file(program_.tree()[other].path, read(other));
  const Program program(program_.tree(), other);
  RuleContext context(file, program, environment_);
  for (const auto rule : kRules) rule(context);
  return !context.edits().sorted().empty();
}

Situation RuleContext::situationAt(const Token& token) const {
  return {dialectAt(token), options().torch, options().rocm};
}

bool RuleContext::translates(const Token& token) const {
  const auto& off = annotations_.switchedOff;
  const auto region = std::ranges::upper_bound(off, token.begin, {}, &ByteRange::end);
  return (region == off.end() || region->begin > token.begin) && !branchAt(token).isNvidiaOnly();
}

void RuleContext::edit(const Token& at, ByteRange range, std::string text, std::optional<ByteRange> wraps) {
  if (!translates(at) || text == file_.text(range)) return;
  for (auto lost = std::ranges::count(file_.text(range), '\n') - std::ranges::count(text, '\n'); lost > 0; --lost) {
    text.append(at.directive != nullptr ? " \\" : "").append(file_.lineEnd());
  }
  if (edits_.add(range, std::move(text), wraps)) return;
  report(at, {"edit-conflict", Severity::Error, "two translations apply to this code, and only one was made",
              "write the expression in two statements"});
}

void RuleContext::replace(TokenSpan tokens, std::string text) { edit(*tokens.first, tokens.range(), std::move(text)); }

void RuleContext::insertBefore(const Token& token, std::string text) {
  edit(token, {token.begin, token.begin}, std::move(text));
}

void RuleContext::insertAfter(const Token& token, std::string text) {
  edit(token, {token.end, token.end}, std::move(text));
}

std::string RuleContext::rewritten(TokenSpan tokens) const {
  if (tokens.empty()) return {};
  std::string text = edits_.applyWithin(file_.text(), tokens.range());
  if (text.find('\n') == std::string::npos) return text;
  const SourceFile lines({}, "; " + text);  // a leading # must not start a directive
  return spelling({lines.code().first->next, lines.code().last});
}

void RuleContext::replaceWhole(TokenSpan tokens, std::string text) {
  if (!translates(*tokens.first)) return;
  edits_.dropWithin(tokens.range());
  replace(tokens, std::move(text));
}

std::optional<uint32_t> RuleContext::providedAt(std::string_view header) const {
  const auto found = provided_.find(header);
  return found != provided_.end() ? std::optional(found->second) : std::nullopt;
}

// A unit that skips the branch may have names of its own that ROCm's headers would take.
bool RuleContext::includeInMarkedBranch(const Token& forToken, std::string_view header) {
  const Summary& summary = program_.file().summary;
  for (const uint32_t start : program_.file().macroTests.markedBranches) {
    const Directive& directive = file_.directives()[start];
    if (directive.hash->begin > forToken.begin) break;
    const size_t end = summary.branchEnd(start);
    if (forToken.directive == &directive || summary.offsetOf(end) <= forToken.begin || !allowsIncludeAfter(directive))
      continue;
    const auto isWanted = [&](const DirectiveSummary& include) {
      return include.kind == DirectiveKind::Include && include.offset < forToken.begin &&
             summary.includes[include.item].path == header;
    };
    if (std::ranges::any_of(std::span(summary.directives).subspan(start, end - start), isWanted)) return true;
    std::vector<std::string>& lines = addedLines_.after(directive);
    const std::string line = fmt::format("#include <{}>", header);
    if (std::ranges::find(lines, line) == lines.end()) lines.push_back(line);
    return true;
  }
  return false;
}

void RuleContext::need(const Token& forToken, std::string_view header) {
  if (header.empty() || !translates(forToken)) return;
  if (const auto provided = providedAt(header); provided && *provided < forToken.begin) return;
  if (includeInMarkedBranch(forToken, header)) return;
  needs_.headers.emplace(header);
  needs_.firstOffset = std::min(needs_.firstOffset, forToken.begin);
}

void RuleContext::provide(const Token& at, std::string_view header) {
  if (branchAt(at).in(Build::AnyAmd) != Truth::Yes) return;
  std::set<std::string> headers;
  addWithIncludes(header, headers);
  headers.erase("hipshift/language/overload.h");  // which it may include only for a HIP compiler
  headers.emplace(header);
  for (const std::string& name : headers) provided_.try_emplace(name, at.begin);
}

void RuleContext::define(const Token& forToken, const std::string& name, const std::string& value) {
  if (translates(forToken)) needs_.definitions.try_emplace(name, value);
}

void RuleContext::report(const Token& at, Report report) {
  if (!translates(at) || (program_.file().reached & branchAt(at)).isDead()) return;
  findings_.push_back(findingAt(file_, at.begin, std::move(report)));
}

void RuleContext::reportOnce(const Token& at, Report report) {
  const std::string key = report.code + ' ' + report.subject;
  if (warnedAbout_.contains(key)) return;
  const size_t before = findings_.size();
  this->report(at, std::move(report));
  if (findings_.size() > before) warnedAbout_.insert(key);
}

Finding findingAt(const SourceFile& file, uint32_t offset, Report report) {
  // A generated file can be one long line.
  constexpr size_t kLongestLine = 1000;
  const Position position = file.position(offset);
  return {.code = std::move(report.code),
          .severity = report.severity,
          .file = file.path(),
          .line = position.line,
          .column = position.column,
          .sourceLine = std::string(file.lineText(position.line).substr(0, kLongestLine)),
          .message = std::move(report.message),
          .nextStep = std::move(report.nextStep),
          .subject = std::move(report.subject)};
}

}  // namespace hipshift
