// RECORD(name, value) folds a value into a slot of the calling thread. A line is printed for each slot: a hash over all
// threads, and what threads 0, 37 and 95 last recorded.
#pragma once
#include <cstdio>
#include <cstring>
#include <initializer_list>

constexpr int kSlots = 256, kMaxThreads = 256, kNameLength = 48;
struct Slot {
  const char* name;
  char text[kNameLength];
  unsigned long long hash[kMaxThreads], last[kMaxThreads];
};
__device__ Slot* slots;

__device__ inline unsigned flatThread() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

// A different number for every thread and salt.
__device__ inline unsigned noise(unsigned salt) {
  unsigned bits = (flatThread() + 1) * 2654435761u + salt * 40503u;
  bits = (bits ^ bits >> 15) * 2246822519u;
  return bits ^ bits >> 13;
}

__device__ __attribute__((noinline)) void recordBits(int index, const char* name, unsigned long long bits) {
  Slot& slot = slots[index];
  slot.name = name;
  slot.hash[flatThread()] = (slot.hash[flatThread()] ^ bits) * 1099511628211ull + 1;
  slot.last[flatThread()] = bits;
}

template <class T>
__device__ inline unsigned long long bitsOf(T value) {
  static_assert(sizeof(T) <= 8, "");
  unsigned long long bits = 0;
  memcpy(&bits, &value, sizeof(T));
  return bits;
}

#define RECORD(name, ...) recordBits(__COUNTER__ % kSlots, name, bitsOf(__VA_ARGS__))

// The host cannot read a kernel's string literals.
__global__ void copyNames() {
  Slot& slot = slots[threadIdx.x];
  for (int i = 0; slot.name != nullptr && slot.name[i] != 0; ++i) slot.text[i] = slot.name[i];
}

template <class Launch>
void report(const char* title, Launch launch) {
  static Slot host[kSlots];
  Slot* device;
  cudaMalloc(&device, sizeof host);
  cudaMemset(device, 0, sizeof host);
  cudaMemcpyToSymbol(slots, &device, sizeof device);
  launch();
  copyNames<<<1, kSlots>>>();
  const bool ran = cudaGetLastError() == cudaSuccess &&
                   cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost) == cudaSuccess;
  printf("== %s%s\n", title, ran ? "" : ": failed");
  for (const Slot& slot : host) {
    if (slot.name == nullptr) continue;
    unsigned long long hash = 0;
    for (unsigned long long part : slot.hash) hash = (hash ^ part ^ hash >> 29) * 1099511628211ull;
    printf("%s: %016llx %llx %llx %llx\n", slot.text, hash, slot.last[0], slot.last[37], slot.last[95]);
  }
  cudaFree(device);
}

// With two turns, neighbouring warps run `Body` one after the other, each while the other is idle.
template <void (*Body)()>
__global__ void inTurns(unsigned turns) {
#pragma unroll 1
  for (unsigned turn = 0; turn < turns; ++turn) {
    if (flatThread() / 32 % turns == turn) Body();
  }
}

template <void (*Body)()>
void reportWarps(const char* title) {
  report(title, [] {
    inTurns<Body><<<1, 96>>>(1);
    inTurns<Body><<<1, 160>>>(2);
    inTurns<Body><<<1, dim3(8, 4, 3)>>>(2);
    inTurns<Body><<<1, dim3(48, 2)>>>(1);
  });
}
