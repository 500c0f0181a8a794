// The rules for what nvcc takes and Clang does not.
#include "snippets.h"

namespace hipshift {
namespace {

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

TEST(CheckedAccess, IsDroppedInATemplateThatTheParseNeverInstantiates) {
  cu("struct P { std::array<float, 2> poly; }; template <class T> __host__ __device__ float f(T p) { "
     "return p.poly.[[at|HIPSHIFT_AT]](1) + p.other.at(1); }");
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

TEST(VariableArrays, WithOtherValuesThanZeroAreErrors) {
  cu("int f(int n) { int sums[n] = {1, 2}; return sums[0]; } //! nvcc-extension");
}

}  // namespace
}  // namespace hipshift
