"""Files as people really save them, settings, and bad input."""

import json
import os
import pty
import random
import re
import subprocess

from support import HIPCXX, HIPSHIFT, ROOT, SDK, SIM_CXX, ScratchTest

SOURCE = "#include <cuda_runtime.h>\n// {}\n#define F(p) \\\n  cudaFree(p)\nint x = cudaSuccess;\n"
OUTPUT = ("// hipshift: translated\n#line 1\n"
          "#include <hip/hip_runtime.h>\n// {}\n#define F(p) \\\n  hipFree(p)\nint x = hipSuccess;\n")


class Encodings(ScratchTest):
    def translated(self, content, status=0):
        self.write("src/a.cu", content)
        self.messages = self.hipshift("src", "-o", "out", status=status).stderr
        return (self.folder / "out/a.hip").read_bytes()

    def test_bytes_that_no_rule_touches_stay(self):
        forms = {
            "crlf": lambda text: text.format("").replace("\n", "\r\n").encode(),
            "mixed": lambda text: text.format("").replace("\n", "\r\n").replace(";\r\n", ";\n").encode(),
            "bom": lambda text: text.format("").encode("utf-8-sig"),
            "no final newline": lambda text: text.format("").rstrip().encode(),
            "latin-1": lambda text: text.format("Zeitmaß µs").encode("latin-1"),
            "gbk": lambda text: text.format("释放显存").encode("gbk"),
            "shift-jis": lambda text: text.format("表示する").encode("shift_jis"),
        }
        for name, form in forms.items():
            with self.subTest(name):
                self.assertEqual(self.translated(form(SOURCE)), form(OUTPUT))

    def test_utf16_becomes_utf8(self):
        for mark in ["\ufeff", ""]:
            for encoding in ["utf-16-le", "utf-16-be"]:
                self.assertEqual(self.translated((mark + SOURCE.format("µ")).encode(encoding)),
                                 OUTPUT.format("µ").encode())
                self.assertIn("[encoding]", self.messages)

    def test_a_comment_that_ends_in_a_backslash_byte_is_reported(self):
        self.translated(SOURCE.format("性能").encode("shift_jis"))
        self.assertIn("comment on line 2", self.messages)

    def test_random_comments_strings_and_spacing_stay(self):
        generator = random.Random(1)
        fillers = [b" ", b"\t", b"\r\n", b"\n", b"/* cudaFree \xe9 */", b"// cudaMalloc \xb5.\n", b' "cudaFree\\"" ',
                   b' R"x(cudaFree)")x" ', b" my_cudaFree ", b" 1'000 ", b" '\"' ", b";", b"\\\n "]
        names = [(b" cudaFree ", b" hipFree "), (b"(cudaSuccess)", b"(hipSuccess)")]
        expected = {}
        for index in range(200):
            parts = [generator.choice(names) if generator.random() < 0.2 else (generator.choice(fillers),) * 2
                     for _ in range(60)]
            self.write(f"src/{index}.h", b"".join(b"," + before for before, _ in parts))
            expected[index] = b"".join(b"," + after for _, after in parts)
        self.hipshift("src", "-o", "out")
        for index, text in expected.items():
            self.assertEqual((self.folder / f"out/{index}.h").read_bytes(), text)


class Trees(ScratchTest):
    def outputs(self, folder="out"):
        root = self.folder / folder
        return sorted(str(path.relative_to(root)) for path in root.rglob("[!.]*") if path.is_file())

    def test_odd_names(self):
        latin = os.fsdecode(b"ma\xdf")
        for name in ["A.CU", "mit Leerzeichen/ядро.cu", f"{latin}.cu"]:
            self.write(f"src/{name}", "int x = cudaSuccess;\n")
        for _ in range(2):
            self.hipshift("src", "-o", "out")
            self.assertEqual(self.outputs(), ["A.hip", f"{latin}.hip", "mit Leerzeichen/ядро.hip"])

    def test_generated_folders_and_loops_are_left_out(self):
        for name in ["a.cu", ".git/b.cu", "build/c.cu", "build/CMakeCache.txt", "sub/d.cu"]:
            self.write(f"src/{name}", "int x;\n")
        (self.folder / "src/sub/up").symlink_to("..")
        (self.folder / "src/self").symlink_to("self")
        (self.folder / "src/linked.cu").symlink_to("a.cu")
        for output in ["src/out", "src/out", "src/other"]:
            self.hipshift("src", "-o", output)
            self.assertEqual(self.outputs(output), ["a.hip", "linked.hip", "sub/d.hip"])

    def test_files_that_cannot_be_read_cost_only_themselves(self):
        self.write("src/good.cu", '#include "good.cu"\n')
        (self.folder / "src/gone.cu").symlink_to("nowhere")
        os.mkfifo(self.folder / "src/pipe.h")
        with open(self.folder / "src/huge.h", "wb") as huge:
            huge.truncate(33 << 20)
        codes = re.findall(r"\[([a-z-]+)\]$", self.hipshift("src", "-o", "out", status=1).stderr, re.MULTILINE)
        self.assertEqual(codes, ["unreadable-file", "limit-exceeded", "unreadable-file"])
        self.assertEqual(self.outputs(), ["good.hip"])

    def test_a_crash_in_clang_costs_only_the_parse(self):
        self.write("a.cu", "#pragma clang __debug crash\nvoid f() { int status = cudaSuccess; }\n")
        result = self.hipshift("a.cu")
        self.assertIn("int status = hipSuccess;", result.stdout)
        self.assertIn("[parse-failed]", result.stderr)

    def test_device_code_that_was_not_parsed_is_an_error(self):
        self.write("a.cu", "#pragma clang __debug crash\n__global__ void k(int* p) { *p = 1 << *p; }\n")
        self.assertRegex(self.hipshift("a.cu", status=1).stderr, r"error: .*\[parse-failed\]")

    def test_a_copy_of_an_unported_library_costs_no_parse(self):
        self.write("a.cpp", "#pragma clang __debug crash\nnamespace cute { int size; }\nint n = cute::size;\n")
        self.assertNotIn("[parse-failed]", self.hipshift("a.cpp").stderr)

    def test_a_macro_that_explodes_is_given_up(self):
        lines = [f"#define M{level}(x) M{level - 1}(x) M{level - 1}(x)\n" for level in range(1, 40)]
        self.write("a.cu", "#define M0(x) a##x\n" + "".join(lines) + "M39(b) int x = cudaSuccess;\n")
        result = self.hipshift("a.cu", status=1)
        self.assertIn("[limit-exceeded]", result.stderr)
        self.assertIn("hipSuccess", result.stdout)

    def test_a_file_that_nests_too_deeply_is_refused(self):
        forms = {"braces": ("namespace a {\n", "}\n"), "calls": ("cudaFree(\n", ")\n"), "ifs": ("#if A\n", "#endif\n")}
        for name, (opening, closing) in forms.items():
            self.write(f"src/{name}.cu", opening * 1000 + closing * 1000)
            self.write(f"src/deep_{name}.cu", opening * 100000 + closing * 100000)
        messages = self.hipshift("src", "-o", "out", status=1).stderr
        refused = re.findall(r"^src/(\S+):1:1: error: .* on line 1025 \[limit-exceeded\]$", messages, re.MULTILINE)
        self.assertEqual(refused, [f"deep_{name}.cu" for name in forms])
        self.assertEqual(self.outputs(), [f"{name}.hip" for name in forms])

    def test_a_finding_shows_its_place_its_line_and_a_next_step(self):
        self.write("src/a.cu", "void f() {\n  cudaFrobnicate();\n}\n")
        self.assertRegex(self.hipshift("src", "-o", "out", status=1).stderr,
                         r"^src/a.cu:2:3: error: .*cudaFrobnicate.*\[unmapped-name\]\n +2 \|   cudaFrobnicate\(\);\n"
                         r" +\|   \^\n += map it")
        self.assertEqual(self.outputs(), ["a.hip"])
        self.assertIn("no HIP equivalent", self.hipshift("explain", "unmapped-name").stdout)

    def test_a_terminal_gets_a_progress_bar(self):
        self.write("src/a.cu", "int x;\n")
        reader, writer = pty.openpty()
        subprocess.run([HIPSHIFT, "src", "-o", "out"], cwd=self.folder, stderr=writer, env={"TERM": "xterm"},
                       check=True)
        self.assertIn(b"] 1/1", os.read(reader, 4096))
        os.close(reader)
        os.close(writer)


class Settings(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.cu", "#include <c10/cuda/CUDAException.h>\nvoid f() { C10_CUDA_KERNEL_LAUNCH_CHECK(); }\n")

    def convention(self, *flags, **environment):
        summary = self.hipshift("src", "-o", "out", *flags, env={"PATH": "/nowhere", **environment}).stderr
        recorded = json.loads(self.read("out/.hipshift-manifest.json"))["settings"]["torch"]
        self.assertIn(f"PyTorch {recorded} conventions", summary)
        return recorded, "C10_HIP_KERNEL_LAUNCH_CHECK" in self.read("out/a.hip")

    def test_the_pytorch_version_comes_from_the_flag_the_file_the_installation_or_is_the_newest(self):
        self.assertFalse(self.convention()[1])
        self.write("env/lib/python3.12/site-packages/torch/version.py",
                   "__all__ = ['x']\n__version__ = '2.8.0+cu128'\n")
        self.write("env/lib/python3.12/site-packages/torch/__init__.py", "raise SystemExit\n")
        installed = {"VIRTUAL_ENV": str(self.folder / "env")}
        self.assertEqual(self.convention(**installed), ("2.8", True))
        self.write("src/hipshift.json", b'\xef\xbb\xbf{\r\n  // ours\r\n  "version": 1, "torch": "2.10",\r\n}\r\n')
        self.assertEqual(self.convention(**installed), ("2.10", True))
        self.assertEqual(self.convention("--torch", "2.11", **installed), ("2.11", False))

    def test_files_can_be_left_out_limited_and_their_findings_suppressed(self):
        for name in ["third_party/x.cu", "rdna.cu", "noisy.cu"]:
            self.write(f"src/{name}", "void f() { cudaFrobnicate(); }\n")
        self.write("src/hipshift.json", json.dumps({
            "exclude": ["third_party"], "only-for": {"rdna.cu": ["gfx1100"]},
            "suppress": [{"code": "unmapped-name", "files": ["noisy.*"]}, "texture"]}))
        report = json.loads(self.hipshift("src", "-o", "out", "--format", "json").stdout)
        self.assertEqual([file["source"] for file in report["files"]], ["a.cu", "noisy.cu"])
        self.assertEqual([(each["code"], each["subject"]) for each in report["findings"]],
                         [("unused-suppression", "texture")])
        self.assertIn("rdna.cu:1", self.hipshift("src", "-o", "out", "--arch", "gfx942,gfx1100", status=1).stderr)

    def test_a_compile_database_brings_headers_and_macros(self):
        self.write("system/library.h", "constexpr int kTileBytes = 1024;\n")
        self.write("src/a.cu", """
            #include <library.h>
            void k();
            void f() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, STAGES * kTileBytes); }""")
        self.write("compile_commands.json", json.dumps([{
            "directory": str(self.folder), "file": "src/a.cu",
            "command": "nvcc -Isystem -DSTAGES=80 -fplugin=x.so src/a.cu"}]))
        self.hipshift("src", "-o", "out")
        self.assertIn("81920 bytes", self.hipshift("src", "-o", "out", "-p", ".", status=1).stderr)

    def test_bad_input_is_named_and_changes_nothing(self):
        self.write("bad.json", '{"version": 1, "library": "x", "entries": [{"cuda": "a", "hpi": "b"}]}')
        self.write("cut.json", '{"version": 1,\n "library"')
        before = self.read("src/a.cu")
        for arguments, cause in [
                (["missing", "-o", "out"], "missing: No such file"),
                (["src", "-o", "out", "--frobnicate"], "unknown flag --frobnicate"),
                (["src", "-o"], "-o needs a value"),
                (["src"], "-o OUT"),
                (["src", "-o", "src/../src"], "source itself"),
                (["src/a.cu", "-o", "src/a.cu", "--force"], "source itself"),
                (["src", "-o", "out", "--in-place"], "exclude each other"),
                (["src", "-o", "out", "--torch", "new"], "--torch"),
                (["src", "-o", "out", "--arch", "sm_80"], "not an AMD GPU"),
                (["src", "-o", "out", "--mappings", "bad.json"], 'bad.json: entry "a": unknown key "hpi"'),
                (["src", "-o", "out", "--mappings", "cut.json"], "line 2"),
                (["src", "-o", "bad.json/out"], "cannot write")]:
            with self.subTest(arguments):
                self.assertIn(cause, self.hipshift(*arguments, status=2).stderr)
        self.write("src/hipshift.json", '{"o": "/elsewhere"}')
        self.assertIn('unknown key "o"', self.hipshift("src", "-o", "out", status=2).stderr)
        self.assertEqual(self.read("src/a.cu"), before)
        self.assertFalse((self.folder / "out").exists())


class Building(ScratchTest):
    def test_a_host_file_and_a_kernel_that_share_a_header_link_and_run(self):
        self.write("src/shared.h", """
            #pragma once
            #include <cuda_runtime.h>
            #ifdef __CUDACC__
            __device__ inline int lastLane(int value) { return __shfl_sync(~0u, value, warpSize - 1); }
            #endif
            cudaError_t fill(int2* out, cudaStream_t stream);""")
        self.write("src/kernel.cu", """
            #include "shared.h"
            __global__ void kernel(int2* out) { out[threadIdx.x] = {lastLane(threadIdx.x), __LINE__}; }
            cudaError_t fill(int2* out, cudaStream_t stream) {
              kernel<<<1, 64, 0, stream>>>(out);
              return cudaGetLastError();
            }""")
        self.write("src/main.cpp", """
            #include <cstdio>
            #include "shared.h"
            int main() {
              int2* out;
              cudaMallocManaged(&out, 64 * sizeof *out);
              if (fill(out, nullptr) != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 1;
              std::printf("%d %d %d", out[0].x, out[32].x, out[0].y);
            }""")
        self.hipshift("src", "-o", "out")
        self.execute("g++", "-c", "-fPIC", "-D__HIP_PLATFORM_AMD__", "-Iout", "-isystem", SDK / "rocm/include",
                     "out/main.cpp")
        self.execute(HIPCXX, "--offload-arch=gfx942", "-Iout", "-c", "-fPIC", "-x", "hip", "out/kernel.hip")
        self.execute(HIPCXX, "main.o", "kernel.o", "-lamdhip64", "-o", "real")
        self.execute(SIM_CXX, "--offload-arch=gfx942", "-Iout", "out/kernel.hip", "main.o", "-o", "simulated")
        self.assertEqual(self.execute("./simulated").stdout, "31 63 2")

    def test_every_case_translates_only_once(self):
        self.hipshift(ROOT / "test/cases", "-o", "out", status=None)
        self.hipshift("out", "-o", "again", status=None)
        self.assertTrue((self.folder / "out/warp-reduce-32/case.hip").exists())
        self.execute("diff", "-r", "-x", ".hipshift-manifest.json", "out", "again")
