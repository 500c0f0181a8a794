// Locks and flags that are reached through objects, and loops whose last round sets the flag that others poll.
#include <cstdio>

struct Guard {
  int* lock;
  __device__ explicit Guard(int* lock) : lock(lock) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
  }
  __device__ ~Guard() {
    __threadfence();
    atomicExch(lock, 0);
  }
};

__global__ void guarded(int* locks, volatile int* sums) {
  const int bin = threadIdx.x * 7 % 5;
  Guard guard(locks + bin);
  sums[bin] = sums[bin] + threadIdx.x;
}

struct Poll {
  volatile int* flag;
  int rounds;
  __device__ bool operator()(int& value) {
    ++rounds;
    value = *flag;
    return value != 0;
  }
};

template <class Test>
__device__ int await(Test test) {
  for (int value;;) {
    if (test(value)) return value;
  }
}

__global__ void lookBack(volatile int* totals, int* sums) {
  const int warp = threadIdx.y;
  int before = 0;
  if (warp > 0) before = await(Poll{totals + warp - 1, 0});
  if (threadIdx.x == 0) totals[warp] = before + warp + 1;
  sums[warp * 32 + threadIdx.x] = before;
}

// Each row needs two earlier ones, as in a triangular solver.
__global__ void solveWithFlag(volatile int* ready, volatile int* sums) {
  const int row = threadIdx.x, needed = row > 0 ? 2 : 0;
  int sum = row, taken = 0;
  bool done = false;
  while (!done) {
    if (taken < needed) {
      const int other = taken == 0 ? row / 2 : row - 1;
      if (ready[other]) {
        __threadfence();
        sum = (sum + 3 * sums[other]) % 1009;
        ++taken;
      }
    }
    if (taken == needed) {
      sums[row] = sum;
      __threadfence();
      ready[row] = 1;
      done = true;
    }
  }
}

__global__ void solveWithBreak(volatile int* ready, volatile int* sums) {
  const int row = threadIdx.x;
  while (true) {
    if (row == 0 || ready[row / 2]) {
      __threadfence();
      sums[row] = row + (row > 0 ? sums[row / 2] : 0);
      __threadfence();
      ready[row] = 1;
      break;
    }
  }
}

__global__ void solveWithContinue(volatile int* ready, volatile int* sums) {
  const int row = threadIdx.x;
  for (;;) {
    if (row > 0 && !ready[row / 3]) continue;
    __threadfence();
    sums[row] = row + (row > 0 ? sums[row / 3] : 0);
    __threadfence();
    ready[row] = 1;
    return;
  }
}

struct Cell {
  int lock;
  volatile int sum;
};
struct Locked {
  Cell* cell;
  __device__ explicit Locked(Cell* cell) : cell(cell) {
    while (atomicCAS(&cell->lock, 0, 1) != 0) {}
    __threadfence();
  }
  __device__ ~Locked() {
    __threadfence();
    atomicExch(&cell->lock, 0);
  }
  __device__ Cell* operator->() const { return cell; }
};
__device__ Locked lockedAt(Cell* cells, int index) { return Locked(cells + index); }

__global__ void throughTemporary(Cell* cells) { lockedAt(cells, threadIdx.x % 5)->sum += threadIdx.x; }

__global__ void semaphore(int* count, volatile int* sums) {
  while (atomicSub(count, 1) < 0) {
    atomicAdd(count, 1);
    while (*static_cast<volatile int*>(count) < 0) {}
  }
  __threadfence();
  *sums = *sums + threadIdx.x;
  __threadfence();
  atomicAdd(count, 1);
}

__global__ void spinInAsm(int* lock, volatile int* sums) {
  asm volatile("{ .reg .pred p; .reg .b32 old; AGAIN: atom.acquire.gpu.cas.b32 old, [%0], 0, 1; setp.ne.u32 p, old, 0; @p bra AGAIN; }"
               :: "l"(lock) : "memory");
  *sums = *sums + threadIdx.x;
  asm volatile("st.release.gpu.b32 [%0], 0;" :: "l"(lock) : "memory");
}

// The counters move on only when the other warp has.
__global__ void ring(int* sums) {
  __shared__ volatile int head, tail, slots[4];
  if (threadIdx.x == 0) head = tail = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int sent = 0; sent < 20;) {
      if (tail - head == 4) continue;
      slots[sent % 4] = sent * sent;
      __threadfence_block();
      tail = ++sent;
    }
  } else if (threadIdx.x == 32) {
    for (int taken = 0; taken < 20;) {
      if (head != tail) {
        __threadfence_block();
        sums[taken] = slots[taken % 4];
        __threadfence_block();
        head = ++taken;
      }
    }
  }
}

__global__ void inTurns(int* sums) {
  __shared__ int turn;
  if (threadIdx.x == 0) turn = 3;
  __syncthreads();
  while (atomicAdd(&turn, 0) != threadIdx.x / 32) {}
  sums[threadIdx.x] = threadIdx.x / 32;
  __syncwarp();
  if (threadIdx.x % 32 == 0) atomicSub(&turn, 1);
}

__global__ void chain(volatile int* from, volatile int* to) {
  const int warp = threadIdx.x / 32;
  if (threadIdx.x % 32 != 0) return;
  while (from[warp] == 0) {}
  to[warp] = from[warp] * 3 + warp;
}

constexpr int kThreads = 128;
int* flags;
int* sums;

void report(const char* name) {
  cudaDeviceSynchronize();
  unsigned hash = 0;
  for (int index = 0; index < kThreads; ++index) {
    hash = hash * 31 + sums[index];
    flags[index] = sums[index] = 0;
  }
  printf("%s %u\n", name, hash);
}

int main() {
  cudaMallocManaged(&flags, kThreads * sizeof(int));
  cudaMallocManaged(&sums, kThreads * sizeof(int));
  for (int index = 0; index < kThreads; ++index) flags[index] = sums[index] = 0;
  guarded<<<1, kThreads>>>(flags, sums);
  report("guard");
  lookBack<<<1, dim3(32, 4)>>>(flags, sums);
  report("functor");
  solveWithFlag<<<1, kThreads>>>(flags, sums);
  report("flag");
  solveWithBreak<<<1, kThreads>>>(flags, sums);
  report("break");
  solveWithContinue<<<1, kThreads>>>(flags, sums);
  report("continue");
  throughTemporary<<<1, 70>>>(reinterpret_cast<Cell*>(sums));
  report("temporary");
  semaphore<<<1, 4>>>(flags, sums);
  report("semaphore");
  spinInAsm<<<1, 96>>>(flags, sums);
  report("asm");
  ring<<<1, 64>>>(sums);
  report("ring");
  inTurns<<<1, kThreads>>>(sums);
  report("turns");
  sums[0] = 7;
  chain<<<1, kThreads>>>(sums, sums + 1);
  report("chain");
}
