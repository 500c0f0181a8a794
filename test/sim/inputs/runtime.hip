// The runtime calls, against what HIP's documentation says of them.
#include <string>
#include <vector>

#include "expect.h"

#define FAILS(status, ...) (EXPECT((__VA_ARGS__) == status), EXPECT(hipGetLastError() == status))

__global__ void add(int* values, int amount) { values[threadIdx.x] += amount; }
__global__ void twice(int* values) { values[threadIdx.x] *= 2; }
__global__ void __launch_bounds__(128) bounded(int* values) {
  __shared__ int staged[8192];
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[values[0]];
}

void device() {
  hipDeviceProp_t properties;
  OK(hipGetDeviceProperties(&properties, 0));
  std::printf("%s %d.%d lanes %d shared %zu\n", properties.gcnArchName, properties.major, properties.minor,
              properties.warpSize, properties.sharedMemPerBlock);
  FAILS(hipErrorInvalidDevice, hipSetDevice(1));
  EXPECT(hipGetLastError() == hipSuccess);
  EXPECT(std::string(hipGetErrorName(hipErrorNotReady)) == "hipErrorNotReady");
}

void launchLimits() {
  int* values = managed<int>(1024);
  add<<<1, 1025>>>(values, 1);
  EXPECT(hipGetLastError() == hipErrorInvalidConfiguration);
  add<<<0, 1>>>(values, 1);
  EXPECT(hipGetLastError() == hipErrorInvalidConfiguration);
  add<<<1, 1, 65537>>>(values, 1);
  EXPECT(hipGetLastError() == hipErrorInvalidValue);
  bounded<<<1, 256>>>(values);
  EXPECT(hipGetLastError() != hipSuccess);
  EXPECT(values[0] == 0);
  add<<<1, 1024, 65536>>>(values, 1);
  EXPECT(hipGetLastError() == hipSuccess && values[1023] == 1);

  const auto* kernel = reinterpret_cast<const void*>(bounded);
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, kernel));
  EXPECT(attributes.sharedSizeBytes == 32768 && attributes.maxThreadsPerBlock == 128);
  OK(hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize, 32768));
  FAILS(hipErrorInvalidValue, hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize, 32769));
  OK(hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize, 1024));
  OK(hipFuncGetAttributes(&attributes, kernel));
  EXPECT(attributes.maxDynamicSharedSizeBytes == 1024);
  int blocks = 0;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 128, 0));
  EXPECT(blocks == 2);
}

void memory() {
  int *onDevice, *pinned;
  std::vector<int> host(16, 5);
  OK(hipMalloc(&onDevice, 64));
  OK(hipHostMalloc(&pinned, 64));
  OK(hipMemsetD32(onDevice, 7, 16));
  OK(hipMemcpyHtoD(onDevice, host.data(), 8));
  OK(hipMemcpyDtoH(pinned, onDevice, 64));
  add<<<1, 16>>>(pinned, 1);
  EXPECT(pinned[1] == 6 && pinned[2] == 8 && pinned[15] == 8);
  FAILS(hipErrorInvalidValue, hipMemcpy(onDevice + 1, pinned, 64, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidValue, hipMemset(host.data(), 0, 4));
  FAILS(hipErrorOutOfMemory, hipMalloc(&pinned, size_t{1} << 40));

  hipPointerAttribute_t attributes;
  OK(hipPointerGetAttributes(&attributes, onDevice + 3));
  EXPECT(attributes.type == hipMemoryTypeDevice);
  OK(hipFree(onDevice));
  FAILS(hipErrorInvalidValue, hipFree(onDevice));

  OK(hipHostRegister(host.data(), 64, hipHostRegisterMapped));
  twice<<<1, 16>>>(host.data());
  OK(hipHostUnregister(host.data()));
  EXPECT(host[15] == 10);

  size_t pitch;
  char rows[3][5] = {"abcd", "efgh", "ijkl"};
  char* pitched;
  OK(hipMallocPitch(&pitched, &pitch, 5, 3));
  OK(hipMemcpy2D(pitched, pitch, rows, 5, 5, 3, hipMemcpyHostToDevice));
  OK(hipMemset2D(pitched + pitch + 1, pitch, '-', 2, 2));
  OK(hipMemcpy2D(rows, 5, pitched, pitch, 5, 3, hipMemcpyDeviceToHost));
  EXPECT(pitch > 5 && std::string(rows[0]) + rows[1] + rows[2] == "abcde--hi--l");
}

void streams() {
  hipStream_t stream;
  hipEvent_t start, end;
  OK(hipStreamCreate(&stream));
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&end));
  float milliseconds = 0;
  FAILS(hipErrorInvalidHandle, hipEventElapsedTime(&milliseconds, start, end));
  int *values, result = 0;
  OK(hipEventRecord(start, stream));
  OK(hipMallocAsync(&values, 4, stream));
  OK(hipMemsetAsync(values, 1, 4, stream));
  twice<<<1, 1, 0, stream>>>(values);
  OK(hipMemcpyAsync(&result, values, 4, hipMemcpyDeviceToHost, stream));
  OK(hipLaunchHostFunc(stream, [](void* data) { ++*static_cast<int*>(data); }, &result));
  OK(hipFreeAsync(values, stream));
  OK(hipEventRecord(end, stream));
  OK(hipEventSynchronize(end));
  OK(hipEventElapsedTime(&milliseconds, start, end));
  EXPECT(result == 0x02020203 && milliseconds > 0);
  OK(hipStreamDestroy(stream));
  FAILS(hipErrorInvalidHandle, hipStreamSynchronize(stream));
}

void capture() {
  int* values = managed<int>(1);
  hipStream_t first, second;
  hipEvent_t event;
  OK(hipStreamCreate(&first));
  OK(hipStreamCreate(&second));
  OK(hipEventCreate(&event));
  OK(hipStreamBeginCapture(first, hipStreamCaptureModeGlobal));
  add<<<1, 1, 0, first>>>(values, 3);
  OK(hipEventRecord(event, first));
  OK(hipStreamWaitEvent(second, event));
  twice<<<1, 1, 0, second>>>(values);
  OK(hipEventRecord(event, second));
  OK(hipStreamWaitEvent(first, event));
  hipGraph_t graph;
  OK(hipStreamEndCapture(first, &graph));
  EXPECT(*values == 0);
  hipGraphExec_t executable;
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(hipGraphLaunch(executable, first));
  OK(hipGraphLaunch(executable, second));
  EXPECT(*values == 18);
}

// The nodes are added against the order in which they must run.
void explicitGraph() {
  int* values = managed<int>(1);
  int amount = 1;
  void* arguments[] = {&values, &amount};
  const hipKernelNodeParams adding{dim3(1), nullptr, reinterpret_cast<void*>(add), dim3(1), arguments, 0};
  const hipMemsetParams filling{values, 4, 1, 0, 40, 1};
  hipGraph_t graph;
  hipGraphNode_t kernel, fill;
  OK(hipGraphCreate(&graph, 0));
  OK(hipGraphAddKernelNode(&kernel, graph, nullptr, 0, &adding));
  OK(hipGraphAddMemsetNode(&fill, graph, nullptr, 0, &filling));
  OK(hipGraphAddDependencies(graph, &fill, &kernel, 1));
  hipGraphExec_t executable;
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  amount = 2;
  OK(hipGraphLaunch(executable, nullptr));
  EXPECT(*values == 41);
  OK(hipGraphExecKernelNodeSetParams(executable, kernel, &adding));
  OK(hipGraphLaunch(executable, nullptr));
  EXPECT(*values == 42);
  OK(hipGraphAddDependencies(graph, &kernel, &fill, 1));
  FAILS(hipErrorInvalidValue, hipGraphInstantiateWithFlags(&executable, graph, 0));
}

int main() {
  device();
  launchLimits();
  memory();
  streams();
  capture();
  explicitGraph();
  return finish();
}
