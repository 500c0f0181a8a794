"""half, bfloat16 and fp8 outside plain HIP files: under the host compiler, and beside PyTorch's types."""

import os
import shutil
from pathlib import Path

from support import HIPCXX, ROOT, SDK, SIM_CXX, ScratchTest, torch_flag_files

INPUTS = Path(__file__).parent / "inputs"
SWEEP = ROOT / "test" / "cases" / "intrinsic-sweep"
HOST_FLAGS = ["-Wall", "-Wextra", "-Werror", "-D__HIP_PLATFORM_AMD__",
              "-isystem", SDK / "rocm" / "include", "-I", "out"]
NO_HALF_FLAGS = ["-D__HIP_NO_HALF_OPERATORS__=1", "-D__HIP_NO_HALF_CONVERSIONS__=1"]


class SmallFloatsTest(ScratchTest):
    def simulate(self, *arguments):
        self.execute(SIM_CXX, "--offload-arch=gfx942", "-I", "out", *arguments, "-o", "program")
        return self.execute("./program").stdout

    def test_host_compiler_gives_the_recorded_results(self):
        shutil.copytree(SWEEP, self.folder / "src", ignore=shutil.ignore_patterns("case.cu"))
        self.write("src/main.cpp", '#include "host_parts.h"\nint main() { sweepHostFloats(makeOperands()); }\n')
        self.hipshift("src", "-o", "out")
        # The sweep was written for nvcc, which alone has __noinline__.
        self.execute("g++", *HOST_FLAGS, *NO_HALF_FLAGS, "-D__noinline__=", "out/main.cpp", "-o", "program")
        recorded = [line for line in (SWEEP / "expected.txt").read_text().splitlines()
                    if line.startswith("host ") and not line.startswith("host min-max")]
        self.assertGreater(len(recorded), 400)
        self.assertEqual(self.execute("./program").stdout.splitlines(), recorded)

    def test_host_file_and_kernels_pass_values_to_each_other(self):
        self.hipshift(INPUTS / "mixed", "-o", "out")
        self.execute("g++", *HOST_FLAGS, "-O2", "-c", "out/main.cpp")
        self.assertEqual(self.simulate("out/kernels.hip", "main.o").splitlines(),
                         ["448 2 4 -6 8 11 12 14 16", "448 49.5 4 -6 8 11 12 14 16", "1"])

    def test_fp8_instructions_round_and_saturate_as_cuda_does(self):
        self.write("src/a.cu", (INPUTS / "fp8_rounding.cu").read_bytes())
        self.hipshift("src", "-o", "out")
        targets = ("gfx942", "gfx950", "gfx1201")
        self.execute(SIM_CXX, f"--offload-arch={','.join(targets)}", "-w", "-Iout", "out/a.hip", "-o", "program")
        for target in targets:
            with self.subTest(target):
                printed = self.execute("./program", env={**os.environ, "HIPSHIFT_SIM_ARCH": target}).stdout
                self.assertEqual(printed, "e4m3: 0 of 1152 wrong\ne5m2: 0 of 1128 wrong\n")
                assembly = self.execute(HIPCXX, f"--offload-arch={target}", "--cuda-device-only", "-O2", "-S", "-w",
                                        "-Iout", "out/a.hip", "-o", "-").stdout
                self.assertIn("v_cvt_pk_fp8_f32", assembly)
                self.assertEqual("v_cvt_f32_fp8" in assembly, target != "gfx942")

    def test_pytorch_types_mix_with_cudas(self):
        # The older PyTorch with its own flags, the newer one without the two that remove half's operators.
        undefine = [flag.replace("-D", "-U").removesuffix("=1") for flag in NO_HALF_FLAGS]
        for (version, flags), extra in zip(torch_flag_files().items(), ([], undefine), strict=True):
            with self.subTest(version):
                self.hipshift(INPUTS / "torch", "-o", "out", "--torch", version)
                self.assertEqual(self.simulate(f"@{flags}", *extra, "out/interop.hip"), "5 -3 13 7 5 8 1.5 12 ")

    def test_half2_keeps_its_alignment_after_a_library_that_includes_rocms(self):
        self.write("src/types.h", "#include <cuda_fp16.h>\nstatic_assert(alignof(half2) == 4);\n")
        self.write("src/host.cpp", '#include <curand.h>\n#include "types.h"\n')
        self.hipshift("src", "-o", "out")
        self.execute("g++", *HOST_FLAGS, "-fsyntax-only", "out/host.cpp")

    def test_headers_go_before_or_after_rocms(self):
        use = "float use(__half2 pair) { return __half2float(__hmax(pair.x, pair.y) + pair.x); }\n"
        include = ["-I", ROOT / "lib" / "compat", "-fsyntax-only"]
        self.write("after.cpp", f"#include <hip/hip_fp16.h>\n#include <hipshift/types/fp8.h>\n{use}")
        self.write("before.cpp",
                   f"#include <hipshift/types/fp8.h>\n#include <hip/hip_fp16.h>\n#include <hip/hip_bf16.h>\n{use}")
        self.write("plain.c", "#include <hipshift/types/fp8.h>\nint unused;\n")
        self.execute("g++", *HOST_FLAGS, *include, "-std=c++14", "before.cpp", "after.cpp")
        self.execute("gcc", *HOST_FLAGS, *include, "plain.c")
        self.execute(HIPCXX, *HOST_FLAGS, *NO_HALF_FLAGS, *include, "--offload-arch=gfx942", "-x", "hip", "after.cpp")
