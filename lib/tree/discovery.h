#pragma once

#include <string>
#include <vector>

#include "tree/request.h"

namespace hipshift {

// Every file under the request's sources, absolute and sorted. Left out are version control's folders, build folders,
// earlier outputs and links that lead in a circle.
std::vector<std::string> listFiles(const Request& request);

}  // namespace hipshift
