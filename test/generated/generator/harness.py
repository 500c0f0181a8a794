"""The fixed CUDA around the programs of a unit: their data, and the recording and printing of their results."""

PRELUDE = r"""#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long Cell;
constexpr int kMaxThreads = 512;

struct Inputs {
  unsigned u32[256];
  unsigned long long u64[256];
  float f32[256];
  double f64[256];
};

struct Program {
  long seed;
  void (*launch)(const Inputs *, Cell *);
  int threads, slots;
  const char *const *labels;
};

// All NaNs count as one. Integers keep their sign, so that a changed type shows.
template <class T> __device__ Cell bits_of(T v) { return (Cell)v; }
__device__ inline Cell bits_of(float v) { return v != v ? 0x7fc00000u : __float_as_uint(v); }
__device__ inline Cell bits_of(double v) { return v != v ? 0x7ff8ull << 48 : (Cell)__double_as_longlong(v); }
__device__ inline Cell bits_of_short(unsigned v, unsigned infinity) { return (v & 0x7fff) > infinity ? 0x7fff : v; }
__device__ inline Cell bits_of(__half v) { return bits_of_short(__half_as_ushort(v), 0x7c00); }
__device__ inline Cell bits_of(__nv_bfloat16 v) { return bits_of_short(__bfloat16_as_ushort(v), 0x7f80); }
__device__ inline Cell bits_of(__half2 v) { return bits_of(__high2half(v)) << 16 | bits_of(__low2half(v)); }
__device__ inline Cell bits_of(__nv_bfloat162 v) {
  return bits_of(__high2bfloat16(v)) << 16 | bits_of(__low2bfloat16(v));
}

// A slot that is recorded once holds the value itself.
template <class T> __device__ void record(Cell *out, int slot, int thread, T v) {
  Cell &cell = out[slot * kMaxThreads + thread];
  cell = cell * 1000003 + bits_of(v);
}
"""

MAIN = r"""
static Cell scramble(Cell x) {
  for (int round = 0; round < 3; ++round) x = (x ^ x >> 29) * 0xd1342543de82ef95ull + 1;
  return x ^ x >> 32;
}

static void make_inputs(Inputs &in) {
  const Cell edges[] = {0, 1, 2, 31, 32, 33, 64, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x800000, 0x7fffffff,
                        0x80000000, 0xffffffff, 0x80808080, 0x7f7f8000, 1ull << 32, 1ull << 63, ~0ull >> 1, ~0ull};
  const double limits[] = {0, 0.5, 1, 1.5, 2.5, 127.5, 255.5, 256, 32768, 65504, 65520, 65536, 0x1p31, 0x1p32, 0x1p63,
                           0x1p64, 1e30, 0x1p-20, 0x1p-140, INFINITY, NAN};
  for (int i = 0; i < 256; ++i) {
    const Cell random = scramble(i), choice = scramble(i + 256);
    const Cell edge = edges[(choice >> 8) % (sizeof edges / sizeof *edges)];
    in.u64[i] = choice % 4 == 0 ? edge : choice % 4 == 1 ? random >> (choice >> 20) % 64 : random;
    in.u32[i] = (unsigned)(choice % 4 == 0 ? edge : random >> 16);
    const int exponent = choice % 8 == 7 ? (int)((choice >> 30) % 70) : (int)((choice >> 30) % 14) - 4;
    double real = choice % 3 ? ldexp((double)(random >> 11), exponent - 53) : (double)(random % 400) / 4;
    if (i % 4 == 1) real = limits[i / 4 % (sizeof limits / sizeof *limits)];
    in.f64[i] = choice >> 63 ? -real : real;
    in.f32[i] = (float)in.f64[i];
  }
}

static void run(const Program &program, const Inputs *in, bool raw) {
  const size_t bytes = sizeof(Cell) * kMaxThreads * program.slots;
  Cell *out = nullptr, *cells = (Cell *)calloc(1, bytes);
  cudaError_t status = cudaMalloc(&out, bytes);
  if (status == cudaSuccess) status = cudaMemset(out, 0, bytes);
  if (status == cudaSuccess) {
    program.launch(in, out);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess) status = cudaMemcpy(cells, out, bytes, cudaMemcpyDeviceToHost);
  printf("%ld", program.seed);
  if (status != cudaSuccess) printf(" error:%s", cudaGetErrorName(status));
  for (int slot = 0; slot < program.slots && status == cudaSuccess; ++slot) {
    Cell hash = 0;
    for (int thread = 0; thread < program.threads; ++thread) {
      const Cell cell = cells[slot * kMaxThreads + thread];
      hash = scramble(hash ^ cell);
      if (raw) printf("\nslot %d %s thread %d: %llx", slot, program.labels[slot], thread, cell);
    }
    if (!raw) printf(" %s=%06llx", program.labels[slot], hash >> 40);
  }
  printf("\n");
  fflush(stdout);
  (void)cudaFree(out);
  free(cells);
}

int main(int argc, char **argv) {
  static Inputs inputs;
  make_inputs(inputs);
  Inputs *in = nullptr;
  if (cudaMalloc(&in, sizeof inputs) != cudaSuccess ||
      cudaMemcpy(in, &inputs, sizeof inputs, cudaMemcpyHostToDevice) != cudaSuccess) {
    fprintf(stderr, "no usable GPU\n");
    return 1;
  }
  printf("text %s\n", TEXT_DIGEST);
  for (const Program &program : programs)
    if (argc < 2 || atol(argv[1]) == program.seed) run(program, in, argc > 1);
  return 0;
}
"""
