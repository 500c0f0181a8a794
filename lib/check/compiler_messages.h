// Reads what Clang and GCC print.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

struct Place {
  std::string path;
  uint32_t line = 0;
  uint32_t column = 0;  // 0 if none is given
};

struct CompilerMessage {
  std::string text;
  // Its own, those of the macros and instantiations that led to it, then the includes from the innermost.
  std::vector<Place> places;
};

std::vector<CompilerMessage> compilerErrors(std::string_view output);

// Takes the remarks of -Rpass-analysis=kernel-resource-usage, which say where each kernel is, out of the output. Leaves
// a line for each kernel of which no instantiation has an instruction that does anything.
std::string markEmptyKernels(std::string_view output, std::string_view assembly);
// Those lines; the text is the kernel's unqualified name.
std::vector<CompilerMessage> emptyKernels(std::string_view output);

}  // namespace hipshift
