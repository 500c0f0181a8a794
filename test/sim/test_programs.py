"""Hand-written HIP programs that check their own results, and the ways of building them."""

import shutil

from simulated import FAULT, INPUTS, SimulatorTest
from support import BUILD, OLDER_SDK, RUN_ALL, SDK, SIM_CXX, TESTED_TARGETS

PASSED = "0 failed\n"
PRINTED = """\
-1 even  0.00 a 1099511627776%
0 odd  0.25 b 2199023255552%
  0|
  1|
1 even  0.50 c 4398046511104%
2 odd  0.75 d 8796093022208%
  2|
  3|
"""


class Programs(SimulatorTest):
    def check(self, name, outputs, *flags):
        self.build(INPUTS / name, *flags, targets=outputs)
        for target, output in outputs.items():
            with self.subTest(target):
                result = self.simulate(arch=target)
                self.assertEqual((result.stdout, result.stderr), (output, ""))

    def test_kernels(self):
        self.check("kernels.hip", dict.fromkeys(TESTED_TARGETS, PRINTED + PASSED))
        self.assertEqual(self.simulate(threads=1).stdout, PRINTED + PASSED)

    def test_instructions(self):
        self.check("instructions.hip", dict.fromkeys(TESTED_TARGETS, PASSED))

    def test_runtime(self):
        self.check("runtime.hip", {"gfx942": "gfx942 9.4 lanes 64 shared 65536\n" + PASSED,
                                   "gfx1100": "gfx1100 11.0 lanes 32 shared 65536\n" + PASSED})

    def test_libraries(self):
        self.check("libraries.hip", dict.fromkeys(TESTED_TARGETS if RUN_ALL else ["gfx942"], PASSED))

    def test_variables_start_with_their_initial_values(self):
        self.check("variables.hip", {"gfx942": PASSED})

    def test_a_limit_on_the_address_space_leaves_room(self):
        self.write("reuse.hip", r"""
            #include "expect.h"
            int main() {
              for (int round = 0; round < 20; ++round) {
                char* gigabyte = nullptr;
                OK(hipMalloc(&gigabyte, 1 << 30));
                launch(4, 1024, [=] __device__(int i) { gigabyte[i] = __syncthreads_or(i); });
                OK(hipFree(gigabyte));
              }
              return finish();
            }""")
        self.build("reuse.hip")
        limited = self.execute("sh", "-c", "ulimit -v 8000000 && HIPSHIFT_SIM_THREADS=4 ./program")
        self.assertEqual(limited.stdout, PASSED)

    def test_it_acts_as_the_rocm_that_the_program_was_compiled_with(self):
        self.write("errors.hip", r"""
            #include "expect.h"
            __global__ void kernel() {}
            int main() {
              int version = 0, driver = 0;
              EXPECT(hipFreeAsync(nullptr, nullptr) == hipErrorInvalidValue);
              EXPECT(hipDeviceGetAttribute(&driver, hipDeviceAttributeTccDriver, 0) == hipErrorInvalidValue);
              OK(hipRuntimeGetVersion(&version));
              std::printf("%d %s\n", version / 100000, hipGetErrorName(hipGetLastError()));
            }""")
        for sdk, printed in [(SDK, "702 hipErrorInvalidValue\n"), (OLDER_SDK, "604 hipSuccess\n")]:
            self.build("errors.hip", f"--rocm-path={sdk / 'rocm'}")
            self.assertEqual(self.simulate().stdout, printed)

    def test_only_some_launches_are_held_to_the_reported_grid_size(self):
        self.write("tall.hip", r"""
            #include "expect.h"
            __global__ void kernel() {}
            int main() {
              hipFunction_t function = nullptr;
              OK(hipGetFuncBySymbol(&function, reinterpret_cast<const void*>(kernel)));
              OK(hipModuleLaunchKernel(function, 1, 65536, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
              kernel<<<1, dim3(1, 1, 128)>>>();
              OK(hipGetLastError());
              kernel<<<dim3(1, 70000), 1>>>();
              std::puts(hipGetErrorName(hipGetLastError()));
              std::puts(hipGetErrorName(hipModuleLaunchKernel(function, 1, 1, 65537, 1, 1, 1, 0, 0, 0, 0)));
            }""")
        self.build("tall.hip", targets=("gfx942", "gfx1201"))
        for target, status in [("gfx942", "hipSuccess"), ("gfx1201", "hipErrorInvalidConfiguration")]:
            self.assertEqual(self.simulate(arch=target).stdout, f"{status}\nhipErrorInvalidValue\n")

    def test_lockstep_covers_an_exchange_without_a_barrier(self):
        self.write("exchange.hip", r"""
            #include "expect.h"
            int main() {
              int* out = managed<int>(32);
              launch(1, 32, [=] __device__(int i) {
                __shared__ int ring[32];
                ring[i] = i + 1;
                out[i] = ring[(out[i] + i + 1) % 32];
              });
              std::printf("%d\n", out[0]);
            }""")
        self.build("exchange.hip")
        for lockstep in 0, 1:
            result = self.simulate(lockstep=lockstep)
            self.assertEqual((result.stdout, "race in shared memory" in result.stderr), ("2\n", not lockstep))

    def test_denormals_are_flushed_on_request(self):
        self.write("tiny.hip", r"""
            #include "expect.h"
            int main() {
              float* narrow = managed<float>(1);
              double* wide = managed<double>(1);
              *narrow = -0x1p-126f;
              *wide = 0x1p-1022;
              launch(1, 1, [=] __device__(int) { *narrow /= 4, *wide /= 4; });
              std::printf("%a %d\n", *narrow, *wide == 0x1p-1024);
            }""")
        self.build("tiny.hip", "-fgpu-flush-denormals-to-zero")
        self.assertEqual(self.simulate().stdout, "-0x0p+0 1\n")


class Driver(SimulatorTest):
    def write_two_units(self):
        self.write("scale.hip", """
            #include <hip/hip_runtime.h>
            __constant__ int factor = 6;
            __device__ int scale(int value) { return value * factor; }""")
        self.write("main.hip", r"""
            #include "expect.h"
            __device__ int scale(int value);
            int main() {
              launch(1, 1, [] __device__(int) { printf("%d\n", scale(7)); });
            }""")

    def test_device_calls_between_objects_need_relocatable_code(self):
        self.write_two_units()
        self.execute(SIM_CXX, "-fgpu-rdc", "-O0", "-g", "-I", INPUTS, "-c", "scale.hip", "main.hip")
        self.build("-fgpu-rdc", "--hip-link", "scale.o", "main.o", "-lamdhip64")
        self.assertEqual(self.simulate().stdout, "42\n")
        self.build("-fgpu-rdc", f"--rocm-path={OLDER_SDK / 'rocm'}", "scale.hip", "main.hip")
        self.assertEqual(self.simulate().stdout, "42\n")
        self.build("main.hip", "scale.o")
        self.assertIn("scale(int) is not defined", self.simulate(status=FAULT).stderr)

    def test_the_real_back_end_rejects_what_the_front_end_lets_through(self):
        self.write("ptx.hip", '__attribute__((global)) void kernel() { asm volatile("membar.gl;"); }')
        failure = self.execute(SIM_CXX, "--check-real=gfx942", "-c", "ptx.hip", status=1)
        self.assertIn("invalid instruction", failure.stderr)

    def test_bad_command_lines(self):
        for words, message in [(["--offload-arch=gfx803", "a.hip"], "gfx803 is not simulated; these are: gfx90a"),
                               (["--rocm-path=.", "a.hip"], "has no include/hip/hip_runtime.h"),
                               (["a.hip", "-o"], "-o needs a value")]:
            self.assertIn(message, self.execute(SIM_CXX, *words, status=2).stderr)

    def test_a_moved_copy_builds_a_cmake_project_with_a_shared_library(self):
        shutil.copytree(BUILD / "lib" / "hipshift", self.folder / "moved" / "lib" / "hipshift")
        (self.folder / "moved" / "bin").mkdir()
        driver = shutil.copy(SIM_CXX, self.folder / "moved" / "bin")
        self.write("CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.25)
            project(lanes LANGUAGES HIP)
            add_library(lanes SHARED lanes.hip)
            add_executable(program main.hip)
            target_link_libraries(program lanes)""")
        self.write("lanes.hip", r"""
            #include <hip/hip_runtime.h>
            static __global__ void kernel() { printf("%d lanes\n", int{warpSize}); }
            void printLanes() { kernel<<<1, 1>>>(); }""")
        self.write("main.hip", "void printLanes(); int main() { printLanes(); }")
        self.execute("cmake", ".", "-G", "Ninja", f"-DCMAKE_HIP_COMPILER={driver}",
                     f"-DCMAKE_HIP_COMPILER_ROCM_ROOT={SDK / 'rocm'}", "-DCMAKE_HIP_ARCHITECTURES=gfx1100")
        self.execute("ninja")
        self.assertEqual(self.simulate().stdout, "32 lanes\n")
        self.assertIn(str(self.folder / "moved"), self.execute("ldd", "program").stdout)
