"""`hipshift mappings`, as a user and as a contributor meet it."""

import json
import shutil

from support import OLDER_SDK, ROOT, ScratchTest


def mapping_file(*entries, **head):
    return json.dumps({"version": 1, "library": "mine", **head, "entries": list(entries)})


class ShippedMappings(ScratchTest):
    def test_every_target_exists_in_the_real_headers(self):
        summary = self.hipshift("mappings", "verify").stdout
        self.assertRegex(summary, r"against ROCm [\d.]+, PyTorch [\d.]+, PyTorch [\d.]+.* Faults: 0")
        self.assertGreater(int(summary.split()[0]), 4000)

    def test_every_target_exists_in_the_older_rocm(self):
        summary = self.hipshift("mappings", "verify", "--rocm-path", OLDER_SDK / "rocm").stdout
        self.assertRegex(summary, r"against ROCm 6\.4, .* with \d{4} calls, fields and enumerators .* Faults: 0")

    def test_the_support_tables_are_current(self):
        tables = self.hipshift("mappings", "list", "--format", "markdown", cwd=ROOT).stdout
        self.assertTrue(tables == (ROOT / "docs/support.md").read_text(),
                        "run: build/bin/hipshift mappings list --format markdown >docs/support.md")

    def test_the_listing_says_what_the_files_say(self):
        listed = json.loads(self.hipshift("mappings", "list", "--format", "json").stdout)
        written = [{**entry, "library": library["library"]}
                   for path in sorted((ROOT / "mappings").glob("*.json")) if path.name != "schema.json"
                   for library in [json.loads(path.read_text())] for entry in library["entries"]]
        fields = ["cuda", "hip", "library", "include", "calls", "torch", "because", "targets", "since",
                  "differingFields", "reordered"]
        self.assertEqual(len(listed), len(written))
        for ours, theirs in zip(listed, written):
            self.assertEqual([ours.get(field) for field in fields], [theirs.get(field) for field in fields])

    def test_nine_libraries_map_enough_names_to_rocm_itself(self):
        libraries = "runtime driver cublas cublaslt cusparse curand cufft cusolver nvrtc".split()
        entries = json.loads(self.hipshift("mappings", "list", "--format", "json", *libraries).stdout)
        names = {e["cuda"] for e in entries
                 if e["hip"] and e["hip"].lower().startswith("hip") and "hipshift" not in e["hip"].lower()
                 and "toolkit" not in e and e.get("kind") != "header" and e["cuda"].lower().startswith("cu")}
        self.assertGreaterEqual(len(names), 3950)


class Find(ScratchTest):
    def test_a_name_is_found_in_each_spelling(self):
        for name, expected in [
            ("cudaMalloc", "cudaMalloc -> hipMalloc\n"),
            ("hipDrvGetErrorString", "cuGetErrorString -> hipDrvGetErrorString"),
            ("<cuda_runtime.h>", "<cuda_runtime.h> -> <hip/hip_runtime.h>"),
            ("CUDAGuard", "c10::cuda::CUDAGuard -> c10::hip::HIPGuardMasqueradingAsCUDA (PyTorch before 2.11)"),
            ("cutlass/gemm/device/gemm.h", "its include folder"),
            ("thrust::cuda::par", "thrust::cuda -> thrust::hip"),
            ("cudaEventCreate", "with 2 arguments: hipEventCreateWithFlags(...)"),
        ]:
            self.assertIn(expected, self.hipshift("mappings", "find", name).stdout)

    def test_a_misspelt_name_gets_suggestions(self):
        self.assertIn("similar names: cudaMemcpyAsync",
                      self.hipshift("mappings", "find", "cudaMemcpyAsinc", status=1).stdout)

    def test_a_users_entry_replaces_the_built_in_one(self):
        self.write("my.json", mapping_file({"cuda": "cudaMalloc", "hip": "myMalloc"}))
        found = self.hipshift("mappings", "find", "cudaMalloc", "--mappings", "my.json").stdout
        self.assertIn("myMalloc", found)
        self.assertNotIn("hipMalloc", found)

    def test_bad_command_lines_name_their_fault(self):
        for words, expected in [
            ([], "needs an action"), (["list", "--format", "xml"], "xml"), (["list", "nope"], "nope"),
            (["find"], "needs a name"), (["add", "cudaX"], "--because"), (["add", "cudaX", "hipX"], "--mappings FILE"),
            (["verify", "absent.json"], "absent.json"),
        ]:
            self.assertIn(expected, self.hipshift("mappings", *words, status=2).stderr)


class Verify(ScratchTest):
    def test_each_fault_is_named_with_its_file_and_entry(self):
        faulty = {
            "dead target: hipMallocc": {"hip": "hipMallocc"},
            "dead target: hip::none": {"hip": "hip::none"},
            "hipMalloc does not take 3": {"hip": "hipMalloc", "arguments": [2, 3]},
            "hipFree does not take 2": {"hip": "hipFree", "calls": [{"count": 1, "pass": ["$1", "0"]}]},
            "dead target: hipFlag": {"hip": "hipFree", "calls": [{"count": 0, "pass": ["hipFlag"]}]},
            "no header <hip/none.h>": {"hip": "hip/none.h", "kind": "header"},
            "no header <none/>": {"hip": "none/", "kind": "header"},
            "no type has a member noSuchField": {"hip": "noSuchField", "kind": "member"},
            "std::none": {"hip": "std", "kind": "namespace", "members": ["size_t", "none"]},
            "dead target: hipshiftProfilerStart": {"hip": "hipshiftCabs + hipshiftProfilerStart",
                                                   "include": "hipshift/math/complex_math.h"},
            "is itself a CUDA name": {"hip": "cudaFree"},
            "no finding has the code none": {"hip": None, "finding": "none"},
            "C10_HIP_KERNEL_LAUNCH_CHECK is not declared by <hip/hip_runtime.h>":
                {"hip": "C10_HIP_KERNEL_LAUNCH_CHECK", "torch": {"from": "2.11"}},
        }
        sound = [{"cuda": "sound1", "hip": "hipMalloc", "arguments": [2]},
                 {"cuda": "sound2", "hip": "hipblasSgemm", "arguments": [14]},
                 {"cuda": "sound3", "hip": "hipshiftProfilerStop", "include": "hipshift/runtime/hints.h"},
                 {"cuda": "sound4", "hip": "hipFromTheFuture", "rocm": {"from": "99"}}]
        entries = [{"cuda": f"name{n}", **entry} for n, entry in enumerate(faulty.values())]
        self.write("my.json", mapping_file(*entries, *sound))
        lines = self.hipshift("mappings", "verify", "my.json", status=1).stdout.splitlines()
        for n, expected in enumerate(faulty):
            self.assertIn(expected, "".join(line for line in lines if line.startswith(f'my.json: entry "name{n}": ')))
        self.assertEqual([line for line in lines if "sound" in line], [])
        self.assertIn("1 more are for other versions", lines[-1])

    def test_a_target_with_other_types_is_named(self):
        faulty = {
            "cudaSetDevice": ("hipFree", "a call with (int) fails"),
            "cudaGetDeviceCount": ("hipGetErrorName", "a call with (int*) fails"),
            "cudaMemset": ("hipMemsetD8", "loses integer precision"),
            "cudaPos": ("hipExtent", "its field x is no size_t"),
            "cudaMemsetParams": ("hipMemsetParams", "its field pitch stands in another place"),
            "cudaMemcpyKind": ("hipMemoryType", "it cannot hold cudaMemcpyHostToDevice"),
        }
        sound = [{"cuda": "cudaFree", "hip": "hipHostFree"},
                 {"cuda": "cudaMemsetParamsV2", "hip": "hipMemsetParams", "reordered": True},
                 {"cuda": "cudaExtent", "hip": "hipPos", "differingFields": ["width", "height", "depth"]},
                 {"cuda": "cudaStreamGetId", "hip": "hipFromTheFuture", "since": "99"},
                 {"cuda": "aBuiltin", "hip": "__builtin_amdgcn_s_sleep", "arguments": [1]}]
        self.write("my.json", mapping_file(*({"cuda": name, "hip": hip} for name, (hip, _) in faulty.items()), *sound))
        lines = self.hipshift("mappings", "verify", "my.json", status=1).stdout.splitlines()[:-1]
        self.assertEqual({line.split('"')[1] for line in lines}, set(faulty))
        for name, (_, expected) in faulty.items():
            self.assertIn(expected, "".join(line for line in lines if f'"{name}": ill-typed target' in line))

    def test_a_malformed_file_is_refused(self):
        entry = {"cuda": "cudaA", "hip": "hipFree"}
        for entries, expected in [([entry, entry], "duplicate"), ([{**entry, "colour": 1}], "colour")]:
            self.write("my.json", mapping_file(*entries))
            message = self.hipshift("mappings", "verify", "my.json", status=2).stderr
            for word in "my.json", "cudaA", expected:
                self.assertIn(word, message)


class Contribute(ScratchTest):
    def setUp(self):
        super().setUp()
        for folder in "mappings", "lib/compat":
            shutil.copytree(ROOT / folder, self.folder / folder)

    def test_three_commands_lead_from_a_missing_name_to_a_verified_entry(self):
        self.write("app/a.cu", """
            int cudaMine();
            void f(void* p, size_t* n) { cudaMemPtrGetInfo(p, n); cudaMemPtrGetInfo(p, n); cudaMine(); cudaFree(p); }
            void g() { cudaOnlyOnce(); }
            """)
        before = self.read("mappings/runtime.json").splitlines()

        missing = self.hipshift("mappings", "missing", "app").stdout
        self.assertRegex(missing, r"(?s)2 +cudaMemPtrGetInfo +a.cu:2 +hipMemPtrGetInfo.*1 +cudaOnlyOnce")
        self.assertNotRegex(missing, "cudaMine|cudaFree")
        self.hipshift("mappings", "add", "cudaMemPtrGetInfo", "hipMemPtrGetInfo", "--arguments", "2")
        self.hipshift("mappings", "verify", "mappings/runtime.json")

        after = self.read("mappings/runtime.json").splitlines()
        self.assertEqual([line for line in after if line not in before],
                         ['    {"cuda": "cudaMemPtrGetInfo", "hip": "hipMemPtrGetInfo", "arguments": [2]},'])
        names = [entry["cuda"] for entry in json.loads("\n".join(after))["entries"]]
        self.assertEqual(names, sorted(names))

    def test_only_an_entry_without_a_target_is_replaced_unasked(self):
        self.assertIn("--replace", self.hipshift("mappings", "add", "cufftDestroy", "hipfftCreate", status=2).stderr)
        self.hipshift("mappings", "add", "cufftXtQueryPlan", "hipfftXtQueryPlan")
        self.assertIn('mappings/cufft.json: entry "cufftXtQueryPlan": dead target',
                      self.hipshift("mappings", "verify", "cuFFT", status=1).stdout)

    def test_a_name_cannot_stand_in_two_files(self):
        self.hipshift("mappings", "add", "cudaFree", "--because", "A test.", "--library", "nvidia-only")
        self.assertIn("a duplicate of an entry in mappings/runtime.json",
                      self.hipshift("mappings", "verify", "nvidia-only", status=1).stdout)

    def test_a_users_file_is_made_and_keeps_its_comments(self):
        self.hipshift("mappings", "add", "b", "hipFree", "--mappings", "my.json")
        self.write("my.json", "// {ours}\n" + self.read("my.json"))
        self.hipshift("mappings", "add", "c/d.h", "hip/hiprtc.h", "--mappings", "my.json")
        self.hipshift("mappings", "add", "a", "--because", 'No "a".', "--mappings", "my.json")
        comment, text = self.read("my.json").split("\n", 1)
        self.assertEqual(comment, "// {ours}")
        self.assertEqual(json.loads(text)["entries"], [{"cuda": "a", "hip": None, "because": 'No "a".'},
                                                       {"cuda": "b", "hip": "hipFree"},
                                                       {"cuda": "c/d.h", "hip": "hip/hiprtc.h", "kind": "header"}])
