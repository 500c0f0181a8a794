#include <gtest/gtest.h>

#include "snippets.h"

namespace hipshift {
namespace {

const std::string kDeclarations =
    "int count; int next() { return ++count; } int twice(int n) { return 2 * n; } void use(...);\n";

std::string reversed(const std::string& arguments) { return "[[|HIPSHIFT_RIGHT_TO_LEFT(]]" + arguments + "[[|)]]"; }

TEST(ArgumentOrder, IsKeptOnlyForThoseThatDisturbEachOther) {
  cu(kDeclarations + "void f(int n) { use(n, " + reversed("next(), [[|HIPSHIFT_AS_IS(]]n, 0[[|)]], next()") +
     ", n); }");
  cu(kDeclarations + "void f(int n) { use(" + reversed("next(), [[|HIPSHIFT_NOW(]]count[[|)]]") + "); }");
  cu(kDeclarations + "void f(int n) { use(twice(n), twice(n), next(), sizeof(next())); use(n++, n); }");
  cu(kDeclarations + "struct S { int a, b; void f() { use(a++, b); } };");
}

TEST(ArgumentOrder, IsKeptForOperatorsThatGccReorders) {
  cu(kDeclarations + "int f() { return [[|HIPSHIFT_LEFT_LAST(]]count [[|, ]]+[[|,]] next()[[|)]]; }");
  cu(kDeclarations + "void f(int* all) { [[|HIPSHIFT_PLACE_FIRST((]]all[count] [[=|),]] next()[[|)]]; }");
  cu(kDeclarations + "void f(int* all) { all[count] = next() + 1; all[0] = count - next(); count = next(); }");
}

TEST(ArgumentOrder, ThatCannotBeKeptIsReported) {
  const auto severitiesOf = [](const std::string& code) {
    return check({{"a.cu", kDeclarations + code + " //! behaviour-differs"}}).severities;
  };
  const std::vector error{Severity::Error};
  EXPECT_EQ(severitiesOf("void g(int, int = next()); void f() { g(next()); }"), error);
  EXPECT_EQ(severitiesOf("void f() { use(next(), [] { return next(); }()); }"), error);
  EXPECT_EQ(severitiesOf("template <int... I> void g() { use(I + next()...); } void f() { g<1, 2>(); }"), error);
  EXPECT_EQ(severitiesOf("void f() { use(next(),\n#if 1\nnext()\n#endif\n);}"), error);
  EXPECT_EQ(severitiesOf("struct B { int a : 3; }; void f(B* all) { all[count].a = next(); }"), error);
  EXPECT_EQ(severitiesOf("struct Own { Own() { next(); } ~Own() {} }; void g(Own, Own); void f() { g(Own(), Own()); }"),
            error);
  EXPECT_EQ(severitiesOf("void g(int, int = rand()); void f() { g(rand()); }"), std::vector{Severity::Warning});
}

TEST(ArgumentOrder, IsKeptInHostUnitsThatGoToClang) {
  check({{"a.cpp", kDeclarations + "void f() { use(" + reversed("next(), next()") + "); }"}},
        {.givesHostUnitsToClang = true});
}

TEST(ArgumentOrder, IsLeftWhereBothCompilersAgree) {
  cu(kDeclarations + "struct P { P(int, int); }; int f() { P p{next(), next()}; return next() - next(); }");
  cu("__device__ int next(int& n) { return ++n; } __device__ int f(int n) { return max(next(n), next(n)); }");
  check({{"a.cpp", kDeclarations + "void f() { use(next(), next()); }"}});
  cu("int calls; int counted() { ++calls; return 1; } void use(...); void f() { use(counted(), counted()); }");
  cu("constexpr int up(int& n) { return ++n; } constexpr int sub(int a, int b) { return a - b; }\n"
     "constexpr int gap(int n) { return sub(up(n), up(n)); } int kGap = gap(1);");
}

}  // namespace
}  // namespace hipshift
