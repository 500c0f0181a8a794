// Barriers and warp functions behind a call into another unit. Each unit is parsed alone, so the two ends of the call
// only come together here.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include "rules/rules.h"

namespace hipshift {
namespace {

class OtherUnits {
 public:
  explicit OtherUnits(RuleContext& context) : context_(context) {}

  // With all that its calls lead to.
  Meetings followed(Meetings meetings) {
    std::set<std::string> done;
    while (!meetings.calls.empty()) {
      const std::string name = meetings.calls.extract(meetings.calls.begin()).value();
      if (!done.insert(name).second) continue;
      for (const FileFacts* facts : filesNaming(name)) {
        if (const auto found = facts->exports.find(name); found != facts->exports.end()) meetings.merge(found->second);
      }
    }
    return meetings;
  }

  bool call(const std::string& name) {
    return llvm::any_of(filesNaming(name), [&](const FileFacts* facts) { return facts->imports.contains(name); });
  }

 private:
  const std::vector<const FileFacts*>& filesNaming(const std::string& qualified) {
    const auto [known, isNew] = namers_.try_emplace(qualified);
    const std::string name = qualified.starts_with("operator") || qualified.find("::operator") != std::string::npos
                                 ? "operator"
                                 : qualified.substr(qualified.rfind(':') + 1);
    const SourceTree& tree = context_.program().tree();
    for (FileId id = 0; isNew && id < tree.files().size(); ++id) {
      if (!tree[id].isCuda) continue;
      if (!texts_.contains(id)) texts_[id] = context_.read(id);
      if (texts_[id].find(name) == std::string::npos) continue;
      if (!facts_.contains(id)) facts_[id] = context_.factsOfAnother(id);
      known->second.push_back(&facts_[id]);
    }
    return known->second;
  }

  RuleContext& context_;
  std::map<FileId, std::string> texts_;
  std::map<FileId, FileFacts> facts_;
  std::map<std::string, std::vector<const FileFacts*>> namers_;
};

}  // namespace

void findMeetingsInOtherUnits(RuleContext& context) {
  OtherUnits others(context);
  const std::string advice = "define the function inline in a header, so that the call can be followed";
  for (const PartedCall& call : context.facts().partedCalls) {
    const Token& at = context.tokenAt(call.offset);
    const Meetings own = others.followed(call.own);
    const Meetings other = others.followed(call.other);
    const bool atBarrier = own.ofBlock && other.ofBlock;
    if (!context.isCudaCode(at) || !(atBarrier || (own.ofWarp && other.ofWarp && call.isInOneWarp))) continue;
    const std::string& name = *call.own.calls.begin();
    context.report(at, {atBarrier ? "divergent-barrier" : "divergent-sync", Severity::Error,
                        fmt::format("{} has {}, and other threads of the wave may get to one from another branch", name,
                                    atBarrier ? "a barrier" : "a warp function"),
                        advice, name});
  }
  for (const auto& [name, offset] : context.facts().unusedExports) {
    const Meetings& meetings = context.facts().exports.at(name);
    const Token& at = context.tokenAt(offset);
    if (!(meetings.ofBlock || meetings.ofWarp) || !context.isCudaCode(at) || others.call(name)) continue;
    context.report(at, {"unseen-callers", Severity::Error,
                        fmt::format("{} has {}, which is wrong on AMD GPUs if one wave calls it from two branches, and "
                                    "none of its callers is in this translation",
                                    name, meetings.ofBlock ? "a barrier" : "a warp function"),
                        "translate its callers in the same run, or " + advice, name});
  }
}

}  // namespace hipshift
