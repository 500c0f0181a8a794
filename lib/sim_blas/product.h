// D = activation(alpha * op(A) * op(B) + beta * C + bias), for each matrix of a batch: what every GEMM comes down to.
// The sums are taken in doubles by the host's BLAS, and rounded once.
#pragma once

#include <hip/library_types.h>
#include <hipblas/hipblas.h>

#include <cstdint>
#include <string>

namespace hipshift::sim {

// Column-major, in device memory.
struct Matrix {
  const void* data = nullptr;
  hipDataType type = HIP_R_32F;
  std::int64_t leading = 0;
  std::int64_t stride = 0;  // between those of a batch, in elements
  hipblasOperation_t operation = HIPBLAS_OP_N;
};

enum class Activation : std::uint8_t { None, Relu, Gelu };

struct Product {
  const char* call = "";
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;
  Matrix a;
  Matrix b;
  Matrix c;
  Matrix d;
  const void* alpha = nullptr;
  const void* beta = nullptr;
  hipDataType scalarType = HIP_R_32F;
  bool scalarsOnDevice = false;
  std::int64_t batch = 1;
  bool isListed = false;  // each matrix's `data` is a list of pointers
  Matrix bias;            // a column, or null
  Activation activation = Activation::None;
};

hipblasStatus_t submit(const Product& product, hipStream_t stream);

// The type of alpha and beta.
hipDataType scalarTypeOf(hipblasComputeType_t compute, hipDataType result);

// A fault of the simulator, since the real library may well do it.
hipblasStatus_t notSimulated(const std::string& what);

}  // namespace hipshift::sim
