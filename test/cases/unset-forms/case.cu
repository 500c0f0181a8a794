// Only the leader sets a value that all lanes then pass on: in a struct, an array, a template, a macro and a callee.
#include <cstdio>
template <class T> __device__ T broadcast(T value) { return __shfl_sync(0xffffffff, value, 0); }
#define RESERVE(name, counter) int name; if (threadIdx.x == 0) name = atomicAdd(counter, 1); name = broadcast(name)
struct Range { int begin, end; };
__device__ void reserveIfLeader(int& slot, int* counter) { if (threadIdx.x == 0) slot = atomicAdd(counter, 1); }
template <class T> __device__ T reserve(T* counter) {
  T slot;
  if (threadIdx.x == 0) slot = atomicAdd(counter, T(1));
  return broadcast(slot);
}
__global__ void inStruct(int* counter) {
  Range range;
  if (threadIdx.x == 0) range.begin = atomicAdd(counter, 1);
  counter[1] = broadcast(range.begin);
}
__global__ void inArray(int* counter) {
  int slots[2];
  if (threadIdx.x == 0) slots[1] = atomicAdd(counter, 1);
  counter[1] = broadcast(slots[1]);
}
__global__ void inTemplate(int* counter) { counter[1] = reserve(counter); }
__global__ void inMacro(int* counter) { RESERVE(slot, counter); counter[1] = slot; }
__global__ void inCallee(int* counter) {
  int slot;
  reserveIfLeader(slot, counter);
  counter[1] = broadcast(slot);
}
__global__ void inSwitch(int* counter) {
  switch (blockIdx.x) {
    case 0:
      int slot;
      if (threadIdx.x == 0) slot = atomicAdd(counter, 1);
      counter[1] = broadcast(slot);
      break;
    default: counter[1] = -1;
  }
}
int main() {
  int* counter;
  cudaMallocManaged(&counter, 2 * sizeof *counter);
  counter[0] = 5;
  const auto show = [&] { cudaDeviceSynchronize(); printf("counter %d, slot %d\n", counter[0], counter[1]); };
  inStruct<<<1, 32>>>(counter); show();
  inArray<<<1, 32>>>(counter); show();
  inTemplate<<<1, 32>>>(counter); show();
  inMacro<<<1, 32>>>(counter); show();
  inCallee<<<1, 32>>>(counter); show();
  inSwitch<<<1, 32>>>(counter); show();
}
