// The little of MIOpen that dnn.cpp needs. As in MIOpen's source, alpha has the type of the tensor that it scales.
#include <miopen/miopen.h>

#include <algorithm>

namespace model {

struct Tensor : miopenTensorDescriptor {
  miopenDataType_t type;
  int lengths[4], strides[4];
};

inline Tensor& of(miopenTensorDescriptor_t descriptor) { return *static_cast<Tensor*>(descriptor); }

}  // namespace model

miopenStatus_t miopenCreate(miopenHandle_t*) { return miopenStatusSuccess; }

miopenStatus_t miopenCreateTensorDescriptor(miopenTensorDescriptor_t* descriptor) {
  *descriptor = new model::Tensor;
  return miopenStatusSuccess;
}

miopenStatus_t miopenSet4dTensorDescriptorEx(miopenTensorDescriptor_t descriptor, miopenDataType_t type, int n, int c,
                                             int h, int w, int nStride, int cStride, int hStride, int wStride) {
  model::of(descriptor) = {{}, type, {n, c, h, w}, {nStride, cStride, hStride, wStride}};
  return miopenStatusSuccess;
}

miopenStatus_t miopenGetTensorDescriptorSize(miopenTensorDescriptor_t, int* rank) {
  return *rank = 4, miopenStatusSuccess;
}

miopenStatus_t miopenGetTensorDescriptor(miopenTensorDescriptor_t descriptor, miopenDataType_t* type, int* lengths,
                                         int* strides) {
  *type = model::of(descriptor).type;
  std::copy_n(model::of(descriptor).lengths, 4, lengths);
  std::copy_n(model::of(descriptor).strides, 4, strides);
  return miopenStatusSuccess;
}

// Only the type.
miopenStatus_t miopenGet4dTensorDescriptor(miopenTensorDescriptor_t descriptor, miopenDataType_t* type, int*, int*,
                                           int*, int*, int*, int*, int*, int*) {
  return *type = model::of(descriptor).type, miopenStatusSuccess;
}

// Only the first element of a tensor of halves.
miopenStatus_t miopenScaleTensor(miopenHandle_t, miopenTensorDescriptor_t, void* data, const void* alpha) {
  *static_cast<_Float16*>(data) *= *static_cast<const _Float16*>(alpha);
  return miopenStatusSuccess;
}

// Computes nothing.
miopenStatus_t miopenSoftmaxForward_V2(miopenHandle_t, const void*, miopenTensorDescriptor_t, const void*, const void*,
                                       miopenTensorDescriptor_t, void*, miopenSoftmaxAlgorithm_t algorithm,
                                       miopenSoftmaxMode_t mode) {
  return algorithm == MIOPEN_SOFTMAX_ACCURATE && mode == MIOPEN_SOFTMAX_MODE_CHANNEL ? miopenStatusSuccess
                                                                                     : miopenStatusBadParm;
}
