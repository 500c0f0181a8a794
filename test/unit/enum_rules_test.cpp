// The enumerations that ROCm numbers differently.
#include "snippets.h"

namespace hipshift {
namespace {

const std::string kRenamed = "[[cublasOperation_t|hipblasOperation_t]]";
const std::string kRenamedMember = "[[CUBLAS_OP_T|HIPBLAS_OP_T]]";

TEST(Enumerations, KeepCudasNamesWithTheirCalls) {
  cu("int f(cublasOperation_t op) { return op == CUBLAS_OP_T ? cublasDestroy(0) : (int)op; }");
  cu("void f(int* n, int which) { cudaDeviceGetAttribute(n, (cudaDeviceAttr)which, 0); }");
  cu("auto ask = &cuDeviceGetP2PAttribute;");
  cu("bool f(cudnnStatus_t s) { return s == CUDNN_STATUS_LICENSE_ERROR; }");
  cu("auto a = cudaDevAttrClusterLaunch; //! cluster");
}

TEST(Enumerations, ACallThatShowsNoNumberIsRenamed) {
  cu("void f(int* n) { [[cudaDeviceGetP2PAttribute|hipDeviceGetP2PAttribute]](n, "
     "[[cudaDevP2PAttrAccessSupported|hipDevP2PAttrAccessSupported]], 0, 1); }\n"
     "int g() { return cudaDevP2PAttrAccessSupported; }");
}

TEST(Enumerations, AreRocmsWhereAPortSharesThem) {
  check({{"gemm.h", "void gemm(" + kRenamed + " op);"},
         {"gemm.hip", "#include \"gemm.h\"\nvoid gemm(hipblasOperation_t op) {}"},
         {"user.cu", "#include \"gemm.h\"\nvoid f() { gemm(" + kRenamedMember + "); }\nint n = cudaDevAttrWarpSize;"},
         {"apart.cu", "int n = " + kRenamedMember + ";"}});
  cu("#ifdef USE_ROCM\n#define CUBLAS_OP_N rocblas_operation_none\n#endif\nauto op = " + kRenamedMember + ";");
  cu("#ifdef USE_ROCM\n#define GPU(name) hipblas##name\n#endif\nauto op = " + kRenamedMember + ";");
  check({{"a.cu", "int n = " + kRenamedMember + ";"}, {"b.cu", ""}, {"b.hip", "hipblasOperation_t op;"}});
  cu("#include <torch/extension.h>\nvoid trsm(cublasOperation_t op = CUBLAS_OP_T);");
  cu("#include <[[ATen/cuda/CUDABlas.h|ATen/hip/HIPBlas.h]]>\nvoid f() { at::cuda::blas::trsm<float>(" +
     kRenamedMember + "); }");
}

TEST(Enumerations, AHeaderThatNamesNoneSharesNone) {
  check({{"gemm.h", "void gemm(bool transposes);"},
         {"gemm.hip", "#include \"gemm.h\"\nhipblasOperation_t op;"},
         {"user.cu", "#include \"gemm.h\"\nint n = CUBLAS_OP_T;"}});
}

TEST(Enumerations, ASharedOneCannotBeTakenForCudasNumber) {
  const std::string port = "#ifdef USE_ROCM\nhipblasStatus_t last;\n#endif\n";
  cu(port + "auto f(int n) { return (" + kRenamed + ")n; } //! behaviour-differs");
  cu(port + "auto f(int n) { return static_cast<" + kRenamed + ">(n); } //! behaviour-differs");
  for (const char* use : {"names[op]", "op ? 1 : 0", "op == 1", "2 * op"})
    cu(fmt::format("{}int f({} op, int* names) {{ return {}; }} //! behaviour-differs", port, kRenamed, use));
  cu(port + "void f() { " + kRenamed + " op{}; } //! behaviour-differs");
  cu(port + "static " + kRenamed + " op; //! behaviour-differs");
  cu(port + "int f(" + kRenamed + " op) { int kept = op; return op == " + kRenamedMember + "; }");
  cu(port + "void f(" + kRenamed + ") noexcept; int n = sizeof(" + kRenamed + ") * 2;");
}

TEST(Enumerations, AProgramMayDeclareTheLibraryButNotReplaceIt) {
  check({{"a.cpp",
          "typedef int [[cublasStatus_t|hipblasStatus_t]];\n"
          "extern \"C\" [[cublasStatus_t|hipblasStatus_t]] [[cublasDestroy_v2|hipblasDestroy]](void*);"}});
  const std::string header = "#include [[<cublas_v2.h>|<hipshift/numbered/cublas.h>]]\n";
  cu(header + "extern \"C\" cublasStatus_t cublasDestroy_v2(void*) { return {}; } //! unmapped-name");
  cu(header + "cublasStatus_t cublasDestroy(int) { return {}; }");
}

}  // namespace
}  // namespace hipshift
