// The rules that follow whole kernels: waits, shared memory and speed.
#include "snippets.h"

namespace hipshift {
namespace {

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

TEST(Waits, ALoopThatAdvancesWhatItReadsIsNone) {
  const std::string start = " while (true) { int i = flag[threadIdx.x - n] + 1; ";
  const std::string end = "flag[threadIdx.x - n] = i; if (i % 7 == 0) break; } flag[threadIdx.x] = 1;";
  EXPECT_TRUE(translate({{"a.cu", launched(start + end, "32")}}, {}).findings.empty());
  EXPECT_FALSE(translate({{"a.cu", launched(start + "if (i == n) " + end, "32")}}, {}).findings.empty());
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
  cu(launched(" Turn turn(*p);", "32",
              "struct Turn { int& now; __device__ Turn(int& at) : now(at) { int own = atomicAdd(&now + 1, 1); while "
              "(atomicAdd(&now, 0) != own) {} } //! warp-wait\n"
              "__device__ ~Turn() { atomicAdd(&now, 1); } };"));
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

TEST(Products, LeaveASpaceAfterTheirMark) {
  const std::string kernel = R"(__global__ void k(int* p) {int d[2];
      asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1},{%2},{%2},{%2,%2};" : "=r"(d[0]), "=r"(d[1]) : "r"(*p));
      *p = d[0] + d[1]; }
      void f() { k<<<1, 64>>>(0); })";
  EXPECT_TRUE(holds(translate({{"a.cu", kernel}}, {}).outputs.at("a.cu"), "HIPSHIFT_WHOLE_WAVES int d[2];"));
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

}  // namespace
}  // namespace hipshift
