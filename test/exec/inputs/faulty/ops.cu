// Right and wrong ways to double a tensor. An argument plants each fault.
#include <ATen/core/Tensor.h>
#include <ATen/cuda/CUDAContextLight.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

__global__ void twice(const float* in, float* out, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = FACTOR * in[i];  // the line in the reports
}

__global__ void spin(volatile float* counter) {
  for (long long round = 0; round < 1000000; ++round) counter[blockIdx.x] = round;
}

// The CPU needs a function of libgcc for this.
__global__ void narrow(const double* in, _Float16* out) { *out = *in; }

static at::Tensor run(const at::Tensor& in, int64_t extra, bool onDefaultStream) {
  at::Tensor out = in.new_empty(in.sizes(), in.options().device(at::kCUDA));
  cudaStream_t stream = onDefaultStream ? nullptr : c10::cuda::getCurrentCUDAStream().stream();
  twice<<<in.numel() / 64 + 1, 64, 0, stream>>>(in.data_ptr<float>(), out.data_ptr<float>(), in.numel() + extra);
  return out;
}

static at::Tensor square(const at::Tensor& in) {
  at::Tensor out = in.new_empty(in.sizes());
  const int n = in.size(0);
  const float one = 1, zero = 0;
  cublasSgemm(at::cuda::getCurrentCUDABlasHandle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, in.data_ptr<float>(), n,
              in.data_ptr<float>(), n, &zero, out.data_ptr<float>(), n);
  return out;
}

TORCH_LIBRARY(faulty, library) {
  library.def("twice", run);
  library.def("square", square);
  library.def("first_on_host", [](const at::Tensor& in) { return double(*in.data_ptr<float>()); });
  library.def("slow", [](const at::Tensor& in) { spin<<<in.numel(), 1>>>(in.data_ptr<float>()); });
  library.def("narrow", [](const at::Tensor& in) { narrow<<<1, 1>>>(in.data_ptr<double>(), (_Float16*)in.data_ptr()); });
  library.def("close_handle", [] { return int64_t(cudaIpcCloseMemHandle(nullptr)); });
  library.def("cpu_only(Tensor x) -> Tensor");
}

TORCH_LIBRARY_IMPL(faulty, CPU, library) {
  library.impl("cpu_only", [](const at::Tensor& in) { return in; });
}
