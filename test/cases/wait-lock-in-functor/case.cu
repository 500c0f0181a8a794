// Locks in code that a library's kernel calls.
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include <cstdio>

template <class Word>
struct Mutex {
  Word* word;
  __device__ void lock() const {
    while (atomicCAS(word, 0, 1) != 0) {
    }
  }
  __device__ void unlock() const {
    __threadfence();
    atomicExch(word, 0);
  }
};

template <class Lock>
struct AddUnderLock {
  Lock mutex;
  volatile int* total;
  __device__ void operator()(int index) const {
    mutex.lock();
    *total = *total + index;
    mutex.unlock();
  }
};

// Each bucket is a list whose last link is locked to append, so a retry may want another lock.
struct Lists {
  unsigned* locks;
  volatile int* next;

  __device__ bool setLock(int link, bool held) const {
    const unsigned bit = 1U << link % 32;
    return ((held ? atomicOr(&locks[link / 32], bit) : atomicAnd(&locks[link / 32], ~bit)) & bit) != 0;
  }
  __device__ bool tryAppend(int link) const {
    int last = link % 4;
    while (next[last] != 0) last = next[last];
    bool appended = false;
    if (!setLock(last, true)) {
      if (next[last] == 0) {
        next[last] = link;
        appended = true;
      }
      __threadfence();
      setLock(last, false);
    }
    return appended;
  }
  __device__ void operator()(int link) const {
    bool appended = false;
    while (true) {
      if (appended) break;
      appended = tryAppend(link);
    }
  }
};

__global__ void appendAll(Lists lists) { lists(132 + threadIdx.x); }

int main() {
  int* memory;
  cudaMallocManaged(&memory, 512 * sizeof(int));
  cudaMemset(memory, 0, 512 * sizeof(int));
  const thrust::counting_iterator<int> numbers(0);
  thrust::for_each(thrust::device, numbers, numbers + 100, AddUnderLock<Mutex<int>>{{memory}, memory + 1});
  thrust::for_each(thrust::device, numbers, numbers + 100, [=] __device__(int index) {
    while (atomicExch(memory + 2, 1) != 0) {
    }
    volatile int* total = memory + 3;
    *total = *total + 2 * index;
    __threadfence();
    atomicExch(memory + 2, 0);
  });
  const Lists lists{reinterpret_cast<unsigned*>(memory + 16), memory + 32};
  thrust::for_each(thrust::device, numbers + 4, numbers + 132, lists);
  appendAll<<<1, 64>>>(lists);
  cudaDeviceSynchronize();
  std::printf("%d %d\n", memory[1], memory[3]);
  for (int bucket = 0; bucket < 4; ++bucket) {
    int sum = 0;
    for (int link = memory[32 + bucket]; link != 0; link = memory[32 + link]) sum += link;
    std::printf("%d\n", sum);
  }
}
