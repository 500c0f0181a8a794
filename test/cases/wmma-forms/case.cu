// Every shape and type of nvcuda::wmma, a line each: the fragments' sizes, which elements each lane holds, and the
// product. Three warps work on unrelated matrices, whose values are small enough for sums to be exact.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <mma.h>
#include <type_traits>

namespace wmma = nvcuda::wmma;
namespace sub = wmma::experimental::precision;
using Row = wmma::row_major;
using Col = wmma::col_major;

constexpr int kWarps = 3, kBytes = 8192;
struct __align__(32) Memory {
  unsigned char a[kBytes], b[kBytes], c[kBytes], d[kBytes];
  uint32_t held[4][32];
  int elements[3];
};
enum Mode { kPlain, kSaturate, kFill, kXor, kAnd };

template <class Fragment>
__device__ uint32_t hashOf(const Fragment& fragment) {
  unsigned char bytes[sizeof fragment.x];
  memcpy(bytes, fragment.x, sizeof bytes);
  uint32_t hash = Fragment::num_storage_elements;
  for (unsigned char byte : bytes) hash = hash * 31 + byte;
  return hash;
}

template <int M, int N, int K, class Type, class Stored, class LayoutA, class LayoutB, class C, class D, Mode mode>
__global__ void multiply(Memory* all, unsigned stride, wmma::layout_t layout) {
  Memory& memory = all[threadIdx.x / 32];
  wmma::fragment<wmma::matrix_a, M, N, K, Type, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, Type, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, K, C> c;
  wmma::fragment<wmma::accumulator, M, N, K, D> d;
  wmma::load_matrix_sync(a, reinterpret_cast<const Stored*>(memory.a), stride);
  wmma::load_matrix_sync(b, reinterpret_cast<const Stored*>(memory.b), stride);
  wmma::load_matrix_sync(c, reinterpret_cast<const C*>(memory.c), 32, layout);
  if constexpr (std::is_same_v<Type, wmma::precision::tf32>)
    for (int i = 0; i < a.num_elements; ++i) a.x[i] = wmma::__float_to_tf32(a.x[i] * (1 + 0x1p-11f));
  if constexpr (mode == kFill) wmma::fill_fragment(b, 3);
  if constexpr (mode == kXor) wmma::bmma_sync(d, a, b, c);
  else if constexpr (mode == kAnd) wmma::bmma_sync(d, a, b, c, wmma::experimental::bmmaBitOpAND, wmma::experimental::bmmaAccumulateOpPOPC);
  else if constexpr (mode == kSaturate) wmma::mma_sync(d, a, b, c, true);
  else wmma::mma_sync(d, a, b, c);
  wmma::store_matrix_sync(reinterpret_cast<D*>(memory.d), d, 32, layout == wmma::mem_row_major ? wmma::mem_col_major : wmma::mem_row_major);
  const uint32_t held[4] = {hashOf(a), hashOf(b), hashOf(c), hashOf(d)};
  for (int i = 0; i < 4; ++i) memory.held[i][threadIdx.x % 32] = held[i];
  memory.elements[0] = a.num_elements, memory.elements[1] = b.num_elements, memory.elements[2] = c.num_elements;
}

uint32_t state;
template <class T>
void fill(unsigned char* bytes, bool nearLimits = false) {
  for (int i = 0; i < kBytes / int(sizeof(T)); ++i) {
    const uint32_t bits = (state = state * 1664525 + 1013904223) >> 12;
    T value;
    if constexpr (std::is_integral_v<T>) value = nearLimits ? T(0x7fffff80u + bits % 256) : T(bits >> 4);
    else value = T(float(int(bits % 16) * 2 - 15) / 4);
    memcpy(bytes + i * sizeof value, &value, sizeof value);
  }
}

template <int M, int N, int K, class Type, class LayoutA, class LayoutB, class C, class D = C, Mode mode = kPlain>
void run(const char* name) {
  using Stored = std::conditional_t<(K > 16), unsigned char, typename wmma::helper_traits<Type>::storage_element_type>;
  Memory *device, *host = new Memory[kWarps]();
  state = M + N + K;
  for (int warp = 0; warp < kWarps; ++warp) {
    fill<Stored>(host[warp].a), fill<Stored>(host[warp].b);
    fill<C>(host[warp].c, mode == kSaturate);
  }
  cudaMalloc(&device, sizeof(Memory) * kWarps);
  cudaMemcpy(device, host, sizeof(Memory) * kWarps, cudaMemcpyHostToDevice);
  multiply<M, N, K, Type, Stored, LayoutA, LayoutB, C, D, mode>
      <<<1, 32 * kWarps>>>(device, K > 16 ? 2 * K : 48, std::is_same_v<LayoutA, Row> ? wmma::mem_row_major : wmma::mem_col_major);
  cudaMemcpy(host, device, sizeof(Memory) * kWarps, cudaMemcpyDeviceToHost);
  uint32_t hashes[5] = {};
  for (int warp = 0; warp < kWarps; ++warp) {
    for (int i = 0; i < 4; ++i)
      for (uint32_t held : host[warp].held[i]) hashes[i] = hashes[i] * 33 + held;
    for (unsigned char byte : host[warp].d) hashes[4] = hashes[4] * 33 + byte;
  }
  printf("%dx%dx%d %s: elements %d %d %d, held %08x %08x %08x %08x, stored %08x\n", M, N, K, name, host->elements[0],
         host->elements[1], host->elements[2], hashes[0], hashes[1], hashes[2], hashes[3], hashes[4]);
  cudaFree(device);
  delete[] host;
}

template <int M, int N>
void runShape() {
  run<M, N, 16, half, Row, Col, float>("half row col");
  run<M, N, 16, half, Col, Row, half>("half col row, half sums");
  run<M, N, 16, __nv_bfloat16, Row, Row, float>("bfloat16 row row");
  run<M, N, 16, signed char, Col, Col, int, int, kSaturate>("signed char col col, saturated");
  run<M, N, 16, unsigned char, Row, Row, int>("unsigned char row row");
}

int main() {
  runShape<16, 16>();
  runShape<32, 8>();
  runShape<8, 32>();
  run<16, 16, 16, half, Row, Row, half, float>("half row row, half to float");
  run<16, 16, 16, half, Col, Col, float, half, kFill>("half col col, float to half, filled");
  run<8, 32, 16, __nv_bfloat16, Col, Col, float>("bfloat16 col col");
  run<16, 16, 8, wmma::precision::tf32, Row, Col, float>("tf32 row col");
  run<16, 16, 8, wmma::precision::tf32, Col, Row, float>("tf32 col row");
  run<8, 8, 4, double, Row, Col, double>("double row col");
  run<8, 8, 4, double, Col, Row, double>("double col row");
  run<8, 8, 32, sub::s4, Row, Col, int>("s4");
  run<8, 8, 32, sub::u4, Row, Col, int, int, kSaturate>("u4, saturated");
  run<8, 8, 32, sub::s4, Row, Col, int, int, kFill>("s4, filled");
  run<8, 8, 128, sub::b1, Row, Col, int, int, kXor>("b1 xor");
  run<8, 8, 128, sub::b1, Row, Col, int, int, kAnd>("b1 and");
  return cudaDeviceSynchronize() != cudaSuccess;
}
