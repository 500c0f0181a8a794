// The rules for enumerations that ROCm numbers differently.
#include "snippets.h"

namespace hipshift {
namespace {

const std::string kOperation = "[[cublasOperation_t|hipblasOperation_t]]";
const std::string kStatus = "[[cublasStatus_t|hipblasStatus_t]]";
const std::string kAttribute = "[[cudaDeviceAttr|hipDeviceAttribute_t]]";
const std::string kPlain = "[[CUBLAS_OP_N|HIPBLAS_OP_N]]";
const std::string kTurnedNumber = "[[CUBLAS_OP_T|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, HIPBLAS_OP_T)]]";

std::string member(const std::string& value) {
  return fmt::format("[[|HIPSHIFT_MEMBER(hipblasOperation_t, ]]{}[[|)]]", value);
}

TEST(Enumerations, ConstantsBecomeNames) {
  cu("auto a = (" + kAttribute + ")[[10|hipDeviceAttributeWarpSize]];");
  cu("auto b = static_cast<" + kOperation + ">([[1|HIPBLAS_OP_T]]);");
  check({{"a.c",
          "void f(int* n) { [[cudaDeviceGetAttribute|hipshiftDeviceGetAttribute]](n, "
          "[[10|hipDeviceAttributeWarpSize]], 10); }"}});
  check({{"a.c", "int f(void) { return g((enum " + kAttribute + ")[[10|hipDeviceAttributeWarpSize]]); }"}});
  cu("auto kept = ([[cudaError_t|hipError_t]])2, mark = ([[cudaError_t|hipError_t]])-1;");
  check({{"a.cpp", "bool f(" + kStatus + " s) { return s == 0 || s == [[13|HIPBLAS_STATUS_EXECUTION_FAILED]]; }"}});
}

TEST(Enumerations, ATemplatesParameterIsNoConstant) {
  cu("template <int kN> bool f() { return kN == " + kTurnedNumber + "; } bool b = f<" + kTurnedNumber + ">();");
}

TEST(Enumerations, IntegersHoldCudasNumbers) {
  cu("void f() { int n = " + kTurnedNumber + "; g((" + kOperation +
     ")[[n|HIPSHIFT_ROCM_NUMBER(hipblasOperation_t, n)]]); }");
  cu("int f(" + kStatus + " s) { if (!s) return 0; return [[s|HIPSHIFT_CUDA_NUMBER(hipblasStatus_t, s)]]; }");
  cu("void f(" + kStatus + " s) { printf(\"%d %s\", [[s|HIPSHIFT_CUDA_NUMBER(hipblasStatus_t, s)]], lost()); }");
  cu("void f(int n) { g(([[cudaError_t|hipError_t]])n, ([[cudaMemcpyKind|hipMemcpyKind]])n); }");
  cu("void f(int* n) { auto ask = &[[cudaDeviceGetAttribute|hipshiftDeviceGetAttribute]]; "
     "ask(n, [[cudaDevAttrWarpSize|hipDeviceAttributeWarpSize]], 0); }");
  check({{"a.c", kOperation + " f(int n) { return [[n|HIPSHIFT_ROCM_NUMBER(hipblasOperation_t, n)]]; }"}});
}

TEST(Enumerations, AContainerTakesWhatItWasDeclaredWith) {
  cu("void f(std::vector<" + kOperation + "> a, std::vector<int> b) { a.resize(2, " + kPlain + "); b.resize(2, " +
     kTurnedNumber + "); }");
}

TEST(Enumerations, MembersAreFollowedThroughTemplates) {
  cu("template <class... A> void put(A... a) { ((std::cout << [[a|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, a)]]), "
     "...); }\n"
     "void f() { put(1, " +
     kPlain + "); }");
  cu("template <class E> E as(int n) { E none{}; return n < 0 ? " + member("none") +
     " : (E)[[n|HIPSHIFT_ROCM_NUMBER(E, n)]]; }\n"
     "void f() { as<" +
     kOperation + ">(1); as<long>(1); }");
}

TEST(Enumerations, AnyNumberIsRefusedWhereRocmLacksManyMembers) {
  cu("void f(int n) { g((" + kAttribute + ")n); } //! behaviour-differs");
}

TEST(Enumerations, OnlyWhatMayHaveBeenZeroedIsConverted) {
  const std::string job = "struct Job { " + kOperation + " op; }; ";
  cu(job + "bool f(Job job) { return " + member("job.op") + " == " + kPlain + "; }");
  cu(job + "void f(Job& to, Job from) { to.op = from.op; }");
  cu("bool f(" + kOperation + " a, bool c) { " + kOperation + " b = c ? a : " + kPlain + "; return a == b; }");
  cu("void f() { " + kOperation + " a{[[|HIPBLAS_OP_N]]}; }");
}

TEST(Enumerations, AMacroOfCTakesEitherMembersOrNumbers) {
  check({{"a.c",
          "#define KEEP(x) n = [[x|HIPSHIFT_CUDA_NUMBER(hipblasStatus_t, x)]]\n"
          "void f(" +
              kStatus +
              " s, [[cudaError_t|hipError_t]] e, int n) {\n  KEEP(s); KEEP(e); KEEP(n);\n"
              "  KEEP(3); //! behaviour-differs\n}"}});
}

TEST(Enumerations, AMacroOfCIsCheckedAcrossUnits) {
  const std::string keep = "#define KEEP(x) n = [[x|HIPSHIFT_CUDA_NUMBER(hipblasStatus_t, x)]]";
  const std::string member = "#include \"keep.h\"\nvoid f(" + kStatus + " s, int n) { KEEP(s); }";
  check({{"keep.h", keep}, {"a.c", member}, {"b.c", "#include \"keep.h\"\nvoid g(int n, int m) { KEEP(m); }"}});
  check({{"keep.h", keep + " //! behaviour-differs"},
         {"a.c", member},
         {"b.c", "#include \"keep.h\"\nvoid g(int n) { KEEP(3); }"}});
}

TEST(Enumerations, WhatIsNotReadIsLeftToTheCompiler) {
  const auto inBody = [](const std::string& body) {
    return "void f(" + kOperation + " a, " + kOperation + " b) { " + body + " }";
  };
  cu(inBody("lost::take([[a|HIPSHIFT_MEMBER_OR_NUMBER(hipblasOperation_t, a)]]);"));
  cu(inBody("lost::take(2 * [[a|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, a)]], a == b, &a, [a, b] {});"));
  cu(inBody("for (Lost x : lost::all) { a = b; f(a, x ? a : " + kPlain + "); std::swap(a, b); }"));
  cu(inBody("for (Lost x : lost::all) { int a = 0, b; lost::take(a, b); }"));
  cu(
      inBody("if (b == a) { lost::take([[a|HIPSHIFT_MEMBER_OR_NUMBER(hipblasOperation_t, a)]]); printf(\"%d\", "
             "[[a|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, a)]]); }"));
  cu("template <class T> struct Keep { Keep(T& place); };\n" +
     inBody("for (Lost x : lost::all) Keep<decltype(a)> kept(a);"));
  cu(
      inBody("lost::take([[a|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, a)]] == "
             "[[b|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, b)]] + 1);"));
  cu("using Call = " + kStatus + "(int);");
  cu(
      inBody("lost::take([[|HIPSHIFT_MEMBER_OR_NUMBER(hipblasOperation_t, ]]lost::is<int, long> ? a : lost::of<int, "
             "int>()[[|)]], 1);"));
  cu("auto g(Lost x) -> std::lost<" + kOperation + ", int>;");
  check({{"a.c", "struct Table { void (*run)(" + kOperation + "); };\n" + inBody("absent_t* t = get(); t->run(a);")}});
  cu(inBody("for (Lost x : lost::all) { " + kOperation + "* p = &b; if (" + member("*p") +
            " == a) *p = a; p[0] = a; }"));
  cu(inBody("for (Lost x : lost::all) { " + kOperation + " c[2] = {}; f(" + member("c[0]") +
            ", [[x.op|HIPSHIFT_MEMBER_OF(hipblasOperation_t, x.op)]]); }"));
  cu("void f(std::set<" + kStatus + "> s) { for (Lost x : lost::all) for (auto e : s); } //! unparsed-code");
  cu(inBody("CHECK([[cublasDestroy|hipblasDestroy]](0));"));
  check({{"a.c", inBody("absent(a, 1);") + " //! unparsed-code"}});
}

TEST(Enumerations, AFieldOfTheToolkitsTakesAMember) {
  for (const char* name : {"a.c", "a.cpp"})
    check({{name, "void f(CUDA_MEMCPY2D* c) { c->dstMemoryType = [[CU_MEMORYTYPE_ARRAY|hipMemoryTypeArray]]; }"}});
}

TEST(Enumerations, AnUnreadCallGivesTheUsersTemplateAMember) {
  cu("template <class T> int next(T v) { return [[v|HIPSHIFT_CUDA_NUMBER(hipblasOperation_t, v)]] + 1; }\n"
     "void f() { lost::take(next(" +
     kPlain + "), 1); }");
}

TEST(Enumerations, TheUserMayDeclareAMemberAnew) {
  check({{"a.cpp", "namespace own { enum Op { CUBLAS_OP_N, CUBLAS_OP_T }; }"}});
}

TEST(Enumerations, AnUnreadTemplateOfAHeaderIsGivenMembersLater) {
  check({{"log.h",
          "template <class T> void note(const T& v) { lost::say(1, [[v|HIPSHIFT_MEMBER_OR_NUMBER(hipblasStatus_t, "
          "v)]]); }"},
         {"a.cpp", "#include \"log.h\"\nvoid f(" + kStatus + " s) { note(s); note(1); }"}});
}

TEST(Enumerations, ALibraryMustNotTakeMembersInBulk) {
  const std::string many = "void f(std::vector<" + kOperation + "> v, int* n) { ";
  cu(many + "std::find(v.begin(), v.end(), " + kPlain + "); std::copy(n, n + 1, n); }");
  cu(many + "std::copy(v.begin(), v.end(), n); } //! behaviour-differs");
  cu(many + "std::vector<int> w(v.begin(), v.end()); } //! behaviour-differs");
  cu("void show(int); std::function<void(" + kOperation + ")> f = show; //! behaviour-differs");
  cu("void show(" + kOperation + "); std::function<void(" + kOperation + ")> f = show;");
  cu("std::pair<int, int> f(std::pair<" + kOperation + ", int> p) { return p; } //! behaviour-differs");
  cu(many + "lost::save(v); } //! unparsed-code");
  cu("lost::Signal<int, " + kStatus + "> failed; //! unparsed-code");
  cu("std::lost<int, " + kStatus + "> failed;");
}

TEST(Enumerations, ZeroIsRefusedWhereItIsAnotherMember) {
  const std::string type = "[[cublasLtMatrixLayoutAttribute_t|hipblasLtMatrixLayoutAttribute_t]]";
  cu("struct Ask { " + type + " what; }; " + type + " f(Ask ask) { return ask.what; } //! behaviour-differs");
  cu(type + " f(" + type + " what) { return what; }");
}

TEST(Enumerations, TheLibraryMustNotShowAnotherOrder) {
  cu("int f(std::map<" + kStatus + ", int> m, " + kStatus + " s) { return m[s]; }");
  cu("void f(std::map<" + kOperation + ", int> m) { for (auto& [k, v] : m) g(v); }");
  cu("void f(std::map<" + kStatus + ", int> m) { for (auto& [k, v] : m) g(v); } //! behaviour-differs");
  cu("void f(std::vector<" + kStatus + "> v) { std::sort(v.begin(), v.end()); } //! behaviour-differs");
}

TEST(Enumerations, BytesMayBeCopiedButNotTakenForNumbers) {
  const std::string job = "struct Job { int size; " + kOperation + " op; };\n";
  cu(job + "void f(Job& a, Job& b) { memcpy(&a, &b, sizeof a); memset(&b, 0, sizeof b); }");
  cu(job + "struct Hash { int operator()(const Job& j) const { return *(const char*)&j; } };");
  cu(job + "int f(Job& j) { return ((int*)&j)[1]; } //! behaviour-differs");
  cu(job + "void f(Job& j, int* n) { memcpy(n, &j, 8); } //! behaviour-differs");
  cu(job + "void put(const void* p) { fwrite(p, 8, 1, stdout); } //! behaviour-differs\nvoid f(Job j) { put(&j); }");
  check({{"a.c", job + "int first(const void* p) { const char* c = p; return *c; } //! behaviour-differs\n"
                       "int f(struct Job j) { return first(&j); }"}});
  cu(job + "union U { Job job; long bits; }; long f(U u) { return u.bits; } //! behaviour-differs");
  cu("struct Packed { " + kOperation + " op : 2; }; //! behaviour-differs");
}

}  // namespace
}  // namespace hipshift
