"""CUDA's vector types beside ROCm's and PyTorch's headers, and across the units of one program.

The cases named vector-* check what the types mean.
"""

from pathlib import Path

from support import HIPCXX, OLDER_HIPCXX, SDK, SIM_CXX, ScratchTest, torch_flag_files

INPUTS = Path(__file__).parent / "inputs"
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wno-missing-field-initializers", "-Werror"]
HOST_FLAGS = [*WARNINGS, "-D__HIP_PLATFORM_AMD__", "-isystem", SDK / "rocm" / "include", "-I", "out"]
DEVICE_FLAGS = ["-std=c++17", "-I", "out", "--offload-arch=gfx90a", "--offload-device-only"]


class VectorTypesTest(ScratchTest):
    def test_libraries_textures_and_surfaces_take_them(self):
        self.hipshift(INPUTS / "vector-border", "-o", "out", "--arch", "gfx90a")
        for compiler in (HIPCXX, OLDER_HIPCXX):
            with self.subTest(compiler):
                self.execute(compiler, *DEVICE_FLAGS, "-fsyntax-only", "out/libraries.hip")
                code = self.execute(compiler, *DEVICE_FLAGS, "-O2", "-S", "-o", "-", "out/images.hip").stdout
                self.assertEqual(code.count("image_store"), 10)

    def test_pytorch_compiles_beside_them(self):
        self.write("src/op.cu", """
            #include <torch/extension.h>
            #include <ATen/cuda/CUDAContext.h>
            #include <ATen/cuda/Atomic.cuh>
            #include <cuda_bf16.h>
            static_assert(std::is_aggregate_v<float4>);
            __device__ at::BFloat16 convert(half value) { return static_cast<__nv_bfloat16>(value); }
            __global__ void clear(float4* data) { data[threadIdx.x] = {0}; }
            void launch(torch::Tensor data) {
              clear<<<dim3(1), 32, 0, at::cuda::getCurrentCUDAStream()>>>(static_cast<float4*>(data.data_ptr()));
            }
            """)
        # The oldest, since it is built as C++17, where ROCm's `float2(x, y)` is no aggregate's initialiser.
        version, flags = next(iter(torch_flag_files().items()))
        self.hipshift("src", "-o", "out", "--torch", version)
        self.execute(HIPCXX, *DEVICE_FLAGS, f"@{flags}", "-fsyntax-only", "out/op.hip")

    def test_cuda_hip_cpp_and_c_units_share_them(self):
        self.hipshift(INPUTS / "vector-port", "-o", "out")
        self.execute("g++", *HOST_FLAGS, "-std=c++11", "-O2", "-c", "out/main.cpp")
        self.execute("gcc", *HOST_FLAGS, "-c", "out/plain.c")
        self.execute(SIM_CXX, "--offload-arch=gfx942", "-I", "out", *WARNINGS, "out/kernel.hip", "out/ported.hip",
                     "main.o", "plain.o", "-o", "program")
        self.assertEqual(self.execute("./program").stdout.splitlines(), ["6 7 4 3", "5 7 2 11", "64 32 8"])

    def test_a_unit_that_reads_hip_first_is_told(self):
        self.hipshift(INPUTS / "vector-port", "-o", "out")
        self.write("late.cpp", '#include <hip/hip_runtime_api.h>\n#include "shapes.h"\n')
        self.assertIn("Include <hipshift/vector_types.h> before",
                      self.execute("g++", *HOST_FLAGS, "-fsyntax-only", "late.cpp", status=1).stderr)

    def test_a_host_file_builds_without_rocm_where_it_built_without_cuda(self):
        self.write("src/a.cpp", """
            #ifdef WITH_GPU
            #include <cuda_runtime.h>
            float4 colour{1};
            #endif
            int main() {}
            """)
        self.hipshift("src", "-o", "out")
        self.execute("g++", "-I", "out", "-fsyntax-only", "out/a.cpp")

    def test_copies_keep_their_width_and_their_order(self):
        self.write("src/a.cu", """
            __global__ void copy(float4* to, const float4* from) { to[threadIdx.x] = from[threadIdx.x]; }
            __global__ void stage(short* values, int4* same, short* out) {
              values[0] = 12345;
              *same = {};
              *out = values[0];
            }
            """)
        self.hipshift("src", "-o", "out")
        code = self.execute(HIPCXX, *DEVICE_FLAGS, "-O2", "-S", "-o", "-", "out/a.hip").stdout
        self.assertEqual(code.count("global_load_dwordx4"), 1)
        self.assertEqual(code.count("global_store_dwordx4"), 2)
        self.assertIn("global_load_ushort", code)
