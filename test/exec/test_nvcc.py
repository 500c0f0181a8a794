"""Unedited CMake and Make builds through the stand-in for nvcc, in a folder with a space in its name."""

import re
import shutil
from pathlib import Path

from support import ScratchTest, only_with_all

INPUTS = Path(__file__).resolve().parent / "inputs"
PRINTED = "sum {0}, squared {1}, on sm_86 with 32 lanes\n"


class BuildTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "my project"
        shutil.copytree(INPUTS / "plain", self.project)

    def under_exec(self, *command, options=("--simulate",), status=0):
        return self.hipshift("exec", *options, "--", *command, cwd=self.project, status=status)

    def assert_prints(self, program, factor):
        total = factor * sum(range(32))
        self.assertEqual(self.execute(self.project / program).stdout, PRINTED.format(total, total ** 2))

    def change_header(self):
        header = self.project / "include/factor.cuh"
        header.write_text(header.read_text().replace("2", "3"))

    def check_cmake(self, generator, *settings):
        self.under_exec("cmake", "-B", "build", "-G", generator, "-DCMAKE_CUDA_ARCHITECTURES=native", *settings)
        # From here on without exec.
        self.execute("cmake", "--build", "build", "--parallel", "2", cwd=self.project)
        self.assert_prints("build/app", 2)
        self.change_header()
        rebuilt = self.execute("cmake", "--build", "build", cwd=self.project).stdout
        self.assertEqual(re.findall(r"Building \w+ object .*/(.*)\.o", rebuilt), ["scale.cu"])
        self.assert_prints("build/app", 3)

    def test_cmake_with_ninja(self):
        self.check_cmake("Ninja")

    def test_cmake_with_make_and_a_compilers_full_path(self):
        self.check_cmake("Unix Makefiles", f"-DCMAKE_CXX_COMPILER={shutil.which('g++')}")

    @only_with_all
    def test_meson(self):
        self.under_exec("meson", "setup", "build")
        self.execute("ninja", "-C", "build", cwd=self.project)
        self.assert_prints("build/app", 2)

    def test_makefile(self):
        self.under_exec("make", "-j2", "app")
        self.assert_prints("app", 2)
        self.change_header()
        self.assertEqual(re.findall(r"src/\S+", self.under_exec("make", "app").stdout), ["src/scale.cu"])
        self.assert_prints("app", 3)

    def test_compiling_and_linking_in_one_call(self):
        self.under_exec("make", "at-once")
        self.assert_prints("at-once", 2)

    def test_the_include_folder_of_cuda_13(self):
        self.write(self.project / "atomic.cu", """
            #include <cuda/atomic>
            int main() { return cuda::atomic<int>(7).load(); }
            """)
        self.under_exec("sh", "-c", 'cd "$CUDA_HOME/include/cccl" && ls cuda/atomic nv/target thrust/version.h')
        self.under_exec("sh", "-c", 'nvcc -I"$CUDA_HOME/include/cccl" atomic.cu && ./a.out', status=7)

    def test_fast_math_makes_powf_the_intrinsic(self):
        self.write(self.project / "power.cu", """
            #include <cmath>
            #include <cstdio>
            __global__ void shine(float x) {
              printf("%g %g %g\\n", fmaxf(0, powf(x, 2)), fmaxf(0, std::pow(x, 2.f)), powf(-2.f, 2.f));
            }
            int main() { shine<<<1, 1>>>(-2); return cudaDeviceSynchronize(); }
            """)
        # As printed by an NVIDIA H200: the intrinsic is NaN for a negative base.
        for flags, printed in (([], "4 4 4\n"), (["--use_fast_math"], "0 0 4\n")):
            self.under_exec("nvcc", *flags, "power.cu", "-o", "power")
            self.assertEqual(self.execute(self.project / "power").stdout, printed)

    def test_fast_math_divides_by_a_reciprocal(self):
        # As printed by an NVIDIA H100.
        exact = "0.25 0.125 0.25 -0.25 0.25 0.5\n0.25 0.588 3 0.25 4\n0.25\n"
        fast = "0 0 0 -0 0 0.5\n0 0.588 3 0 4\n0.25\n"
        for flags, printed in (("", exact), ("--use_fast_math", fast), ("--use_fast_math -ftz=false", fast),
                               ("--use_fast_math --prec-div=true", exact)):
            self.under_exec("nvcc", *flags.split(), INPUTS / "fast_division.cu", "-o", "divide")
            self.assertEqual(self.execute(self.project / "divide").stdout, printed, flags)

    def test_the_device_link_for_a_real_gpu(self):
        options = ["--arch", "gfx942"]
        self.under_exec("make", "device.o", options=options)
        self.under_exec("nvcc", "-lib", "sum.o", "scale.o", "-o", "libkernels.a", options=options)
        self.write(self.project / "use.cpp", '#include "sum.h"\nint main() { return sum(nullptr, nullptr); }')
        self.under_exec("g++", "-Iinclude", "use.cpp", "device.o", "-L.", "-lkernels", "-lcudart", "-o", "use",
                        options=options)
        self.assertRegex((self.project / "use").read_bytes(), rb"(?s)amdhsa--gfx942.*addUp")

    def test_messages_name_the_users_files(self):
        self.write(self.project / "include/factor.cuh", "\n\nint wrong = cudaSuccess.x;".encode())
        for compiler, source in ("nvcc", "a.cu"), ("g++", "a.cpp"):
            self.write(self.project / source, "#include <cuda_runtime.h>\n#include <factor.cuh>")
            messages = self.under_exec(compiler, "-c", "-Iinclude", source, status=1).stderr
            self.assertRegex(messages, rf"{self.project}/include/factor.cuh:3:\d+: error")
            self.assertNotIn("/hip/include", messages)

    def test_refusals(self):
        self.write(self.project / "flags", "--frobnicate\n")
        self.write(self.project / "child.cu", "__global__ void a() {}\n__global__ void b() { a<<<1, 1>>>(); }")
        for words, message in {"--options-file flags -c src/sum.cu": "the flag --frobnicate", "-O2": "no input file",
                               "-c absent.cu": "absent.cu: no such", "-c child.cu": "[device-launch]",
                               "src/sum.cu -o": "-o needs a value", "-ptx src/sum.cu": "NVIDIA's machine"}.items():
            with self.subTest(words):
                self.assertIn(message, self.under_exec("nvcc", *words.split(), status=1).stderr)

    def test_a_gcc_that_is_called_by_its_path_gets_translations(self):
        self.under_exec("make", "device.o")
        gcc, gxx = (f'{shutil.which(name)} -Iinclude -I"$CUDA_HOME/include"' for name in ("gcc", "g++"))
        self.under_exec("sh", "-c", f'{gxx} src/*.cpp *.o -L"$CUDA_HOME/lib64" -lcudart -lcublas -o app')
        self.assert_prints("app", 2)
        # The numbers are those of cublas_api.h and driver_types.h.
        self.write(self.project / "status.cpp", """#include <cublas_v2.h>
            int main() {
              cublasStatus_t status = CUBLAS_STATUS_INVALID_VALUE;
              switch (status) { case 7: return (cudaDeviceAttr)10 != cudaDevAttrWarpSize; default: return 2; }
            }""")
        self.under_exec("sh", "-c", f"{gxx} -pipe status.cpp -o status && ./status")
        self.write(self.project / "free.c", '#include <cuda_runtime.h>\n#include "empty.h"\nvoid f() { cudaFree(0); }')
        self.write(self.project / "include/empty.h", "")
        self.under_exec("sh", "-c", f"{gcc} -Wall -Werror -MMD -c free.c -o named.o")
        self.assertRegex(self.read(self.project / "named.d"), r"(?s)^named.o: .*free.c.*include/empty.h")
        self.assertIn("hipFree", self.execute("nm", self.project / "named.o").stdout)

    def test_a_compiler_outside_exec_gets_generated_headers(self):
        self.under_exec("make", "device.o")
        toolkit = self.under_exec("printenv", "CUDA_HOME").stdout.strip()
        command = ["g++", "-Iinclude", f"-I{toolkit}/include", "-Werror"]
        self.execute(*command, *self.project.glob("src/*.cpp"), *self.project.glob("*.o"), f"-L{toolkit}/lib64",
                     "-lcudart", "-lcublas", f"-Wl,-rpath,{toolkit}/lib64", "-o", "app", cwd=self.project)
        self.assert_prints("app", 2)
        self.write("status.cpp", """#include <cublas_v2.h>
            static_assert(CUBLAS_STATUS_EXECUTION_FAILED == 13 && 7 != CUBLAS_STATUS_NOT_SUPPORTED, "");
            static_assert(cudaErrorMemoryAllocation == 2 && cudaErrorUnknown != 0, "");
            void ignoresTheStatus() { cudaFree(nullptr); }""")
        self.execute(*command, "-c", "status.cpp")
        self.write("fill.cpp", "#include <cuda_runtime.h>\ncudaMemsetParams fill;")
        self.assertIn("cudaMemsetParams: this file needs translation",
                      self.execute(*command, "-c", "fill.cpp", status=1).stderr)
        self.write("number.c", "#include <cuda_runtime.h>\n_Static_assert(cudaDevAttrWarpSize == 10, \"\");")
        self.execute("gcc", *command[1:], "-c", "number.c")

    def test_a_file_that_is_not_translated_has_cudas_numbers(self):
        toolkit = self.under_exec("printenv", "CUDA_HOME").stdout.strip()
        self.write("status.cpp", """#include <cublasLt.h>
            #include <cublas_v2.h>
            #include <cusolverDn.h>
            #include <cstdio>
            static_assert(CUSOLVER_STATUS_NOT_SUPPORTED == 9 && CUSOLVER_STATUS_SUCCESS == 0, "");
            void check(cublasStatus_t);
            int main() {
              cublasHandle_t handle;
              float one = 1;
              cublasStatus_t status = cublasCreate(&handle);
              if (status != CUBLAS_STATUS_SUCCESS || !cublasGetStatusString(status)) return 1;
              status = cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, -1, 1, 1, &one, 0, 1, 0, 1, &one, 0, 1);
              switch (status) {
                case CUBLAS_STATUS_LICENSE_ERROR: return 2;
                case 7: printf("%d %d %d", status, status == CUBLAS_STATUS_INVALID_VALUE, CUBLAS_OP_T);
              }
              check(status);
            }""")
        self.write(self.project / "check.cu", "#include <cublas_v2.h>\nvoid check(cublasStatus_t) {}")
        self.under_exec("nvcc", "-c", "check.cu")
        link = [self.project / "check.o", f"-L{toolkit}/lib64", "-lcudart", "-lcublas", f"-Wl,-rpath,{toolkit}/lib64"]
        for compiler in ("g++", shutil.which("clang++-22")):
            command = [compiler, "-w", f"-I{toolkit}/include", "status.cpp", *link, "-o", "status"]
            self.execute(*command)
            # The numbers are those of cublas_api.h.
            self.assertEqual(self.execute(self.folder / "status").stdout, "7 1 1")

    def test_every_compiler_takes_the_same_side_of_a_port(self):
        self.write(self.project / "side.cu", """#include <cuda_runtime.h>
            #define ON_AMD (__HIP_PLATFORM_AMD__ + 0)
            #if ON_AMD
            int amdSide;
            #endif""")
        for options, is_amd in ((), False), (("--ports", "use"), True):
            for compiler in "nvcc", f'{shutil.which("g++")} -I"$CUDA_HOME/include" -x c++':
                text = self.under_exec("sh", "-c", f"{compiler} -E side.cu", options=("--simulate", *options)).stdout
                self.assertEqual("amdSide" in text, is_amd, (options, compiler))

    def test_the_lowest_lane_wins_across_units(self):
        sums = INPUTS / "sums"
        self.under_exec("nvcc", "-rdc=true", sums / "case.cu", sums / "sums.cu", "-o", "sums")
        self.assertEqual(self.execute(self.project / "sums").stdout, (sums / "expected.txt").read_text())

    def test_the_link_sees_barriers_behind_calls_into_other_units(self):
        self.write(self.project / "meet.cu", "__device__ void meet() { __syncthreads(); }")
        self.under_exec("nvcc", "-dc", "meet.cu")
        for split, status in (64, 0), (32, 1):
            self.write(self.project / "roles.cu", f"""__device__ void meet();
                __global__ void k() {{ if (threadIdx.x < {split}) meet(); else __syncthreads(); }}
                void run() {{ k<<<1, 128>>>(); }}""")
            self.under_exec("nvcc", "-dc", "roles.cu")
            linked = self.under_exec("nvcc", "-dlink", "roles.o", "meet.o", status=status)
            self.assertEqual("[divergent-barrier]" in linked.stderr, bool(status))
