#include "report/side_by_side.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include "report/text_report.h"

namespace hipshift {
namespace {

constexpr size_t kContextRows = 6;

struct Row {
  std::string added;  // whole lines that the HIP has before this one
  std::string cuda;
  std::string hip;
  bool isChanged = false;
  std::string findings;
};

llvm::SmallVector<std::string> linesAsHtml(llvm::StringRef text) {
  llvm::SmallVector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(text, '\n')) lines.push_back(htmlText(line.rtrim('\r')));
  return lines;
}

std::string marked(std::string_view element, const std::string& html) {
  return html.empty() ? html : fmt::format("<{0}>{1}</{0}>", element, html);
}

// Adds a stretch of the source and what stands for it. A row is a line of the source.
void append(std::vector<Row>& rows, std::string_view cuda, std::string_view hip, bool isEdit) {
  const size_t first = rows.size() - 1;
  const auto left = linesAsHtml(cuda);
  const auto right = isEdit ? linesAsHtml(hip) : left;
  rows.resize(first + left.size());
  for (size_t index = 0; index < left.size(); ++index) {
    rows[first + index].cuda += isEdit ? marked("del", left[index]) : left[index];
    rows[first + index].isChanged |= isEdit;
  }
  for (size_t index = 0; index < right.size(); ++index) {
    Row& row = rows[first + std::min(index, left.size() - 1)];
    row.hip += (index >= left.size() ? "\n" : "") + (isEdit ? marked("ins", right[index]) : right[index]);
  }
}

std::vector<Row> rowsOf(const CheckedFile& file) {
  const std::string_view text = file.text;
  std::vector<Row> rows(1);
  size_t copied = 0;
  for (const Edit& edit : file.edits) {
    append(rows, text.substr(copied, edit.range.begin - copied), {}, /*isEdit=*/false);
    const std::string_view old = text.substr(edit.range.begin, edit.range.end - edit.range.begin);
    if (old.empty() && rows.back().cuda.empty() && edit.text.ends_with('\n')) {
      rows.back().added += llvm::join(linesAsHtml(llvm::StringRef(edit.text).rtrim()), "\n");
    } else {
      append(rows, old, edit.text, /*isEdit=*/true);
    }
    copied = edit.range.end;
  }
  append(rows, text.substr(copied), {}, /*isEdit=*/false);
  if (rows.size() > 1 && rows.back().cuda.empty() && rows.back().hip.empty()) rows.pop_back();
  return rows;
}

}  // namespace

std::string htmlText(std::string_view text) {
  std::string html;
  llvm::raw_string_ostream stream(html);
  llvm::printHTMLEscaped(printable(text), stream);
  return html;
}

std::string findingHtml(const ShownFinding& shown) {
  const Finding& finding = *shown.finding;
  return fmt::format(R"(<div class="finding {0}"><b>{0}</b> {1} <a href="#code-{2}">{2}</a>{3}<p>{4}</p></div>)",
                     severityName(finding.severity), htmlText(finding.message), htmlText(finding.code),
                     shown.isAccepted ? " <i>in the baseline</i>" : "", htmlText(finding.nextStep));
}

std::string sideBySideRows(const CheckedFile& file, const std::vector<ShownFinding>& findings,
                           std::string_view anchor) {
  std::vector<Row> rows = rowsOf(file);
  for (const ShownFinding& shown : findings)
    rows[std::min<size_t>(shown.finding->line, rows.size()) - 1].findings += findingHtml(shown);
  std::vector<bool> isShown(rows.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    if (!rows[index].isChanged && rows[index].added.empty() && rows[index].findings.empty()) continue;
    std::fill(isShown.begin() + (index - std::min(index, kContextRows)),
              isShown.begin() + std::min(index + kContextRows + 1, rows.size()), true);
  }

  std::string html;
  for (size_t index = 0; index < rows.size(); ++index) {
    const size_t hidden = std::find(isShown.begin() + index, isShown.end(), true) - isShown.begin() - index;
    if (hidden > kContextRows) {
      html += fmt::format("<tr class=gap><td colspan=3>{} unchanged lines\n", hidden);
      index += hidden - 1;
      continue;
    }
    const Row& row = rows[index];
    if (!row.added.empty()) html += fmt::format("<tr><td></td><td></td><td>{}</td>\n", marked("ins", row.added));
    html += row.findings.empty() ? "<tr>" : fmt::format(R"(<tr class=found id="{}-{}">)", anchor, index + 1);
    html += fmt::format("<td>{}</td><td>{}</td><td>{}</td>\n", index + 1, row.cuda, row.hip);
    if (!row.findings.empty()) html += fmt::format("<tr><td></td><td colspan=2>{}</td>\n", row.findings);
  }
  return html;
}

}  // namespace hipshift
