"""hipshift_translate_target, from each way of getting hipshift."""

import json
import re
import shutil

import support
from projects import EXPECTED, ProjectTest

NOTHING = (set(), set())


class RebuildTest(ProjectTest):
    def check_rebuild_rules(self, after_new_flags):
        listing = sorted(self.source.rglob("*"))
        self.assertEqual(self.build(), ({"kernels", "app"}, {"sum.cu", "made.cu", "main.cpp"}))
        self.assertEqual(self.program_output(), EXPECTED)
        self.assertEqual(sorted(self.source.rglob("*")), listing)
        self.assertEqual(self.build(), NOTHING)

        self.execute("cmake", self.binary)
        self.assertEqual(self.build(), NOTHING)

        (self.source / "include/shapes/api.h").touch()
        self.assertEqual(self.build(), ({"kernels", "app"}, set()))

        self.edit("src/deep/scale.cuh", "1000", "2000")
        self.assertEqual(self.build(), ({"kernels"}, {"sum.cu"}))
        self.assertEqual(self.program_output(), EXPECTED.replace("32", "64"))
        self.assertEqual(self.build(), NOTHING)

        (self.source / "src/extra.cu").write_text('#include "late.cuh"\n')
        self.execute("cmake", "--build", self.binary, status=None)
        (self.source / "src/late.cuh").write_text("cudaError_t late() { return cudaSuccess; }\n")
        self.assertEqual(self.build(), ({"kernels"}, {"extra.cu"} | after_new_flags))

        (self.source / "src/late.cuh").unlink()
        (self.source / "src/extra.cu").write_text("\nvoid f() { cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0); }\n")
        for _ in range(2):
            failed = self.execute("cmake", "--build", self.binary, status=None)
            self.assertNotEqual(failed.returncode, 0)
            self.assertIn(f"{self.source}/src/extra.cu:2:12: error: ", failed.stdout + failed.stderr)

        (self.source / "src/extra.cu").unlink()
        self.assertEqual(self.build(), ({"kernels"}, after_new_flags))
        self.assertEqual(self.build(), NOTHING)

    def test_ninja_with_an_installed_package_that_was_moved(self):
        self.execute("cmake", "--install", support.BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        self.copy_project("find_package(hipshift 0.1 REQUIRED)")
        self.configure(f"-DCMAKE_PREFIX_PATH={prefix}", "-DHIPSHIFT_SIMULATE=ON")
        self.assertNotIn(f"{support.BUILD}/", (self.binary / "build.ninja").read_text())
        self.assertNotIn(f"{support.ROOT}/", (self.binary / "build.ninja").read_text())
        self.check_rebuild_rules(after_new_flags=set())

    def test_make_with_a_git_url(self):
        origin = self.folder / "origin"
        shutil.copytree(support.ROOT / "tool", origin / "tool")
        shutil.copy(support.ROOT / "CMakeLists.txt", origin)
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in (["init", "-b", "main"], ["add", "."], ["commit", "--no-verify", "-m", "hipshift"]):
            self.execute(*git, *command)
        self.copy_project(f"""include(FetchContent)
            FetchContent_Declare(hipshift GIT_REPOSITORY "file://{origin}" GIT_TAG main)
            FetchContent_MakeAvailable(hipshift)""")
        self.configure(f"-DHIPSHIFT_EXECUTABLE={support.HIPSHIFT}", "-DHIPSHIFT_SIMULATE=ON",
                       generator="Unix Makefiles")
        # Make keeps the flags of all of a target's sources in one file, which a new source changes.
        self.check_rebuild_rules(after_new_flags={"sum.cu", "made.cu"})


class SubdirectoryTest(ProjectTest):
    def test_builds_the_command_and_leaks_nothing(self):
        # In place of a second cold build, the compiler launcher takes each object from the first.
        launcher = self.write("reuse", f"""
            #!/bin/sh
            while [ $# -gt 0 ]; do
              case $1 in -o) cp "{support.BUILD}/$2" "$2" || exit ;; -MF) echo "object:" >"$2" ;; esac
              shift
            done
            """)
        launcher.chmod(0o755)
        cache = (support.BUILD / "CMakeCache.txt").read_text()
        same = re.findall(r"^(?:CMAKE_CXX_COMPILER|CMAKE_EXE_LINKER_FLAGS|HIPSHIFT_SANITIZE):.*", cache, re.MULTILINE)
        options = ";".join([f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}", *(f"-D{setting}" for setting in same)])
        self.copy_project(f'enable_testing()\nadd_subdirectory("{support.ROOT}" hipshift)')
        self.configure("-DCMAKE_CXX_COMPILER=g++", "-DHIPSHIFT_SIMULATE=ON", f"-DHIPSHIFT_BUILD_OPTIONS={options}")
        leaked = "LLVM_DIR|fmt_DIR|CPACK_BINARY|HIPSHIFT_TESTS"
        self.assertNotRegex((self.binary / "CMakeCache.txt").read_text(), leaked)
        self.assertIn("Total Tests: 0", self.execute("ctest", "--test-dir", self.binary, "-N").stdout)
        self.build()
        self.assertEqual(self.program_output(), EXPECTED)
        self.assertIn("no work to do", self.execute("cmake", "--build", self.binary).stdout)


class RealCompilerTest(ProjectTest):
    def configure_real(self, *flags, **options):
        return self.configure(f"-DCMAKE_PREFIX_PATH={support.BUILD}", "-DCMAKE_HIP_ARCHITECTURES=gfx942;gfx1100",
                              *flags, **options)

    def test_handwritten_example(self):
        self.source = support.ROOT / "examples" / "handwritten"
        self.configure_real("-DWITH_HIP=ON", "-DCMAKE_HIP_FLAGS=-Werror")
        self.build()
        symbols = self.execute("nm", "--demangle", self.binary / "libexperts.a").stdout
        for symbol in ("T groupedGemm(", "T runExperts(", "U hipblasSgemm"):
            self.assertIn(symbol, symbols)
        self.assertNotIn("keepInL2", symbols)
        self.assertIn(b"amdhsa--gfx1100", (self.binary / "libexperts.a").read_bytes())

    def test_handwritten_parts_and_device_linking(self):
        self.write(self.source / "CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.25)
            project(parts LANGUAGES C CXX)
            find_package(hipshift REQUIRED)
            add_executable(app main.cpp plain.c caller.cu callee.cu wide.cu nvidia.cu hopper.cu old.cpp older.cpp)
            set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
            target_link_libraries(app cudart_static)
            hipshift_translate_target(app EXCLUDE "nvidia*" REPLACE old.cpp=new.hip
                                      ONLY_FOR wide.cu=gfx942 hopper.cu=gfx90a)
            """)
        files = {
            "main.cpp": 'extern "C" int plain();\nint chosen();\nint main() { return plain() + chosen(); }',
            "plain.c": '#include "nvidia.h"\n#include <cuda_runtime.h>\nint plain() { return cudaSuccess + KEPT; }',
            "nvidia.h": "#define KEPT 0",
            "caller.cu": "__device__ int callee();\n__global__ void caller(int* x) { *x = callee(); }",
            "callee.cu": "__device__ int callee() { return 1; }",
            "wide.cu": "#ifdef __gfx1100__\n#error\n#endif\n__global__ void wide() {}",
            "nvidia.cu": "#error", "hopper.cu": "#error", "old.cpp": "#error",
            "new.hip": "#include <hip/hip_runtime.h>\n__global__ void byHand() {}\nint chosen() { return 0; }",
            "hipshift.json": '// A comment.\n{"replace": {"older.cpp": /* by hand */ "newer.hip"}}',
            "older.cpp": "#error", "newer.hip": "#include <hip/hip_runtime.h>\n__global__ void fromSettings() {}",
        }
        for name, text in files.items():
            self.write(self.source / name, text + "\n")
        self.configure_real("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.build()
        symbols = self.execute("nm", "--demangle", self.binary / "app").stdout
        self.assertIn("wide()", symbols)
        self.assertIn("byHand()", symbols)
        self.assertIn("fromSettings()", symbols)
        commands = json.loads((self.binary / "compile_commands.json").read_text())
        self.assertNotIn("-x hip", next(each["command"] for each in commands if "main.cpp" in each["file"]))

        self.edit("CMakeLists.txt", "(app EXCLUDE", "(app SIMULATED EXCLUDE")
        self.assertIn("SIMULATED is neither a target nor a keyword", self.configure_real(status=1).stderr)
