// One page without scripts or links to anywhere else. Its policy would block both, should any text escape htmlText.
#include <fmt/format.h>
#include <llvm/Support/Path.h>

#include <set>

#include "edit/finding_kinds.h"
#include "report/check_reports.h"
#include "report/side_by_side.h"
#include "report/text_report.h"
#include "support/paths.h"
#include "support/resources.h"

namespace hipshift {
namespace {

constexpr size_t kBlockersInView = 8;

class Page {
 public:
  explicit Page(const Assessment& assessment) : assessment_(assessment) {
    for (const FileOutcome& file : assessment.outcome.files)
      anchors_[file.source] = fmt::format("f{}", anchors_.size());
    for (const Finding* finding : assessment.outcome.findings()) findings_[finding->file].push_back({finding, false});
    for (const Finding& finding : assessment.accepted) findings_[finding.file].push_back({&finding, true});
  }

  [[nodiscard]] std::string html() const {
    const std::string name = htmlText(llvm::sys::path::filename(assessment_.outcome.root));
    return fmt::format(R"(<!DOCTYPE html>
<html lang=en>
<meta charset=utf-8>
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<meta name=viewport content="width=device-width, initial-scale=1">
<title>{0} on ROCm</title>
<style>
{1}</style>
<h1>{0} <span>on ROCm</span></h1>
{2}{3}{4}{5}{6}</html>
)",
                       name, resourceText("lib/report/page_style.resource"), overview(), blockers(), otherFindings(),
                       files(), codes());
  }

 private:
  [[nodiscard]] std::string link(const std::string& file, uint32_t line = 0) const {
    const auto anchor = anchors_.find(file);
    if (anchor == anchors_.end()) return htmlText(file);
    if (line == 0) return fmt::format(R"(<a href="#{}">{}</a>)", anchor->second, htmlText(file));
    return fmt::format(R"(<a href="#{0}-{1}" title="{2}">{3}:{1}</a>)", anchor->second, line, htmlText(file),
                       htmlText(llvm::sys::path::filename(file)));
  }

  [[nodiscard]] std::string links(const std::vector<std::string>& files) const {
    std::string html;
    for (const std::string& file : files) html += "<li>" + link(file);
    return "<ul>" + html + "</ul>";
  }

  [[nodiscard]] std::string overview() const {
    std::string bar;
    std::string legend;
    const auto part = [&](Readiness readiness, std::string_view meaning) {
      const size_t count = assessment_.units(readiness);
      if (count > 0) bar += fmt::format(R"(<span class={} style="flex:{}"></span>)", readinessName(readiness), count);
      legend += fmt::format("<div class={0}><b>{1}</b> {0}<p>{2}</p></div>", readinessName(readiness), count, meaning);
    };
    part(Readiness::Ready, "no error, in the file or in what it includes");
    part(Readiness::Unsure, "needs a header or a name that was not found");
    part(Readiness::Blocked, "will not build, or will not compute the same");
    return fmt::format(
        "<p class=verdict>{}</p><div class=bar>{}</div><div class=legend>{}</div><p class=quiet>{}{}</p>\n",
        htmlText(verdictText(assessment_)), bar, legend,
        assessment_.since.empty() ? "" : "Since " + htmlText(assessment_.since) + ". ", summaryLines());
  }

  [[nodiscard]] std::string summaryLines() const {
    std::string text = assessmentSummary(assessment_);
    text.resize(text.size() - verdictText(assessment_).size() - 1);
    std::ranges::replace(text, '\n', ' ');
    return htmlText(text);
  }

  [[nodiscard]] std::string blockerRow(const Blocker& blocker) const {
    const Finding& first = blocker.first;
    const size_t most = std::max<size_t>(assessment_.blockers.front().units.size(), 1);
    return fmt::format(
        R"(<details class=blocker><summary><span class=held><span class={0} style="width:{1}%"></span><b>{2}</b></span>)"
        "<span>{3}</span><span class=cause>{4}</span><span class=quiet>{5}</span><span class=quiet>{6}</span>"
        "</summary>{7}<p>First at {8}. It holds back:</p>{9}</details>\n",
        first.severity == Severity::Error ? "blocked" : "unsure", 100 * blocker.units.size() / most,
        blocker.units.size(), blocker.unitsFreed, htmlText(first.subject.empty() ? first.message : first.subject),
        htmlText(first.code), blocker.places, findingHtml({&first}), link(first.file, first.line),
        links(blocker.units));
  }

  [[nodiscard]] std::string blockers() const {
    const std::vector<Blocker>& all = assessment_.blockers;
    if (all.empty()) return {};
    std::string html =
        "<h2>Blockers</h2><div class=heads><span>Units held back</span><span>By it alone</span><span>Cause</span>"
        "<span>Code</span><span>Places</span></div>\n";
    for (size_t index = 0; index < all.size(); ++index) {
      if (index == kBlockersInView) html += fmt::format("<details><summary>{} more</summary>", all.size() - index);
      html += blockerRow(all[index]);
    }
    return html + (all.size() > kBlockersInView ? "</details>\n" : "");
  }

  [[nodiscard]] std::string otherFindings() const {
    std::string html;
    for (const auto& [file, findings] : findings_) {
      if (anchors_.contains(file)) continue;
      html += fmt::format("<h3>{}</h3>", htmlText(file));
      for (const ShownFinding& shown : findings) html += findingHtml(shown);
    }
    return html.empty() ? html : "<h2>Outside the sources</h2>" + html;
  }

  [[nodiscard]] std::string fileSection(const FileOutcome& outcome) const {
    const CheckedFile& file = assessment_.files.at(outcome.source);
    const auto found = findings_.find(outcome.source);
    const auto findings = found != findings_.end() ? found->second : std::vector<ShownFinding>();
    std::vector<std::string> headers = file.heldBackBy;
    std::erase(headers, outcome.source);
    std::string body = headers.empty() ? "" : "<p>Held back by what it includes:</p>" + links(headers);
    const std::string& anchor = anchors_.at(outcome.source);
    // A link in a pull request must not put a file of the CI machine into the page.
    if (isWithin(realPath(joinPaths(assessment_.outcome.root, outcome.source)), assessment_.repository)) {
      body += fmt::format("<table><col class=number><tr><th><th>CUDA<th>HIP: {}\n{}</table>", htmlText(outcome.output),
                          sideBySideRows(file, findings, anchor));
    } else {
      body += "<p>This file lies outside the repository, so its text is not shown.</p>";
      for (const ShownFinding& shown : findings) body += findingHtml(shown);
    }
    return fmt::format(
        "<details class=file><summary><span class=\"state {0}\">{0}</span><span class=cause>{1}</span>"
        "<span class=quiet>{2}{3}{4}</span></summary><div id={5}>{6}</div></details>\n",
        readinessName(file.readiness), htmlText(outcome.source), file.isUnit ? "" : "header, ",
        findings.empty() ? "" : counted(findings.size(), "finding") + ", ", counted(outcome.edits, "edit"), anchor,
        body);
  }

  [[nodiscard]] std::string files() const {
    std::string html = "<h2>Files</h2>\n";
    for (const Readiness readiness : {Readiness::Blocked, Readiness::Unsure, Readiness::Ready}) {
      for (const FileOutcome& file : assessment_.outcome.files) {
        if (assessment_.files.at(file.source).readiness == readiness) html += fileSection(file);
      }
    }
    return html;
  }

  [[nodiscard]] std::string codes() const {
    std::set<std::string_view> used;
    for (const auto& [file, findings] : findings_) {
      for (const ShownFinding& shown : findings) used.insert(shown.finding->code);
    }
    std::string html;
    for (const FindingKind& kind : findingKinds()) {
      std::string summary(kind.summary);
      std::ranges::replace(summary, '\n', ' ');
      std::erase(summary, '`');
      if (used.contains(kind.code)) html += fmt::format("<dt id=code-{0}>{0}<dd>{1}\n", kind.code, htmlText(summary));
    }
    if (html.empty()) return html;
    return "<h2>Codes</h2><p><code>hipshift explain CODE</code> gives an example and the cure.</p><dl>" + html +
           "</dl>";
  }

  const Assessment& assessment_;
  std::map<std::string, std::string> anchors_;
  std::map<std::string, std::vector<ShownFinding>> findings_;
};

}  // namespace

std::string htmlReport(const Assessment& assessment) { return Page(assessment).html(); }

}  // namespace hipshift
