// Parses ROCm's or PyTorch's real headers once with Clang, and answers what they declare.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

struct ProbeSetup {
  std::string compiler;  // where Clang's own headers are looked for; it is not run
  std::vector<std::string> flags;
  std::map<std::string, std::string> virtualHeaders;  // by the name that includes them
};

class HeaderProbe {
 public:
  // Includes the `headers` in order. Those in `sought` are only looked for. Each of the `trials` is the rest of a
  // function after its name, on one line, and is compiled after the headers.
  HeaderProbe(const ProbeSetup& setup, const std::vector<std::string>& headers, const std::vector<std::string>& sought,
              const std::vector<std::string>& trials);
  HeaderProbe(const HeaderProbe&) = delete;
  HeaderProbe& operator=(const HeaderProbe&) = delete;
  ~HeaderProbe();

  // The compiler's first error outside the trials, if any. The other questions may be asked only then.
  [[nodiscard]] std::string firstError() const;
  // For a header, or a folder ending in /, that was included or sought.
  [[nodiscard]] bool hasHeader(const std::string& header) const;
  // Whether a file that includes only `headers` sees this macro, keyword or qualified name.
  [[nodiscard]] bool declares(std::string_view name, const std::vector<std::string>& headers) const;
  // Whether the headers ask if the macro is defined, as they do for a switch that users set.
  [[nodiscard]] bool testsMacro(std::string_view name) const;
  [[nodiscard]] bool dropsMacro(std::string_view name) const;
  [[nodiscard]] bool hasMember(std::string_view name) const;
  // Nothing unless the name is a function's.
  [[nodiscard]] std::optional<bool> accepts(std::string_view name, int arguments) const;
  // In their order. The name of an anonymous union is empty.
  [[nodiscard]] std::vector<std::string> fieldsOf(std::string_view type) const;
  // Why the trial would not compile in a file that includes only `headers`; empty if it would.
  [[nodiscard]] std::string trialError(size_t index, const std::vector<std::string>& headers) const;

 private:
  class Unit;
  std::unique_ptr<Unit> unit_;
};

}  // namespace hipshift
