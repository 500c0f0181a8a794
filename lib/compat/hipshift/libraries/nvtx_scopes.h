// Stands in for nvtx3/nvtx3.hpp: marks and scoped ranges with a text. ROCTX has no colours, payloads or categories.
#pragma once

#include <hipshift/libraries/nvtx.h>

#ifdef __cplusplus

#include <string>

namespace nvtx3 {

inline void mark(const std::string& text) { roctxMarkA(text.c_str()); }

class scoped_range {
 public:
  explicit scoped_range(const char* text = "") { roctxRangePushA(text); }
  explicit scoped_range(const std::string& text) : scoped_range(text.c_str()) {}
  scoped_range(const scoped_range&) = delete;
  scoped_range& operator=(const scoped_range&) = delete;
  ~scoped_range() { roctxRangePop(); }
};

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE() const ::nvtx3::scoped_range hipshiftFunctionRange(__func__)

#endif
