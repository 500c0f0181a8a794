"""The ways in which build systems and scripts call nvcc. What is expected is what nvcc 13.0 does."""

from support import ScratchTest

KERNEL = """#include "value.h"
    #include <cstdio>
    __global__ void store(int* out) { *out = kValue + warpSize; }
    int main() {
      int* out;
      cudaMallocManaged(&out, sizeof *out);
      store<<<1, 1>>>(out);
      cudaDeviceSynchronize();
      std::printf("%d", *out);
    }"""


class CallerTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("a.cu", KERNEL)
        self.write("value.h", "constexpr int kValue = 1;")

    def shell(self, script, status=0):
        return self.hipshift("exec", "--simulate", "--", "sh", "-c", script, status=status)

    def test_dependencies_alone(self):
        self.write("b.cu", '#ifdef __CUDA_ARCH__\n#include "value.h"\n#endif')
        for script in "nvcc -M b.cu", "nvcc -MM b.cu -o b.d && cat b.d", "nvcc -MD -c b.cu && cat b.d":
            self.assertRegex(self.shell(script).stdout, r"^b.o: b.cu \\\s+value.h", script)

    def test_every_way_to_name_a_folder(self):
        (self.folder / "value.h").unlink()
        self.write("lib/value.h", "#include <cuda_runtime.h>\n#define kValue (warpSize - 32)")
        for script in "CPATH=lib nvcc", "nvcc -Xcompiler -Ilib", "nvcc -Xcompiler -idirafter,lib":
            self.assertEqual(self.shell(f"{script} a.cu -run").stdout, "32", script)

    def test_files_keep_the_names_that_the_build_gave_them(self):
        self.write("src/main.cu", '#include <cstdio>\n#include "b.h"\nint main() { printf("%s %s", __FILE__, kName); }')
        self.write("include/b.h", "const char* kName = __FILE__;")
        self.assertEqual(self.shell("nvcc -Iinclude src/main.cu -run").stdout, "src/main.cu include/b.h")
        script = 'nvcc -Xcompiler "-ffile-prefix-map=$PWD=/X" "-I$PWD/include" "$PWD/src/main.cu" -run'
        self.assertEqual(self.shell(script).stdout, "/X/src/main.cu /X/include/b.h")

    def test_a_host_compilers_dependencies(self):
        self.write("b.cpp", '#include "value.h"\n#include <cuda.h>\n#ifdef LATER\n#include "made.h"\n#endif')
        for compiler in "g++", '/usr/bin/g++ -I"$CUDA_HOME/include"':
            for script in "-Wp,-MMD,b.d -c b.cpp && cat b.d", "-MM b.cpp", "-MM -MG -DLATER b.cpp":
                rules = self.shell(f"{compiler} {script}").stdout
                self.assertRegex(rules, r"^b.o: b.cpp \\\s+value.h[^:]*$")
                self.assertEqual("made.h" in rules, "-MG" in script)

    def test_gccs_bytecode_is_linked(self):
        self.write("b.cpp", "#include <cuda_runtime.h>\nint main() { return cudaFree(nullptr); }")
        self.shell("nvcc -Xcompiler -flto b.cpp -run")

    def test_the_older_find_module(self):
        self.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.10)
            project(old CXX)
            set(CMAKE_CXX_FLAGS "-Wall -Werror -Wno-maybe-uninitialized -fno-gnu-unique -fcf-protection -flto")
            find_package(CUDA REQUIRED)
            cuda_add_executable(a a.cu)""")
        self.assertTrue(self.shell("cmake -B build && cmake --build build && build/a").stdout.endswith("33"))
        self.write("value.h", "constexpr int kValue = 2;")
        self.assertTrue(self.shell("cmake --build build && build/a").stdout.endswith("34"))

    def test_unity_builds_and_precompiled_or_forced_headers(self):
        self.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.18)
            project(hosts CXX)
            find_package(CUDAToolkit REQUIRED)
            link_libraries(CUDA::cudart)
            add_executable(unity includes.cpp)
            set_target_properties(unity PROPERTIES UNITY_BUILD ON)
            add_executable(precompiled bare.cpp)
            target_precompile_headers(precompiled PRIVATE <cuda_runtime.h>)
            add_executable(forced bare.cpp)
            target_compile_options(forced PRIVATE -include cuda_runtime.h)""")
        main = "int main() { cudaDeviceProp device; cudaGetDeviceProperties(&device, 0); return device.warpSize - 32; }"
        self.write("bare.cpp", main)
        self.write("includes.cpp", "#include <cuda_runtime.h>\n" + main)
        for name in "g++", "clang++-22":
            self.shell(f"CXX={name} cmake -B {name} -G Ninja && ninja -C {name}")
            for program in "unity", "precompiled", "forced":
                self.execute(self.folder / name / program)

    def test_the_hosts_flags_go_through_a_shell(self):
        self.write("main.cpp", "#include <cstdio>\nint main() { printf(WORDS, __CUDACC_VER_MAJOR__, FIRST, LAST); }")
        self.write("options", r"""-Xcompiler "-DWORDS='\\\"%d %d %d\\\"'" -Xcompiler "-Wl\\,-rpath\\,'$ORIGIN/lib'" """)
        script = "NVCC_PREPEND_FLAGS=-DFIRST=1 NVCC_APPEND_FLAGS='-DLAST=2 -o a' nvcc -optf options main.cpp && ./a"
        self.assertEqual(self.shell(script).stdout, "12 1 2")
        self.assertRegex(self.execute("readelf", "-d", "a").stdout, r"[\[:]\$ORIGIN/lib[\]:]")

    def test_questions(self):
        self.assertEqual(self.shell("nvcc --list-gpu-arch").stdout.split()[-2:], ["compute_75", "compute_80"])
        self.assertIn("--extended-lambda\n", self.shell("nvcc --help").stdout)
        self.assertIn("#$ TOP=", self.shell("nvcc --dryrun -c a.cu && test ! -e a.o").stderr)
        self.assertIn("sm_999", self.shell("nvcc -arch=sm_999 -c a.cu", status=1).stderr)

    def test_probes_without_a_file(self):
        self.shell("nvcc -x cu -c /dev/null -o /dev/null")
        for compiler in "nvcc -x cu", "gcc -x c":
            script = f"printf '#include <cuda.h>\\nversion CUDA_VERSION' | {compiler} -E -"
            self.assertIn("version 12000", self.shell(script).stdout, compiler)

    def test_standard_input_is_left_to_the_script(self):
        self.write("plain.c", "int one;")
        script = """printf 'a\\nb' | { /usr/bin/gcc -pipe -DT='x - y' -c plain.c && gcc -S plain.c -o - >&2 && cat; }"""
        self.assertEqual(self.shell(script).stdout, "a\nb")

    def test_a_probe_links_but_does_not_run(self):
        for name, status in ("cudaMalloc", 0), ("cudaNoSuchCall", 1):
            self.write("probe.c", f"char {name}();\nint main() {{ return {name}(); }}")
            self.shell(f"gcc probe.c -lcudart -o {name}", status=status)
        self.assertIn("not translated", self.execute("./cudaMalloc", status=1).stderr)
