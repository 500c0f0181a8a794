// What nvcc declares unasked and HIP declares otherwise: the C++ overloads of <math.h> on the host, and threadIdx and
// its kin as real vectors.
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

}  // namespace

void supplyImplicitDeclarations(RuleContext& context) {
  if (!context.program().file().isCuda) return;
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
