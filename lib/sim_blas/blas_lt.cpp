// hipBLASLt: its descriptors, and hipblasLtMatmul with a bias, ReLU or GELU.
#include <hipblaslt/hipblaslt.h>

#include <cstring>
#include <map>

#include "sim/runtime/handles.h"
#include "sim_blas/product.h"

using namespace hipshift::sim;

namespace {

// Every handle of this library. No attribute has more than 64 bits.
struct Descriptor {
  std::map<int, std::int64_t> attributes;
  hipblasComputeType_t compute = HIPBLAS_COMPUTE_32F;

  template <class Value = std::int64_t>
  [[nodiscard]] Value get(int attribute, Value otherwise = {}) const {
    const auto found = attributes.find(attribute);
    if (found != attributes.end()) std::memcpy(static_cast<void*>(&otherwise), &found->second, sizeof(Value));
    return otherwise;
  }
};

Descriptor* descriptorOf(void* handle) {
  return Handles<Descriptor>::has(static_cast<Descriptor*>(handle)) ? static_cast<Descriptor*>(handle) : nullptr;
}

template <class Opaque>
hipblasStatus_t create(Opaque** handle, Descriptor descriptor = {}) {
  if (handle == nullptr) return HIPBLAS_STATUS_INVALID_VALUE;
  *handle = reinterpret_cast<Opaque*>(Handles<Descriptor>::add(std::move(descriptor)));
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t destroy(void* handle) {
  return Handles<Descriptor>::remove(static_cast<Descriptor*>(handle)) ? HIPBLAS_STATUS_SUCCESS
                                                                       : HIPBLAS_STATUS_NOT_INITIALIZED;
}

hipblasStatus_t set(void* handle, int attribute, const void* value, size_t bytes) {
  if (descriptorOf(handle) == nullptr || value == nullptr || bytes > sizeof(std::int64_t))
    return HIPBLAS_STATUS_INVALID_VALUE;
  std::memcpy(&(descriptorOf(handle)->attributes[attribute] = 0), value, bytes);
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t get(void* handle, int attribute, void* value, size_t bytes, size_t* written) {
  if (descriptorOf(handle) == nullptr || value == nullptr) return HIPBLAS_STATUS_INVALID_VALUE;
  const std::int64_t stored = descriptorOf(handle)->get(attribute);
  bytes = std::min(bytes, sizeof stored);
  std::memcpy(value, &stored, bytes);
  if (written != nullptr) *written = bytes;
  return HIPBLAS_STATUS_SUCCESS;
}

Matrix matrixOf(const void* data, const Descriptor& layout, hipblasOperation_t operation = HIPBLAS_OP_N) {
  return {data, layout.get<hipDataType>(HIPBLASLT_MATRIX_LAYOUT_TYPE), layout.get(HIPBLASLT_MATRIX_LAYOUT_LD),
          layout.get(HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET), operation};
}

// The rows and columns of op(matrix).
std::pair<std::int64_t, std::int64_t> shapeOf(const Descriptor& layout, hipblasOperation_t operation = HIPBLAS_OP_N) {
  const std::int64_t rows = layout.get(HIPBLASLT_MATRIX_LAYOUT_ROWS);
  const std::int64_t columns = layout.get(HIPBLASLT_MATRIX_LAYOUT_COLS);
  return operation == HIPBLAS_OP_N ? std::pair(rows, columns) : std::pair(columns, rows);
}

// Empty if all of the operation is simulated.
std::string unsimulatedPartOf(const Descriptor& operation) {
  const std::int64_t epilogue = operation.get(HIPBLASLT_MATMUL_DESC_EPILOGUE);
  if ((epilogue & ~(HIPBLASLT_EPILOGUE_DEFAULT | HIPBLASLT_EPILOGUE_RELU_BIAS | HIPBLASLT_EPILOGUE_GELU)) != 0)
    return "epilogue " + std::to_string(epilogue);
  for (const auto attribute : {HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER, HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER,
                               HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER, HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER,
                               HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER, HIPBLASLT_MATMUL_DESC_POINTER_MODE}) {
    if (operation.get(attribute) != 0) return "attribute " + std::to_string(attribute);
  }
  return {};
}

}  // namespace

hipblasStatus_t hipblasLtCreate(hipblasLtHandle_t* handle) { return create(handle); }
hipblasStatus_t hipblasLtDestroy(hipblasLtHandle_t handle) { return destroy(handle); }

hipblasStatus_t hipblasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t* layout, hipDataType type, uint64_t rows,
                                            uint64_t columns, int64_t leading) {
  return create(layout, {{{HIPBLASLT_MATRIX_LAYOUT_TYPE, type},
                          {HIPBLASLT_MATRIX_LAYOUT_ROWS, rows},
                          {HIPBLASLT_MATRIX_LAYOUT_COLS, columns},
                          {HIPBLASLT_MATRIX_LAYOUT_LD, leading},
                          {HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1}}});
}
hipblasStatus_t hipblasLtMatrixLayoutDestroy(hipblasLtMatrixLayout_t layout) { return destroy(layout); }
hipblasStatus_t hipblasLtMatrixLayoutSetAttribute(hipblasLtMatrixLayout_t layout,
                                                  hipblasLtMatrixLayoutAttribute_t attribute, const void* value,
                                                  size_t bytes) {
  return set(layout, attribute, value, bytes);
}
hipblasStatus_t hipblasLtMatrixLayoutGetAttribute(hipblasLtMatrixLayout_t layout,
                                                  hipblasLtMatrixLayoutAttribute_t attribute, void* value, size_t bytes,
                                                  size_t* written) {
  return get(layout, attribute, value, bytes, written);
}

hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t* operation, hipblasComputeType_t compute,
                                          hipDataType /*scaleType*/) {
  return create(operation, {{{HIPBLASLT_MATMUL_DESC_TRANSA, HIPBLAS_OP_N},
                             {HIPBLASLT_MATMUL_DESC_TRANSB, HIPBLAS_OP_N},
                             {HIPBLASLT_MATMUL_DESC_EPILOGUE, HIPBLASLT_EPILOGUE_DEFAULT}},
                            compute});
}
hipblasStatus_t hipblasLtMatmulDescDestroy(hipblasLtMatmulDesc_t operation) { return destroy(operation); }
hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t operation,
                                                hipblasLtMatmulDescAttributes_t attribute, const void* value,
                                                size_t bytes) {
  return set(operation, attribute, value, bytes);
}
hipblasStatus_t hipblasLtMatmulDescGetAttribute(hipblasLtMatmulDesc_t operation,
                                                hipblasLtMatmulDescAttributes_t attribute, void* value, size_t bytes,
                                                size_t* written) {
  return get(operation, attribute, value, bytes, written);
}

hipblasStatus_t hipblasLtMatmulPreferenceCreate(hipblasLtMatmulPreference_t* preference) { return create(preference); }
hipblasStatus_t hipblasLtMatmulPreferenceDestroy(hipblasLtMatmulPreference_t preference) { return destroy(preference); }
hipblasStatus_t hipblasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t preference,
                                                      hipblasLtMatmulPreferenceAttributes_t attribute,
                                                      const void* value, size_t bytes) {
  return set(preference, attribute, value, bytes);
}
hipblasStatus_t hipblasLtMatmulPreferenceGetAttribute(hipblasLtMatmulPreference_t preference,
                                                      hipblasLtMatmulPreferenceAttributes_t attribute, void* value,
                                                      size_t bytes, size_t* written) {
  return get(preference, attribute, value, bytes, written);
}

// There is one algorithm, and it needs no workspace.
hipblasStatus_t hipblasLtMatmulAlgoGetHeuristic(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t /*operation*/,
                                                hipblasLtMatrixLayout_t /*a*/, hipblasLtMatrixLayout_t /*b*/,
                                                hipblasLtMatrixLayout_t /*c*/, hipblasLtMatrixLayout_t /*d*/,
                                                hipblasLtMatmulPreference_t /*preference*/, int wanted,
                                                hipblasLtMatmulHeuristicResult_t* results, int* count) {
  if (descriptorOf(handle) == nullptr) return HIPBLAS_STATUS_NOT_INITIALIZED;
  if (wanted < 1 || results == nullptr || count == nullptr) return HIPBLAS_STATUS_INVALID_VALUE;
  *results = {};
  *count = 1;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t description, const void* alpha,
                                const void* a, hipblasLtMatrixLayout_t layoutA, const void* b,
                                hipblasLtMatrixLayout_t layoutB, const void* beta, const void* c,
                                hipblasLtMatrixLayout_t layoutC, void* d, hipblasLtMatrixLayout_t layoutD,
                                const hipblasLtMatmulAlgo_t* /*algorithm*/, void* /*workspace*/,
                                size_t /*workspaceBytes*/, hipStream_t stream) {
  if (descriptorOf(handle) == nullptr || descriptorOf(description) == nullptr) return HIPBLAS_STATUS_NOT_INITIALIZED;
  for (hipblasLtMatrixLayout_t layout : {layoutA, layoutB, layoutC, layoutD}) {
    if (descriptorOf(layout) == nullptr) return HIPBLAS_STATUS_NOT_INITIALIZED;
    if (descriptorOf(layout)->get(HIPBLASLT_MATRIX_LAYOUT_ORDER) != HIPBLASLT_ORDER_COL)
      return notSimulated("hipblasLtMatmul with an order other than HIPBLASLT_ORDER_COL");
  }
  const Descriptor& operation = *descriptorOf(description);
  if (const std::string part = unsimulatedPartOf(operation); !part.empty())
    return notSimulated("hipblasLtMatmul with " + part);

  Product product{.call = "hipblasLtMatmul",
                  .a = matrixOf(a, *descriptorOf(layoutA), operation.get(HIPBLASLT_MATMUL_DESC_TRANSA, HIPBLAS_OP_N)),
                  .b = matrixOf(b, *descriptorOf(layoutB), operation.get(HIPBLASLT_MATMUL_DESC_TRANSB, HIPBLAS_OP_N)),
                  .c = matrixOf(c, *descriptorOf(layoutC)),
                  .d = matrixOf(d, *descriptorOf(layoutD)),
                  .alpha = alpha,
                  .beta = beta,
                  .batch = descriptorOf(layoutD)->get(HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT)};
  std::tie(product.m, product.n) = shapeOf(*descriptorOf(layoutD));
  product.k = shapeOf(*descriptorOf(layoutA), product.a.operation).second;
  if (shapeOf(*descriptorOf(layoutA), product.a.operation).first != product.m ||
      shapeOf(*descriptorOf(layoutB), product.b.operation) != std::pair(product.k, product.n))
    return HIPBLAS_STATUS_INVALID_VALUE;
  product.scalarType = scalarTypeOf(operation.compute, product.d.type);
  const std::int64_t epilogue = operation.get(HIPBLASLT_MATMUL_DESC_EPILOGUE);
  if ((epilogue & HIPBLASLT_EPILOGUE_BIAS) != 0) {
    product.bias = {operation.get<const void*>(HIPBLASLT_MATMUL_DESC_BIAS_POINTER),
                    operation.get(HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, product.d.type), product.m};
  }
  if ((epilogue & HIPBLASLT_EPILOGUE_RELU) != 0) product.activation = Activation::Relu;
  if ((epilogue & HIPBLASLT_EPILOGUE_GELU) != 0) product.activation = Activation::Gelu;
  return submit(product, stream);
}
