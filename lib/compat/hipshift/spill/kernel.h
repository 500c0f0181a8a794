// A kernel that may be launched with more shared memory than the GPU has:
//
//   template <class T, int N> __global__ void sort(T* keys) HIPSHIFT_SPILLABLE(sort, HIPSHIFT_SAME(keys)) {
//     ...
//   } HIPSHIFT_END_SPILLABLE(sort, (<T, N>), (T, HIPSHIFT_AS_TYPE(N)), keys)
//
// The macros make its body a function, which the kernel calls as it is. A second kernel, the twin, calls it with the
// dynamic shared memory in global memory, and <hipshift/spill/calls.h> launches that one where the first does not fit.
#pragma once

#include <hipshift/spill/calls.h>
#include <hipshift/spill/slots.h>
#include <hipshift/spill/twins.h>

#if defined(__HIP__) && defined(HIPSHIFT_HAS_TWINS)
#include <type_traits>

#define HIPSHIFT_SAME(parameter) ::hipshift::spill::Passed<decltype(parameter)> parameter
#define HIPSHIFT_SAME_PACK(parameters) ::hipshift::spill::Passed<decltype(parameters)>... parameters
#define HIPSHIFT_AS_TYPE(value) ::std::integral_constant<decltype(value), value>
#define HIPSHIFT_TEMPLATE_AS_TYPE(name) ::hipshift::spill::Template<name>

// The function has the kernel's name, for __func__. The first members hide promises that only the kernel may make.
#define HIPSHIFT_SPILLABLE(name, ...)                                  \
  {                                                                    \
    struct hipshiftBody : ::hipshift::spill::AnyBlock {                \
      static __device__ __forceinline__ void hipshiftSharedFits() {}   \
      static __device__ __forceinline__ void hipshiftKernelStarts() {} \
      static __device__ __forceinline__ void name(__VA_ARGS__)

// After the body, if all launches are known.
#define HIPSHIFT_TWIN_THREADS(threads) enum { hipshiftMostThreads = threads };

// Only host code may take a kernel's address. Naming `isListed` is what compiles the twin, and lists it before main.
// clang-format off
#define HIPSHIFT_END_SPILLABLE(name, templateArguments, asTypes, ...)                                   \
      static __device__ __forceinline__ decltype(&name) hipshiftEntry() { return name; }                \
    };                                                                                                  \
    using hipshiftPointer = decltype(::hipshift::spill::pointerToKernelOf(__VA_ARGS__));                \
    using hipshiftKey = ::hipshift::spill::Key<::hipshift::spill::hashOf(__func__, __FILE__, __LINE__), \
                                               hipshiftBody::hipshiftMostThreads,                       \
                                               ::hipshift::spill::Types<HIPSHIFT_UNWRAPPED asTypes>,    \
                                               hipshiftPointer>;                                        \
    struct hipshiftKernel {                                                                             \
      using hipshiftWithEntry = hipshiftBody;                                                           \
      static __host__ hipshiftPointer hipshiftHandle() {                                                \
        static_cast<void>(&::hipshift::spill::TwinOf<hipshiftKernel, hipshiftKey>::isListed);           \
        return name HIPSHIFT_UNWRAPPED templateArguments;                                               \
      }                                                                                                 \
    };                                                                                                  \
    hipshiftKernelStarts();                                                                             \
    HIPSHIFT_SHARED_FITS;                                                                               \
    HIPSHIFT_INLINED_LAST(hipshiftBody::name)(__VA_ARGS__);                                             \
  }
// clang-format on

// LLVM inlines a large function only if it has one call. Were the body inlined first, each call in it would be two. A
// call through memory is resolved only after the body has taken in what it calls. The simulator, which compiles one
// kernel at a time, would compile every body of that type for such a call.
#if defined(__OPTIMIZE__) && !defined(HIPSHIFT_SIMULATED)
#define HIPSHIFT_INLINED_LAST(function) ::hipshift::spill::readLate(+function)
#else
#define HIPSHIFT_INLINED_LAST(function) function
#endif

#define HIPSHIFT_UNWRAPPED(...) __VA_ARGS__

namespace hipshift {
namespace spill {

// A kernel's parameter is neither copied nor destroyed on the device.
template <class Parameter>
using Passed =
    std::conditional_t<std::is_trivially_copyable<Parameter>::value && std::is_copy_constructible<Parameter>::value,
                       Parameter, Parameter&>;

template <class... Parameters>
__host__ __device__ auto pointerToKernelOf(const Parameters&...) -> void (*)(Parameters...);

template <class Pointer>
__device__ inline Pointer readLate(const Pointer& function) {
  return function;
}

struct AnyBlock {
  enum { hipshiftMostThreads = 1024 };
};

template <class...>
struct Types;
template <template <class...> class>
struct Template;

constexpr uint64_t hashOf(const char* name, const char* file, uint64_t line) {
  uint64_t hash = line;
  for (; *name != 0; ++name) hash = hash * 131 + *name;
  for (; *file != 0; ++file) hash = hash * 131 + *file;
  return hash;
}

// Each unit has twins of its own, since two may have different kernels of one name.
namespace {

// Stands for a kernel in its twin's name. A type from inside the kernel cannot, since Clang mangles that differently
// for the host and the device.
template <uint64_t kPlace, int kThreads, class TemplateArguments, class Pointer>
struct Key;

template <uint64_t kPlace, int kThreads, class TemplateArguments, class... Parameters>
struct Key<kPlace, kThreads, TemplateArguments, void (*)(Parameters...)> {
  static constexpr int kMostThreads = kThreads;
  friend __device__ __forceinline__ void callBody(Key, Parameters&...);
};

template <class KernelsKey, class... Parameters>
__global__ __launch_bounds__(KernelsKey::kMostThreads) void twin(Parameters... parameters, Request request) {
  enterSpilledBlock(request);
  promise(kSharedSpills);
  hipshiftKernelStarts();
  callBody(KernelsKey(), parameters...);
  leaveSpilledBlock(request.pool);
}

template <class Kernel, class KernelsKey>
struct TwinOf;

template <class Kernel, uint64_t kPlace, int kThreads, class TemplateArguments, class... Parameters>
struct TwinOf<Kernel, Key<kPlace, kThreads, TemplateArguments, void (*)(Parameters...)>> {
  using KernelsKey = Key<kPlace, kThreads, TemplateArguments, void (*)(Parameters...)>;

  friend __device__ __forceinline__ void callBody(KernelsKey, Parameters&... parameters) {
    HIPSHIFT_INLINED_LAST(Kernel::hipshiftWithEntry::hipshiftEntry())(parameters...);
  }

  static bool list() {
    void (*const handle)(Parameters..., Request) = twin<KernelsKey, Parameters...>;
    return Twins::all().add(reinterpret_cast<const void*>(Kernel::hipshiftHandle()),
                            {reinterpret_cast<const void*>(handle), sizeof...(Parameters)});
  }
  static bool isListed;
};

template <class Kernel, uint64_t kPlace, int kThreads, class TemplateArguments, class... Parameters>
bool TwinOf<Kernel, Key<kPlace, kThreads, TemplateArguments, void (*)(Parameters...)>>::isListed = list();

}  // namespace
}  // namespace spill
}  // namespace hipshift
#else
#define HIPSHIFT_SPILLABLE(...)
#define HIPSHIFT_END_SPILLABLE(...)
#define HIPSHIFT_TWIN_THREADS(threads)
#endif
