// A job's texts as files. The unit among them holds the options' macros, includes the source, and ends with the name
// expressions, so that all of these are translated together.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rtc/job.h"
#include "rtc/nvrtc_options.h"

namespace hipshift::rtc {

struct Sources {
  std::string unit;
  std::string mappings;  // a file of those that hold only for NVRTC
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> names;  // of the files, as the program knows them
};

// All paths are absolute.
Sources writeSources(const Job& job, const NvrtcOptions& options, const std::string& folder);

// The device variable that points to what a name expression names.
std::string pointerFor(size_t expression);

}  // namespace hipshift::rtc
