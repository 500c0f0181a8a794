// cuBLASLt's handles and descriptors. They are hipBLASLt's own objects, so AMD branches can share them. What the
// program sets in one is also recorded here, since hipBLASLt gives few attributes back and lacks some.
#pragma once

#include <hipshift/libraries/blas_compute_types.h>
#include <hipshift/libraries/blaslt.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

// Attributes that hipBLASLt lacks, with numbers that are free in its enumerations.
#define hipshiftBlasLtComputeType ((hipblasLtMatmulDescAttributes_t)124)
#define hipshiftBlasLtScaleType ((hipblasLtMatmulDescAttributes_t)125)
#define hipshiftBlasLtFastAccum ((hipblasLtMatmulDescAttributes_t)126)
#define hipshiftBlasLtSmCountTarget ((hipblasLtMatmulDescAttributes_t)127)
// Stands for each preference that only narrows the choice among NVIDIA's kernels.
#define hipshiftBlasLtUnusedPreference ((hipblasLtMatmulPreferenceAttributes_t)3)

namespace hipshift {
namespace blaslt {

// The attributes of one descriptor, by their numbers. None is wider than eight bytes.
class Attributes {
 public:
  static constexpr int kCount = 128;

  bool has(int id) const { return id >= 0 && id < kCount && sizes_[id] != 0; }
  const void* data(int id) const { return &values_[id]; }
  size_t size(int id) const { return sizes_[id]; }
  uint64_t get(int id, uint64_t otherwise = 0) const { return has(id) ? values_[id] : otherwise; }

  bool set(int id, const void* value, size_t size) {
    if (id < 0 || id >= kCount || !value || size == 0 || size > sizeof *values_) return false;
    values_[id] = 0;
    std::memcpy(&values_[id], value, size);
    sizes_[id] = static_cast<uint8_t>(size);
    return true;
  }

  template <class Value>
  void set(int id, Value value) {
    set(id, &value, sizeof value);
  }

  void swap(int first, int second) {
    std::swap(values_[first], values_[second]);
    std::swap(sizes_[first], sizes_[second]);
  }

  bool typesChanged = false;  // since hipBLASLt's descriptor was made, which is when it takes them

 private:
  uint64_t values_[kCount] = {};
  uint8_t sizes_[kCount] = {};
};

// Visible outside a shared library, so that all parts of a program have the same one.
class __attribute__((visibility("default"))) Records {
 public:
  static Records& all() {
    static Records& records = *new Records;  // never destroyed: the program's own static objects may hold descriptors
    return records;
  }

  void add(const void* object, const Attributes& attributes) {
    const std::lock_guard<std::mutex> lock(mutex_);
    objects_[object] = attributes;
  }

  void remove(const void* object) {
    const std::lock_guard<std::mutex> lock(mutex_);
    objects_.erase(object);
  }

  // False for an object that hipBLASLt's own function made.
  bool find(const void* object, Attributes& attributes) {
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto found = objects_.find(object);
    if (found != objects_.end()) attributes = found->second;
    return found != objects_.end();
  }

  // cuBLASLt also takes a cuBLAS handle, which hipBLASLt would misread. Each handle that cublasLtCreate did not make
  // gets a stand-in, which lasts as long as the program.
  hipblasLtHandle_t handleFor(hipblasLtHandle_t given) {
    const std::lock_guard<std::mutex> lock(mutex_);
    int device = 0;
    if (!given || objects_.count(given) != 0) return given;
    if (hipGetDevice(&device) != hipSuccess) return nullptr;
    hipblasLtHandle_t& standIn = standIns_[std::make_pair(given, device)];
    if (!standIn && hipblasLtCreate(&standIn) != HIPBLAS_STATUS_SUCCESS) standIn = nullptr;
    return standIn;
  }

 private:
  std::mutex mutex_;
  std::map<const void*, Attributes> objects_;
  std::map<std::pair<const void*, int>, hipblasLtHandle_t> standIns_;
};

// hipBLASLt adds no halves, and has the fast types only on some GPUs. Its plain types are at least as exact.
inline hipblasComputeType_t nativeComputeType(uint64_t type) {
  const hipblasComputeType_t plain = hipshiftBlasComputeType(static_cast<hipblasComputeType_t>(type));
  return plain == HIPBLAS_COMPUTE_16F ? HIPBLAS_COMPUTE_32F : plain;
}

// hipBLASLt reads alpha and beta as numbers of its compute type, whatever the scale type says.
inline hipDataType nativeScaleType(const Attributes& operation) {
  if (nativeComputeType(operation.get(hipshiftBlasLtComputeType)) == HIPBLAS_COMPUTE_32I) return HIP_R_32I;
  const auto type = static_cast<hipDataType>(operation.get(hipshiftBlasLtScaleType));
  return type == HIP_R_16F ? HIP_R_32F : type;
}

inline hipblasStatus_t createOperation(hipblasLtMatmulDesc_t* created, const Attributes& operation) {
  return hipblasLtMatmulDescCreate(created, nativeComputeType(operation.get(hipshiftBlasLtComputeType)),
                                   nativeScaleType(operation));
}

inline hipblasStatus_t record(const void* descriptor, int id, const void* value, size_t size) {
  Attributes attributes;
  if (!Records::all().find(descriptor, attributes)) return HIPBLAS_STATUS_NOT_SUPPORTED;
  const uint64_t before = attributes.get(id);
  if (!attributes.set(id, value, size)) return HIPBLAS_STATUS_INVALID_VALUE;
  if (id == hipshiftBlasLtComputeType || id == hipshiftBlasLtScaleType) {
    attributes.typesChanged |= attributes.get(id) != before;
  }
  Records::all().add(descriptor, attributes);
  return HIPBLAS_STATUS_SUCCESS;
}

// Asks `native` for what was never set.
template <class Descriptor, class Id, class Native>
hipblasStatus_t answer(Descriptor descriptor, Id id, void* value, size_t size, size_t* written, Native native) {
  Attributes attributes;
  if (!Records::all().find(descriptor, attributes) || !attributes.has(id)) {
    return native(descriptor, id, value, size, written);
  }
  if (written) *written = attributes.size(id);
  if (size == 0) return written ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
  if (!value || size < attributes.size(id)) return HIPBLAS_STATUS_INVALID_VALUE;
  std::memcpy(value, attributes.data(id), attributes.size(id));
  return HIPBLAS_STATUS_SUCCESS;
}

}  // namespace blaslt
}  // namespace hipshift

inline hipblasStatus_t hipshiftBlasLtCreate(hipblasLtHandle_t* handle) {
  const hipblasStatus_t status = hipblasLtCreate(handle);
  if (status == HIPBLAS_STATUS_SUCCESS) hipshift::blaslt::Records::all().add(*handle, {});
  return status;
}

inline hipblasStatus_t hipshiftBlasLtDestroy(hipblasLtHandle_t handle) {
  hipshift::blaslt::Records::all().remove(handle);
  return hipblasLtDestroy(handle);
}

inline hipblasStatus_t hipshiftBlasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t* layout, hipDataType type,
                                                        uint64_t rows, uint64_t columns, int64_t leadingDimension) {
  const hipblasStatus_t status = hipblasLtMatrixLayoutCreate(layout, type, rows, columns, leadingDimension);
  if (status != HIPBLAS_STATUS_SUCCESS) return status;
  hipshift::blaslt::Attributes attributes;
  attributes.set(HIPBLASLT_MATRIX_LAYOUT_TYPE, type);
  attributes.set(HIPBLASLT_MATRIX_LAYOUT_ORDER, HIPBLASLT_ORDER_COL);
  attributes.set(HIPBLASLT_MATRIX_LAYOUT_ROWS, rows);
  attributes.set(HIPBLASLT_MATRIX_LAYOUT_COLS, columns);
  attributes.set(HIPBLASLT_MATRIX_LAYOUT_LD, leadingDimension);
  hipshift::blaslt::Records::all().add(*layout, attributes);
  return status;
}

inline hipblasStatus_t hipshiftBlasLtMatrixLayoutDestroy(hipblasLtMatrixLayout_t layout) {
  hipshift::blaslt::Records::all().remove(layout);
  return layout ? hipblasLtMatrixLayoutDestroy(layout) : HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t hipshiftBlasLtMatrixLayoutSetAttribute(hipblasLtMatrixLayout_t layout,
                                                              hipblasLtMatrixLayoutAttribute_t id, const void* value,
                                                              size_t size) {
  const hipblasStatus_t status = hipblasLtMatrixLayoutSetAttribute(layout, id, value, size);
  if (status == HIPBLAS_STATUS_SUCCESS) hipshift::blaslt::record(layout, id, value, size);
  return status;
}

inline hipblasStatus_t hipshiftBlasLtMatrixLayoutGetAttribute(hipblasLtMatrixLayout_t layout,
                                                              hipblasLtMatrixLayoutAttribute_t id, void* value,
                                                              size_t size, size_t* written) {
  return hipshift::blaslt::answer(layout, id, value, size, written, hipblasLtMatrixLayoutGetAttribute);
}

inline hipblasStatus_t hipshiftBlasLtMatmulDescCreate(hipblasLtMatmulDesc_t* operation, hipblasComputeType_t compute,
                                                      hipDataType scale) {
  hipshift::blaslt::Attributes attributes;
  attributes.set(hipshiftBlasLtComputeType, compute);
  attributes.set(hipshiftBlasLtScaleType, scale);
  attributes.set(hipshiftBlasLtFastAccum, int8_t{0});
  attributes.set(hipshiftBlasLtSmCountTarget, int32_t{0});
  const hipblasStatus_t status = hipshift::blaslt::createOperation(operation, attributes);
  if (status == HIPBLAS_STATUS_SUCCESS) hipshift::blaslt::Records::all().add(*operation, attributes);
  return status;
}

inline hipblasStatus_t hipshiftBlasLtMatmulDescDestroy(hipblasLtMatmulDesc_t operation) {
  hipshift::blaslt::Records::all().remove(operation);
  return operation ? hipblasLtMatmulDescDestroy(operation) : HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t hipshiftBlasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t operation,
                                                            hipblasLtMatmulDescAttributes_t id, const void* value,
                                                            size_t size) {
  if (id >= hipshiftBlasLtComputeType) return hipshift::blaslt::record(operation, id, value, size);
  const hipblasStatus_t status = hipblasLtMatmulDescSetAttribute(operation, id, value, size);
  if (status == HIPBLAS_STATUS_SUCCESS) hipshift::blaslt::record(operation, id, value, size);
  return status;
}

inline hipblasStatus_t hipshiftBlasLtMatmulDescGetAttribute(hipblasLtMatmulDesc_t operation,
                                                            hipblasLtMatmulDescAttributes_t id, void* value,
                                                            size_t size, size_t* written) {
  return hipshift::blaslt::answer(operation, id, value, size, written, hipblasLtMatmulDescGetAttribute);
}

inline hipblasStatus_t hipshiftBlasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t preference,
                                                                  hipblasLtMatmulPreferenceAttributes_t id,
                                                                  const void* value, size_t size) {
  if (id == hipshiftBlasLtUnusedPreference) return HIPBLAS_STATUS_SUCCESS;
  return hipblasLtMatmulPreferenceSetAttribute(preference, id, value, size);
}
