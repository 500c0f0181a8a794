// The PTX instructions wmma.load, wmma.store and wmma.mma: nvcuda::wmma on fragments that are lists of registers.
#pragma once

#include <hipshift/ptx/core.h>
#include <hipshift/tensor/wmma.h>

#ifdef __HIP__
namespace hipshift::ptx::wmma {

// The instructions' modifiers.
using a = nvcuda::wmma::matrix_a;
using b = nvcuda::wmma::matrix_b;
using c = nvcuda::wmma::accumulator;
using row = nvcuda::wmma::row_major;
using col = nvcuda::wmma::col_major;
using f16 = __half;
using bf16 = __hip_bfloat16;
using tf32 = nvcuda::wmma::precision::tf32;
using f32 = float;
using f64 = double;
using s32 = int;
using s8 = signed char;
using u8 = unsigned char;
using s4 = nvcuda::wmma::experimental::precision::s4;
using u4 = nvcuda::wmma::experimental::precision::u4;
using b1 = nvcuda::wmma::experimental::precision::b1;
enum Variant { kPlain, kSatfinite, kAndPopc };

template <class Fragment, class Word = typename Fragment::Shape::Kind::Word>
using Registers = Vector<Word, sizeof(Fragment::x) / sizeof(Word)>;

template <class Fragment>
HIPSHIFT_PTX_FUNCTION Registers<Fragment> registersOf(const Fragment& fragment) {
  Registers<Fragment> registers;
  __builtin_memcpy(&registers, fragment.x, sizeof registers);
  return registers;
}

template <class Fragment>
HIPSHIFT_PTX_FUNCTION Fragment fragmentOf(Registers<Fragment> registers) {
  Fragment fragment;
  __builtin_memcpy(static_cast<void*>(fragment.x), &registers, sizeof registers);
  return fragment;
}

template <class Order>
constexpr auto kLayout = std::is_same_v<Order, row> ? nvcuda::wmma::mem_row_major : nvcuda::wmma::mem_col_major;

template <int kRows, int kColumns, int kDepth, class Use, class Order, class Element>
HIPSHIFT_PTX_FUNCTION auto load(const char* matrix, In<uint32_t> stride) {
  constexpr bool kIsSum = std::is_same_v<Use, c>;
  nvcuda::wmma::fragment<Use, kRows, kColumns, kDepth, Element, std::conditional_t<kIsSum, void, Order>> fragment;
  if constexpr (kIsSum) {
    load_matrix_sync(fragment, reinterpret_cast<const Element*>(matrix), stride, kLayout<Order>);
  } else {
    load_matrix_sync(fragment, matrix, stride);
  }
  return registersOf(fragment);
}

template <int kRows, int kColumns, int kDepth, class Order, class Element,
          class Sums = nvcuda::wmma::fragment<c, kRows, kColumns, kDepth, Element>>
HIPSHIFT_PTX_FUNCTION void store(char* matrix, In<Registers<Sums>> sums, In<uint32_t> stride) {
  store_matrix_sync(reinterpret_cast<Element*>(matrix), fragmentOf<Sums>(sums.value), stride, kLayout<Order>);
}

// How A and B were laid out in memory makes no difference to their registers.
template <int kRows, int kColumns, int kDepth, class Result, class Element, class Addend, Variant kVariant = kPlain,
          class Left = nvcuda::wmma::fragment<a, kRows, kColumns, kDepth, Element, row>,
          class Right = nvcuda::wmma::fragment<b, kRows, kColumns, kDepth, Element, col>,
          class Sums = nvcuda::wmma::fragment<c, kRows, kColumns, kDepth, Addend>>
HIPSHIFT_PTX_FUNCTION auto mma(In<Registers<Left>> left, In<Registers<Right>> right, In<Registers<Sums>> addend) {
  using Out = nvcuda::wmma::fragment<c, kRows, kColumns, kDepth, Result>;
  using ResultKind = std::conditional_t<kVariant == kSatfinite, tensor::SaturatedS32, typename Out::Shape::Kind>;
  using Kind = std::conditional_t<kVariant == kAndPopc, tensor::B1And, typename Left::Shape::Kind>;
  Out result;
  tensor::multiplyFragments<ResultKind, Kind>(result, fragmentOf<Left>(left.value), fragmentOf<Right>(right.value),
                                              fragmentOf<Sums>(addend.value));
  return registersOf(result);
}

}  // namespace hipshift::ptx::wmma
#endif
