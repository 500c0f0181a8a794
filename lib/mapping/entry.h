// One line of a mapping file; mappings/schema.json describes each field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/finding.h"
#include "support/version.h"

namespace hipshift {

enum class EntryKind : uint8_t { Name, Function, Type, Template, Constant, Variable, Macro, Member, Namespace, Header };

// The kinds of code that an entry can be limited to, as bits.
enum class Dialect : uint8_t { Warp32 = 1, Native = 2, Amd = 4 };

// The head of a mapping file.
struct Library {
  std::string name;
  std::string file;
  std::string description;
  std::vector<std::string> verifyWith;
  std::vector<std::string> prefixes;
};

struct CallForm {
  int count = 0;
  std::optional<std::string> hip;
  std::optional<std::vector<std::string>> pass;
};

// What chooses among a name's entries.
struct Situation {
  Dialect dialect = Dialect::Warp32;
  Version torch;
  Version rocm;
};

struct Entry {
  const Library* library = nullptr;
  std::string cuda;
  std::optional<std::string> hip;
  EntryKind kind = EntryKind::Name;
  std::string include;
  std::vector<CallForm> calls;
  std::vector<int> arguments;
  std::optional<std::vector<std::string>> members;
  std::vector<std::string> differingFields;  // that the target lacks, or has with another type
  bool reordered = false;                    // the target has the fields in another order
  bool builtin = false;
  uint8_t dialects = 0xff;
  VersionRange torch;
  VersionRange rocm;
  VersionRange toolkit;
  Version since;  // the first ROCm that is known to have the target
  std::string because;
  std::string nextStep;
  std::string finding;
  std::optional<Severity> severity;
  std::vector<std::string> targets;

  [[nodiscard]] bool appliesIn(const Situation& situation) const {
    return (dialects & static_cast<uint8_t>(situation.dialect)) != 0 && torch.contains(situation.torch) &&
           rocm.contains(situation.rocm);
  }
  // Of a header. Code that can do without it should, also where a part of it is provided.
  [[nodiscard]] bool isOnlyNvidias() const { return !hip || finding == "nvidia-library"; }
  [[nodiscard]] bool hasTargetIn(Version rocmVersion) const { return hip && since <= rocmVersion; }
};

// Headers and members have name spaces of their own.
inline std::string indexKey(EntryKind kind, std::string_view cuda) {
  if (kind == EntryKind::Header) return "<" + std::string(cuda);
  return (kind == EntryKind::Member ? "." : "") + std::string(cuda);
}

}  // namespace hipshift
