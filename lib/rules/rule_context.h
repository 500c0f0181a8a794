// A rule is a function that reads one file through this context and answers with edits, findings and the headers
// that its edits need. rules.h lists the rules in the order in which they run.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "edit/annotations.h"
#include "edit/edit.h"
#include "edit/finding.h"
#include "mapping/mapping_table.h"
#include "program/program.h"
#include "support/options.h"
#include "syntax/outline.h"

namespace hipshift {

struct AstFacts;

// Runs the parse. Rules call it only where tokens leave a question open.
using AstProvider = std::function<AstFacts(const Program&)>;

struct Report {
  std::string code;
  Severity severity = Severity::Error;
  std::string message;
  std::string nextStep;
  std::string subject;
};

Finding findingAt(const SourceFile& file, uint32_t offset, Report report);

// What must stand at the top of a file.
struct Needs {
  std::vector<std::string_view> leadingHeaders;  // in order, before all others
  std::set<std::string> headers;
  std::map<std::string, std::string> definitions;
  uint32_t firstOffset = UINT32_MAX;  // of a token that needs a header
};

class RuleContext {
 public:
  RuleContext(const SourceFile& file, const Program& program, const MappingTable& mappings, const Options& options,
              AstProvider parse);
  RuleContext(const RuleContext&) = delete;
  RuleContext& operator=(const RuleContext&) = delete;
  ~RuleContext();

  [[nodiscard]] const SourceFile& file() const { return file_; }
  [[nodiscard]] const Outline& outline() const { return outline_; }
  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const MappingTable& mappings() const { return mappings_; }
  [[nodiscard]] const Options& options() const { return options_; }
  const AstFacts& ast();

  [[nodiscard]] Branch branchAt(const Token& token) const;
  // Dialect::Amd in an existing port's branches and in hand-written HIP.
  [[nodiscard]] Dialect dialectAt(const Token& token) const;
  [[nodiscard]] Situation situationAt(const Token& token) const;
  // False in NVIDIA-only branches and where a comment has switched translation off. Edits there are dropped.
  [[nodiscard]] bool translates(const Token& token) const;
  // Translated, and written for NVIDIA: where the warp, guard and asm rules apply.
  [[nodiscard]] bool isCudaCode(const Token& token) const {
    return translates(token) && dialectAt(token) != Dialect::Amd;
  }

  // If the new text has fewer lines than the old, line ends are added after it (continued, in a directive), so that
  // no later line moves. An overlap with an earlier edit becomes a finding.
  void replace(TokenSpan tokens, std::string text);
  void replace(const Token& token, std::string text) { replace({&token, &token}, std::move(text)); }
  void insertBefore(const Token& token, std::string text);
  void insertAfter(const Token& token, std::string text);
  // The tokens on one line, as earlier edits have left them.
  [[nodiscard]] std::string rewritten(TokenSpan tokens) const;
  // Like replace, but discards earlier edits inside the tokens; build the text from rewritten().
  void replaceWhole(TokenSpan tokens, std::string text);

  // The file will start by including this header, as in "hipshift/warp.h".
  void need(const Token& forToken, std::string_view header);
  // The file includes this header here anyway, so later code does not need it again.
  void provide(const Token& at, std::string_view header);
  // The file will start by defining this macro.
  void define(const Token& forToken, const std::string& name, const std::string& value);
  // Renaming leaves this name as it is.
  void keep(const Token& token) { kept_.insert(&token); }
  [[nodiscard]] bool isKept(const Token& token) const { return kept_.contains(&token); }
  // Dropped where no AMD build is expected to compile the token.
  void report(const Token& at, Report report);
  // Only the file's first finding of this code and subject is kept.
  void reportOnce(const Token& at, Report report);

  [[nodiscard]] const Needs& needs() const { return needs_; }
  [[nodiscard]] std::optional<uint32_t> providedAt(std::string_view header) const;
  [[nodiscard]] const Annotations& annotations() const { return annotations_; }
  EditList& edits() { return edits_; }
  std::vector<Finding>& findings() { return findings_; }

 private:
  [[nodiscard]] const DirectiveState* directiveStateAt(const Token& token) const;
  void edit(const Token& at, ByteRange range, std::string text);

  const SourceFile& file_;
  const Outline outline_;
  const Program& program_;
  const MappingTable& mappings_;
  const Options& options_;
  AstProvider parse_;
  std::unique_ptr<AstFacts> ast_;
  Annotations annotations_;
  EditList edits_;
  std::vector<Finding> findings_;
  Needs needs_;
  std::map<std::string, uint32_t, std::less<>> provided_;
  std::set<const Token*> kept_;
  std::set<std::string> warnedAbout_;
};

}  // namespace hipshift
