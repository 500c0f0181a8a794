// The braces of a file and what each one opens, read from tokens alone. It holds in inactive branches and in code that
// does not parse, where the AST knows nothing.
#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "syntax/source_file.h"

namespace hipshift {

enum class ScopeKind : uint8_t { File, Namespace, Linkage, Class, Enum, Function, Block, Initializer };

struct Scope {
  ScopeKind kind = ScopeKind::File;
  const Scope* parent = nullptr;
  const Scope* function = nullptr;    // the one around it, or itself; a lambda is a Block
  const Token* open = nullptr;        // its brace
  TokenSpan head;                     // from the start of the statement to the brace
  const Token* name = nullptr;        // of a function, class, enum or namespace; `operator` for an operator
  const Token* parameters = nullptr;  // a function's opening parenthesis
  std::vector<std::string_view> templateParameters;
  bool isKernel = false;
  bool onDevice = false;  // it, or a scope around it, is compiled for the device
  bool inTemplate = false;

  [[nodiscard]] bool isNamespaceLevel() const { return kind <= ScopeKind::Linkage; }
};

class Outline {
 public:
  explicit Outline(const SourceFile& file);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;
  ~Outline() = default;

  // In the order of their braces. Those in macro bodies are not among them.
  [[nodiscard]] const std::deque<Scope>& scopes() const { return scopes_; }
  // The File scope for a token in a directive.
  [[nodiscard]] const Scope& around(const Token& token) const;
  // The scope that this brace opens.
  [[nodiscard]] const Scope& openedBy(const Token& brace) const;

 private:
  Scope file_;
  std::deque<Scope> scopes_;
};

// __device__, __global__, or a macro such as C10_HOST_DEVICE that presumably wraps one.
bool marksDeviceCode(const Token& token);

// The first token of the statement, declaration or argument that `token` stands in.
const Token& statementStart(const Token& token);

// Whether a template around the token has a parameter of its name.
bool namesTemplateParameter(const Token& token, const Outline& outline);

// The names that `class T, int N = 1` declares.
std::vector<std::string_view> templateParameterNames(TokenSpan parameters);

// "a::b" inside `namespace a { namespace b {`.
std::string namespaceAround(const Scope& scope);

}  // namespace hipshift
