"""What the command does to files: outputs, their manifest, --in-place and --diff."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time

from support import HIPSHIFT, ScratchTest

KERNEL = "#include \"util.h\"\n__global__ void k(int* p) { *p = warpSize; }\nvoid f() { cudaFree(0); }\n"


class WriterTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.cu", KERNEL)
        self.write("src/util.h", "inline void g() { cudaDeviceSynchronize(); }\n")
        self.write("src/sub/b.cpp", "int plain;\n")

    def translate(self, *flags, status=0):
        return json.loads(self.hipshift("src", "-o", "out", "--format", "json", *flags, status=status).stdout)

    def contents(self, name):
        root = self.folder / name
        return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}

    def codes(self, report):
        return [finding["code"] for finding in report["findings"]]

    def add_many_files(self, version):
        for index in range(300):
            self.write(f"src/many/{index}.cu", f"// {version}\n" + "void f() { cudaFree(0); }\n" * 40)


class Mirroring(WriterTest):
    def test_sources_are_mirrored_with_the_compat_headers_in_use(self):
        self.write("src/notes.txt", "cudaFree")
        self.translate()
        names = set(self.contents("out"))
        self.assertEqual({name for name in names if not name.startswith("hipshift/")},
                         {"a.hip", "util.h", "sub/b.cpp", ".hipshift-manifest.json"})
        self.assertIn("hipshift/warp.h", names)
        self.assertEqual(self.read("out/sub/b.cpp"), "int plain;\n")

    def test_only_what_changed_is_translated_and_written(self):
        self.translate()
        stamps = {path: path.stat().st_mtime_ns for path in (self.folder / "out").rglob("*") if path.is_file()}
        self.assertEqual(self.translate()["summary"]["translated"], 0)
        self.assertEqual(stamps, {path: path.stat().st_mtime_ns for path in stamps})
        self.write("src/util.h", "// edited\n")
        summary = self.translate()["summary"]
        self.assertEqual((summary["translated"], summary["written"]), (2, 1))
        self.assertEqual(self.translate("--cuda-arch", "75")["summary"]["translated"], 3)

    def test_findings_are_repeated_when_nothing_changed(self):
        self.write("src/bad.cu", "void f() { cudaFrobnicate(); }\n")
        self.assertEqual(self.translate(status=1)["findings"], self.translate(status=1)["findings"])

    def test_a_changed_mapping_file_takes_effect(self):
        for target in ["myFree", "otherFree"]:
            self.write("mine.json", json.dumps({"version": 1, "library": "Mine", "entries": [
                {"cuda": "cudaFree", "hip": target, "calls": [{"count": 1, "pass": ["7", "wrap($1)"]}]}]}))
            self.translate("--mappings", "mine.json")
            self.assertIn(f"{target}(7, wrap(0));", self.read("out/a.hip"))

    def test_a_new_header_that_hides_the_toolkits_takes_effect(self):
        self.write("src/c.cu", '#include "curand.h"\n')
        self.translate()
        self.write("src/curand.h", "")
        self.translate()
        self.assertIn('#include "curand.h"', self.read("out/c.hip"))

    def test_outputs_without_a_source_go_and_other_files_stay(self):
        self.translate()
        self.write("out/mine.txt", "mine")
        (self.folder / "src/a.cu").unlink()
        shutil.rmtree(self.folder / "src/sub")
        self.translate()
        self.assertEqual(sorted(os.listdir(self.folder / "out")), [".hipshift-manifest.json", "mine.txt", "util.h"])

    def test_two_sources_can_share_an_output_folder(self):
        self.hipshift("src/a.cu", "-o", "out")
        self.hipshift("src/sub/b.cpp", "-o", "out")
        self.assertLessEqual({"a.hip", "util.h", "b.cpp", "hipshift/warp.h"}, set(self.contents("out")))

    def test_edited_and_foreign_files_are_kept_unless_forced(self):
        self.write("out/util.h", "foreign")
        self.assertEqual(self.codes(self.translate(status=1)), ["output-conflict"])
        self.write("out/a.hip", "edited")
        self.write("src/a.cu", KERNEL + "// more\n")
        for _ in range(2):
            self.assertEqual(self.codes(self.translate(status=1)), ["output-conflict"] * 2)
        self.assertEqual((self.read("out/util.h"), self.read("out/a.hip")), ("foreign", "edited"))
        self.translate("--force")
        self.assertIn("// more", self.read("out/a.hip"))

    def test_an_edited_output_outlives_its_source(self):
        self.translate()
        self.write("out/a.hip", "edited")
        (self.folder / "src/a.cu").unlink()
        self.assertEqual(self.codes(self.translate()), ["output-conflict"])
        self.assertEqual(self.read("out/a.hip"), "edited")

    def test_a_hand_written_hip_file_keeps_its_name(self):
        self.write("src/a.hip", "int byHand;\n")
        self.write("src/all.cu", '#include "a.cu"\n')
        self.assertEqual(self.codes(self.translate()), ["output-name"])
        self.assertEqual(self.read("out/a.hip"), "int byHand;\n")
        self.assertIn('#include "a.cu.hip"', self.read("out/all.hip"))
        (self.folder / "src/all.cu").unlink()
        self.assertEqual(self.codes(self.translate("--replace", "a.cu=a.hip")), [])
        self.assertNotIn("a.cu.hip", self.contents("out"))

    def test_the_number_of_workers_changes_nothing(self):
        self.add_many_files(1)
        for workers in ["1", "7"]:
            self.hipshift("src", "-o", f"out{workers}", "-j", workers)
        self.assertEqual(self.contents("out1"), self.contents("out7"))

    def test_translating_an_output_changes_nothing(self):
        self.translate()
        self.hipshift("out", "-o", "again")
        first, second = self.contents("out"), self.contents("again")
        del first[".hipshift-manifest.json"], second[".hipshift-manifest.json"]
        self.assertEqual(first, second)

    def test_one_file_goes_to_standard_output_or_to_a_named_file(self):
        self.hipshift("src/a.cu", "-o", "src/named.hip")
        self.assertEqual(self.hipshift("src/a.cu").stdout, self.read("src/named.hip"))
        self.assertIn("hipFree(0)", self.read("src/named.hip"))

    def test_headers_from_outside_are_reported_or_taken_along(self):
        self.write("common/check.h", "inline void check() { cudaGetLastError(); }\n")
        self.write("src/c.cu", "#include <check.h>\n")
        self.assertEqual(self.codes(self.translate("-I", "common")), ["outside-header"])
        self.assertEqual(self.codes(self.translate("-I", "common", "--with-includes")), [])
        self.assertIn("hipGetLastError", self.read("out/common/check.h"))

    def test_a_header_from_outside_that_needs_an_edit_is_an_error(self):
        self.write("common/bits.h", "#define MASK(n) ((1u << (n)) - 1)\n")
        self.write("common/all.h", '#include "bits.h"\n')
        self.write("src/c.cu", "#include <all.h>\nunsigned onHost(int n) { return MASK(n); }\n")
        self.assertEqual(self.codes(self.translate("-I", "common")), [])
        self.write("src/c.cu", "#include <all.h>\n__global__ void low(unsigned* n) { *n = MASK(*n); }\n")
        self.assertEqual(self.codes(self.translate("-I", "common", status=1)), ["outside-header"])
        self.assertEqual(self.codes(self.translate("-I", "common", "--with-includes")), [])

    def test_device_code_from_outside_is_an_error_if_it_needs_an_edit(self):
        self.write("src/c.cu", "#include <own.h>\n__global__ void k(int* n) { *n = own(); }\n")
        for value, status in ("threadIdx.x", 0), ("threadIdx.x % warpSize", 1):
            self.write("common/own.h", f"__device__ inline int own() {{ return {value}; }}\n")
            self.assertEqual(self.codes(self.translate("-I", "common", status=status)), ["outside-header"])

    def test_a_header_beside_the_named_file_is_an_error_if_it_needs_an_edit(self):
        self.write("src/c.cu", '#include "own.cuh"\n__global__ void k(int* n) { *n = low(*n); }\n')
        for value, status in ("n & 1", 0), ("(1u << n) - 1", 1):
            self.write("src/own.cuh", f"__device__ inline int low(int n) {{ return {value}; }}\n")
            self.assertIn("outside-header", self.hipshift("src/c.cu", "-o", "c.hip", status=status).stderr)

    def test_an_edit_that_the_header_would_miss_by_itself_is_an_error(self):
        self.write("src/c.cu", "#include <own.h>\n__global__ void k(float* p) { *p = low(*p); }\n")
        for low, status in (("__device__ inline int low(int n) { return 1 << n; }", 0),
                            ("#define low(n) \\\n  (1 << int(n))", 1),
                            ("template <class T> __device__ char low(T x) { return x; }", 1)):
            self.write("common/own.h", f"inline void check() {{ cudaGetLastError(); }}\n{low}\n")
            self.assertEqual(set(self.codes(self.translate("-I", "common", status=status))), {"outside-header"})

    def test_a_template_library_is_found_outside_the_tree(self):
        self.write("library/cutlass/gemm.h", "inline int status() { return cudaGetLastError(); }\n")
        self.write("src/c.cu", "#include <cutlass/gemm.h>\n")
        self.assertEqual(self.codes(self.translate("-I", "library", "--with-includes")), [])
        self.assertIn("hipGetLastError", self.read("out/library/cutlass/gemm.h"))


class InPlace(WriterTest):
    def test_files_keep_their_names_and_modes(self):
        (self.folder / "src/a.cu").chmod(0o750)
        self.hipshift("src", "--in-place")
        once = self.contents("src")
        self.assertIn(b"hipFree", once["a.cu"])
        self.assertIn("hipshift/warp.h", once)
        self.assertEqual((self.folder / "src/a.cu").stat().st_mode & 0o777, 0o750)
        self.hipshift("src", "--in-place")
        self.assertEqual(self.contents("src"), once)

    def test_the_diff_writes_nothing_and_applies(self):
        self.write("src/odd name.cu", b"// x\r\n" + b"int a;\r\n" * 9 + b"int b = cudaSuccess;\r\nint c = cudaSuccess;")
        before = self.contents("src")
        diff = subprocess.run([HIPSHIFT, "src", "--diff"], cwd=self.folder, capture_output=True, check=True).stdout
        self.assertEqual(self.contents("src"), before)
        shutil.copytree(self.folder / "src", self.folder / "patched")
        self.execute("patch", "--binary", "--fuzz=0", "-p1", "-d", "patched", "-i", self.write("changes.diff", diff))
        self.hipshift("src", "--in-place")
        self.assertEqual(self.contents("patched"), {name: self.contents("src")[name] for name in before})

    def test_a_link_out_of_the_tree_is_not_written_through(self):
        outside = self.write("outside.cu", "void f() { cudaFree(0); }\n")
        (self.folder / "src/link.cu").symlink_to(outside)
        self.assertIn("leads out of the tree", self.hipshift("src", "--in-place", status=1).stderr)
        self.assertIn("cudaFree", outside.read_text())


class Faults(WriterTest):
    def kill_when(self, condition, *arguments):
        process = subprocess.Popen([HIPSHIFT, *arguments], cwd=self.folder, stderr=subprocess.DEVNULL)
        while process.poll() is None and not condition():
            time.sleep(0)
        process.send_signal(signal.SIGKILL)
        process.wait()

    def test_the_next_run_repairs_a_killed_one_even_after_further_edits(self):
        for version, marker in enumerate(["1", "150", "250"]):
            self.add_many_files(version)
            output = self.folder / f"out/many/{marker}.hip"
            self.kill_when(lambda: output.exists() and output.read_text().startswith(f"// {version}"),
                           "src", "-o", "out")
            for path in (self.folder / "out/many").glob("*.hip"):
                self.assertEqual(path.read_text().count("hipFree"), 40)
        self.add_many_files("last")
        self.translate()
        self.hipshift("src", "-o", "new")
        self.assertEqual(self.contents("out"), self.contents("new"))

    def test_the_next_run_finishes_a_killed_one_in_place(self):
        self.add_many_files(1)
        shutil.copytree(self.folder / "src", self.folder / "new")
        self.kill_when(lambda: "hipFree" in self.read("src/many/1.cu"), "src", "--in-place")
        for name in ["src", "new"]:
            self.hipshift(name, "--in-place")
        self.assertEqual(self.contents("src"), self.contents("new"))

    def test_two_runs_on_one_output_take_turns(self):
        self.add_many_files(1)
        runs = [subprocess.Popen([HIPSHIFT, "src", "-o", "out", "-q"], cwd=self.folder) for _ in range(3)]
        self.assertEqual([run.wait() for run in runs], [0, 0, 0])
        self.hipshift("src", "-o", "new")
        self.assertEqual(self.contents("out"), self.contents("new"))

    def test_a_failed_write_loses_nothing(self):
        self.translate()
        self.write("src/a.cu", KERNEL + "// padding\n" * 20000)
        sources, old = self.contents("src"), self.read("out/a.hip")

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))

        self.assertIn("cannot write", self.hipshift("src", "-o", "out", status=2, preexec_fn=limit).stderr)
        self.assertEqual(self.read("out/a.hip"), old)
        self.hipshift("src", "--in-place", status=2, preexec_fn=limit)
        self.assertEqual(self.contents("src")["a.cu"], sources["a.cu"])
        with open("/dev/full", "w") as full:
            self.assertEqual(subprocess.run([HIPSHIFT, "src/a.cu", "-q"], cwd=self.folder, stdout=full).returncode, 2)

    def test_nothing_outside_the_output_is_touched(self):
        self.translate()
        victim = self.write("elsewhere/b.cpp", self.read("out/sub/b.cpp"))
        manifest = json.loads(self.read("out/.hipshift-manifest.json"))
        for name in ["../elsewhere/b.cpp", str(victim), "link/b.cpp"]:
            manifest["outputs"][name] = {"hash": manifest["outputs"]["sub/b.cpp"]["hash"]}
        self.write("out/.hipshift-manifest.json", json.dumps(manifest))
        (self.folder / "out/link").symlink_to(victim.parent)
        self.write("src/a.cu", "int changed;\n")
        self.translate()
        self.write("src/link/new.cu", "int x;\n")
        self.assertIn("leads out of", self.hipshift("src", "-o", "out", "--force", status=2).stderr)
        self.assertEqual(self.contents("elsewhere"), {"b.cpp": b"int plain;\n"})

    def test_a_damaged_manifest_is_rebuilt_and_a_newer_one_refused(self):
        self.translate()
        whole = self.contents("out")
        self.write("out/.hipshift-manifest.json", '{"version": 1, "outp')
        self.translate()
        self.assertEqual(self.contents("out"), whole)
        self.write("out/.hipshift-manifest.json", '{"version": 2}')
        self.assertIn("newer hipshift", self.hipshift("src", "-o", "out", status=2).stderr)
