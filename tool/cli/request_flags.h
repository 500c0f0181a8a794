// The flags that say what to translate and how, shared by every command that translates.
#pragma once

#include <string>
#include <vector>

#include "arguments.h"
#include "tree/request.h"
#include "tree/settings.h"

namespace hipshift {

class RequestFlags {
 public:
  // Takes the next flag, which must be one of these, or the next source.
  void take(Arguments& arguments);
  // For a command that compiles: its --rocm-path decides which ROCm is assumed, unless a setting does.
  void useRocmIn(const std::string& folder) { rocmPath_ = folder; }

  // The nearest hipshift.json first, then the flags. `recordedSettings`, if given, stand in for that file.
  [[nodiscard]] Request request(const nlohmann::json* recordedSettings = nullptr) const;

 private:
  void applySettings(Request& request) const;
  void applySettingsOfTree(Request& request, const nlohmann::json* recordedSettings) const;

  std::vector<std::string> sources_;
  std::vector<std::pair<const Setting*, std::string>> settings_;
  std::string root_;
  std::string compileDatabase_;
  std::string rocmPath_;
  unsigned workers_ = 0;
  bool withIncludes_ = false;
};

}  // namespace hipshift
