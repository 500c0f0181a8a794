#include "toolchain/toolchain.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "support/error.h"

namespace hipshift {
namespace {

class ToolchainTest : public testing::Test {
 protected:
  std::string write(const std::string& name, const std::string& text = "") {
    const std::filesystem::path path = folder_.path(name);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
    return path;
  }

  void TearDown() override { unsetenv("ROCM_PATH"); }

  TemporaryFolder folder_;
};

TEST_F(ToolchainTest, TheFlagBeatsTheEnvironmentAndRocmsOwnClangIsUsed) {
  write("flag/include/hip/hip_runtime.h");
  write("environment/include/hip/hip_runtime.h");
  const std::string clang = write("flag/llvm/bin/clang++");
  setenv("ROCM_PATH", folder_.path("environment").c_str(), 1);
  EXPECT_EQ(Toolchain::find().rocmPath(), folder_.path("environment"));
  EXPECT_EQ(Toolchain::find(folder_.path("flag")).compiler().front(), clang);
  EXPECT_THROW(Toolchain::find(folder_.path("absent")), Error);
}

TEST_F(ToolchainTest, FindsTheFirstGpuThatTheKernelDriverLists) {
  write("sys/class/kfd/kfd/topology/nodes/0/properties", "cpu_cores_count 64\ngfx_target_version 0\n");
  write("sys/class/kfd/kfd/topology/nodes/1/properties", "simd_count 416\ngfx_target_version 90010\n");
  EXPECT_EQ(installedGpu(folder_.path("")), std::nullopt);
  write("dev/kfd");
  EXPECT_EQ(installedGpu(folder_.path("")), "gfx90a");
}

TEST(ProcessTest, GivesTheStatusAsAShellWould) {
  EXPECT_EQ(runProcess({"sh", "-c", "echo out; echo error >&2; exit 127"}, Streams::Capture).output, "out\nerror\n");
  EXPECT_EQ(runProcess({"sh", "-c", "exit 127"}).status, 127);
  EXPECT_EQ(runProcess({"sh", "-c", "kill -TERM $$"}).status, 143);
  EXPECT_THROW(runProcess({"/no/such/program"}), Error);
}

}  // namespace
}  // namespace hipshift
