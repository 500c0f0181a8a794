// Arithmetic with PTX's carry flag.
//
// The flag outlives the asm statement: big-number code often has add.cc in one function and addc in the next. So it
// is a byte of shared memory for each thread. Once the chain is inlined the optimiser passes it on in a register, and
// drops the array unless some read is left.
#pragma once

#include <hipshift/ptx/integer.h>

#ifdef __HIP__
namespace hipshift::ptx {

static HIPSHIFT_PTX_FUNCTION bool& carryFlag() {
  static __shared__ bool flags[1024];
  return flags[(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x];
}

template <class Type, bool kSetsFlag>
HIPSHIFT_PTX_FUNCTION Type addWithCarry(BitsOf<Type> a, BitsOf<Type> b, bool carryIn) {
  BitsOf<Type> sum;
  const bool first = __builtin_add_overflow(a, b, &sum);
  const bool second = __builtin_add_overflow(sum, BitsOf<Type>{carryIn}, &sum);
  if constexpr (kSetsFlag) carryFlag() = first || second;
  return static_cast<Type>(sum);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type addCc(In<Type> a, In<Type> b) {
  return addWithCarry<Type, true>(a.value, b.value, false);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type addc(In<Type> a, In<Type> b) {
  return addWithCarry<Type, has<kWith...>(kCc)>(a.value, b.value, carryFlag());
}

// NVIDIA's GPUs subtract by adding the complement, so after sub.cc the flag is set if there was no borrow. That shows
// when addc follows sub.cc.
template <class Type>
HIPSHIFT_PTX_FUNCTION Type subCc(In<Type> a, In<Type> b) {
  return addWithCarry<Type, true>(a.value, ~b.value, true);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type subc(In<Type> a, In<Type> b) {
  return addWithCarry<Type, has<kWith...>(kCc)>(a.value, ~b.value, carryFlag());
}

template <class Type, Modifier kPart>
HIPSHIFT_PTX_FUNCTION Type madCc(In<Type> a, In<Type> b, In<Type> c) {
  return addCc<Type>(mul<Type, kPart>(a, b), c);
}

template <class Type, Modifier kPart, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type madc(In<Type> a, In<Type> b, In<Type> c) {
  return addc<Type, kWith...>(mul<Type, kPart>(a, b), c);
}

}  // namespace hipshift::ptx
#endif
