// The rules for what C++ leaves undefined.
#include "snippets.h"

namespace hipshift {
namespace {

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

TEST(Shifts, AreSeenOfAGlobalThatTheStandardLibraryNamesToo) {
  cu("using namespace std; __device__ int map[2], max_element; __device__ int set(int);\n"
     "__global__ void k(int n) { map[threadIdx.x] = [[max_element|hipshift::clampedShift(max_element)]] << set(n); }");
}

TEST(Divisions, OfFloatsAreMarkedOnlyInAFastBuild) {
  const std::string head = "__device__ float f(float x, float y, double d, int n) { ";
  cu(head + "x /= y; return x / y; }");
  cu(head +
         "[[x|hipshift::fastInPlace(x)]] /= y; return [[x * n|hipshift::fastDividend(x * n)]] / y + d / y + x / n + x "
         "/ 3.f; }",
     {.defines = {"HIPSHIFT_FAST_DIVISION"}});
}

TEST(MissingReturns, AreAnErrorWhereNeitherAnEditNorAFlagHelps) {
  cu("__device__ auto& f(int* p) { if (*p) return *p; } //! missing-return");
  cu("template <int N> __device__ auto& f(int* p) { if constexpr (N) return *p; else return p[1]; } "
     "__global__ void k(int* p) { f<0>(p) = f<1>(p); }");
}

TEST(Bools, AreReadAsBytesWhereABufferMayHoldAny) {
  cu("__device__ int f(bool* p, int n) { p[0] = true; return [[p[n]|hipshift::truth(p[n])]] + "
     "![[*p|hipshift::truth(*p)]]; }");
  cu("struct S { bool on; }; __device__ int f(S* s, bool& b, volatile bool* v) { bool own[2]{}; return s->on + b + *v "
     "+ own[1]; }");
  cu("struct S { bool on; }; __device__ int f(char* c) { S* s = (S*)c; return [[s->on|hipshift::truth(s->on)]]; }");
  cu("template <class T> __device__ T at(T* p) { return *p; } __global__ void k(bool* p) { at(p); }");
}

TEST(Flags, AreAskedForWhereALoopWritesPastALocalArray) {
  const auto needsThem = [](const std::string& body) {
    return holds(cu("__device__ void fill(int* p, int n) { for (int i = 0; i < n; i += 2) p[i] = 0; } "
                    "__global__ void k(int n) { int a[4]{}; " +
                    body + " }"),
                 "needs_flags.h");
  };
  for (const char* body :
       {"for (int i = 0; i <= 4; ++i) a[i] += n;", "while (n--) for (int i = 4; i > 0; --i) a[i] = n;",
        "if (n) for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) a[2 * i + j + 1] = n;", "fill(a, 5);",
        "int half = 3; fill(a + 2, half);"})
    EXPECT_TRUE(needsThem(body)) << body;
  for (const char* body :
       {"for (int i = 0; i < 3; ++i) a[i + 1] = a[i];", "for (int i = 0; i < 8; ++i) if (i < n) a[i] = n;",
        "for (int i = 0; i < 8; ++i) { if (i == n) break; a[i] = n; }", "for (int i = 0; i < 8; ++i) a[i / 2] = n;",
        "fill(a, 4); fill(a + 1, 4); fill(a, n);"})
    EXPECT_FALSE(needsThem(body)) << body;
}

TEST(RawHalves, TakeTheirListsForBits) {
  cu("__half_raw one{[[|.x = ]]0x3c00}, same{one}, zero{}, named{.x = 1};");
  cu("__device__ half f(unsigned short bits) { return __half_raw{[[|.x = ]]bits}; }");
  check({{"a.cpp", "__half_raw two[] = {[[1|__half_raw{.x = 1}]], {[[|.x = ]]2}};"}});
}

TEST(DeviceVariables, CannotCountOnAResetForTheirFirstValues) {
  const std::string kernel = "__device__ int runs = 5; __global__ void k() { ++runs; }\n";
  const std::string reset = "[[cudaDeviceReset|hipshiftDeviceReset]]();";
  cu(kernel + "void once() { k<<<1, 1>>>(); " + reset + " } //! behaviour-differs\nvoid f() { while (true) once(); }");
  cu(kernel + "void f(int* n) { [[cudaMemcpyToSymbol|hipMemcpyToSymbol]](runs, n, 4); " + reset +
     " k<<<1, 1>>>(); } //! behaviour-differs");
  cu(kernel + "__global__ void start() { runs = 0; } void f() { k<<<1, 1>>>(); " + reset +
     " start<<<1, 1>>>(); k<<<1, 1>>>(); }");
  cu(kernel + "void f() { " + reset + " k<<<1, 1>>>(); " + reset + " }");
  cu(kernel + "void f(bool bad) { k<<<1, 1>>>(); if (bad) { " + reset + " exit(1); } k<<<1, 1>>>(); }");
  cu(kernel + "void f(int* n) { while (true) { [[cudaMemcpyToSymbol|hipMemcpyToSymbol]](runs, n, 4); k<<<1, 1>>>(); " +
     reset + " } }");
}

TEST(References, ThatMayLeadToNothingAreReadOnlyUnderTheirCondition) {
  const auto passing = [](const std::string& bias) {
    return "\n__global__ void k(float* p, float* q, bool has) { *p = add(*p, " + bias + ", has); }";
  };
  const std::string head = "float add(float x, const float& bias, bool has) {";
  const std::string rest = " return has ? x + bias : x; }";
  EXPECT_TRUE(holds(cu("__device__ " + head + rest + passing("q[1]")), "needs_flags.h"));
  EXPECT_FALSE(holds(cu("__device__ " + head + rest + passing("2.f")), "needs_flags.h"));
  EXPECT_FALSE(holds(cu("__device__ " + head + " return x < bias ? x : bias; }" + passing("*q")), "needs_flags.h"));
  const std::string loop = " while (has && x < 9) x += bias; return x; }";
  cu("__device__ " + head + "[[| HIPSHIFT_OPTIONAL_REFERENCES;]]" + loop + passing("*q"));
  cu("__device__ __forceinline__ " + head + loop + passing("*q"));
}

TEST(Flags, AreAskedForWhereAKernelCountsOnAWrapANullOrALongLife) {
  const auto needsThem = [](const std::string& body) {
    return holds(cu("struct View { const float* p; __device__ View(const float2& v) : p(&v.x) {} }; "
                    "__global__ void k(float* p, int a, int b) { " +
                    body + " }"),
                 "needs_flags.h");
  };
  for (const char* body : {"*p = a * 1103515245;", "a = a * 31 + b;", "a = (a << 5) + a + b;", "*p = p + a < p;",
                           "int sum = a + b; if (a > 0 && b > 0) *p = sum < 0;", "float* row = p + a; if (p) *row = 0;",
                           "float& r = *p; if (&r != nullptr) r = 0;", "View v = make_float2(a, b); *p = *v.p;",
                           "int* q = &a; if (b) { int inner = b; q = &inner; } *p = *q;"})
    EXPECT_TRUE(needsThem(body)) << body;
  for (const char* body : {"*p = a * 1103515245u + (a & 7) * 65537;", "a = a * 10 + b;", "*p = a + b < 0;",
                           "if (p) p[a] = 0; if (!p) return;", "float2 pair{}; View v = pair; *p = *v.p;",
                           "const float& kept = *p + 1; p[1] = kept;", "int* q = &b; if (b) q = &a; *p = *q;"})
    EXPECT_FALSE(needsThem(body)) << body;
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
  EXPECT_TRUE(needsThem("*p = 7 / n; if (n == 0) *p = 0;"));
  EXPECT_FALSE(needsThem("if (!n) return 1; *p = 7 % n + 1.f / n; if (n > 0) *p = 0;"));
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

}  // namespace
}  // namespace hipshift
