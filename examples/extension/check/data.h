// Test data. The references compute in double and round with the functions here, so they lean on no GPU header.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <random>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace check {

using Values = std::vector<double>;

struct Format {
  // The nearest value of the format; ties go to even.
  double round(double value) const {
    const double lastPlace = std::ldexp(1, exponentOf(value) - fractionBits);
    return std::nearbyint(value / lastPlace) * lastPlace;
  }

  // The bits of a finite value in a 16-bit format, and back.
  uint16_t encode(double value) const {
    const int exponent = exponentOf(value);
    const auto significand = static_cast<int>(std::ldexp(std::abs(value), fractionBits - exponent));
    return (std::signbit(value) ? 0x8000 : 0) + ((exponent - minExponent) << fractionBits) + significand;
  }
  double decode(uint16_t bits) const {
    const int steps = std::max(((bits & 0x7fff) >> fractionBits) - 1, 0);
    const double magnitude = std::ldexp((bits & 0x7fff) - (steps << fractionBits), minExponent + steps - fractionBits);
    return bits & 0x8000 ? -magnitude : magnitude;
  }

  int exponentOf(double value) const { return std::max(std::ilogb(value), minExponent); }

  const char* name;
  int fractionBits;
  int minExponent;
};

template <class T>
inline constexpr Format kFormat = {"fp64", 52, -1022};
template <>
inline constexpr Format kFormat<float> = {"fp32", 23, -126};
template <>
inline constexpr Format kFormat<__half> = {"fp16", 10, -14};
template <>
inline constexpr Format kFormat<__nv_bfloat16> = {"bf16", 7, -126};

// The same numbers with every compiler, which the standard's distributions do not promise.
class Random {
 public:
  Values integers(size_t count, int lowest, int highest) {
    Values values(count);
    for (double& value : values) value = lowest + static_cast<int>(engine_() % (highest - lowest + 1));
    return values;
  }

  // Between -1 and 1.
  Values reals(size_t count, const Format& format) {
    Values values(count);
    for (double& value : values) value = format.round(std::ldexp(engine_(), -31) - 1);
    return values;
  }

 private:
  std::mt19937 engine_;
};

inline void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
class DeviceArray {
 public:
  // Every bit starts set, so that an element which no thread writes is noticed.
  explicit DeviceArray(size_t count) : count_(count) {
    void* memory = nullptr;
    require(cudaMalloc(&memory, count * sizeof(T)));
    memory_.reset(memory);
    require(cudaMemset(memory, 0xff, count * sizeof(T)));
  }

  explicit DeviceArray(const Values& values) : DeviceArray(values.size()) {
    std::vector<Stored> stored(count_);
    std::transform(values.begin(), values.end(), stored.begin(), [](double value) {
      return static_cast<Stored>(std::is_arithmetic_v<T> ? value : kFormat<T>.encode(value));
    });
    require(cudaMemcpy(data(), stored.data(), count_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  T* data() const { return static_cast<T*>(memory_.get()); }

  // Also reports a launch that failed.
  Values read() const {
    require(cudaGetLastError());
    std::vector<Stored> stored(count_);
    require(cudaMemcpy(stored.data(), data(), count_ * sizeof(T), cudaMemcpyDeviceToHost));
    Values values(count_);
    std::transform(stored.begin(), stored.end(), values.begin(),
                   [](Stored element) { return std::is_arithmetic_v<T> ? element : kFormat<T>.decode(element); });
    return values;
  }

 private:
  using Stored = std::conditional_t<std::is_arithmetic_v<T>, T, uint16_t>;

  size_t count_;
  std::unique_ptr<void, cudaError_t (*)(void*)> memory_{nullptr, cudaFree};
};

}  // namespace check
