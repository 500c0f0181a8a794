// The one writer into an output folder. It changes only files that hipshift wrote and that nobody has edited since.
#pragma once

#include <mutex>
#include <set>
#include <string>

#include "support/files.h"
#include "tree/manifest.h"

namespace hipshift {

enum class Occupant : uint8_t { None, Own, Edited, Foreign };

// What stands under a name in a folder with this manifest.
Occupant occupantOf(const std::string& name, const std::string& folder, const Manifest& manifest);

class OutputFolder {
 public:
  // Creates the folder, and waits for any other run that writes to it.
  explicit OutputFolder(std::string path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Manifest& previous() const { return previous_; }

  // These take a path from the folder, and may be called from many threads.
  [[nodiscard]] Occupant occupant(const std::string& name) const { return occupantOf(name, path_, previous_); }
  [[nodiscard]] bool holdsExactly(const std::string& name, const std::string& hash) const;
  // The caller has judged the occupant. Returns false if the file already had these bytes.
  bool write(const std::string& name, std::string_view bytes, const ManifestEntry& entry, Audience audience = {});
  // Returns whether there was a file of hipshift's own to remove.
  bool remove(const std::string& name);

  void commit(const Manifest& manifest, Audience audience = {});

 private:
  void prepareFolderOf(const std::string& name);
  void appendToJournal(std::string_view record);
  void sweepTemporaryFiles() const;

  std::string path_;
  int lock_ = -1;
  int journal_ = -1;
  Manifest previous_;
  std::set<std::string> preparedFolders_;
  std::mutex mutex_;
};

}  // namespace hipshift
