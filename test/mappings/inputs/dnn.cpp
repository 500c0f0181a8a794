// cuDNN's calls whose scalars or tensors MIOpen reads otherwise. The expectations outside the AMD branch hold on an
// NVIDIA GPU.
#include <cuda_runtime.h>
#include <cudnn.h>

#include "check.h"

cudnnTensorDescriptor_t tensor(cudnnDataType_t type, int channelStride, int heightStride, int widthStride) {
  cudnnTensorDescriptor_t made;
  OK(cudnnCreateTensorDescriptor(&made));
  OK(cudnnSetTensor4dDescriptorEx(made, type, 1, 2, 2, 2, 8, channelStride, heightStride, widthStride));
  return made;
}

int main() {
  cudnnHandle_t handle;
  OK(cudnnCreate(&handle));
  unsigned short* halves = nullptr;
  OK(cudaMallocManaged(&halves, 64));
  const auto oneTimes = [&](float alpha) {
    halves[0] = 0x3c00;
    const cudnnStatus_t status = cudnnScaleTensor(handle, tensor(CUDNN_DATA_HALF, 4, 2, 1), halves, &alpha);
    OK(cudaDeviceSynchronize());
    return status == CUDNN_STATUS_SUCCESS ? halves[0] : -1;
  };
  EXPECT(oneTimes(2.5F) == 0x4100);
  EXPECT(oneTimes(-1.0F / 3) == 0xb555);
  EXPECT(oneTimes(1.9999F) == 0x4000);
  EXPECT(oneTimes(65504) == 0x7bff);
  EXPECT(oneTimes(0) == 0);

  const double scalars[2] = {};
  const auto softmax = [&](cudnnTensorDescriptor_t shape) {
    return cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_CHANNEL, &scalars[0], shape, halves,
                               &scalars[1], shape, halves);
  };
  OK(softmax(tensor(CUDNN_DATA_FLOAT, 4, 2, 1)));
  static cudnnDataType_t zeroed;
  cudnnDataType_t given = CUDNN_DATA_HALF;
  int unused = 0;
  OK(cudnnGetTensor4dDescriptor(tensor(zeroed, 4, 2, 1), &given, &unused, &unused, &unused, &unused, &unused, &unused,
                                &unused, &unused));
  EXPECT(given == CUDNN_DATA_FLOAT && CUDNN_DATA_HALF == 2);
#ifdef __HIP_PLATFORM_AMD__
  EXPECT(oneTimes(1e-6F) == -1 && oneTimes(65520) == -1);
  EXPECT(softmax(tensor(CUDNN_DATA_DOUBLE, 4, 2, 1)) == CUDNN_STATUS_NOT_SUPPORTED);
  EXPECT(softmax(tensor(CUDNN_DATA_FLOAT, 1, 4, 2)) == CUDNN_STATUS_NOT_SUPPORTED);
#endif
  puts("done");
}
