// hipBLASLt's product on the CPU, with the habits that its source shows: it takes only its own handles, ignores the
// order of a layout, reads alpha as a vector in every pointer mode but the host's, reads scalars as floats, and needs a
// C.
#include <hipshift/libraries/blaslt.h>

#include <cstring>
#include <map>

namespace model {

using Attributes = std::map<int, int64_t>;
inline int ownHandle, blasHandle;

inline Attributes& of(void* descriptor) { return *static_cast<Attributes*>(descriptor); }

template <class Descriptor>
hipblasStatus_t create(Descriptor* descriptor, Attributes attributes) {
  *descriptor = reinterpret_cast<Descriptor>(new Attributes(attributes));
  return HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t destroy(void* descriptor) {
  delete &of(descriptor);
  return HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t set(void* descriptor, int id, int limit, const void* value, size_t size) {
  if (id >= limit) return HIPBLAS_STATUS_INVALID_VALUE;
  std::memcpy(&(of(descriptor)[id] = 0), value, size);
  return HIPBLAS_STATUS_SUCCESS;
}

struct Matrix {
  const void* data;
  Attributes& layout;
  bool transposed = false;

  bool isHalf() const { return layout[HIPBLASLT_MATRIX_LAYOUT_TYPE] == HIP_R_16F; }
  int64_t place(int batch, int row, int column) const {
    if (transposed) std::swap(row, column);
    return batch * layout[HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] + column * layout[HIPBLASLT_MATRIX_LAYOUT_LD] +
           row;
  }
  float at(int batch, int row, int column) const {
    const int64_t index = place(batch, row, column);
    return isHalf() ? float(static_cast<const __half*>(data)[index]) : static_cast<const float*>(data)[index];
  }
};

}  // namespace model

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle) { return *handle = &model::blasHandle, HIPBLAS_STATUS_SUCCESS; }
hipblasStatus_t hipblasLtCreate(hipblasLtHandle_t* handle) {
  return *handle = &model::ownHandle, HIPBLAS_STATUS_SUCCESS;
}
hipblasStatus_t hipblasLtDestroy(hipblasLtHandle_t) { return HIPBLAS_STATUS_SUCCESS; }

hipblasStatus_t hipblasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t* layout, hipDataType type, uint64_t rows,
                                            uint64_t columns, int64_t leading) {
  return model::create(layout, {{HIPBLASLT_MATRIX_LAYOUT_TYPE, type},
                                {HIPBLASLT_MATRIX_LAYOUT_ROWS, rows},
                                {HIPBLASLT_MATRIX_LAYOUT_COLS, columns},
                                {HIPBLASLT_MATRIX_LAYOUT_LD, leading},
                                {HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1}});
}
hipblasStatus_t hipblasLtMatrixLayoutDestroy(hipblasLtMatrixLayout_t layout) { return model::destroy(layout); }
hipblasStatus_t hipblasLtMatrixLayoutSetAttribute(hipblasLtMatrixLayout_t layout, hipblasLtMatrixLayoutAttribute_t id,
                                                  const void* value, size_t size) {
  return model::set(layout, id, HIPBLASLT_MATRIX_LAYOUT_LD + 1, value, size);
}
hipblasStatus_t hipblasLtMatrixLayoutGetAttribute(hipblasLtMatrixLayout_t, hipblasLtMatrixLayoutAttribute_t, void*,
                                                  size_t, size_t*) {
  return HIPBLAS_STATUS_INVALID_VALUE;
}

hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t* operation, hipblasComputeType_t compute, hipDataType) {
  if (compute != HIPBLAS_COMPUTE_32F) return HIPBLAS_STATUS_INVALID_VALUE;
  return model::create(operation,
                       {{HIPBLASLT_MATMUL_DESC_TRANSA, HIPBLAS_OP_N}, {HIPBLASLT_MATMUL_DESC_TRANSB, HIPBLAS_OP_N}});
}
hipblasStatus_t hipblasLtMatmulDescDestroy(hipblasLtMatmulDesc_t operation) { return model::destroy(operation); }
hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t operation, hipblasLtMatmulDescAttributes_t id,
                                                const void* value, size_t size) {
  return model::set(operation, id, HIPBLASLT_MATMUL_DESC_MAX, value, size);
}

hipblasStatus_t hipblasLtMatmulPreferenceCreate(hipblasLtMatmulPreference_t* preference) {
  return model::create(preference, {});
}
hipblasStatus_t hipblasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t preference,
                                                      hipblasLtMatmulPreferenceAttributes_t id, const void* value,
                                                      size_t size) {
  return model::set(preference, id, HIPBLASLT_MATMUL_PREF_MAX, value, size);
}

hipblasStatus_t hipblasLtMatmulAlgoGetHeuristic(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t,
                                                hipblasLtMatrixLayout_t, hipblasLtMatrixLayout_t,
                                                hipblasLtMatrixLayout_t, hipblasLtMatrixLayout_t,
                                                hipblasLtMatmulPreference_t, int, hipblasLtMatmulHeuristicResult_t*,
                                                int* found) {
  *found = handle == &model::ownHandle;
  return *found ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

hipblasStatus_t hipblasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t operation, const void* alpha,
                                const void* dataA, hipblasLtMatrixLayout_t layoutA, const void* dataB,
                                hipblasLtMatrixLayout_t layoutB, const void* beta, const void* dataC,
                                hipblasLtMatrixLayout_t layoutC, void* dataD, hipblasLtMatrixLayout_t layoutD,
                                const hipblasLtMatmulAlgo_t*, void*, size_t, hipStream_t) {
  if (handle != &model::ownHandle || !dataC) return HIPBLAS_STATUS_INVALID_VALUE;
  model::Attributes& settings = model::of(operation);
  const model::Matrix a{dataA, model::of(layoutA), settings[HIPBLASLT_MATMUL_DESC_TRANSA] != HIPBLAS_OP_N};
  const model::Matrix b{dataB, model::of(layoutB), settings[HIPBLASLT_MATMUL_DESC_TRANSB] != HIPBLAS_OP_N};
  const model::Matrix c{dataC, model::of(layoutC)}, d{dataD, model::of(layoutD)};
  const model::Matrix bias{reinterpret_cast<const void*>(settings[HIPBLASLT_MATMUL_DESC_BIAS_POINTER]), d.layout};
  const int64_t depth = a.layout[a.transposed ? HIPBLASLT_MATRIX_LAYOUT_ROWS : HIPBLASLT_MATRIX_LAYOUT_COLS];
  for (int batch = 0; batch < d.layout[HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT]; ++batch) {
    for (int column = 0; column < d.layout[HIPBLASLT_MATRIX_LAYOUT_COLS]; ++column) {
      for (int row = 0; row < d.layout[HIPBLASLT_MATRIX_LAYOUT_ROWS]; ++row) {
        float sum = 0;
        for (int step = 0; step < depth; ++step) sum += a.at(batch, row, step) * b.at(batch, step, column);
        sum *= static_cast<const float*>(alpha)[settings[HIPBLASLT_MATMUL_DESC_POINTER_MODE] != 0 ? row : 0];
        sum += *static_cast<const float*>(beta) * c.at(batch, row, column);
        if (settings[HIPBLASLT_MATMUL_DESC_EPILOGUE] == HIPBLASLT_EPILOGUE_BIAS) sum += bias.at(0, row, 0);
        if (settings[HIPBLASLT_MATMUL_DESC_EPILOGUE] == HIPBLASLT_EPILOGUE_RELU && sum < 0) sum = 0;
        if (d.isHalf()) {
          static_cast<__half*>(dataD)[d.place(batch, row, column)] = __half(sum);
        } else {
          static_cast<float*>(dataD)[d.place(batch, row, column)] = sum;
        }
      }
    }
  }
  return HIPBLAS_STATUS_SUCCESS;
}
