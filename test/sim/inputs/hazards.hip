// Uses of unwritten memory and races, and lookalikes that are correct. The first argument chooses the kernel, or all
// the lookalikes. Comments name the lines that a report must give.
#include <hip/hip_runtime.h>

#include <map>
#include <string>

constexpr int kThreads = 128;
constexpr int kOdd = 69;

struct Memory {
  int* fresh;
  int* gapped;  // written, but for element kOdd
  int* copied;  // a copy of gapped
  int* zeros;
  int* out;
};

#define T threadIdx.x

__global__ void storesUnwritten(Memory m) { m.out[T] = m.gapped[T]; }      // storesUnwritten
__global__ void storesCopiedGap(Memory m) { m.out[T] = m.copied[T] * 3; }  // storesCopiedGap
__global__ void addsToUnwritten(Memory m) { atomicAdd(m.fresh, 1); }       // addsToUnwritten
__global__ void printsUnwritten(Memory m) { printf("%d", m.gapped[T]); }   // printsUnwritten
__global__ void indexesByUnwritten(Memory m) { m.out[m.gapped[T]] = 1; }   // indexesByUnwritten

__global__ void branchesOnUnwritten(Memory m) {
  if (m.gapped[T] > 5) m.out[T] = 1;  // branchesOnUnwritten
}

__global__ void shufflesUnwritten(Memory m) {
  int sum = m.gapped[T];  // shufflesUnwritten, other
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down(sum, step, 32);
  if (T % 32 == 0) m.out[T] = sum;  // shufflesUnwritten
}

__global__ void sumsUnwrittenShared(Memory m) {
  __shared__ float parts[kThreads];
  if (T != kOdd) parts[T] = T;
  for (unsigned step = kThreads / 2; step > 0; step /= 2) {
    __syncthreads();
    if (T < step) parts[T] += parts[T + step];  // sumsUnwrittenShared, other
  }
  if (T == 0) m.out[0] = parts[0];  // sumsUnwrittenShared
}

__global__ void usesUnwrittenHeap(Memory m) {
  int* own = static_cast<int*>(malloc(8));
  own[T == kOdd] = 1;
  m.out[T] = own[m.zeros[0]];  // usesUnwrittenHeap
  free(own);
}

__global__ void stagesUnwritten(Memory m) {
  __shared__ int tile[kThreads];
  if (T == 0) __builtin_memcpy(tile, m.gapped, sizeof tile);
  __syncthreads();
  m.out[T] = tile[T];  // stagesUnwritten
}

// In the races below, every word is written before the first barrier.
__device__ int* clearedShared() {
  __shared__ int words[kThreads];
  words[T] = 0;
  __syncthreads();
  return words;
}

__global__ void readsAfterWrite(Memory m) {
  int* words = clearedShared();
  if (T == 3) words[m.zeros[0]] = 1;            // readsAfterWrite, other
  if (T == kOdd) m.out[0] = words[m.zeros[1]];  // readsAfterWrite
}

__global__ void writesAfterRead(Memory m) {
  int* words = clearedShared();
  if (T == 3) m.out[0] = words[m.zeros[0]];  // writesAfterRead, other
  if (T == kOdd) words[m.zeros[1]] = 1;      // writesAfterRead
}

__global__ void writesTwoValues(Memory m) {
  int* words = clearedShared();
  if (T == 3) words[m.zeros[0]] = 1;  // writesTwoValues, other
  m.out[T] = 0;
  if (T == kOdd) reinterpret_cast<char*>(words)[m.zeros[1] + 1] = 2;  // writesTwoValues
  __syncthreads();
  m.out[T] = words[T];
}

__global__ void racesWithinWave(Memory m) {
  int* words = clearedShared();
  if (T == kOdd - 1) words[m.zeros[0]] = 1;     // racesWithinWave, other
  if (T == kOdd) m.out[0] = words[m.zeros[1]];  // racesWithinWave
}

__global__ void readsAfterAtomic(Memory m) {
  int* words = clearedShared();
  if (T == 3) atomicAdd(words, 1);              // readsAfterAtomic, other
  if (T == kOdd) m.out[0] = words[m.zeros[1]];  // readsAfterAtomic
}

__global__ void syncsOnlyItsWave(Memory m) {
  int* words = clearedShared();
  if (T == 3) words[m.zeros[0]] = 1;  // syncsOnlyItsWave, other
  __threadfence_block();
  if (T == kOdd) m.out[0] = words[m.zeros[1]];  // syncsOnlyItsWave
}

__global__ void writesAfterFlag(Memory m) {
  int* words = clearedShared();
  if (T == 3) atomicExch(words + 8, 1);
  if (T == 3) words[m.zeros[0]] = 1;  // writesAfterFlag, other
  if (T != kOdd) return;
  while (atomicAdd(words + 8, 0) == 0) __builtin_amdgcn_s_sleep(1);
  m.out[0] = words[m.zeros[1]];  // writesAfterFlag
}

__device__ __noinline__ void set(int* pointer) { *pointer = 1; }  // racesByFlatPointer, other
__global__ void racesByFlatPointer(Memory m) {
  int* words = clearedShared();
  set(T == 3 ? words : m.out + T);
  if (T == kOdd) m.out[0] = words[m.zeros[1]];  // racesByFlatPointer
}

__global__ void racesInOneBlock(Memory m) {
  int* words = clearedShared();
  if (T == 3 && blockIdx.x == m.zeros[2] + 20) words[m.zeros[0]] = 1;
  if (T == kOdd) m.out[0] = words[m.zeros[1]];
}

// The lookalikes.

struct Padded {
  int key;
  double value;
};

__global__ void copiesPadding(Memory m) {
  auto* records = reinterpret_cast<Padded*>(m.fresh);
  records[T].key = T;
  records[T].value = 1;
  __syncthreads();
  Padded record = records[T ^ 1];
  record.value *= 2;
  reinterpret_cast<Padded*>(m.out)[T] = record;
}

__global__ void loadsWide(Memory m) {
  const int4 four = reinterpret_cast<int4*>(m.gapped)[T / 4];
  const int values[]{four.x, four.y, four.z, four.w};
  int sum = 0;
  for (int i = 0; i < 4; ++i) sum += T / 4 * 4 + i != kOdd ? values[i] : 0;
  m.out[T] = sum;
}

__global__ void masksLanes(Memory m) {
  __shared__ int staged[kThreads];
  staged[T] = m.gapped[T] + 1;
  __syncthreads();
  const int neighbour = __shfl_xor(staged[T ^ 2], 2);
  if (T != kOdd && neighbour > 0) m.out[T] = neighbour;
  m.out[kThreads + T] = staged[T] * (m.zeros[T] + (T != kOdd));
}

__global__ void setsBitFields(Memory m) {
  struct Fields {
    unsigned low : 4, middle : 4, high : 24;
  };
  auto* fields = reinterpret_cast<Fields*>(m.fresh);
  fields[T].low = T;
  fields[kThreads + T].middle = 0;
  __syncthreads();
  m.out[T] = fields[T ^ 1].low + fields[kThreads + (T ^ 1)].middle;
}

__global__ void startsWithAtomic(Memory m) {
  atomicExch(m.fresh + T, 1);
  __syncthreads();
  m.out[T] = atomicAdd(m.fresh + (T ^ 1), 1);
}

__global__ void writesOneValue(Memory m) {
  __shared__ int words[2];
  words[m.zeros[0]] = 7;
  m.out[T] = words[m.zeros[1]];
}

__global__ void writesNeighbouringBytes(Memory m) {
  __shared__ char bytes[kThreads];
  bytes[T] = T;
  __syncthreads();
  m.out[T] = bytes[T ^ 1];
}

__global__ void syncsItsWave(Memory m) {
  int* words = clearedShared();
  words[T] = T;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  m.out[T] = words[T ^ 1];
}

__global__ void countsOnLockstep(Memory m) {
  int* plain = clearedShared();
  volatile int* words = plain;
  words[T] = T;
  if (T >= 16) return;
  for (int step = 16; step > 0; step /= 2) words[T] = words[T] + words[T + step];
  m.out[T] = plain[0];
}

// From the last wave to the first, through each one between.
__global__ void handsOn(Memory m) {
  int* words = clearedShared();
  const int wave = T / warpSize, waves = kThreads / warpSize;
  if (T % warpSize != 0) return;
  while (wave + 1 < waves && atomicAdd(words + 8 * (wave + 1), 0) == 0) __builtin_amdgcn_s_sleep(1);
  __threadfence_block();
  if (wave + 1 == waves) words[100] = 5;
  if (wave == 0) m.out[0] = words[100 + m.zeros[0]];
  __threadfence_block();
  atomicExch(words + 8 * wave, 1);
}

__global__ void locksInDeviceMemory(Memory m) {
  int* words = clearedShared();
  if (T % warpSize != 0) return;
  while (atomicCAS(m.zeros, 0, 1) != 0) continue;
  __threadfence();
  m.out[T] = ++words[0];
  __threadfence();
  atomicExch(m.zeros, 0);
}

__global__ void guessesForExchange(Memory m) {
  int* words = clearedShared();
  int seen = words[0];
  for (int guess = ~seen; guess != seen;) guess = seen, seen = atomicCAS(words, guess, guess + 2);
  m.out[T] = seen;
}

__global__ void readsOnlyInOneThread(Memory m) {
  __shared__ int total;
  if (T == 0) total = 1;
  __syncthreads();
  if (T == 0) atomicAdd(&total, m.gapped[0] + 1);
  m.out[T] = 0;
  int own = T;
  if (T == m.zeros[0]) own = total;
  m.out[kThreads + T] = own;
}

void must(hipError_t status) {
  if (status != hipSuccess) std::abort();
}

void run(void (*kernel)(Memory), int blocks = 1) {
  constexpr size_t kBytes = 4 * kThreads * sizeof(int);
  Memory m;
  for (int** pointer : {&m.fresh, &m.gapped, &m.copied, &m.zeros, &m.out}) must(hipMalloc(pointer, kBytes));
  const int ones[kThreads]{1, 1, 1};
  must(hipMemcpy(m.gapped, ones, kOdd * sizeof(int), hipMemcpyHostToDevice));
  must(hipMemsetD32(m.gapped + kOdd + 1, 2, kThreads - kOdd - 1));
  must(hipMemset(m.copied, 0, kBytes));
  must(hipMemcpy(m.copied, m.gapped, kBytes, hipMemcpyDeviceToDevice));
  must(hipMemset(m.zeros, 0, kBytes));
  kernel<<<blocks, kThreads>>>(m);
  must(hipGetLastError());
}

#define KERNEL(name) {#name, name}

int main(int, char** words) {
  const std::map<std::string, void (*)(Memory)> kernels{
      KERNEL(storesUnwritten),    KERNEL(storesCopiedGap),     KERNEL(addsToUnwritten),   KERNEL(printsUnwritten),
      KERNEL(indexesByUnwritten), KERNEL(branchesOnUnwritten), KERNEL(shufflesUnwritten), KERNEL(stagesUnwritten),
      KERNEL(usesUnwrittenHeap),  KERNEL(sumsUnwrittenShared), KERNEL(readsAfterWrite),   KERNEL(writesAfterRead),
      KERNEL(writesTwoValues),    KERNEL(racesWithinWave),     KERNEL(readsAfterAtomic),  KERNEL(syncsOnlyItsWave),
      KERNEL(writesAfterFlag),    KERNEL(racesByFlatPointer),  KERNEL(racesInOneBlock)};
  if (kernels.count(words[1])) {
    for (int round = 0; round < 2; ++round) run(kernels.at(words[1]), words[2] != nullptr ? std::stoi(words[2]) : 1);
  } else {
    for (auto* kernel : {copiesPadding, loadsWide, masksLanes, setsBitFields, startsWithAtomic, writesOneValue,
                         writesNeighbouringBytes, syncsItsWave, countsOnLockstep, handsOn, locksInDeviceMemory,
                         guessesForExchange, readsOnlyInOneThread}) {
      run(kernel);
    }
  }
  std::puts("done");
}
