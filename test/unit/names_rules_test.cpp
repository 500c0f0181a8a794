// The rules for names, includes and guards, and for what the parse cannot read.
#include <llvm/ADT/STLExtras.h>

#include "snippets.h"

namespace hipshift {
namespace {

TEST(Names, AreMappedInEveryBranchAndMacroButNotInStringsOrComments) {
  cu("#if 0\n[[cudaFree|hipFree]](p);\n#else\n#define F(p) [[cudaFree|hipFree]](p)\n#endif\n");
  cu("auto s = \"cudaFree\"; auto r = R\"(cudaFree)\"; // cudaFree\n#error cudaFree\n");
  cu("auto k = [[cudaMemcpyKind|hipMemcpyKind]]::[[cudaMemcpyDefault|hipMemcpyDefault]];");
  cu("auto f() -> [[cudaError_t|hipError_t]] { return ::[[cudaSuccess|hipSuccess]]; }");
  cu("this does not parse ) } [[cudaFree|hipFree]](p {");
  cu("void f() { [[cuda\\\nFree|hipFree\n]](p); }");
}

TEST(Names, OfTheUserStay) {
  cu("struct S { int cudaFree; int get() { return cudaFree; } }; void f(S s) { s.cudaFree = [[cudaFree|hipFree]](0); "
     "}");
  cu("struct S { S(); int cuInit; int get(); }; S::S() : cuInit(1) {} int S::get() { return cuInit; }");
  cu("struct B { int cudaFree; }; struct D : B { int get() { return cudaFree; } };");
  cu("void f(int a) { { int b, cudaFree = 1; a = cudaFree; } [[cudaFree|hipFree]](0); }");
  cu("__device__ int f(int warpSize) { return warpSize; } __device__ int g(int a) { return a * "
     "[[warpSize|hipshift_warpSize]]; }");
  cu("enum class E { cudaSuccess }; auto a = E::cudaSuccess; auto b = [[cudaSuccess|hipSuccess]];");
  cu("namespace my { int cudaFree(int); int f() { return cudaFree(1) + ::[[cudaFree|hipFree]](0); } } int x = "
     "my::cudaFree(2);");
  cu("namespace my { namespace cub { int x; } int y = cub::x; } int cub;");
  cu("#define F(cudaFree) cudaFree\n#define MAJOR_VERSION 3\nint v = MAJOR_VERSION;");
  cu("template <class T> int f() { return T::cudaFree(0) + T::[[cudaSuccess|hipSuccess]]; }");
  cu("#define FIELDS int cudaFree;\nstruct S { FIELDS int get() { return cudaFree; } }; int f(S s) { return "
     "s.cudaFree; }");
  cu("int cublasCreate(int x) { return x; } int y = cublasCreate(1);");
}

TEST(Names, OfALocalStayAndOfAnElaboratedTypeDoNot) {
  cu("void f() { [[cudaError|hipError_t]] a; [[cudaError_t|hipError_t]] cudaError = g(); h(cudaError); }");
  cu("void f() { struct [[cudaArray|hipArray]]* a; } class C { struct [[cudaExtent|hipExtent]]* b; };");
}

TEST(Names, OfTheUserStayWhereTheParseIsBlind) {
  cu("#ifdef X\nvoid f() { int cudaFree = 1; g(cudaFree); }\nvoid h() { [[cudaFree|hipFree]](0); }\n#endif\n");
  cu("void f(Unknown u) { UNKNOWN_DISPATCH(u, [&] { Other cuInit; use(cuInit); }); }");
}

TEST(Names, ThatRestateOrOverloadTheToolkitsFollowIt) {
  check({{"a.h",
          "typedef struct [[CUstream_st|ihipStream_t]]* [[cudaStream_t|hipStream_t]]; void "
          "f([[cudaStream_t|hipStream_t]]);"}});
  cu("struct P; __device__ P* [[__shfl_sync|hipshift_shfl_sync]](unsigned, P*, int);");
  cu("#define [[cudaFree|hipFree]](p) track([[cudaFree|hipFree]](p))\nvoid f() { [[cudaFree|hipFree]](0); }");
}

TEST(Names, AreFoundThroughAliasesAndUsingDirectives) {
  cu("namespace c = [[cub|hipcub]]; c::Sum a; [[c|hipshift]]::WarpReduce<int> b;");
  cu("using namespace [[cub|hipcub]]; [[WarpReduce|hipshift::WarpReduce]]<int> b;");
  const Options old{.torch = {2, 6}};
  cu("using at::[[cuda|hip]]::[[getCurrentCUDAStream|getCurrentHIPStreamMasqueradingAsCUDA]];\n"
     "auto s = [[getCurrentCUDAStream|getCurrentHIPStreamMasqueradingAsCUDA]]();",
     old);
  cu("namespace at { auto s = [[cuda|hip]]::[[getCurrentCUDAStream|getCurrentHIPStreamMasqueradingAsCUDA]](); }", old);
  cu("void f() { [[C10_CUDA_KERNEL_LAUNCH_CHECK|C10_HIP_KERNEL_LAUNCH_CHECK]](); }", old);
  cu("void f() { C10_CUDA_KERNEL_LAUNCH_CHECK(); at::cuda::getCurrentCUDAStream(); }");
}

TEST(Names, ThatStayAreReported) {
  cu("void f() {\ncudaGraphSetConditional(); //! unmapped-name\ncudaFrobnicate(); //! unmapped-name\n}");
  cu("void cudaHelper(); void f(int cudaDevice) { cudaHelper(); use(cudaDevice); }");
  cu("[[cub|hipcub]]::NoSuchThing x; //! unmapped-name");
  cu("#include <cutlass/cutlass.h> //! nvidia-library\n");
}

TEST(Names, OfAMacroThatMayBeSkippedStillGetTheirHeader) {
  EXPECT_TRUE(holds(cu("#ifdef OWN\n#define max(a, b) 1\n#endif\nfloat x = max(1.f, 2.f);"), "min_max.h"));
  EXPECT_FALSE(holds(cu("#define max(a, b) 1\nfloat x = max(1.f, 2.f);"), "min_max.h"));
}

TEST(Names, KeepTheirErrorsInATranslation) {
  const Files once{{"a.cu", cu("void f() { [[cudaBindTexture|hipBindTexture]](); } //! texture")}};
  EXPECT_EQ(translate(once, {}).findings.size(), 1U);
  check({{"a.hip", "void f() { hipBindTexture(); }"}});
}

TEST(Names, OfNvccAreLeftInHostFiles) { check({{"a.cpp", "int x = warpSize;"}}); }

TEST(PastedNames, AreDefinedAsTheirTargets) {
  const std::string output =
      cu("#define CAT(a, b) a##b\n#define GPU(n) CAT(cuda, n)\nGPU(DeviceProp) p; int CAT(cudaFree, _mine);");
  EXPECT_TRUE(holds(output, "#define cudaDeviceProp hipDeviceProp_t\n"));
  EXPECT_FALSE(holds(output, "#define cudaFree"));
  EXPECT_TRUE(
      holds(cu("#if 0\n#define [[cudaFree|hipFree]] mine\n#endif\n#define GPU(n) cuda##n\nint i = GPU(Free)(0);"),
            "#define cudaFree hipFree\n"));
}

TEST(PastedNames, OfWarpFunctionsAreRenamedAtTheirStart) {
  EXPECT_FALSE(holds(cu("#define SHFL(how, v) [[__shfl_|hipshift_shfl_]]##how##_sync(~0u, v, 1)\n"
                        "__device__ int f(int v) { return SHFL(xor, v); }"),
                     "#define __shfl"));
  EXPECT_TRUE(
      holds(cu("#define JOIN(a, b) a##b\n__device__ int f(int v) { return JOIN(__shfl_, xor_sync)(~0u, v, 1); }"),
            "#define __shfl_xor_sync"));
}

TEST(PastedNames, InANamespaceThatSplitsAreErrors) {
  cu("#define LOAD(how) [[cub|hipcub]]::BLOCK_LOAD_##how\n#define REDUCE(level) cub::level##Reduce //! "
     "unmapped-name\n");
}

TEST(PastedNames, ThatBecomeStringsStay) {
  const std::string output =
      cu("#define CASE(e) case e: return #e;\n#define TEXT(e) #e\n#define ID(e) e\n"
         "auto f(int e) { switch (e) { CASE(cudaSuccess) } return ID([[cudaErrorUnknown|hipErrorUnknown]]) ? "
         "TEXT(cudaFree) : 0; }");
  EXPECT_TRUE(holds(output, "#define cudaSuccess hipSuccess\n"));
  EXPECT_FALSE(holds(output, "#define cudaFree"));
}

TEST(PastedNames, KeepATypesNameAsAString) {
  const std::string output =
      cu("#define SIZED(T) int size = sizeof(T) + *#T;\n"
         "SIZED(__nv_bfloat16)");
  EXPECT_TRUE(holds(output, "#define __nv_bfloat16 __hip_bfloat16\n"));
}

TEST(PastedNames, WithCallFormsMustBeCalled) {
  cu("#define GPU(n) cuda##n\nvoid f(void** p) { GPU(MallocHost)(p, 1); }");
  cu("#define GPU(n) cuda##n\nauto* f = &GPU(MallocHost); //! behaviour-differs");
}

TEST(PastedNames, AreFoundThroughAListOfTypes) {
  const std::string output =
      cu("#define TYPES(X) X(16F, __nv_bfloat16)\n#define ID(tag, T) int id##tag = CUDA_R_##tag + *#T;\nTYPES(ID)");
  EXPECT_TRUE(holds(output, "#define CUDA_R_16F HIP_R_16F\n"));
  EXPECT_TRUE(holds(output, "#define __nv_bfloat16 __hip_bfloat16\n"));
}

TEST(Launches, InAMacroThatAlsoDefinesTheKernelAreTheHosts) {
  cu("#define BOTH(n) __global__ void n##_k() {} void n() { n##_k<<<1, 1>>>(); }\nBOTH(a)");
  cu("#define BOTH(n) __global__ void n##_k() {} __global__ void n() { n##_k<<<1, 1>>>(); }\n"
     "BOTH(a) //! device-launch");
}

TEST(Names, InAMacrosArgumentMayBeMembers) {
  cu("#define SHOW(field) out[0] = device.field\n#define TWICE(x) 2 * x\nstruct D;\n"
     "template <class D> __global__ void k(D device, int* out) { SHOW(warpSize); out[1] = "
     "TWICE([[warpSize|hipshift_warpSize]]); }");
}

TEST(Names, MayBeDeclaredAfterAnAttribute) {
  cu("static void __attribute__((unused))\ncudaCheckOrStop(int status) {}\nvoid f() { cudaCheckOrStop(0); }");
  cu("void f(bool b) { if (b) cudaCheckOrStop(0); } //! unmapped-name");
}

TEST(Includes, OfTheUserWinAndFollowTheirOutputs) {
  check({{"a.cu", "#include \"cublas.h\"\n#include <[[curand.h|hipshift/numbered/curand.h]]>\n"}, {"cublas.h", ""}});
  check({{"a/a.cu", "#include <[[mma.h|hipshift/tensor/wmma.h]]>\n"}, {"b/mma.h", ""}});
  check({{"a.cu", "#include \"sub[[\\|/]]b.h\"\n"}, {"sub/b.h", ""}});
  cu("#if __has_include(<[[cuda_runtime.h|hip/hip_runtime.h]]>)\n#endif\n");
  cu("#define H <cuda_runtime.h>\n#include [[H|<hip/hip_runtime.h>]]\n");
  cu("#ifdef A\n#define H \"cublas_v2.h\"\n#else\n#define H \"own.h\"\n#endif\n#include H //! unmapped-header\n");
  check({{"a.cpp", "#include <thrust/sort.h> //! host-compiler\n"}});
}

TEST(Prologue, KeepsLineNumbersAndTheOpeningComment) {
  EXPECT_EQ(cu("// Licence\nint x;"),
            "// Licence\n// hipshift: translated\n#include <hip/hip_runtime.h>\n#line 2\nint x;");
  EXPECT_EQ(cu("\xEF\xBB\xBFint x;\r\n"),
            "\xEF\xBB\xBF// hipshift: translated\r\n#include <hip/hip_runtime.h>\r\n#line 1\r\nint x;\r\n");
  EXPECT_EQ(cu("// Licence\rint x;\r"),
            "// Licence\r// hipshift: translated\r#include <hip/hip_runtime.h>\r#line 2\rint x;\r");
  EXPECT_EQ(cu("#define _GNU_SOURCE\nint x;"),
            "#define _GNU_SOURCE\n// hipshift: translated\n#include <hip/hip_runtime.h>\n#line 2\nint x;");
  EXPECT_FALSE(
      holds(cu("#include <cstdio>\n#include <[[cuda_runtime.h|hip/hip_runtime.h]]>\nint x;"), "hip_runtime.h>\n#line"));
}

TEST(Prologue, OfAFragmentGoesToItsIncluder) {
  Files outputs = check({{"a.cu", "struct S {\n#include \"body.xyz\"\n};"},
                         {"body.xyz", "__device__ int f() { return [[warpSize|hipshift_warpSize]]; }"}})
                      .outputs;
  EXPECT_TRUE(holds(outputs["a.cu"], "#include <hipshift/warp.h>"));
  EXPECT_FALSE(holds(outputs["body.xyz"], "#include"));
}

TEST(Guards, PresentTheVirtualDevice) {
  cu("#if defined([[__CUDA_ARCH__|HIPSHIFT_CUDA_ARCH]]) && [[CUDART_VERSION|HIPSHIFT_CUDA_VERSION]] > 1\n#endif\n");
  cu("#ifdef [[__CUDACC__|__HIPCC__]]\n#endif\n");
  cu("#if [[__CUDA_ARCH__|HIPSHIFT_CUDA_ARCH]] >= 900\n#define HOPPER\n#endif\n#ifdef "
     "HOPPER\ncudaFrobnicate();\n#endif\n");
}

TEST(Guards, KnowThatAnAmdBuildLacksNvidiasOwnHeaders) {
  cu("#if __has_include(<nvml.h>)\n#define HAS_NVML 1\n#include <nvml.h>\n#else\n#define HAS_NVML 0\n#endif\n"
     "#if HAS_NVML\nint status = nvmlInit();\n#endif\n");
}

TEST(Guards, LeaveAnExistingPortInCharge) {
  cu("#ifdef RED_TEAM\n#include <hip/hip_runtime.h>\n#else\nint a = cudaFrobnicate();\n#endif\n");
  cu("#ifdef __CUDACC__\ncudaFrobnicate();\n#elif defined(__HIP__)\nauto e = [[cudaSuccess|hipSuccess]];\n#endif\n");
  cu("#ifdef __HIP_PLATFORM_AMD__\nint a = CUDA_VERSION;\n#else\ncudaFree(cudaFrobnicate());\n#endif\n");
  cu("#ifndef USE_ROCM\n[[cudaFree|hipFree]](cudaFrobnicate());\n#endif\n");
  cu("#ifdef USE_ROCM\nnamespace cub = hipcub;\n#define cudaFree hipFree\n#endif\n[[cub|hipcub]]::Sum s = "
     "[[cudaFree|hipFree]](0);");
  cu("#ifdef __HIP_PLATFORM_AMD__\n#define cudaFree(p) myFree(p)\n#endif\nvoid f() { cudaFree(0); }");
  check({{"a.hip", "#include \"a.h\"\nauto e = [[cudaSuccess|hipSuccess]];"},
         {"a.h", "__device__ int f() { return [[warpSize|hipshift_waveSize]]; }"}});
}

TEST(Width, IsNativeWhereThePortSetsIt) {
  const std::string output =
      cu("#ifdef USE_ROCM //! native-warps\n#define WARP_SIZE 64\n#else\n#define WARP_SIZE 32\n#endif\n"
         "__device__ int f() { return threadIdx.x % WARP_SIZE + warpSize +\nthreadIdx.x % 32; } //! wave-width");
  EXPECT_TRUE(holds(output, "#define USE_ROCM 1"));
  cu("#ifdef USE_ROCM\n#define DOWN(v) __shfl_down(v, 1, 32)\n#endif\nint w = [[warpSize|hipshift_warpSize]];");
}

TEST(Width, IsChosenForEachKernel) {
  const std::string port =
      "#ifdef USE_ROCM //! native-warps\n#define LANES 64\n#else\n#define LANES 32\n#endif\n"
      "__device__ int sum(int v) { for (int d = LANES / 2; d; d /= 2) v += __shfl_xor(v, d); return v; }\n";
  cu(port + "__global__ void k(int* p) {[[| HIPSHIFT_32_LANES;]] p[threadIdx.x / 32] = warpSize; }");
  cu(port + "__global__ void k(int* p) { p[threadIdx.x / warpSize] = 1; }");
  cu(port +
     "__global__ void k(int* p) {[[| HIPSHIFT_NEEDS_64_LANES;]] int s = sum(1); if (threadIdx.x % 32 == 0) *p = s; } "
     "//! wave-width");
  cu(port +
     "__device__ int first(int v) { return __shfl(v, 0); } //! wave-width\n"
     "__global__ void narrow(int* p) { p[threadIdx.x / 32] = first(1); }\n"
     "__global__ void wide(int* p) { p[threadIdx.x / LANES] = first(1); }");
}

std::string inPort(const std::string& amd, const std::string& nvidia) {
  return "#ifdef USE_ROCM //! native-warps\n" + amd + "\n#else\n" + nvidia + "\n#endif\n";
}

TEST(Width, IsFoundThroughOtherNames) {
  const std::string use = "__device__ int lane() { return threadIdx.x % WIDTH; }";
  cu(inPort("#define HALVES 2", "#define HALVES 1") + "#define WIDTH (32 * HALVES)\n" + use);
  cu(inPort("#define BITS 6", "#define BITS 5") + "#define WIDTH (1 << BITS)\n" + use);
  cu(inPort("constexpr bool kAmd = true;", "constexpr bool kAmd = false;") + "constexpr int WIDTH = kAmd ? 64 : 32;" +
     use);
  cu(inPort("constexpr int width() { return 64; }", "constexpr int width() { return 32; }") +
     "#define WIDTH width()\n" + use);
  cu("#ifdef USE_ROCM\n#define TILE 64\n#else\n#define TILE 32\n#endif\n#define WIDTH 8\n" + use);
}

TEST(Width, ThatCannotBeHadIsAnError) {
  const std::string port = inPort("#define LANES 64", "#define LANES 32");
  const std::string sum = "for (int d = LANES / 2; d; d /= 2) *p += __shfl_xor(*p, d);";
  const std::string marked = "__global__ void k(int* p) {[[| HIPSHIFT_NEEDS_64_LANES;]] " + sum;
  cu(port + marked + " }");
  cu(port + marked + " } //! wave-width", {.targets = {"gfx1100"}});
  cu(port + marked +
     "\nif (!threadIdx.x) p[threadIdx.y] = 1; } //! wave-width\nvoid f() { k<<<1, dim3(32, 4)>>>(0); }");
  const Translation mask = check(
      {{"a.cu",
        port + "__global__ void k(int* p) { unsigned m = __ballot(*p); p[threadIdx.x % LANES] = m; } //! wave-width"}});
  EXPECT_TRUE(llvm::is_contained(mask.severities, Severity::Error));
  cu("#ifdef __HIP_PLATFORM_AMD__\n#define HALVES 2\n#else\n#define HALVES 1\n#endif\n"
     "__global__ void k(int* p) { *p = [[__shfl|hipshift_shfl]](*p, 0, 32 * HALVES); } //! wave-width");
}

TEST(Width, OfACollectiveMustSuitItsKernel) {
  const std::string start = "#include <cub/cub.cuh>\n#ifdef USE_ROCM\n#define LANES warpSize\n#endif\n";
  const auto errorsWith = [&](const std::string& arguments) {
    const std::string kernel =
        "__global__ void k(int* p) { p[threadIdx.x / 32] = cub::WarpReduce<" + arguments + ">().Sum(*p); }";
    return std::ranges::count(translate({{"a.cu", start + kernel}}, {}).severities, Severity::Error);
  };
  EXPECT_EQ(errorsWith("int"), 1);
  EXPECT_EQ(errorsWith("int, 32"), 0);
  const std::string asksLane = "__global__ void k(int* p) { p[threadIdx.x / 32] = cub::LaneId(); }";
  EXPECT_TRUE(llvm::is_contained(translate({{"a.cu", start + asksLane}}, {}).severities, Severity::Error));
}

TEST(Width, ThatThePortChoosesByGpuIsTheWaves) {
  const std::string port = inPort("#if IS_WIDE\n#define LANES 64\n#else\n#define LANES 32\n#endif", "#define LANES 32");
  cu(port + "__global__ void k(int* p) { p[threadIdx.x % LANES] = __shfl(*p, 0); } //! wave-width");
}

TEST(Width, IsTheWavesWhereThePortReadsALane) {
  cu(inPort("__device__ int first(int v) { return __builtin_amdgcn_readfirstlane(v); }",
            "__device__ int first(int v);") +
     "__global__ void k(int* p) { p[first(threadIdx.x / warpSize)] = 1; } void f() { k<<<1, 128>>>(0); }");
}

TEST(Width, GoesByWhatThePortsHelpersDo) {
  cu(inPort("__device__ int sum(int v) { v += __shfl_xor(v, 32); for (int d = 16; d; d /= 2) v += __shfl_xor(v, d); "
            "return v; }",
            "__device__ int sum(int v);") +
     "__global__ void k(int* p) { p[threadIdx.x / warpSize] = sum(*p); } void f() { k<<<1, 128>>>(0); }");
  const std::string port =
      inPort("__device__ int first(int v, int width = 64) { return __shfl(v, 0, width); }\nint lanes = warpSize;",
             "__device__ int first(int v);");
  const Translation split =
      translate({{"a.cu", port + "__global__ void k(int* p) { p[threadIdx.x / 32] = first(*p); }"}}, {});
  EXPECT_TRUE(llvm::is_contained(split.severities, Severity::Error));
}

TEST(Width, IsNeverMixedInSilence) {
  check(
      {{"narrow.cu", "#include \"shared.h\"\n"},
       {"wide.cu",
        "#include \"shared.h\" //! native-warps\n#ifdef __HIP__\n#define WARP_SIZE __AMDGCN_WAVEFRONT_SIZE\n#endif\n"},
       {"shared.h", "__device__ int f() { return [[warpSize|hipshift_warpSize]]; } //! wave-width"}});
}

TEST(Launches, GetWholeChevrons) {
  cu("void f() { k[[< < <|<<<]]1, a >> 1[[> > >|>>>]](p); k<<<1, N<int[[>> >>|> >>>]](p); }");
  cu("template <class T> struct S { friend O& operator<< <T>(O&, S); A<B<C<T>> > a; };");
  cu("__global__ void parent() { child<<<1, 1>>>(); } //! device-launch");
  cu("__global__ void __launch_bounds__(256, [[2|HIPSHIFT_WAVES_PER_UNIT(256, 2)]]) k() {} __global__ void "
     "__launch_bounds__(64) j() {}");
}

TEST(Limits, AKernelWithTooManyWaysIsRefused) {
  std::string calls = "static __device__ void f0() { __syncthreads(); }\n";
  for (int level = 1; level <= 20; ++level) {
    const std::string below = "f" + std::to_string(level - 1) + "(); ";
    calls += "static __device__ void f" + std::to_string(level) + "() { ";
    calls += below + below + "}\n";
  }
  cu(calls + "__global__ void k() { f20(); } //! limit-exceeded");
}

TEST(UnusedCode, InAMacroRaisesNothingWhenAnotherFileIsParsedAgain) {
  check({{"a.h",
          "#define WRAP(f) template <class T> void f(T p) { cudaGetDriverEntryPoint(p); }\n"
          "WRAP(call)\n"},
         {"a.cu", "#include \"a.h\"\n#ifdef FAST\n__global__ void k(int* p) { *p = 1; }\n#endif\n"}});
}

TEST(Guards, ForNvccYieldToTheirTwinForHip) {
  const std::string hip = "#ifdef __HIP__\n#define LANES 64\n#endif\n";
  const std::string nvcc = "#ifdef __NVCC__\n#define LANES 32\n#endif\n";
  cu(nvcc + hip);
  cu(hip + nvcc);
  cu("#ifdef __HIP__\nint hint;\n#endif\n#ifdef [[__NVCC__|HIPSHIFT_NVCC]]\nint lanes;\n#endif\n");
}

TEST(Guards, CanTakeNvccsSideOfAPort) {
  check({{"a.cu",
          "#if defined([[__HIP__|HIPSHIFT_IGNORED___HIP__]]) || USE_ROCM\nint a = cudaFrobnicate();\n"
          "#elif defined([[__NVCC__|HIPSHIFT_NVCC]])\nauto e = [[cudaSuccess|hipSuccess]];\n#endif\n"}},
        {.ports = PortChoice::Ignore});
}

TEST(Units, FollowAnIncludeThatAMacroNames) {
  check({{"a.cu",
          "#include \"config.h\"\n#include FROM(marks.h)\nDEVICE int f(int n) { return [[1|hipshift::clampedShift(1)]] "
          "<< n; }"},
         {"config.h", "#define SIDE gpu\n#define FROM(name) <lib/SIDE/name>\n"},
         {"lib/gpu/marks.h", "#define DEVICE __device__\n"}});
}

TEST(Guards, AreRefusedWhereAHeaderThatWasNotFoundDecides) {
  cu("#include <gone.h>\n#if CUDA_VERSION > 1 //! behaviour-differs\n#endif\n");
  cu("#include <gone.h>\n#define NEW (CUDA_VERSION > 1)\n"
     "#if NEW //! behaviour-differs\n#endif\n");
  // <cublas.h> has the same counterpart, and no such macro.
  cu("#include <gone.h>\n#ifdef [[cublasSgemv|HIPSHIFT_NO_MACRO_cublasSgemv]] //! behaviour-differs\n#endif\n");
  cu("#include <gone.h>\n#ifndef CUDART_PI_F\n#define CUDART_PI_F 3.14f\n#endif\n");
  cu("#include <pthread.h>\n#if CUDA_VERSION > 1\n#endif\n#include <gone.h>\n");
}

TEST(Guards, StopOnlyTheBuildsThatReadSuchAHeader) {
  Translation result = check({{"a.cu",
                               "#ifdef USE_FAST\n#include <gone.h>\n#endif\n#if OLD\n#if A\n#endif\n"
                               "#elif CUDA_VERSION > 1 //! behaviour-differs\n#endif\n"}});
  EXPECT_EQ(result.severities, std::vector{Severity::Note});
  EXPECT_TRUE(holds(result.outputs["a.cu"], "<gone.h>\n#define HIPSHIFT_UNREAD_HEADER\n"));
  EXPECT_TRUE(holds(result.outputs["a.cu"], "with -I\"\n#endif\n#line 4\n#if OLD\n"));
}

TEST(Guards, OnAToolkitsNameGetCudasAnswer) {
  cu("#ifdef [[cudaDeviceProp|HIPSHIFT_NO_MACRO_cudaDeviceProp]]\n"
     "#elif defined([[CUDA_SUCCESS|HIPSHIFT_NO_MACRO_CUDA_SUCCESS]])\n#endif\n");
  cu("#ifdef [[cuMemAlloc|HIPSHIFT_NO_MACRO_cuMemAlloc]]\n#endif\n#include <[[cuda.h|hip/hip_runtime.h]]>\n"
     "#ifdef [[cuMemAlloc|HIPSHIFT_MACRO_cuMemAlloc]]\n#endif\n");
  cu("#if [[CUBLAS_VERSION|HIPSHIFT_NO_MACRO_CUBLAS_VERSION]] > 1 || "
     "[[CUDART_VERSION|HIPSHIFT_CUDA_VERSION]]\n#endif\n");
  cu("#include <[[mma.h|hipshift/tensor/wmma.h]]>\n#ifdef [[__CUDA_MMA_H__|HIPSHIFT_MACRO___CUDA_MMA_H__]]\n#endif\n");
  cu("#ifndef [[__CUDA_FP16_H__|HIPSHIFT_HAS_HALF]]\nstruct half { short bits; };\n#endif\n");
  cu("#ifndef CUDART_PI_F\n#define CUDART_PI_F 3.14f\n#endif\nfloat pi = CUDART_PI_F;");
  cu("#ifndef [[cudaMalloc|hipMalloc]]\n#define [[cudaMalloc|hipMalloc]] traced\n#endif\n");
  check({{"a.cpp", "#ifndef __host__\n#define __host__\n#endif\n"}});
}

TEST(Guards, KnowWhatPyTorchIncludes) {
  const std::string unit = "#include <torch/extension.h>\n#ifdef ";
  check({{"a.cpp", unit + "[[CUDART_VERSION|HIPSHIFT_NO_MACRO_CUDART_VERSION]]\n#endif\n"},
         {"b.cu", unit + "[[__CUDA_FP16_H__|HIPSHIFT_HAS_HALF]]\n#endif\n"},
         {"c.cu", unit + "[[CUBLAS_VERSION|HIPSHIFT_NO_MACRO_CUBLAS_VERSION]]\n#endif\n"}});
}

TEST(Guards, InASharedHeaderGoByAMarkAtTheInclude) {
  const std::string test = "#pragma once\n#if [[CUDA_VERSION|HIPSHIFT_INCLUDED_CUDA_VERSION]] > 1\n#endif\n";
  const std::string driver = "#include <[[cuda.h|hip/hip_runtime.h]]>";
  Translation result = check({{"a.h", test},
                              {"b.h", test},
                              {"other.cu", "#include \"b.h\"\n" + driver + "\n#include \"a.h\"\n"},
                              {"between.cu", "#include \"a.h\"\n" + driver + "\n#include \"b.h\"\n"}});
  EXPECT_TRUE(result.outputs["between.cu"].ends_with(
      "#define HIPSHIFT_INCLUDED_CUDA_VERSION HIPSHIFT_CUDA_VERSION\n#line 3\n#include \"b.h\"\n"));
}

TEST(Guards, OneProgramsStandInLeavesTheMarksOfAnother) {
  Translation result = check({{"own.cpp", "#ifndef CUDART_VERSION\n#define CUDART_VERSION 0\n#endif\n"},
                              {"a.h", "#ifdef [[CUDART_VERSION|HIPSHIFT_INCLUDED_CUDART_VERSION]]\n#endif\n"},
                              {"with.cu", "#include \"a.h\"\n"},
                              {"without.cpp", "#include \"a.h\"\n"}});
  EXPECT_TRUE(holds(result.outputs["with.cu"], "#define HIPSHIFT_INCLUDED_CUDART_VERSION "));
  EXPECT_FALSE(holds(result.outputs["with.cu"], "#define CUDART_VERSION "));
}

TEST(Guards, DoNotTakeAnotherLibraryForRocms) {
  cu("#include <rocket/launch.h>\n#if [[CUBLAS_VERSION|HIPSHIFT_INCLUDED_CUBLAS_VERSION]] > 1\n#endif\n");
}

TEST(Guards, AskRocmAfterAHeaderThatWasNotFound) {
  EXPECT_TRUE(holds(
      cu("#include <one.h>\n#include <two.h>\n#ifdef [[CUBLAS_API_H_|HIPSHIFT_INCLUDED_CUBLAS_API_H_]]\n#endif\n"),
      "<one.h>\n#include <two.h>\n#ifdef HIPBLAS_H\n#define HIPSHIFT_INCLUDED_CUBLAS_API_H_ HIPBLAS_H\n#endif\n"));
}

TEST(Guards, KeepTheLineNumbersOfSkippedBranches) {
  const std::string test = "#ifdef [[CUDART_PI|HIPSHIFT_INCLUDED_CUDART_PI]]\n#endif\n";
  const std::string include = "#include <[[math_constants.h|hip/hip_math_constants.h]]>";
  EXPECT_TRUE(holds(cu("#line 11\n#ifdef A\n" + include + "\n#else\nint a;\n#endif\n" + test),
                    "HIP_PI\n#line 13\n#else\n#line 14\nint a;\n#endif\n#line 16\n"));
  EXPECT_TRUE(holds(cu("#ifdef A\n" + include + " /* a\nb */\n#endif\n" + test), "b */\n#define HIPSHIFT_INCLUDED_"));
}

TEST(Ownership, AnAnnouncedStructureIsTheLibrarys) {
  cu("struct cublasContext; //! unmapped-name\n");
  cu("struct cublasContext; struct cublasContext { int own; }; cublasContext mock;");
}

TEST(Doubt, IsReportedWhereARuleNeedsWhatClangCouldNotRead) {
  cu("__device__ int f(int n) { Absent a; for (auto x : a.all()) { int m = (1u << x) - 1; } return n; } //! "
     "unparsed-code");
  cu("__device__ int f(int n) { Absent a; return n; }");
  cu("#define FREE [[cudaFree|hipFree]](0) //! unparsed-code\n"
     "struct S { void cudaFree(int); void f() { FREE; } }; void g() { FREE; }");
}

TEST(Units, AHeaderGetsTheEditsThatEachIncluderNeeds) {
  check({{"a.h",
          "#pragma once\n[[|__device__ ]]int f(int);\ntemplate <int N> __device__ int mask() { return "
          "([[1ull|hipshift::clampedShift(1ull)]] << N) - 1; }"},
         {"a.cu", "#include \"a.h\"\n__device__ int f(int) { return mask<3>(); }"},
         {"b.cu", "#include \"a.h\"\n__global__ void k(int* p) { *p = mask<64>(); }"}});
}

TEST(Units, ShareALargeLibraryAndPartAfterIt) {
  Files files{{"all.h", "#pragma once\n"},
              {"own.h",
               "extern __shared__[[| __attribute__((aligned(16)))]] int total[[|[]]];\n__device__ int g(int* p) { "
               "f0(p); [[|return {}; ]]}"},
              {"a.cu", "#include \"all.h\"\n#include \"own.h\"\n__global__ void k() { total[[|[0]]] = 1; }"},
              {"b.cu", "#include \"all.h\"\n__device__ int f1(int*) { return 1; }"}};
  for (int index = 0; index < 20; ++index) {
    files["all.h"] += fmt::format("#include \"{}.h\"\n", index);
    files[fmt::format("{}.h", index)] =
        fmt::format("{}int f{}(int*);", index == 1 ? "[[|__device__ ]]" : "__device__ ", index);
  }
  check(files);
}

TEST(Units, AHeaderMayLeaveABraceOpen) {
  check({{"open.h", "namespace n {\n"},
         {"a.cu", "#include \"open.h\"\n__device__ int f(int* p) { *p = 1; [[|return {}; ]]} }"}});
}

TEST(Units, SeeTheFlagsAndTheBranchesThatFlagsCouldTake) {
  const std::string body = "__device__ int f(int* p) { *p = 1; [[|return {}; ]]}\n";
  cu("#ifdef A\n" + body + "#elif B\n" + body + "#else\n" + body + "#endif\n");
  const std::string asks =
      "__global__ void k(); void f() { [[cudaFuncSetAttribute|hipFuncSetAttribute]](k, "
      "[[cudaFuncAttributeMaxDynamicSharedMemorySize|hipFuncAttributeMaxDynamicSharedMemorySize]], KB * 1024); }";
  const std::string size = "#ifdef __linux__\n#define KB 96\n#else\n#define KB 16\n#endif\n";
  cu(size + asks + " //! shared-memory");
  cu(size + asks, {.undefines = {"__linux__"}});
}

TEST(Doubt, CoversStatementsThatAreDroppedInSilence) {
  cu("struct S { Absent a; __device__ int f() { return a.size(); }\n"
     "__device__ int g(int n) { a.x = 1 << n; return n; } }; //! unparsed-code");
}

TEST(Comments, SwitchTranslationOffAndSuppressFindings) {
  cu("// hipshift: off\ncudaFree(cudaFrobnicate());\n// hipshift: on\n[[cudaFree|hipFree]](0);");
  cu("void f() {\ncudaFrobnicate(); // hipshift: ignore unmapped-name\n/* hipshift: ignore unmapped-name "
     "*/\ncudaFrobnicate();\n"
     "cudaFrobnicate(); //! unmapped-name\n}");
  cu("int x; /* hipshift: ignore texture */ //! unused-suppression\nauto s = \"hipshift: off\"; auto e = "
     "[[cudaSuccess|hipSuccess]];");
}

}  // namespace
}  // namespace hipshift
