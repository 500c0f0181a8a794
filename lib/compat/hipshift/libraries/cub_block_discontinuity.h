// cub::BlockDiscontinuity, whose flags are 0 or 1. hipCUB's hold whatever the operation returns.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipcub/block/block_discontinuity.hpp>

namespace hipshift {

template <class Item, int SizeX, int SizeY = 1, int SizeZ = 1, int LegacyArch = 0>
class BlockDiscontinuity : public hipcub::BlockDiscontinuity<Item, SizeX, SizeY, SizeZ> {
  using Base = hipcub::BlockDiscontinuity<Item, SizeX, SizeY, SizeZ>;

  // In place of std::declval, which is a host function.
  template <class Type>
  static constexpr Type* kAny = nullptr;

  // The operation, with or without an item's index, as one that gives a bool.
  template <class Operation>
  struct Truth {
    Operation& operation;

    template <class... Operands, class Own = Operation>
    __device__ __forceinline__ auto operator()(const Operands&... operands) const
        -> decltype(static_cast<bool>((*kAny<Own>)(operands...))) {
      return static_cast<bool>(operation(operands...));
    }
  };

  struct Fallback {
    constexpr Fallback(int /*rank*/) {}
  };

  template <class Operation, class = decltype((*kAny<Operation>)(*kAny<Item>, *kAny<Item>))>
  static __device__ __forceinline__ Truth<Operation> passed(Operation& operation, int /*preferred*/) {
    return {operation};
  }
  template <class Operation, class = decltype((*kAny<Operation>)(*kAny<Item>, *kAny<Item>, 0))>
  static __device__ __forceinline__ Truth<Operation> passed(Operation& operation, long /*next*/) {
    return {operation};
  }
  // Flags, items and their neighbours pass as they are.
  template <class Other>
  static __device__ __forceinline__ Other& passed(Other& other, Fallback /*last*/) {
    return other;
  }

 public:
  __device__ __forceinline__ BlockDiscontinuity() {}  // NOLINT(modernize-use-equals-default): it is for the device
  __device__ __forceinline__ BlockDiscontinuity(typename Base::TempStorage& storage) : Base(storage) {}

  template <class... Arguments>
  __device__ __forceinline__ void FlagHeads(Arguments&&... arguments) {
    Base::FlagHeads(passed(arguments, 0)...);
  }
  template <class... Arguments>
  __device__ __forceinline__ void FlagTails(Arguments&&... arguments) {
    Base::FlagTails(passed(arguments, 0)...);
  }
  template <class... Arguments>
  __device__ __forceinline__ void FlagHeadsAndTails(Arguments&&... arguments) {
    Base::FlagHeadsAndTails(passed(arguments, 0)...);
  }
};

}  // namespace hipshift
#endif
