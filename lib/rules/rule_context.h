// A rule is a function that reads one file through this context and answers with edits, findings and the headers
// that its edits need. rules.h lists the rules in the order in which they run.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ast/facts.h"
#include "edit/annotations.h"
#include "edit/edit.h"
#include "edit/finding.h"
#include "mapping/mapping_table.h"
#include "program/program.h"
#include "rules/added_lines.h"
#include "support/options.h"
#include "syntax/defines.h"
#include "syntax/source_file.h"

namespace hipshift {

// What all files of a translation share.
struct Environment {
  const MappingTable& mappings;
  const Options& options;
  TextReader read;
  // See ParsedUnits::factsOf.
  std::function<FileFacts(FileId, bool evenAsHostCode)> factsOf;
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
  RuleContext(const SourceFile& file, const Program& program, const Environment& environment);
  RuleContext(const RuleContext&) = delete;
  RuleContext& operator=(const RuleContext&) = delete;
  ~RuleContext() = default;

  [[nodiscard]] const SourceFile& file() const { return file_; }
  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const MappingTable& mappings() const { return environment_.mappings; }
  [[nodiscard]] const Options& options() const { return environment_.options; }
  [[nodiscard]] std::string read(FileId other) const { return environment_.read(other); }
  // What the parses of the device units say about the file. It is empty if none includes the file.
  const FileFacts& facts();
  // The same, at the price of one more parse for plain host code.
  const FileFacts& factsEvenOfHostCode();
  // Of a file that need not be part of the same program. The result then depends on the whole tree.
  FileFacts factsOfAnother(FileId other) {
    noteDependenceOnWholeTree();
    return environment_.factsOf(other, /*evenAsHostCode=*/false);
  }
  // Whether the rules would change another file. The result then depends on the whole tree.
  bool wouldEdit(FileId other);
  void noteDependenceOnWholeTree() { dependsOnWholeTree_ = true; }
  [[nodiscard]] bool dependsOnWholeTree() const { return dependsOnWholeTree_; }
  // The token at this offset, or else the next one, or else the last.
  [[nodiscard]] const Token& tokenAt(uint32_t offset) const;

  [[nodiscard]] uint32_t indexOf(const Directive& directive) const { return &directive - file_.directives().data(); }
  // Whether it stands between two declarations at the top level.
  [[nodiscard]] bool allowsIncludeAfter(const Directive& directive) const;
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
  // The general form; see EditList::add.
  void edit(const Token& at, ByteRange range, std::string text, std::optional<ByteRange> wraps = std::nullopt);
  // The tokens on one line, as earlier edits have left them.
  [[nodiscard]] std::string rewritten(TokenSpan tokens) const;
  // Like replace, but discards earlier edits inside the tokens; build the text from rewritten().
  void replaceWhole(TokenSpan tokens, std::string text);

  // The file will start by including this header, as in "hipshift/warp.h". If a test of a toolkit's macro may switch
  // the token's branch off, that branch will.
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
  AddedLines& addedLines() { return addedLines_; }
  std::vector<Finding>& findings() { return findings_; }

 private:
  [[nodiscard]] const DirectiveState* directiveStateAt(const Token& token) const;
  bool includeInMarkedBranch(const Token& forToken, std::string_view header);
  FileFacts askForFacts(bool evenAsHostCode);

  const SourceFile& file_;
  const Program& program_;
  const Environment& environment_;
  std::optional<FileFacts> facts_;
  std::optional<FileFacts> factsOfHostCode_;
  Annotations annotations_;
  EditList edits_;
  AddedLines addedLines_{file_};
  std::vector<Finding> findings_;
  Needs needs_;
  std::map<std::string, uint32_t, std::less<>> provided_;
  std::set<const Token*> kept_;
  std::set<std::string> warnedAbout_;
  bool dependsOnWholeTree_ = false;
};

}  // namespace hipshift
