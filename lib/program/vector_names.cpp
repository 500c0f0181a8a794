#include "program/vector_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>

#include "syntax/defines.h"

namespace hipshift {
namespace {

bool isElementName(llvm::StringRef name) {
  static constexpr std::array<llvm::StringLiteral, 12> kElements = {
      "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "longlong", "ulonglong", "float", "double"};
  return llvm::is_contained(kElements, name);
}

bool isLaneCount(llvm::StringRef text) { return text.size() == 1 && text[0] >= '1' && text[0] <= '4'; }

bool isVectorName(llvm::StringRef name) {
  if (name.ends_with("4_16a") || name.ends_with("4_32a")) name = name.drop_back(4);
  return isLaneCount(name.take_back()) && isElementName(name.drop_back());
}

bool isComplexName(llvm::StringRef name) {
  return name.consume_back("Complex") &&
         llvm::is_contained({"cu", "cuFloat", "cuDouble", "cufft", "cufftDouble"}, name);
}

// The pairs of 16-bit floats, and the functions that turn them into a float2.
bool isFloat16PairName(llvm::StringRef name) {
  return llvm::is_contained({"half2", "__half2", "nv_half2", "__nv_half2", "nv_bfloat162", "__nv_bfloat162",
                             "__hip_bfloat162", "__half22float2", "__bfloat1622float2"},
                            name);
}

// `T##4`, `float##N` or `T##N`, but not `name##_kernel`.
bool mayPasteVectorName(const Token& left) {
  if (!left.next->is("##")) return false;
  const Token& right = *left.next->next;
  return (isElementName(left.text) || isMacroParameter(left)) && (isLaneCount(right.text) || isMacroParameter(right));
}

}  // namespace

bool mayNameVector(const Token& name) {
  llvm::StringRef type = name.text;
  type.consume_front("make_");
  return isComplexName(type) || isVectorName(type) || isFloat16PairName(type) || mayPasteVectorName(name);
}

bool definesVectorName(const Token& name) {
  if (!isVectorName(name.text)) return false;
  const Token& before = *name.previous;
  const Token& after = *name.next;
  if (before.is("using")) return after.is("=");
  // No variable is called float4, so a name that ends a declaration is a typedef's.
  if (after.is(";")) return before.isOneOf("}", ">") || (before.isIdentifier() && !before.is("struct"));
  const Token& keyword = before.is(")") && before.closesPair() ? *before.partner->previous->previous : before;
  return after.isOneOf("{", ":") && (keyword.isOneOf("struct", "class", "union") || keyword.previous->is("struct"));
}

}  // namespace hipshift
