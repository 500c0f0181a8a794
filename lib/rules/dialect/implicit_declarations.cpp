// What nvcc declares unasked and HIP declares otherwise: <string.h>, assert, the C++ overloads of <math.h> on the
// host, and threadIdx and its kin as real vectors.
#include <algorithm>

#include "rules/rules.h"

namespace hipshift {
namespace {

// Without the overloads, isnan(x) is not found, and sqrt(x) and its like compute a float in double.
bool isOverloadedInMathHeader(const Token& name) {
  return name.isOneOf("isnan", "isinf", "isfinite", "signbit", "fabs", "sqrt", "pow", "exp", "exp2", "log", "log2",
                      "log10", "sin", "cos", "tan", "tanh", "atan", "atan2", "asin", "acos", "erf", "fma", "fmax",
                      "fmin", "fmod", "floor", "ceil", "round");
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

void supplyImplicitDeclarations(RuleContext& context) {
  const Program& program = context.program();
  if (program.file().isCuda || program.includedSettings().usesCuda) supplyHeader(context, "string", isInStringHeader);
  if (!program.file().isCuda) return;
  // The header would replace an assert of the program's own.
  if (program.macros("assert").empty()) supplyHeader(context, "assert", isAssert);
  const auto isCoordinates = [](const Token& token) {
    return token.isOneOf("threadIdx", "blockIdx", "blockDim", "gridDim");
  };
  std::set<std::string_view> shadowed;
  for (const Token& token : context.file().code()) {
    if (!token.isIdentifier() || token.previous->isOneOf(".", "->", "::")) continue;
    if (token.next->is("(") && isOverloadedInMathHeader(token) && context.isCudaCode(token)) {
      const Scope& scope = context.outline().around(token);
      if (scope.function != nullptr && (!scope.onDevice || scope.function->head.mentions("__host__")))
        context.need(token, "math.h");
    }
    if (!isCoordinates(token) || token.next->is(".") || !context.isCudaCode(token)) continue;
    if (declarationAt(token, context.outline())) shadowed.insert(token.text);
    // blockDim and gridDim do become a dim3, which is their type in CUDA.
    const bool isWhole = token.previous->isOneOf("=", "(", ",", "return") && token.next->isOneOf(";", ",", ")");
    if (!isWhole || !token.text.ends_with("Idx") || shadowed.contains(token.text) ||
        !context.outline().around(token).onDevice)
      continue;
    if (token.previous->previous->is("Coordinates") ||
        (token.enclosing != nullptr && token.enclosing->previous->looksLikeMacro()))
      continue;
    context.replace(token, "hipshift::Coordinates(" + std::string(token.text) + ')');
    context.need(token, "hipshift/types/coordinates.h");
  }
}

}  // namespace hipshift
