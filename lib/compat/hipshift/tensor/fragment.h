// The tags of nvcuda::wmma, and what they say about a fragment: its format, its size and its tiles.
#pragma once

#include <hipshift/tensor/dense.h>
#include <hipshift/tensor/fragment_layout.h>
#include <hipshift/types/bfloat16.h>

#ifdef __HIP__
namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

}  // namespace nvcuda::wmma

namespace hipshift::tensor {

template <class FormatKind, class StoredType>
struct Holds {
  using Kind = FormatKind;
  using Stored = StoredType;
};

// The format of each element type of a fragment, and what its array x[] is made of.
template <class Element>
struct ElementType;
// clang-format off
template <> struct ElementType<__half> : Holds<F16, __half> {};
template <> struct ElementType<__hip_bfloat16> : Holds<Bf16, __hip_bfloat16> {};
template <> struct ElementType<float> : Holds<F32, float> {};
template <> struct ElementType<double> : Holds<F64, double> {};
template <> struct ElementType<int> : Holds<S32, int> {};
template <> struct ElementType<signed char> : Holds<S8, signed char> {};
template <> struct ElementType<unsigned char> : Holds<U8, unsigned char> {};
template <> struct ElementType<nvcuda::wmma::precision::tf32> : Holds<Tf32, float> {};
template <> struct ElementType<nvcuda::wmma::experimental::precision::s4> : Holds<S4, int> {};
template <> struct ElementType<nvcuda::wmma::experimental::precision::u4> : Holds<U4, unsigned> {};
template <> struct ElementType<nvcuda::wmma::experimental::precision::b1> : Holds<B1Xor, unsigned> {};
// clang-format on

template <class Use, int kRows, int kColumns, int kDepth, class Element>
struct FragmentShape : ElementType<Element> {
  using Kind = typename ElementType<Element>::Kind;
  using Tiles = Tiling<kRows, kColumns>;
  static constexpr bool kIsLeft = std::is_same_v<Use, nvcuda::wmma::matrix_a>;
  static constexpr bool kIsSum = std::is_same_v<Use, nvcuda::wmma::accumulator>;
  static constexpr int kLines = kIsLeft ? kRows : kColumns;
  using Layout = OperandLayout<Kind, kLines, kDepth, kIsLeft != Tiles::kTransposed ? Tiles::kHalves : 1>;

  // Operands of halves have room for Volta's 16 elements; what is left over repeats the first ones.
  static constexpr int kElements = kIsSum                      ? Tiles::kSums
                                   : std::is_same_v<Kind, F16> ? 16
                                                               : kLines * kDepth / kWarpLanes;
  static constexpr int kStored = Kind::kBits < 8 ? kElements / Kind::kPerWord : kElements;

  static_assert((kDepth == 16 && kRows * kColumns == 256 && Tiles::kShort >= 8) ||
                    (kDepth == 8 && kRows == 16 && kColumns == 16) ||
                    ((kDepth == 4 || kDepth == 32 || kDepth == 128) && kRows == 8 && kColumns == 8),
                "nvcuda::wmma has no fragment of this shape");
};

// A product of fragments, tile by tile.
template <class Result, class Kind, class Out, class Left, class Right, class Sums>
HIPSHIFT_TENSOR_INLINE void multiplyFragments(Out& result, const Left& left, const Right& right, const Sums& addend) {
  using Tiles = typename Left::Shape::Tiles;
  const auto [tall, narrow] =
      swappedIf(Tiles::kTransposed, reinterpret_cast<const char*>(left.x), reinterpret_cast<const char*>(right.x));
#pragma unroll
  for (int tile = 0; tile < Tiles::kLongTiles * Tiles::kShortTiles; ++tile) {
    Operands<Tiles::kHalves, Left::Shape::Layout::kSteps, typename Kind::Word> operands;
    __builtin_memcpy(operands.a, tall + tile / Tiles::kShortTiles * sizeof operands.a, sizeof operands.a);
    __builtin_memcpy(operands.b, narrow + tile % Tiles::kShortTiles * sizeof operands.b, sizeof operands.b);
    const int first = 2 * Tiles::kHalves * tile;
    const auto sums = unpackTile<typename Sums::Shape::Kind, Tiles::kHalves>(addend.x + first);
    packTile<Result>(result.x + first, multiplyAdd<kSaturating<Result>, Kind, Kind>(operands, sums));
  }
}

}  // namespace hipshift::tensor
#endif
