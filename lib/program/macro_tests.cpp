#include "program/macro_tests.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "mapping/cuda_macros.h"
#include "program/macro_scope.h"
#include "program/source_tree.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

struct Test {
  FileId file = 0;
  uint32_t offset = 0;
  bool isOfMark = false;  // an earlier translation wrote it
};

std::map<std::string, std::vector<Test>> testsByMacro(const SourceTree& tree) {
  std::map<std::string, std::vector<Test>> tests;
  for (const FileId id : tree.graph().filesByRank()) {
    for (const DirectiveSummary& directive : tree[id].summary.directives) {
      if (!hasCondition(directive.kind) || tree[id].isExternal) continue;
      llvm::SmallVector<llvm::StringRef> words;
      llvm::SplitString(tree[id].summary.conditions[directive.item], words, " \t()!&|<=>+-*/%?:,");
      for (llvm::StringRef word : words) {
        const bool isOfMark = word.consume_front(kIncludedMark);
        if (word != "CUDA_VERSION" && cudaHeadersDefining(word) != nullptr)
          tests[word.str()].push_back({id, directive.offset, isOfMark});
      }
    }
  }
  return tests;
}

// `unseen` is the answer for what lies outside the tree.
Truth definedBefore(const CudaHeaders& headers, const TreeFile& file, Truth unseen = Truth::Maybe) {
  const SourceKind kind = sourceKindOf(file.path);
  if (!isUnit(kind) || file.isHandWrittenHip || file.summary.origin == Origin::Translated) return unseen;
  // nvcc includes it in every unit.
  const bool hasRuntime = kind == SourceKind::CudaUnit || file.isCuda;
  return hasRuntime && headers.contains("cuda_runtime.h") ? Truth::Yes : Truth::No;
}

Truth definedBy(const CudaHeaders& headers, const TreeFile& file, const Include& include, const IncludeEdge& edge,
                Truth brought, Truth unseen = Truth::Maybe) {
  if (!edge.file && recordedCudaHeaders().contains(include.path)) {
    brought = headers.contains(include.path) ? Truth::Yes : Truth::No;
  } else if (!edge.file) {
    brought = edge.library == nullptr && isSystemHeader(include, edge) ? Truth::No : unseen;
  }
  const Truth onNvidia = edge.branch.in(Build::Nvidia);
  const bool isSure = onNvidia == Truth::Yes && edge.branch.in(Build::AmdDevice) == Truth::Yes && !file.isExternal;
  if (onNvidia == Truth::No && edge.branch.isDead()) return Truth::No;
  return isSure ? brought : std::min(brought, Truth::Maybe);
}

struct Scopes {
  std::vector<MacroScope> sure;
  std::vector<MacroScope> assumed;  // if all that is unseen defines the macro

  [[nodiscard]] MacroAnswer at(const Test& test) const {
    const MacroScope& scope = sure[test.file];
    if (scope.isHiddenAt(test.offset))
      return assumed[test.file].at(test.offset) == Truth::Yes ? MacroAnswer::Assumed : MacroAnswer::ByGuard;
    const Truth isDefined = scope.byOrderAt(test.offset);
    if (isDefined == Truth::Maybe) return MacroAnswer::ByMark;
    return isDefined == Truth::Yes ? MacroAnswer::Yes : MacroAnswer::No;
  }
};

std::vector<MacroScope> scopesOf(const SourceTree& tree, const CudaHeaders& headers, Truth unseen) {
  return findScopes(tree, {[&](const TreeFile& file) { return definedBefore(headers, file, unseen); },
                           [&](const auto&... source) { return definedBy(headers, source..., unseen); }, unseen});
}

// The files that share a unit with one of these.
std::vector<FileId> meeting(const SourceTree& tree, const std::set<FileId>& files) {
  return tree.withIncludes(tree.withIncluders(std::vector(files.begin(), files.end())));
}

class TestedMacro {
 public:
  TestedMacro(const SourceTree& tree, std::vector<TreeFile>& files, const std::string& name, const Scopes& scopes)
      : tree_(tree), files_(files), name_(name), headers_(*cudaHeadersDefining(name)), scopes_(scopes) {}

  void answer(const std::vector<Test>& tests) const {
    std::set<FileId> testers;
    for (const Test& test : tests) {
      const MacroAnswer answer = scopes_.at(test);
      files_[test.file].macroTests.answers[{test.offset, name_}] = answer;
      if (answer == MacroAnswer::ByMark || test.isOfMark) testers.insert(test.file);
    }
    for (const FileId id : meeting(tree_, testers)) mark(files_[id], testers);
  }

  // The user's stand-in, as in `#ifndef CUDART_PI_F`, keeps its name. Where the toolkit's may come first, it is
  // supplied under that name too. False if there is no such stand-in.
  [[nodiscard]] bool keepStandIn() const {
    const auto sites = tree_.macroSites(name_);
    if (sites.empty()) return false;
    std::vector<uint8_t> isTranslated(files_.size());
    std::ranges::transform(files_, isTranslated.begin(),
                           [](const TreeFile& file) { return file.summary.origin == Origin::Translated; });
    tree_.graph().gatherFromIncluders(isTranslated, [](uint8_t& total, uint8_t other) { total |= other; });
    const auto isHidden = [&](FileId id) {
      return isTranslated[id] == 0 && scopes_.sure[id].isHiddenAt(UINT32_MAX - 1);
    };
    const auto atEnd = [&](FileId id) {
      return isTranslated[id] != 0 ? Truth::No : scopes_.sure[id].byOrderAt(UINT32_MAX);
    };
    if (llvm::any_of(sites, [&](const Site& site) { return isHidden(site.file); }) ||
        llvm::all_of(sites, [&](const Site& site) { return atEnd(site.file) == Truth::Yes; }))
      return false;
    std::set<FileId> undecided;
    for (const FileId id : tree_.graph().filesByRank()) {
      if (isHidden(id) || atEnd(id) == Truth::Yes) continue;
      files_[id].macroTests.own.insert(name_);
      if (atEnd(id) == Truth::Maybe) undecided.insert(id);
    }
    for (const FileId id : meeting(tree_, undecided)) {
      if (definedFrom(files_[id])) files_[id].macroTests.supplied.insert(name_);
    }
    return true;
  }

 private:
  // Where the file itself brings the toolkit's definition.
  [[nodiscard]] std::optional<uint32_t> definedFrom(const TreeFile& file) const {
    if (file.includers.empty() && definedBefore(headers_, file) == Truth::Yes) return 0;
    std::optional<uint32_t> first;
    forEachInclude(file, [&](uint32_t offset, const Include& include, const IncludeEdge& edge) {
      if (!first && definedBy(headers_, file, include, edge, Truth::No) == Truth::Yes) first = offset;
    });
    return first;
  }

  // A mark can only stand at the top, so it is left out if tests come before the header.
  void mark(TreeFile& file, const std::set<FileId>& testers) const {
    const std::optional<uint32_t> header = definedFrom(file);
    if (!header) return;
    const auto testersBefore = [&](uint32_t end) {
      std::vector<FileId> included;
      forEachInclude(file, [&](uint32_t offset, const Include&, const IncludeEdge& edge) {
        if (edge.file && offset < end) included.push_back(*edge.file);
      });
      return llvm::count_if(tree_.withIncludes(included), [&](FileId id) { return testers.contains(id); });
    };
    const auto earlier = testersBefore(*header);
    if (earlier == 0) {
      file.macroTests.marked.insert(name_);
    } else if (testersBefore(UINT32_MAX) > earlier) {
      file.macroTests.unmarkable.emplace(*header, name_);
    }
  }

  const SourceTree& tree_;
  std::vector<TreeFile>& files_;
  const std::string& name_;
  const CudaHeaders& headers_;
  const Scopes& scopes_;
};

}  // namespace

std::string MacroTests::fingerprint() const {
  std::string text = llvm::join(marked, " ") + ';' + llvm::join(own, " ") + ';' + llvm::join(supplied, " ") + ';';
  for (const auto& [test, answer] : answers)
    text += fmt::format("{} {} {};", test.first, test.second, static_cast<int>(answer));
  for (const auto& [offset, macro] : unmarkable) text += fmt::format("{} {};", offset, macro);
  return text;
}

void findMacroTests(const SourceTree& tree, std::vector<TreeFile>& files) {
  for (TreeFile& file : files) file.macroTests = {};
  std::map<const CudaHeaders*, Scopes> known;
  for (const auto& [macro, tests] : testsByMacro(tree)) {
    const CudaHeaders& headers = *cudaHeadersDefining(macro);
    Scopes& scopes = known[&headers];
    if (scopes.sure.empty()) scopes = {scopesOf(tree, headers, Truth::Maybe), scopesOf(tree, headers, Truth::Yes)};
    const TestedMacro tested(tree, files, macro, scopes);
    if (!tested.keepStandIn()) tested.answer(tests);
  }
}

}  // namespace hipshift
