// What other files need to know about a file. Summaries of the whole tree stay in memory; its tokens do not.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edit/annotations.h"
#include "syntax/declarations.h"
#include "syntax/functions.h"

namespace hipshift {

class MappingTable;

// `#define name(parameters) body`. To get tokens, lex the body as a SourceFile.
struct Macro {
  std::string name;
  std::optional<std::vector<std::string>> parameters;  // `...` is listed as __VA_ARGS__
  bool isVariadic = false;
  std::string body;  // on one line, without comments
};

struct Include {
  std::string path;  // with forward slashes
  bool isAngled = false;
  bool isNested = false;  // inside braces, where no further header can be included

  [[nodiscard]] bool isFromTorch() const {
    return path.starts_with("torch/") || path.starts_with("ATen/") || path.starts_with("c10/");
  }
};

// The summary of the directive with the same index in the file.
struct DirectiveSummary {
  DirectiveKind kind = DirectiveKind::Other;
  uint32_t offset = 0;
  uint32_t item = 0;  // index into `macros`, `includes` or, for a condition or an #undef, `conditions`
};

enum class NameRole : uint8_t {
  // A name that is mapped or looks like CUDA's, declared here; the first four are in the order of Home.
  Local,
  Member,
  InNamespace,  // detail: which
  Global,
  Redeclared,  // globally, in a way that may restate the toolkit's declaration
  // Any name.
  MemberType,
  MemberValue,  // static or an enumerator
  Template,
  Alias,              // of a namespace, or a using-declaration; detail: its target
  Constant,           // detail: its initialiser
  InitializingClass,  // its default constructor does something
  DeviceFunction,     // may be declared again; detail: deviceFunctionKey, then its __host__ and __device__
  ExternalTemplate,   // a function template, declared without `static` and without a body
  UsedNamespace,      // listed under kUsedNamespaces; detail: which
};
constexpr std::string_view kUsedNamespaces = "using namespace";

struct NameFact {
  std::string name;
  NameRole role = NameRole::Local;
  uint32_t offset = 0;
  std::string detail;
};

// A place that, if it is in an AMD branch, shows a port written for whole waves.
struct WaveEvidence {
  uint32_t offset = 0;
  std::string name;
};

// Ends the #define by which an output switches the tree's own AMD port on. The source had no such line, so the summary
// leaves it out: NVIDIA's build would otherwise seem to take the port too.
constexpr std::string_view kPortSwitchComment = "// hipshift: port switch";

struct Summary {
  std::vector<DirectiveSummary> directives;
  std::vector<Macro> macros;
  std::vector<Include> includes;
  std::vector<std::string> conditions;  // #ifdef X is listed as `defined X`
  std::vector<NameFact> names;
  std::vector<WaveEvidence> waveEvidence;
  bool hasIncludeGuard = false;
  bool hasDeviceCode = false;
  bool namesCuda = false;
  bool namesVector = false;
  bool definesVector = false;  // a type of its own with a vector's name
  unsigned leniencies = 0;     // a bit for each row of kLeniencies that the file may rely on
  Origin origin = Origin::Unstated;
};

Summary summarize(const SourceFile& file, const MappingTable& mappings);

// What two declarations of one function share; with `asTemplate`, what a template and its specialisations do.
std::string deviceFunctionKey(const FunctionHead& head, bool asTemplate);

// Nothing for `#include MACRO`.
std::optional<Include> includeNamedBy(const Token& name);

}  // namespace hipshift
