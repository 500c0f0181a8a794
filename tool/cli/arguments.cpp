#include "arguments.h"

#include <fmt/core.h>

#include "support/error.h"

namespace hipshift {

bool Arguments::asksForHelp() const {
  for (size_t index = next_; index < words_.size() && words_[index] != "--"; ++index) {
    if (words_[index] == "--help" || words_[index] == "-h") return true;
  }
  return false;
}

bool Arguments::flag(std::string_view name) {
  if (done() || words_[next_] != name) return false;
  ++next_;
  return true;
}

std::optional<std::string> Arguments::value(std::string_view name) {
  if (done() || !words_[next_].starts_with(name)) return std::nullopt;
  std::string attached = words_[next_].substr(name.size());
  if (attached.starts_with('=')) {
    attached.erase(0, 1);
  } else if (attached.empty()) {
    if (++next_ < words_.size()) attached = words_[next_];
  } else if (name.size() != 2) {
    return std::nullopt;
  }
  if (attached.empty()) throw Error(fmt::format("{} needs a value", name));
  ++next_;
  return attached;
}

std::string Arguments::operand() {
  if (done()) throw Error("an argument is missing; see hipshift --help");
  const std::string& word = words_[next_++];
  if (word.starts_with('-')) throw Error(fmt::format("unknown flag {}; see hipshift --help", word));
  return word;
}

std::vector<std::string> Arguments::rest() {
  std::vector<std::string> remaining;
  while (!done()) remaining.push_back(words_[next_++]);
  return remaining;
}

}  // namespace hipshift
