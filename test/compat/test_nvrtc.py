"""The borders of compiling at run time. The cases named nvrtc-* check NVRTC's calls against an NVIDIA GPU."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BUILD, HIPSHIFT, ROOT, SIM_CXX, ScratchTest, only_with_all

PROGRAM = ROOT / "test/compat/inputs/run_kernel.c"
BARE = {name: value for name, value in os.environ.items() if name != "HIPSHIFT_EXECUTABLE"} | {"PATH": "/usr/bin:/bin"}

# Each warp adds up the numbers of its threads.
SUMS = """
    extern "C" __global__ void k(int* out) {
      const int sum = __reduce_add_sync(~0u, threadIdx.x);
      if (threadIdx.x % warpSize == 0) out[threadIdx.x / warpSize] = sum;
    }
    """
PRINTED = f"NVRTC_SUCCESS\n{sum(range(32))} {sum(range(32, 64))}\n"


class SimulatedTest(ScratchTest):
    """One program, in C, serves all tests."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="hipshift-test-")
        cls.addClassCleanup(scratch.cleanup)
        out = Path(scratch.name)
        cls.program = out / "run_kernel"
        subprocess.run([HIPSHIFT, PROGRAM, "-o", out / "hip"], check=True, capture_output=True)
        subprocess.run([SIM_CXX, "-I", out / "hip", "-x", "c", "-std=c11", "-Wall", "-Wextra", "-Werror",
                        out / "hip" / PROGRAM.name, "-o", cls.program], check=True)

    def run_kernel(self, source, *options, status=0, **variables):
        self.write("kernels/k.cu", source)
        return self.execute(self.program, "kernels/k.cu", *options, status=status, env=BARE | variables)

    def test_headers_on_disk_are_translated_and_copies_of_the_toolkits_are_not_used(self):
        self.write("kernels/beside.h", "#include <lanes/count.h>\n")
        self.write("my folder/lanes/count.h", "__device__ int lanes() { return __popc(__ballot_sync(~0u, 1)); }\n")
        self.write("my folder/cuda_fp16.h", "/* Copyright NVIDIA Corporation */\n#error only for NVIDIA's compiler\n")
        far = self.write("far/shift.h", "__device__ int shifted(int by) { return 1 << by; }\n")
        result = self.run_kernel(f"""
            #include <cuda_fp16.h>
            #include "beside.h"
            #include "{far}"
            extern "C" __global__ void k(int* out) {{
              const int count = lanes();
              if (threadIdx.x == 33) out[0] = count, out[1] = shifted(threadIdx.x) + T(__half(2.5f)) * 2;
            }}
            """, "-I", "my folder", "-DT=float", "-DValue=1")
        self.assertEqual(result.stdout, "NVRTC_SUCCESS\n32 5\n")

    def test_conditions_see_nvrtcs_macros_and_their_branches_are_translated(self):
        self.write("kernels/branches.h", """
            #if defined(__NVCC__) || defined(__GNUC__) || defined(__linux__) || defined(__clang__) || defined(__HIPCC__)
            #error not for NVRTC
            #elif defined(__CUDACC__) && defined(__CUDACC_RDC__) && !defined(__CUDACC_DEBUG__) && CUDART_VERSION > 9000
            """ + SUMS.replace("\n    ", "\n            ") + "#endif\n")
        self.assertEqual(self.run_kernel('#include "branches.h"\n', "-rdc=true").stdout, PRINTED)

    def test_a_header_that_the_translation_cannot_follow_is_refused(self):
        far = self.write("far/a.h", "")
        self.write("kernels/near.h", f'#include "{far}"\n')
        log = self.run_kernel('#include "near.h"\n', status=1).stdout
        self.assertRegex(log, r"near.h:1:1: error: .*a.h is included by its full path")

    def test_a_finding_fails_the_compile_only_in_code_that_is_compiled(self):
        source = '#if HOPPER\n__device__ void f() { asm("wgmma.fence.sync.aligned;"); }\n#endif\n' + SUMS
        self.assertEqual(self.run_kernel(source).stdout, PRINTED)
        self.assertRegex(self.run_kernel(source, "-DHOPPER", status=1).stdout,
                         r"^NVRTC_ERROR_COMPILATION\nkernels/k.cu:2:\d+: error: .*wgmma.*\[inline-ptx\]")

    def test_a_kernel_that_needs_another_launch_is_refused(self):
        self.write("kernels/waits.h", """
            extern "C" __global__ void k(volatile int* out) {
              if (threadIdx.x < 32) { while (out[0] == 0) {} } else { out[0] = 1; }
            }
            """)
        self.assertRegex(self.run_kernel('#include "waits.h"\n', status=1).stdout,
                         r"waits.h:2:\d+: error: .*compiled at run time.*\[warp-wait\]")

    def test_options_that_cannot_be_kept_are_refused(self):
        for option in "-Xptxas=-dlcm=cg", "-dlto", "--ftz=maybe", "-I", "-fplugin=x.so":
            log = self.run_kernel(SUMS, option, status=1).stdout
            self.assertIn(f"NVRTC_ERROR_INVALID_OPTION\nerror: the option {option} is refused", log)

    def test_nothing_is_compiled_without_the_translator(self):
        for variables, reason in [({"HIPSHIFT_EXECUTABLE": str(self.folder / "absent")}, "No such file"),
                                  ({"HIPSHIFT_EXECUTABLE": shutil.which("true")}, "no answer"),
                                  ({"ROCM_PATH": str(self.folder)}, "ROCM_PATH is")]:
            result = self.run_kernel(SUMS, status=1, **variables)
            self.assertRegex(result.stdout, f"^NVRTC_ERROR_INTERNAL_ERROR\nhipshift: .*{reason}")
            self.assertIn(reason, result.stderr)


class BuildTest(ScratchTest):
    def setUp(self):
        super().setUp()
        shutil.copy(PROGRAM, self.folder / "main.cpp")
        self.write("k.cu", "static __constant__ int first[2], second;\n__device__ int unused;\n" + SUMS)

    def assert_compiles_for_a_gpu(self, program):
        """The program finds no GPU to load the code on, and no hipshift on the PATH."""
        result = self.execute(program, "k.cu", status=None, env=BARE)
        self.assertRegex(result.stdout, "^NVRTC_SUCCESS\n")
        code = (self.folder / "kernel.cubin").read_bytes()
        self.assertEqual(code[:4], b"\x7fELF")
        self.assertIn(b"amdgcn-amd-amdhsa--gfx", code)
        self.assertLessEqual({"k", "first", "second", "unused"},
                             set(self.execute("nm", "-Dj", "kernel.cubin").stdout.split()))

    def test_the_stand_in_for_nvcc(self):
        self.write("text.cu", 'const char* held = "__global__ void unused() {}";\n')
        self.hipshift("exec", "--", "nvcc", "main.cpp", "text.cu", "-lnvrtc", "-lcuda", "-o", "app")
        self.assert_compiles_for_a_gpu("./app")

    @only_with_all
    def test_a_host_compiler_that_reads_the_stand_ins_headers(self):
        line = '"$0" main.cpp -I"$CUDA_HOME/include" -L"$CUDA_HOME/lib64" -Wl,-rpath,"$CUDA_HOME/lib64" -lnvrtc -o app'
        self.hipshift("exec", "--", "sh", "-c", line, shutil.which("g++"))
        self.assert_compiles_for_a_gpu("./app")

    @only_with_all
    def test_the_cmake_package(self):
        self.write("CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.25)
            project(user CXX)
            find_package(hipshift REQUIRED)
            hipshift_enable_hip()
            add_executable(app main.cpp)
            target_link_libraries(app PRIVATE CUDA::nvrtc CUDA::cuda_driver)
            hipshift_translate_target(app)
            """)
        self.execute("cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={BUILD}", "-DHIPSHIFT_SIMULATE=ON")
        self.execute("cmake", "--build", "out")
        self.assertEqual(self.execute("out/app", "k.cu", env=BARE).stdout, PRINTED)
        self.assertIn(bytes(HIPSHIFT.resolve()), (self.folder / "out/app").read_bytes())


if __name__ == "__main__":
    unittest.main()
