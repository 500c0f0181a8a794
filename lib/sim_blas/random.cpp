// hipRAND's pseudo-random generators on the host. They have the right distributions, and a sequence of their own.
#include <hiprand/hiprand.h>

#include <cmath>
#include <functional>

#include "sim/embedding.h"
#include "sim/runtime/handles.h"

using namespace hipshift::sim;

namespace {

struct Generator {
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;  // of the next number
  hipStream_t stream = nullptr;
  bool isOnHost = false;
};

Generator* generatorOf(hiprandGenerator_t handle) {
  auto* generator = reinterpret_cast<Generator*>(handle);
  return Handles<Generator>::has(generator) ? generator : nullptr;
}

hiprandStatus_t create(hiprandGenerator_t* handle, hiprandRngType_t type, bool isOnHost) {
  if (type >= HIPRAND_RNG_QUASI_DEFAULT) {
    hipshiftSimFault("hipRAND's quasi-random generators are not simulated");
    return HIPRAND_STATUS_NOT_IMPLEMENTED;
  }
  *handle = reinterpret_cast<hiprandGenerator_t>(Handles<Generator>::add({.isOnHost = isOnHost}));
  return HIPRAND_STATUS_SUCCESS;
}

hiprandStatus_t change(hiprandGenerator_t handle, const std::function<void(Generator&)>& edit) {
  if (generatorOf(handle) == nullptr) return HIPRAND_STATUS_NOT_INITIALIZED;
  edit(*generatorOf(handle));
  return HIPRAND_STATUS_SUCCESS;
}

// A number depends on the seed and its place alone, so an offset costs nothing.
std::uint64_t bitsAt(std::uint64_t seed, std::uint64_t place) {
  std::uint64_t bits = seed * 0xd1342543de82ef95 + (place + 1) * 0x9e3779b97f4a7c15;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
  return bits ^ bits >> 32;
}

// Above 0, and up to 1.
double uniform(std::uint64_t bits) { return std::ldexp(static_cast<double>((bits >> 11) + 1), -53); }

double normal(std::uint64_t bits) {
  return std::sqrt(-2 * std::log(uniform(bits))) * std::cos(2 * M_PI * uniform(bitsAt(bits, 0)));
}

template <class Value, class Draw>
hiprandStatus_t generate(hiprandGenerator_t handle, Value* output, size_t count, Draw draw) {
  using Job = std::function<void()>;
  return change(handle, [&](Generator& generator) {
    const Job job = [=] {
      auto* values = static_cast<Value*>(hipshiftSimHostView(output));
      for (size_t index = 0; index < count; ++index)
        values[index] = static_cast<Value>(draw(bitsAt(generator.seed, generator.offset + index)));
      hipshiftSimMarkWritten(output, count * sizeof(Value));
    };
    generator.offset += count;
    if (generator.isOnHost) return job();
    static_cast<void>(hipshiftSimSubmit(
        generator.stream, [](void* data) { (*static_cast<Job*>(data))(); }, new Job(job),
        [](void* data) { delete static_cast<Job*>(data); }));
  });
}

}  // namespace

hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t* handle, hiprandRngType_t type) {
  return create(handle, type, /*isOnHost=*/false);
}
hiprandStatus_t hiprandCreateGeneratorHost(hiprandGenerator_t* handle, hiprandRngType_t type) {
  return create(handle, type, /*isOnHost=*/true);
}
hiprandStatus_t hiprandDestroyGenerator(hiprandGenerator_t handle) {
  return Handles<Generator>::remove(generatorOf(handle)) ? HIPRAND_STATUS_SUCCESS : HIPRAND_STATUS_NOT_INITIALIZED;
}
hiprandStatus_t hiprandSetPseudoRandomGeneratorSeed(hiprandGenerator_t handle, unsigned long long seed) {
  return change(handle, [&](Generator& generator) { generator = {seed, 0, generator.stream, generator.isOnHost}; });
}
hiprandStatus_t hiprandSetGeneratorOffset(hiprandGenerator_t handle, unsigned long long offset) {
  return change(handle, [&](Generator& generator) { generator.offset = offset; });
}
hiprandStatus_t hiprandSetStream(hiprandGenerator_t handle, hipStream_t stream) {
  return change(handle, [&](Generator& generator) { generator.stream = stream; });
}
hiprandStatus_t hiprandGenerate(hiprandGenerator_t handle, unsigned* output, size_t count) {
  return generate(handle, output, count, std::identity());
}
hiprandStatus_t hiprandGenerateUniform(hiprandGenerator_t handle, float* output, size_t count) {
  return generate(handle, output, count, uniform);
}
hiprandStatus_t hiprandGenerateUniformDouble(hiprandGenerator_t handle, double* output, size_t count) {
  return generate(handle, output, count, uniform);
}
hiprandStatus_t hiprandGenerateNormal(hiprandGenerator_t handle, float* output, size_t count, float mean,
                                      float spread) {
  return generate(handle, output, count, [=](std::uint64_t bits) { return mean + (spread * normal(bits)); });
}
hiprandStatus_t hiprandGenerateNormalDouble(hiprandGenerator_t handle, double* output, size_t count, double mean,
                                            double spread) {
  return generate(handle, output, count, [=](std::uint64_t bits) { return mean + (spread * normal(bits)); });
}
