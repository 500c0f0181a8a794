// Faults that hardware hides, and lookalikes that are legal. The first argument chooses the kernel. A comment names
// each line at which one must be stopped.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <cassert>
#include <map>
#include <string>

constexpr int kCount = 128;
__device__ int table[kCount];
extern __shared__ int dynamicShared[];

// Only thread 69 of block 1 is given `wrong`.
__device__ int pick(int right, int wrong) { return blockIdx.x == 1 && threadIdx.x == 69 ? wrong : right; }
__device__ int* pick(int* right, int* wrong) { return pick(0, 1) ? wrong : right; }

struct Memory {
  int* data;
  int* host;
  int* freed;
};

__global__ void writePastEnd(Memory m) { m.data[pick(0, kCount)] = 1; }                // writePastEnd
__global__ void readBeforeStart(Memory m) { m.data[0] = m.data[pick(1, -1)]; }         // readBeforeStart
__global__ void atomicPastVariable(Memory) { atomicAdd(&table[pick(0, kCount)], 1); }  // atomicPastVariable
__global__ void copyPastEnd(Memory m) { __builtin_memset(m.data, 0, pick(8, 513)); }   // copyPastEnd
__global__ void hostPointer(Memory m) { *pick(m.data, m.host) = 1; }                   // hostPointer
__global__ void freedPointer(Memory m) { *pick(m.data, m.freed) = 1; }                 // freedPointer
__global__ void failedAssertion(Memory m) { assert(m.data[0] == pick(0, 1)); }         // failedAssertion
__global__ void pastDynamicShared(Memory) { dynamicShared[pick(0, kCount)] = 1; }      // pastDynamicShared
__device__ __noinline__ void set(int* pointer) { *pointer = 1; }                       // pastSharedByFlatPointer
__global__ void pastSharedByFlatPointer(Memory m) { set(pick(m.data, dynamicShared + kCount)); }

__global__ void intoNextSharedArray(Memory m) {
  __shared__ int first[kCount], second[kCount];
  second[threadIdx.x] = 2;
  first[pick(threadIdx.x, kCount)] = 1;  // intoNextSharedArray
  __syncthreads();
  m.data[threadIdx.x] = first[m.data[0]] + second[m.data[1]];
}

__global__ void pastLocalArray(Memory m) {
  volatile int local[200];
  local[m.data[0] + pick(0, 200)] = 1;  // pastLocalArray
}

__device__ __noinline__ int descend(int depth, int* data) { return depth == 0 ? 0 : data[descend(depth - 1, data)]; }
__global__ void endlessRecursion(Memory m) { m.data[0] = descend(pick(1, -1), m.data); }

__global__ void laneSkipsBarrier(Memory m) {
  if (pick(1, 0)) __syncthreads();  // laneSkipsBarrier
  m.data[threadIdx.x] = 1;
}

__global__ void waveSkipsBarrier(Memory m) {
  if (threadIdx.x >= 64) __syncthreads();  // waveSkipsBarrier
  m.data[threadIdx.x] = 1;
}

// Right where a wave is one warp; a 64-lane wave goes through both barriers.
__global__ void barrierForEachWarp(Memory m) {
  if (threadIdx.x / 32 % 2 == 0) {
    m.data[threadIdx.x] = 1;
    __syncthreads();
    m.data[threadIdx.x] += 2;
  } else {
    __syncthreads();
    atomicAdd(m.data, 1);
  }
}

__global__ void returnsBeforeBarrier(Memory m) {
  if (threadIdx.x >= 70) {
    m.data[threadIdx.x] = 0;
    return;
  }
  dynamicShared[threadIdx.x] = 1;
  __syncthreads();
  m.data[threadIdx.x] = dynamicShared[69 - threadIdx.x];
}

__global__ void waitsForNobody(Memory m) {
  if (!pick(0, 1)) return;
  while (atomicAdd(m.data, 0) == 0) __builtin_amdgcn_s_sleep(1);  // waitsForNobody
}

__global__ void endlessLoop(Memory m) {
  while (pick(0, 1)) atomicAdd(m.data, 1);  // endlessLoop
}

// Legal since Volta, but the lane that holds the lock cannot leave the loop before the others of its wave.
__global__ void lockWithinWave(Memory m) {
  while (atomicCAS(m.data, 0, 1) != 0) continue;  // lockWithinWave
  m.data[1] += 1;
  atomicExch(m.data, 0);
}

__global__ void gridBarrierInPlainLaunch(Memory) { cooperative_groups::this_grid().sync(); }
__global__ void unknownIntrinsic(Memory) {
  if (pick(0, 1)) __builtin_amdgcn_s_sendmsg(1, 0);  // unknownIntrinsic
}
__global__ void unknownAssembly(Memory m) {
  if (pick(0, 1)) asm volatile("v_not_b32 %0, %0" : "+v"(m.data[0]));  // unknownAssembly
}

#define KERNEL(name) {#name, name}

int main(int, char** words) {
  const std::map<std::string, void (*)(Memory)> kernels{KERNEL(writePastEnd),
                                                        KERNEL(readBeforeStart),
                                                        KERNEL(atomicPastVariable),
                                                        KERNEL(copyPastEnd),
                                                        KERNEL(hostPointer),
                                                        KERNEL(freedPointer),
                                                        KERNEL(failedAssertion),
                                                        KERNEL(pastDynamicShared),
                                                        KERNEL(pastSharedByFlatPointer),
                                                        KERNEL(intoNextSharedArray),
                                                        KERNEL(pastLocalArray),
                                                        KERNEL(endlessRecursion),
                                                        KERNEL(laneSkipsBarrier),
                                                        KERNEL(waveSkipsBarrier),
                                                        KERNEL(barrierForEachWarp),
                                                        KERNEL(returnsBeforeBarrier),
                                                        KERNEL(waitsForNobody),
                                                        KERNEL(endlessLoop),
                                                        KERNEL(lockWithinWave),
                                                        KERNEL(unknownIntrinsic),
                                                        KERNEL(unknownAssembly),
                                                        KERNEL(gridBarrierInPlainLaunch)};
  int host = 0;
  Memory memory{nullptr, &host, nullptr};
  if (hipMalloc(&memory.data, kCount * sizeof(int)) || hipMalloc(&memory.freed, 4) || hipFree(memory.freed)) return 1;
  if (!kernels.count(words[1])) return hipIpcCloseMemHandle(memory.data);
  kernels.at(words[1])<<<2, kCount, kCount * sizeof(int)>>>(memory);
  return hipDeviceSynchronize();
}
