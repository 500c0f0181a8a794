"""The compat header that converts between CUDA's numbers and the members of ROCm's enumerations."""

import json
import signal
import sys

from support import HIPCXX, OLDER_HIPCXX, ROOT, SDK, ScratchTest

sys.path.insert(0, str(ROOT / "tool/propose_mappings"))
import number_tables  # noqa: E402

DOCUMENTS = {path.stem: json.loads(path.read_text()) for path in sorted(ROOT.glob("mappings/*.json"))}
KNOWN = {entry["cuda"]: entry for document in DOCUMENTS.values() for entry in document.get("entries", [])
         if entry.get("in") != ["amd"]}


class Numbers(ScratchTest):
    def test_the_header_follows_the_mappings(self):
        self.assertEqual(number_tables.HEADER.read_text(), number_tables.text(KNOWN))

    def test_each_number_gives_its_member_in_every_rocm_and_in_c(self):
        header = number_tables.HEADER.read_text()
        includes, checks = {"hip": [], "c": []}, {"hip": [], "c": []}
        for path in sorted(ROOT.glob("mappings/numbers/*.json")):
            found = [f"HIPSHIFT_ROCM_NUMBER({enum['hip']}, {number}) == {member}"
                     for enum in json.loads(path.read_text()) for number, name in enum["moved"].items()
                     if f" {number}, E {(member := KNOWN.get(name, {}).get('hip'))})" in header]
            includes["hip"] += DOCUMENTS[path.stem]["verifyWith"]
            checks["hip"] += [f"static_assert({check});" for check in found]
            if path.stem in ("cublas", "driver", "runtime"):
                checks["c"] += [f'_Static_assert({check}, "");' for check in found]
        includes["c"] = ["hipshift/blas.h"]
        for suffix, lines in checks.items():
            self.assertGreater(len(lines), 200)
            names = dict.fromkeys(["hipshift/runtime/numbers.h", *includes[suffix]])
            self.write(f"all.{suffix}", "\n".join([*(f"#include <{name}>" for name in names), *lines]))
        flags = ["-fsyntax-only", "-DHIPBLAS_V2", f"-I{ROOT / 'lib/compat'}"]
        for compiler in (HIPCXX, OLDER_HIPCXX):
            self.execute(compiler, "--offload-arch=gfx942", "--cuda-host-only", *flags, "all.hip")
            self.execute(compiler, *flags, "-x", "c", "all.c")
        self.execute("gcc", "-D__HIP_PLATFORM_AMD__", f"-isystem{SDK / 'rocm/include'}", *flags, "all.c")

    def test_a_member_that_rocm_lacks_stops_the_program(self):
        # cublas_api.h gives 78 to CUBLAS_COMPUTE_32F_EMULATED_16BFX9.
        source = """#include <hipshift/blas.h>
            #include <hipshift/runtime/numbers.h>
            int main(int count, char** words) {
              return HIPSHIFT_ROCM_NUMBER(hipblasComputeType_t, atoi(words[count - 1])) != HIPBLAS_COMPUTE_32F;
            }"""
        for compiler, name in ("gcc", "lacking.c"), ("g++", "lacking.cpp"):
            self.write(name, source)
            self.execute(compiler, "-D__HIP_PLATFORM_AMD__", f"-isystem{SDK / 'rocm/include'}",
                         f"-I{ROOT / 'lib/compat'}", name, "-o", "lacking")
            self.execute(self.folder / "lacking", "68")
            self.assertIn("ROCm lacks", self.execute(self.folder / "lacking", "78", status=-signal.SIGABRT).stderr)
