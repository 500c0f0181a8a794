// With relocatable device code, a call can leave its unit. This notes both ends of such calls for other_units.cpp.
#include "rules/meaning/device_code.h"
#include "rules/meaning/waits/cures.h"
#include "rules/meaning/waits/hazards.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Kind = Event::Kind;

// Who calls such a function, and who ends its wait, is not known here.
void refuseWaits(Unit& unit, Frames& frames, const Events& events) {
  const std::vector<SpinLoop> loops = findSpinLoops(events, unit);
  if (loops.empty() && events.of({Kind::BlockBarrier, Kind::Collective}).size() < 2) return;
  const BlockHazards found = findHazards(unit, frames, events, loops, {kMostThreads});
  for (const Hazard& hazard : found.hazards) {
    if (hazard.code == "warp-wait") continue;
    const bool isChecked = requireSameBranch(unit, hazard.openChoices, /*inWave=*/hazard.code != "divergent-sync");
    unit.report(hazard.location, {hazard.code, isChecked ? Severity::Warning : Severity::Error,
                                  "threads of one wave that come from other units may " + hazard.what +
                                      (isChecked ? ". If they do, the kernel stops and says so" : ""),
                                  "define the function inline in a header, so that its callers can be followed"});
  }
  for (const SpinLoop& loop : loops) {
    const Place lock = loop.poll->kind == Kind::Swap ? frames.placeOf(loop.poll->target) : Place{};
    const auto releases = [&](const Event* write) {
      return write != loop.poll && frames.placeOf(write->target).isSameAs(lock);
    };
    if (lock.name != nullptr && found.hazards.empty() && llvm::any_of(events.of({Kind::Write, Kind::Swap}), releases))
      continue;
    unit.report(
        loop.loop.statement->getBeginLoc(),
        {"warp-wait", Severity::Error,
         "kernels of other units may call this wait, and it hangs on AMD GPUs if it is for a thread of the same wave",
         "define the function inline in a header, so that its callers can be followed"});
  }
}

void describeExport(Unit& unit, const Function& function, FilePlace place) {
  Frames frames(unit, function);
  const Events events(frames);
  const std::string name = function.declaration->getQualifiedNameAsString();
  Meetings& meetings = unit.factsOf(place.file).exports[name];
  for (const Event& event : events.all()) meetings.merge(event.meetings());
  if (!isMeantForOtherUnits(unit, function)) return;
  if (!function.declaration->isReferenced() && !function.declaration->isFirstDecl())
    unit.factsOf(place.file).unusedExports.emplace(name, place.offset);
  refuseWaits(unit, frames, events);
}

}  // namespace

void describeExportsAndImports(Unit& unit) {
  for (const Function* function : unit.deviceFunctions()) {
    const auto place = unit.placeOfUse(function->declaration->getLocation());
    if (!place) continue;
    if (isExported(*function)) describeExport(unit, *function, *place);
    for (const auto* call : function->all<clang::CallExpr>()) {
      if (std::string name = importedBy(unit, *call); !name.empty())
        unit.factsOf(place->file).imports.insert(std::move(name));
    }
  }
}

}  // namespace hipshift
