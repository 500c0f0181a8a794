#include "program/macro_tests.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "program/macro_conditions.h"
#include "program/macro_marks.h"
#include "program/unread_headers.h"

namespace hipshift {
namespace {

// A structure that is only announced is the toolkit's own, and is renamed so that the units still link.
std::set<std::string> standInsIn(const Summary& summary, ByteRange branch) {
  std::set<std::string> names;
  for (const PossibleDeclaration& declared : summary.declarations) {
    if (branch.contains(declared.offset) && !declared.onlyAnnounces && (declared.isOutermost || !declared.isFunction))
      names.insert(declared.name);
  }
  if (names.empty()) return names;
  for (const DirectiveSummary& directive : summary.directives) {
    if (directive.kind == DirectiveKind::Define && branch.contains(directive.offset))
      names.insert(summary.macros[directive.item].name);
  }
  return names;
}

bool isOutput(const TreeFile& file) {
  return file.summary.origin == Origin::Translated ||
         llvm::any_of(llvm::zip(file.summary.includes, file.includes), [&](const auto& include) {
           return isWrittenByTranslation(file, std::get<0>(include), std::get<1>(include));
         });
}

class TestedMacro {
 public:
  TestedMacro(const SourceTree& tree, std::vector<TreeFile>& files, const std::string& name, const GroupScopes& scopes,
              const std::set<FileId>& translated)
      : tree_(tree), files_(files), name_(name), scopes_(scopes), translated_(translated) {}

  void follow(const MacroConditions& conditions) {
    findChanges();
    for (const Site& site : conditions.direct) answerDirectly(site);
    answerThroughMacros(conditions);
    for (const Site& site : conditions.ofMark) followEarlierTest(site);
    for (const auto& [id, names] : standIns_) {
      for (const FileId other : tree_.meeting({id})) {
        followed(other).standIns.insert(names.begin(), names.end());
        needMarks(other);
      }
    }
    placeMarks();
    // An earlier translation has renamed all that was the toolkit's.
    for (const FileId id : translated_) {
      if (!files_[id].macroTests.macros.contains(name_)) continue;
      followed(id).scope = {Truth::No};
      followed(id).isTranslated = true;
    }
  }

 private:
  [[nodiscard]] const DirectiveSummary& directiveAt(const Site& site) const {
    return tree_[site.file].summary.directives[site.index];
  }

  FollowedMacro& followed(FileId id) {
    const auto [entry, isNew] = files_[id].macroTests.macros.try_emplace(name_);
    if (isNew) entry->second.scope = scopes_.assumedIn(id);
    return entry->second;
  }

  void needMarks(FileId id) { (translated_.contains(id) ? earlierTesters_ : testers_).insert(id); }

  void followEarlierTest(const Site& site) {
    earlierTesters_.insert(site.file);
    if (hasCondition(directiveAt(site).kind)) noteBranches(site);
  }

  void findChanges() {
    std::set<FileId> ports;
    std::set<FileId> definers;
    std::set<FileId> inertDefiners;
    std::set<FileId> removers;
    for (const Site& site : tree_.macroSites(name_)) {
      const Branch branch = tree_[site.file].reached & tree_[site.file].directives[site.index].own;
      if (branch.isAmdOnly()) {
        ports.insert(site.file);
      } else if (directiveAt(site).kind == DirectiveKind::Undef) {
        removers.insert(site.file);
      } else if (translated_.contains(site.file) ||
                 scopes_.assumedIn(site.file).at(directiveAt(site).offset) != Truth::Yes) {
        definers.insert(site.file);
      } else {
        inertDefiners.insert(site.file);
      }
    }
    leftToPort_ = tree_.meeting(ports);
    const std::set<FileId> undefined = tree_.meeting(removers);
    llvm::copy_if(inertDefiners, std::inserter(definers, definers.end()),
                  [&](FileId id) { return undefined.contains(id); });
    for (const FileId id : undefined) {
      if (!leftToPort_.contains(id)) followed(id).isUndefined = true;
    }
    for (const FileId id : tree_.meeting(definers)) {
      if (leftToPort_.contains(id)) continue;
      followed(id).isRedefined = true;
      if (!isQualifier(name_)) needMarks(id);
      needsValue_ = true;
    }
  }

  MacroAnswer answerAt(const Site& site) {
    const uint32_t offset = directiveAt(site).offset;
    const FollowedMacro& macro = followed(site.file);
    const MacroAnswer answer = scopes_.answerAt(site.file, offset);
    return macro.isUndefined || (macro.isRedefined && answer == MacroAnswer::No) ? MacroAnswer::ByMark : answer;
  }

  void answerDirectly(const Site& site) {
    if (leftToPort_.contains(site.file)) return;
    if (translated_.contains(site.file) && followed(site.file).isChanged()) return followEarlierTest(site);
    // It keeps its name where no header defines it.
    if (name_ == "CUDA_VERSION" && tree_[site.file].cudaVersion.at(directiveAt(site).offset) == Truth::No &&
        !followed(site.file).isChanged())
      return noteBranches(site);
    const MacroAnswer answer = answerAt(site);
    followed(site.file).answers[site.index] = answer;
    if (answer == MacroAnswer::Yes || answer == MacroAnswer::Assumed) return;
    noteBranches(site);
    if (answer == MacroAnswer::No) return;
    testers_.insert(site.file);
    needsValue_ |= readsValue(site);
  }

  [[nodiscard]] bool readsValue(const Site& condition) const {
    bool isRead = false;
    forEachName(tree_[condition.file].summary.conditions[directiveAt(condition).item],
                [&](llvm::StringRef name, bool followsDefined) {
                  name.consume_front(kIncludedMark);
                  isRead |= name == name_ && !followsDefined;
                });
    return isRead;
  }

  // A body is the same for all its uses, which may be in code too.
  void answerThroughMacros(const MacroConditions& conditions) {
    MacroAnswer common = MacroAnswer::Yes;
    for (const Site& site : conditions.indirect) {
      if (leftToPort_.contains(site.file)) continue;
      const MacroAnswer answer = answerAt(site);
      if (answer == MacroAnswer::No || answer == MacroAnswer::ByMark) markBranches(site);
      common = std::max(common, answer == MacroAnswer::No ? MacroAnswer::ByMark : answer);
    }
    for (const Site& site : conditions.bodies) {
      if (leftToPort_.contains(site.file)) continue;
      followed(site.file).answers[site.index] = common;
      if (common == MacroAnswer::ByMark) testers_.insert(site.file);
      needsValue_ |= common == MacroAnswer::ByMark;
    }
  }

  void markBranches(const Site& site) {
    const Summary& summary = tree_[site.file].summary;
    for (size_t index = site.index; index < summary.directives.size() && startsBranch(summary.directives[index].kind);
         index = summary.branchEnd(index))
      files_[site.file].macroTests.markedBranches.insert(index);
  }

  void noteBranches(const Site& site) {
    markBranches(site);
    const Summary& summary = tree_[site.file].summary;
    const std::optional<ByteRange> branch = branchWithout(name_, summary, site.index);
    if (!branch) return;
    followed(site.file).branchesWithout[site.index] = *branch;
    // Its stand-ins give way to ROCm's headers only if those come before the test.
    std::erase_if(files_[site.file].macroTests.markedBranches,
                  [&](uint32_t start) { return summary.offsetOf(start) == branch->begin; });
    // A test of a version makes up for an old toolkit, not for an absent one. A whole file is a copy of the header.
    const bool guardsFile = summary.hasIncludeGuard && branch->end == summary.directives.back().offset &&
                            summary.macros.front().body.empty();
    if (readsValue(site) || guardsFile) return;
    std::set<std::string> names = standInsIn(summary, *branch);
    names.erase(name_);
    if (!names.empty()) standIns_[site.file].merge(names);
  }

  // For the tests of an earlier translation, only CUDA code that has been added since needs marks.
  void placeMarks() {
    const std::set<FileId> meetingNew = tree_.meeting(testers_);
    std::set<FileId> redefined;
    std::set<FileId> others;
    for (const FileId id : llvm::concat<const FileId>(testers_, earlierTesters_))
      (followed(id).isRedefined ? redefined : others).insert(id);
    redefined = tree_.meeting(redefined);
    others = tree_.meeting(others);
    std::set<FileId> all = redefined;
    all.insert(others.begin(), others.end());
    for (const FileId id : all) {
      const bool isNew = meetingNew.contains(id);
      if (tree_[id].isExternal || (!isNew && tree_[id].summary.origin == Origin::Translated)) continue;
      std::map<uint32_t, MarkCondition> places = scopes_.marksIn(id);
      if (!isNew) std::erase_if(places, [](const auto& place) { return place.second == MarkCondition::ByRocmsGuard; });
      if (places.empty()) continue;
      followed(id).marks = {std::move(places), {}, redefined.contains(id), others.contains(id), needsValue_ || !isNew};
    }
    for (const auto& [id, names] : standIns_) {
      for (const FileId other : tree_.meeting(tree_.meeting({id})))
        followed(other).marks.standIns.insert(names.begin(), names.end());
    }
    for (const std::string_view prefix : {kIncludedMark, kOnceGuard}) {
      for (const Site& site : tree_.macroSites(std::string(prefix) + name_)) followed(site.file).isMarkedAlready = true;
    }
  }

  const SourceTree& tree_;
  std::vector<TreeFile>& files_;
  const std::string& name_;
  const GroupScopes& scopes_;
  const std::set<FileId>& translated_;
  std::set<FileId> leftToPort_;  // a port has a definition of its own for these
  std::set<FileId> testers_;     // which need the marks
  std::set<FileId> earlierTesters_;
  std::map<FileId, std::set<std::string>> standIns_;
  bool needsValue_ = false;
};

}  // namespace

std::string MacroTests::fingerprint() const {
  std::string text;
  for (const auto& [name, macro] : macros) {
    const MacroMarks& marks = macro.marks;
    text += fmt::format("{} {} {} {:d}{:d}{:d} {} {:d}{:d}{:d};", name, macro.scope.fingerprint(),
                        llvm::join(macro.standIns, " "), macro.isRedefined, macro.isUndefined, macro.isTranslated,
                        llvm::join(marks.standIns, " "), marks.servesRedefined, marks.servesOthers, marks.needsValue);
    for (const auto& [index, branch] : macro.branchesWithout) text += fmt::format("-{} {}", index, branch.end);
    for (const auto& [index, answer] : macro.answers) text += fmt::format("?{} {}", index, static_cast<int>(answer));
    for (const auto& [index, condition] : marks.places)
      text += fmt::format("!{} {}", index, static_cast<int>(condition));
  }
  for (const uint32_t index : markedBranches) text += fmt::format("#{}", index);
  for (const auto& [index, test] : openTests) text += fmt::format("@{} {} {:d}", index, test.macro, test.isCertain);
  for (const uint32_t index : unreadHeaders) text += fmt::format("<{}", index);
  return text;
}

void findMacroTests(const SourceTree& tree, const MacroUsers& users, std::vector<TreeFile>& files) {
  std::set<FileId> outputs;
  for (FileId id = 0; id < files.size(); ++id) {
    files[id].macroTests = {};
    if (isOutput(files[id])) outputs.insert(id);
  }
  const std::set<FileId> translated = tree.meeting(outputs);
  std::map<const MacroGroup*, GroupScopes> scopes;
  for (const auto& [macro, conditions] : findMacroConditions(tree, users)) {
    const MacroGroup* group = macroGroupOf(macro);
    const GroupScopes& ofGroup = scopes.try_emplace(group, tree, *group).first->second;
    TestedMacro(tree, files, macro, ofGroup, translated).follow(conditions);
    findOpenTests(tree, macro, conditions, ofGroup, files);
  }
}

}  // namespace hipshift
