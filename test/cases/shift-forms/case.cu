// Shifts of every kind of operand, in templates, macros, members and lambdas, by counts that pass the width.
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <type_traits>
#define SHIFTED(value, count) ((value) << (count))
enum Flag { kTop = 0x40000000 };
struct Fields { unsigned low : 12, high : 20; };
struct Counter {  // its own operators must still be called
  int calls;
  __device__ Counter operator>>(int) const { return {calls + 1}; }
  __device__ Counter& operator<<=(int) { calls += 10; return *this; }
};
struct Mask {
  unsigned bits;
  __device__ Mask(int count) : bits(~(~0u << count)) {}
};
template <class T> __device__ T down(T value, int count) { return value >> count; }
template <class T> __device__ T upInPlace(T value, int count) { value <<= count; return value; }
template <int Bits> __device__ unsigned lowBits(unsigned value) { return value & ((1u << Bits) - 1); }
static_assert(SHIFTED(1, 4) == 16, "the macro is still a constant");

__global__ void shifts(int n, unsigned word, uint8_t byte, Fields fields) {
  printf("%d: %x %x %x %llx", n, down(word, n), down(int(word), n), down(byte, n), down(0x8877665544332211ll + word, n));
  printf(" %x %x %d", upInPlace(word, n), upInPlace(byte, n), upInPlace(down(Counter{0}, n), n).calls);
  printf(" %x %x %x %x", SHIFTED(word, n), kTop >> n, word >> size_t(n), word >> 1 >> n << n);
  fields.high >>= n;
  printf(" %x %d", fields.high, (fields.low >> n) - 1 < 0);
  const auto pick = [&](auto value) { return value >> n & 0xff; };
  printf(" %x %x %x\n", pick(word), Mask(n).bits, lowBits<32>(word) + lowBits<4>(word));
}
int main() {
  for (int n : {0, 4, 31, 32, 36, 64, 260, -4}) shifts<<<1, 1>>>(n, 0x87654321, 0xa5, {0x123, 0x45678});
  cudaDeviceSynchronize();
}
