// What every lowered PTX instruction is built from.
//
// A PTX register is a bag of bits, and the instruction says what they mean. So a function takes In<Type>, which
// accepts the bits of any C++ scalar, and its result goes through out(), which stores bits into any C++ scalar:
//
//   asm("add.f32 %0, %1, %2;" : "=r"(d) : "r"(a), "f"(b));   becomes   out(d) = add<float>(a, b);
//
// A value that is too wide is cut, and one that is too narrow is extended according to its own signedness.
#pragma once

// Wraps the statements of a header that host files include too. A host compiler sees none of these functions, and
// never runs the code that calls them.
#ifndef __HIP__
#define HIPSHIFT_PTX(...) ((void)0)
#else
#define HIPSHIFT_PTX(...) __VA_ARGS__

#include <hip/hip_runtime.h>
#include <hipshift/language/unsigned_of_size.h>
#include <stddef.h>
#include <stdint.h>

#include <type_traits>

#define HIPSHIFT_PTX_FUNCTION __device__ __forceinline__

namespace hipshift::ptx {

// The PTX types that C++ lacks. The first of a pair is in the low bits.
enum class Half : uint16_t {};
enum class Half2 : uint32_t {};
enum class Bfloat : uint16_t {};
enum class Bfloat2 : uint32_t {};
enum class E4m3Pair : uint16_t {};
enum class E5m2Pair : uint16_t {};

// A vector operand {a, b, c, d}, or the two results of `d|p`.
template <class Element, int kCount>
struct Vector {
  Element element[kCount];
  HIPSHIFT_PTX_FUNCTION constexpr Element& operator[](int index) { return element[index]; }
  HIPSHIFT_PTX_FUNCTION constexpr const Element& operator[](int index) const { return element[index]; }
};

template <class Type>
using BitsOf = UnsignedOfSize<sizeof(Type)>;

template <class Type>
constexpr unsigned kBitsIn = 8 * sizeof(Type);

template <class To, class From>
HIPSHIFT_PTX_FUNCTION To as(From from) {
  if constexpr (std::is_same_v<To, From>) {
    return from;
  } else if constexpr (std::is_class_v<From>) {
    // What is a number in CUDA can be an object that converts to one in HIP, as warpSize is in some versions.
    return as<To>(+from);
  } else if constexpr (std::is_same_v<To, bool>) {
    return __builtin_bit_cast(BitsOf<From>, from) != 0;
  } else if constexpr (std::is_integral_v<From>) {
    return __builtin_bit_cast(To, static_cast<BitsOf<To>>(from));
  } else {
    return __builtin_bit_cast(To, static_cast<BitsOf<To>>(__builtin_bit_cast(BitsOf<From>, from)));
  }
}

// A source operand.
template <class Type>
struct In {
  Type value;
  template <class From>
  HIPSHIFT_PTX_FUNCTION In(From from) : value(as<Type>(from)) {}
  HIPSHIFT_PTX_FUNCTION operator Type() const { return value; }
};

template <class Element, int kCount>
struct In<Vector<Element, kCount>> {
  Vector<Element, kCount> value;
  template <class... From, std::enable_if_t<sizeof...(From) == kCount, int> = 0>
  HIPSHIFT_PTX_FUNCTION In(From... from) : value{{as<Element>(from)...}} {}
};

// The destination `_`.
struct Sink {};

template <class Target, class Value>
HIPSHIFT_PTX_FUNCTION void assign(Target& target, Value value) {
  if constexpr (std::is_volatile_v<Target>) {
    target = as<std::remove_volatile_t<Target>>(value);
  } else if constexpr (!std::is_same_v<Target, Sink>) {
    // Outputs are often written through a cast, as in "=r"(((unsigned*)halves)[0]); a copy of bytes may alias anything.
    const Target converted = as<Target>(value);
    __builtin_memcpy(&target, &converted, sizeof converted);
  }
}

template <class First, class... Rest>
struct Destination {
  First& first;
  Destination<Rest...> rest;
  template <class Element, int kCount>
  HIPSHIFT_PTX_FUNCTION void operator=(const Vector<Element, kCount>& values) const {
    static_assert(kCount == 1 + sizeof...(Rest), "the instruction has another number of results");
    assignAll(values.element);
  }
  template <class Element>
  HIPSHIFT_PTX_FUNCTION void assignAll(const Element* values) const {
    assign(first, values[0]);
    rest.assignAll(values + 1);
  }
};

template <class Only>
struct Destination<Only> {
  Only& only;
  template <class Value>
  HIPSHIFT_PTX_FUNCTION void operator=(Value value) const {
    assign(only, value);
  }
  template <class Element>
  HIPSHIFT_PTX_FUNCTION void operator=(const Vector<Element, 1>& values) const {
    assignAll(values.element);
  }
  template <class Element>
  HIPSHIFT_PTX_FUNCTION void assignAll(const Element* values) const {
    assign(only, values[0]);
  }
};

// The destination of an instruction: one target takes a value, several take a Vector.
template <class First, class... Rest>
HIPSHIFT_PTX_FUNCTION Destination<std::remove_reference_t<First>, std::remove_reference_t<Rest>...> out(
    First&& first, Rest&&... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return {first};
  } else {
    return {first, out(rest...)};
  }
}

// An output of a statement with several instructions. Like a real register it reaches the C++ object only when the
// statement ends, so an instruction that reads that object's memory still sees the old value.
template <class Target>
class Output {
 public:
  HIPSHIFT_PTX_FUNCTION explicit Output(Target& target) : target_(target) {
    if constexpr (std::is_volatile_v<Target>) {
      value_ = target;
    } else {
      __builtin_memcpy(&value_, &target, sizeof value_);
    }
  }
  Output(const Output&) = delete;
  HIPSHIFT_PTX_FUNCTION ~Output() { assign(target_, value_); }
  HIPSHIFT_PTX_FUNCTION std::remove_volatile_t<Target>& operator*() { return value_; }

 private:
  Target& target_;
  std::remove_volatile_t<Target> value_;
};

template <class Target>
HIPSHIFT_PTX_FUNCTION Output<Target> output(Target& target) {
  return Output<Target>(target);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION auto mov(In<Type> source) {
  return source.value;
}

// mov.b64 d, {low, high}
template <class Part, int kCount>
HIPSHIFT_PTX_FUNCTION UnsignedOfSize<kCount * sizeof(Part)> pack(In<Vector<Part, kCount>> parts) {
  return __builtin_bit_cast(UnsignedOfSize<kCount * sizeof(Part)>, parts.value);
}

// mov.b64 {low, high}, a
template <class Part, int kCount>
HIPSHIFT_PTX_FUNCTION Vector<Part, kCount> unpack(In<UnsignedOfSize<kCount * sizeof(Part)>> whole) {
  return __builtin_bit_cast(Vector<Part, kCount>, whole.value);
}

template <class Register>
HIPSHIFT_PTX_FUNCTION void clear(Register& declared) {
  __builtin_memset(&declared, 0, sizeof declared);
}

// Tells which text a macro gave to the statement.
constexpr bool sameText(const char* left, const char* right) {
  for (; *left != '\0' && *left == *right; ++left) ++right;
  return *left == *right;
}

struct Unused {
  template <class... Operands>
  __host__ __device__ Unused(const Operands&...) {}
};

// Stops the build only if code is generated for the call: not in a template that is never instantiated, in a function
// that no kernel reaches, or in a branch that is never taken.
__device__ void notLowered(const char* instruction, Unused operands)
    __attribute__((error("this inline PTX has no AMD equivalent; `hipshift check` says why")));

}  // namespace hipshift::ptx
#endif
