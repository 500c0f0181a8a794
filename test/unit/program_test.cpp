#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "ast/fork_server.h"
#include "ast/parser.h"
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

IsolatedResult runIsolated(const ForkServer::Work& work, std::string_view request = {}) {
  return ForkServer([&] { return work; }, 1s).run(request);
}

TEST(Isolation, PassesRequestAndOutputOn) {
  const std::string request(400000, 'x');
  EXPECT_EQ(runIsolated([](std::string_view text) { return std::string(text) + 'y'; }, request).output, request + 'y');
}

TEST(Isolation, KeepsWhatIsPrintedOutOfTheOutput) {
  const auto noisy = [](std::string_view) {
    std::cout << "noise" << std::flush;
    return std::string("facts");
  };
  EXPECT_EQ(runIsolated(noisy).output, "facts");
}

TEST(Isolation, SurvivesACrash) {
  EXPECT_EQ(runIsolated([](std::string_view) { return std::to_string(std::raise(SIGSEGV)); }).failure,
            "crashed or ran out of memory");
}

TEST(Isolation, CountsCpuTimeAndNotTheClock) {
  const auto spin = [](std::string_view) {
    while (::getpid() > 0) {
    }
    return std::string();
  };
  EXPECT_EQ(runIsolated(spin).failure, "took more than 1 s of CPU time");
  EXPECT_EQ(runIsolated([](std::string_view) { return std::to_string(::usleep(1'100'000)); }).output, "0");
}

TEST(Prelude, HasNoErrors) {
  const MappingTable mappings;
  const Options options;
  const SourceTree tree("/", {}, options);
  EXPECT_EQ(Parser({tree, mappings, options}).preludeErrors(), "");
}

}  // namespace
}  // namespace hipshift
