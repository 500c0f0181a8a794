"""`hipshift run`, as a user calls it."""

import os

from simulated import FAULT
from support import ScratchTest


class Run(ScratchTest):
    def test_a_file_gets_its_arguments_and_keeps_its_output_and_status(self):
        self.write("common/check.h", "inline bool failed() { return cudaDeviceSynchronize() != cudaSuccess; }\n")
        self.write("app/other.cu", "not part of the program")
        self.write("app/main.cu", r"""
            #include <cstdio>
            #include <check.h>
            #warning on standard error
            __global__ void greet(char letter) { printf("%c %d\n", letter, ANSWER); }
            int main(int count, char** words) {
              greet<<<1, 1>>>(words[2][0]);
              return failed() ? 1 : 40 + count;
            }""")
        (self.folder / "scratch").mkdir()
        result = self.hipshift("run", "app/main.cu", "-I", "common", "-DANSWER=42", "--simulate", "--", "--help", "x",
                               status=43, env={**os.environ, "TMPDIR": str(self.folder / "scratch")})
        self.assertEqual(result.stdout, "x 42\n")
        self.assertIn("on standard error", result.stderr)
        self.assertEqual(os.listdir(self.folder / "scratch"), [])

    def test_a_folder_is_one_program_and_hand_written_hip_keeps_its_waves(self):
        self.write("src/include/launch.h", "void launch();\n")
        self.write("src/main.cpp", '#include "launch.h"\nint main() { launch(); }\n')
        self.write("src/lanes.hip", "#include <hip/hip_runtime.h>\n__device__ int lanes() { return warpSize; }\n")
        self.write("src/kernel.cu", r"""
            #include <cstdio>
            #include "part.cu"
            __device__ int lanes();
            __global__ void kernel() { printf("%d %d\n", lanes(), part()); }
            void launch() { kernel<<<1, 1>>>(); cudaDeviceSynchronize(); }""")
        self.write("src/part.cu", "__device__ int part() { return 7; }\n")
        self.assertEqual(self.hipshift("run", "src", "--simulate", "--arch", "gfx1100").stdout, "32 7\n")
        self.assertEqual(self.hipshift("run", "src", "--simulate").stdout, "64 7\n")

    def test_a_fault_names_the_line_of_the_cuda_source(self):
        self.write("fault.cu", """
            #include <cuda_runtime.h>
            __global__ void kernel(int* data) {
              data[threadIdx.x] = __shfl_sync(~0u, 1, 0);
            }
            int main() { int* data; cudaMalloc(&data, 4); kernel<<<1, 2>>>(data); }""")
        self.assertIn("at fault.cu:3 in kernel", self.hipshift("run", "fault.cu", "--simulate", status=FAULT).stderr)

    def test_what_cannot_run_has_status_2(self):
        self.write("broken.cu", "int main() { return undeclared; }")
        self.write("headers/only.h", "")
        for words, message in [(["broken.cu"], "does not build"),
                               (["headers"], "no .cu, .hip, .cpp or .c file"),
                               (["broken.cu", "--simulate", "--arch", "gfx906"], "gfx906 is not simulated"),
                               (["broken.cu", "--hip-compiler", "false"], "cannot compile even a minimal program"),
                               (["broken.cu", "--rocm-path", "headers"], "has no include/hip/hip_runtime.h")]:
            result = self.hipshift("run", *words, status=2)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.stdout, "")
