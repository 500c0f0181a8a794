// A mapping file either loads or is refused with an Error.
#include <cstdint>

#include "mapping/mapping_file.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    hipshift::parseMappingFile({reinterpret_cast<const char*>(data), size}, "fuzz.json");
  } catch (const hipshift::Error&) {
    return 0;
  }
  return 0;
}
