// hipBLAS: its handle, its copies, and its GEMMs.
#include <array>

#include "sim/runtime/handles.h"
#include "sim_blas/product.h"

using namespace hipshift::sim;

namespace {

struct Context {
  hipStream_t stream = nullptr;
  hipblasPointerMode_t pointerMode = HIPBLAS_POINTER_MODE_HOST;
  hipblasMath_t mathMode = HIPBLAS_DEFAULT_MATH;
  hipblasAtomicsMode_t atomicsMode = HIPBLAS_ATOMICS_ALLOWED;
};

Context* contextOf(hipblasHandle_t handle) {
  return Handles<Context>::has(static_cast<Context*>(handle)) ? static_cast<Context*>(handle) : nullptr;
}

template <class Value>
hipblasStatus_t set(hipblasHandle_t handle, Value Context::* field, Value value) {
  if (contextOf(handle) == nullptr) return HIPBLAS_STATUS_NOT_INITIALIZED;
  contextOf(handle)->*field = value;
  return HIPBLAS_STATUS_SUCCESS;
}

template <class Value>
hipblasStatus_t get(hipblasHandle_t handle, Value Context::* field, Value* value) {
  if (contextOf(handle) == nullptr) return HIPBLAS_STATUS_NOT_INITIALIZED;
  if (value == nullptr) return HIPBLAS_STATUS_INVALID_VALUE;
  *value = contextOf(handle)->*field;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t copy(int rows, int columns, int elementBytes, const void* from, int fromLeading, void* to,
                     int toLeading) {
  if (rows < 0 || columns < 0 || elementBytes <= 0 || fromLeading <= 0 || toLeading <= 0)
    return HIPBLAS_STATUS_INVALID_VALUE;
  const auto bytes = [&](int elements) { return static_cast<size_t>(elements) * elementBytes; };
  const hipError_t status =
      hipMemcpy2D(to, bytes(toLeading), from, bytes(fromLeading), bytes(rows), columns, hipMemcpyDefault);
  return status == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_MAPPING_ERROR;
}

hipblasStatus_t gemm(const char* call, hipblasHandle_t handle, std::array<int, 3> sizes, const void* alpha, Matrix a,
                     Matrix b, const void* beta, Matrix c, hipDataType scalarType, int batch = 1,
                     bool isListed = false) {
  const Context* context = contextOf(handle);
  if (context == nullptr) return HIPBLAS_STATUS_NOT_INITIALIZED;
  if (a.type != b.type) return HIPBLAS_STATUS_NOT_SUPPORTED;
  const bool onDevice = context->pointerMode == HIPBLAS_POINTER_MODE_DEVICE;
  return submit({call, sizes[0], sizes[1], sizes[2], a, b, c, c, alpha, beta, scalarType, onDevice, batch, isListed},
                context->stream);
}

const void* listOf(const void* const* matrices) { return static_cast<const void*>(matrices); }

}  // namespace

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle) {
  if (handle == nullptr) return HIPBLAS_STATUS_HANDLE_IS_NULLPTR;
  *handle = Handles<Context>::add();
  return HIPBLAS_STATUS_SUCCESS;
}
hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
  return Handles<Context>::remove(static_cast<Context*>(handle)) ? HIPBLAS_STATUS_SUCCESS
                                                                 : HIPBLAS_STATUS_NOT_INITIALIZED;
}

hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream) {
  return set(handle, &Context::stream, stream);
}
hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t* stream) {
  return get(handle, &Context::stream, stream);
}
hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode) {
  return set(handle, &Context::pointerMode, mode);
}
hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t* mode) {
  return get(handle, &Context::pointerMode, mode);
}
hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) {
  return set(handle, &Context::mathMode, mode);
}
hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t* mode) {
  return get(handle, &Context::mathMode, mode);
}
hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode) {
  return set(handle, &Context::atomicsMode, mode);
}
hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t* mode) {
  return get(handle, &Context::atomicsMode, mode);
}

// The products here need none.
extern "C" hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
  return contextOf(handle) != nullptr ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

const char* hipblasStatusToString(hipblasStatus_t status) {
  constexpr std::array kNames{
      "HIPBLAS_STATUS_SUCCESS",           "HIPBLAS_STATUS_NOT_INITIALIZED", "HIPBLAS_STATUS_ALLOC_FAILED",
      "HIPBLAS_STATUS_INVALID_VALUE",     "HIPBLAS_STATUS_MAPPING_ERROR",   "HIPBLAS_STATUS_EXECUTION_FAILED",
      "HIPBLAS_STATUS_INTERNAL_ERROR",    "HIPBLAS_STATUS_NOT_SUPPORTED",   "HIPBLAS_STATUS_ARCH_MISMATCH",
      "HIPBLAS_STATUS_HANDLE_IS_NULLPTR", "HIPBLAS_STATUS_INVALID_ENUM",    "HIPBLAS_STATUS_UNKNOWN"};
  return kNames.at(std::min<size_t>(status, HIPBLAS_STATUS_UNKNOWN));
}

hipblasStatus_t hipblasSetMatrix(int rows, int columns, int bytes, const void* from, int fromLeading, void* to,
                                 int toLeading) {
  return copy(rows, columns, bytes, from, fromLeading, to, toLeading);
}
hipblasStatus_t hipblasGetMatrix(int rows, int columns, int bytes, const void* from, int fromLeading, void* to,
                                 int toLeading) {
  return copy(rows, columns, bytes, from, fromLeading, to, toLeading);
}
hipblasStatus_t hipblasSetVector(int count, int bytes, const void* from, int fromStep, void* to, int toStep) {
  return copy(1, count, bytes, from, fromStep, to, toStep);
}
hipblasStatus_t hipblasGetVector(int count, int bytes, const void* from, int fromStep, void* to, int toStep) {
  return copy(1, count, bytes, from, fromStep, to, toStep);
}

#define GEMM_SHAPE hipblasHandle_t handle, hipblasOperation_t turnA, hipblasOperation_t turnB, int m, int n, int k

// NOLINTBEGIN(bugprone-macro-parentheses): Element is a type.
#define TYPED_GEMMS(letter, Element, type)                                                                             \
  hipblasStatus_t hipblas##letter##gemm(GEMM_SHAPE, const Element* alpha, const Element* a, int lda, const Element* b, \
                                        int ldb, const Element* beta, Element* c, int ldc) {                           \
    return gemm(__func__, handle, {m, n, k}, alpha, {a, type, lda, 0, turnA}, {b, type, ldb, 0, turnB}, beta,          \
                {c, type, ldc}, type);                                                                                 \
  }                                                                                                                    \
  hipblasStatus_t hipblas##letter##gemmBatched(GEMM_SHAPE, const Element* alpha, const Element* const* a, int lda,     \
                                               const Element* const* b, int ldb, const Element* beta,                  \
                                               Element* const* c, int ldc, int batch) {                                \
    const auto list = [](const Element* const* matrices) { return static_cast<const void*>(matrices); };               \
    return gemm(__func__, handle, {m, n, k}, alpha, {list(a), type, lda, 0, turnA}, {list(b), type, ldb, 0, turnB},    \
                beta, {list(c), type, ldc}, type, batch, true);                                                        \
  }                                                                                                                    \
  hipblasStatus_t hipblas##letter##gemmStridedBatched(                                                                 \
      GEMM_SHAPE, const Element* alpha, const Element* a, int lda, long long strideA, const Element* b, int ldb,       \
      long long strideB, const Element* beta, Element* c, int ldc, long long strideC, int batch) {                     \
    return gemm(__func__, handle, {m, n, k}, alpha, {a, type, lda, strideA, turnA}, {b, type, ldb, strideB, turnB},    \
                beta, {c, type, ldc, strideC}, type, batch);                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

TYPED_GEMMS(H, hipblasHalf, HIP_R_16F)
TYPED_GEMMS(S, float, HIP_R_32F)
TYPED_GEMMS(D, double, HIP_R_64F)
TYPED_GEMMS(C, hipComplex, HIP_C_32F)
TYPED_GEMMS(Z, hipDoubleComplex, HIP_C_64F)

hipblasStatus_t hipblasGemmEx(GEMM_SHAPE, const void* alpha, const void* a, hipDataType typeA, int lda, const void* b,
                              hipDataType typeB, int ldb, const void* beta, void* c, hipDataType typeC, int ldc,
                              hipblasComputeType_t compute, hipblasGemmAlgo_t /*algorithm*/) {
  return gemm(__func__, handle, {m, n, k}, alpha, {a, typeA, lda, 0, turnA}, {b, typeB, ldb, 0, turnB}, beta,
              {c, typeC, ldc}, scalarTypeOf(compute, typeC));
}

hipblasStatus_t hipblasGemmBatchedEx(GEMM_SHAPE, const void* alpha, const void** a, hipDataType typeA, int lda,
                                     const void** b, hipDataType typeB, int ldb, const void* beta, void** c,
                                     hipDataType typeC, int ldc, int batch, hipblasComputeType_t compute,
                                     hipblasGemmAlgo_t /*algorithm*/) {
  return gemm(__func__, handle, {m, n, k}, alpha, {listOf(a), typeA, lda, 0, turnA}, {listOf(b), typeB, ldb, 0, turnB},
              beta, {listOf(c), typeC, ldc}, scalarTypeOf(compute, typeC), batch, true);
}

hipblasStatus_t hipblasGemmStridedBatchedEx(GEMM_SHAPE, const void* alpha, const void* a, hipDataType typeA, int lda,
                                            hipblasStride strideA, const void* b, hipDataType typeB, int ldb,
                                            hipblasStride strideB, const void* beta, void* c, hipDataType typeC,
                                            int ldc, hipblasStride strideC, int batch, hipblasComputeType_t compute,
                                            hipblasGemmAlgo_t /*algorithm*/) {
  return gemm(__func__, handle, {m, n, k}, alpha, {a, typeA, lda, strideA, turnA}, {b, typeB, ldb, strideB, turnB},
              beta, {c, typeC, ldc, strideC}, scalarTypeOf(compute, typeC), batch);
}

// Before ROCm 7, the forms with these types have a suffix.
#if hipblasVersionMajor >= 3
#define WITH_SUFFIX(name) extern "C" [[gnu::alias(#name)]] decltype(name) name##_v2;
WITH_SUFFIX(hipblasCgemm)
WITH_SUFFIX(hipblasCgemmBatched)
WITH_SUFFIX(hipblasCgemmStridedBatched)
WITH_SUFFIX(hipblasZgemm)
WITH_SUFFIX(hipblasZgemmBatched)
WITH_SUFFIX(hipblasZgemmStridedBatched)
WITH_SUFFIX(hipblasGemmEx)
WITH_SUFFIX(hipblasGemmBatchedEx)
WITH_SUFFIX(hipblasGemmStridedBatchedEx)
#endif
