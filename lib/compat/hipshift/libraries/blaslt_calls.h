// cuBLASLt's products and transforms. hipBLASLt accepts several descriptions that it then ignores or reads otherwise:
// row-major matrices in a product, scalars on the device, scalars of another type than the sums. Each is restated here
// in terms that it does compute, or refused.
#pragma once

#include <hipshift/libraries/blaslt_descriptors.h>
#include <hipshift/libraries/refusal.h>

#include <cmath>

namespace hipshift {
namespace blaslt {

inline hipblasStatus_t refuse(const char* what) {
  hipshiftSayRefused("hipBLASLt", what);
  return HIPBLAS_STATUS_NOT_SUPPORTED;
}

inline bool isRowMajor(const Attributes& layout) {
  return layout.get(HIPBLASLT_MATRIX_LAYOUT_ORDER) == HIPBLASLT_ORDER_ROW;
}

// Alpha or beta, on the host.
union Scalar {
  uint16_t halfBits;
  int32_t integer;
  float real;
  double widest[2];
};

inline float floatOfHalf(uint16_t bits) {
  __half_raw raw;
  raw.x = bits;
  return __half2float(__half(raw));
}

// The descriptors with which hipBLASLt computes what cuBLASLt would with the given ones. Mostly they are the same.
class Product {
 public:
  enum Matrix { A, B, C, D };

  Product(hipblasLtMatmulDesc_t givenOperation, hipblasLtMatrixLayout_t a, hipblasLtMatrixLayout_t b,
          hipblasLtMatrixLayout_t c, hipblasLtMatrixLayout_t d)
      : operation(givenOperation), layouts{a, b, c, d} {
    bool isRecorded = Records::all().find(operation, settings_);
    bool hasRows = false;
    for (const Matrix matrix : {A, B, C, D}) {
      isRecorded &= Records::all().find(layouts[matrix], shapes_[matrix]);
      hasRows |= isRowMajor(shapes_[matrix]);
    }
    scalarsOnDevice_ = settings_.get(HIPBLASLT_MATMUL_DESC_POINTER_MODE) == HIPBLASLT_POINTER_MODE_DEVICE;
    status = checkScalars();
    if (status != HIPBLAS_STATUS_SUCCESS || !(hasRows || scalarsOnDevice_ || settings_.typesChanged)) return;
    if (scalarsOnDevice_) settings_.set(HIPBLASLT_MATMUL_DESC_POINTER_MODE, HIPBLASLT_POINTER_MODE_HOST);
    status = isRecorded ? restateInColumns() : refuse("this product with descriptors from its own functions");
    if (status == HIPBLAS_STATUS_SUCCESS) status = createDescriptors();
  }

  Product(const Product&) = delete;
  Product& operator=(const Product&) = delete;

  ~Product() {
    if (!ownsDescriptors_) return;
    if (operation) hipblasLtMatmulDescDestroy(operation);
    for (const hipblasLtMatrixLayout_t layout : layouts) {
      if (layout) hipblasLtMatrixLayoutDestroy(layout);
    }
  }

  // Points `scalar` to `copy` if hipBLASLt needs it on the host or as another type.
  hipblasStatus_t restate(const void*& scalar, Scalar& copy, hipStream_t stream) const {
    if (!scalar || !(scalarsOnDevice_ || convertsScalars())) return HIPBLAS_STATUS_SUCCESS;
    if (scalarsOnDevice_) {
      hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
      if (hipStreamIsCapturing(stream, &capture) != hipSuccess || capture != hipStreamCaptureStatusNone) {
        return refuse("alpha and beta on the device while a stream is captured");
      }
      if (hipMemcpyAsync(&copy, scalar, scalarBytes(), hipMemcpyDefault, stream) != hipSuccess ||
          hipStreamSynchronize(stream) != hipSuccess) {
        return HIPBLAS_STATUS_EXECUTION_FAILED;
      }
    } else {
      std::memcpy(&copy, scalar, scalarBytes());
    }
    scalar = &copy;
    if (!convertsScalars()) return HIPBLAS_STATUS_SUCCESS;
    const float value = scaleType() == HIP_R_16F ? floatOfHalf(copy.halfBits) : copy.real;
    if (nativeScaleType(settings_) != HIP_R_32I) {
      copy.real = value;
    } else if (value == std::trunc(value) && std::fabs(value) < 2147483648.0F) {
      copy.integer = static_cast<int32_t>(value);
    } else {
      return refuse("a product of integers with a fraction as alpha or beta");
    }
    return HIPBLAS_STATUS_SUCCESS;
  }

  hipblasLtMatmulDesc_t operation;
  hipblasLtMatrixLayout_t layouts[4];
  bool swapsFactors = false;
  hipblasStatus_t status = HIPBLAS_STATUS_SUCCESS;

 private:
  uint64_t scaleType() const { return settings_.get(hipshiftBlasLtScaleType); }
  bool convertsScalars() const { return scaleType() != static_cast<uint64_t>(nativeScaleType(settings_)); }
  uint64_t epilogue() const { return settings_.get(HIPBLASLT_MATMUL_DESC_EPILOGUE, HIPBLASLT_EPILOGUE_DEFAULT); }

  bool hasAlphaVector() const {
    return settings_.get(HIPBLASLT_MATMUL_DESC_POINTER_MODE) == HIPBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST;
  }

  // Whether the epilogue reads or writes anything but D.
  bool epilogueHasData() const {
    return epilogue() != HIPBLASLT_EPILOGUE_DEFAULT && epilogue() != HIPBLASLT_EPILOGUE_RELU &&
           epilogue() != HIPBLASLT_EPILOGUE_GELU;
  }

  size_t scalarBytes() const {
    switch (scaleType()) {
      case HIP_R_16F: return 2;
      case HIP_R_64F:
      case HIP_C_32F: return 8;
      case HIP_C_64F: return 16;
      default: return 4;
    }
  }

  hipblasStatus_t checkScalars() const {
    if (!convertsScalars()) return HIPBLAS_STATUS_SUCCESS;
    if (hasAlphaVector()) return refuse("a vector alpha of another type than the sums");
    if (nativeScaleType(settings_) == HIP_R_32I && epilogueHasData()) return refuse("a float bias for integer sums");
    return HIPBLAS_STATUS_SUCCESS;
  }

  // A row-major matrix is its own transpose in column-major order. So for a row-major D, D' = B' A' is computed.
  hipblasStatus_t restateInColumns() {
    swapsFactors = isRowMajor(shapes_[D]);
    if (isRowMajor(shapes_[C]) != swapsFactors) return refuse("C and D in different orders");
    if (swapsFactors && (epilogueHasData() || hasAlphaVector()))
      return refuse("a vector for the rows of a row-major D");
    for (const Matrix factor : {A, B}) {
      if (isRowMajor(shapes_[factor]) == swapsFactors) continue;
      const int id = factor == A ? HIPBLASLT_MATMUL_DESC_TRANSA : HIPBLASLT_MATMUL_DESC_TRANSB;
      const uint64_t type = shapes_[factor].get(HIPBLASLT_MATRIX_LAYOUT_TYPE);
      if (settings_.get(id) == HIPBLAS_OP_C && (type == HIP_C_32F || type == HIP_C_64F)) {
        return refuse("a conjugated factor in another order than D");
      }
      settings_.set(id, settings_.get(id, HIPBLAS_OP_N) == HIPBLAS_OP_N ? HIPBLAS_OP_T : HIPBLAS_OP_N);
    }
    for (Attributes& shape : shapes_) {
      if (isRowMajor(shape)) shape.swap(HIPBLASLT_MATRIX_LAYOUT_ROWS, HIPBLASLT_MATRIX_LAYOUT_COLS);
    }
    if (!swapsFactors) return HIPBLAS_STATUS_SUCCESS;
    std::swap(shapes_[A], shapes_[B]);
    settings_.swap(HIPBLASLT_MATMUL_DESC_TRANSA, HIPBLASLT_MATMUL_DESC_TRANSB);
    settings_.swap(HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER, HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER);
#if HIPBLASLT_VERSION_MAJOR >= 1
    settings_.swap(HIPBLASLT_MATMUL_DESC_A_SCALE_MODE, HIPBLASLT_MATMUL_DESC_B_SCALE_MODE);
#endif
    return HIPBLAS_STATUS_SUCCESS;
  }

  hipblasStatus_t createDescriptors() {
    ownsDescriptors_ = true;
    operation = nullptr;
    for (hipblasLtMatrixLayout_t& layout : layouts) layout = nullptr;
    hipblasStatus_t result = createOperation(&operation, settings_);
    for (int id = 0; id < hipshiftBlasLtComputeType && result == HIPBLAS_STATUS_SUCCESS; ++id) {
      if (!settings_.has(id)) continue;
      result = hipblasLtMatmulDescSetAttribute(operation, static_cast<hipblasLtMatmulDescAttributes_t>(id),
                                               settings_.data(id), settings_.size(id));
    }
    for (const Matrix matrix : {A, B, C, D}) {
      if (result == HIPBLAS_STATUS_SUCCESS) result = createLayout(&layouts[matrix], shapes_[matrix]);
    }
    return result;
  }

  static hipblasStatus_t createLayout(hipblasLtMatrixLayout_t* layout, const Attributes& shape) {
    hipblasStatus_t result =
        hipblasLtMatrixLayoutCreate(layout, static_cast<hipDataType>(shape.get(HIPBLASLT_MATRIX_LAYOUT_TYPE)),
                                    shape.get(HIPBLASLT_MATRIX_LAYOUT_ROWS), shape.get(HIPBLASLT_MATRIX_LAYOUT_COLS),
                                    static_cast<int64_t>(shape.get(HIPBLASLT_MATRIX_LAYOUT_LD)));
    for (const auto id : {HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET}) {
      if (result != HIPBLAS_STATUS_SUCCESS || !shape.has(id)) continue;
      result = hipblasLtMatrixLayoutSetAttribute(*layout, id, shape.data(id), shape.size(id));
    }
    return result;
  }

  Attributes settings_;
  Attributes shapes_[4];
  bool scalarsOnDevice_ = false;
  bool ownsDescriptors_ = false;
};

// hipBLASLt takes the type and the batch stride of all three matrices from A.
inline hipblasStatus_t checkTransform(hipblasLtMatrixLayout_t input, hipblasLtMatrixLayout_t output) {
  Attributes from, to;
  if (!Records::all().find(input, from) || !Records::all().find(output, to)) return HIPBLAS_STATUS_SUCCESS;
  const auto differIn = [&](int id) { return from.get(id) != to.get(id); };
  if (differIn(HIPBLASLT_MATRIX_LAYOUT_TYPE)) return refuse("a transform between different types");
  if (to.get(HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT) > 1 && differIn(HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET)) {
    return refuse("a transform between batches with different strides");
  }
  return HIPBLAS_STATUS_SUCCESS;
}

}  // namespace blaslt
}  // namespace hipshift

inline hipblasStatus_t hipshiftBlasLtMatmulAlgoGetHeuristic(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t operation,
                                                            hipblasLtMatrixLayout_t a, hipblasLtMatrixLayout_t b,
                                                            hipblasLtMatrixLayout_t c, hipblasLtMatrixLayout_t d,
                                                            hipblasLtMatmulPreference_t preference, int wanted,
                                                            hipblasLtMatmulHeuristicResult_t* results, int* found) {
  const hipshift::blaslt::Product product(operation, a, b, c, d);
  if (found) *found = 0;
  if (product.status != HIPBLAS_STATUS_SUCCESS) return product.status;
  const hipblasLtMatrixLayout_t* layouts = product.layouts;
  return hipblasLtMatmulAlgoGetHeuristic(hipshift::blaslt::Records::all().handleFor(handle), product.operation,
                                         layouts[0], layouts[1], layouts[2], layouts[3], preference, wanted, results,
                                         found);
}

inline hipblasStatus_t hipshiftBlasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t operation,
                                            const void* alpha, const void* a, hipblasLtMatrixLayout_t layoutA,
                                            const void* b, hipblasLtMatrixLayout_t layoutB, const void* beta,
                                            const void* c, hipblasLtMatrixLayout_t layoutC, void* d,
                                            hipblasLtMatrixLayout_t layoutD, const hipblasLtMatmulAlgo_t* algorithm,
                                            void* workspace, size_t workspaceBytes, hipStream_t stream) {
  // cuBLASLt needs no C when beta is 0.
  if (!c) c = d, layoutC = layoutD;
  const hipshift::blaslt::Product product(operation, layoutA, layoutB, layoutC, layoutD);
  hipshift::blaslt::Scalar alphaCopy, betaCopy;
  hipblasStatus_t status = product.status;
  if (status == HIPBLAS_STATUS_SUCCESS) status = product.restate(alpha, alphaCopy, stream);
  if (status == HIPBLAS_STATUS_SUCCESS) status = product.restate(beta, betaCopy, stream);
  if (status != HIPBLAS_STATUS_SUCCESS) return status;
  if (product.swapsFactors) std::swap(a, b);
  const hipblasLtMatrixLayout_t* layouts = product.layouts;
  return hipblasLtMatmul(hipshift::blaslt::Records::all().handleFor(handle), product.operation, alpha, a, layouts[0], b,
                         layouts[1], beta, c, layouts[2], d, layouts[3], algorithm, workspace, workspaceBytes, stream);
}

inline hipblasStatus_t hipshiftBlasLtMatrixTransform(hipblasLtHandle_t handle, hipblasLtMatrixTransformDesc_t transform,
                                                     const void* alpha, const void* a, hipblasLtMatrixLayout_t layoutA,
                                                     const void* beta, const void* b, hipblasLtMatrixLayout_t layoutB,
                                                     void* c, hipblasLtMatrixLayout_t layoutC, hipStream_t stream) {
  hipblasStatus_t status = transform ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
  if (status == HIPBLAS_STATUS_SUCCESS && a) status = hipshift::blaslt::checkTransform(layoutA, layoutC);
  if (status == HIPBLAS_STATUS_SUCCESS && b) status = hipshift::blaslt::checkTransform(layoutB, layoutC);
  if (status != HIPBLAS_STATUS_SUCCESS) return status;
  // hipBLASLt transforms only real numbers, and takes their conjugate transpose for no transpose at all.
  hipblasLtMatrixTransformDescOpaque_t restated = *transform;
  for (const auto id : {HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSB}) {
    int32_t operation = HIPBLAS_OP_N;
    size_t written = 0;
    hipblasLtMatrixTransformDescGetAttribute(&restated, id, &operation, sizeof operation, &written);
    if (operation != HIPBLAS_OP_C) continue;
    operation = HIPBLAS_OP_T;
    hipblasLtMatrixTransformDescSetAttribute(&restated, id, &operation, sizeof operation);
  }
  return hipblasLtMatrixTransform(hipshift::blaslt::Records::all().handleFor(handle), &restated, alpha, a, layoutA,
                                  beta, b, layoutB, c, layoutC, stream);
}
