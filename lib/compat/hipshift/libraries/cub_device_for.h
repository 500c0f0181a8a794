// cub::DeviceFor. hipCUB's hands the operation a copy of each element and writes the copy back, so the element's
// address means nothing and a write to it through another pointer is undone. Before ROCm 7 it also has other names.
#pragma once

#include <hip/hip_runtime.h>

#include <type_traits>

namespace hipshift {

template <class Count, class Operation>
__global__ void forEachIndex(Count count, Operation operation) {
  const size_t step = size_t{gridDim.x} * blockDim.x;
  for (size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x; index < static_cast<size_t>(count);
       index += step) {
    operation(static_cast<Count>(index));
  }
}

// Thrust's iterators give a proxy, which stands for the element that its address points to.
template <class Reference>
__device__ auto elementOf(Reference&& reference, int) -> decltype(*(&reference).get()) {
  return *(&reference).get();
}

template <class Reference>
__device__ Reference&& elementOf(Reference&& reference, long) {
  return static_cast<Reference&&>(reference);
}

template <class Iterator, class Operation>
struct OnElement {
  Iterator first;
  Operation operation;

  template <class Index>
  __device__ void operator()(Index index) {
    operation(elementOf(*(first + index), 0));
  }
};

struct DeviceFor {
  template <class Count, class Operation>
  static hipError_t Bulk(Count count, Operation operation, hipStream_t stream = nullptr) {
    static_assert(std::is_integral<Count>::value, "the count must be an integer");
    if (count <= 0) return hipSuccess;
    constexpr size_t kThreads = 256, kMostBlocks = 1 << 20;
    const size_t blocks = (static_cast<size_t>(count) - 1) / kThreads + 1;
    void* arguments[] = {&count, __builtin_addressof(operation)};
    return hipLaunchKernel(reinterpret_cast<const void*>(forEachIndex<Count, Operation>),
                           dim3(static_cast<unsigned>(blocks < kMostBlocks ? blocks : kMostBlocks)), dim3(kThreads),
                           arguments, 0, stream);
  }

  template <class Iterator, class Count, class Operation>
  static hipError_t ForEachN(Iterator first, Count count, Operation operation, hipStream_t stream = nullptr) {
    return Bulk(count, OnElement<Iterator, Operation>{first, operation}, stream);
  }

  template <class Iterator, class Operation>
  static hipError_t ForEach(Iterator first, Iterator last, Operation operation, hipStream_t stream = nullptr) {
    return ForEachN(first, last - first, operation, stream);
  }

  // These permit the operation to be given copies.
  template <class Iterator, class Count, class Operation>
  static hipError_t ForEachCopyN(Iterator first, Count count, Operation operation, hipStream_t stream = nullptr) {
    return ForEachN(first, count, operation, stream);
  }

  template <class Iterator, class Operation>
  static hipError_t ForEachCopy(Iterator first, Iterator last, Operation operation, hipStream_t stream = nullptr) {
    return ForEach(first, last, operation, stream);
  }

  // The forms that are first called without storage, to ask how much they need.
  template <class Count, class Operation>
  static hipError_t Bulk(void* storage, size_t& bytes, Count count, Operation operation, hipStream_t stream = nullptr) {
    return storage ? Bulk(count, operation, stream) : askForOneByte(bytes);
  }

  template <class Iterator, class Count, class Operation>
  static hipError_t ForEachN(void* storage, size_t& bytes, Iterator first, Count count, Operation operation,
                             hipStream_t stream = nullptr) {
    return storage ? ForEachN(first, count, operation, stream) : askForOneByte(bytes);
  }

  template <class Iterator, class Operation>
  static hipError_t ForEach(void* storage, size_t& bytes, Iterator first, Iterator last, Operation operation,
                            hipStream_t stream = nullptr) {
    return storage ? ForEach(first, last, operation, stream) : askForOneByte(bytes);
  }

  template <class Iterator, class Count, class Operation>
  static hipError_t ForEachCopyN(void* storage, size_t& bytes, Iterator first, Count count, Operation operation,
                                 hipStream_t stream = nullptr) {
    return storage ? ForEachCopyN(first, count, operation, stream) : askForOneByte(bytes);
  }

  template <class Iterator, class Operation>
  static hipError_t ForEachCopy(void* storage, size_t& bytes, Iterator first, Iterator last, Operation operation,
                                hipStream_t stream = nullptr) {
    return storage ? ForEachCopy(first, last, operation, stream) : askForOneByte(bytes);
  }

 private:
  static hipError_t askForOneByte(size_t& bytes) {
    bytes = 1;
    return hipSuccess;
  }
};

}  // namespace hipshift
