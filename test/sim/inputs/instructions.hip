// The models of single instructions, against references that were not written with them: LLVM's constant folder, HIP's
// software fp8, and the device library's wave reductions and scans, which are built on DPP, swizzles and permutes.
#include <hip/hip_fp8.h>

#include <utility>

#include "expect.h"

extern "C" __device__ int __ockl_wfred_add_i32(int);
extern "C" __device__ int __ockl_wfscan_add_i32(int, bool inclusive);

constexpr unsigned operand(unsigned seed) { return (seed * 2654435761u ^ seed * seed * 40503u << 7) * 2246822519u; }

__device__ __forceinline__ unsigned bits(float value) { return __builtin_bit_cast(unsigned, value); }

__device__ __forceinline__ void evaluate(unsigned a, unsigned b, unsigned c, unsigned* out) {
  const float x = static_cast<int>(a) / 65536.0f, y = static_cast<int>(b) / 4096.0f, z = static_cast<int>(c) / 8192.0f;
  *out++ = __builtin_amdgcn_perm(a, b, c & 0x0f0f0f0f);
  *out++ = __builtin_amdgcn_ubfe(a, b % 32, c % 32);
  *out++ = __builtin_amdgcn_sbfe(a, b % 32, c % 32);
  *out++ = __builtin_bit_cast(unsigned, __builtin_amdgcn_cvt_pkrtz(x, y));
  *out++ = bits(__builtin_amdgcn_fmed3f(x, y, z));
  *out++ = bits(__builtin_amdgcn_fractf(x));
  *out++ = bits(__builtin_amdgcn_frexp_mantf(y));
  *out++ = __builtin_amdgcn_frexp_expf(y);
  *out++ = bits(__builtin_amdgcn_rcpf(z));
  *out++ = __builtin_amdgcn_classf(x, c % 1024);
}

constexpr int kResults = 10;

template <unsigned... Seed>
void againstConstantFolding(std::integer_sequence<unsigned, Seed...>) {
  constexpr int kCount = sizeof...(Seed);
  auto* folded = managed<unsigned>(kCount * kResults);
  auto* modelled = managed<unsigned>(kCount * kResults);
  launch(1, 1, [=] __device__(int) {
    (evaluate(operand(3 * Seed + 1), operand(3 * Seed + 2), operand(3 * Seed + 3), folded + Seed * kResults), ...);
  });
  launch(1, kCount, [=] __device__(unsigned i) {
    evaluate(operand(3 * i + 1), operand(3 * i + 2), operand(3 * i + 3), modelled + i * kResults);
  });
  for (int i = 0; i < kCount * kResults; ++i) EXPECT(folded[i] == modelled[i]);
}

void dotProducts() {
  int* out = managed<int>(3 * 64);
  launch(1, 64, [=] __device__(int i) {
    const unsigned a = operand(i + 1), b = operand(i + 100);
    out[i] = amd_mixed_dot(__builtin_bit_cast(char4, a), __builtin_bit_cast(char4, b), i, false);
    out[64 + i] = __builtin_amdgcn_udot4(a, b, i, false);
    out[128 + i] = __builtin_amdgcn_sad_u8(a, b, i);
  });
  for (int i = 0; i < 64; ++i) {
    int withSigns = i, without = i, differences = i;
    for (int shift = 0; shift < 32; shift += 8) {
      const unsigned char a = operand(i + 1) >> shift, b = operand(i + 100) >> shift;
      withSigns += static_cast<signed char>(a) * static_cast<signed char>(b);
      without += a * b;
      differences += std::abs(a - b);
    }
    EXPECT(out[i] == withSigns && out[64 + i] == without && out[128 + i] == differences);
  }
}

void waveReductionsAndScans() {
  const int size = waveSize();
  int* out = managed<int>(3 * 128);
  launch(1, 128, [=] __device__(int i) {
    const int value = operand(i) >> 12;
    out[i] = __ockl_wfred_add_i32(value);
    out[128 + i] = __ockl_wfscan_add_i32(value, true);
    out[256 + i] = __ockl_wfscan_add_i32(value, false);
  });
  for (int first = 0; first < 128; first += size) {
    int sum = 0;
    for (int i = first; i < first + size; ++i) {
      EXPECT(out[256 + i] == sum);
      sum += operand(i) >> 12;
      EXPECT(out[128 + i] == sum);
    }
    EXPECT(out[first] == sum && out[first + size - 1] == sum);
  }
}

// On a GPU that has these formats, HIP's types use its conversion instructions.
template <class E4m3, class E5m2>
__host__ __device__ float throughFp8(int i) {
  const float value = (i % 2 ? -1 : 1) * __builtin_ldexpf(1 + i / 2 % 32 / 32.0f, i / 64 % 32 - 20);
  return i < 2048 ? static_cast<float>(E4m3(value)) : static_cast<float>(E5m2(value));
}

void eightBitFloats() {
  float* out = managed<float>(4096);
  bool* isOcp = managed<bool>(1);
  launch(16, 256, [out, isOcp] __device__(int i) {
#if defined(__gfx950__) || defined(__gfx1201__)
    *isOcp = true;
    out[i] = throughFp8<__hip_fp8_e4m3, __hip_fp8_e5m2>(i);
#else
    out[i] = throughFp8<__hip_fp8_e4m3_fnuz, __hip_fp8_e5m2_fnuz>(i);
#endif
  });
  const auto onHost =
      *isOcp ? throughFp8<__hip_fp8_e4m3, __hip_fp8_e5m2> : throughFp8<__hip_fp8_e4m3_fnuz, __hip_fp8_e5m2_fnuz>;
  for (int i = 0; i < 4096; ++i) EXPECT(out[i] == onHost(i));
}

// What one target alone has, against the descriptions in its instruction set manual.
__global__ void singleTargetInstructions(int* wrong) {
  const unsigned i = threadIdx.x;
  bool right = true;
#if defined(__gfx90a__)
  using Halves = _Float16 __attribute__((ext_vector_type(4)));
  using Floats = float __attribute__((ext_vector_type(4)));
  const Halves subnormalAndNormal = {0x1p-15f16, 0x1p-14f16, 0, 0}, ones = {1, 1, 1, 1};
  right = __builtin_amdgcn_mfma_f32_16x16x16f16(subnormalAndNormal, ones, Floats{}, 0, 0, 0)[0] == 4 * 0x1p-14f;
#elif defined(__gfx950__)
  const auto halves = __builtin_amdgcn_permlane32_swap(i, 1000 + i, false, false);
  const auto rows = __builtin_amdgcn_permlane16_swap(i, 1000 + i, false, false);
  right &= i & 32 ? halves[0] == 1000 + i - 32 && halves[1] == 1000 + i : halves[0] == i && halves[1] == i + 32;
  right &= i & 16 ? rows[0] == 1000 + i - 16 && rows[1] == 1000 + i : rows[0] == i && rows[1] == i + 16;
  const unsigned a = operand(i + 1), b = operand(i + 200), c = operand(i + 400);
  right &= __builtin_amdgcn_bitop3_b32(a, b, c, (0xf0 & ~0xcc) ^ 0xaa) == ((a & ~b) ^ c);
#elif defined(__gfx1201__)
  __shared__ unsigned values[128];
  values[i] = operand(i);
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier_signal(-1);
  right &= __builtin_amdgcn_permlane16_var(0, i, 3 * i, false, false) == (i & ~15) + 3 * i % 16;
  right &= __builtin_amdgcn_permlanex16_var(0, i, 3 * i, false, false) == ((i & ~15) ^ 16) + 3 * i % 16;
  __builtin_amdgcn_s_barrier_wait(-1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  right &= values[127 - i] == operand(127 - i);
#endif
  wrong[i] = !right;
}

void ofSingleTargets() {
  int* wrong = managed<int>(128);
  singleTargetInstructions<<<1, 128>>>(wrong);
  OK(hipDeviceSynchronize());
  for (int i = 0; i < 128; ++i) EXPECT(!wrong[i]);
}

// A block can use all the shared memory that the device reports, and no more.
void wholeSharedMemory() {
  hipDeviceProp_t device;
  OK(hipGetDeviceProperties(&device, 0));
  const int bytes = device.sharedMemPerBlock;
  EXPECT(bytes == (std::strcmp(device.gcnArchName, "gfx950") == 0 ? 160 : 64) * 1024);
  int* out = managed<int>(64);
  const auto exchange = [=] __device__(int i) {
    extern __shared__ char shared[];
    shared[bytes - 1 - i] = i;
    __syncthreads();
    out[i] = shared[bytes - 64 + i];
  };
  launch(1, 64, exchange, bytes);
  for (int i = 0; i < 64; ++i) EXPECT(out[i] == 63 - i);
  runBody<<<1, 64, bytes + 1>>>(exchange);
  EXPECT(hipGetLastError() != hipSuccess);
}

// AMD's back end picks v_cvt_i32_f32 for an unsigned byte, and v_cvt_u32_f32 for an unsigned short.
void narrowConversions() {
  float* value = managed<float>(1);
  auto* byte = managed<unsigned char>(1);
  auto* word = managed<unsigned short>(1);
  *value = -3.5f;
  launch(1, 1, [=] __device__(int) { *byte = *value, *word = *value; });
  EXPECT(*byte == 253 && *word == 0);
}

int main() {
  againstConstantFolding(std::make_integer_sequence<unsigned, 48>());
  dotProducts();
  waveReductionsAndScans();
  eightBitFloats();
  ofSingleTargets();
  wholeSharedMemory();
  narrowConversions();
  return finish();
}
