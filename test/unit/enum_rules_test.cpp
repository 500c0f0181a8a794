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
  check({{"a.cu", "auto op = " + kRenamedMember + ";"}, {"b.hip", "hipblasOperation_t op;"}});
  cu("#include <torch/extension.h>\nvoid trsm(cublasOperation_t op = CUBLAS_OP_T);");
  cu("#include <[[ATen/cuda/CUDABlas.h|ATen/hip/HIPBlas.h]]>\nvoid f() { at::cuda::blas::trsm<float>(" +
     kRenamedMember + "); }");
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

TEST(Enumerations, ASharedOneIsPrintedWithCudasNumber) {
  for (const char* use : {"std::cout << {};", "fprintf(0, \"%d\", static_cast<int>({}));", "std::to_string({});"})
    cu(inPort(fmt::format(fmt::runtime(use), kShownOp)));
  cu(inPort("TORCH_CHECK(!status, \"failed: \", " + kShownStatus + ");"));
  cu(kPort + "template <class T> void note(T status) { std::cout << " + kShownStatus + "; } void f(" + kStatus +
     " s) { note(s); note(1); }");
}

TEST(Enumerations, AnIntegerWithASharedOneNeedsAnOutputOfItsOwn) {
  cu(kPort + "template <class T> void note(T value) { std::cout << value; }" + kError + "\nvoid f(" + kStatus +
     " s) { note(int(s)); note(0.5); }");
}

TEST(Enumerations, ASharedOneIsFollowedThroughIntegersAndUnits) {
  const Files::value_type gemm{
      "gemm.cpp", kPort + "int gemm(int op) { return [[cublasSgemv|hipblasSgemv]](0, (" + kRenamed + ")op); }"};
  check({gemm,
         {"main.cpp",
          "int gemm(int); void f() { int code = gemm(" + kRenamedMember +
              "); printf(\"%d\", [[code|HIPSHIFT_CUDA_NUMBER(hipblasStatus_t, (hipblasStatus_t)(code))]]); }"}});
  check({{gemm.first, gemm.second + kError}, {"main.cpp", "int gemm(int); int f() { return gemm(1); }"}});
  check({gemm, {"main.cpp", "int gemm(int); bool f() { return gemm(" + kRenamedMember + ") == 7; }" + kError}});
}

TEST(Enumerations, CodeThatIsNotReadGetsNoNumberOfRocms) {
  cu(inPort("absent(int(" + kShownOp + "), op, n);"));
  const std::string caller = "void note(int);\n" + inPort("note(n); note(op);");
  cu(caller + kError);
  check({{"a.cu", caller}, {"b.cpp", "void note(int) {}"}});
  check({{"a.cu", caller}, {"b.hip", "void note(int) {}"}});
  check({{"a.cu", caller + kError}, {"b.hip", "void other(int) {}"}});
}

TEST(Enumerations, ASharedOneIsFollowedThroughIndirectCalls) {
  const std::string test = "(int code) { return code == 7; }" + kError + '\n';
  const std::string caller = "void f(" + kStatus + " status, ";
  cu(kPort + "bool bad" + test + "auto* known = bad; " + caller + "bool (*ask)(int)) { ask(status); }");
  cu(kPort + "struct A { virtual bool bad(int); }; struct B : A { bool bad" + test + "}; " + caller +
     "A& a) { a.bad(status); }");
  cu(kPort + "struct E { bool bad; E(int code) : bad(code == 7) {} };" + kError + '\n' + caller +
     "std::vector<E>& all) { all.emplace_back(status); }");
}

TEST(Enumerations, ASharedOneIsFollowedThroughExceptions) {
  const auto shown = [](const std::string& value) {
    return "std::cout << [[" + value + "|HIPSHIFT_CUDA_NUMBER(hipblasStatus_t, (hipblasStatus_t)(" + value + "))]];";
  };
  cu(inPort("try { throw int(status); } catch (int code) { " + shown("code") + " }"));
  cu(inPort("try { throw std::system_error(status, *(std::error_category*)p); } catch (std::system_error& e) { " +
            shown("e.code().value()") + " }"));
  cu(inPort("struct Own : std::system_error { using system_error::system_error; }; throw Own(status, n);") +
     "struct Kind : std::error_category { std::string message(int code) const override { " + shown("code") + " } };");
  cu(inPort("std::error_code code; code.assign(status, n); std::cout << code;") + kError);
  cu(inPort("std::error_code code(2, n); std::cout << code << code.value();"));
}

TEST(Enumerations, APortsOwnNumbersMayBeRocms) {
  const auto port = [](const std::string& value) { return "#ifdef USE_ROCM\n#define OWN " + value + "\n#endif\n"; };
  cu(port("112") + "auto op = (" + kRenamed + ")OWN;");
  cu(port("64") + "auto op = CUBLAS_OP_T;");
}

TEST(Enumerations, ASharedOneStaysWhereNoNumberShows) {
  cu(inPort("auto other = n ? op : " + kRenamedMember +
            "; if (other == op || status || status != 0) f(op, status, 0, p);"));
  cu(inPort("switch (op) { case " + kRenamedMember + ": break; default: n = sizeof op * 2; }"));
  cu(inPort("std::vector<" + kRenamed + "> ops{op}; ops.push_back(op); ops.emplace_back(op); std::swap(op, ops[0]);"));
  cu(inPort("int kept = n ? op : -1; if (kept == " + kRenamedMember + ") op = (" + kRenamed + ")kept;"));
  cu(inPort("size_t key = op; key = key * 131 + op; p[key % 64] = 1;"));
  cu(inPort("Gemm g{}; g.op = op; Gemm h = {1, op}; " + kStatus + " none{};"));
  cu(inPort("\n#ifdef USE_ROCM\nn = hipblasOperation_t(111) + HIPBLAS_OP_T;\n#endif\n"));
}

TEST(Enumerations, ASharedOneCannotMeetANumberOfCudas) {
  for (const char* use :
       {"op = ({})n;", "op = static_cast<{}>(1);", "n = n == op;", "n = op ? 1 : 2;", "n = p[ op ];", "*(int*)&op = 1;",
        "memcpy(&op, p, 4);", "int all[1]; std::copy(&op, &op + 1, all); n = all[0] == 1;",
        "std::vector<int> v{{0, 1}}; for (int each : v) op = {}(each);", "switch (op) {{ case 1: break; }}",
        "std::function<int()> g = [=] {{ return status; }}; n = g() == 7;", "printf(\"%d\", op + 1);",
        "printf(\"%d\", n ? 3 : status);", "struct {{ unsigned op : 2; }} plan; plan.op = op;",
        "int read = op; sscanf(\"1\", \"%d\", &read); op = {}(read);",
        "std::set<decltype(status)> all; for (auto each : all) ++n;"})
    cu(inPort(fmt::format(fmt::runtime(use), kRenamed)) + kError);
  for (const char* use :
       {"{} op = 1;", "{} op; op = 1;", "}} void g(int, {}); void h() {{ g(1, 1);", "struct {{ {} op; }} s = {{0}};"})
    check({{"a.c", fmt::format("{}void f(void) {{ {} }}{}", kPort, fmt::format(fmt::runtime(use), kRenamed), kError)}});
  check({{"a.c", kPort + "void f(void) { [[cublasSgemv|hipblasSgemv]](0, 1); }" + kError}});
}

TEST(Enumerations, ASharedOneCannotBeLeftZero) {
  for (const char* use :
       {"{} zero{{}};", "static {} zero;", "op = {}();", "Gemm g{{}}; if (n) g.op = op;", "Gemm g{{1}};",
        "Gemm g{{}}, h{{}}; g.op = op;", "static Gemm all[2];", "std::vector<Gemm> all(n);", "auto* g = new Gemm();",
        "std::map<int, {}> all; op = all[n];", "Gemm g; memset(&g, 0, sizeof g);", "auto* g = (Gemm*)calloc(1, 8);"})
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
