// Whole lines that rules add beside a file's directives. A #line follows them, so that the user's lines keep their
// numbers.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "edit/edit.h"
#include "syntax/source_file.h"

namespace hipshift {

class AddedLines {
 public:
  explicit AddedLines(const SourceFile& file) : file_(file) {}

  // The lines before this token, which must be the first of its line.
  std::vector<std::string>& before(const Token& token);
  std::vector<std::string>& after(const Directive& directive);

  // Puts them among the other edits of the file.
  void mergeInto(std::vector<Edit>& sortedEdits) const;

 private:
  [[nodiscard]] uint32_t offsetBefore(const Token& token) const;
  [[nodiscard]] uint32_t offsetAfter(const Directive& directive) const;
  [[nodiscard]] std::map<uint32_t, std::vector<std::string>> withBranchEnds() const;

  const SourceFile& file_;
  std::map<uint32_t, std::vector<std::string>> lines_;
};

// Before the other edits at its place. If one of those adds lines too, they share its #line.
void insertLines(Edit lines, std::vector<Edit>& sortedEdits);

}  // namespace hipshift
