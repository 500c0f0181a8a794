#pragma once

#include <cstdio>
#include <functional>
#include <string_view>

namespace hipshift {

// On standard error: a bar if that is a terminal, else a line now and then.
std::function<void(size_t done, size_t total)> progressBar();

bool showsColour(std::FILE* stream);

// Any bytes. main() notices a failure on standard output.
void put(std::FILE* stream, std::string_view text);

}  // namespace hipshift
