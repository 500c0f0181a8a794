"""OUT/hipshift/flags, and the flags of the host that must not reach device code."""

import re
import sys

from support import HIPCXX, OLDER_HIPCXX, ROOT, ScratchTest

sys.path.insert(0, str(ROOT / "tool" / "python"))

from hipshift import nvcc_flags  # noqa: E402

DEVICE_PASS = ["--offload-arch=gfx942", "--cuda-device-only", "-O2"]


class FlagsTest(ScratchTest):
    def test_a_unit_that_needs_them_fails_with_the_cure(self):
        self.write("src/a.cu", "__global__ void k(float* p, int i) { p[i] = ((int*)p)[0]; }")
        self.hipshift("src", "-o", "out")
        command = [*DEVICE_PASS, "-fsyntax-only", "-Iout", "out/a.hip"]
        message = self.execute(HIPCXX, *command, status=1).stderr
        self.assertIn("@OUT/hipshift/flags", message)
        self.assertEqual(re.search(r'flags in it: ([^"\\]*)"', message)[1].split(),
                         self.read("out/hipshift/flags").split())
        self.execute(OLDER_HIPCXX, "@out/hipshift/flags", *command)
        self.hipshift("check", "src", "--compile", "--arch", "gfx942")

    def test_a_cast_may_be_in_another_function_or_unit(self):
        self.write("src/shared.cu", "__device__ void f(float* a, int* b) { *b = 1; *a = *b; }")
        self.write("src/host.cu", "void launch(float*, int*);\nvoid run(float* p) { launch(p, (int*)p); }")
        self.write("src/plain.cu", "void launch(float*, int*);\nvoid run(float* p, int* q) { launch(p, q); }")
        self.hipshift("src", "-o", "out")
        self.assertEqual(["needs_flags.h" in self.read(f"out/{name}.hip") for name in ("shared", "host", "plain")],
                         [True, True, False])

    def test_the_hosts_fast_math_is_undone_on_the_device(self):
        self.write("a.hip", """
            __attribute__((device, used)) bool test(float x) { return x != x; }
            __attribute__((device, used)) float fuse(float x, float y) { return x * y + 1 / x; }
            """)
        for compiler in (HIPCXX, OLDER_HIPCXX):
            def code(*flags):
                text = self.execute(compiler, *DEVICE_PASS, "-nogpuinc", "-Werror", "-S", "-emit-llvm", "-o", "-",
                                    *flags, "a.hip").stdout
                return [line for line in text.splitlines() if line.startswith("  ")]

            exact = code()
            self.assertNotEqual(code("-ffast-math"), exact)
            for flags in ("-ffast-math", "-ffinite-math-only -funsafe-math-optimizations", "-ffp-contract=off"):
                self.assertEqual(code(*flags.split(), *nvcc_flags.EXACT_DEVICE_MATH), exact)
