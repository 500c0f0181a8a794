// The driver API with device addresses as integers. The expectations follow CUDA's documentation.
#include <cuda.h>
#include <stdint.h>

#include <initializer_list>
#include <type_traits>

#include "check.h"

static_assert(std::is_integral<CUdeviceptr>::value, "programs align addresses and use them as keys");
static_assert(std::is_same<decltype(CUDA_ERROR_NOT_INITIALIZED), CUresult>::value && CUDA_ERROR_NOT_INITIALIZED == 3,
              "HIP_ERROR_NOT_INITIALIZED is another enumeration's");

__global__ void report(unsigned* out) {
#ifdef __CUDA_ARCH__
  if (blockIdx.x == 0 && threadIdx.y == 0) out[0] = __CUDA_ARCH__ / 10, out[1] = gridDim.x * 10 + blockDim.y;
#endif
}

void launchWithConfiguration(CUdeviceptr results) {
  CUfunction kernel;
  OK(cudaGetFuncBySymbol(&kernel, reinterpret_cast<const void*>(report)));
  int architecture = 0;
  OK(cuFuncGetAttribute(&architecture, CU_FUNC_ATTRIBUTE_BINARY_VERSION, kernel));
  for (const int isCooperative : {0, 1}) {
    CUlaunchAttribute attribute = {};
    attribute.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
    attribute.value.cooperative = isCooperative;
    const CUlaunchConfig config = {2, 1, 1, 1, 3U + isCooperative, 1, 0, nullptr, &attribute, 1};
    void* arguments[] = {&results};
    int out[2] = {};
    OK(cuLaunchKernelEx(&config, kernel, arguments, nullptr));
    OK(cuMemcpyDtoH(out, results, sizeof out));
    EXPECT(out[0] == architecture && out[1] == 23 + isCooperative);
  }
}

int main() {
  CUdevice device;
  CUcontext context;
  CUctxCreateParams params = {};
  OK(cuInit(0));
  OK(cuDeviceGet(&device, 0));
  OK(cuDevicePrimaryCtxSetFlags(device, CU_CTX_SCHED_YIELD));
  OK(cuCtxCreate(&context, &params, CU_CTX_SCHED_AUTO, device));

  const unsigned in[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  unsigned out[8] = {};
  CUdeviceptr first = 0, second = 0;
  OK(cuMemAlloc(&first, sizeof in));
  OK(cuMemAlloc(&second, sizeof in));
  EXPECT(first != 0 && first % 16 == 0);
  OK(cuMemcpyHtoD(first, in, sizeof in));
  OK(cuMemsetD32(second, 0x80000001U, 8));
  OK(cuMemcpyDtoD(second + 4, first + 8, 4));
  OK(cuMemcpy(second + 8, (uintptr_t)(first + 28), 4));
  OK(cuMemsetD8(second + 12, 0xab, 2));
  OK(cuMemcpyDtoH(out, second, sizeof out));
  EXPECT(out[0] == 0x80000001U && out[1] == 3 && out[2] == 8 && out[3] == 0x8000ababU);

  CUdeviceptr base = 0;
  size_t bytes = 0;
  OK(cuMemGetAddressRange(&base, &bytes, first + 12));
  EXPECT(base == first && bytes == sizeof in);

  // The two right columns of a 2 x 4 matrix.
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = first;
  copy.srcXInBytes = 8;
  copy.srcPitch = 16;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = out;
  copy.dstPitch = copy.WidthInBytes = 8;
  copy.Height = 2;
  OK(cuMemcpy2D(&copy));
  EXPECT(out[0] == 3 && out[1] == 4 && out[2] == 7 && out[3] == 8);

  OK(cuMemsetD2D32(first + 4, 16, 9, 2, 2));
  OK(cuMemcpyDtoH(out, first, sizeof out));
  EXPECT(out[0] == 1 && out[2] == 9 && out[3] == 4 && out[5] == 9 && out[7] == 8);

  OK(cuMemsetD2D16Async(first, 16, 6, 1, 2, nullptr));
  OK(cuMemsetD2D32Async(first + 8, 16, 7, 1, 2, nullptr));
  OK(cuMemcpyDtoH(out, first, sizeof out));
  EXPECT(out[0] == 6 && out[1] == 9 && out[2] == 7 && out[4] == 6 && out[6] == 7 && out[7] == 8);

  launchWithConfiguration(second);

  OK(cuCtxSynchronize());
  OK(cuMemFree(first));
  OK(cuMemFree(second));
  puts("done");
}
