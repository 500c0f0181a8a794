// A probe evaluates an expression on every sample. Its line of output has a hash of the results on the edge values and
// one of those on the random values. All NaNs count as one value: their payloads are not promised.
#pragma once
#include <cuda_runtime.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>
#include <type_traits>

#include "operands.h"

#define BOTH __host__ __device__ inline

using Bits = unsigned long long;
using Bfloat = __nv_bfloat16;
using Bfloat2 = __nv_bfloat162;

template <class To, class From>
BOTH To as(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "");
  To to;
  memcpy((void*)&to, (const void*)&from, sizeof to);
  return to;
}

BOTH Bits oneNan(Bits bits, Bits sign, Bits infinity) { return (bits & (sign - 1)) > infinity ? sign - 1 : bits; }
BOTH Bits mix(Bits first, Bits second) { return (first ^ first >> 29) * 0x9e3779b97f4a7c15ULL + second; }

// A signed result is extended, so that the sign of its type shows.
template <class Integer, std::enable_if_t<std::is_integral<Integer>::value, int> = 0>
BOTH Bits bitsOf(Integer value) { return (Bits)value; }
BOTH Bits bitsOf(float value) { return oneNan(as<unsigned>(value), 1U << 31, 0x7f800000); }
BOTH Bits bitsOf(double value) { return oneNan(as<Bits>(value), 1ULL << 63, 0x7ffULL << 52); }
BOTH Bits bitsOf(__half value) { return oneNan(as<unsigned short>(value), 0x8000, 0x7c00); }
BOTH Bits bitsOf(Bfloat value) { return oneNan(as<unsigned short>(value), 0x8000, 0x7f80); }
BOTH Bits bitsOf(__half2 pair) { return bitsOf(pair.y) << 16 | bitsOf(pair.x); }
BOTH Bits bitsOf(Bfloat2 pair) { return bitsOf(pair.y) << 16 | bitsOf(pair.x); }
BOTH Bits bitsOf(float2 pair) { return bitsOf(pair.y) << 32 | bitsOf(pair.x); }
BOTH Bits bitsOf(float4 all) { return mix(bitsOf(make_float2(all.x, all.y)), bitsOf(make_float2(all.z, all.w))); }

constexpr int kMaxProbes = 320;

struct Results {
  int count;
  char names[kMaxProbes][96];
  Bits values[kMaxProbes][kSamples];
};

struct Recorder {
  Results* results;
  int sample;
  int probe;

  __host__ __device__ __noinline__ void put(const char* name, Bits bits) {
    if (sample == 0) {
      for (int index = 0; (results->names[probe][index] = name[index]) != 0;) ++index;
      results->count = probe + 1;
    }
    results->values[probe++][sample] = bits;
  }
};

#define NAMED(name, ...) out.put(name, bitsOf(__VA_ARGS__));
#define P(...) out.put(#__VA_ARGS__, bitsOf(__VA_ARGS__));

// With SWEEP_VALUES set, every result goes to standard error, to show which sample a hash differs in.
inline void printHashes(const char* title, const Results& results) {
  for (int probe = 0; probe < results.count; ++probe) {
    Bits hashes[2] = {};
    for (int sample = 0; sample < kSamples; ++sample) {
      hashes[sample >= kEdges] = mix(hashes[sample >= kEdges], results.values[probe][sample]);
    }
    printf("%s %s: %08llx %08llx\n", title, results.names[probe], mix(hashes[0], 0) >> 32, mix(hashes[1], 0) >> 32);
    if (getenv("SWEEP_VALUES") == nullptr) continue;
    fprintf(stderr, "%s %s:", title, results.names[probe]);
    for (Bits value : results.values[probe]) fprintf(stderr, " %llx", value);
    fprintf(stderr, "\n");
  }
}

template <class Part>
void sweepHost(const char* title, const std::vector<Operands>& operands) {
  static Results results;
  for (int sample = 0; sample < kSamples; ++sample) {
    Recorder out = {&results, sample, 0};
    Part::run(out, operands[sample]);
  }
  printHashes(title, results);
}
