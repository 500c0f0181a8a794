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

  std::string writeRocm(const std::string& name, int major, int minor) {
    write(name + "/include/hip/hip_runtime.h");
    write(name + "/include/hip/hip_version.h", "#define HIP_VERSION_MAJOR " + std::to_string(major) +
                                                   "\n#define HIP_VERSION_MINOR " + std::to_string(minor) + "\n");
    return folder_.path(name);
  }

  void TearDown() override { unsetenv("ROCM_PATH"); }

  TemporaryFolder folder_;
};

TEST_F(ToolchainTest, TheFlagBeatsTheEnvironmentAndRocmsOwnClangIsUsed) {
  const std::string named = writeRocm("flag", 7, 10);
  const std::string clang = write("flag/llvm/bin/clang++");
  setenv("ROCM_PATH", writeRocm("environment", 6, 4).c_str(), 1);
  EXPECT_EQ(findRocm().version.text(), "6.4");
  EXPECT_EQ(findRocm(named).version.text(), "7.10");
  EXPECT_EQ(Toolchain::find({named}).compiler().front(), clang);
  EXPECT_EQ(Toolchain::find({named, "other"}).compiler().front(), "other");
  EXPECT_THROW(findRocm(folder_.path("absent")), Error);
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
