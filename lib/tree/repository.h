// The Git repository that a tree stands in. It may be a stranger's, so nothing that it configures is run.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "support/process.h"

namespace hipshift {

bool isRepository(const std::string& folder);

// The nearest folder with a .git.
std::optional<std::string> repositoryAbove(const std::string& folder);

ProcessResult git(const std::string& repository, const CommandLine& arguments);

// The absolute paths of the files below a folder that Git tracks. None if Git cannot say.
std::set<std::string> trackedFilesIn(const std::string& folder);

}  // namespace hipshift
