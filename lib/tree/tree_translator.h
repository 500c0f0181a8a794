// A request, loaded and ready to translate. It writes nothing: output_folder.h and in_place.h do.
#pragma once

#include <functional>
#include <memory>
#include <set>

#include "edit/edit.h"
#include "program/program.h"
#include "report/outcome.h"
#include "tree/tree_loader.h"

namespace hipshift {

class ParsedUnits;
struct FileFacts;

struct TranslatedFile {
  FileId id = 0;
  bool hasOutput = true;  // false if the source could not be read
  bool dependsOnWholeTree = false;
  std::string source;
  std::vector<Edit> edits;
  FileOutcome outcome;

  [[nodiscard]] std::string output() const { return applyEdits(source, edits); }
};

class TreeTranslator {
 public:
  // The request must outlive it. It forks, so no other thread may be running.
  explicit TreeTranslator(const Request& request);
  TreeTranslator(const Request& request, Listing listing, std::unique_ptr<MappingTable> mappings);
  TreeTranslator(const TreeTranslator&) = delete;
  TreeTranslator& operator=(const TreeTranslator&) = delete;
  ~TreeTranslator();

  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] const Listing& listing() const { return listing_; }
  [[nodiscard]] bool staysWithinListing() const { return loaded_.staysWithinListing; }
  [[nodiscard]] const SourceTree& tree() const { return *loaded_.tree; }
  [[nodiscard]] const MappingTable& mappings() const { return *mappings_; }

  // Calls `work` for each file that has an output, from the workers' threads.
  void forEachFile(const std::function<void(const Program&)>& work) const;
  [[nodiscard]] TranslatedFile translate(const Program& program) const;
  // Translates every file and shows each to `inspect`, if given, from the workers' threads.
  [[nodiscard]] Outcome translateAll(const std::function<void(const TranslatedFile&)>& inspect = {}) const;

  // All of a file's outcome that needs no translating.
  [[nodiscard]] FileOutcome describe(FileId id) const;
  [[nodiscard]] std::vector<Finding> problemsOf(FileId id) const;
  [[nodiscard]] std::string read(FileId id) const;
  [[nodiscard]] FileFacts factsOf(FileId id) const;

 private:
  // Such a file has no output, and reads as empty.
  [[nodiscard]] bool isRefused(FileId id) const;

  const Request& request_;
  Listing listing_;
  std::unique_ptr<MappingTable> mappings_;
  LoadedTree loaded_;
  std::unique_ptr<ParsedUnits> parses_;
};

// Sorts the files, adds what there is to say about the listing and the settings, and applies the configured
// suppressions.
Outcome concludeOutcome(const Request& request, const Listing& listing, std::string root,
                        std::vector<FileOutcome> files);

// The compat headers that these files need, with all that those include.
std::set<std::string> compatHeadersOf(const std::vector<FileOutcome>& files);

}  // namespace hipshift
