// Each case is a snippet in which `[[old|new]]` marks an edit and `//! code` a finding on that line; all else must
// stay. Every case is also translated a second time, which must change nothing.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <set>

#include "edit/finding_kinds.h"
#include "support/files.h"
#include "support/process.h"
#include "tree/tree_translator.h"

namespace hipshift {
namespace {

using Files = std::map<std::string, std::string>;

struct Translation {
  Files outputs;
  Files bodies;  // without the prologue
  std::set<std::string> findings;
  std::vector<Severity> severities;
};

std::string choose(std::string text, bool after) {
  for (size_t open = text.find("[["); open != std::string::npos; open = text.find("[[", open)) {
    const size_t bar = text.find('|', open);
    size_t close = text.find("]]", bar);
    if (text[close + 2] == ']') ++close;  // as in `[[|a[0]]]`
    text.replace(open, close + 2 - open,
                 after ? text.substr(bar + 1, close - bar - 1) : text.substr(open + 2, bar - open - 2));
  }
  return text;
}

Translation translate(const Files& files, const Options& options) {
  const TemporaryFolder folder;
  Request request{
      .root = std::filesystem::canonical(folder.path("")), .keepsNames = true, .options = options, .workers = 1};
  request.sources = {request.root};
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(folder.path(name)).parent_path());
    writeFileAtomically(folder.path(name), text);
  }
  Translation result;
  const Outcome outcome = TreeTranslator(request).translateAll([&](const TranslatedFile& file) {
    result.outputs[file.outcome.source] = file.output();
    std::vector<Edit> edits = file.edits;
    std::erase_if(edits, [](const Edit& edit) { return edit.text.find("#line ") != std::string::npos; });
    result.bodies[file.outcome.source] = applyEdits(file.source, edits);
  });
  for (const Finding* finding : outcome.findings()) {
    EXPECT_NE(findingKind(finding->code), nullptr) << finding->code << " is not in docs/findings.md";
    result.severities.push_back(finding->severity);
    result.findings.insert(fmt::format("{}:{} {}", finding->file, finding->line, finding->code));
  }
  return result;
}

Translation check(const Files& marked, const Options& options = {}) {
  Files before;
  Files after;
  std::set<std::string> findings;
  for (const auto& [name, text] : marked) {
    SCOPED_TRACE(text);
    before[name] = choose(text, false);
    after[name] = choose(text, true);
    for (size_t at = text.find("//! "); at != std::string::npos; at = text.find("//! ", at + 1)) {
      const auto line = std::count(text.begin(), text.begin() + static_cast<ptrdiff_t>(at), '\n') + 1;
      findings.insert(
          fmt::format("{}:{} {}", name, line, text.substr(at + 4, text.find_first_of(" \n", at + 4) - at - 4)));
    }
  }
  Translation result = translate(before, options);
  for (const auto& [name, text] : after) EXPECT_EQ(result.bodies[name], text);
  EXPECT_EQ(result.findings, findings) << before.begin()->second;
  for (const auto& [name, text] : translate(result.outputs, options).outputs)
    EXPECT_EQ(text, result.outputs[name]) << "second translation";
  return result;
}

std::string cu(const std::string& marked, const Options& options = {}) {
  return check({{"a.cu", marked}}, options).outputs["a.cu"];
}

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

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
  check({{"a.cu", "#include \"cublas.h\"\n#include <[[curand.h|hiprand/hiprand.h]]>\n"}, {"cublas.h", ""}});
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
  cu(port + "__global__ void k(int* p) { int s = sum(1); if (threadIdx.x % 32 == 0) *p = s; } //! wave-width");
  cu(port +
     "__device__ int first(int v) { return __shfl(v, 0); } //! wave-width\n"
     "__global__ void narrow(int* p) { p[threadIdx.x / 32] = first(1); }\n"
     "__global__ void wide(int* p) { p[threadIdx.x / LANES] = first(1); }");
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

TEST(DependentKeywords, AreAddedWhereTheNameIsATypeOrTemplate) {
  const std::string traits =
      "template <class T> struct Box { T first; using type = T; }; struct L { L(int); void run(); }; int s;"
      "struct Traits { using Load = L; static int count(int); template <int N> int get(int); };\n";
  cu(traits + "template <class T> void f(T t) { [[|typename ]]T::Load(s).run(); T::count(1); typename T::Load(s); }");
  cu(traits +
     "template <class T> void f(T t, Traits u) { t.[[|template ]]get<1>(2); u.get<1>(2); bool b = t.x < 1 && t.y > "
     "(2); }");
  cu(traits +
     "template <class T> void f() { using U = typename Box<T>::type; [[|typename ]]U::item x; std::vector<T> v; "
     "int n = T::size * 2; }");
  cu(traits + "template <class T> void f(Box<T> b) { auto c = b.first; c.[[|template ]]data_ptr<float>(); }");
  cu("template <class T> struct S : Base<T>::Load { S(); }; template <class T> S<T>::S() {}");
}

TEST(Leniencies, AreSpelledAsClangNeeds) {
  cu("__global__ void k() { [[__shared__ alignas(16)|alignas(16) __shared__]] float a[4]; }");
  cu("__device__ int f(std::optional<int> o, Other p) { return o.[[value|operator*]]() + p.value(); } int "
     "g(std::optional<int> o) { return o.value(); }");
  cu("__device__ int f(int* p) { if (*p) return 1; [[|return {}; ]]} __device__ int g(int a) { if (a) return 1; else "
     "return 2; }");
  cu("template <class T> __device__ T f(T* p) { *p = 1; [[|return hipshift::noValue<T>(); ]]} __device__ void g() {} "
     "struct S { "
     "__device__ S() {} };");
  EXPECT_TRUE(holds(cu("void f(int n) { dim3 d{n, n}; }"), "ignored \"-Wc++11-narrowing\""));
  EXPECT_FALSE(holds(cu("void f(int n) { int a[] = {1, 2}; if (n) { g(n); } }"), "#pragma"));
}

TEST(Shifts, AreClampedWhereTheCountMayReachTheWidth) {
  cu("__device__ int f(int n) { return ([[1u|hipshift::clampedShift(1u)]] << n) - 1; }");
  cu("__device__ int f(int a, int n) { return [[a + 1|hipshift::clampedShift(a + 1)]] >> n % 32; }");
  cu("__device__ int f(int a, int n) { return[[| hipshift::clampedShift]](a - 1) >> n; }");
  cu("__device__ void f(long& a, int n) { [[a|hipshift::clampedInPlace(a)]] <<= n; }");
  cu("#define BIT(n) ([[1|hipshift::clampedShift(1)]] << (n))\n__device__ int f(int n) { return BIT(n) + BIT(2); }");
  cu("#define APPLY(op) [[a|hipshift::clampedShift(a)]] op b\n__device__ int f(int a, int b) { return APPLY(<<); }");
  cu("template <int N, class T> __device__ T f(T a) { return [[a|hipshift::clampedShift(a)]] >> N; }");
  cu("template <int N> struct M { static constexpr unsigned kAll = ([[1u|hipshift::clampedShift(1u)]] << N) - 1, "
     "kHalf = 1u << N / 2; }; __global__ void k(unsigned* p) { *p = M<32>::kHalf + M<32>::kAll; }");
  cu("const unsigned kAll = ([[1u|hipshift::clampedShift(1u)]] << 32) - 1; __global__ void k() {}");
  cu("__device__ void f(int* p) { int n = 3; ++n; *p = [[1|hipshift::clampedShift(1)]] << n; "
     "for (int i = 0; i <= 32; ++i) *p += [[1|hipshift::clampedShift(1)]] << i; }");
  cu("__device__ unsigned f(unsigned a, int n) { return [[a|hipshift::rotatingShift(a)]] << n | "
     "[[a|hipshift::rotatingShift(a)]] >> (32 - n); }");
  cu("struct S { unsigned b : 9; }; __device__ void f(S& s, int n) { s.b [[>>= n|= hipshift::clampedShift(+s.b) >> "
     "(n)]]; }");
  cu("#define BIT(n) (1 << (n))\n#if BIT(1)\n__device__ int f(int n) { return BIT(n); } //! behaviour-differs\n#endif");
}

TEST(Shifts, StayWhereTheCountIsInRange) {
  cu("__device__ long f(int a, long b, int n) { return (a << 31) + (a >> (n & 31)) + (b << (n & 7) * 8); }");
  cu("__device__ int f() { const int thread = threadIdx.x; int lane = thread % 32; return 1u << lane; }");
  cu("template <class T> __device__ void f(T* p) { for (int i = 0; i < 8; ++i) p[i] = *p >> 4 * i; "
     "for (int i = 16; i > 0; i /= 2) *p <<= i; }");
  cu("template <int N> __device__ void f() { constexpr int kSize = 1 << N; int a[1 << N]; }");
  cu("struct Log { __device__ Log& operator<<(int); }; __device__ void f(Log log, int n) { log << n; }");
  cu("int f(int n) { return (1 << n) - 1; } __global__ void k() {}");
}

TEST(FloatConversions, SaturateWhereAmdsDoNot) {
  cu("__device__ long f(float x) { return (long)[[x|hipshift::saturated<long>(x)]]; }");
  cu("__device__ void f(uint8_t* p, float x) { [[*p|hipshift::saturating(*p)]] += x; "
     "short s = [[x|hipshift::saturated<decltype(s)>(x)]]; }");
  cu("template <class T> __device__ T f(double x) { return [[x|hipshift::saturated<T>(x)]]; } "
     "__global__ void k() { f<int>(1); f<float>(1); }");
  cu("__device__ int f(float x) { return int([[x|hipshift::saturated<int>(x)]]); } __global__ void k() { f(1e20f); }");
  cu("template <class T> __device__ void put(T); template <class T> __device__ void f(float x) {\n"
     "put<T>(x); //! behaviour-differs\n} __global__ void k() { f<uint8_t>(1); }");
}

TEST(FloatConversions, StayWhereTheyAgree) {
  cu("static __device__ int f(float x) { unsigned u = x * 2; return (int)floorf(x) + (bool)x + (long)2.5; }");
  cu("__device__ uint8_t f(float x) { const float y = fminf(fmaxf(x, 0), 1); return y * 255 + 0.5f; }");
  cu("long f(float x) { return x; } __global__ void k() {}");
}

TEST(FloatConversions, AreReadAgainWhereAWrapperMakesATemporary) {
  cu("__device__ void g(const uint8_t&); __device__ int f(float x) { int n = 3; "
     "g([[x|hipshift::saturated<unsigned char>(x)]]); return 1 << n; }");
}

TEST(StoresOfAReduction, LetTheLowestLaneWinUnlessALaneIsPicked) {
  const auto isWrapped = [](const std::string& before, const std::string& after) {
    const std::string source = "__global__ void k(float* p, float v) { int lane = threadIdx.x % 32; " + before +
                               " for (int i = 16; i; i /= 2) v += __shfl_down_sync(~0u, v, i); " + after + " }";
    return holds(translate({{"a.cu", source}}, {}).outputs["a.cu"], "lowestLaneWins(*p)");
  };
  EXPECT_TRUE(isWrapped("", "*p = v;"));
  EXPECT_TRUE(isWrapped("", "const float mean = v / 32; if (blockIdx.x < 3) *p = mean;"));
  EXPECT_FALSE(isWrapped("*p = v;", ""));
  EXPECT_FALSE(isWrapped("", "if (lane == 0) *p = v;"));
  EXPECT_FALSE(isWrapped("", "if (lane) return; *p = v;"));
  EXPECT_FALSE(isWrapped("", "v = __shfl_sync(~0u, v, 0); *p = v;"));
}

TEST(CheckedAccess, IsDroppedInATemplateThatTheParseNeverInstantiates) {
  cu("struct P { std::array<float, 2> poly; }; template <class T> __host__ __device__ float f(T p) { "
     "return p.poly.[[at|HIPSHIFT_AT]](1) + p.other.at(1); }");
}

TEST(MathCalls, GetTheOverloadsThatNvccWouldPick) {
  EXPECT_TRUE(holds(cu("__device__ auto f(short a) { return min(a, a); }"), "narrow_min_max.h"));
  EXPECT_FALSE(holds(cu("__device__ auto f(short a) { using namespace std; return min(a, a); }"), "narrow_min_max.h"));
  EXPECT_TRUE(holds(cu("__device__ auto f(float x) { return std::pow(x, 2); }"), "standard_corrections.h"));
  EXPECT_FALSE(holds(cu("__device__ auto f(float x) { return pow(x, 2.f); }"), "standard_corrections.h"));
}

TEST(UnsetValues, AreClearedIfTheyMayBeRead) {
  cu("__device__ int f(int n) { int a[[|{}]], b; if (n) a = 1; b = 2; return f(a) + b; }");
  cu("__device__ int f(int n) { int a[[|{}]]; for (int i = 0; i < n; ++i) a = i; return a; }");
  cu("template <class T> __device__ T f(T n) { T a[[|{}]]; if (n) a = n; return f(a); } __global__ void k() { f(1); }");
  cu("__device__ int f(int n) { int i, a, b; __shared__ int s; if (n) a = 1; else return s; "
     "switch (n) { case 1: b = 1; break; default: b = 2; } for (i = 0; i < a; ++i) b += i; return b; }");
  cu("__device__ void g(int n, int& always, int* once, int* some) { always = *once = 1; if (n) return; *some = 1; }\n"
     "__device__ int f(int n) { int a, b, c[[|{}]]; g(n, a, &b, &c); return a + b + c; }");
  cu("__device__ float f(float x) { float s, c; sincosf(x, &s, &c); float2 v; v.x = s; v.y = c; return f(v.y); }");
}

TEST(MissingReturns, AreAnErrorWhereNeitherAnEditNorAFlagHelps) {
  cu("__device__ auto& f(int* p) { if (*p) return *p; } //! missing-return");
  cu("template <int N> __device__ auto& f(int* p) { if constexpr (N) return *p; else return p[1]; } "
     "__global__ void k(int* p) { f<0>(p) = f<1>(p); }");
}

TEST(Flags, AreAskedForOnlyWhereNoEditWould) {
  const auto needsThem = [](const std::string& body) {
    return holds(cu("struct P { float a, b; }; __device__ int f(float* p, int n, void* v) { " + body + " return 0; }"),
                 "needs_flags.h");
  };
  EXPECT_TRUE(needsThem("((int*)p)[n] = 1;"));
  EXPECT_TRUE(needsThem("reinterpret_cast<short&>(p[n]) = 1;"));
  EXPECT_TRUE(needsThem("char* bytes = (char*)p; *(int*)(bytes + n) = 1;"));
  EXPECT_TRUE(needsThem("*static_cast<int*>(v) = *static_cast<short*>(v);"));
  EXPECT_TRUE(needsThem("int a[2]; if (n) a[0] = 1; f(p, a[0], v);"));
  EXPECT_TRUE(needsThem("[](auto x) { if (x) return P{}; }(n);"));
  EXPECT_FALSE(needsThem("*(int4*)p = *(int4*)v; *(char*)p = *(int*)v; ((P*)p)->a = *(float*)&n;"));
  EXPECT_FALSE(needsThem("const int a = absent::g(n); f(p, a, v);"));
  EXPECT_FALSE(needsThem("atomicExch((int*)p, n); int a[2]; for (int i = 0; i < 2; ++i) a[i] = n; f(p, a[0], v);"));
}

TEST(Flags, AreAskedForWhereOneKernelsFunctionsGiveBytesTwoTypes) {
  const auto needsThem = [](const std::string& kernels) {
    return holds(cu("__device__ void put(void* v) { *(float*)v = 1; } __device__ int get(void* v) { return *(int*)v; } "
                    "__device__ float peek(char* c) { return *(float*)c; } " +
                    kernels),
                 "needs_flags.h");
  };
  EXPECT_TRUE(needsThem("__global__ void k(void* v, int* out) { put(v); *out = get(v); }"));
  EXPECT_FALSE(needsThem("__global__ void k(char* v, float* out) { put(v); *out = peek(v); }"));
  EXPECT_FALSE(needsThem("__global__ void a(void* v) { put(v); } __global__ void b(void* v, int* o) { *o = get(v); }"));
}

TEST(Leniencies, LooseSyntaxIsTightened) {
  cu("__global__ void k() {\n[[|// ]]#pragma unroll\nint a;\n#pragma unroll\nfor (;;) {}\n#pragma unroll\nEACH(i) {} "
     "}");
  cu("template <class T> __global__ void k(T); template <class T> [[static|/* static */]] __global__ void k(T a) {}\n"
     "template <class T> static __global__ void k(T a, int b) {}");
  cu("void f() { k<<<[[|dim3]]{1, 2}, g({3})>>>(); }");
}

TEST(Leniencies, ExecutionSpacesAreRepeated) {
  cu("struct S { __host__ __device__ int f(int a = 1); int f(float); }; [[|__host__ __device__ ]]int S::f(int b) { "
     "return b; } int S::f(float) { return 1; }");
  cu("struct S { [[|__device__ ]]int f(); }; __device__ int S::f() { return 1; }");
  cu("template <class T> __device__ T f(T a) { return a; } template <> [[|__device__ ]]int f<int>(int a) { return a; } "
     "int f(char);");
  cu("#ifdef X\n__device__ int f();\n#else\nint f();\n#endif\n");
}

TEST(Leniencies, WhatNvccDeclaresUnaskedIsSupplied) {
  cu("__global__ void k() { uint3 t = [[threadIdx|hipshift::Coordinates(threadIdx)]]; f(threadIdx.x); } __device__ "
     "void g(uint3 blockIdx) { f(blockIdx); }");
  EXPECT_TRUE(holds(cu("#define CLEAR(x) memset(&x, 0, sizeof x)"), "#include <string.h>"));
  EXPECT_TRUE(holds(cu("__global__ void k(int* p) { assert(p); }"), "#include <assert.h>"));
  EXPECT_FALSE(holds(cu("#define assert(x) check(x)\nvoid f(int* p) { assert(p); }"), "#include <assert.h>"));
  EXPECT_FALSE(holds(cu("#include <cstring>\nint n = strlen(name);"), "#include <string.h>"));
  EXPECT_TRUE(holds(cu("#include <cstring>\n#include <[[cuda_runtime.h|hip/hip_runtime.h]]>"), "runtime.h>\n#line 1"));
  EXPECT_TRUE(holds(cu("bool f(float x) { return isnan(x); }"), "#include <math.h>"));
  EXPECT_FALSE(holds(cu("__device__ bool f(float x) { return isnan(x); }"), "#include <math.h>"));
  cu("struct P { int a = 1; }; struct Q { Q() {} static const int n = 1; };\n"
     "__global__ void k() { __shared__ [[P p[4][2] ;|hipshift::Uninitialized<P[4][2]> p_room; auto& p = p_room.get() "
     ";]] __shared__ Q q; }");
}

TEST(VectorTypes, ComeFirstWhereverAVectorIsNamed) {
  const auto hasThem = [](const std::string& output) { return holds(output, "#include <hipshift/vector_types.h>\n"); };
  EXPECT_TRUE(hasThem(cu("__global__ void k(float4* p) { *p = {1}; }")));
  EXPECT_TRUE(hasThem(cu("#define VECTOR(T) T##4\nVECTOR(float) v;")));
  EXPECT_FALSE(hasThem(cu("#define KERNEL(name) name##_kernel\n__global__ void k(float* p) {}")));
  Files outputs = check({{"a.h", "#include <[[cuda_runtime.h|hip/hip_runtime.h]]>\nint2 f();"},
                         {"user.cpp", "#include \"a.h\"\n"},
                         {"plain.cpp", "struct float3 { float x, y, z; };"}})
                      .outputs;
  EXPECT_TRUE(hasThem(outputs["user.cpp"]));
  EXPECT_FALSE(hasThem(outputs["plain.cpp"]));
}

TEST(VectorTypes, KeepHipsOperatorsForAPort) {
  EXPECT_TRUE(holds(cu("#ifdef __HIP_PLATFORM_AMD__\nfloat4 twice(float4 v) { return v + v; }\n#endif\n"),
                    "#include <hipshift/types/hip_operators.h>\n"));
}

TEST(OwnOverloads, Win) {
  cu("void f(half); void f(half2); void g(half); void h() { f([[1.f|__half(1.f)]]); g(1.f); }");
  cu("[[|HIPSHIFT_PREFER ]]__device__ float atomicMin(float* p, float v);");
  cu("[[|HIPSHIFT_PREFER ]]inline half2 operator*(half2 a, float s); inline float2 operator*(float2 a, float s);");
  cu("int f([[cudaError_t|hipError_t]] e) { return 1; }\n[[|template <class = void> ]]int f([[CUresult|hipError_t]] e) "
     "{ return 2; } //! merged-overloads");
  cu("template <class T> [[|HIPSHIFT_PREFER ]]__host__ __device__ T max(T a, T b) { return a > b ? a : b; }\n"
     "template <class T> __host__ __device__ T max(T a, T b, T c) { return c; }\n"
     "__device__ int f(int a) { return max<int>(a, [[3u|static_cast<int>(3u)]]) + max<int>(3u, a); }");
}

TEST(OwnOverloads, ThatOnlyNameAStatusAreNoError) {
  const std::string table = "(e) { case 0: return \"ok\"; } return ";
  const Translation result =
      check({{"a.cu", "const char* f([[cudaError_t|hipError_t]] e) { switch " + table + "\"runtime\"; }\n" +
                          "[[|template <class = void> ]]const char* f([[CUresult|hipError_t]] e) { switch " + table +
                          "\"driver\"; } //! merged-overloads"}});
  EXPECT_EQ(result.severities, std::vector{Severity::Note});
}

TEST(Hazards, AStubThatStopsTheKernelCountsOnlyIfItIsCalled) {
  const std::string rest =
      "\n#if [[__CUDA_ARCH__|HIPSHIFT_CUDA_ARCH]] >= 900\n*p = 1;\n#else\nassert(false);\n#endif\n}";
  cu("__device__ void f(int* p) {" + rest);
  cu("__device__ void f(int* p) { //! empty-kernel" + rest + "__global__ void k(int* p) { f(p); } //! empty-kernel");
}

TEST(Hazards, MergedOverloadsAreAnErrorUnlessTheyActAlike) {
  const auto severities = [](const std::string& first, const std::string& second) {
    return translate({{"a.cpp", "#include <cuda.h>\n" + first + '\n' + second}}, {}).severities;
  };
  using Found = std::vector<Severity>;
  EXPECT_EQ(severities("bool ok(cudaError_t e) { return e == cudaSuccess; }",
                       "bool ok(CUresult r) { return r == CUDA_SUCCESS; }"),
            Found{});
  EXPECT_EQ(severities("int kind(cudaError_t) { return 1; }", "int kind(CUresult) { return 2; }"),
            Found{Severity::Error});
  const std::string check = "void check(cudaError_t e) { if (e) { puts(cudaGetErrorString(e)); exit(1); } }";
  const std::string start = "void check(CUresult r) { const char* s; if (r) { cuGetErrorName(r, &s); puts(s); ";
  EXPECT_EQ(severities(check, start + "exit(2); } }"), Found{Severity::Note});
  EXPECT_EQ(severities(check, start + "} }"), Found{Severity::Error});
}

TEST(Runtime, NumbersOfEnumeratorsBecomeNames) {
  cu("auto a = ([[cudaDeviceAttr|hipDeviceAttribute_t]])[[10|hipDeviceAttributeWarpSize]];");
  cu("auto b = static_cast<[[cublasOperation_t|hipblasOperation_t]]>([[1|HIPBLAS_OP_T]]);");
  check({{"a.c",
          "void f(int* n) { [[cudaDeviceGetAttribute|hipshiftDeviceGetAttribute]](n, "
          "[[10|hipDeviceAttributeWarpSize]], 10); }"}});
  cu("auto kept = ([[cudaError_t|hipError_t]])2, mark = ([[cudaError_t|hipError_t]])-1;");
  cu("void f(int n) { g(([[cudaDeviceAttr|hipDeviceAttribute_t]])n); } //! behaviour-differs");
  cu("void f(int n) { g(([[cudaError_t|hipError_t]])n, ([[cudaMemcpyKind|hipMemcpyKind]])n); }");
  check({{"a.cpp",
          "bool f([[cublasStatus_t|hipblasStatus_t]] s) { return s == 0 || s == "
          "[[13|HIPBLAS_STATUS_EXECUTION_FAILED]]; }"}});
}

TEST(Runtime, IntegersHoldCudasNumbers) {
  cu("void f() { int n = [[CUBLAS_OP_T|HIPSHIFT_CUDA_NUMBER(HIPBLAS_OP_T)]]; "
     "g(([[cublasOperation_t|hipblasOperation_t]])[[n|HIPSHIFT_ROCM_NUMBER(hipblasOperation_t, n)]]); }");
  const std::string cast = "void f(int n) { g(([[cublasGemmAlgo_t|hipblasGemmAlgo_t]])";
  cu(cast + "[[n|HIPSHIFT_ROCM_NUMBER(hipblasGemmAlgo_t, n)]]); }");
  check({{"a.c", cast + "n); } //! behaviour-differs"}});
  cu("int f([[cublasStatus_t|hipblasStatus_t]] s) { if (!s) return 0; return [[s|HIPSHIFT_CUDA_NUMBER(s)]]; }");
  cu("void f(int* n) { auto ask = &[[cudaDeviceGetAttribute|hipshiftDeviceGetAttribute]]; "
     "ask(n, [[cudaDevAttrWarpSize|hipDeviceAttributeWarpSize]], 0); }");
  cu("bool f() { int n; [[cublasLtMatmulDescGetAttribute|hipshiftBlasLtMatmulDescGetAttribute]](0, 0, &n, 4, 0); "
     "return n == [[CUBLAS_OP_T|HIPBLAS_OP_T]]; }");
  cu("bool f() { int n; [[cublasLtMatmulDescGetAttribute|hipshiftBlasLtMatmulDescGetAttribute]](lost, 0, &n, 4, 0); "
     "return n == [[CUBLAS_OP_T|HIPBLAS_OP_T]]; }");
}

TEST(Runtime, FunctionsWithOtherArgumentsMustBeCalled) {
  cu("auto f = [[cudaGraphKernelNodeCopyAttributes|hipGraphKernelNodeCopyAttributes]]; //! behaviour-differs");
  cu("#define COPY(...) [[cuMemcpy|hipMemcpy]](__VA_ARGS__) //! behaviour-differs");
  cu("auto f = [[cudaGraphInstantiateWithFlags|hipGraphInstantiateWithFlags]];");
}

TEST(Runtime, TypesAndVariablesMustNotHaveHipsNames) {
  cu("struct hipPos { int angle; }; //! nvcc-extension\nunsigned texture; //! nvcc-extension\n"
     "typedef unsigned char uchar; namespace own { struct ullong {}; } __global__ void k() { int texture; }");
}

TEST(Runtime, ConvertedArgumentsMustNotReachHipsOwnFunctions) {
  cu("[[|HIPSHIFT_PREFER ]]__device__ float powi(float x, int n);\n"
     "__device__ float f(float x) { return powi(x, 2); }\n"
     "__device__ float g(double x) { return powi(x, 2); } //! behaviour-differs");
}

TEST(Runtime, ListsKeepCudasOrderOfFields) {
  const std::string list = "[[|{hipshift::inHipOrder<hipMemsetParams>(]]{p, 0, 7}[[|)}]]";
  check({{"fill.h", "using Fill = [[cudaMemsetParams|hipMemsetParams]];\n"},
         {"a.cpp", "#include \"fill.h\"\nFill f(void* p) { Fill zeros = {0}, copy{zeros}; return " + list + "; }"}});
  cu("void f() { [[cudaMemsetParams|hipMemsetParams]] fill = {unknown, 0, 7}; } //! behaviour-differs");
  cu("void f(void* p) { [[cudaMemsetParams|hipMemsetParams]] two[2] = {p, 0, 7}; } //! behaviour-differs");
}

TEST(Runtime, ErrorsStayInASecondTranslation) {
  const Translation first = translate({{"a.cu",
                                        "int f(cudaError_t) { return 1; } int f(CUresult) { return 2; }\n"
                                        "auto g(int n) { return (cudaDeviceAttr)n; }\n"
                                        "cudaFuncAttributes attributes = {1, 2};\n"}},
                                      {});
  EXPECT_EQ(first.severities, std::vector(3, Severity::Error));
  EXPECT_EQ(translate(first.outputs, {}).severities, first.severities);
}

TEST(Runtime, DynamicSharedMemoryIsAligned) {
  cu("#define POOL extern __shared__[[| __attribute__((aligned(16)))]] char pool[]\n__global__ void k() { __shared__ "
     "int n; POOL; }");
  cu("extern __shared__ __align__(128) char pool[];");
  cu("[[extern __shared__ alignas(8)|alignas(8) extern __shared__ __attribute__((aligned(16)))]] char pool[];");
  cu("struct alignas(64) Line {}; extern __shared__[[| __attribute__((aligned(16)))]] Line "
     "[[|__attribute__((aligned(64))) ]]lines[];");
}

TEST(Runtime, LongGridsAreFoldedOrRefused) {
  cu("__global__ void k(int* p) {[[| HIPSHIFT_FOLDED_GRID;]] p[blockIdx.x] = 1; }\n"
     "void f(int* p) { long n = 1L << 33; dim3 grid((n + 255) / 256); k<<<[[|hipshift::foldedGrid(]]grid[[|)]], "
     "256>>>(p); }");
  cu("__device__ int row() { return blockIdx.x; } __global__ void k(int* p) { p[row()] = 1; }\n"
     "void f(int* p) { k<<<1 << 22, 1024>>>(p); } //! behaviour-differs\nvoid g(int* p) { k<<<1 << 22, 512>>>(p); }");
}

TEST(Hazards, KernelsThatLoseAPartOfTheirWork) {
  const std::string guard = "\n#if [[__CUDA_ARCH__|HIPSHIFT_CUDA_ARCH]] >= 890\n";
  const std::string step =
      "__device__ void step(int* p) { *p += 1;" + guard + "*p *= 2;\n#else\n__trap();\n#endif\n}\n";
  cu(step +
     "__global__ void k(int* p) { if (*p) step(p); } //! empty-kernel\n__global__ void other(int* p) { *p = 1; }");
  cu(step + "__global__ void k(int* p) { step(p); }", {.cudaArch = 89});
  cu(step +
     "template <bool B> __global__ void [[|__launch_bounds__(1) ]]k(int* p) { *p = 1; if constexpr (B) step(p); }\n"
     "void f(int* p) { k<false><<<1, 1>>>(p); }");
  cu("__global__ void k(int* p) { *p = 1;" + guard + "*p = 2;\n#else\nassert(*p > 0);\n#endif\n}");
}

TEST(Hazards, EmptyKernels) {
  const std::string guard = "\n#if [[__CUDA_ARCH__|HIPSHIFT_CUDA_ARCH]] >= 900\n";
  cu("__global__ void k(int* p) { //! empty-kernel\nint i = threadIdx.x;" + guard +
     "p[i] = 1;\n#else\nassert(false);\n#endif\n}");
  cu("__global__ void k(int* p) {" + guard + "p[0] = 1;\n#else\np[0] = 2;\n#endif\n}");
  cu("__global__ void k(int* p) {" + guard + "p[0] = 1;\n#endif\n}", {.cudaArch = 90});
  cu(guard +
     "#define WORK(p) *p = 1\n#else\n#define WORK(p)\n#endif\n__global__ void k(int* p) { WORK(p); } //! empty-kernel");
  cu("__global__ void k(int* p) { //! empty-kernel" + guard + "#else\nreturn;\n#endif\n*p = 1; }");
  cu("__global__ void k(int* p) {" + guard + "return;\n#endif\n*p = 1; }");
  cu(guard + "__global__ void k(int* p) { *p = 1; }\n#else\n__global__ void k(int* p) {} //! empty-kernel\n#endif\n");
}

TEST(Hazards, SharedMemory) {
  const std::string call =
      "[[cudaFuncSetAttribute|hipFuncSetAttribute]](k, "
      "[[cudaFuncAttributeMaxDynamicSharedMemorySize|hipFuncAttributeMaxDynamicSharedMemorySize]], ";
  cu("void k(); void f() { " + call + "96 * 1024); } //! shared-memory");
  cu("void k(); void f(int most) { " + call + "most); } //! shared-memory");
  cu("void k(); template <int N> void f() { constexpr int n = N * sizeof(float); " + call +
     "n); } void g() { f<16384>(); }");
  cu("void k(); template <int N> void f() { constexpr int n = N * sizeof(float); " + call +
     "n); } void g() { f<1>(); f<16385>(); } //! shared-memory");
}

std::string raised(const std::string& kernel, const std::string& bytes) {
  return "[[cudaFuncSetAttribute|hipFuncSetAttribute]](" + kernel +
         ", [[cudaFuncAttributeMaxDynamicSharedMemorySize|hipFuncAttributeMaxDynamicSharedMemorySize]], " + bytes +
         ");";
}

const std::string kDynamic = "extern __shared__[[| __attribute__((aligned(16)))]] int ";
const std::string kRedirected = kDynamic + "[[t|t_in_lds]][];[[| auto& t = hipshift::spillable(t_in_lds);]]";

std::string withTwin(const std::string& body) {
  return "__global__ void k(int* p) [[|HIPSHIFT_SPILLABLE(k, HIPSHIFT_SAME(p)) ]]{" + body +
         "}[[| HIPSHIFT_END_SPILLABLE(k, (), (), p)]]\n";
}

TEST(Spills, GiveATwinOnlyToAKernelThatMayNotFit) {
  const std::string plain = "__global__ void k(int* p) { " + kDynamic + "t[]; *p = t[0]; }\n";
  const std::string twin = withTwin(kRedirected + " *p = t[0];");
  EXPECT_FALSE(holds(cu(plain + "void f() { int n = 48 * 1024; " + raised("k", "n") + " }"), "spill/unit.h"));
  EXPECT_FALSE(holds(cu(plain), "spill"));
  EXPECT_FALSE(holds(cu(plain + "void f() { " + raised("k", "65536") + " }"), "spill/unit.h"));
  cu(plain + "static void f(int n) { " + raised("k", "4 * n") + " } void g() { f(100); }");
  EXPECT_TRUE(holds(cu(twin + "void f() { " + raised("k", "65537") + " } //! shared-memory"), "spill/unit.h"));
  cu(twin + "void f(bool b) { int n = 4; if (b) n = 1 << 17; " + raised("k", "n") + " } //! shared-memory");
  cu(twin + "void f(int n) { " + raised("k", "4 * n") + " } void g() { f(100); } //! shared-memory");
  cu(withTwin("__shared__ int s[8192]; " + kRedirected + " *p = t[0] + s[0];") + "void f() { " + raised("k", "32784") +
     " } //! shared-memory");
  // The output may still be compiled for another target.
  cu(twin + "void f() { " + raised("k", "96 * 1024") + " }", {.targets = {"gfx950"}});
  check({{"a.h", "template <class T> void unused(int n) { " + raised("k<T>", "n") + " }\n"},
         {"a.cu", "template <class T> __global__ void k(T* p) { *p = 1; }\n#include \"a.h\"\n"}});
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

TEST(Spills, LeaveOtherKernelsTheirMemory) {
  const std::string helper = "__device__ int* get() { " + kRedirected + " return t; }\n";
  cu(helper + withTwin("*p = *get();") +
     "__global__ void shares(int* p) {[[| HIPSHIFT_SHARED_FITS;]] *p = *get(); }\n" + "__global__ void own(int* p) { " +
     kDynamic + "t[]; *p = *t; }\nvoid f(int n) { " + raised("k", "n") + " } //! shared-memory");
}

TEST(Spills, ReachInactiveBranches) {
  cu("#ifdef A\n" + withTwin("*p = 1;") + "#else\n" + withTwin("*p = 2;") + "#endif\nvoid f(int n) { " +
     raised("k", "n") + " } //! shared-memory");
  cu("__device__ int get() {\n#ifdef A\n" + kRedirected + " return *t;\n#else\nreturn 0;\n#endif\n}\n" +
     withTwin("*p = get();") + "void f(int n) { " + raised("k", "n") + " } //! shared-memory");
}

TEST(Spills, GiveNvidiasMaximumToALaunchThatNeverLooks) {
  const std::string start =
      withTwin("*p = 1;") +
      "void f(int* p, int need) { int most = 0; [[cudaDeviceGetAttribute|hipshiftDeviceGetAttribute]](&most, "
      "[[cudaDevAttrMaxSharedMemoryPerBlockOptin|hipDeviceAttributeSharedMemPerBlockOptin]], 0);\n" +
      raised("k", "most") + " //! shared-memory\n";
  cu(start + "if (most > 0) k<<<1, 1, [[most|hipshiftMostSharedBytes(most)]] - 64>>>(p); }");
  cu(start + "if (most > need) k<<<1, 1, most>>>(p); }");
  cu(start + "k<<<1, 1, need < most ? need : most>>>(p); }");
  cu(start + "k<<<1, 1, 4 * need>>>(p); }");
  cu(start + "if (most > 48 * 1024) k<<<1, 1, [[most|hipshiftMostSharedBytes(most)]]>>>(p); }");
}

TEST(Spills, FollowTheMaximumThroughFunctions) {
  const auto launch = [](const std::string& size) {
    return withTwin("*p = 1;") + "void f(int* p, int size) {" + raised("k", "size") + " //! shared-memory\nk<<<1, 1, " +
           size + ">>>(p); }\n";
  };
  const std::string cured = launch("[[size|hipshiftMostSharedBytes(size)]]");
  const std::string asks = "int most([[cudaDeviceProp|hipDeviceProp_t]] d) { return d.sharedMemPerBlockOptin - 64; }\n";
  cu(cured);
  cu(cured + asks + "void g(int* p) { f(p, most({})); }");
  cu(cured + "void ask(int*); void g(int* p) { int most = 0; ask(&most); f(p, most); }");
  cu(launch("size") + asks + "void g(int* p, int need) { int m = most({}); if (m >= need) f(p, m); }");
  cu(launch("size") + "void g(int* p, int rows) { f(p, 1024 * rows); }");
  cu("#include <vector>\n" + cured + "void g(int* p, std::vector<int>& sizes) { f(p, sizes[0]); }");
  cu(launch("[[p[size]|hipshiftMostSharedBytes(p[size])]]"));
}

TEST(Spills, NoteAShareOfTheMaximumThatNobodyLooksAt) {
  const std::string start = "int room([[cudaDeviceProp|hipDeviceProp_t]] d, int need) { ";
  cu(start + "return [[d.sharedMemPerBlockOptin / 2|hipshiftShareOfMostShared(d.sharedMemPerBlockOptin / 2)]]; }");
  cu(start + "int n = d.sharedMemPerBlockOptin; [[n /= 2|hipshiftShareOfMostShared(n /= 2)]]; return n; }");
  cu(start + "int n = d.sharedMemPerBlockOptin / 2; return n < need ? 0 : n; }");
  cu("constexpr int inKb(int n) { return n / 1024; }\n" + start + "return inKb(d.sharedMemPerBlockOptin); }");
  cu(start + "return d.sharedMemPerBlockOptin - 64 + need / 2; }");
}

TEST(Spills, ThatCannotBeMadeAreErrors) {
  const auto refused = [](const std::string& kernel) {
    const Translation result =
        check({{"a.cu", kernel + "\nvoid f() { " + raised("k", "98304") + " } //! shared-memory"}});
    EXPECT_EQ(result.severities, std::vector{Severity::Error}) << kernel;
  };
  refused("__global__ void k(int*);");
  refused("__device__ void elsewhere(int*); __global__ void k(int* p) { elsewhere(p); }");
  refused("__global__ void k(int* p\n#ifdef A\n, int n\n#endif\n) { *p = 1; }");
  refused("#define END } int next;\n__global__ void k(int* p) { *p = 1; END");
  refused(
      "__device__ int get() {\n#ifdef __HIP_PLATFORM_AMD__\nextern __shared__ int t[]; return *t;\n#else\nreturn 0;\n"
      "#endif\n}\n__global__ void k(int* p) { *p = get(); }");
}

// A kernel with this body, and its launch.
std::string launched(const std::string& body, const std::string& block, const std::string& helpers = "") {
  return helpers + "__global__ void k(int* p, volatile int* flag, int n) {" + body + "\n}\nvoid f(int n) { k<<<2, " +
         block + ">>>(0, 0, n); }";
}

std::string inOwnWaves(const std::string& body, const std::string& block, const std::string& helpers = "") {
  return launched("[[| HIPSHIFT_OWN_WAVES;]]" + body, "[[|hipshift::ownWaves(]]" + block + "[[|)]]", helpers);
}

constexpr const char* kTwoRoles = " if (threadIdx.x < 32) { *p = 1; __syncthreads(); } else { __syncthreads(); }";

TEST(Waits, OfWarpsGetAWaveEach) {
  EXPECT_TRUE(holds(cu(inOwnWaves(kTwoRoles, "512")), "own_wave_ids.h"));
  cu(inOwnWaves(kTwoRoles, "n"));
  cu(inOwnWaves(" if (threadIdx.x / 32 < n) { __syncthreads(); return; } __syncthreads();", "128"));
  cu(inOwnWaves(" if (threadIdx.x == 32) while (!*flag) {} if (threadIdx.x == 0) *flag = 1;", "64"));
  cu(inOwnWaves(" role(threadIdx.x >> 5);", "64",
                "__device__ void role(int warp) { if (warp) __syncthreads(); else __syncthreads(); }"));
  cu(inOwnWaves(" Role role; if (role.warp) __syncthreads(); else __syncthreads();", "64",
                "struct Role { int warp; __device__ Role() : warp(threadIdx.x / 32) {} };"));
  // Whole warps hold a lock.
  cu(
      inOwnWaves(" if (threadIdx.x % 32 == 0) while (atomicCAS(p, 0, 1)) {} [[__syncwarp|hipshift_syncwarp]]();"
                 " if (threadIdx.x % 32 == 0) atomicExch(p, 0);",
                 "n"));
  // A triangular solver, with a row to each warp.
  cu(
      inOwnWaves(" int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32; while (!flag[p[threadIdx.x] + 0]) {}"
                 " if (threadIdx.x % 32 == 0) flag[row] = 1;",
                 "256"));
}

TEST(Waits, OfWarpsAreErrorsWhereTheyCannotHaveOne) {
  cu(launched(kTwoRoles + std::string(" //! divergent-barrier"), "544"));
  cu(launched(kTwoRoles + std::string(" //! divergent-barrier"), "dim3(64, 2, 2)"));
  cu(launched(kTwoRoles + std::string(" //! divergent-barrier"), "64") + "void* g() { return (void*)k; }");
  cu(launched(kTwoRoles + std::string(" //! divergent-barrier"), "64") +
     "__global__ void deep() {} void g() { deep<<<1, dim3(8, 8, 2)>>>(); }");
}

TEST(Waits, OfLanesAreErrors) {
  cu(launched(" while (*flag != threadIdx.x) {} *flag = threadIdx.x + 1; //! warp-wait", "32"));
  cu(launched(" int ticket = atomicAdd(p, 1); while (*flag != ticket) {} *flag = ticket + 1; //! warp-wait", "n"));
  cu(launched(" if (threadIdx.x) while (!*flag) {} else *flag = 1; //! warp-wait", "32"));
  cu(launched(" while (!flag[threadIdx.x - n]) {} flag[threadIdx.x] = 1; //! warp-wait", "32"));
  cu(launched(" while (!flag[threadIdx.x - p[0]]) {} flag[threadIdx.x] = 1; //! warp-wait", "32"));
  cu("struct Grid { volatile int* flag; int stride; }; __global__ void k(Grid grid) { "
     "while (!grid.flag[threadIdx.x - grid.stride]) {} grid.flag[threadIdx.x] = 1; } //! warp-wait\n"
     "void f(Grid grid) { k<<<1, 32>>>(grid); }");
  cu(launched(" int row = n + threadIdx.x; while (!flag[row / 2]) {} flag[row] = 1; //! warp-wait", "32"));
  cu(launched(" while (flag[n + threadIdx.x]) {} atomicSub((int*)flag + p[threadIdx.x], 1); //! warp-wait", "32"));
  cu(launched(
      " Turn turn(p);", "32",
      "__device__ int take(int* p) { int own = atomicAdd(p, 1); while (atomicAdd(p + 1, 0) != own) {} return 0; } "
      "//! warp-wait\nstruct Turn { int* p; int own = take(p); __device__ Turn(int* p) : p(p) {} __device__ "
      "~Turn() { atomicAdd(p + 1, 1); } };"));
  cu(launched(" while (atomicCAS(p, 0, 1)) {} if (n) { *p = 0; return; } *p = 0; //! warp-wait", "32"));
  cu(launched(" again: if (atomicCAS(p, 0, 1)) goto again; *flag = 1; *p = 0; //! warp-wait", "32"));
  cu(launched(" if (threadIdx.x < 8) __syncthreads(); else __syncthreads(); //! divergent-barrier", "32"));
  cu(
      launched(" if (threadIdx.x < 8) *p = [[__any_sync|hipshift_any_sync]](~0u, n); else "
               "[[__any_sync|hipshift_any_sync]](~0u, 1); //! divergent-sync",
               "32"));
}

TEST(Waits, AtLocksAreTakenInTurns) {
  cu(launched(
      " [[|HIPSHIFT_LANE_BY_LANE { ]]p[1] = next(p);[[| }]]", "64",
      "__device__ int next(int* p) { while (atomicCAS(p, 0, 1)) {} int old = p[2]++; atomicExch(p, 0); return old; }"));
  cu(launched(" [[|HIPSHIFT_LANE_BY_LANE { ]]while (atomicCAS(p, 0, 1)) {} *flag += 1; atomicExch(p, 0);[[| }]]",
              "64"));
  cu(
      launched(" bool done = false; while ([[|hipshift::inStep(]]!done[[|)]]) if (!atomicExch(p, 1)) { *flag += 1; "
               "atomicExch(p, 0); done = true; }",
               "64"));
  cu(launched(" while (atomicCAS(p, 0, 1)) {} *flag += 1; atomicExch(p, 0);", "1"));
  cu(launched(" if (threadIdx.x == 0) { while (atomicCAS(p, 0, 1)) {} *flag += 1; atomicExch(p, 0); }", "n"));
}

TEST(Waits, ThatHoldNobodyUpAreLeftAlone) {
  cu(launched(" if (threadIdx.x < 64) __syncthreads(); else __syncthreads();", "1024"));
  cu(launched(" if (blockIdx.x < n) __syncthreads(); else __syncthreads();", "n"));
  cu(launched(" __shared__ int last; last = threadIdx.x; if (last) __syncthreads();", "n"));
  cu(launched(" if (threadIdx.x == 0) { while (*flag != blockIdx.x) {} *flag = blockIdx.x + 1; }", "n"));
  cu(launched(" if (threadIdx.x == 0) atomicAdd(p, 1); while (atomicAdd(p, 0) < n) {}", "n"));
  cu(launched(" int own = p[threadIdx.x]; while (!flag[own]) {} flag[own] = 0;", "n"));
  cu(
      launched(" int job = p[threadIdx.x]; job = [[__shfl_sync|hipshift_shfl_sync]](~0u, job, 0); if (job) *p = "
               "[[__any_sync|hipshift_any_sync]](~0u, 1); else [[__any_sync|hipshift_any_sync]](~0u, 0);",
               "n"));
  cu(launched(" Cell* own = (Cell*)p + blockIdx.x * 64 + threadIdx.x; while (!own[-64].flag) {} own->flag = 1;", "64",
              "struct Cell { int value; volatile int flag; };"));
  cu(launched(" while (!flag[(blockIdx.x - 1) * n + threadIdx.x]) {} flag[blockIdx.x * n + threadIdx.x] = 1;", "64"));
  cu(launched(" while (!flag[(blockIdx.x - n) * 64 + threadIdx.x]) {} flag[blockIdx.x * 64 + threadIdx.x] = 1;", "64"));
  cu(launched(" while (!flag[(blockIdx.x - 1) * n + (threadIdx.x ^ 1)]) {} flag[blockIdx.x * n + threadIdx.x] = 1;",
              "64"));
  cu(launched(
      " int own = blockIdx.x * 64; while (!flag[own - 64 + min(threadIdx.x + 1, 63u)]) {} flag[own + threadIdx.x] = 1;",
      "64"));
  cu("__global__ void k(volatile int* flag, int back) { int own = blockIdx.x * 64 + threadIdx.x; "
     "while (!flag[own - back]) {} flag[own] = 1; } void f(int* p) { k<<<4, 64>>>(p, 64); }");
  cu(launched(" while (!flag[p[blockIdx.x - 1] + threadIdx.x]) {} flag[p[blockIdx.x] + threadIdx.x] = 1;", "64"));
  // Looking back at earlier blocks.
  cu(
      launched(" if (threadIdx.x < 32) while (!flag[blockIdx.x - 1 - threadIdx.x + 0]) {} if (threadIdx.x == 0) "
               "flag[blockIdx.x] = 1;",
               "n"));
  cu(launched(
      " int old = *flag, seen; do { seen = old; old = atomicCAS(p, seen, seen * 2); } while (old != seen); *p = 0;",
      "n"));
  cu(launched(
      " Slot at{threadIdx.x}; while (atomicCAS(p + at.get(), 0, n)) at.next(); atomicCAS(p + at.get() + 1, 0, 1);", "n",
      "struct Slot { unsigned i; __device__ int get() const { return i; } __device__ void next() { i += 2; } };"));
  cu(launched(" for (int i = 0; i < 9 && *flag != threadIdx.x; ++i) {} *flag = 1;", "n"));
  cu(
      launched(" if (threadIdx.x < 16) *p = [[__shfl_xor_sync|hipshift_shfl_xor_sync]](~0u, n, 8); else "
               "[[__shfl_xor_sync|hipshift_shfl_xor_sync]](~0u, 1, 8);",
               "32"));
  cu(launched(" if (threadIdx.x / 32 == 0) __syncthreads(); //! divergent-barrier", "64"));
}

TEST(Waits, InBothArmsAreJoined) {
  cu(
      launched(" [[if|HIPSHIFT_IF_MEETING]] (threadIdx.x % 2) [[|{ if (hipshiftMeeting.isAhead()) { "
               "hipshiftMeeting.shfl(~0u, n, 0); } "
               "else { ]]*p = [[__shfl_sync|HIPSHIFT_RECEIVED(hipshift_shfl_sync]](~0u, n, 0)[[;|); } }]] else { "
               "[[|if (hipshiftMeeting.isAhead()) { ]]++n; [[|hipshiftMeeting.shfl(~0u, n, 1); } else { ]]*p = "
               "[[__shfl_sync|HIPSHIFT_RECEIVED(hipshift_shfl_sync]](~0u, n, 1)[[;|); }]] }",
               "32"));
}

TEST(Waits, BehindCallsIntoOtherUnitsAreFound) {
  const auto calls = [](const std::string& kernel, const std::string& first, const std::string& second) {
    check({{"a.cu", "__device__ void f(); namespace n { __device__ void g(); }\n__global__ void k() { " + kernel +
                        "\n}\nvoid run() { k<<<1, 128>>>(); }"},
           {"f.cu", "__device__ void h();\n__device__ void f() { " + first + " }"},
           {"g.cu", "namespace n { __device__ void g() { " + second + " } }\n__device__ void h() { n::g(); }"}});
  };
  const std::string barrier = "__syncthreads();";
  const std::string vote = "[[__any_sync|hipshift_any_sync]](~0u, 1);";
  calls("if (threadIdx.x < 32) f(); else n::g(); //! divergent-barrier", barrier, barrier);
  calls("if (threadIdx.x < 32) f(); else __syncthreads(); //! divergent-barrier", "h();", barrier);
  calls("if (threadIdx.x % 2) f(); else f(); //! divergent-sync", vote, "");
  calls("if (threadIdx.x < 64) f(); else n::g();", barrier, barrier);
  calls("if (threadIdx.x < 32) f(); else n::g();", vote, vote);
  calls("if (threadIdx.x % 2) f(); else n::g();", vote, "");
  cu("__device__ int f(bool odd) { if ([[odd|hipshift::sameInWarp(odd)]]) return [[__any_sync|hipshift_any_sync]](~0u, "
     "1); //! divergent-sync\n"
     "return [[__any_sync|hipshift_any_sync]](~0u, 0); }");
  check({{"f.h", "__device__ void f();"},
         {"f.cu", "#include \"f.h\"\n__device__ void f() { __syncthreads(); } //! unseen-callers"}});
}

TEST(Guards, ForNvccYieldToTheirTwinForHip) {
  const std::string hip = "#ifdef __HIP__\n#define LANES 64\n#endif\n";
  const std::string nvcc = "#ifdef __NVCC__\n#define LANES 32\n#endif\n";
  cu(nvcc + hip);
  cu(hip + nvcc);
  cu("#ifdef __HIP__\nint hint;\n#endif\n#ifdef [[__NVCC__|__HIPCC__]]\nint lanes;\n#endif\n");
}

TEST(Guards, CanTakeNvccsSideOfAPort) {
  check({{"a.cu",
          "#if defined([[__HIP__|HIPSHIFT_IGNORED___HIP__]]) || USE_ROCM\nint a = cudaFrobnicate();\n"
          "#elif defined([[__NVCC__|__HIPCC__]])\nauto e = [[cudaSuccess|hipSuccess]];\n#endif\n"}},
        {.ports = PortChoice::Ignore});
}

TEST(Units, FollowAnIncludeThatAMacroNames) {
  check({{"a.cu",
          "#include \"config.h\"\n#include FROM(marks.h)\nDEVICE int f(int n) { return [[1|hipshift::clampedShift(1)]] "
          "<< n; }"},
         {"config.h", "#define SIDE gpu\n#define FROM(name) <lib/SIDE/name>\n"},
         {"lib/gpu/marks.h", "#define DEVICE __device__\n"}});
}

TEST(Guards, OnTheVersionNeedToKnowWhatCameBefore) {
  cu("#include <gone.h>\n#if [[CUDA_VERSION|HIPSHIFT_CUDA_VERSION]] > 1 //! behaviour-differs\n#endif\n");
  cu("#include <stdio.h>\n#if CUDA_VERSION > 1\n#endif\n");
}

TEST(Guards, OnTheVersionFollowTheOrderOfIncludes) {
  check({{"test.h", "#if [[CUDA_VERSION|HIPSHIFT_DRIVER_VERSION]] > 1\n#endif\n"},
         {"after.cu", "#include <[[cuda.h|hipshift/runtime/driver.h]]>\n#include \"test.h\"\n"},
         {"before.cu", "#include \"test.h\"\n#include <[[cuda.h|hipshift/runtime/driver.h]]>\n"}});
}

TEST(Libraries, RaiseOnlyWhatAUnitUses) {
  const auto findingsFor = [](const std::string& use) {
    return translate({{"library.h", R"(template <class T> void encode(T* map) { cuTensorMapEncodeTiled(map); }
                                       inline __device__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); }
                                       template <class T> void prepare(T* map) { encode(map); }
                                       struct Step { __device__ void operator()(int) { fence(); } };
                                       #define ENCODE(map) cuTensorMapEncodeIm2col(map))"},
                      {"a.cu", "#include \"library.h\"\n" + use}},
                     {})
        .findings;
  };
  using Findings = std::set<std::string>;
  EXPECT_EQ(findingsFor("__global__ void k(int* p) { *p = 1; }"), Findings());
  EXPECT_EQ(findingsFor("void f(CUtensorMap* map) { prepare(map); }"),
            Findings({"a.cu:2 unmapped-name", "library.h:1 unmapped-name"}));
  EXPECT_EQ(findingsFor("void f() { Absent<int>::run(ENCODE(0)); }"), Findings({"library.h:5 unmapped-name"}));
  EXPECT_EQ(findingsFor("__global__ void k() { fence(); }"), Findings({"library.h:2 inline-ptx"}));
  EXPECT_EQ(findingsFor("void f() { thrust::for_each(0, 1, Step{}); }"), Findings({"library.h:2 inline-ptx"}));
}

TEST(Libraries, AreInstantiatedByTestsWhoseMacroIsAbsent) {
  cu("template <class T> __global__ void [[|__launch_bounds__(64) ]]k(T* p) { *p = 1; }\n"
     "TEST(Suite, Name) { k<int><<<1, 64>>>(nullptr); }");
}

TEST(LaunchBounds, FollowFromLaunchesThatNoBuildCanChange) {
  cu("static __global__ void [[|__launch_bounds__(256) ]]k() {}\nconst int kThreads = 128;\n"
     "void f() { k<<<1, kThreads>>>(); k<<<1, dim3(16, 16)>>>(); }");
  const auto staysUnbounded = [](const std::string& rest) { cu("static __global__ void k() {}\n" + rest); };
  staysUnbounded("void f(int n) { k<<<1, 64>>>(); k<<<1, n>>>(); }");
  staysUnbounded("#ifndef N\n#define N 64\n#endif\nvoid f() { k<<<1, N>>>(); }");
  staysUnbounded("void f() { k<<<1, 64>>>();\n#ifdef LARGE\nk<<<1, 512>>>();\n#endif\n}");
  staysUnbounded("void (*table[])() = {k};\nvoid f() { k<<<1, 64>>>(); }");
  staysUnbounded("template <int N> void g() { k<<<1, N>>>(); }\nvoid f() { g<64>(); }");
  cu("__global__ void forOtherUnits() {}\nvoid f() { forOtherUnits<<<1, 64>>>(); }");
}

TEST(Lanes, KeepTheOrderOfWhatTheyExchange) {
  const std::string start = "__global__ void k(int* p) { __shared__ int s[64]; int t = threadIdx.x; ";
  const auto kept = [](const std::string& store) { return "[[|HIPSHIFT_IN_LANE_ORDER(]]" + store + "[[|)]];"; };
  cu(start + "if (t % 32 == 0) " + kept("s[t / 32] = 1") + " p[t] = " + kept("s[t / 32]") + " }");
  cu(start + "auto put = [&] { " + kept("s[t] = t") + " }; auto get = [&] { return s[t ^ 1]; }; put(); *p = get(); }");
  cu("struct View { int* at; __device__ void put(int i) { " + kept("at[i] = i") +
     " } __device__ int get(int i) { return at[i]; } };\n" + start + "View v{s}; v.put(t); p[t] = v.get(t ^ 1); }");
  cu(start + "if (t < 9) s[t] = 1; p[t] = s[t]; s[t] = 2; __syncthreads(); p[t] += s[t ^ 1]; }");
}

TEST(Products, AreHeldOnlyWhereEveryUseIsUnderstood) {
  const auto outputFor = [](const std::string& body, const std::string& rest = "") {
    return translate({{"a.cu", R"(__device__ void add(float* c) {
          asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%4,%4}, {%0,%1,%2,%3};"
              : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(0));
        }
        struct View { float* sums; __device__ View(float* own) : sums(own) {} };
        __global__ void k(float* out, int n) { float sums[8] = {}; )" +
                                   body + " *out = sums[0]; }\nvoid f() { k<<<1, 64>>>(0, 1); }\n" + rest}},
                     {})
        .outputs.at("a.cu");
  };
  const auto isHeld = [&](const std::string& body, const std::string& rest = "") {
    const std::string output = outputFor(body, rest);
    EXPECT_EQ(output.find("heldMma") != std::string::npos, output.find("HIPSHIFT_HOLD") != std::string::npos) << body;
    return output.find("heldMma") != std::string::npos;
  };
  EXPECT_TRUE(isHeld("for (int i = 0; i < n; ++i) add(sums + 4 * (i % 2));"));
  EXPECT_FALSE(isHeld("add(sums + 4 * (threadIdx.x % 2));"));
  EXPECT_FALSE(isHeld("View view(sums); add(sums); *view.sums = 1;"));
  EXPECT_FALSE(isHeld("float* own = sums; add(own); own[1] = 2; add(own);"));
  EXPECT_FALSE(isHeld("auto read = [=] { return sums[1]; }; add(sums); out[1] = read();"));
  EXPECT_FALSE(isHeld("while (sums[0] < 9) add(sums);"));
  EXPECT_FALSE(isHeld("if (out[threadIdx.x] > 0) return; add(sums);"));
  EXPECT_FALSE(isHeld("int* count = &n; *count = threadIdx.x; if (n) add(sums);"));
  EXPECT_FALSE(isHeld("add(sums);\n#ifdef TRACE\nout[1] = sums[1];\n#endif\nadd(sums);"));
  EXPECT_FALSE(isHeld("add(sums);", "__global__ void other(float* p) { add(p); }"));
  EXPECT_FALSE(isHeld("add(sums);", "void g() { k<<<1, 96>>>(0, 1); }"));
}

TEST(Libraries, AreReportedOnlyIfAbsent) {
  check({{"cute/layout.hpp", "namespace cute { struct Layout {}; }"},
         {"a.cu", "#include <torch/extension.h>\n#include \"cute/layout.hpp\"\ncute::Layout layout;"}});
}

TEST(Hazards, KernelSourceInAString) {
  const auto errorsWith = [](const std::string& own, const std::string& other = "") {
    const std::string kernel = "auto s = R\"(__global__ void k(int* p) { *p = 1; })\";";
    return std::ranges::count(translate({{"a.cpp", own + kernel}, {"b.cpp", other}}, {}).severities, Severity::Error);
  };
  EXPECT_EQ(errorsWith(""), 1);
  EXPECT_EQ(errorsWith("#include <nvrtc.h>\n"), 0);
  EXPECT_EQ(errorsWith("", "#include <nvrtc.h>\n"), 0);
  EXPECT_EQ(errorsWith("#include <ATen/cuda/jiterator.h>\n", "#include <nvrtc.h>\n"), 1);
  EXPECT_EQ(errorsWith("#include <nvrtc.h>\n#ifdef __HIP_PLATFORM_AMD__\n#include <hip/hiprtc.h>\n#endif\n"), 1);
  cu("auto ptx = \".target sm_70\\n\" //! kernel-string\n\".entry k() { ret; }\"; auto prose = \"table.entry\";");
  cu("auto s = \"extern \\\"C\\\" __global__ \" //! kernel-string\n\"void k() {}\";\nauto t = \"not a __global__ "
     "function\";");
}

TEST(Hazards, ALaunchInAMacroIsJudgedWhereItIsUsed) {
  cu("#define LAUNCH(k) k<<<1, 1>>>()\n__global__ void child() {}\nvoid host() { LAUNCH(child); }\n"
     "__global__ void parent() { LAUNCH(child); } //! device-launch");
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

TEST(Leniencies, ThatCannotBeRespelledAreReported) {
  cu("template <class T> struct S { template <class T> void f(T); }; //! nvcc-extension");
  cu("void log(int); __host__ __device__ inline void f() {\nlog(1); //! nvcc-extension\n} __global__ void k() { f(); "
     "}");
  cu("struct B { unsigned a : 3; }; __device__ void f(B b) { [[asm(\"\" : \"+r\"(b.a))|hipshift::ptx::hide(b.a)]]; } "
     "//! inline-ptx");
  cu("struct alignas(16) W { long a, b; }; __device__ void f(W* p, W w) { atomicExch(p, w); } //! unmapped-name");
  cu("void f() { [[cufftHandle|hipfftHandle]] plan = -1; } //! behaviour-differs");
  cu("__global__ void k() {\n#pragma unroll [[true|1]]\nfor (;;) {} }");
}

TEST(Leniencies, AStaticMemberOfAReferenceIsAConstant) {
  cu("struct C { static constexpr int kSize = 2; }; __device__ int f(const C& c, C d) { constexpr int n = "
     "[[c.|std::remove_reference_t<decltype(c)>::]]kSize + d.kSize; return n + c.kSize; }");
}

TEST(Doubt, CoversStatementsThatAreDroppedInSilence) {
  cu("struct S { Absent a; __device__ int f() { return a.size(); }\n"
     "__device__ int g(int n) { a.x = 1 << n; return n; } }; //! unparsed-code");
}

TEST(Leniencies, ValidCodeStays) {
  cu("template <int N> __device__ auto f() { if constexpr (N > 0) { return N; } else { return 0.5; } } "
     "__global__ void k() { f<0>(); f<1>(); }");
  cu("struct S { __host__ __device__ constexpr int f(); }; constexpr int S::f() { return 1; }");
  EXPECT_FALSE(holds(cu("namespace my::maths { template <class T> T sqrt(T); }"), "math.h"));
  check({{"a.cpp", "typedef struct Own { char bytes[16]; } CUuuid; CUuuid id;"}});
}

TEST(Leniencies, OfTemplatesThatNvccDoesNotCheck) {
  cu("template <class T> struct A { T* p; void f() { gone[[| HIPSHIFT_NO_SUCH_KERNEL(]]<<<1, 1>>>[[|)]](this->p); } "
     "};");
  cu("namespace a::b { template <class T> __device__ void f(T); }\n"
     "[[|namespace a::b { ]]template <class T> __device__ void [[a::b::|]]f(T, int) {}[[| }]]");
}

TEST(Leniencies, TheHostsUseOfAStaticSymbolIsAnnounced) {
  cu("static __device__ int used, other;[[| HIPSHIFT_HOST_USES(used)]]\n__device__ int open;\n"
     "__global__ void k() { other = used; }\nvoid f(void (*g)(int&)) { g(used); g(open); }");
}

TEST(Leniencies, AreFoundInMacros) {
  cu("#define ITEM(T) [[|typename ]]T::item x;\ntemplate <class T> __device__ void f() { ITEM(T) }");
  cu("#define UNROLL [[#pragma unroll 4|_Pragma(\"unroll 4\")]]\n");
  cu("__device__ int f(std::array<int, 2> a) { return a.[[at|operator[]]](1); }");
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
