"""Calls whose HIP signature or meaning differs: translated, then compiled or run on the simulator."""

import re
from pathlib import Path

from support import HIPCXX, OLDER_SDK, SDK, SIM_CXX, ScratchTest, torch_flag_files

INPUTS = Path(__file__).parent / "inputs"


class TranslatedCalls(ScratchTest):
    def translate(self, name, *options):
        for file in name, "check.h":
            self.write(f"src/{file}", (INPUTS / file).read_bytes())
        self.hipshift("src", "-o", "out", *options)

    def run_program(self, name):
        self.translate(name)
        self.execute(SIM_CXX, "-Iout", "--offload-arch=gfx942", f"out/{Path(name).stem}.hip", "-o", "program")
        return self.execute("./program").stdout

    def test_runtime(self):
        self.assertEqual(self.run_program("runtime_calls.cu"), "done\n")

    def test_driver(self):
        self.assertEqual(self.run_program("driver_calls.cu"), "done\n")

    def test_batch_copy_needs_the_newer_rocm(self):
        self.translate("batch_copy.cu", "--rocm-version", "7.2")
        self.execute(SIM_CXX, "-Iout", "--offload-arch=gfx942", "out/batch_copy.hip", "-o", "program")
        self.assertEqual(self.execute("./program").stdout, "1: 6 4 5\n")
        result = self.hipshift("src", "-o", "out", "--rocm-version", "6.4", status=1)
        self.assertIn("cudaMemcpyBatchAsync needs ROCm 7.2", result.stdout + result.stderr)

    def run_on_model(self, name, model):
        """No ROCm library runs without a GPU, so a small model of one stands in for it."""
        self.translate(name)
        unit = self.write("unit.hip", f'#include "out/{name}"\n#include "{INPUTS / model}"\n')
        self.execute(SIM_CXX, "-Iout", "--offload-arch=gfx942", unit, "-o", "program")
        self.execute("g++", "-std=c++14", "-Wall", "-Werror", "-Wno-unused-result", "-D__HIP_PLATFORM_AMD__", "-Iout",
                     "-isystem", OLDER_SDK / "rocm/include", "-fsyntax-only", f"out/{name}")
        return self.execute("./program")

    def test_products_of_cublaslt_are_restated_for_hipblaslt(self):
        result = self.run_on_model("blaslt.cpp", "hipblaslt_model.h")
        self.assertEqual(result.stdout, (INPUTS / "blaslt.txt").read_text())
        self.assertIn("cannot compute a vector for the rows of a row-major D", result.stderr)

    def test_scalars_and_tensors_of_cudnn_are_restated_or_refused(self):
        result = self.run_on_model("dnn.cpp", "miopen_model.h")
        self.assertEqual(result.stdout, "done\n")
        self.assertEqual(result.stderr.count("a call was refused"), 4)

    def test_members_reach_a_library_that_the_translation_does_not_see(self):
        self.translate("unseen_members.cpp")
        library = self.write("library/unseen_library.h", (INPUTS / "unseen_library.h").read_bytes()).parent
        for compiler in ["g++", "-std=c++14"], ["clang++-22", "-std=c++20"]:
            self.execute(*compiler, "-D__HIP_PLATFORM_AMD__", "-Iout", "-isystem", library, "-isystem",
                         SDK / "rocm/include", "out/unseen_members.cpp", "-o", "program")
            self.assertEqual(self.execute("./program").stdout, "10000 99 3 7\n")

    def test_device_generators_draw_the_numbers_of_curand(self):
        self.assertEqual(self.run_program("random.cu"), (INPUTS / "random.txt").read_text())

    def test_libraries_compile(self):
        self.translate("library_calls.cu", "--arch", "gfx90a")
        self.execute(HIPCXX, "-std=c++17", "-Iout", "--offload-arch=gfx90a", "-fsyntax-only", "out/library_calls.hip")

    def test_host_compilers_accept_the_output(self):
        self.translate("host.c")
        for compiler in ["gcc", "-std=c11"], ["g++", "-std=c++14", "-x", "c++"]:
            with self.subTest(compiler[0]):
                self.execute(*compiler, "-Wall", "-Werror", "-Wno-unused-result", "-D__HIP_PLATFORM_AMD__", "-Iout",
                             "-isystem",
                             SDK / "rocm/include", "-fsyntax-only", "out/host.c")

    def test_both_conventions_of_pytorch_compile(self):
        self.assertGreaterEqual(len(torch_flag_files()), 2)
        for version, flags in torch_flag_files().items():
            with self.subTest(version):
                self.translate("pytorch.cpp", "--torch", version)
                self.execute(HIPCXX, f"@{flags}", "-Iout", "-fsyntax-only", "out/pytorch.cpp")

    def test_what_cannot_work_gets_its_finding(self):
        self.write("src/a.cu", """
            #include <cutlass/cutlass.h>
            void bind(textureReference* t, float* data) { cudaBindTexture(0, t, data, 0, 4); }
            void launch(cudaLaunchAttribute* a) { a->id = cudaLaunchAttributeClusterDimension; }
            void seed(curandGenerator_t* g) { curandCreateGenerator(g, CURAND_RNG_PSEUDO_DEFAULT); }
            """)
        for arch, has_textures in ("gfx942", False), ("gfx90a", True):
            result = self.hipshift("src", "-o", "out", "--arch", arch, status=1)
            report = result.stdout + result.stderr
            for line, code in (1, "nvidia-library"), (3, "cluster"), (4, "behaviour-differs"):
                self.assertRegex(report, rf"a.cu:{line}:\d+.*{code}")
            (self.assertNotRegex if has_textures else self.assertRegex)(report, r"a.cu:2:\d+.*texture")

    def test_a_type_that_only_some_gpus_compute_with_is_an_error_for_the_others(self):
        self.write("src/a.cpp", "#include <cublasLt.h>\ncudaDataType type = CUDA_R_8F_E4M3;\n")
        self.hipshift("src", "-o", "out", "--arch", "gfx950")
        result = self.hipshift("src", "-o", "out", "--arch", "gfx942", status=1)
        self.assertIn("another exponent bias", result.stdout + result.stderr)

    def test_fields_that_hip_lacks_or_orders_otherwise_get_an_error(self):
        source = self.write("src/a.cu", """
            void fill(size_t n, cudaFuncAttributes other) {
              cudaFuncAttributes a = {n, 0, 7};  // error
              cudaFuncAttributes b = {0}, c{n, 0, 7};  // error
              cudaFuncAttributes list[2] = {{}, {n, 0, 7}};  // error
              a = cudaFuncAttributes{n, 0, 7};  // error
              cudaFuncAttributes named = {.numRegs = 1}, zeros = {0, 0}, copy{other}, copies[2] = {a, b};
            }
            int numa(const cudaDeviceProp& device) { return device.hostNumaId; }  // error
            int mps(cudaDeviceProp* device) { return device[1].mpsEnabled + device->major; }  // error
            struct Mine { int hostNumaId; };
            int mine(Mine device) { return device.hostNumaId; }
            void local() {
              cudaResourceDesc first, second;
              second.flags = 0;  // error
            #ifndef __HIP_PLATFORM_AMD__
              first.flags = 0;
            #endif
            }
            """)
        result = self.hipshift("src", "-o", "out", status=1)
        found = re.findall(r"a\.cu:(\d+):\d+: error", result.stdout + result.stderr)
        marked = [number for number, line in enumerate(source.read_text().splitlines(), 1) if "// error" in line]
        self.assertEqual(sorted(map(int, found)), marked)
