// The headers that nvcc includes unasked: <string.h>, <assert.h>, and <math.h> with its C++ overloads for the host.
#include "program/suffixes.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

// Without the overloads, isnan(x) is not found, and sqrt(x) and its like compute a float in double.
bool isOverloadedInMathHeader(const Token& name) {
  return name.isOneOf("isnan", "isinf", "isfinite", "isnormal", "fpclassify", "signbit", "fabs", "sqrt", "cbrt",
                      "hypot", "pow", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "logb", "sin", "cos",
                      "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "atan2", "asinh", "acosh", "atanh", "erf",
                      "erfc", "lgamma", "tgamma", "fma", "fmax", "fmin", "fdim", "fmod", "remainder", "remquo", "floor",
                      "ceil", "round", "trunc", "rint", "nearbyint", "ldexp", "frexp", "modf", "scalbn", "copysign",
                      "nextafter");
}

// ROCm 6's headers brought these along too.
bool isInStringHeader(const Token& name) {
  return name.isOneOf("memcpy", "memmove", "memset", "memcmp", "memchr", "memccpy", "mempcpy", "memmem", "memrchr",
                      "strcpy", "strncpy", "stpcpy", "stpncpy", "strcat", "strncat", "strcmp", "strncmp", "strcoll",
                      "strxfrm", "strdup", "strndup", "strchr", "strrchr", "strchrnul", "strspn", "strcspn", "strpbrk",
                      "strstr", "strcasestr", "strtok", "strtok_r", "strsep", "strlen", "strnlen", "strerror",
                      "strerror_r", "strsignal", "strcasecmp", "strncasecmp", "bzero", "bcopy", "bcmp", "ffs", "ffsl",
                      "ffsll");
}

bool isAtNamespaceLevel(const Token& token) {
  if (token.enclosing == nullptr) return true;
  const Token* before = token.enclosing->previous;
  while (before->previous->is("::")) before = before->previous->previous;
  return token.enclosing->is("{") && (before->is("namespace") || before->previous->is("namespace"));
}

// For a name before a parenthesis.
bool mayCallGlobal(const Token& name) {
  const Token& before = *name.previous;
  if (before.is("::"))
    return before.previous->is("return") || !(before.previous->isIdentifier() || before.previous->is(">"));
  if (before.isOneOf(".", "->")) return false;
  const bool followsType = before.isIdentifier() && macroAround(name) != &before && !before.isOneOf("return", "else");
  if (followsType) return false;
  if (name.directive != nullptr) return macroAround(name) != nullptr && macroAround(name) != &name;
  // There it is declared, unless it is part of an initialiser.
  return !isAtNamespaceLevel(name) || before.isOneOf("=", "+", "-", "/", "*");
}

bool isAssert(const Token& name) { return name.is("assert"); }

// `name` is a C header's, such as "string" for <string.h> and <cstring>.
void supplyHeader(RuleContext& context, const std::string& name, bool (*declares)(const Token&)) {
  const auto included = context.providedAt('c' + name);
  for (const Token& token : context.file().tokens()) {
    if (included && *included < token.begin) return;
    if (token.isIdentifier() && token.next->is("(") && declares(token) && !token.previous->isOneOf(".", "->"))
      context.need(token, name + ".h");
  }
}

}  // namespace

void supplyImplicitHeaders(RuleContext& context) {
  const Program& program = context.program();
  if (program.file().isCuda || program.includedSettings().usesCuda) supplyHeader(context, "string", isInStringHeader);
  if (!program.file().isCuda) return;
  // The header would replace an assert of the program's own.
  if (program.macros("assert").empty()) supplyHeader(context, "assert", isAssert);
  // A host unit may include the same header, and gets nothing unasked.
  const SourceTree& tree = program.tree();
  const bool isHostsToo = std::ranges::any_of(
      tree.withIncluders(program.id()), [&](FileId id) { return sourceKindOf(tree[id].path) == SourceKind::HostUnit; });
  const char* header = isHostsToo ? "hipshift/language/host_math.h" : "math.h";
  for (const Token& token : context.file().tokens()) {
    if (!token.next->is("(") || !mayCallGlobal(token)) continue;
    if (!isOverloadedInMathHeader(token) || !context.isCudaCode(token) || context.branchAt(token).isDead()) continue;
    const DeviceFunction* function = context.facts().deviceFunctionAt(token.begin);
    if (function == nullptr || function->runsOnHost) context.need(token, header);
  }
}

}  // namespace hipshift
