// PTX's logic, shift and bit-field instructions.
#pragma once

#include <hipshift/ptx/modifiers.h>

#ifdef __HIP__
namespace hipshift::ptx {

template <class Type>
HIPSHIFT_PTX_FUNCTION Type bitAnd(In<Type> a, In<Type> b) {
  return combineBits<kAnd>(a.value, b.value);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type bitOr(In<Type> a, In<Type> b) {
  return combineBits<kOr>(a.value, b.value);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type bitXor(In<Type> a, In<Type> b) {
  return combineBits<kXor>(a.value, b.value);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type bitNot(In<Type> a) {
  return bitXor<Type>(a, -1);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type cnot(In<Type> a) {
  return a.value == 0;
}

// Bit by bit, `selector ? ifSet : ifClear`, where the two tables say what the alternatives are as functions of the
// remaining inputs. The tables are constants, so only the cheapest of these forms is left.
HIPSHIFT_PTX_FUNCTION uint32_t selectBits(uint32_t selector, uint32_t ifSet, uint32_t ifClear, uint32_t setTable,
                                          uint32_t clearTable, uint32_t wholeTable) {
  if (setTable == clearTable) return ifSet;
  if ((setTable ^ clearTable) == wholeTable) return selector ^ ifClear;
  if ((clearTable & ~setTable) == 0) return (selector & ifSet) | ifClear;
  if ((setTable & ~clearTable) == 0) return ifSet | (~selector & ifClear);
  return (selector & ifSet) | (~selector & ifClear);
}

HIPSHIFT_PTX_FUNCTION uint32_t logic1(uint32_t c, uint32_t table) { return (table & 2 ? c : 0) | (table & 1 ? ~c : 0); }

HIPSHIFT_PTX_FUNCTION uint32_t logic2(uint32_t b, uint32_t c, uint32_t table) {
  return selectBits(b, logic1(c, table >> 2), logic1(c, table & 3), table >> 2, table & 3, 3);
}

// Bit 4a + 2b + c of the table is the result for those three bits.
HIPSHIFT_PTX_FUNCTION uint32_t lop3(In<uint32_t> a, In<uint32_t> b, In<uint32_t> c, In<uint8_t> table) {
  const uint32_t high = table.value >> 4;
  const uint32_t low = table.value & 15;
  // (a & b) | c, which every dequantiser uses, is one AMD instruction.
  if (table.value == 0xea) return (a & b) | c;
  return selectBits(a, logic2(b, c, high), logic2(b, c, low), high, low, 15);
}

template <Modifier kOperation>
HIPSHIFT_PTX_FUNCTION Vector<uint32_t, 2> lop3AndTest(In<uint32_t> a, In<uint32_t> b, In<uint32_t> c, In<uint8_t> table,
                                                      In<bool> other) {
  const uint32_t result = lop3(a, b, c, table);
  return {{result, combineBits<kOperation>(result != 0, other.value)}};
}

// Shifts by the width or more are defined.
template <class Type>
HIPSHIFT_PTX_FUNCTION Type shl(In<Type> a, In<uint32_t> count) {
  return count >= kBitsIn<Type> ? 0 : static_cast<Type>(a.value << count);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type shr(In<Type> a, In<uint32_t> count) {
  if (count < kBitsIn<Type>) return static_cast<Type>(a.value >> count);
  return std::is_signed_v<Type> ? static_cast<Type>(a.value >> (kBitsIn<Type> - 1)) : 0;
}

template <Modifier kMode>
HIPSHIFT_PTX_FUNCTION uint32_t limitTo32(uint32_t count) {
  return kMode == kWrap ? count & 31 : count < 32 ? count : 32;
}

template <Modifier kMode>
HIPSHIFT_PTX_FUNCTION uint32_t shfLeft(In<uint32_t> low, In<uint32_t> high, In<uint32_t> count) {
  return static_cast<uint32_t>(pack<uint32_t, 2>({low.value, high.value}) << limitTo32<kMode>(count) >> 32);
}

template <Modifier kMode>
HIPSHIFT_PTX_FUNCTION uint32_t shfRight(In<uint32_t> low, In<uint32_t> high, In<uint32_t> count) {
  return static_cast<uint32_t>(pack<uint32_t, 2>({low.value, high.value}) >> limitTo32<kMode>(count));
}

template <class Type>
HIPSHIFT_PTX_FUNCTION uint32_t popc(In<Type> a) {
  return __builtin_popcountll(a.value);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION uint32_t clz(In<Type> a) {
  if (a.value == 0) return kBitsIn<Type>;
  return sizeof(Type) == 4 ? __builtin_clz(static_cast<uint32_t>(a.value)) : __builtin_clzll(a.value);
}

// The highest bit that differs from the sign.
template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION uint32_t bfind(In<Type> a) {
  const uint32_t above = clz<BitsOf<Type>>(a.value < 0 ? ~a.value : a.value);
  if (above == kBitsIn<Type>) return ~0U;
  return has<kWith...>(kShiftamt) ? above : kBitsIn<Type> - 1 - above;
}

// The position of the offset-th set bit from `base`, upwards or downwards.
HIPSHIFT_PTX_FUNCTION uint32_t fns(In<uint32_t> mask, In<uint32_t> base, In<int32_t> offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base.value : ~0U;
  const int32_t step = offset > 0 ? 1 : -1;
  int32_t left = offset;
  for (uint32_t position = base; position < 32; position += step) {
    if ((mask >> position & 1) != 0) left -= step;
    if (left == 0) return position;
  }
  return ~0U;
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type brev(In<Type> a) {
  return __builtin_elementwise_bitreverse(a.value);
}

template <class Bits>
HIPSHIFT_PTX_FUNCTION Bits lowBits(uint32_t count) {
  return ~shl<Bits>(-1, count);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type bfe(In<Type> a, In<uint8_t> position, In<uint8_t> length) {
  using Bits = BitsOf<Type>;
  const Bits field = static_cast<Bits>(shr<Type>(a, position.value));
  const Bits mask = lowBits<Bits>(length.value);
  const bool negative = std::is_signed_v<Type> && length.value != 0 && (shr<Type>(field, length.value - 1) & 1) != 0;
  return static_cast<Type>(negative ? field | ~mask : field & mask);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type bfi(In<Type> field, In<Type> into, In<uint8_t> position, In<uint8_t> length) {
  const Type mask = shl<Type>(lowBits<Type>(length.value), position.value);
  return (shl<Type>(field, position.value) & mask) | (into.value & ~mask);
}

template <class Type, Modifier kMode>
HIPSHIFT_PTX_FUNCTION Type szext(In<Type> a, In<uint32_t> length) {
  return bfe<Type>(a, 0, limitTo32<kMode>(length));
}

template <Modifier kMode>
HIPSHIFT_PTX_FUNCTION uint32_t bmsk(In<uint32_t> position, In<uint32_t> length) {
  return shl<uint32_t>(lowBits<uint32_t>(limitTo32<kMode>(length)), limitTo32<kMode>(position));
}

// A mode is a table of four ordinary selectors.
template <Modifier... kMode>
constexpr uint64_t kPermutations = has<kMode...>(kF4e)   ? 0x6543'5432'4321'3210
                                   : has<kMode...>(kB4e) ? 0x0123'7012'6701'5670
                                   : has<kMode...>(kRc8) ? 0x3333'2222'1111'0000
                                   : has<kMode...>(kEcl) ? 0x3333'3222'3211'3210
                                   : has<kMode...>(kEcr) ? 0x3210'2210'1110'0000
                                                         : 0x3232'1010'3232'1010;

// Each of the selector's four low nibbles picks one of the eight bytes; its top bit spreads that byte's sign.
template <Modifier... kMode>
HIPSHIFT_PTX_FUNCTION uint32_t prmt(In<uint32_t> low, In<uint32_t> high, In<uint32_t> selector) {
  const uint32_t nibbles =
      (sizeof...(kMode) == 0 ? selector.value : static_cast<uint32_t>(kPermutations<kMode...> >> (selector % 4 * 16))) &
      0xffff;
  const uint32_t pairs = (nibbles | nibbles << 8) & 0x00ff00ff;
  const uint32_t bytes = (pairs | pairs << 4) & 0x0f0f0f0f;
  const uint32_t picked = __builtin_amdgcn_perm(high, low, bytes & 0x07070707);
  const uint32_t spread = (bytes >> 3 & 0x01010101) * 0xff;
  return (picked & ~spread) | ((picked >> 7 & 0x01010101) * 0xff & spread);
}

}  // namespace hipshift::ptx
#endif
