#include <gtest/gtest.h>

#include "report/progress_lines.h"

namespace hipshift {
namespace {

TEST(ProgressLines, ComeEveryHalfMinuteWhileWorkIsLeft) {
  const auto after = [](int seconds) { return ProgressLines::Time(std::chrono::seconds(seconds)); };
  ProgressLines lines(after(0));
  EXPECT_EQ(lines.advance(1, 4, after(29)), "");
  EXPECT_EQ(lines.advance(2, 4, after(31)), "hipshift: 2 of 4 done\n");
  EXPECT_EQ(lines.advance(3, 4, after(60)), "");
  EXPECT_EQ(lines.advance(4, 4, after(100)), "");
}

}  // namespace
}  // namespace hipshift
