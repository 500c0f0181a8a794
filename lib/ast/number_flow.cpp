#include "ast/number_flow.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include "mapping/numbered_names.h"

namespace hipshift {
namespace {

using Kind = NumberSource::Kind;

bool isStatus(const std::string& enumeration) { return numberedName(enumeration)->role == NumberedName::Role::Status; }

// What a value may be.
struct Values {
  std::set<std::string> members;
  std::set<std::string> computedFrom;
  bool zero = false;
  bool own = false;
  bool fromOutside = false;

  bool operator==(const Values&) const = default;

  void add(const Values& other, bool isComputedWith) {
    (isComputedWith ? computedFrom : members).insert(other.members.begin(), other.members.end());
    computedFrom.insert(other.computedFrom.begin(), other.computedFrom.end());
    (isComputedWith ? own : zero) |= other.zero;
    own |= other.own;
    fromOutside |= other.fromOutside;
  }

  [[nodiscard]] const std::string* anyEnumeration() const {
    if (!members.empty()) return &*members.begin();
    return computedFrom.empty() ? nullptr : &*computedFrom.begin();
  }

  // Whether it can only be a member of this one.
  [[nodiscard]] bool fits(const std::string& enumeration) const {
    return !own && computedFrom.empty() && (isStatus(enumeration) || (!zero && !fromOutside)) &&
           members.size() == members.count(enumeration);
  }
};

class Judge {
 public:
  explicit Judge(const NumberFlow& flow) : flow_(flow) {
    llvm::StringMap<std::vector<std::pair<const std::string*, bool>>> readers;
    std::vector<const std::string*> pending;
    for (const auto& [holder, sources] : flow.stores) {
      held_[holder] = valuesOf(sources);
      pending.push_back(&holder);
      for (const NumberSource& source : sources) {
        if (source.kind >= Kind::Holder) readers[source.name].emplace_back(&holder, source.isComputedWith);
      }
    }
    while (!pending.empty()) {
      const std::string& holder = *pending.back();
      pending.pop_back();
      const Values given = held_[holder];
      for (const auto& [reader, isComputedWith] : readers[holder]) {
        Values& values = held_[*reader];
        const Values before = values;
        values.add(given, isComputedWith);
        if (values != before) pending.push_back(reader);
      }
    }
  }

  std::map<FileId, FileFacts> facts(const std::set<std::string>& hipFunctions) && {
    for (const NumberUse& use : flow_.uses) {
      const Values value = valuesOf(use.value);
      if (use.kind == NumberUse::Kind::Output) {
        outputs_[use.text.value_or(NumberUse::Text{use.file, {use.offset, use.offset}})].emplace_back(&use, value);
      } else if (use.kind == NumberUse::Kind::Index) {
        refuse(use, value.anyEnumeration(), "indexes by the number of a");
      } else if (use.kind == NumberUse::Kind::Call) {
        if (!flow_.stores.contains(use.other.begin()->name) && !hipFunctions.contains(use.callee))
          refuse(use, value.anyEnumeration(), "gives a function from outside the translation the number of a");
      } else if (use.kind == NumberUse::Kind::Order) {
        refuse(use, value.anyEnumeration(), "goes by the order of the members of");
      } else if (use.kind == NumberUse::Kind::Narrowing) {
        refuse(use, value.members.empty() ? nullptr : value.anyEnumeration(), "has too few bits for a");
      } else {
        compare(use, valuesOf(use.other), value);
        if (use.kind == NumberUse::Kind::Comparison) compare(use, value, valuesOf(use.other));
      }
    }
    for (const auto& [text, uses] : outputs_) print(uses);
    return std::move(facts_);
  }

 private:
  using Outputs = std::vector<std::pair<const NumberUse*, Values>>;

  [[nodiscard]] Values valuesOf(const NumberSources& sources) const {
    Values values;
    for (const NumberSource& source : sources) {
      Values own{.zero = source.kind == Kind::Zero,
                 .own = source.kind == Kind::Own,
                 .fromOutside = source.kind == Kind::Variable && !flow_.stores.contains(source.name)};
      if (source.kind == Kind::Member) own.members = {source.name};
      const auto held = source.kind >= Kind::Holder ? held_.find(source.name) : held_.end();
      values.add(held != held_.end() ? held->second : own, source.isComputedWith);
    }
    return values;
  }

  void refuse(const NumberUse& use, const std::string* enumeration, std::string_view deed) {
    if (enumeration != nullptr) {
      const Report report = sharedNumberError(*enumeration, deed);
      facts_[use.file].reports.try_emplace({use.offset, report.code}, report);
    }
  }

  void compare(const NumberUse& use, const Values& first, const Values& second) {
    const bool isComparison = use.kind == NumberUse::Kind::Comparison;
    // Keys that are computed alike are equal in both numberings.
    if (isComparison && !first.computedFrom.empty() && !second.computedFrom.empty()) return;
    if (isComparison && !first.computedFrom.empty() &&
        (second.own || (second.zero && !llvm::all_of(first.computedFrom, isStatus))))
      refuse(use, &*first.computedFrom.begin(), "computes with the number of a");
    for (const std::string& enumeration : first.members) {
      if (!second.fits(enumeration))
        refuse(use, &enumeration, isComparison ? "compares a number with a" : "takes a number for a");
    }
  }

  // One text in a macro or a template may print many values.
  void print(const Outputs& outputs) {
    const bool goesByType = llvm::all_of(outputs, [](const auto& output) {
      return output.first->hasMembersType || output.second.anyEnumeration() == nullptr;
    });
    for (const auto& [use, value] : outputs) {
      const std::string* enumeration = value.anyEnumeration();
      if (enumeration == nullptr) continue;
      const auto fits = [&](const auto& output) { return output.second.fits(*enumeration); };
      if (!use->text || !(goesByType || llvm::all_of(outputs, fits))) {
        refuse(*use, enumeration, "prints what may be the number of a");
        continue;
      }
      facts_[use->text->file].fixes.insert(
          {.range = use->text->range,
           .before =
               fmt::format("HIPSHIFT_CUDA_NUMBER({}, {}", *enumeration, goesByType ? "" : '(' + *enumeration + ")("),
           .after = goesByType ? ")" : "))",
           .header = goesByType
                         ? "hipshift/numbered/shared.h"
                         : fmt::format("hipshift/numbered/shared_{}.h", numberedName(*enumeration)->libraryName)});
      return;
    }
  }

  const NumberFlow& flow_;
  llvm::StringMap<Values> held_;
  std::map<NumberUse::Text, Outputs> outputs_;
  std::map<FileId, FileFacts> facts_;
};

}  // namespace

void NumberFlow::merge(const NumberFlow& other) {
  for (const auto& [holder, sources] : other.stores) stores[holder].insert(sources.begin(), sources.end());
  uses.insert(other.uses.begin(), other.uses.end());
}

std::map<FileId, FileFacts> NumberFlow::judge(const std::set<std::string>& hipFunctions) const {
  return Judge(*this).facts(hipFunctions);
}

Report sharedNumberError(std::string_view enumeration, std::string_view deed) {
  const std::string_view name = numberedName(enumeration)->cuda;
  return {"behaviour-differs", Severity::Error,
          fmt::format("this {} {}, but the program shares that type with code for ROCm, which numbers its members "
                      "differently",
                      deed, name),
          "name the members, or translate with --ports ignore", std::string(name)};
}

}  // namespace hipshift
