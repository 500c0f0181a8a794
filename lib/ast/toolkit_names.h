#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

// The name itself and, for one of HIP's or hipshift's, the CUDA names that it may be the translation of. The prelude
// and the mappings know only those, and a translated file must parse as its source did.
std::vector<std::string> cudaSpellingsOf(std::string_view name);

}  // namespace hipshift
