// An output iterator that hands each value, with its place, to a function.
#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <iterator>

namespace hipshift::detail {

template <class Value, class Write>
struct WritingIterator {
  struct Element {
    mutable Write write;
    std::ptrdiff_t place;

    // NOLINTNEXTLINE(misc-unconventional-assign-operator): it stands for an element, and holds none
    __host__ __device__ const Element& operator=(const Value& value) const {
      write(place, value);
      return *this;
    }
  };

  using value_type = Value;
  using reference = Element;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;

  Write write;
  difference_type place = 0;

  __host__ __device__ Element operator*() const { return {write, place}; }
  __host__ __device__ Element operator[](difference_type step) const { return {write, place + step}; }
  __host__ __device__ WritingIterator operator+(difference_type step) const { return {write, place + step}; }
  __host__ __device__ WritingIterator operator-(difference_type step) const { return {write, place - step}; }
  __host__ __device__ WritingIterator& operator+=(difference_type step) {
    place += step;
    return *this;
  }
  __host__ __device__ WritingIterator& operator++() { return *this += 1; }
  __host__ __device__ WritingIterator operator++(int) { return {write, place++}; }
};

}  // namespace hipshift::detail
