#include "sim_blas/product.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstring>
#include <numbers>
#include <tuple>
#include <vector>

#include "sim/embedding.h"

// Every BLAS has the Fortran interface.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void dgemm_(const char*, const char*, const int* m, const int* n, const int* k, const double* alpha, const double* a,
            const int* lda, const double* b, const int* ldb, const double* beta, double* c, const int* ldc);
void zgemm_(const char*, const char*, const int* m, const int* n, const int* k, const void* alpha, const void* a,
            const int* lda, const void* b, const int* ldb, const void* beta, void* c, const int* ldc);
}
// NOLINTEND(readability-identifier-naming)

namespace hipshift::sim {
namespace {

using Complex = std::complex<double>;

struct Bfloat {
  std::uint16_t bits = 0;

  Bfloat() = default;
  explicit Bfloat(double value) {
    const auto wide = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    bits = std::isnan(value) ? 0x7fc0 : (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
  }
  explicit operator double() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }
};

// Calls visit(T{}) for the type that stands for an element. False if there is none.
bool withElement(hipDataType type, const auto& visit) {
  const auto as = [&](auto element) { return visit(element), true; };
  switch (type) {
    case HIP_R_16F: return as(_Float16{});
    case HIP_R_16BF: return as(Bfloat{});
    case HIP_R_32F: return as(float{});
    case HIP_R_64F: return as(double{});
    case HIP_R_8I: return as(std::int8_t{});
    case HIP_R_32I: return as(std::int32_t{});
    case HIP_C_32F: return as(std::complex<float>{});
    case HIP_C_64F: return as(Complex{});
    default: return false;
  }
}

template <class Element>
constexpr bool kIsComplex = requires(Element element) { element.imag(); };

bool isComplex(hipDataType type) { return type == HIP_C_32F || type == HIP_C_64F; }

template <class Element>
Complex widened(Element element) {
  if constexpr (kIsComplex<Element>) {
    return {element.real(), element.imag()};
  } else {
    return static_cast<double>(element);
  }
}

template <class Element>
Element narrowed(Complex value) {
  if constexpr (kIsComplex<Element>) {
    return Element(value);
  } else if constexpr (std::is_same_v<Element, std::int8_t>) {
    return static_cast<Element>(std::clamp(std::nearbyint(value.real()), -128.0, 127.0));
  } else if constexpr (std::is_integral_v<Element>) {
    return static_cast<Element>(std::llrint(value.real()));
  } else {
    return static_cast<Element>(value.real());
  }
}

Complex scalarAt(const void* view, hipDataType type) {
  Complex value;
  withElement(type, [&]<class Element>(Element) { value = widened(*static_cast<const Element*>(view)); });
  return value;
}

double activated(double x, Activation activation) {
  if (activation == Activation::None) return x;
  if (activation == Activation::Relu) return std::max(x, 0.0);
  return x / 2 * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + (0.044715 * x * x * x))));
}

struct Shape {
  std::int64_t rows;
  std::int64_t columns;
};

Shape storedShape(const Matrix& matrix, Shape used) {
  return matrix.operation == HIPBLAS_OP_N ? used : Shape{used.columns, used.rows};
}

// One product as a stream holds it. Scalars in host memory are read when it is submitted.
class Job {
 public:
  explicit Job(const Product& product) : product_(product) {
    if (!product.scalarsOnDevice) readScalars();
  }

  void run() {
    if (product_.scalarsOnDevice && !(reaches(product_.alpha, 1, "alpha") && reaches(product_.beta, 1, "beta"))) return;
    if (product_.scalarsOnDevice) readScalars();
    for (index_ = 0; index_ < product_.batch && !hasFailed_; ++index_) {
      isComplex(product_.d.type) ? multiply<Complex>() : multiply<double>();
    }
  }

 private:
  void readScalars() {
    alpha_ = scalarAt(hipshiftSimHostView(product_.alpha), product_.scalarType);
    beta_ = scalarAt(hipshiftSimHostView(product_.beta), product_.scalarType);
  }

  bool reaches(const void* start, std::size_t bytes, const char* name) {
    void* base = nullptr;
    std::size_t size = 0;
    const bool isKnown = hipMemGetAddressRange(&base, &size, const_cast<void*>(start)) == hipSuccess;
    if (isKnown && bytes <= size - (static_cast<const char*>(start) - static_cast<const char*>(base))) return true;
    const char* why = isKnown ? " goes past the end of its allocation" : " is not in device memory";
    hipshiftSimFault((std::string(product_.call) + ": " + name + why).c_str());
    hasFailed_ = true;
    return false;
  }

  // The device address of this round's matrix, or null after a fault.
  template <class Element>
  const Element* locate(const Matrix& matrix, Shape shape, const char* name) {
    const auto* start = static_cast<const Element*>(matrix.data) + (index_ * matrix.stride);
    if (product_.isListed) {
      const auto* entry = static_cast<const Element* const*>(matrix.data) + index_;
      if (!reaches(static_cast<const void*>(entry), sizeof(void*), "a list of matrices")) return nullptr;
      start = *static_cast<const Element* const*>(hipshiftSimHostView(static_cast<const void*>(entry)));
    }
    const std::int64_t elements = ((shape.columns - 1) * matrix.leading) + shape.rows;
    return reaches(start, elements * sizeof(Element), name) ? start : nullptr;
  }

  // op(matrix), packed.
  template <class Number>
  std::vector<Number> gather(const Matrix& matrix, Shape shape, const char* name) {
    std::vector<Number> values(shape.rows * shape.columns);
    withElement(matrix.type, [&]<class Element>(Element) {
      const Element* start = locate<Element>(matrix, storedShape(matrix, shape), name);
      if (start == nullptr) return;
      const auto* view = static_cast<const Element*>(hipshiftSimHostView(start));
      const bool turns = matrix.operation != HIPBLAS_OP_N;
      for (std::int64_t column = 0; column < shape.columns; ++column) {
        for (std::int64_t row = 0; row < shape.rows; ++row) {
          const Complex value =
              widened(view[turns ? (row * matrix.leading) + column : (column * matrix.leading) + row]);
          values[(column * shape.rows) + row] =
              narrowed<Number>(matrix.operation == HIPBLAS_OP_C ? std::conj(value) : value);
        }
      }
    });
    return values;
  }

  template <class Number>
  void scatter(const std::vector<Number>& values, const std::vector<double>& bias) {
    const Product& all = product_;
    withElement(all.d.type, [&]<class Element>(Element) {
      const Element* start = hasFailed_ ? nullptr : locate<Element>(all.d, {all.m, all.n}, "the result");
      if (start == nullptr) return;
      auto* view = static_cast<Element*>(hipshiftSimHostView(start));
      for (std::int64_t column = 0; column < all.n; ++column) {
        for (std::int64_t row = 0; row < all.m; ++row) {
          Complex value = values[(column * all.m) + row];
          value.real(activated(value.real() + (bias.empty() ? 0 : bias[row]), all.activation));
          view[(column * all.d.leading) + row] = narrowed<Element>(value);
        }
        hipshiftSimMarkWritten(start + (column * all.d.leading), all.m * sizeof(Element));
      }
    });
  }

  // As in every BLAS, C is not read if beta is 0, nor A and B if alpha is.
  template <class Number>
  void multiply() {
    const Product& all = product_;
    std::vector<Number> sums =
        beta_ != 0.0 ? gather<Number>(all.c, {all.m, all.n}, "C") : std::vector<Number>(all.m * all.n);
    const int m = static_cast<int>(all.m);
    const int n = static_cast<int>(all.n);
    const int k = alpha_ != 0.0 ? static_cast<int>(all.k) : 0;
    const std::vector<Number> a = k != 0 ? gather<Number>(all.a, {m, k}, "A") : std::vector<Number>();
    const std::vector<Number> b = k != 0 ? gather<Number>(all.b, {k, n}, "B") : std::vector<Number>();
    const auto alpha = narrowed<Number>(alpha_);
    const auto beta = narrowed<Number>(beta_);
    const int depth = std::max(k, 1);
    if constexpr (kIsComplex<Number>) {
      zgemm_("N", "N", &m, &n, &k, &alpha, a.data(), &m, b.data(), &depth, &beta, sums.data(), &m);
    } else {
      dgemm_("N", "N", &m, &n, &k, &alpha, a.data(), &m, b.data(), &depth, &beta, sums.data(), &m);
    }
    scatter(sums, all.bias.data != nullptr ? gather<double>(all.bias, {m, 1}, "the bias") : std::vector<double>());
  }

  Product product_;
  Complex alpha_;
  Complex beta_;
  std::int64_t index_ = 0;
  bool hasFailed_ = false;
};

}  // namespace

hipblasStatus_t submit(const Product& product, hipStream_t stream) {
  const auto [m, n, k] = std::tuple(product.m, product.n, product.k);
  if (m < 0 || n < 0 || k < 0 || product.batch < 0) return HIPBLAS_STATUS_INVALID_VALUE;
  for (const auto& [matrix, shape] : {std::pair(product.a, Shape{m, k}), std::pair(product.b, Shape{k, n}),
                                      std::pair(product.c, Shape{m, n}), std::pair(product.d, Shape{m, n})}) {
    if (matrix.operation < HIPBLAS_OP_N || matrix.operation > HIPBLAS_OP_C) return HIPBLAS_STATUS_INVALID_ENUM;
    if (matrix.leading < storedShape(matrix, shape).rows) return HIPBLAS_STATUS_INVALID_VALUE;
    if (!withElement(matrix.type, [](auto) {}))
      return notSimulated(product.call + (" with data type " + std::to_string(matrix.type)));
  }
  if (m == 0 || n == 0 || product.batch == 0) return HIPBLAS_STATUS_SUCCESS;
  if (product.alpha == nullptr || product.beta == nullptr) return HIPBLAS_STATUS_INVALID_VALUE;
  const hipError_t status = hipshiftSimSubmit(
      stream, [](void* job) { Job(*static_cast<Job*>(job)).run(); }, new Job(product),
      [](void* job) { delete static_cast<Job*>(job); });
  return status == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_EXECUTION_FAILED;
}

hipDataType scalarTypeOf(hipblasComputeType_t compute, hipDataType result) {
  switch (compute) {
    case HIPBLAS_COMPUTE_16F:
    case HIPBLAS_COMPUTE_16F_PEDANTIC: return HIP_R_16F;
    case HIPBLAS_COMPUTE_32I:
    case HIPBLAS_COMPUTE_32I_PEDANTIC: return HIP_R_32I;
    case HIPBLAS_COMPUTE_64F:
    case HIPBLAS_COMPUTE_64F_PEDANTIC: return isComplex(result) ? HIP_C_64F : HIP_R_64F;
    default: return isComplex(result) ? HIP_C_32F : HIP_R_32F;
  }
}

hipblasStatus_t notSimulated(const std::string& what) {
  hipshiftSimFault((what + " is not simulated").c_str());
  return HIPBLAS_STATUS_NOT_SUPPORTED;
}

}  // namespace hipshift::sim
