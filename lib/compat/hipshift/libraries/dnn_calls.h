// cuDNN's functions whose MIOpen counterparts read their scalars or tensors otherwise. Valid C.
#pragma once

#include <hipshift/libraries/refusal.h>
#include <miopen/miopen.h>
#include <stdint.h>
#include <string.h>

#define HIPSHIFT_DNN_MOST_DIMENSIONS 8

typedef struct {
  miopenDataType_t type;
  int rank;
  int lengths[HIPSHIFT_DNN_MOST_DIMENSIONS];
  int strides[HIPSHIFT_DNN_MOST_DIMENSIONS];
} hipshiftDnnTensor;

static inline miopenStatus_t hipshiftDnnRefuse(const char* what) {
  hipshiftSayRefused("MIOpen", what);
  return miopenStatusUnsupportedOp;
}

static inline miopenStatus_t hipshiftDnnDescribe(miopenTensorDescriptor_t descriptor, hipshiftDnnTensor* tensor) {
  const miopenStatus_t status = miopenGetTensorDescriptorSize(descriptor, &tensor->rank);
  if (status != miopenStatusSuccess) return status;
  if (tensor->rank > HIPSHIFT_DNN_MOST_DIMENSIONS) return miopenStatusBadParm;
  return miopenGetTensorDescriptor(descriptor, &tensor->type, tensor->lengths, tensor->strides);
}

// Rounds to the nearest 16-bit number with these many bits of fraction. Fails where that loses more than rounding does.
static inline int hipshiftDnnNarrow(float value, int fractionBits, uint16_t* narrow) {
  const int dropped = 23 - fractionBits;
  const uint32_t exponents = 1U << (15 - fractionBits);
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  uint32_t magnitude = bits & 0x7fffffffU;
  if (magnitude != 0) {
    magnitude = (magnitude + (1U << (dropped - 1)) - 1 + (magnitude >> dropped & 1)) >> dropped;
    magnitude -= (128 - exponents / 2) << fractionBits;
    if (magnitude >> fractionBits == 0 || magnitude >> fractionBits >= exponents - 1) return 0;
  }
  *narrow = (uint16_t)((bits >> 16 & 0x8000U) | magnitude);
  return 1;
}

// cuDNN takes alpha as a float for every type but double. MIOpen reads it as the tensor's type.
static inline miopenStatus_t hipshiftDnnScaleTensor(miopenHandle_t handle, miopenTensorDescriptor_t descriptor,
                                                    void* data, const void* alpha) {
  hipshiftDnnTensor tensor;
  uint16_t narrow = 0;
  const miopenStatus_t status = alpha ? hipshiftDnnDescribe(descriptor, &tensor) : miopenStatusBadParm;
  if (status != miopenStatusSuccess) return status;
  if (tensor.type == miopenFloat || tensor.type == miopenDouble) {
    return miopenScaleTensor(handle, descriptor, data, alpha);
  }
  if (tensor.type != miopenHalf && tensor.type != miopenBFloat16) return hipshiftDnnRefuse("a scaling of integers");
  if (!hipshiftDnnNarrow(*(const float*)alpha, tensor.type == miopenHalf ? 10 : 7, &narrow)) {
    return hipshiftDnnRefuse("a scaling by a factor outside the range of the tensor's type");
  }
  return miopenScaleTensor(handle, descriptor, data, &narrow);
}

// MIOpen's softmax reads doubles as floats, and any dense tensor as NCHW. It also takes the last stride for 1.
static inline miopenStatus_t hipshiftDnnCheckSoftmax(miopenTensorDescriptor_t descriptor) {
  hipshiftDnnTensor tensor;
  const miopenStatus_t status = hipshiftDnnDescribe(descriptor, &tensor);
  if (status != miopenStatusSuccess) return status;
  if (tensor.type != miopenFloat && tensor.type != miopenHalf && tensor.type != miopenBFloat16) {
    return hipshiftDnnRefuse("a softmax of this type");
  }
  if (tensor.rank != 4) return hipshiftDnnRefuse("a softmax of other than four dimensions");
  int64_t inner = 1;
  for (int dimension = 3; dimension >= 0; --dimension) {
    if (tensor.lengths[dimension] == 1) continue;
    if (dimension == 3 ? tensor.strides[3] != 1 : tensor.strides[dimension] < inner) {
      return hipshiftDnnRefuse("a softmax in another order than NCHW");
    }
    inner = (int64_t)tensor.strides[dimension] * tensor.lengths[dimension];
  }
  return miopenStatusSuccess;
}

static inline miopenStatus_t hipshiftDnnSoftmaxForward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm,
                                                       miopenSoftmaxMode_t mode, const void* alpha,
                                                       miopenTensorDescriptor_t xDescriptor, const void* x,
                                                       const void* beta, miopenTensorDescriptor_t yDescriptor,
                                                       void* y) {
  miopenStatus_t status = hipshiftDnnCheckSoftmax(xDescriptor);
  if (status == miopenStatusSuccess) status = hipshiftDnnCheckSoftmax(yDescriptor);
  if (status != miopenStatusSuccess) return status;
  return miopenSoftmaxForward_V2(handle, alpha, xDescriptor, x, beta, yDescriptor, y, algorithm, mode);
}

static inline miopenStatus_t hipshiftDnnSoftmaxBackward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm,
                                                        miopenSoftmaxMode_t mode, const void* alpha,
                                                        miopenTensorDescriptor_t yDescriptor, const void* y,
                                                        miopenTensorDescriptor_t dyDescriptor, const void* dy,
                                                        const void* beta, miopenTensorDescriptor_t dxDescriptor,
                                                        void* dx) {
  miopenStatus_t status = hipshiftDnnCheckSoftmax(yDescriptor);
  if (status == miopenStatusSuccess) status = hipshiftDnnCheckSoftmax(dyDescriptor);
  if (status == miopenStatusSuccess) status = hipshiftDnnCheckSoftmax(dxDescriptor);
  if (status != miopenStatusSuccess) return status;
  return miopenSoftmaxBackward_V2(handle, alpha, yDescriptor, y, dyDescriptor, dy, beta, dxDescriptor, dx, algorithm,
                                  mode);
}
