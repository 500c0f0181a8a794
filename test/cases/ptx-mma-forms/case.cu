// Every form of mma and mma.sp, a line each. Five warps run it on unrelated data: two that share a 64-lane wave, one
// whose neighbour leaves early, and one with no neighbour. The operands are chosen so that the order of summation
// cannot change the results that are hashed.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <cuda_runtime.h>

constexpr int kThreads = 160;
template <class Word>
struct Registers {
  Word a[8], b[4], c[8], d[8];
  uint32_t metadata;
};
using Narrow = Registers<uint32_t>;
using Wide = Registers<double>;

struct Form {
  Form(const char* text, void (*narrow)(Narrow*), void (*wide)(Wide*)) : text(text), narrow(narrow), wide(wide) {
    all[count++] = this;
  }
  const char* text;
  void (*narrow)(Narrow*);
  void (*wide)(Wide*);
  static inline const Form* all[100];
  static inline int count;
};

#define FORM(kernel, instruction, operands)                                                                          \
  __global__ void kernel(Narrow* all) {                                                                              \
    if (threadIdx.x / 32 == 2) return;                                                                               \
    Narrow& r = all[threadIdx.x];                                                                                    \
    asm volatile(instruction " " operands ";"                                                                        \
                 : "=r"(r.d[0]), "=r"(r.d[1]), "=r"(r.d[2]), "=r"(r.d[3]), "=r"(r.d[4]), "=r"(r.d[5]), "=r"(r.d[6]), \
                   "=r"(r.d[7])                                                                                      \
                 : "r"(r.a[0]), "r"(r.a[1]), "r"(r.a[2]), "r"(r.a[3]), "r"(r.b[0]), "r"(r.b[1]), "r"(r.b[2]),        \
                   "r"(r.b[3]), "r"(r.c[0]), "r"(r.c[1]), "r"(r.c[2]), "r"(r.c[3]), "r"(r.c[4]), "r"(r.c[5]),        \
                   "r"(r.c[6]), "r"(r.c[7]), "r"(r.metadata));                                                       \
  }                                                                                                                  \
  const Form kernel##Form(instruction, kernel, nullptr);
#define WIDE_FORM(kernel, instruction, operands)                                                              \
  __global__ void kernel(Wide* all) {                                                                         \
    if (threadIdx.x / 32 == 2) return;                                                                        \
    Wide& r = all[threadIdx.x];                                                                               \
    asm volatile(instruction " " operands ";"                                                                 \
                 : "=d"(r.d[0]), "=d"(r.d[1]), "=d"(r.d[2]), "=d"(r.d[3])                                     \
                 : "d"(r.a[0]), "d"(r.a[1]), "d"(r.a[2]), "d"(r.a[3]), "d"(r.a[4]), "d"(r.a[5]), "d"(r.a[6]), \
                   "d"(r.a[7]), "d"(r.b[0]), "d"(r.b[1]), "d"(r.b[2]), "d"(r.b[3]), "d"(r.c[0]), "d"(r.c[1]), \
                   "d"(r.c[2]), "d"(r.c[3]));                                                                 \
  }                                                                                                           \
  const Form kernel##Form(instruction, nullptr, kernel);
#define D2 "{%0,%1},"
#define D4 "{%0,%1,%2,%3},"
#define D8 "{%0,%1,%2,%3,%4,%5,%6,%7},"
#define A1 "{%8},"
#define A2 "{%8,%9},"
#define A4 "{%8,%9,%10,%11},"
#define B1 "{%12},"
#define B2 "{%12,%13},"
#define B4 "{%12,%13,%14,%15},"
#define C2 "{%16,%17}"
#define C4 "{%16,%17,%18,%19}"
#define C8 "{%16,%17,%18,%19,%20,%21,%22,%23}"

FORM(f16k8, "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32", D4 A2 B1 C4)
FORM(f16k16, "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", D4 A4 B2 C4)
FORM(f16k8Half, "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16", D2 A2 B1 C2)
FORM(f16k16Half, "mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16", D2 A4 B2 C2)
FORM(bf16k8, "mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32", D4 A2 B1 C4)
FORM(bf16k16, "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32", D4 A4 B2 C4)
FORM(tf32k4, "mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32", D4 A2 B1 C4)
FORM(tf32k8, "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32", D4 A4 B2 C4)
FORM(e4m3k16, "mma.sync.aligned.m16n8k16.row.col.f32.e4m3.e4m3.f32", D4 A2 B1 C4)
FORM(e4m3k32, "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32", D4 A4 B2 C4)
FORM(e5m2k32, "mma.sync.aligned.m16n8k32.row.col.f32.e5m2.e5m2.f32", D4 A4 B2 C4)
FORM(fp8Mixed, "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e5m2.f32", D4 A4 B2 C4)
FORM(e4m3Half, "mma.sync.aligned.m16n8k32.row.col.f16.e4m3.e4m3.f16", D2 A4 B2 C2)
FORM(fp8MixedHalf, "mma.sync.aligned.m16n8k16.row.col.f16.e5m2.e4m3.f16", D2 A2 B1 C2)
FORM(s8m8, "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32", D2 A1 B1 C2)
FORM(u8m8Sat, "mma.sync.aligned.m8n8k16.row.col.satfinite.s32.u8.s8.s32", D2 A1 B1 C2)
FORM(s8k16, "mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32", D4 A2 B1 C4)
FORM(s8k16Sat, "mma.sync.aligned.m16n8k16.row.col.satfinite.s32.s8.s8.s32", D4 A2 B1 C4)
FORM(s8k32, "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32", D4 A4 B2 C4)
FORM(s8k32Sat, "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32.satfinite", D4 A4 B2 C4)
FORM(u8k32, "mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32", D4 A4 B2 C4)
FORM(int8Mixed, "mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32", D4 A4 B2 C4)
FORM(s4m8, "mma.sync.aligned.m8n8k32.row.col.s32.s4.s4.s32", D2 A1 B1 C2)
FORM(u4k32Sat, "mma.sync.aligned.m16n8k32.row.col.satfinite.s32.u4.u4.s32", D4 A2 B1 C4)
FORM(s4k64, "mma.sync.aligned.m16n8k64.row.col.s32.s4.s4.s32", D4 A4 B2 C4)
FORM(int4Mixed, "mma.sync.aligned.m16n8k64.row.col.s32.u4.s4.s32", D4 A4 B2 C4)
FORM(b1m8, "mma.sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.xor.popc", D2 A1 B1 C2)
FORM(b1k128, "mma.sync.aligned.m16n8k128.row.col.s32.b1.b1.s32.and.popc", D4 A2 B1 C4)
FORM(b1k256, "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.xor.popc", D4 A4 B2 C4)
FORM(quadRowCol, "mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32", D8 A2 B2 C8)
FORM(quadColRow, "mma.sync.aligned.m8n8k4.col.row.f32.f16.f16.f32", D8 A2 B2 C8)
FORM(quadRowRow, "mma.sync.aligned.m8n8k4.row.row.f16.f16.f16.f16", D4 A2 B2 C4)
FORM(quadColCol, "mma.sync.aligned.m8n8k4.col.col.f32.f16.f16.f16", D8 A2 B2 C4)
WIDE_FORM(f64m8, "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64", "{%0,%1},{%4},{%12},{%16,%17}")
WIDE_FORM(f64k4, "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64.rn", D4 "{%4,%5},{%12}," C4)
WIDE_FORM(f64k8, "mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64", D4 "{%4,%5,%6,%7}," B2 C4)
WIDE_FORM(f64k16, "mma.sync.aligned.m16n8k16.row.col.f64.f64.f64.f64", D4 "{%4,%5,%6,%7,%8,%9,%10,%11}," B4 C4)

FORM(spF16k16, "mma.sp::ordered_metadata.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", D4 A2 B2 C4 ",%24,0")
FORM(spF16k16Half, "mma.sp::ordered_metadata.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16", D2 A2 B2 C2 ",%24,3")
FORM(spF16k32, "mma.sp::ordered_metadata.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32", D4 A4 B4 C4 ",%24,0")
FORM(spF16k32Any, "mma.sp.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32", D4 A4 B4 C4 ",%24,1")
FORM(spF16k32Half, "mma.sp::ordered_metadata.sync.aligned.m16n8k32.row.col.f16.f16.f16.f16", D2 A4 B4 C2 ",%24,1")
FORM(spBf16k16, "mma.sp.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32", D4 A2 B2 C4 ",%24,2")
FORM(spBf16k32, "mma.sp::ordered_metadata.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32", D4 A4 B4 C4 ",%24,1")
FORM(spTf32k8, "mma.sp::ordered_metadata.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32", D4 A2 B2 C4 ",%24,1")
FORM(spTf32k16, "mma.sp::ordered_metadata.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32", D4 A4 B4 C4 ",%24,1")
FORM(spS8k32, "mma.sp::ordered_metadata.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32", D4 A2 B2 C4 ",%24,1")
FORM(spS8k64, "mma.sp.sync.aligned.m16n8k64.row.col.satfinite.s32.s8.s8.s32", D4 A4 B4 C4 ",%24,0")
FORM(spU8k64, "mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.s32.u8.s8.s32", D4 A4 B4 C4 ",%24,0")
FORM(spS4k64, "mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.s32.s4.s4.s32", D4 A2 B2 C4 ",%24,1")
FORM(spU4k128, "mma.sp::ordered_metadata.sync.aligned.m16n8k128.row.col.s32.u4.s4.s32", D4 A4 B4 C4 ",%24,0")
FORM(spFp8k64, "mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.f32.e4m3.e5m2.f32", D4 A4 B4 C4 ",%24,0")

uint64_t state;
uint32_t randomBits() {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 32;
}

struct Type {
  const char* name;
  int bits, exponent, mantissa;  // an integer has no exponent
};
const Type kTypes[] = {{"f16", 16, 5, 10}, {"bf16", 16, 8, 7}, {"tf32", 32, 8, 23}, {"f32", 32, 8, 23}, {"f64", 64, 11, 52},
                       {"e4m3", 8, 4, 3},  {"e5m2", 8, 5, 2},  {"s32", 32},         {"s8", 8},          {"u8", 8},
                       {"s4", 4},          {"u4", 4},          {"b1", 1}};
enum Operand { kD, kA, kB, kC };

const Type& typeOf(const char* text, Operand operand) {
  for (int seen = 0;; text = strchr(text, '.') + 1)
    for (const Type& type : kTypes)
      if (!strncmp(text, type.name, strlen(type.name)) && seen++ == operand) return type;
}

// kShort: few significant bits, so that sums are exact. kSingle: all bits, but one product for each result.
// kEdge: like kShort, with extreme values in the odd warps. kFull: all bits; only the results' size is compared.
enum Round { kShort, kSingle, kEdge, kFull };

uint64_t element(const Type& type, Round round, Operand operand, bool oddWarp) {
  const uint64_t sign = uint64_t{1} << (type.bits - 1);
  const uint64_t high = randomBits(), any = (high << 32 | randomBits()) & (sign | (sign - 1));
  const uint32_t choice = randomBits();
  if (!type.exponent) {
    if (round != kEdge) return operand == kC ? uint32_t(int32_t(any) >> 4) : any;
    if (operand == kC) return choice % 2 ? sign + any % 300 : sign - 1 - any % 300;
    const uint64_t extremes[] = {sign, sign - 1, sign | (sign - 1), 0};
    return oddWarp ? extremes[choice % 4] : any;
  }
  const uint64_t fraction = (uint64_t{1} << type.mantissa) - 1, infinity = (sign - 1) & ~fraction;
  if (round == kEdge && oddWarp && choice % (operand == kC ? 16 : 128) == 0) {
    const uint64_t extremes[] = {sign - 1, type.exponent == 4 ? 0 : infinity, 0};  // e4m3 has no infinity
    return (any & sign) | extremes[choice / 128 % 3];
  }
  if (round == kSingle && type.exponent == 4) return (any & 0x7f) == 0x7f ? any - 1 : any;
  const bool isShort = round == kShort || round == kEdge;
  const uint64_t exponent = (1 << (type.exponent - 1)) - 2 + choice / 1024 % (isShort ? 2 : 4);
  const uint64_t kept = isShort ? uint64_t{1} << (type.mantissa - 1) : fraction;
  return (any & (sign | kept)) | exponent << type.mantissa;
}

template <class Word, int kCount>
void fill(Word (&words)[kCount], const char* text, Round round, Operand operand, int thread) {
  const Type& type = typeOf(text, operand);
  const int perWord = sizeof(Word) * 8 / type.bits, group = thread / 4;
  for (int word = 0; word < kCount; ++word) {
    uint64_t bits = 0;
    for (int i = 0; i < perWord; ++i) {
      const bool chosen = operand == kA && thread % 4 == group % 4 && word == group / 4 % 2 && i == group / 2 % perWord;
      const uint64_t value = element(type, round, operand, thread / 32 % 2);
      if (round != kSingle || operand == kB || chosen) bits |= value << (i * type.bits);
    }
    memcpy(&words[word], &bits, sizeof(Word));
  }
}

uint32_t metadata(const char* text, Round round) {
  const uint32_t pairs[] = {0x4, 0xe, 0x8, 0xc, 0x9, 0xd, 0x1, 0x2, 0x3, 0x6, 0x7, 0xb};
  const int choices = strstr(text, "tf32") ? 2 : strstr(text, "ordered") || round != kSingle ? 6 : 12;
  uint32_t bits = 0;
  for (int i = 0; i < 8; ++i) bits |= pairs[randomBits() % choices] << 4 * i;
  return bits;
}

double result(const void* words, const Type& type, int index) {
  uint64_t bits = 0;
  memcpy(&bits, static_cast<const char*>(words) + index * type.bits / 8, type.bits / 8);
  if (!type.exponent) return int32_t(bits);
  const uint64_t one = uint64_t{1} << type.mantissa, fraction = bits & (one - 1);
  const int top = (1 << type.exponent) - 1, exponent = bits >> type.mantissa & top;
  if (exponent == top && fraction) return NAN;
  const double size = exponent == top ? INFINITY
                      : ldexp(exponent ? one + fraction : 2 * fraction, exponent - top / 2 - type.mantissa);
  return bits >> (type.bits - 1) && size != 0 ? -size : size;
}

template <class Word>
void run(const char* text, void (*kernel)(Registers<Word>*)) {
  static Registers<Word> host[kThreads], *device;
  if (!device) cudaMalloc(&device, sizeof host);
  const int results = strstr(text, "m16n8") ? 4 : strstr(text, ".f16") ? 8 : 2;
  printf("%s:", text);
  for (Round round : {kShort, kSingle, kEdge, kFull}) {
    state = 1 + round;
    for (int thread = 0; thread < kThreads; ++thread) {
      fill(host[thread].a, text, round, kA, thread);
      fill(host[thread].b, text, round, kB, thread);
      fill(host[thread].c, text, round, kC, thread);
      host[thread].metadata = metadata(text, round);
    }
    cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    kernel<<<1, kThreads>>>(device);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    uint64_t hash = 0;
    double size = 0;
    for (int thread = 0; thread < kThreads; ++thread)
      for (int i = 0; i < results && thread / 32 != 2; ++i) {
        const double value = result(host[thread].d, typeOf(text, kD), i);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15u;
        size += fabs(value);
      }
    if (round == kFull && sizeof(Word) == 4) printf(" %.4g", size);
    else printf(" %08x", uint32_t(hash >> 32));
  }
  printf("\n");
}

int main() {
  for (int i = 0; i < Form::count; ++i) {
    const Form& form = *Form::all[i];
    if (form.narrow) run(form.text, form.narrow);
    else run(form.text, form.wide);
  }
  return cudaDeviceSynchronize() != cudaSuccess;
}
