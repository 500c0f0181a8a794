#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "edit/edit.h"
#include "syntax/source_file.h"

namespace hipshift {
namespace {

using testing::ElementsAre;

std::vector<std::string> argumentsOf(const std::string& call) {
  const SourceFile file("call.cu", call);
  std::vector<std::string> arguments;
  for (const TokenSpan argument : splitAtCommas(inside(*file.code().first->next))) {
    arguments.push_back(spelling(argument));
  }
  return arguments;
}

TEST(Tokens, CodeSkipsDirectivesAndComments) {
  const SourceFile file("a.cu", "a /* b */\n#define c \\\n d\ne // f\n");
  EXPECT_EQ(spelling(file.code()), "a e");
  EXPECT_EQ(spelling(file.directives()[0].operands), "c d");
}

TEST(Tokens, AContinuationDoesNotSplitAName) {
  const SourceFile file("a.cu", "cuda\\\r\nMalloc");
  EXPECT_EQ(file.code().first->text, "cudaMalloc");
}

TEST(Tokens, AHeaderNameIsOneToken) {
  const SourceFile file("a.cu", "#include <cub//cub.cuh>\nx");
  EXPECT_EQ(file.directives()[0].operands.first->text, "<cub//cub.cuh>");
  EXPECT_EQ(spelling(file.code()), "x");
}

TEST(Tokens, BranchesThatOpenOneBlockTwiceStayBalanced) {
  const SourceFile file("a.cu", "{\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}\n}");
  EXPECT_EQ(file.code().first->partner, file.code().last);
}

TEST(Tokens, CommasInTemplateArgumentsDoNotSplit) {
  EXPECT_THAT(argumentsOf("f(k<A, B<C>>, g(1, 2), {3, 4})"), ElementsAre("k<A, B<C>>", "g(1, 2)", "{3, 4}"));
  EXPECT_THAT(argumentsOf("f(a < b, c > 1)"), ElementsAre("a < b", "c > 1"));
}

TEST(Edits, AnOverlapIsRefusedAndInsertionsKeepTheirOrder) {
  EditList edits;
  EXPECT_TRUE(edits.add({1, 3}, "X"));
  EXPECT_FALSE(edits.add({2, 4}, "Y"));
  EXPECT_FALSE(edits.add({2, 2}, "Y"));
  EXPECT_TRUE(edits.add({1, 1}, "("));
  EXPECT_TRUE(edits.add({1, 1}, "["));
  EXPECT_EQ(applyEdits("abcd", edits.sorted()), "a([Xd");
}

}  // namespace
}  // namespace hipshift
