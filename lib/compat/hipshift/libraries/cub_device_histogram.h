// cub::DeviceHistogram. For even bins, rocPRIM rounds the width of a bin down to an integer and converts each sample to
// the levels' type. With 4 bins from 0 to 10, the sample 2 would count for the second bin, and 8 for a fifth.
// CUB counts no negative sample of one byte, whatever the bins.
#pragma once

#include <hipshift/libraries/accumulating.h>

#include <cstdint>
#include <hipcub/device/device_histogram.hpp>

namespace hipshift::detail {

// rocPRIM chooses its way to a bin by the type of the levels.
template <class Number>
struct EvenLevel {
  Number value;
};

template <class Number>
struct LevelOfBytes {
  Number value;
};

template <class Sample>
inline constexpr bool kIsSignedByte = sizeof(Sample) == 1 && std::is_integral_v<Sample> && std::is_signed_v<Sample>;

}  // namespace hipshift::detail

template <class Number>
struct rocprim::detail::sample_to_bin_range<hipshift::detail::LevelOfBytes<Number>> {
  sample_to_bin_range<Number> plain;

  sample_to_bin_range() = default;
  __host__ __device__ sample_to_bin_range(size_t bins, const hipshift::detail::LevelOfBytes<Number>* levels)
      : plain(bins, reinterpret_cast<const Number*>(levels)) {}

  template <class Sample, class Bin>
  __host__ __device__ bool operator()(Sample sample, Bin& bin) const {
    return sample >= 0 && plain(sample, bin);
  }
};

template <class Number>
struct rocprim::detail::sample_to_bin_even<hipshift::detail::EvenLevel<Number>, void> {
  using Level = hipshift::detail::EvenLevel<Number>;
  // Half is computed as float, and rounded after each step.
  using Wide = std::conditional_t<std::is_arithmetic_v<Number>, Number, float>;
  using Product = std::conditional_t<sizeof(Number) <= 2, uint32_t, uint64_t>;

  size_t bins;
  Wide lower, upper, binsPerUnit;

  sample_to_bin_even() = default;
  __host__ __device__ sample_to_bin_even(size_t bins, Level lowest, Level end)
      : bins(bins), lower(Wide(lowest.value)), upper(Wide(end.value)), binsPerUnit() {
    if constexpr (!std::is_integral_v<Number>) binsPerUnit = rounded(rounded(Wide(bins)) / rounded(upper - lower));
  }

  template <class Sample, class Bin>
  __host__ __device__ bool operator()(Sample sample, Bin& bin) const {
    if constexpr (hipshift::detail::kIsSignedByte<Sample>) {
      if (sample < 0) return false;
    }
    const Wide value = Wide(static_cast<Number>(sample));
    if (!(value >= lower && value < upper)) return false;
    if constexpr (std::is_integral_v<Number>) {
      bin = static_cast<Bin>((Product(value) - Product(lower)) * Product(bins) / (Product(upper) - Product(lower)));
    } else {
      bin = static_cast<Bin>(rounded(rounded(value - lower) * binsPerUnit));
    }
    return bin < bins;
  }

  __host__ __device__ static Wide rounded(Wide value) { return Wide(static_cast<Number>(value)); }
};

namespace hipshift {

struct DeviceHistogram : hipcub::DeviceHistogram {
  template <int Channels, int Active, class Samples, class Counter, class Level, class Offset>
  static hipError_t MultiHistogramEven(void* storage, size_t& bytes, Samples samples, Counter* const* histograms,
                                       const int* levels, const Level* lower, const Level* upper, Offset columns,
                                       Offset rows, size_t rowBytes, hipStream_t stream = nullptr,
                                       bool /*debug*/ = false) {
    using Number = std::common_type_t<Level, detail::ValueOf<Samples>>;
    Counter* counters[Active];
    unsigned counts[Active];
    detail::EvenLevel<Number> lowest[Active], ends[Active];
    for (int channel = 0; channel < Active; ++channel) {
      if (levels[channel] < 2 ||
          hipcub::detail::check_overflow<Samples>(lower[channel], upper[channel], levels[channel]) != hipSuccess)
        return hipErrorInvalidValue;
      counters[channel] = histograms[channel];
      counts[channel] = levels[channel];
      lowest[channel] = {static_cast<Number>(lower[channel])};
      ends[channel] = {static_cast<Number>(upper[channel])};
    }
    return rocprim::multi_histogram_even<Channels, Active>(storage, bytes, samples, columns, rows, rowBytes, counters,
                                                           counts, lowest, ends, stream);
  }

  template <int Channels, int Active, class Samples, class Counter, class Level, class Offset>
  static hipError_t MultiHistogramEven(void* storage, size_t& bytes, Samples samples, Counter* const* histograms,
                                       const int* levels, const Level* lower, const Level* upper, Offset pixels,
                                       hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return MultiHistogramEven<Channels, Active>(storage, bytes, samples, histograms, levels, lower, upper, pixels,
                                                Offset(1), sizeof(detail::ValueOf<Samples>) * Channels * pixels,
                                                stream);
  }

  template <class Samples, class Counter, class Level, class Offset>
  static hipError_t HistogramEven(void* storage, size_t& bytes, Samples samples, Counter* histogram, int levels,
                                  Level lower, Level upper, Offset columns, Offset rows, size_t rowBytes,
                                  hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return MultiHistogramEven<1, 1>(storage, bytes, samples, &histogram, &levels, &lower, &upper, columns, rows,
                                    rowBytes, stream);
  }

  template <class Samples, class Counter, class Level, class Offset>
  static hipError_t HistogramEven(void* storage, size_t& bytes, Samples samples, Counter* histogram, int levels,
                                  Level lower, Level upper, Offset count, hipStream_t stream = nullptr,
                                  bool /*debug*/ = false) {
    return MultiHistogramEven<1, 1>(storage, bytes, samples, &histogram, &levels, &lower, &upper, count, stream);
  }

  template <int Channels, int Active, class Samples, class Counter, class Level, class Offset>
  static hipError_t MultiHistogramRange(void* storage, size_t& bytes, Samples samples, Counter* const* histograms,
                                        const int* levels, Level* const* edges, Offset columns, Offset rows,
                                        size_t rowBytes, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    using Number = std::remove_const_t<Level>;
    using Edge =
        std::conditional_t<detail::kIsSignedByte<detail::ValueOf<Samples>>, detail::LevelOfBytes<Number>, Number>;
    Counter* counters[Active];
    unsigned counts[Active];
    Edge* given[Active];
    for (int channel = 0; channel < Active; ++channel) {
      counters[channel] = histograms[channel];
      counts[channel] = levels[channel];
      given[channel] = reinterpret_cast<Edge*>(const_cast<Number*>(edges[channel]));
    }
    return rocprim::multi_histogram_range<Channels, Active>(storage, bytes, samples, columns, rows, rowBytes, counters,
                                                            counts, given, stream);
  }

  template <int Channels, int Active, class Samples, class Counter, class Level, class Offset>
  static hipError_t MultiHistogramRange(void* storage, size_t& bytes, Samples samples, Counter* const* histograms,
                                        const int* levels, Level* const* edges, Offset pixels,
                                        hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return MultiHistogramRange<Channels, Active>(storage, bytes, samples, histograms, levels, edges, pixels, Offset(1),
                                                 sizeof(detail::ValueOf<Samples>) * Channels * pixels, stream);
  }

  template <class Samples, class Counter, class Level, class Offset>
  static hipError_t HistogramRange(void* storage, size_t& bytes, Samples samples, Counter* histogram, int levels,
                                   Level* edges, Offset columns, Offset rows, size_t rowBytes,
                                   hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return MultiHistogramRange<1, 1>(storage, bytes, samples, &histogram, &levels, &edges, columns, rows, rowBytes,
                                     stream);
  }

  template <class Samples, class Counter, class Level, class Offset>
  static hipError_t HistogramRange(void* storage, size_t& bytes, Samples samples, Counter* histogram, int levels,
                                   Level* edges, Offset count, hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return MultiHistogramRange<1, 1>(storage, bytes, samples, &histogram, &levels, &edges, count, stream);
  }
};

}  // namespace hipshift
