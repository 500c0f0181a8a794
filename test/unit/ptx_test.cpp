// What asm statements turn into. Whether that computes the right thing is up to the recorded cases, test/cases/ptx-*.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "edit/edit.h"
#include "ptx/instruction_table.h"
#include "ptx/translate.h"
#include "support/resources.h"

namespace hipshift::ptx {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Outcome = Translation::Outcome;

struct Result {
  std::string text;
  Translation last;
};

Surroundings surroundingsOf(const SourceFile& file) {
  const auto definitions = [&file](std::string_view name) {
    std::vector<const Directive*> found;
    for (const Directive& one : file.directives()) {
      if (one.kind == DirectiveKind::Define && !one.operands.empty() && one.operands.first->is(name)) {
        found.push_back(&one);
      }
    }
    return found;
  };
  const auto uses = [&file](std::string_view name) {
    std::vector<const Token*> found;
    for (const Token& token : file.tokens()) {
      const bool isDefined = token.directive != nullptr && token.directive->operands.first == &token;
      if (token.is(name) && token.next->is("(") && !isDefined) found.push_back(&token);
    }
    return found;
  };
  return {&file, definitions, uses, spelling};
}

Result translated(const std::string& source) {
  const SourceFile file("test.cu", source);
  Translator translator(surroundingsOf(file));
  Result result;
  std::vector<Edit> edits;
  uint32_t doneUntil = 0;
  for (const Token& token : file.tokens()) {
    const auto statement = token.begin >= doneUntil && isAsmKeyword(token.text) ? asmStatementAt(token) : std::nullopt;
    if (!statement) continue;
    doneUntil = statement->open->partner->end;
    result.last = translator.translate(*statement);
    for (const Replacement& edit : result.last.edits) edits.push_back({edit.tokens.range(), edit.text});
  }
  result.text = applyEdits(source, edits);
  return result;
}

// Without the PTX comments and the namespace.
std::string bare(const std::string& source) {
  const SourceFile file("", translated(source).text);
  std::string text = spelling(file.code());
  const std::string_view prefix = "hipshift::ptx::";
  for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) text.erase(at, prefix.size());
  return text;
}

std::string repeated(std::string_view text, int count) {
  std::string whole;
  while (count-- > 0) whole += text;
  return whole;
}

struct Example {
  std::string source;
  std::string expected;
};

TEST(Ptx, KeepsThePtxAsAComment) {
  EXPECT_EQ(translated(R"(asm("popc.b32  %0,\n %1;" : "=r"(d) : "r"(a));)").text,
            "/* popc.b32 %0, %1; */ hipshift::ptx::out(d) = hipshift::ptx::popc<uint32_t>(a);");
}

TEST(Ptx, LowersStatements) {
  for (const auto& [source, expected] : std::vector<Example>{
           {R"(__asm__ __volatile__("fma.f32.ftz.rm %0, %1, 0f3F800000, -.5;" : "=f"(d) : "r"(a + 1));)",
            "out(d) = fmaFloat<float, kRm, kFtz>(a + 1, 0x3F800000U, float(-(.5)));"},
           {R"(asm("ld.shared.v2.u32 {%0, _}, [%1+4*%2];" : "=r"(d) : "r"(at), "n"(A > B));)",
            "out(d, Sink()) = ld<Vector<uint32_t, 2>>(sharedAt(at, (4LL * int64_t((A > B)))));"},
           {R"(asm("mov.u32 %0, %lanemask_lt;" : "=r"(d));)", "out(d) = mov<uint32_t>(laneMaskLt());"},
           {R"(asm("not.b32 %[to], %[from];" : [to] "=r"(d) : [from] "r"(a));)", "out(d) = bitNot<uint32_t>(a);"},
           {R"(asm("sub.s32 %0, %1, %2;" : "=r"(d) : "r"(a) "r"(b));)", "out(d) = sub<int32_t>(a, b);"},
           {R"(asm("add.s32 %0, %0, 1;" : "+r"(c[i].x));)", "out(c[i].x) = add<int32_t>(c[i].x, 1);"},
           {R"(asm("add.s32 %0, %0, 1;" : "+r"(c[i++]));)",
            "do { auto ptx_0 = output(c[i++]); out(*ptx_0) = add<int32_t>(*ptx_0, 1); } while (0);"},
           {R"(asm("neg.s32 %0, %1;" : "=r"(d) : "0"(a));)",
            "do { auto ptx_0 = output(d); out(*ptx_0) = a; out(*ptx_0) = neg<int32_t>(*ptx_0); } while (0);"},
           {R"(asm("trap;" :: "r"(f()));)", "do { (void)(f()); stopKernel(); } while (0);"},
           {R"(asm("{ .reg .pred p; L%=: @!p bra L%=; }");)",
            "do { __label__ ptx_L; bool ptx_p{}; ptx_L: __attribute__((unused)); if (!ptx_p) { goto ptx_L; } } while "
            "(0);"},
           {R"(F(asm("min.s32 %0, %1, 2;" : "=r"(d) : "r"(a)));)", "F( (out(d) = minimum<int32_t>(a, 2)));"},
           {R"(asm("neg.s32 %0, %1; neg.s32 %0, %0;" : "=r"(d) : "r"(ptx_0));)",
            "do { auto ptxx_0 = output(d); auto ptxx_1 = ptx_0; out(*ptxx_0) = neg<int32_t>(ptxx_1); "
            "out(*ptxx_0) = neg<int32_t>(*ptxx_0); } while (0);"},
           {R"(asm volatile("" : "+f"(x));)", "hide(x);"},
           {R"({ asm(".reg .b32 t;"); asm("mov.b32 t, 1;"); })",
            "{ uint32_t ptx_t; clear(ptx_t); (void)0; out(ptx_t) = mov<uint32_t>(1); }"},
           {"#define OUT(x) \"=r\"(x[0]), \"=r\"(x[1])\n"
            R"(asm("mov.b64 {%0, %1}, %2;" : OUT(v) : UNKNOWN_CONSTRAINT(a));)",
            "out(v[0], v[1]) = unpack<uint32_t, 2>(a);"},
       }) {
    EXPECT_EQ(bare(source), expected) << source;
  }
}

TEST(Ptx, LetsTheCompilerChooseAmongMacroTexts) {
  const std::string text = bare(
      "#if A\n#define OP \"abs\"\n#else\n#define OP \"neg\"\n#endif\n"
      R"(asm(OP ".s32 %0, %1;" : "=r"(d) : "r"(a));)");
  EXPECT_THAT(text, HasSubstr(R"(if constexpr (sameText("" OP, "abs")) { out(d) = absolute<int32_t>(a); })"));
  EXPECT_THAT(text, HasSubstr(R"(if constexpr (sameText("" OP, "neg")) { out(d) = neg<int32_t>(a); })"));
  EXPECT_THAT(text, HasSubstr("else { notLowered("));
}

TEST(Ptx, KeepsAStringifiedNumberAsAConstant) {
  const std::string text = translated(R"(#define WAIT(n) asm("cp.async.wait_group " #n ";"))").text;
  EXPECT_THAT(text, HasSubstr("cpAsyncWait(n)"));
  EXPECT_THAT(text, Not(HasSubstr("if constexpr")));
}

TEST(Ptx, LeavesOtherAssemblyAlone) {
  for (const char* source : {
           R"(asm volatile("v_add_f32 %0, %1, %2" : "=v"(d) : "v"(a), "v"(b));)",
           R"(asm volatile("s_waitcnt lgkmcnt(0); s_barrier" ::: "memory");)",
           R"(asm volatile("mov %%cr0, %0; add $1, %0;" : "=r"(d));)",
           R"(asm volatile(".byte 0x0f, 0x31" : "=a"(low), "=d"(high));)",
           R"(asm volatile("vadd.f32 q0, q1, q2; vcvt.f32.s32 q0, q0; vld1.u8 {d0}, [%0]" :: "r"(p));)",
           R"(asm volatile("fence.i; fence rw, rw");)",
           R"(asm volatile("" ::: "memory");)",
           R"(asm volatile("" : "+v"(x));)",
           R"(asm volatile("" : : "r,m"(x) : "memory");)",
           R"(int f() asm("name.with.dots");)",
           "asm(\n#ifdef PORT\n\"v_not_b32 %0, %0\"\n#else\n\"not.b32 %0, %0;\"\n#endif\n: \"+r\"(x));",
       }) {
    const Result result = translated(source);
    EXPECT_EQ(result.text, source);
    EXPECT_EQ(result.last.outcome, Outcome::NotPtx) << source;
  }
}

TEST(Ptx, SaysWhatItCannotLower) {
  for (const auto& [source, expected] : std::vector<Example>{
           {R"(asm("membar.gl; wgmma.fence.sync.aligned;");)", "wgmma.fence.sync.aligned: AMD GPUs have no"},
           {R"(asm("cp.async.bulk.commit_group;");)", "cp.async.bulk.commit_group: AMD GPUs have no engine"},
           {R"(asm("barrier.cluster.arrive;");)", "barrier.cluster.arrive: this form"},
           {R"(asm("future.sync.b32 %0;" :: "r"(a));)", "future.sync.b32: the instruction is not supported"},
           {R"(asm("future.kind [%0];" :: "l"(p));)", "future.kind: the instruction is not supported"},
           {R"(asm("ld.shared::cluster.u32 %0, [%1];" : "=r"(d) : "r"(a));)", "this form"},
           {R"(asm("mov.odd.u32 %0, 1;" : "=r"(d));)", "`.odd` is not supported"},
           {R"(asm("mov.u32 %0, %clusterid.x;" : "=r"(d));)", "`%clusterid` is neither"},
           {R"(asm("mov.u32 %0, %3;" : "=r"(d));)", "no operand %3"},
           {R"(asm("mov.u32 %0, 1" : "=r"(d));)", "mov.u32: expected `;` but found the end"},
           {R"(asm("bra.uni elsewhere;");)", "`elsewhere` is not in this statement"},
           {R"(asm("vshl.u32.u32.u32.sat.clamp %0, 1, 2;" : "=r"(d));)", "meaning is unclear"},
           {R"(asm("exit;");)", "returning from its kernel"},
           {R"(asm("ld.global" HINT ".u32 %0, [%1];" : "=r"(d) : "l"(p));)", "depends on `HINT`"},
           {R"({ asm(".reg .b32 t;"); } { asm("mov.b32 t, 1;"); })", "`t` is not a register"},
           {R"({ asm("{ .reg .b32 t;"); asm("}"); asm("mov.b32 t, 1;"); })", "`t` is not a register"},
           {"asm(\"mov.u32 %0, " + repeated("(", 5000) + "\" : \"=r\"(d));", "too long"},
           {"asm(\"mov.u32 %0, 1" + repeated("+1", 5000) + ";\" : \"=r\"(d));", "too long"},
           {"#define D(x) x x x x x x x x\nasm(\"add.u32 \" " + repeated("D(", 20) + "\"a\"" + repeated(")", 21),
            "too much text"},
       }) {
    const Result result = translated(source);
    ASSERT_EQ(result.last.outcome, Outcome::NotLowered) << source;
    const Failure& failure = result.last.failures.front();
    EXPECT_THAT(failure.instruction + ": " + failure.reason, HasSubstr(expected));
    EXPECT_THAT(result.text, HasSubstr("notLowered(\"" + failure.instruction + "\""));
  }
}

TEST(Ptx, KeepsLinesTheirEndsAndTheirComments) {
  EXPECT_EQ(translated("  asm(\"membar.gl;\"  // all */ blocks\r\n      \"trap;\"\r\n      ::\r\n  );\r\nx").text,
            "  do { /* all * / blocks */\r\n"
            "    /* membar.gl; */ hipshift::ptx::membar<hipshift::ptx::kGl>();\r\n"
            "    /* trap; */ hipshift::ptx::stopKernel();\r\n"
            "  } while (0);\r\nx");
  EXPECT_EQ(translated("#define STOP asm( \\\n \"trap;\" \\\r\n )\nx").text,
            "#define STOP /* trap; */ hipshift::ptx::stopKernel() \\\n \\\r\n\nx");
}

TEST(Ptx, SurvivesDamagedStatements) {
  const std::string sound =
      "#define T(x) #x\n#define M(op, n) asm(#op \".s32 %0, %0, \" T(n) \";\" \\\n : \"+r\"(v))\nM(add, 1); M(min, k)\n"
      "{ asm volatile(R\"({ .reg .pred p<2>; .reg .v2 .b32 t;\n a: setp.lt.s32 p0|p1, %1, (%2 << 1) ? 1 : -2;)\"\n"
      "#if X\n \"@!p1 ld.global.v2.b32 t, [%3+8]; // c\\n\"\n#else\n \"vadd4.u32.u32.u32 %0.b10, %1.b0123, t.x, 0;\"\n"
      "#endif\n \"@p0 bra a; mov.b64 {t.x, _}, 0d3FF0000000000000; vmad.s32.s32.s32 %0, -%1.h1, %1, %1; }\" /* d */\n"
      ": \"=r\"(d) : \"r\"(a++), \"n\"(N), \"l\"(p) : \"memory\"); asm(\"cp.async.ca.shared.global [%0], [%1], 4;\"\n"
      ":: \"r\"(s), \"l\"(g)); }\n";
  ASSERT_EQ(translated(sound).last.outcome, Outcome::Lowered);
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string source = sound;
    for (int change = 0; change <= round % 3; ++change) {
      const std::string piece = sound.substr(random() % sound.size(), random() % 6);
      source.replace(random() % source.size(), random() % 4, round % 7 == 0 ? std::string(1, char(random())) : piece);
    }
    const std::string once = translated(source).text;
    ASSERT_EQ(std::ranges::count(once, '\n'), std::ranges::count(source, '\n')) << source;
  }
}

TEST(Ptx, EveryRowOfTheTableHasItsFunction) {
  for (const Form& form : forms()) {
    const std::string header = "lib/compat/hipshift/ptx/" + std::string(form.header) + ".h";
    EXPECT_THAT(std::string(resourceText(header)), HasSubstr(" " + std::string(form.function) + "(")) << header;
  }
}

}  // namespace
}  // namespace hipshift::ptx
