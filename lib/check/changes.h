// What a change affects. Git is asked only for the objects of a commit, and the files are hashed here: comparing the
// working tree, as `git diff` does, would run the filters, monitors and diff drivers that a repository can name.
#pragma once

#include <string>
#include <vector>

#include "tree/tree_translator.h"

namespace hipshift {

// The nearest folder with a .git; without one, the working folder if it holds `folder`, else `folder`.
std::string repositoryOf(const std::string& folder);

// For each FileId, whether it is part of a program with a file that differs from where HEAD branched off `ref`.
std::vector<bool> affectedFiles(const TreeTranslator& translator, const std::string& ref);

}  // namespace hipshift
