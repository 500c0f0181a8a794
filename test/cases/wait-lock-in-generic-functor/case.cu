// Locks in call operators that are templates, which only a library's kernel instantiates.
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include <cstdio>

template <class Word>
struct Mutex {
  Word* word;
  __device__ bool tryLock() const { return atomicCAS(word, 0, 1) == 0; }
  __device__ void lock() const {
    while (!tryLock()) {
    }
  }
  __device__ void unlock() const {
    __threadfence();
    atomicExch(word, 0);
  }
};

template <class Lock>
struct Attempt {
  Lock mutex;
  bool isHeld;
  __device__ explicit Attempt(Lock wanted) : mutex(wanted), isHeld(mutex.tryLock()) {}
  __device__ ~Attempt() {
    if (isHeld) mutex.unlock();
  }
};

template <class Lock>
struct Breaks {
  Lock mutex;
  volatile int* total;
  template <class Index>
  __device__ void operator()(Index index) const {
    while (true) {
      if (mutex.tryLock()) {
        *total = *total + index;
        mutex.unlock();
        break;
      }
    }
  }
};

template <class Lock>
struct Spins {
  Lock mutex;
  volatile int* total;
  template <class... Index>
  __device__ void operator()(Index... index) const {
    mutex.lock();
    *total = *total + 2 * (index + ...);
    mutex.unlock();
  }
};

template <class Lock>
struct Guards {
  Lock mutex;
  volatile int* total;
  template <class Index>
  __device__ auto operator()(Index&& index) const {
    for (;;) {
      const Attempt<Lock> attempt(mutex);
      if (!attempt.isHeld) continue;
      *total = *total + 3 * index;
      break;
    }
  }
};

template <class Lock>
struct Returns {
  Lock mutex;
  volatile int* total;
  template <class Index>
  __device__ void operator()(Index index) const {
    for (;;) {
      if (!mutex.tryLock()) continue;
      *total = *total + 4 * index;
      mutex.unlock();
      return;
    }
  }
};

template <template <class> class Functor>
void sum(int* memory) {
  cudaMemset(memory, 0, 2 * sizeof(int));
  const thrust::counting_iterator<int> numbers(0);
  thrust::for_each(thrust::device, numbers, numbers + 100, Functor<Mutex<int>>{{memory}, memory + 1});
  cudaDeviceSynchronize();
  std::printf("%d\n", memory[1]);
}

int main() {
  int* memory;
  cudaMallocManaged(&memory, 2 * sizeof(int));
  sum<Breaks>(memory);
  sum<Spins>(memory);
  sum<Guards>(memory);
  sum<Returns>(memory);
}
