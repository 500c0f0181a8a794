// nvcuda::wmma, in place of <mma.h>. A fragment belongs to a warp of 32 lanes and has NVIDIA's size and element order.
#pragma once

#include <hipshift/tensor/fragment.h>

#ifdef __HIP__
namespace nvcuda::wmma {

template <class Element>
struct helper_traits {
  using element_type = Element;
  using storage_element_type = typename hipshift::tensor::ElementType<Element>::Stored;
  using fill_argument_type = storage_element_type;
};

template <class Use, int kRows, int kColumns, int kDepth, class Element, class Order = void>
class alignas(8) fragment {
 public:
  using Shape = hipshift::tensor::FragmentShape<Use, kRows, kColumns, kDepth, Element>;
  using element_type = Element;
  using storage_element_type = typename Shape::Stored;
  enum { num_elements = Shape::kElements, num_storage_elements = Shape::kStored };
  storage_element_type x[num_storage_elements];
};

template <class Use, int kRows, int kColumns, int kDepth, class Element, class Order>
HIPSHIFT_TENSOR_INLINE void fill_fragment(fragment<Use, kRows, kColumns, kDepth, Element, Order>& target,
                                          const typename helper_traits<Element>::fill_argument_type& value) {
  constexpr int kBits = hipshift::tensor::ElementType<Element>::Kind::kBits;
  auto stored = value;
  if constexpr (kBits < 8) stored = (value & ((1U << kBits) - 1)) * (~0U / ((1U << kBits) - 1));
#pragma unroll
  for (auto& element : target.x) element = stored;
}

template <class Use, int kRows, int kColumns, int kDepth, class Element, class Order>
HIPSHIFT_TENSOR_INLINE void load_matrix_sync(fragment<Use, kRows, kColumns, kDepth, Element, Order>& target,
                                             const void* matrix, unsigned stride) {
  using Shape = hipshift::tensor::FragmentShape<Use, kRows, kColumns, kDepth, Element>;
  using Layout = typename Shape::Layout;
  using Word = typename Shape::Kind::Word;
  static_assert(!Shape::kIsSum, "an accumulator is loaded with a layout_t");
  constexpr int kPerWord = Shape::Kind::kPerWord;
  constexpr bool kAlongDepth = Shape::kIsLeft == std::is_same_v<Order, row_major>;
  constexpr int kPieces = kAlongDepth ? 1 : kPerWord;
  static_assert(Shape::Kind::kBits >= 8 || kAlongDepth, "elements below a byte must be adjacent along K");
  struct __attribute__((may_alias)) alignas(sizeof(Word) / kPieces) Piece {
    char bytes[sizeof(Word) / kPieces];
  } pieces[Layout::kWords][kPieces];
  hipshift::syncWarp();
#pragma unroll
  for (int word = 0; word < Layout::kWords; ++word) {
#pragma unroll
    for (int piece = 0; piece < kPieces; ++piece) {
      const size_t line = Layout::lineOf(word);
      const size_t depth = Layout::depthOf(word);
      pieces[word][piece] = static_cast<const Piece*>(
          matrix)[kAlongDepth ? line * (stride / kPerWord) + depth : (depth * kPerWord + piece) * stride + line];
    }
  }
  hipshift::syncWarp();
#pragma unroll
  for (size_t offset = 0; offset < sizeof target.x; offset += sizeof pieces) {
    __builtin_memcpy(reinterpret_cast<char*>(target.x) + offset, pieces, sizeof pieces);
  }
}

template <int kRows, int kColumns, int kDepth, class Element>
HIPSHIFT_TENSOR_INLINE void load_matrix_sync(fragment<accumulator, kRows, kColumns, kDepth, Element>& target,
                                             const typename helper_traits<Element>::element_type* matrix,
                                             unsigned stride, layout_t layout) {
  hipshift::syncWarp();
#pragma unroll
  for (int index = 0; index < target.num_elements; ++index) {
    const size_t offset =
        hipshift::tensor::Tiling<kRows, kColumns>::offsetOfSum(index, stride, layout == mem_col_major);
    __builtin_memcpy(static_cast<void*>(&target.x[index]), matrix + offset, sizeof(Element));
  }
  hipshift::syncWarp();
}

template <int kRows, int kColumns, int kDepth, class Element>
HIPSHIFT_TENSOR_INLINE void store_matrix_sync(typename helper_traits<Element>::element_type* matrix,
                                              const fragment<accumulator, kRows, kColumns, kDepth, Element>& source,
                                              unsigned stride, layout_t layout) {
  hipshift::syncWarp();
#pragma unroll
  for (int index = 0; index < source.num_elements; ++index) {
    const size_t offset =
        hipshift::tensor::Tiling<kRows, kColumns>::offsetOfSum(index, stride, layout == mem_col_major);
    __builtin_memcpy(static_cast<void*>(matrix + offset), &source.x[index], sizeof(Element));
  }
  hipshift::syncWarp();
}

template <int kRows, int kColumns, int kDepth, class Result, class Element, class LeftOrder, class RightOrder,
          class Addend>
HIPSHIFT_TENSOR_INLINE void mma_sync(fragment<accumulator, kRows, kColumns, kDepth, Result>& result,
                                     const fragment<matrix_a, kRows, kColumns, kDepth, Element, LeftOrder>& left,
                                     const fragment<matrix_b, kRows, kColumns, kDepth, Element, RightOrder>& right,
                                     const fragment<accumulator, kRows, kColumns, kDepth, Addend>& addend) {
  namespace tensor = hipshift::tensor;
  tensor::multiplyFragments<typename tensor::ElementType<Result>::Kind, typename tensor::ElementType<Element>::Kind>(
      result, left, right, addend);
}

template <int kRows, int kColumns, int kDepth, class Element, class LeftOrder, class RightOrder>
HIPSHIFT_TENSOR_INLINE void mma_sync(fragment<accumulator, kRows, kColumns, kDepth, int>& result,
                                     const fragment<matrix_a, kRows, kColumns, kDepth, Element, LeftOrder>& left,
                                     const fragment<matrix_b, kRows, kColumns, kDepth, Element, RightOrder>& right,
                                     const fragment<accumulator, kRows, kColumns, kDepth, int>& addend, bool saturate) {
  namespace tensor = hipshift::tensor;
  if (!saturate) return mma_sync(result, left, right, addend);
  tensor::multiplyFragments<tensor::SaturatedS32, typename tensor::ElementType<Element>::Kind>(result, left, right,
                                                                                               addend);
}

HIPSHIFT_TENSOR_INLINE void bmma_sync(
    fragment<accumulator, 8, 8, 128, int>& result,
    const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& left,
    const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& right,
    const fragment<accumulator, 8, 8, 128, int>& addend, experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
    experimental::bmmaAccumulateOp /*count*/ = experimental::bmmaAccumulateOpPOPC) {
  namespace tensor = hipshift::tensor;
  if (operation == experimental::bmmaBitOpXOR) {
    tensor::multiplyFragments<tensor::S32, tensor::B1Xor>(result, left, right, addend);
  } else {
    tensor::multiplyFragments<tensor::S32, tensor::B1And>(result, left, right, addend);
  }
}

// Rounds to nearest, ties away from zero.
HIPSHIFT_TENSOR_INLINE float __float_to_tf32(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  const bool isNumber = (bits & 0x7fffffffU) <= 0x7f800000U;
  return hipshift::tensor::Tf32::element(isNumber ? bits + 0x1000 : 0x7fffffffU, 0);
}

}  // namespace nvcuda::wmma
#endif
