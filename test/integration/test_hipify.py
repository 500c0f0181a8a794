"""The command lines of hipify-perl, hipify-clang and hipify_torch."""

import json
import os
from unittest import mock

import support

HIPIFY = support.ROOT / "tool" / "hipify"
PERL, CLANG, CLI = (HIPIFY / name for name in ("hipify-perl", "hipify-clang", "hipify_cli.py"))

HEADER = """
    #pragma once
    __device__ inline int lanes() { return __popc(__ballot_sync(~0u, true)); }
    """
PROGRAM = """
    #include <cstdio>
    #include <cuda_fp16.h>
    #include "lanes.cuh"
    __global__ void show() {
      const int count = __shfl_sync(~0u, lanes(), 0);
      if (threadIdx.x == 0) printf("%d %d\\n", count, __LINE__);
    }
    int main() { show<<<1, 64>>>(); return cudaDeviceSynchronize(); }
    """
UNMAPPED = "void f() { cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0); }\n"


class LegacyTest(support.ScratchTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, HIPSHIFT_EXECUTABLE=str(support.HIPSHIFT)))

    def assert_runs(self, source, *flags):
        self.execute(support.SIM_CXX, "-w", "-x", "hip", source, *flags, "-o", "program")
        self.assertEqual(self.execute("./program").stdout, "32 6\n")

    def assert_refused(self, *command, naming):
        self.assertIn(naming, self.execute(*command, status=2).stderr)


class PerlTest(LegacyTest):
    def test_standard_output_needs_no_other_file(self):
        for name, text in (("a.cu", PROGRAM), ("lanes.cuh", HEADER)):
            self.write(name, text)
        for name in ("a.cu", "lanes.cuh"):
            self.write(f"out/{name}", self.execute(PERL, "-quiet-warnings", name).stdout.encode())
        self.assert_runs("out/a.cu")

    def test_in_place_in_two_folders(self):
        original = self.write("src/a.cu", PROGRAM).read_text()
        self.write("include/lanes.cuh", HEADER)
        for _ in range(2):
            self.execute(PERL, "--inplace", "src/a.cu")
            self.assertEqual(self.read("src/a.cu.prehip"), original)
        self.execute(PERL, "include/lanes.cuh", "-inplace")
        self.assert_runs("src/a.cu", "-Iinclude")

    def test_flags(self):
        self.write("a.cu", '#include "b.cu"\nauto e = cudaSuccess;\n')
        self.write("b.cu", "")
        self.write("old/c.cu", UNMAPPED)
        self.execute(PERL, "-o=a.hip.cpp", "a.cu")
        self.assertIn('#include "b.cu"\nauto e = hipSuccess;\n', self.read("a.hip.cpp"))
        examined = self.execute(PERL, "-examine", "a.cu", "old/c.cu", status=1)
        self.assertEqual(examined.stdout, "")
        self.assertRegex(examined.stderr, r"c.cu:1:12: error(.|\n)*a.cu: \d+ edits, 0 errors")
        for flag in ("-exclude-dirs=old", "-exclude-files=x,old/c.cu",
                     "-whitelist=cudaGraphicsVDPAURegisterVideoSurface"):
            self.execute(PERL, flag, "-no-output", "a.cu", "old/c.cu")
        for flag in ("-roc", "--hip-kernel-execution-syntax", "-unheard-of"):
            self.assert_refused(PERL, flag, "a.cu", naming=flag)
        self.assert_refused(PERL, "-o", "a.cu", "a.cu", naming="is a source")


class ClangTest(LegacyTest):
    def test_names_and_places(self):
        original = self.write("src/a.cu", PROGRAM).read_text()
        self.write("include/lanes.cuh", HEADER)
        self.execute(CLANG, "include/lanes.cuh", "-inplace", "-no-backup")
        self.assertFalse((self.folder / "include/lanes.cuh.prehip").exists())
        self.execute(CLANG, "src/a.cu", "-Iinclude", "-D", "X=1", "--", "-x", "cuda", "-std=c++17", "-I", "include")
        self.assert_runs("src/a.cu.hip", "-Iinclude")
        self.execute(CLANG, "src/a.cu", "--o-dir=out", "-o-stats", "stats.txt")
        self.execute(CLANG, "src/a.cu", "--o-dir=out", "-o", "b.cpp")
        self.assertEqual(self.read("out/a.cu.hip"), self.read("out/b.cpp"))
        self.assertIn("0 errors", self.read("stats.txt"))
        self.assertEqual(self.read("src/a.cu"), original)
        self.assert_refused(CLANG, "src/a.cu", "--default-preprocessor", naming="--default-preprocessor")
        self.assert_refused(CLANG, "src/a.cu", "--", "-include", "x.h", naming="-include")


class TorchTest(LegacyTest):
    def setUp(self):
        super().setUp()
        self.write("my tree/cuda/show_cuda.cu", PROGRAM)
        self.write("my tree/include/lanes.cuh", HEADER)
        self.write("my tree/plain.cpp", "int plain;\n")
        self.write("my tree/check.cpp", "void f() { C10_CUDA_CHECK(cudaFree(0)); MY_CUDA_HOOK(); }\n")
        self.write("my tree/nvidia/video.cu", UNMAPPED)
        self.write("map.json", '{"custom_map": {"MY_CUDA_HOOK": "MY_HOOK", "cudaFree": "myFree"}}')

    def dump(self, top, name="hipify_output_dict_dump.txt"):
        folder = self.folder / top
        return {os.path.relpath(source, folder): (os.path.relpath(result["hipified_path"], folder), result["status"])
                for source, result in json.loads(self.read(name)).items()}

    def test_command_line(self):
        command = [CLI, "--project-directory", "my tree", "--header-include-dirs", "[include;other]",
                   "--custom-map-json", "map.json", "--v2"]
        self.execute(*command)
        self.assertEqual(self.dump("my tree"), {
            "cuda/show_cuda.cu": ("hip/show_hip.hip", "[ok]"), "include/lanes.cuh": ("include/lanes_hip.cuh", "[ok]"),
            "check.cpp": ("check_hip.cpp", "[ok]"), "plain.cpp": ("plain.cpp", "[skipped, no changes]"),
            "nvidia/video.cu": ("nvidia/video.hip", "[ok]")})
        self.assertIn("C10_CUDA_CHECK(myFree(0)); MY_HOOK();", self.read("my tree/check_hip.cpp"))
        self.assertIn("\n#error ", self.read("my tree/nvidia/video.hip"))
        self.assert_runs("my tree/hip/show_hip.hip", "-Imy tree/include")

        self.execute(*command)
        self.assertEqual(len(self.dump("my tree")), 5)
        self.assertEqual(self.dump("my tree")["check.cpp"], ("check_hip.cpp", "[skipped, already hipified]"))
        self.write("my tree/nvidia/video.hip", "// by hand\n")
        self.assert_refused(*command, naming="would overwrite")

    def test_config(self):
        config = {"project_directory": "my tree", "output_directory": "amd", "header_include_dirs": ["include"],
                  "extra_files": ["cuda/show_cuda.cu"], "hipify_extra_files_only": True}
        self.write("config.json", json.dumps(config))
        self.execute(CLI, "--config-json", "config.json", "--dump-dict-file", "dump.json")
        self.assertEqual(set(self.dump("amd", "dump.json")), {"cuda/show_cuda.cu", "include/lanes.cuh"})
        self.assertFalse((self.folder / "my tree/hip").exists())
        self.assert_refused(CLI, "--config-json", "config.json", "--ignores", "[a]", naming="--ignores")
        self.write("config.json", json.dumps({**config, "extensions": [".cu"]}))
        self.assert_refused(CLI, "--config-json", "config.json", naming='"extensions"')

    def test_cmake_functions(self):
        self.write("my tree/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.20)
            project(old NONE)
            list(APPEND CMAKE_MODULE_PATH "{HIPIFY}/cmake")
            include(Hipify)
            hipify(CUDA_SOURCE_DIR ${{PROJECT_SOURCE_DIR}} HEADER_INCLUDE_DIR include other IGNORES "*/nvidia/*" "*/x")
            get_hipified_list("cuda/show_cuda.cu;plain.cpp;nvidia/video.cu" sources)
            file(WRITE "${{CMAKE_BINARY_DIR}}/sources" "${{sources}}")
            """)
        self.execute("cmake", "-S", "my tree", "-B", "out")
        self.assertEqual(self.read("out/sources").replace(f"{self.folder}/my tree/", ""),
                         "hip/show_hip.hip;plain.cpp;nvidia/video.cu")
