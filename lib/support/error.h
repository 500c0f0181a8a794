#pragma once

#include <stdexcept>
#include <string>

namespace hipshift {

// The command cannot run: the message names the cause, and the exit status is 2. Faults in the translated code are
// findings instead.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Runs `work`, and blames the file if memory runs out.
template <class Work>
auto workingOn(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw Error("out of memory while working on " + file + "; leave it out with --exclude, or use fewer workers (-j)");
  }
}

}  // namespace hipshift
