// Runtime calls in the forms that CUDA accepts and HIP does not. The expectations follow CUDA's documentation.
#include <cuComplex.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <math.h>
#include <nvtx3/nvToolsExt.h>

#include <nvtx3/nvtx3.hpp>

#include "check.h"

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__) || !defined(CU_COMPLEX_H_) || defined(CUBLAS_API_H_)
#error An include guard has lost its meaning
#endif

__device__ int table[2];
__device__ int scalar;

template <class T, int kStep>
__global__ void add(T* values, double amount) {
  cudaGridDependencySynchronize();
  values[threadIdx.x] += amount * kStep;
}

void CUDART_CB onHost(void* flag) { *static_cast<int*>(flag) = 1; }

const char* describe(cudaError_t error) {
  switch (error) {
    case cudaErrorMisalignedAddress: return "misaligned";
    case cudaErrorExternalDevice: return "external";
    case cudaErrorInvalidTexture: return "texture";
    case cudaErrorInvalidChannelDescriptor: return "channel";
    default: return "other";
  }
}

void typedKernels(int* values) {
  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, add<int, 1>));
  EXPECT(attributes.maxThreadsPerBlock >= 2);
  OK(cudaFuncSetCacheConfig(add<int, 1>, cudaFuncCachePreferShared));
  OK(cudaFuncSetAttribute(&add<int, 1>, cudaFuncAttributePreferredSharedMemoryCarveout,
                          cudaSharedmemCarveoutMaxShared));
  int grid = 0, block = 0;
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, add<int, 1>, 0, 128U));
  EXPECT(block > 0 && block <= 128);

  double amount = 1;
  void* arguments[] = {&values, &amount};
  OK(cudaLaunchKernel(add<int, 1>, 1, 2, arguments));
  OK(cudaLaunchCooperativeKernel(add<int, 10>, 1, 2, arguments));

  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attribute.val.programmaticStreamSerializationAllowed = 1;
  cudaLaunchConfig_t config = {1, 1, 0, nullptr, &attribute, 1};
  OK(cudaLaunchKernelEx(&config, add<int, 100>, values, 3));  // the int must become a double
  OK(cudaDeviceSynchronize());
  EXPECT(values[0] == 311 && values[1] == 11);
}

void memory(int* managed) {
  const int in[2] = {5, 6};
  int out[2] = {};
  OK(cudaMemcpyToSymbolAsync(table, in, sizeof in));
  OK(cudaMemcpyToSymbolAsync(scalar, &in[1], sizeof(int), 0));
  OK(cudaMemcpyFromSymbolAsync(&out[0], table, sizeof(int), sizeof(int)));
  OK(cudaMemcpyFromSymbolAsync(&out[1], scalar, sizeof(int)));
  OK(cudaDeviceSynchronize());
  EXPECT(out[0] == 6 && out[1] == 6);
  OK(cudaMemcpyToSymbol(scalar, &in[0], sizeof(int), 0, cudaMemcpyDefault));
  OK(cudaMemcpyToSymbolAsync(table, managed, sizeof(int), 0, cudaMemcpyDefault));
  OK(cudaMemcpyFromSymbolAsync(&out[0], scalar, sizeof(int), 0, cudaMemcpyDefault, nullptr));
  OK(cudaMemcpyFromSymbol(&out[1], table, sizeof(int), 0, cudaMemcpyDefault));
  EXPECT(out[0] == 5 && out[1] == *managed);

  // ROCm makes pinned memory coherent if it is mapped.
  int* pinned[2] = {};
  OK(cudaHostAlloc(&pinned[0], sizeof(int), cudaHostAllocPortable));
  OK(cudaMallocHost(&pinned[1], sizeof(int), cudaHostAllocWriteCombined));
  for (int* each : pinned) {
    unsigned flags = 0;
    OK(cudaHostGetFlags(&flags, each));
    EXPECT(flags & cudaHostAllocMapped);
  }

  float *host = nullptr, *device = nullptr;
  OK(cudaHostAlloc(&host, sizeof(float), cudaHostAllocMapped));
  OK(cudaHostGetDevicePointer(&device, host, 0));
  *host = 1;
  add<float, 2><<<1, 1>>>(device, 0.25);
  OK(cudaDeviceSynchronize());
  EXPECT(*host == 1.5f);
  OK(cudaFreeHost(host));

  OK(cudaMemAdvise(managed, sizeof(int), cudaMemAdviseSetPreferredLocation, {cudaMemLocationTypeDevice, 0}));
  OK(cudaMemPrefetchAsync(managed, sizeof(int), {cudaMemLocationTypeHost, 0}, 0));
}

void hints() {
  NVTX3_FUNC_RANGE();
  nvtx3::scoped_range scope{"hints"};
  OK(cudaProfilerStart());
  OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 20));
  OK(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 0));
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  cudaStreamAttrValue window = {};
  OK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &window));
  cudaEvent_t event;
  OK(cudaEventCreate(&event, cudaEventDisableTiming));
  OK(cudaProfilerStop());
  OK(cudaGetLastError());

  nvtxEventAttributes_t range = {};
  range.version = NVTX_VERSION;
  range.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  range.messageType = NVTX_MESSAGE_TYPE_ASCII;
  range.message.ascii = "outer";
  nvtxRangePushEx(&range);
  nvtxRangeEnd(nvtxRangeStartA("inner"));
  EXPECT(nvtxRangePop() < 0);  // no profiler is attached
}

void complexRange() {
  EXPECT(fabsf(cuCabsf(make_cuComplex(3e30f, 4e30f)) / 5e30f - 1) < 1e-6f);
  EXPECT(fabs(cuCabs(make_cuDoubleComplex(3e-200, 4e-200)) / 5e-200 - 1) < 1e-14);
  const cuComplex quotient = cuCdivf(make_cuComplex(-5e30f, 10e30f), make_cuComplex(3e30f, 4e30f));
  EXPECT(fabsf(quotient.x - 1) < 1e-6f && fabsf(quotient.y - 2) < 1e-6f);
}

int main() {
  int* values = nullptr;
  OK(cudaMallocManaged(&values, 2 * sizeof(int)));
  values[0] = values[1] = 0;
  typedKernels(values);
  memory(values);
  hints();
  complexRange();
  EXPECT(describe(cudaErrorExternalDevice)[0] == 'e');
  puts("done");
}
