// Remembers what a pass printed, with a hash of each file that it read. The temporary folder's name is kept out of the
// entries, so that they serve later runs. A cache that cannot be read or written only makes the check slower.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift {

struct PassResult {
  int status = 0;
  std::string output;
};

std::string replaceAll(std::string text, std::string_view old, std::string_view replacement);

// May be used from many threads.
class CompileCache {
 public:
  // An empty `folder` means hipshift/check in the user's cache folder.
  CompileCache(std::string folder, std::string scratch);

  std::optional<PassResult> find(const std::string& key);
  // `rule` is the compiler's dependency file, in which `input` does not count.
  void store(const std::string& key, const PassResult& result, std::string_view rule, const std::string& input);

 private:
  [[nodiscard]] std::string entryPath(const std::string& key) const;
  std::string hashOf(const std::string& path);

  std::string folder_;
  std::string scratch_;
  std::mutex mutex_;
  std::map<std::string, std::string> hashes_;
};

}  // namespace hipshift
