#include "ptx/types.h"

#include <algorithm>
#include <array>

#include "ptx/syntax.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

struct Type {
  std::string_view name;
  unsigned bits;
  std::string_view cpp;
};

constexpr auto kTypes = std::to_array<Type>({
    {"pred", 1, "bool"},
    {"b8", 8, "uint8_t"},
    {"b16", 16, "uint16_t"},
    {"b32", 32, "uint32_t"},
    {"b64", 64, "uint64_t"},
    {"b128", 128, "__uint128_t"},
    {"u2", 2, "hipshift::ptx::UnsignedField<2>"},
    {"u4", 4, "hipshift::ptx::UnsignedField<4>"},
    {"u8", 8, "uint8_t"},
    {"u16", 16, "uint16_t"},
    {"u32", 32, "uint32_t"},
    {"u64", 64, "uint64_t"},
    {"s2", 2, "hipshift::ptx::SignedField<2>"},
    {"s4", 4, "hipshift::ptx::SignedField<4>"},
    {"s8", 8, "int8_t"},
    {"s16", 16, "int16_t"},
    {"s32", 32, "int32_t"},
    {"s64", 64, "int64_t"},
    {"f16", 16, "hipshift::ptx::Half"},
    {"f16x2", 32, "hipshift::ptx::Half2"},
    {"bf16", 16, "hipshift::ptx::Bfloat"},
    {"bf16x2", 32, "hipshift::ptx::Bfloat2"},
    {"tf32", 32, "uint32_t"},
    {"f32", 32, "float"},
    {"f64", 64, "double"},
    {"e4m3x2", 16, "hipshift::ptx::E4m3Pair"},
    {"e5m2x2", 16, "hipshift::ptx::E5m2Pair"},
});

// Types that only the matrix instructions, or only newer GPUs, have.
constexpr std::string_view kOtherTypes =
    "b1 e4m3 e5m2 e2m1 e2m3 e3m2 e2m1x2 e2m3x2 e3m2x2 ue8m0 ue8m0x2 ue4m3 f32x2 u16x2 s16x2";

const Type& find(std::string_view name) {
  const auto* const found = std::ranges::find(kTypes, name, &Type::name);
  if (found == kTypes.end()) throw Refusal("the type `." + std::string(name) + "` is not supported");
  return *found;
}

}  // namespace

bool isType(std::string_view modifier) {
  return std::ranges::find(kTypes, modifier, &Type::name) != kTypes.end() || isListed(modifier, kOtherTypes);
}

std::string cppType(std::string_view type) { return std::string(find(type).cpp); }

unsigned bitWidth(std::string_view type) { return find(type).bits; }

std::string vectorType(std::string_view elementType, std::size_t count) {
  return qualified("Vector<") + cppType(elementType) + ", " + std::to_string(count) + ">";
}

}  // namespace hipshift::ptx
