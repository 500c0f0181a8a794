// A finding says where the translation falls short, why, and what to do. Its code is a section of docs/findings.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift {

// Error: the output will not build, or will not compute the same. Warning: it may not. Note: it does.
enum class Severity : uint8_t { Note, Warning, Error };

// What a rule says; the place is added to make it a Finding.
struct Report {
  std::string code;
  Severity severity = Severity::Error;
  std::string message;
  std::string nextStep;
  std::string subject;
};

struct Finding {
  std::string code;
  Severity severity = Severity::Error;
  std::string file;     // relative to the root of the source tree
  uint32_t line = 1;    // from 1
  uint32_t column = 1;  // from 1, in bytes
  std::string sourceLine;
  std::string message;
  std::string nextStep;
  std::string subject;  // the name, header or instruction that it is about, if any

  bool operator==(const Finding&) const = default;
};

inline std::string_view severityName(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

inline std::optional<Severity> severityNamed(std::string_view name) {
  for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
    if (severityName(severity) == name) return severity;
  }
  return std::nullopt;
}

}  // namespace hipshift
