#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "ast/isolated.h"
#include "program/expression.h"
#include "syntax/source_file.h"

namespace hipshift {
namespace {

using namespace std::chrono_literals;

// `one` is 1 and defined; of any other name nothing is known.
MaybeInteger valueOf(const std::string& text) {
  const auto known = [](std::string_view name) { return name == "one" ? MaybeInteger(1) : std::nullopt; };
  return evaluate(SourceFile({}, text).code(),
                  {.value = [&](const Token& name) { return known(name.text); }, .defined = known});
}

TEST(Expression, FollowsThePrecedenceOfC) {
  EXPECT_EQ(valueOf("1 + 2 * 3 << 1 | 1"), (1 + 2 * 3) << 1 | 1);
  EXPECT_EQ(valueOf("10 - 3 - 2 == 5 ? 0x10UL : 010"), 16);
  EXPECT_EQ(valueOf("-one + ~0 + !defined one + 1'000"), 998);
}

TEST(Expression, AnUnknownOperandMattersOnlyIfItCanDecide) {
  EXPECT_EQ(valueOf("x && 0"), 0);
  EXPECT_EQ(valueOf("f(x) || defined(one)"), 1);
  EXPECT_EQ(valueOf("x && 1"), std::nullopt);
  EXPECT_EQ(valueOf("x * 2"), std::nullopt);
}

TEST(Expression, BadInputIsUnknown) {
  for (const std::string& text : {std::string("1 / 0"), std::string("1 << 64"), std::string("(1"), std::string("1 1"),
                                  std::string(), std::string(100000, '!') + "1", std::string("9223372036854775807 + 1"),
                                  std::string(100000, '(') + "1" + std::string(100000, ')')}) {
    EXPECT_EQ(valueOf(text), std::nullopt) << text.substr(0, 30);
  }
}

TEST(Isolation, PassesTheOutputOn) {
  EXPECT_EQ(runIsolated([] { return std::string(200000, 'x'); }, 60s).output, std::string(200000, 'x'));
}

TEST(Isolation, KeepsWhatIsPrintedOutOfTheOutput) {
  const auto noisy = [] {
    std::cout << "noise" << std::flush;
    return std::string("facts");
  };
  EXPECT_EQ(runIsolated(noisy, 60s).output, "facts");
}

TEST(Isolation, SurvivesACrash) {
  EXPECT_EQ(runIsolated([] { return std::to_string(std::raise(SIGSEGV)); }, 60s).failure,
            "crashed or ran out of memory");
}

TEST(Isolation, EndsAHang) {
  EXPECT_EQ(runIsolated([] { return std::to_string(::pause()); }, 50ms).failure, "took more than 0.05 s");
}

}  // namespace
}  // namespace hipshift
