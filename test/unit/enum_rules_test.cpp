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
         {"apart.cu", "auto op = " + kRenamedMember + ";"}});
  cu("#ifdef USE_ROCM\n#define CUBLAS_OP_N rocblas_operation_none\n#endif\nauto op = " + kRenamedMember + ";");
  cu("#ifdef USE_ROCM\n#define GPU(name) hipblas##name\n#endif\nauto op = " + kRenamedMember + ";");
  check({{"a.cu", "auto op = " + kRenamedMember + ";"}, {"b.cu", ""}, {"b.hip", "hipblasOperation_t op;"}});
  cu("#include <torch/extension.h>\nvoid trsm(cublasOperation_t op = CUBLAS_OP_T);");
  cu("#include <[[ATen/cuda/CUDABlas.h|ATen/hip/HIPBlas.h]]>\nvoid f() { at::cuda::blas::trsm<float>(" +
     kRenamedMember + "); }");
}

TEST(Enumerations, AHeaderThatNamesNoneSharesNone) {
  check({{"gemm.h", "void gemm(bool transposes);"},
         {"gemm.hip", "#include \"gemm.h\"\nhipblasOperation_t op;"},
         {"user.cu", "#include \"gemm.h\"\nint n = CUBLAS_OP_T;"}});
}

const std::string kPort = "#ifdef USE_ROCM\nhipblasStatus_t last;\n#endif\n";
const std::string kStatus = "[[cublasStatus_t|hipblasStatus_t]]";
const std::string kShownOp = "[[op|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, op)]]";
const std::string kShownStatus = "[[status|HIPSHIFT_CUDA_NUMBER(hipblasStatus_t, status)]]";
const std::string kError = " //! behaviour-differs";

std::string inPort(const std::string& body) {
  return kPort + "struct Gemm { int m; " + kRenamed + " op; }; void f(" + kRenamed + " op, " + kStatus +
         " status, int n, int* p) { " + body + " }";
}

TEST(Enumerations, ASharedOneShowsCudasNumber) {
  for (const char* use : {"n = p[ {} ];", "n = {} ? 1 : 2;", "n = {} == 1;", "n += 2 * (int){};", "std::cout << {};",
                          "fprintf(0, \"%d\", static_cast<int>({}));", "std::to_string({});"})
    cu(inPort(fmt::format(fmt::runtime(use), kShownOp)));
  cu(inPort("n = " + kShownStatus + "; TORCH_CHECK(!status, \"failed: \", " + kShownStatus + ");"));
  cu(kPort + "template <class T> int code(T status) { return " + kShownStatus + "; } int f(" + kStatus +
     " s) { return code(s) + code(1); }");
}

TEST(Enumerations, ASharedOneStaysWhereNoNumberShows) {
  cu(inPort("auto other = n ? op : " + kRenamedMember +
            "; if (other == op || status || status != 0) f(op, status, 0, p);"));
  cu(inPort("switch (op) { case " + kRenamedMember + ": break; default: n = sizeof op * 2; }"));
  cu(inPort("std::vector<" + kRenamed + "> ops{op}; ops.push_back(op); ops.emplace_back(op); std::swap(op, ops[0]);"));
  cu(inPort("Gemm g{}; g.op = op; Gemm h = {1, op}; " + kStatus + " none{};"));
  cu(inPort("\n#ifdef USE_ROCM\nn = hipblasOperation_t(111) + HIPBLAS_OP_T;\n#endif\n"));
}

TEST(Enumerations, ASharedOneCannotBeKeptAsANumberOrMadeOfOne) {
  for (const char* use :
       {"n = op;", "op = ({})n;", "op = static_cast<{}>(1);", "n = n == op;", "n = *(int*)&op;", "memcpy(p, &op, 4);",
        "std::copy(&op, &op + 1, p);", "std::vector<int> v; v.emplace_back(op);", "switch (op) {{ case 1: break; }}",
        "n = n == status;"})
    cu(inPort(fmt::format(fmt::runtime(use), kRenamed)) + kError);
  for (const char* use :
       {"{} op = 1;", "{} op; op = 1;", "}} void g(int, {}); void h() {{ g(1, 1);", "struct {{ {} op; }} s = {{0}};"})
    check({{"a.c", kPort + "void f(void) { " + fmt::format(fmt::runtime(use), kRenamed) + " }" + kError}});
  check({{"a.c", kPort +
                     "void f(void) { [[cublasSetPointerMode|hipblasSetPointerMode]](0, 1);\n"
                     "[[cublasSgemv|hipblasSgemv]](0, 1); }" +
                     kError}});
}

TEST(Enumerations, ASharedOneCannotBeLeftZero) {
  for (const char* use : {"{} zero{{}};", "static {} zero;", "op = {}();", "Gemm g{{}}; if (n) g.op = op;",
                          "Gemm g{{1}};", "static Gemm all[2];", "std::vector<Gemm> all(n);", "auto* g = new Gemm();",
                          "Gemm g; memset(&g, 0, sizeof g);", "auto* g = (Gemm*)calloc(1, 8);"})
    cu(inPort(fmt::format(fmt::runtime(use), kRenamed)) + kError);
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
