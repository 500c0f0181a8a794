// Parses each unit when a file first needs it, and merges the facts of all units that include the file.
// program/parse_plan.h says which those are.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "ast/fork_server.h"
#include "ast/parser.h"

namespace hipshift {

class ParsedUnits {
 public:
  // No other thread may be running.
  explicit ParsedUnits(ParseInputs inputs);

  // Safe from many threads. With `evenAsHostCode`, a file that no parsed unit includes is parsed too.
  [[nodiscard]] FileFacts factsOf(FileId file, bool evenAsHostCode);

 private:
  struct Opening;

  struct Parse {
    std::mutex running;
    std::atomic<bool> isDone = false;
    UnitFacts facts;
    std::string failure;
    Opening* opening = nullptr;  // its last step; the facts of all steps belong to the unit too
  };

  // A step of the includes that several units start with.
  struct Opening {
    Opening* earlier = nullptr;
    ParseRequest request;
    std::vector<FileId> units;
    std::atomic<size_t> unitsLeft = 0;
    std::once_flag once;
    UnitFacts facts;
    std::vector<FileId> filesWithSkippedCode;
    std::unique_ptr<ForkServer> continuation;  // until the last unit is done
  };

  void findOpenings();
  [[nodiscard]] std::vector<FileId> rootsFor(FileId file) const;
  const Parse& finished(FileId root);
  [[nodiscard]] const std::map<FileId, FileFacts>& factsOfNumberFlow();
  void runIfFree(FileId root);
  void run(FileId root);
  bool run(Opening& opening) const;
  bool runAfterOpening(FileId root, Parse& parse) const;
  static void run(const ForkServer& server, const ParseRequest& request, Parse& parse);
  void readInactiveBranches(const std::vector<FileId>& roots, Parse& parse) const;

  ParseInputs inputs_;
  std::vector<FileId> units_;            // that are always parsed, by path
  std::vector<RankSet> includingUnits_;  // for each file, as indices into `units_`
  std::once_flag judgesNumberFlow_;
  std::map<FileId, FileFacts> factsOfNumberFlow_;
  ForkServer server_;
  std::deque<Parse> parses_;                 // by root
  std::map<std::string, Opening> openings_;  // by request; their processes must end before the server
};

}  // namespace hipshift
