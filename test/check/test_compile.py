"""`check --compile`, with the real compilers."""

import json

from checked import CLEAN, CheckTest
from support import OLDER_SDK, torch_flag_files


class Compile(CheckTest):
    def test_errors_of_every_pass_stand_at_the_sources_lines(self):
        self.write("src/lib/include/own/twice.cuh", """
            #pragma once
            template <class T> void twice(T* p) { cudaFree(p); absent(p); }
            """)
        self.write("src/passes.cu", """
            #include <own/twice.cuh>
            void both(int* p) { twice(p); }
            #ifndef __CUDA_ARCH__
            int onHost = onlyOnHost;
            #endif
            void steer() { cudaGraphSetConditional(0, 1); }
            """)
        self.write("src/large.cu", """
            // Only code generation finds this.
            template <int Count> __global__ void large(int* out) {
              __shared__ volatile int tile[Count * sizeof(long)];
              tile[out[0]] = 1;
              out[1] = tile[out[2]];
            }
            template __global__ void large<4096>(int*);
            """)
        self.write("src/host.cpp", """
            #include <cuda_runtime_api.h>
            #include <vector>
            struct A { A(cudaStream_t); };
            std::vector<A> many(3);
            """)
        self.write("src/plain.c", "#ifndef USE_ROCM\n#error the port is off\n#endif\nint class = GIVEN;\n")
        report = self.report("--compile", "-D", "GIVEN=1", status=1)
        found = {f"{each['file']}:{each['line']} {each['code']}": each for each in report["findings"]}
        self.assertEqual(list(found), ["host.cpp:4 compile-error", "large.cu:2 compile-error",
                                       "lib/include/own/twice.cuh:2 compile-error", "passes.cu:4 compile-error",
                                       "passes.cu:6 unmapped-name"])
        in_header = found["lib/include/own/twice.cuh:2 compile-error"]
        self.assertEqual(in_header["column"], in_header["sourceLine"].index("absent") + 1)
        self.assertRegex(in_header["message"], r"'absent' \(gfx942, host\)$")
        self.assertRegex(found["passes.cu:4 compile-error"]["message"], r"\(host\)$")
        self.assertEqual([file["source"] for file in report["files"] if file["ready"]], ["plain.c"])

    def test_errors_after_added_lines_stand_at_the_sources_lines(self):
        self.write("src/marked.cu", """
            #ifdef FAST
            #include <math_constants.h>
            #endif
            int first = absent;
            #ifndef CUDART_PI
            int second = absent;
            #endif
            """)
        self.assertEqual(self.findings("--compile", status=1),
                         ["marked.cu:4 compile-error", "marked.cu:6 compile-error"])

    def test_a_kernel_that_became_empty_is_told_from_one_that_always_was(self):
        self.write("src/a.cu", """
            #if __CUDA_ARCH__ >= 900
            #define STORE(p) *p = 1
            #else
            #define STORE(p)
            #endif
            __global__ void emptied(int* out) { STORE(out); }
            __global__ void idle() {}
            template <bool Works> __global__ void sometimes(int* out) { STORE(out); if (Works) *out = 2; }
            template __global__ void sometimes<true>(int*);
            template __global__ void sometimes<false>(int*);
            """)
        self.assertEqual(self.findings("--compile", "--arch", "gfx1100", status=1), ["a.cu:6 empty-kernel"])

    def test_the_cache_follows_every_file_that_was_read(self):
        def compile_with(status):
            summary = self.report("--compile", status=status)["summary"]
            return summary["compilations"], summary["cachedCompilations"]

        self.write("src/a b.cpp", '#define TABLE "table.def"\n#include TABLE\n')
        self.write("src/table.def", "int entry;\n")
        self.write("src/other.cpp", "int other;\n")
        self.assertEqual(compile_with(0), (2, 0))
        self.assertEqual(compile_with(0), (2, 2))
        self.write("src/table.def", "int entry = absent;\n")
        self.assertEqual(compile_with(1), (2, 1))
        self.assertEqual(self.findings("--compile", status=1), ["table.def:1 compile-error"])
        self.assertEqual(len(list((self.folder / "src").iterdir())), 3)

    def test_pytorchs_headers_are_found(self):
        self.write("src/a.cpp", "#include <c10/macros/Macros.h>\n#include <torch/version.h>\n"
                                "static_assert(USE_ROCM && TORCH_VERSION_MINOR == MINOR);\n")
        for version in torch_flag_files():
            self.check("--compile", "--torch", version, "-DMINOR=" + version.split(".")[1], status=0)
        self.assertIn("PyTorch 1.2", self.check("--compile", "--torch", "1.2", status=2).stderr)

    def test_an_installed_pytorch_serves_only_if_it_is_for_rocm(self):
        self.write("packages/torch/version.py", "__version__ = '2.3.1'\n")
        self.write("packages/torch/include/c10/installed.h", "static_assert(USE_ROCM);\n")
        self.write("src/a.cpp", "#include <c10/installed.h>\n")
        self.environment.update(PYTHONPATH=str(self.folder / "packages"))
        self.assertEqual(self.findings("--compile", status=1), ["a.cpp:1 compile-error"])
        self.write("packages/torch/lib/libc10_hip.so", "")
        self.assertEqual(self.report("--compile", status=0)["torch"], "2.3")

    def test_the_tree_cannot_pass_flags_to_a_compiler(self):
        for name in ("flags", "a.hip"):
            self.write(name, "X -load ./plugin.so\n")
        self.write("src/@a.cu", CLEAN)
        self.assertEqual(self.findings("--compile", status=0), [])
        for define in ("@flags", "", "A\n-fplugin=x"):
            self.write("src/hipshift.json", json.dumps({"define": [define, "-fplugin=plugin.so"]}))
            self.assertIn(f'definition "{define[:1]}', self.check("--compile", status=2).stderr)

    def test_a_fault_of_the_toolchain_is_not_blamed_on_the_source(self):
        self.write("src/a.cu", CLEAN)
        self.write("src/b.cpp", "int other;\n")
        for flags, reason in [(["--hip-compiler", "clang++-19"], "cannot compile even a minimal program"),
                              (["--hip-compiler", "absent"], "cannot run absent"),
                              (["--arch", "gfx999"], "gfx999"),
                              (["-std", "c++99"], "c++99")]:
            with self.subTest(flags):
                result = self.check("--compile", *flags, status=2)
                self.assertIn(reason, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_each_rocm_is_paired_with_a_compiler_and_named(self):
        self.write("src/a.cu", "static_assert(HIP_VERSION_MAJOR == 6 && __clang_major__ == 19);\n")
        self.assertEqual(self.findings("--compile", "--rocm-path", OLDER_SDK / "rocm", status=0), [])
        self.environment.update(ROCM_PATH=str(OLDER_SDK / "rocm"))
        for flags, said in [([], f"6.4 (installed in {OLDER_SDK}/rocm)"), (["--rocm-version=7.1"], "7.1 (as asked)")]:
            self.assertIn(f"For ROCm {said}.", self.hipshift("src", "-o", "out", *flags, env=self.environment).stderr)

    def test_only_compiling_needs_a_toolchain(self):
        self.write("src/a.cu", CLEAN)
        self.environment.update(PATH="", ROCM_PATH=str(self.folder))
        self.check(status=0)
        self.assertIn("ROCM_PATH", self.check("--compile", status=2).stderr)
