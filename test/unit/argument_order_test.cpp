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

TEST(ArgumentOrder, IsLeftWhereBothCompilersAgree) {
  cu(kDeclarations + "struct P { P(int, int); }; int f() { P p{next(), next()}; return next() - next(); }");
  cu("__device__ int next(int& n) { return ++n; } __device__ int f(int n) { return max(next(n), next(n)); }");
  check({{"a.cpp", kDeclarations + "void f() { use(next(), next()); }"}});
}

}  // namespace
}  // namespace hipshift
