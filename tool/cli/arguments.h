// A cursor over a command line. A command tries its flags in a loop and hands the rest to operand().
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

class Arguments {
 public:
  explicit Arguments(std::vector<std::string> words) : words_(std::move(words)) {}

  [[nodiscard]] bool done() const { return next_ == words_.size(); }
  // Whether -h or --help stands anywhere before a `--`.
  [[nodiscard]] bool asksForHelp() const;
  // Takes the next word if it is exactly this.
  bool flag(std::string_view name);
  // Takes `NAME VALUE`, `NAME=VALUE` or, for a one-letter flag, `-IVALUE`.
  std::optional<std::string> value(std::string_view name);
  // Takes the next word; one that looks like a flag is an Error.
  std::string operand();
  // Takes all that is left.
  std::vector<std::string> rest();

 private:
  std::vector<std::string> words_;
  size_t next_ = 0;
};

}  // namespace hipshift
