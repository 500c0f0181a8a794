// Feeds files to a fuzzer's entry point without libFuzzer.
#include <cstdint>

#include "support/files.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

int main(int count, char** paths) {  // NOLINT(bugprone-exception-escape): that fails the test, as it should
  for (int index = 1; index < count; ++index) {
    const std::string input = hipshift::readFile(paths[index]);
    LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(input.data()), input.size());
  }
  return count > 1 ? 0 : 1;
}
