// Converts, on the GPU, every 8-bit float to a float, and to 8 bits every value at and beside a point where rounding
// changes. The expected bytes come from the formats' definition and from the rules of __NV_SATFINITE.
#include <cuda_fp8.h>
#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>

struct Probe {
  float value;
  unsigned char expected, encoded;
};

template <class Fp8>
__global__ void convert(Probe* probes, int count, float* decoded) {
  for (int index = threadIdx.x; index < count; index += blockDim.x) probes[index].encoded = Fp8(probes[index].value).__x;
  Fp8 byte;
  byte.__x = threadIdx.x;
  decoded[threadIdx.x] = float(byte);
}

template <class Fp8>
void check(const char* name, int fractionBits, int bias, int largest) {
  const auto valueOf = [&](int bits) {
    const int exponent = bits >> fractionBits, fraction = bits % (1 << fractionBits);
    return std::ldexp(float(exponent == 0 ? 2 * fraction : fraction + (1 << fractionBits)), exponent - bias - fractionBits);
  };
  Probe* probes;
  float* decoded;
  cudaMallocManaged(&probes, 2048 * sizeof *probes);
  cudaMallocManaged(&decoded, 256 * sizeof *decoded);
  int count = 0;
  const auto expect = [&](float size, int bits) {
    probes[count++] = {size, static_cast<unsigned char>(bits)};
    probes[count++] = {-size, static_cast<unsigned char>(std::isnan(size) ? bits : bits | 0x80)};
  };
  for (int bits = 0; bits <= largest; ++bits) {
    const int next = bits == largest ? bits : bits + 1;
    const float tie = (valueOf(bits) + valueOf(bits + 1)) / 2;
    expect(valueOf(bits), bits);
    expect(std::nextafter(tie, 0.0f), bits);
    expect(tie, bits % 2 == 0 ? bits : next);
    expect(std::nextafter(tie, INFINITY), next);
  }
  expect(1e-40f, 0);
  expect(3e38f, largest);
  expect(INFINITY, largest);
  expect(NAN, 0x7f);
  convert<Fp8><<<1, 256>>>(probes, count, decoded);
  cudaDeviceSynchronize();

  int wrong = 0;
  for (int index = 0; index < count; ++index) wrong += probes[index].encoded != probes[index].expected;
  for (int bits = 0; bits < 128; ++bits) {
    const float size = bits <= largest ? valueOf(bits) : bits == 0x7c ? INFINITY : NAN;
    const bool signsRight = !std::signbit(decoded[bits]) && std::signbit(decoded[128 + bits]) == !std::isnan(size);
    wrong += !signsRight || (std::isnan(size) ? !std::isnan(decoded[bits]) || !std::isnan(decoded[128 + bits])
                                              : decoded[bits] != size || decoded[128 + bits] != -size);
  }
  printf("%s: %d of %d wrong\n", name, wrong, count + 128);
}

int main() {
  check<__nv_fp8_e4m3>("e4m3", 3, 7, 0x7e);
  check<__nv_fp8_e5m2>("e5m2", 2, 15, 0x7b);
}
