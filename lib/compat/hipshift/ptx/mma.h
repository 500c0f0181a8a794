// mma and mma.sp. The template arguments are the shape, then the formats of D, A, B and C, as in the instruction.
#pragma once

#include <hipshift/ptx/core.h>
#include <hipshift/tensor/sparse.h>

#ifdef __HIP__
namespace hipshift::ptx {

// A lane's registers for a matrix with this many elements.
template <class Kind, int kElements>
using Share = Vector<typename Kind::Word, kElements / kWarpLanes / Kind::kPerWord>;

template <int kRows, int kColumns, int kDepth, class Result, class Left, class Right = Left, class Addend = Result,
          bool kWholeWave = false>
HIPSHIFT_PTX_FUNCTION Share<Result, kRows * kColumns> mma(In<Share<Left, kRows * kDepth>> left,
                                                          In<Share<Right, kDepth * kColumns>> right,
                                                          In<Share<Addend, kRows * kColumns>> addend) {
  constexpr int kSteps = kDepth / 4 / Left::kPerWord;
  tensor::Operands<kRows / 8, kSteps, typename Left::Word> operands;
  __builtin_memcpy(operands.a, &left, sizeof operands.a);
  __builtin_memcpy(operands.b, &right, sizeof operands.b);
  Share<Result, kRows * kColumns> result;
  tensor::packTile<Result>(&result, tensor::multiplyAdd<tensor::kSaturating<Result>, Left, Right, kWholeWave>(
                                        operands, tensor::unpackTile<Addend, kRows / 8>(&addend)));
  return result;
}

enum class Metadata { kAnyOrder, kOrdered };

template <class Left, int kDepth, class Stored, class Dense>
HIPSHIFT_PTX_FUNCTION auto sparseOperands(const Stored& left, const Dense& right, uint32_t metadata,
                                          uint32_t selector) {
  tensor::SparseOperands<kDepth / 8 / Left::kPerWord> operands;
  __builtin_memcpy(operands.a, &left, sizeof operands.a);
  __builtin_memcpy(operands.b, &right, sizeof operands.b);
  operands.metadata = metadata;
  operands.selector = selector;
  return operands;
}

template <Metadata kOrder, int kRows, int kColumns, int kDepth, class Result, class Left, class Right = Left,
          class Addend = Result, bool kWholeWave = false>
HIPSHIFT_PTX_FUNCTION Share<Result, kRows * kColumns> mmaSparse(In<Share<Left, kRows * kDepth / 2>> left,
                                                                In<Share<Right, kDepth * kColumns>> right,
                                                                In<Share<Addend, kRows * kColumns>> addend,
                                                                In<uint32_t> metadata, In<uint32_t> selector) {
  const auto operands = sparseOperands<Left, kDepth>(left, right, metadata, selector);
  const auto sums = tensor::sparseMultiplyAdd < tensor::kSaturating<Result>, kOrder == Metadata::kOrdered, Left, Right,
             kWholeWave > (operands, tensor::unpackTile<Addend, 2>(&addend));
  Share<Result, kRows * kColumns> result;
  tensor::packTile<Result>(&result, sums);
  return result;
}

}  // namespace hipshift::ptx
#endif
