#include "ast/parsed_units.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "ast/inactive_branches.h"
#include "ast/unit_text.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

constexpr std::chrono::seconds kMostCpuTime{60};
// Each takes one more branch of every #if that has several left.
constexpr int kMostRepeatedParses = 4;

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
    request.roots = openingIncludes(inputs_.tree[id]);
    if (request.roots.empty()) continue;
    Opening& opening = openings_[serialize(request)];
    opening.request = std::move(request);
    opening.units.push_back(id);
    ++opening.unitsLeft;
    parses_[id].opening = &opening;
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
  const auto wasRead = [&](FileId id) {
    return parse.facts.files.contains(id) || (parse.opening != nullptr && parse.opening->facts.files.contains(id));
  };
  if (parse.opening != nullptr) {
    for (const FileId id : parse.opening->filesWithSkippedCode) {
      if (answersFor(id) || !tree[id].summary.questions.empty())
        parse.facts.files[id].merge(parse.opening->facts.files.at(id));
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
    run(server_, request, parse);
  }
}

bool ParsedUnits::runAfterOpening(FileId root, Parse& parse) const {
  if (parse.opening == nullptr) return false;
  Opening& opening = *parse.opening;
  std::call_once(opening.once, [&] {
    IsolatedResult result = server_.runAndContinue(serialize(opening.request));
    opening.continuation = std::move(result.continuation);
    if (opening.continuation != nullptr) opening.facts = deserializeFacts(result.output);
    for (const auto& [id, facts] : opening.facts.files) {
      if (!facts.skipped.empty()) opening.filesWithSkippedCode.push_back(id);
    }
  });
  const bool continues = opening.continuation != nullptr;
  if (continues) run(*opening.continuation, {.part = Part::Rest, .roots = {root}}, parse);
  if (--opening.unitsLeft == 0) opening.continuation.reset();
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

FileFacts ParsedUnits::factsOf(FileId file, bool evenAsHostCode) {
  const SourceTree& tree = inputs_.tree;
  if (!tree.parsePlan().isParsed[tree.parsePlan().firstRoot[file]] && !evenAsHostCode) return {};
  const std::vector<FileId> roots = rootsFor(file);

  // First those that no other worker is at, so that workers do not queue behind each other. An opening's process takes
  // memory, so all its units are parsed at once.
  for (const FileId root : roots) {
    runIfFree(root);
    const Opening* opening = parses_[root].opening;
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
    Parse& parse = parses_[root];
    if (!parse.isDone) {
      const std::lock_guard lock(parse.running);
      run(root);
    }
    if (added.insert(parse.opening).second) add(parse.opening->facts);
    add(parse.facts);
    if (facts.failure.empty()) facts.failure = parse.failure;
  }
  // Every #include of it is in a branch that no parse took.
  const bool isWanted = evenAsHostCode || tree[file].summary.hasDeviceCode;
  if (!facts.wasRead && facts.failure.empty() && isWanted && !tree[file].reached.isDead()) {
    ParseRequest request = requestFor(tree, {file}, inputs_.options);
    request.subjects = {file};
    Parse alone;
    run(server_, request, alone);
    for (auto& [begin, function] : alone.facts.files[file].deviceFunctions) function.isInInactiveBranch = true;
    add(alone.facts);
    facts.failure = alone.failure;
  }
  return facts;
}

}  // namespace hipshift
