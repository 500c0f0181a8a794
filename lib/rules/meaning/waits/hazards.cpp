#include "rules/meaning/waits/hazards.h"

#include <fmt/core.h>
#include <llvm/ADT/Sequence.h>

#include <algorithm>
#include <map>
#include <set>

#include "rules/meaning/waits/cures.h"
#include "rules/meaning/waits/flag_distance.h"

namespace hipshift {
namespace {

using Kind = Event::Kind;

constexpr uint64_t kAllLanes = 0xffffffff;

bool hasMask(const Event& collective) {
  const std::string& name = collective.name;
  return name.starts_with("__") && (name.ends_with("_sync") || name == "__syncwarp");
}

// The threads that get to an event.
struct Reach {
  Threads threads;
  Knowledge knowledge = Knowledge::Exact;  // of the conditions that may part them
};

class Block {
 public:
  Block(Unit& unit, Frames& frames, const Events& events, BlockShape shape)
      : unit_(unit), frames_(frames), events_(events), values_(frames, shape) {}

  std::vector<Hazard> findHazards(const std::vector<SpinLoop>& loops) {
    checkBarriers();
    checkCollectives();
    checkArrivals();
    noteImports();
    for (const SpinLoop& loop : loops) {
      if (!checkLock(loop, loops)) checkFlag(loop);
    }
    return std::move(hazards_);
  }

  std::vector<clang::SourceLocation> skippedBarriers() {
    std::vector<clang::SourceLocation> found;
    for (const Event* barrier : events_.of({Kind::BlockBarrier})) {
      for (const Guard* guard = barrier->guard; guard != nullptr; guard = guard->outer) {
        const ThreadValue& condition = values_.of(guard->condition);
        const auto differs = [&](unsigned one, unsigned other) { return condition.at(one) != condition.at(other); };
        if (guard->followsExit || guard->target != nullptr || !condition.varies() ||
            condition.knowledge == Knowledge::Nothing ||
            nearest(reachOf(guard).threads, reachOf(guard->outer).threads, differs) == Distance::None)
          continue;
        found.push_back(barrier->location());
        break;
      }
    }
    return found;
  }

 private:
  Threads passing(const Guard& guard) {
    const ThreadValue& condition = values_.of(guard.condition);
    if (llvm::isa<clang::CallExpr>(guard.choice)) return Threads().set();
    if (guard.label == nullptr) return guard.holds ? condition.mayHold : condition.mayFail;
    Threads others;
    if (condition.knowledge != Knowledge::Exact) return ~others;
    const auto* cases = llvm::cast<clang::SwitchStmt>(guard.choice);
    for (const auto* label = cases->getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
      const auto* numbered = llvm::dyn_cast<clang::CaseStmt>(label);
      // `case 0: case 1:` share an arm.
      if (numbered == nullptr || anyIn(guard.label, [&](const clang::Stmt& part) { return &part == label; })) continue;
      const ThreadValue matches = values_.compared(condition, values_.of(guard.condition.with(numbered->getLHS())));
      others |= matches.mayHold & ~matches.mayFail;
    }
    const auto* own = llvm::dyn_cast<clang::CaseStmt>(guard.label);
    if (own == nullptr || llvm::isa<clang::SwitchCase>(own->getSubStmt())) return ~others;
    return values_.compared(condition, values_.of(guard.condition.with(own->getLHS()))).mayHold;
  }

  const Reach& reachOf(const Guard* guard) {
    if (const auto known = reaches_.find(guard); known != reaches_.end()) return known->second;
    if (guard == nullptr) return reaches_[guard] = {Threads().set() >> (kMostThreads - values_.threads())};
    Reach reach = reachOf(guard->outer);
    reach.threads &= passing(*guard);
    const ThreadValue& condition = values_.of(guard->condition);
    if (condition.varies() || condition.knowledge == Knowledge::Nothing)
      reach.knowledge = std::max(reach.knowledge, condition.knowledge);
    return reaches_[guard] = reach;
  }

  const Threads& threadsAt(const Event& event) { return reachOf(event.guard).threads; }

  // The condition of the choice that has the two in different arms, if there is one.
  const ThreadValue* choiceBetween(const Event& first, const Event& second) {
    for (const Guard* one = first.guard; one != nullptr; one = one->outer) {
      for (const Guard* other = second.guard; other != nullptr; other = other->outer) {
        if (one->choice == other->choice && one->condition.frame == other->condition.frame &&
            (one->holds != other->holds || one->label != other->label || one->target != other->target))
          return &values_.of(one->condition);
      }
    }
    return nullptr;
  }

  Distance nearest(const Threads& these, const Threads& those,
                   llvm::function_ref<bool(unsigned, unsigned)> clash) const {
    Distance distance = Distance::None;
    for (unsigned one = 0; one < values_.threads() && those.any(); ++one) {
      if (!these[one]) continue;
      const unsigned first = one / kWaveLanes * kWaveLanes;
      for (unsigned other = first; other < first + kWaveLanes; ++other) {
        if (other == one || !those[other] || !clash(one, other)) continue;
        if (one / kWarpLanes == other / kWarpLanes) return Distance::OneWarp;
        distance = Distance::OneWave;
      }
    }
    return distance;
  }

  // Looks for two threads of which one gets to the first event, and the other to the second instead.
  Hazard parting(
      const Event& first, const Event& second,
      llvm::function_ref<bool(unsigned, unsigned)> matters = [](unsigned, unsigned) { return true; }) {
    const ThreadValue* choice = choiceBetween(first, second);
    if (choice != nullptr ? !choice->varies() : (threadsAt(first) & threadsAt(second)).any()) return {};
    const Distance distance = nearest(threadsAt(first), threadsAt(second), [&](unsigned one, unsigned other) {
      return (choice == nullptr || choice->at(one) != choice->at(other)) && matters(one, other);
    });
    // `threadIdx.x < count` may well part whole warps.
    const bool isCertain = choice == nullptr || choice->knowledge == Knowledge::Exact ||
                           choice->knowledge == Knowledge::Data ||
                           (choice->knowledge == Knowledge::Sampled && distance == Distance::OneWave);
    return {first.location(), {}, {}, distance, isCertain, openChoices(first, second)};
  }

  std::vector<const clang::Stmt*> openChoices(const Event& first, const Event& second) {
    const ThreadValue* between = choiceBetween(first, second);
    std::set<const Guard*> guards;  // of one event only
    for (const Guard* innermost : {first.guard, second.guard}) {
      for (const Guard* guard = innermost; guard != nullptr; guard = guard->outer) {
        if (guards.erase(guard) == 0) guards.insert(guard);
      }
    }
    std::vector<const clang::Stmt*> choices;
    for (const Guard* guard : guards) {
      const ThreadValue& condition = values_.of(guard->condition);
      const bool isOpen =
          condition.knowledge == Knowledge::Nothing || (condition.varies() && condition.knowledge != Knowledge::Exact);
      if (between != nullptr ? &condition != between : !isOpen) continue;
      // A helper that only one of the two is in has other callers, whose lanes may part freely.
      if (between == nullptr && guard->condition.frame->caller != nullptr) return {};
      choices.push_back(guard->choice);
    }
    return choices;
  }

  void note(Hazard hazard, std::string code, std::string what) {
    hazard.code = std::move(code);
    hazard.what = std::move(what);
    if (hazard.distance != Distance::None) hazards_.push_back(std::move(hazard));
  }

  // One for each guard, and none that all threads reach.
  std::vector<const Event*> guarded(Kind kind) const {
    std::vector<const Event*> found;
    std::set<std::pair<const Guard*, std::string>> seen;
    for (const Event* event : events_.of({kind})) {
      if (event->guard != nullptr && seen.emplace(event->guard, event->name).second) found.push_back(event);
    }
    return found;
  }

  void checkBarriers() {
    const std::vector<const Event*> barriers = guarded(Kind::BlockBarrier);
    for (size_t first = 0; first < barriers.size(); ++first) {
      for (const Event* second : llvm::drop_begin(barriers, first + 1))
        note(parting(*barriers[first], *second), "divergent-barrier", "meet at barriers in different branches");
    }
  }

  // Whether these meet is judged once all units are parsed; see other_units.cpp.
  void noteImports() {
    const std::vector<const Event*> imports = guarded(Kind::Import);
    if (imports.empty()) return;
    std::vector<const Event*> others;
    for (const Kind kind : {Kind::BlockBarrier, Kind::Collective, Kind::Arrival, Kind::Wait})
      llvm::append_range(others, guarded(kind));
    for (const Event* call : imports) {
      const auto place = unit_.placeOfUse(call->location());
      for (const Event* other : others) {
        const Distance distance = parting(*call, *other).distance;
        if (distance == Distance::None || !place) continue;
        unit_.factsOf(place->file)
            .partedCalls.insert({place->offset, call->meetings(), other->meetings(), distance == Distance::OneWarp});
      }
      others.push_back(call);
    }
  }

  std::optional<uint64_t> constantArgument(const Event& event, unsigned index, uint64_t ifAbsent) {
    const auto& call = *llvm::cast<clang::CallExpr>(event.path.back().statement);
    if (index >= call.getNumArgs() || call.getArg(index)->isDefaultArgument()) return ifAbsent;
    const ThreadValue& value = values_.of({call.getArg(index), event.path.back().frame});
    return value.knowledge == Knowledge::Exact && !value.varies() ? std::optional(value.at(0)) : std::nullopt;
  }

  // Whether something is written in the event's arm before it, and done in the other's arm after that one.
  bool handsOver(const Event& from, const Event& to) const {
    const auto common = static_cast<size_t>(std::ranges::mismatch(from.path, to.path).in1 - from.path.begin());
    const auto isAtEdge = [&](const Event& event, bool atEnd) {
      return llvm::all_of(llvm::seq(common, event.path.size() - 1), [&](size_t index) {
        const auto* block = llvm::dyn_cast<clang::CompoundStmt>(event.path[index].statement);
        if (block == nullptr) return !isLoop(*event.path[index].statement);
        const bool leaves = block->size() > 1 && llvm::isa<clang::ReturnStmt>(block->body_back());
        return event.path[index + 1].statement == (atEnd ? block->body_end()[leaves ? -2 : -1] : block->body_front());
      });
    };
    return !isAtEdge(from, /*atEnd=*/false) && !isAtEdge(to, /*atEnd=*/true);
  }

  void checkCollectives() {
    const std::vector<const Event*> calls = guarded(Kind::Collective);
    for (size_t index = 0; index < calls.size(); ++index) {
      for (const Event* second : llvm::drop_begin(calls, index + 1)) checkCollectives(*calls[index], *second);
    }
  }

  void checkCollectives(const Event& first, const Event& second) {
    const llvm::StringRef name = first.name;
    const bool isOfTile = toolkitClass(unit_, first.target.expression) == "thread_block_tile";
    if (first.name != second.name || !(hasMask(first) || isOfTile) ||
        parting(first, second).distance != Distance::OneWarp)
      return;
    const auto mask = isOfTile ? kAllLanes : constantArgument(first, 0, kAllLanes);
    const bool isShuffle = name.starts_with("__shfl");
    const auto width = isOfTile    ? classArgument(*first.target.expression).value_or(1)
                       : isShuffle ? constantArgument(first, 3, kWarpLanes).value_or(1)
                                   : kWarpLanes;
    if (!mask || width == 0 || (!isOfTile && mask != constantArgument(second, 0, kAllLanes))) return;
    const auto flipped = name == "__shfl_xor_sync" ? constantArgument(first, 2, 0) : std::nullopt;
    Hazard hazard = parting(first, second, [&](unsigned one, unsigned other) {
      return one / width == other / width && (*mask >> (one % kWarpLanes) & *mask >> (other % kWarpLanes) & 1) != 0 &&
             (!flipped || (one ^ other) == *flipped);
    });
    if (hazard.distance != Distance::OneWarp) return;
    // The first of two `if` statements is over before the second starts.
    const bool mayRunFirst = choiceBetween(first, second) != nullptr;
    const bool onlyOrders = name == "__syncwarp" || name == "sync";
    if (onlyOrders && !handsOver(second, first) && !(mayRunFirst && handsOver(first, second))) return;
    if (!joinCollectives(unit_, events_, first, second))
      note(hazard, "divergent-sync", fmt::format("call {} from different branches", first.name));
  }

  static bool precedes(const Event& first, const Event& second, const Events& events) {
    for (const Event& event : events.all()) {
      if (&event == &first || &event == &second) return &event == &first;
    }
    return false;
  }

  // The events that follow one and that its threads get to before any barrier of the whole block.
  std::vector<const Event*> eventsAfter(const Event& first) {
    std::vector<const Event*> found;
    bool hasStarted = false;
    for (const Event& event : events_.all()) {
      if (hasStarted && event.kind == Kind::BlockBarrier && (threadsAt(first) & ~threadsAt(event)).none() &&
          choiceBetween(first, event) == nullptr)
        break;
      if (hasStarted) found.push_back(&event);
      hasStarted |= &event == &first;
    }
    return found;
  }

  // Those of a kind that a wave may not have got to while some of its lanes are at this event.
  std::vector<const Event*> heldUpBy(const Event& wait, std::initializer_list<Kind> kinds) {
    const std::vector<const Event*> later = eventsAfter(wait);
    std::vector<const Event*> found = events_.of(kinds);
    std::erase_if(found, [&](const Event* event) {
      return !llvm::is_contained(later, event) && choiceBetween(wait, *event) == nullptr;
    });
    return found;
  }

  bool isKnown(const Event& first, const Event& second) {
    return std::max(reachOf(first.guard).knowledge, reachOf(second.guard).knowledge) != Knowledge::Nothing;
  }

  // Then the wait is for that earlier arrival.
  bool hasArrivedBefore(const Event& arrival, const Event& wait) {
    return llvm::any_of(events_.of({Kind::Arrival}), [&](const Event* earlier) {
      return precedes(*earlier, wait, events_) && (threadsAt(arrival) & ~threadsAt(*earlier)).none() &&
             frames_.placeOf(earlier->target).isSameAs(frames_.placeOf(arrival.target));
    });
  }

  void checkArrivals() {
    for (const Event* wait : guarded(Kind::Wait)) {
      for (const Event* arrival : heldUpBy(*wait, {Kind::Arrival})) {
        const Place waitsAt = frames_.placeOf(wait->target);
        const Place arrivesAt = frames_.placeOf(arrival->target);
        const bool isElsewhere = waitsAt.name != nullptr && arrivesAt.name != nullptr && !waitsAt.isSameAs(arrivesAt);
        if (isElsewhere || wait->name.empty() != arrival->name.empty()) continue;
        Hazard hazard = parting(*wait, *arrival);
        if (hazard.distance == Distance::None && choiceBetween(*wait, *arrival) == nullptr &&
            !hasArrivedBefore(*arrival, *wait))
          hazard = {
              wait->location(), {}, {}, nearest(threadsAt(*wait), threadsAt(*arrival) & ~threadsAt(*wait), always)};
        // A named barrier counts whole warps.
        if (wait->name.empty()) hazard.distance = std::min(hazard.distance, Distance::OneWave);
        note(hazard, "warp-wait", "wait for each other at a barrier from different branches");
      }
    }
  }

  static bool always(unsigned /*one*/, unsigned /*other*/) { return true; }

  ThreadValue addressOf(const Event& event) { return values_.addressOf(event.target, event.isPointer); }

  // False if the loop takes no lock that the same threads release.
  bool checkLock(const SpinLoop& loop, const std::vector<SpinLoop>& all) {
    const Event& take = *loop.poll;
    const Place place = frames_.placeOf(take.target);
    if (take.kind != Kind::Swap || place.name == nullptr) return false;
    std::vector<const Event*> writes = events_.of({Kind::Write, Kind::Swap});
    std::erase_if(writes, [&](const Event* write) {
      // A claim that fails is given back in the loop.
      if (take.name == "claim" && write->isInside(loop.loop)) return true;
      return write == &take || !precedes(take, *write, events_) || !frames_.placeOf(write->target).isSameAs(place) ||
             (threadsAt(take) & threadsAt(*write)).none();
    });
    if (writes.empty()) return false;
    // What the lock guards may be in the same array.
    const ThreadValue address = addressOf(take);
    auto release = llvm::find_if(writes, [&](const Event* write) { return addressOf(*write).at(0) == address.at(0); });
    if (release == writes.end()) --release;
    // A vote in the loop, or an earlier translation's inStep, keeps the lanes together.
    const auto isInLoop = [&](const Event* event) { return event->isInside(loop.loop); };
    if (isInLoop(*release) && llvm::any_of(events_.of({Kind::Collective}), isInLoop)) return true;
    const Distance distance = nearest(threadsAt(take), threadsAt(take), [&](unsigned one, unsigned other) {
      return address.at(one) == address.at(other) || !isLinear(address);
    });
    std::vector<const Event*> meetings = events_.of({Kind::BlockBarrier, Kind::Collective, Kind::Wait});
    for (const SpinLoop& other : all) {
      if (other.poll->kind == Kind::Read && !frames_.placeOf(other.poll->target).isSameAs(place))
        meetings.push_back(other.poll);
    }
    if (distance != Distance::None && !cureLock(unit_, loop, **release, meetings))
      note({loop.loop.statement->getBeginLoc(), {}, {}, distance, isKnown(take, take)}, "warp-wait",
           "compete for this lock");
    return true;
  }

  // Each thread's own element is no shared one. Any other address that differs between threads may be.
  [[nodiscard]] bool isLinear(const ThreadValue& address) const {
    return address.knowledge <= Knowledge::Sampled && llvm::all_of(llvm::seq(values_.threads()), [&](unsigned thread) {
             return address.at(thread) - address.at(0) < kMostThreads * kMostThreads;
           });
  }

  // Then the lanes that write wait for the one that polls on NVIDIA too, so the poll is for other warps.
  bool warpMeetsBetween(const Event& poll, const Event& write) {
    if (choiceBetween(poll, write) != nullptr) return false;
    return llvm::any_of(events_.of({Kind::Collective}), [&](const Event* meeting) {
      return hasMask(*meeting) && precedes(poll, *meeting, events_) && precedes(*meeting, write, events_) &&
             ((threadsAt(poll) | threadsAt(write)) & ~threadsAt(*meeting)).none() &&
             reachOf(meeting->guard).knowledge <= Knowledge::Sampled &&
             (constantArgument(*meeting, 0, kAllLanes).value_or(0) & kAllLanes) == kAllLanes;
    });
  }

  void checkFlag(const SpinLoop& loop) {
    const Event& poll = *loop.poll;
    const Place place = frames_.placeOf(poll.target);
    if (place.name == nullptr) return;
    const ThreadValue polled = addressOf(poll);
    const auto waitsAlike = [&](unsigned one, unsigned other) {
      return polled.at(one) == polled.at(other) && llvm::all_of(loop.exitTests, [&](const clang::Expr* test) {
               const ThreadValue& value = values_.of({test, loop.loop.frame});
               return value.at(one) == value.at(other);
             });
    };
    for (const Event* write : heldUpBy(poll, {Kind::Write, Kind::Swap})) {
      if (write->isInside(loop.loop) || !frames_.placeOf(write->target).isSameAs(place)) continue;
      const ThreadValue* choice = choiceBetween(poll, *write);
      const ThreadValue written = addressOf(*write);
      const bool followsData = polled.knowledge >= Knowledge::Data || written.knowledge == Knowledge::Data
                                   ? written.varies() || choice != nullptr
                                   : written.varies() && mayStayInBlock(values_, poll, *write, threadsAt(poll));
      const bool isForOtherWarps = warpMeetsBetween(poll, *write);
      const auto holdsUp = [&](unsigned waiter, unsigned writer) {
        if (isForOtherWarps && waiter / kWarpLanes == writer / kWarpLanes) return false;
        const bool isElsewhere = choice != nullptr ? choice->at(waiter) != choice->at(writer)
                                                   : !threadsAt(poll)[writer] || !waitsAlike(waiter, writer);
        if (!isElsewhere) return false;
        if (polled.at(waiter) == written.at(writer)) return true;
        // A thread that clears the flag that it has waited for.
        if (choice == nullptr && polled.at(waiter) == written.at(waiter) && threadsAt(*write)[waiter]) return false;
        // Otherwise the wait is for another block, unless the addresses could not be worked out. Lanes that write for
        // their whole warp, as in a triangular solver with a row to a warp, wait for other warps.
        const bool isOneWarp = waiter / kWarpLanes == writer / kWarpLanes;
        if (!isOneWarp) return followsData || place.isShared;
        return followsData &&
               (choice != nullptr || (threadsAt(*write)[waiter] && written.at(waiter) != written.at(writer)));
      };
      const bool mayPartWarps = choice != nullptr && choice->knowledge == Knowledge::Sampled;
      const Distance distance = nearest(threadsAt(poll), threadsAt(*write), holdsUp);
      note({loop.loop.statement->getBeginLoc(),
            {},
            {},
            distance,
            isKnown(poll, *write) && (!mayPartWarps || distance != Distance::OneWarp),
            openChoices(poll, *write)},
           "warp-wait", "wait for each other in this loop");
    }
  }

  Unit& unit_;
  Frames& frames_;
  const Events& events_;
  ThreadValues values_;
  std::map<const Guard*, Reach> reaches_;
  std::vector<Hazard> hazards_;
};

}  // namespace

BlockHazards findHazards(Unit& unit, Frames& frames, const Events& events, const std::vector<SpinLoop>& loops,
                         BlockShape shape) {
  Block block(unit, frames, events, shape);
  return {block.findHazards(loops), block.skippedBarriers()};
}

}  // namespace hipshift
