// The one writer into an output folder. It changes only files that it wrote itself and that nobody has edited since.
//
// Before a file is replaced, its new hash goes into a journal. After a kill, the next run therefore knows each file as
// its own, whether it is old or new.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "tree/manifest.h"

namespace hipshift {

enum class WriteResult : uint8_t { Written, Unchanged, Foreign, Edited };

class OutputFolder {
 public:
  // Creates the folder, and waits for any other run that writes to it.
  OutputFolder(std::string path, bool overwritesAnything);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Manifest& previous() const { return previous_; }
  [[nodiscard]] bool wasInterrupted() const { return wasInterrupted_; }
  // The names that an interrupted run wrote without getting to the manifest.
  [[nodiscard]] std::set<std::string> journalled() const;

  // These take a path from the folder, and may be called from many threads.
  [[nodiscard]] std::optional<std::string> hashOnDisk(const std::string& name) const;
  WriteResult write(const std::string& name, std::string_view bytes);
  // False if the file stays because someone edited it.
  bool remove(const std::string& name);

  void commit(const Manifest& manifest);

 private:
  [[nodiscard]] bool isOurs(const std::string& name, const std::string& hash) const;
  void prepareFolderOf(const std::string& name);
  void record(const std::string& name, const std::string& hash);
  void readJournal();

  std::string path_;
  bool overwritesAnything_;
  int lock_ = -1;
  int journal_ = -1;
  bool wasInterrupted_ = false;
  Manifest previous_;
  std::set<std::pair<std::string, std::string>> journalled_;  // names and hashes
  std::set<std::string> preparedFolders_;
  std::mutex mutex_;
};

// Holds the folder's lock until the returned descriptor is closed.
int lockFolder(const std::string& path);

}  // namespace hipshift
