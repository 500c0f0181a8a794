// cuDNN's types of data, and the calls that take one. They keep cuDNN's numbers, since zeroed memory means float there
// and half in MIOpen. Valid C.
#pragma once

#include <miopen/miopen.h>

typedef enum {
  CUDNN_DATA_FLOAT = 0,
  CUDNN_DATA_DOUBLE = 1,
  CUDNN_DATA_HALF = 2,
  CUDNN_DATA_INT8 = 3,
  CUDNN_DATA_INT32 = 4,
  CUDNN_DATA_BFLOAT16 = 9
} cudnnDataType_t;

// False for a number that is none of them.
static inline int hipshiftDnnNativeType(cudnnDataType_t type, miopenDataType_t* native) {
  switch (type) {
    case CUDNN_DATA_FLOAT: *native = miopenFloat; return 1;
    case CUDNN_DATA_DOUBLE: *native = miopenDouble; return 1;
    case CUDNN_DATA_HALF: *native = miopenHalf; return 1;
    case CUDNN_DATA_INT8: *native = miopenInt8; return 1;
    case CUDNN_DATA_INT32: *native = miopenInt32; return 1;
    case CUDNN_DATA_BFLOAT16: *native = miopenBFloat16; return 1;
    default: return 0;
  }
}

static inline miopenStatus_t hipshiftDnnGiveType(miopenDataType_t native, cudnnDataType_t* type) {
  for (int number = CUDNN_DATA_FLOAT; type && number <= CUDNN_DATA_BFLOAT16; ++number) {
    miopenDataType_t other = miopenFloat;
    if (!hipshiftDnnNativeType((cudnnDataType_t)number, &other) || other != native) continue;
    *type = (cudnnDataType_t)number;
    return miopenStatusSuccess;
  }
  return type ? miopenStatusUnsupportedOp : miopenStatusSuccess;
}

static inline miopenStatus_t hipshiftDnnSetTensor4dDescriptorEx(miopenTensorDescriptor_t descriptor,
                                                                cudnnDataType_t type, int n, int c, int h, int w,
                                                                int nStride, int cStride, int hStride, int wStride) {
  miopenDataType_t native = miopenFloat;
  if (!hipshiftDnnNativeType(type, &native)) return miopenStatusUnsupportedOp;
  return miopenSet4dTensorDescriptorEx(descriptor, native, n, c, h, w, nStride, cStride, hStride, wStride);
}

static inline miopenStatus_t hipshiftDnnSetTensorNdDescriptor(miopenTensorDescriptor_t descriptor, cudnnDataType_t type,
                                                              int rank, const int* lengths, const int* strides) {
  miopenDataType_t native = miopenFloat;
  if (!hipshiftDnnNativeType(type, &native)) return miopenStatusUnsupportedOp;
  return miopenSetTensorDescriptor(descriptor, native, rank, lengths, strides);
}

static inline miopenStatus_t hipshiftDnnGetTensor4dDescriptor(miopenTensorDescriptor_t descriptor,
                                                              cudnnDataType_t* type, int* n, int* c, int* h, int* w,
                                                              int* nStride, int* cStride, int* hStride, int* wStride) {
  miopenDataType_t native = miopenFloat;
  const miopenStatus_t status =
      miopenGet4dTensorDescriptor(descriptor, &native, n, c, h, w, nStride, cStride, hStride, wStride);
  return status == miopenStatusSuccess ? hipshiftDnnGiveType(native, type) : status;
}

static inline miopenStatus_t hipshiftDnnSetReduceTensorDescriptor(miopenReduceTensorDescriptor_t descriptor,
                                                                  miopenReduceTensorOp_t operation,
                                                                  cudnnDataType_t type, miopenNanPropagation_t nans,
                                                                  miopenReduceTensorIndices_t indices,
                                                                  miopenIndicesType_t indexType) {
  miopenDataType_t native = miopenFloat;
  if (!hipshiftDnnNativeType(type, &native)) return miopenStatusUnsupportedOp;
  return miopenSetReduceTensorDescriptor(descriptor, operation, native, nans, indices, indexType);
}

static inline miopenStatus_t hipshiftDnnGetReduceTensorDescriptor(miopenReduceTensorDescriptor_t descriptor,
                                                                  miopenReduceTensorOp_t* operation,
                                                                  cudnnDataType_t* type, miopenNanPropagation_t* nans,
                                                                  miopenReduceTensorIndices_t* indices,
                                                                  miopenIndicesType_t* indexType) {
  miopenDataType_t native = miopenFloat;
  const miopenStatus_t status =
      miopenGetReduceTensorDescriptor(descriptor, operation, &native, nans, indices, indexType);
  return status == miopenStatusSuccess ? hipshiftDnnGiveType(native, type) : status;
}
