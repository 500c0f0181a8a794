"""Calls whose HIP signature or meaning differs: translated, then compiled or run on the simulator."""

from pathlib import Path

from support import HIPCXX, SDK, SIM_CXX, ScratchTest, torch_flag_files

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
            __global__ void sample(cudaTextureObject_t t, float* out) { *out = tex2D<float>(t, 0, 0); }
            void launch(cudaLaunchAttribute* a) { a->id = cudaLaunchAttributeClusterDimension; }
            void seed(curandGenerator_t* g) { curandCreateGenerator(g, CURAND_RNG_PSEUDO_DEFAULT); }
            """)
        for arch, has_textures in ("gfx942", False), ("gfx90a", True):
            result = self.hipshift("src", "-o", "out", "--arch", arch, status=1)
            report = result.stdout + result.stderr
            for line, code in (1, "nvidia-library"), (3, "cluster"), (4, "behaviour-differs"):
                self.assertRegex(report, rf"a.cu:{line}:\d+.*{code}")
            (self.assertNotRegex if has_textures else self.assertRegex)(report, r"a.cu:2:\d+.*texture")
