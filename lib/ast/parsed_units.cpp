#include "ast/parsed_units.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <utility>

#include "ast/inactive_branches.h"
#include "ast/unit_text.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

// Each takes one more branch of every #if that has several left.
constexpr int kMostRepeatedParses = 4;
constexpr size_t kFewestFilesOfLibrary = 16;

// A step ends after each large library, since units that differ later can still share that.
std::vector<std::vector<FileId>> openingSteps(const SourceTree& tree, FileId unit) {
  std::vector<std::vector<FileId>> steps;
  RankSet seen;
  bool hasEnded = true;
  for (const uint32_t item : openingIncludes(tree[unit])) {
    if (hasEnded && steps.size() < kMostOpeningSteps) steps.emplace_back();
    const FileId header = steps.back().emplace_back(tree[unit].includes[item].file.value_or(unit));
    const size_t before = seen.size();
    seen.add(tree.reaches().included[header].files);
    hasEnded = seen.size() - before >= kFewestFilesOfLibrary;
  }
  return steps;
}

}  // namespace

ParsedUnits::ParsedUnits(ParseInputs inputs)
    : inputs_(std::move(inputs)),
      server_(
          [this] {
            return [parser = std::make_shared<Parser>(inputs_)](std::string_view request) {
              return serialize(parser->parse(deserializeRequest(request)));
            };
          },
          kMostCpuTime),
      parses_(inputs_.tree.files().size()) {
  const SourceTree& tree = inputs_.tree;
  for (FileId id = 0; id < tree.files().size(); ++id) {
    if (tree.parsePlan().isParsed[id] && isUnit(sourceKindOf(tree[id].path))) units_.push_back(id);
  }
  std::ranges::sort(units_, {}, [&](FileId id) -> std::string_view { return tree[id].path; });
  includingUnits_.resize(tree.files().size());
  for (const auto& [index, id] : llvm::enumerate(units_)) includingUnits_[id].add(index);
  tree.graph().gatherFromIncluders(includingUnits_, [](RankSet& total, const RankSet& other) { total.add(other); });
  findOpenings();
}

// A unit is split whether or not another shares its opening, so that its facts do not depend on the rest of the tree.
void ParsedUnits::findOpenings() {
  for (const FileId id : units_) {
    ParseRequest request = requestFor(inputs_.tree, {id}, inputs_.options);
    request.part = Part::Opening;
    std::string key;
    for (std::vector<FileId>& step : openingSteps(inputs_.tree, id)) {
      request.roots = std::move(step);
      Opening& opening = openings_[key += serialize(request)];
      opening.request = request;
      opening.earlier = std::exchange(parses_[id].opening, &opening);
      opening.units.push_back(id);
      ++opening.unitsLeft;
      request.definitions.clear();
    }
  }
}

void ParsedUnits::run(const ForkServer& server, const ParseRequest& request, Parse& parse) {
  const IsolatedResult result = server.run(serialize(request));
  if (result.failure.empty()) {
    parse.facts.merge(deserializeFacts(result.output));
  } else if (request.forcedBranches.empty()) {
    parse.failure = result.failure;
  }
}

void ParsedUnits::readInactiveBranches(const std::vector<FileId>& roots, Parse& parse) const {
  const SourceTree& tree = inputs_.tree;
  const auto answersFor = [&](FileId id) {
    return tree.parsePlan().firstRoot[id] == roots.front() && !tree[id].isExternal;
  };
  std::vector<const Opening*> steps;
  for (const Opening* step = parse.opening; step != nullptr; step = step->earlier) steps.push_back(step);
  const auto wasRead = [&](FileId id) {
    return parse.facts.files.contains(id) ||
           std::ranges::any_of(steps, [&](const Opening* step) { return step->facts.files.contains(id); });
  };
  for (const Opening* step : steps) {
    for (const FileId id : step->filesWithSkippedCode) {
      if (answersFor(id) || !tree[id].summary.questions.empty()) parse.facts.files[id].merge(step->facts.files.at(id));
    }
  }
  std::map<FileId, std::set<uint32_t>> tried;
  for (int round = 0; round < kMostRepeatedParses; ++round) {
    ParseRequest request = requestFor(tree, roots, inputs_.options);
    for (const auto& [id, facts] : parse.facts.files) {
      if (facts.skipped.empty()) continue;
      std::set<uint32_t> branches = nextBranchesToRead(tree, id, facts, wasRead, answersFor(id), tried[id]);
      if (branches.empty()) continue;
      request.forcedBranches[id] = std::move(branches);
      request.subjects.insert(id);
    }
    if (request.subjects.empty()) return;
    // The other headers of a library are no context for these, and would cost as much again.
    if (roots.size() > 1) request.roots.assign(request.subjects.begin(), request.subjects.end());
    run(server_, request, parse);
  }
}

bool ParsedUnits::run(Opening& opening) const {
  std::call_once(opening.once, [&] {
    if (opening.earlier != nullptr && !run(*opening.earlier)) return;
    const ForkServer& server = opening.earlier != nullptr ? *opening.earlier->continuation : server_;
    IsolatedResult result = server.runAndContinue(serialize(opening.request));
    opening.continuation = std::move(result.continuation);
    if (opening.continuation != nullptr) opening.facts = deserializeFacts(result.output);
    for (const auto& [id, facts] : opening.facts.files) {
      if (!facts.skipped.empty()) opening.filesWithSkippedCode.push_back(id);
    }
  });
  return opening.continuation != nullptr;
}

bool ParsedUnits::runAfterOpening(FileId root, Parse& parse) const {
  const bool continues = parse.opening != nullptr && run(*parse.opening);
  if (continues) run(*parse.opening->continuation, {.part = Part::Rest, .roots = {root}}, parse);
  for (Opening* step = parse.opening; step != nullptr; step = step->earlier) {
    if (--step->unitsLeft == 0) step->continuation.reset();
  }
  return continues;
}

// The caller holds the root's lock.
void ParsedUnits::run(FileId root) {
  Parse& parse = parses_[root];
  if (parse.isDone) return;
  const auto& batches = inputs_.tree.parsePlan().batches;
  const std::vector<FileId> roots = batches.contains(root) ? batches.at(root) : std::vector{root};
  if (!runAfterOpening(root, parse)) run(server_, requestFor(inputs_.tree, roots, inputs_.options), parse);
  if (parse.failure.empty()) readInactiveBranches(roots, parse);
  parse.isDone = true;
}

void ParsedUnits::runIfFree(FileId root) {
  if (parses_[root].isDone) return;
  if (const std::unique_lock lock(parses_[root].running, std::try_to_lock); lock) run(root);
}

std::vector<FileId> ParsedUnits::rootsFor(FileId file) const {
  std::vector<FileId> roots{inputs_.tree.parsePlan().firstRoot[file]};
  includingUnits_[file].forEach([&](Rank index) {
    if (units_[index] != roots.front()) roots.push_back(units_[index]);
  });
  return roots;
}

const ParsedUnits::Parse& ParsedUnits::finished(FileId root) {
  Parse& parse = parses_[root];
  if (!parse.isDone) {
    const std::lock_guard lock(parse.running);
    run(root);
  }
  return parse;
}

const std::map<FileId, FileFacts>& ParsedUnits::factsOfNumberFlow() {
  for (const FileId root : units_) runIfFree(root);
  std::call_once(judgesNumberFlow_, [&] {
    const ParsePlan& plan = inputs_.tree.parsePlan();
    std::set<FileId> roots(units_.begin(), units_.end());
    roots.insert(plan.firstRoot.begin(), plan.firstRoot.end());
    NumberFlow flow;
    for (const FileId root : roots) {
      if (plan.isParsed[root]) flow.merge(finished(root).facts.numberFlow);
    }
    for (const auto& [request, opening] : openings_) flow.merge(opening.facts.numberFlow);
    std::set<std::string> hipFunctions;
    for (const TreeFile& file : inputs_.tree.files()) {
      if (file.isHandWrittenHip)
        hipFunctions.insert(file.summary.hipFunctions.begin(), file.summary.hipFunctions.end());
    }
    factsOfNumberFlow_ = flow.judge(hipFunctions);
  });
  return factsOfNumberFlow_;
}

FileFacts ParsedUnits::factsOf(FileId file, bool evenAsHostCode) {
  const SourceTree& tree = inputs_.tree;
  if (!tree.parsePlan().isParsed[tree.parsePlan().firstRoot[file]] && !evenAsHostCode) return {};
  const std::vector<FileId> roots = rootsFor(file);

  // First those that no other worker is at, so that workers do not queue behind each other. An opening's process takes
  // memory, so all its units are parsed at once.
  for (const FileId root : roots) {
    runIfFree(root);
    const Opening* opening = parses_[root].opening;
    while (opening != nullptr && opening->earlier != nullptr) opening = opening->earlier;
    if (opening == nullptr || opening->unitsLeft == 0) continue;
    for (const FileId sibling : opening->units) runIfFree(sibling);
  }
  FileFacts facts;
  const auto add = [&](const UnitFacts& unit) {
    if (const auto own = unit.files.find(file); own != unit.files.end()) facts.merge(own->second);
    facts.ownNames.insert(unit.ownNames.begin(), unit.ownNames.end());
  };
  std::set<const Opening*> added{nullptr};
  for (const FileId root : roots) {
    const Parse& parse = finished(root);
    for (const Opening* step = parse.opening; added.insert(step).second; step = step->earlier) add(step->facts);
    add(parse.facts);
    if (facts.failure.empty()) facts.failure = parse.failure;
  }
  if (tree[file].numbering.shared != 0) {
    const auto& judged = factsOfNumberFlow();
    if (const auto own = judged.find(file); own != judged.end()) facts.merge(own->second);
  }
  // Every #include of it is in a branch that no parse took.
  const bool isWanted = evenAsHostCode || tree[file].summary.hasDeviceCode;
  if (!facts.wasRead && facts.failure.empty() && isWanted && !tree[file].reached.isDead()) {
    ParseRequest request = requestFor(tree, {file}, inputs_.options);
    request.subjects = {file};
    Parse alone;
    run(server_, request, alone);
    for (auto& [begin, function] : alone.facts.files[file].deviceFunctions) function.isInInactiveBranch = true;
    alone.facts.files[file].lostDefinitions.clear();
    add(alone.facts);
    facts.failure = alone.failure;
  }
  return facts;
}

}  // namespace hipshift
