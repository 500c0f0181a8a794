// Every exact one-thread instruction on edge and random operands: a line for each form, with a hash of its results.
// With a file name as argument, the results themselves are written there too.
#include <cstdio>

#include "operands.h"

// PTX does not say which NaN an instruction gives, so the floating-point kinds count all NaNs as one.
enum Kind { kBits, kF16, kBf16, kF32, kF64 };

struct Form {
  char name[60];
  Kind kind;
  uint64_t results[kThreads];
};

__device__ __noinline__ Form* record(Form* form, const char* name, Kind kind, uint64_t result) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  form->results[thread] = result;
  if (thread == 0) {
    form->kind = kind;
    for (int index = 0; name[index] != 0; ++index) form->name[index] = name[index];
  }
  return form + 1;
}

template <class T>
__device__ uint64_t bitsOf(T value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}

// Dividing by zero gives whatever the GPU likes.
template <class T>
__device__ T divisor(T value) {
  return value == 0 ? 3 : value;
}

template <int kTable>
__device__ uint32_t everyTable(Three<uint32_t> i) {
  uint32_t result;
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(i.a), "r"(i.b), "r"(i.c), "n"(kTable));
  if constexpr (kTable % 16 != 0) result += 31 * everyTable<kTable - 1>(i);
  if constexpr (kTable % 16 == 15 && kTable > 15) result += 37 * everyTable<kTable - 16>(i);
  return result;
}

#define FORM(name, kind, result, ...) \
  __VA_ARGS__;                        \
  form = record(form, name, kind, bitsOf(result));

#define KERNEL(name)                                                                         \
  __global__ void name(const Operands* all, Form* form) {                                    \
    [[maybe_unused]] const auto [l, d, f, i, n, m, hh, gg, s, h, g] =                        \
        all[blockIdx.x * blockDim.x + threadIdx.x];                                          \
    [[maybe_unused]] uint16_t r16;                                                           \
    [[maybe_unused]] uint32_t r32;                                                           \
    [[maybe_unused]] uint64_t r64;                                                           \
    [[maybe_unused]] float rf;                                                               \
    [[maybe_unused]] double rd;
#define END }

#include "bit.inl"
#include "compare.inl"
#include "convert.inl"
#include "float.inl"
#include "integer.inl"
#include "video.inl"

uint64_t withOneNan(uint64_t bits, Kind kind) {
  const auto one = [](uint64_t value, uint64_t sign, uint64_t infinity) {
    return (value & (sign - 1)) > infinity ? sign - 1 : value;
  };
  if (kind == kF32) return one(bits, 0x80000000, 0x7f800000);
  if (kind == kF64) return one(bits, 0x8000000000000000, 0x7ff0000000000000);
  if (kind == kBits) return bits;
  const uint64_t infinity = kind == kF16 ? 0x7c00 : 0x7f80;
  return one(bits & 0xffff, 0x8000, infinity) | one(bits >> 16, 0x8000, infinity) << 16;
}

int main(int argc, char** argv) {
  constexpr int kMostForms = 400;
  const std::vector<Operands> operands = OperandMaker().make();
  std::vector<Form> forms(kMostForms);
  Operands* deviceOperands;
  Form* deviceForms;
  cudaMalloc(&deviceOperands, kThreads * sizeof(Operands));
  cudaMalloc(&deviceForms, kMostForms * sizeof(Form));
  cudaMemcpy(deviceOperands, operands.data(), kThreads * sizeof(Operands), cudaMemcpyHostToDevice);
  FILE* dump = argc > 1 ? fopen(argv[1], "wb") : nullptr;
  if (dump != nullptr) fwrite(operands.data(), sizeof(Operands), kThreads, dump);
  for (const auto kernel : {integerForms, bitForms, compareForms, floatForms, convertForms, videoForms}) {
    cudaMemset(deviceForms, 0, kMostForms * sizeof(Form));
    kernel<<<kThreads / 128, 128>>>(deviceOperands, deviceForms);
    cudaMemcpy(forms.data(), deviceForms, kMostForms * sizeof(Form), cudaMemcpyDeviceToHost);
    for (Form& form : forms) {
      if (form.name[0] == 0) break;
      uint64_t hash = 0;
      for (uint64_t& result : form.results) {
        result = withOneNan(result, form.kind);
        hash = (hash ^ hash >> 29 ^ result) * 0x9e3779b97f4a7c15 + 1;
      }
      printf("%s %016llx\n", form.name, static_cast<unsigned long long>(hash));
      if (dump != nullptr) fwrite(&form, sizeof form, 1, dump);
    }
  }
}
