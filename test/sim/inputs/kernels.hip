// What kernels can do, each against a plain CPU reference.
#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

#include <climits>
#include <cmath>

#include "expect.h"

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int counter = 5;
__device__ int* counterAddress = &counter;
__managed__ int managedValue = 7;
extern __shared__ int dynamicShared[];

struct Mixed {
  char small;
  double wide[2];
  bool flag;
};

__global__ void indices(int* out, char scale, Mixed mixed, bool add) {
  const int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  const int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  const int index = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out[index] = index * scale + (add && mixed.flag ? mixed.small + mixed.wide[index % 2] : 0);
}

void indicesAndArguments() {
  int* out = managed<int>(24 * 30);
  indices<<<dim3(2, 3, 4), dim3(5, 3, 2)>>>(out, 3, Mixed{1, {10, 20}, true}, true);
  OK(hipDeviceSynchronize());
  for (int i = 0; i < 24 * 30; ++i) EXPECT(out[i] == i * 3 + (i % 2 ? 21 : 11));
}

void variables() {
  const int replaced = 30;
  OK(hipMemcpyToSymbol(weights, &replaced, sizeof(int), 2 * sizeof(int)));
  managedValue += 100;
  launch(2, 4, [] __device__(int i) {
    atomicAdd(counterAddress, weights[i % 4]);
    atomicAdd(&managedValue, 1);
  });
  int total = 0;
  OK(hipMemcpyFromSymbol(&total, counter, sizeof total));
  EXPECT(total == 5 + 2 * (1 + 2 + 30 + 4));
  EXPECT(managedValue == 115);
}

__device__ __noinline__ int reversed(const int* first, int index) {
  dynamicShared[index] = first[index] * 2;
  __syncthreads();
  return dynamicShared[blockDim.x - 1 - index];
}

void sharedMemory() {
  int* out = managed<int>(600);
  const auto body = [=] __device__(int i) {
    __shared__ int fixed[200];
    fixed[threadIdx.x] = i;
    out[i] = reversed(fixed, threadIdx.x) + fixed[0];
  };
  launch(3, 200, body, 200 * sizeof(int));
  for (int i = 0; i < 600; ++i) EXPECT(out[i] == 2 * (i / 200 * 200 + 199 - i % 200) + i / 200 * 200);
}

void waves() {
  const int size = waveSize();
  auto* out = managed<unsigned long long>(3 * 128);
  launch(1, 128, [=] __device__(int i) {
    int sum = i;
    for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor(sum, step);
    out[i] = sum;
    if (i % 3 == 0) out[128 + i] = __ballot(1);
    __shared__ volatile int ring[128];
    ring[i] = i;
    out[256 + i] = ring[i ^ 1];
  });
  for (int i = 0; i < 128; ++i) {
    unsigned long long sum = 0, mask = 0;
    for (int lane = 0; lane < size; ++lane) {
      sum += i / size * size + lane;
      if ((i / size * size + lane) % 3 == 0) mask |= 1ull << lane;
    }
    EXPECT(out[i] == sum);
    EXPECT(out[128 + i] == (i % 3 == 0 ? mask : 0));
    EXPECT(out[256 + i] == (i ^ 1u));
  }
}

void atomics() {
  auto* whole = managed<unsigned>(3);
  auto* real = managed<double>(2);
  launch(50, 100, [=] __device__(int i) {
    __shared__ float part;
    if (threadIdx.x == 0) part = 0;
    __syncthreads();
    atomicAdd(&part, 0.5f);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(real, part);
    unsafeAtomicAdd(real + 1, 0.25);
    atomicMax(whole, i);
    atomicInc(whole + 1, 6);
    for (unsigned seen = 0, old; (old = atomicCAS(whole + 2, seen, seen + 2)) != seen;) seen = old;
  });
  EXPECT(real[0] == 2500 && real[1] == 1250);
  EXPECT(whole[0] == 4999 && whole[1] == 5000 % 7 && whole[2] == 10000);
}

// Each block waits for the next, so all must be resident at once.
void blocksThatWait() {
  int* chain = managed<int>(41);
  chain[40] = 1;
  launch(40, 64, [=] __device__(int) {
    if (threadIdx.x != 0) return;
    int next;
    while ((next = atomicAdd(chain + blockIdx.x + 1, 0)) == 0) __builtin_amdgcn_s_sleep(1);
    atomicExch(chain + blockIdx.x, next + 1);
  });
  EXPECT(chain[0] == 41);

  // The same between the waves of a block, through ordinary accesses.
  int* plain = managed<int>(5);
  plain[4] = 1;
  launch(1, 256, [=] __device__(int i) {
    if (i % 64 != 0) return;
    while (plain[i / 64 + 1] == 0) __threadfence();
    plain[i / 64] = plain[i / 64 + 1] + 1;
  });
  EXPECT(plain[0] == 5);
}

__global__ void rotate(int* values, int rounds) {
  const auto grid = cooperative_groups::this_grid();
  for (int round = 0; round < rounds; ++round) {
    const int next = values[(grid.thread_rank() + 100) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = next;
    grid.sync();
  }
}

void cooperativeLaunch() {
  int* values = managed<int>(1280);
  for (int i = 0; i < 1280; ++i) values[i] = i;
  int rounds = 3;
  void* arguments[] = {&values, &rounds};
  OK(hipLaunchCooperativeKernel(rotate, 10, 128, arguments, 0, nullptr));
  OK(hipDeviceSynchronize());
  for (int i = 0; i < 1280; ++i) EXPECT(values[i] == (i + 300) % 1280);
  EXPECT(hipLaunchCooperativeKernel(rotate, 1 << 20, 128, arguments, 0, nullptr) == hipErrorCooperativeLaunchTooLarge);
  static_cast<void>(hipGetLastError());
}

struct Shape {
  __device__ virtual int area() const = 0;
};
struct Square : Shape {
  int side;
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};
struct Line : Shape {
  __device__ int area() const override { return -1; }
};
__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int (*chosen)(int) = fibonacci;

// The objects are made by one kernel and used by another.
void callsAndHeap() {
  auto* shapes = managed<Shape*>(12);
  int* out = managed<int>(12);
  launch(1, 12, [=] __device__(int i) { shapes[i] = i % 2 ? static_cast<Shape*>(new Square(i)) : new Line; });
  launch(1, 12, [=] __device__(int i) {
    out[i] = shapes[i]->area() + chosen(i);
    free(shapes[i]);
  });
  for (int i = 0; i < 12; ++i) EXPECT(out[i] == (i % 2 ? i * i : -1) + fibonacci(i));
}

void arithmetic() {
  float* in = managed<float>(8);
  const float values[] = {1 + 0x1p-12f, -1 - 0x1p-11f, 1e20f, NAN, 0x1p-140f, -0.0f, 0.0f, 1 + 0x1p-8f};
  std::memcpy(in, values, sizeof values);
  float* real = managed<float>(12);
  int* whole = managed<int>(4);
  double* wide = managed<double>(2);
  launch(1, 1, [=] __device__(int) {
    real[0] = in[0] * in[0] + in[1];
    {
#pragma clang fp contract(off)
      real[1] = in[0] * in[0] + in[1];
    }
    real[2] = in[4] * 2;
    real[3] = fminf(in[6], in[5]);
    real[4] = fmaxf(in[3], in[0]);
    real[5] = __bfloat162float(__float2bfloat16(in[7]));
    real[6] = static_cast<float>(static_cast<__bf16>(in[7] + 0x1p-20f));
    // 1025 * 1023 / 2^20 + 2050 is just below a tie, which rounding to float first would reach.
    real[7] = __half2float(
        __hfma(__float2half(in[6] + 1025 / 1024.f), __float2half(in[6] + 1023 / 1024.f), __float2half(in[6] + 2050)));
    real[8] = __half2float(__float2half(in[6] + 0x1p-24f) * __float2half(3));
    real[9] = sinf(in[2]);
    real[10] = __ocml_add_rtp_f32(in[0], in[4]);
    whole[0] = in[2];
    whole[1] = -in[2];
    whole[2] = in[3];
    whole[3] = 1 + (whole[0] / whole[2] & 0);
    wide[0] = sin(static_cast<double>(in[2]));
    wide[1] = pow(static_cast<double>(in[0]), 1000.5);
  });
  EXPECT(real[0] == 0x1p-24f && real[1] == 0);
  EXPECT(real[2] == 0x1p-139f);
  EXPECT(real[3] == 0 && std::signbit(real[3]) && real[4] == in[0]);
  EXPECT(real[5] == 1 && real[6] == 1 + 0x1p-7f);
  EXPECT(real[7] == 2050);
  EXPECT(real[8] == 0x3p-24f);
  EXPECT(std::abs(real[9] - std::sin(static_cast<double>(in[2]))) < 1e-6);
  EXPECT(real[10] == std::nextafter(in[0], 2.0f));
  EXPECT(whole[0] == INT_MAX && whole[1] == INT_MIN && whole[2] == 0 && whole[3] == 1);
  EXPECT(std::abs(wide[0] - std::sin(static_cast<double>(in[2]))) < 1e-15);
  EXPECT(std::abs(wide[1] - std::pow(static_cast<double>(in[0]), 1000.5)) < 1e-15);
}

void printing() {
  launch(2, 2, [] __device__(int i) {
    printf("%d %s %5.2f %c %lld%%\n", i - 1, i % 2 ? "odd" : "even", i / 4.0f, 'a' + i, 1ll << (40 + i));
    printf("%*d|\n", 3, i);
  });
}

int main() {
  indicesAndArguments();
  variables();
  sharedMemory();
  waves();
  atomics();
  blocksThatWait();
  cooperativeLaunch();
  callsAndHeap();
  arithmetic();
  printing();
  return finish();
}
