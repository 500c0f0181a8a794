#pragma once

#include <set>
#include <string>

namespace hipshift::ptx {

// What lowered code asks of the file that it stands in.
struct Needs {
  std::set<std::string> headers;      // as they are included
  std::set<std::string> differences;  // from what an NVIDIA GPU does
  bool warp = false;                  // warps of 32 lanes

  void add(const Needs& other) {
    headers.insert(other.headers.begin(), other.headers.end());
    differences.insert(other.differences.begin(), other.differences.end());
    warp = warp || other.warp;
  }
};

}  // namespace hipshift::ptx
