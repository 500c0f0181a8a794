// The rules for calls of the runtime and of libraries.
#include "snippets.h"

namespace hipshift {
namespace {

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
                                        "cudaFuncAttributes attributes = {1, 2};\n"}},
                                      {});
  EXPECT_EQ(first.severities, std::vector(2, Severity::Error));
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

TEST(Libraries, AreReportedOnlyIfAbsent) {
  check({{"cute/layout.hpp", "namespace cute { struct Layout {}; }"},
         {"a.cu", "#include <torch/extension.h>\n#include \"cute/layout.hpp\"\ncute::Layout layout;"}});
}

}  // namespace
}  // namespace hipshift
