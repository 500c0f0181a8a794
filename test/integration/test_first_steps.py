"""help, doctor and sdk."""

import os

import support


class FirstStepsTest(support.ScratchTest):
    def test_each_command_has_its_own_help(self):
        self.assertEqual(self.hipshift("help").stdout, self.hipshift("--help").stdout)
        for command, own, foreign in [("check", "--baseline", "--as-cuda"), ("run", "-l LIBRARY", "--baseline"),
                                      ("exec", "--time-limit", "--force"), ("explain", "[CODE]", "--torch"),
                                      ("doctor", "--hip-compiler", "--torch"), ("sdk", "6.4", "--torch"),
                                      ("mappings", "--because", "--torch")]:
            text = self.hipshift("help", command).stdout
            self.assertEqual(self.hipshift(command, "--help").stdout, text)
            self.assertIn(f"hipshift {command} ", text)
            self.assertIn(own, text)
            self.assertNotIn(foreign, text)
        self.assertIn("no command chek", self.hipshift("help", "chek", status=2).stderr)

    def test_doctor_tries_the_tools(self):
        self.assertRegex(self.hipshift("doctor").stdout,
                         r"found +ROCm: .*\nfound +HIP compiler: .*\nfound +simulator: it runs a kernel")
        self.assertRegex(self.hipshift("doctor", "--hip-compiler", "false", status=1).stdout,
                         "missing +HIP compiler: the toolchain cannot compile")

    def test_doctor_gives_the_cures(self):
        report = self.hipshift("doctor", "--rocm-path", self.folder, status=1,
                               env={"PATH": str(self.folder), "HOME": str(self.folder)}).stdout
        self.assertRegex(report, "missing +ROCm: --rocm-path is .* no include/hip/hip_runtime.h")
        self.assertRegex(report, "missing +PyTorch's ROCm headers: run `hipshift sdk`")
        self.assertRegex(report, "missing +git: install it")

    def test_sdk(self):
        self.assertEqual(self.hipshift("sdk", "6.4").stdout, f"ROCm is in {support.SDK}/6.4/rocm\n")
        self.assertIn("7.2 or 6.4", self.hipshift("sdk", "5", status=2).stderr)
        (self.folder / "bin").mkdir()
        for name in "bash", "dirname", "realpath", "mkdir", "flock", "grep":
            (self.folder / "bin" / name).symlink_to(f"/usr/bin/{name}")
        elsewhere = {**os.environ, "PATH": str(self.folder / "bin"), "HIPSHIFT_SDK": str(self.folder / "sdk")}
        self.assertIn("needs Debian", self.hipshift("sdk", env=elsewhere, status=2).stderr)
