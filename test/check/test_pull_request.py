"""Pull requests in a scratch repository: --since, baselines, committed translations and the action's script."""

import json

from checked import CLEAN, UNMAPPED, WGMMA, CheckTest
from support import HIPSHIFT, ROOT


class PullRequest(CheckTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.cu", '#include "outer.cuh"\n' + CLEAN)
        self.write("src/outer.cuh", '#include "deep/inner.cuh"\n')
        self.write("src/deep/inner.cuh", "#pragma once\n")
        self.write("src/old.cu", "int before;\n" + UNMAPPED + "int after;\n")
        self.git("init", "--quiet", "--initial-branch=main")
        self.commit()
        self.git("checkout", "--quiet", "-b", "change")

    def test_a_clean_change_passes_and_nothing_is_written(self):
        self.append("src/a.cu", "void release(void* p) { cudaFree(p); }\n")
        self.commit()
        self.assertEqual(self.findings("--since", "main", status=0), [])
        self.assertEqual(self.findings(status=1), ["old.cu:2 unmapped-name"])
        self.assertEqual(self.git("status", "--porcelain", "--ignored").stdout, "")

    def test_a_bad_change_fails_at_its_line(self):
        self.append("src/a.cu", WGMMA)
        self.commit()
        self.write("src/untracked.cu", "\n".join([CLEAN, UNMAPPED]))
        self.assertEqual(self.findings("--since", "main", status=1),
                         ["a.cu:3 inline-ptx", "untracked.cu:3 unmapped-name"])

    def test_a_change_in_a_header_holds_back_its_includers(self):
        self.append("src/deep/inner.cuh", WGMMA + UNMAPPED)
        self.commit()
        self.assertEqual(self.findings("--since", "main", status=1),
                         ["deep/inner.cuh:2 inline-ptx", "deep/inner.cuh:3 unmapped-name"])
        units = [file for file in self.report("--since", "main", status=1)["files"] if file["unit"]]
        self.assertEqual([(file["source"], file["ready"], file["heldBackBy"]) for file in units],
                         [("a.cu", False, ["deep/inner.cuh"])])

    def test_a_removed_header_and_changed_settings_affect_untouched_files(self):
        self.git("rm", "--quiet", "src/deep/inner.cuh")
        self.assertEqual(self.findings("--since", "main", status=0), ["outer.cuh:1 missing-header"])
        self.write("src/hipshift.json", '{"cuda-arch": 90}')
        self.assertIn("old.cu:2 unmapped-name", self.findings("--since", "main", status=1))

    def test_later_work_on_the_base_and_converted_line_ends_are_no_change(self):
        self.git("checkout", "--quiet", "main")
        self.append("src/old.cu", CLEAN)
        self.commit()
        self.git("checkout", "--quiet", "change")
        self.write("src/old.cu", self.read("src/old.cu").replace("\n", "\r\n").encode())
        self.assertEqual(self.report("--since", "main", status=0)["files"], [])

    def test_a_submodule_is_compared_with_its_recorded_commit(self):
        self.git("clone", "--quiet", ".", "src/vendored")
        self.append("src/a.cu", '#include "vendored/src/outer.cuh"\n')
        self.commit()
        self.assertEqual(self.report("--since", "HEAD", status=0)["files"], [])
        self.append("src/vendored/src/outer.cuh", WGMMA)
        self.assertEqual(self.findings("--since", "HEAD", status=1),
                         ["vendored/src/outer.cuh:2 inline-ptx", "vendored:1 skipped-source"])

    def test_a_submodules_own_units_count_only_if_it_is_named(self):
        self.git("clone", "--quiet", ".", "src/vendored")
        self.git("rm", "--quiet", "src/old.cu")
        self.assertEqual([file["source"] for file in self.report(status=0)["files"] if file["unit"]], ["a.cu"])
        self.assertIn("vendored/src/old.cu:2 unmapped-name", self.findings("src/vendored", status=1))

    def test_git_runs_nothing_that_the_repository_names(self):
        program = self.write("program", f"#!/bin/sh\ntouch {self.folder}/ran\n")
        program.chmod(0o755)
        self.write(".gitattributes", "*.cu filter=own diff=own\n")
        for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv", "filter.own.clean"):
            self.git("config", key, program)
        self.append("src/a.cu", WGMMA)
        self.assertEqual(self.findings("--since", "main", status=1), ["a.cu:3 inline-ptx"])
        for ref in ("--output=ran", "no-such-branch", ""):
            self.assertIn("--since", self.check("--since", ref, status=2).stderr)
        self.assertFalse((self.folder / "ran").exists())
        self.git("diff")
        self.assertTrue((self.folder / "ran").exists())

    def test_with_a_baseline_only_the_new_finding_fails(self):
        self.check("--write-baseline", "known.json", status=0)
        self.write("src/old.cu", UNMAPPED + "int a;\nint b;\nint c;\nint before;\n  " + UNMAPPED + "int after;\n")
        self.assertEqual(self.findings("--baseline", "known.json", status=1), ["old.cu:1 unmapped-name"])
        self.write("src/old.cu", "// moved\n\n\n" + UNMAPPED.replace(", ", ","))
        self.git("mv", "src/old.cu", "src/renamed.cu")
        summary = self.report("--baseline", "known.json", status=0)["summary"]
        self.assertEqual((summary["accepted"], summary["fixed"], summary["ready"]), (1, 0, False))
        self.write("src/renamed.cu", CLEAN)
        self.assertIn("1 finding that no longer occurs", self.check("--baseline", "known.json", status=0).stdout)

    def test_a_baseline_that_cannot_be_read_stops_the_check(self):
        self.assertIn("known.json", self.check("--baseline", "known.json", status=2).stderr)
        for text in ('{"version": 2, "findings": []}', '{"findings": []}', '{"version": 1, "findings": [{}]}', "["):
            self.write("known.json", text)
            self.assertIn("known.json", self.check("--baseline", "known.json", status=2).stderr)

    def test_a_committed_translation_is_judged_with_its_own_settings(self):
        self.write("src/old.cu", "__device__ int arch() { return __CUDA_ARCH__; }\n")
        self.write("src/gone.cu", CLEAN)
        self.hipshift("src", "-o", "hip", "--cuda-arch", "75")
        self.assertEqual(self.findings("-o", "hip", status=0), [])
        self.assertEqual(self.findings("-o", "hip", "--cuda-arch", "80", status=1),
                         ["../hip/hipshift/virtual_device.h:1 stale-output"])

        self.append("src/a.cu", "int more;\n")
        self.append("hip/old.hip", "int tuned;\n")
        self.write("src/new.cu", CLEAN)
        self.write("hip/stray.hip", CLEAN)
        (self.folder / "src/gone.cu").unlink()
        self.assertEqual(sorted(each["message"] for each in self.report("-o", "hip", status=1)["findings"]), [
            "hip/a.hip is out of date", "hip/gone.hip is left over from an earlier translation",
            "hip/new.hip is missing", "hip/old.hip was edited after it was translated",
            "hip/stray.hip is not the translation of any source"])
        self.hipshift("src", "-o", "hip", "--force")
        self.assertEqual(self.findings("-o", "hip", status=0), ["../hip/stray.hip:1 stale-output"])
        self.check("-o", "nowhere", status=1)
        self.assertFalse((self.folder / "nowhere").exists())

    def test_the_action_annotates_and_saves_its_reports(self):
        self.append("src/a.cu", WGMMA)
        (self.folder / "report.html").symlink_to(self.write("precious", "kept"))
        inputs = dict(INPUT_EXECUTABLE=str(HIPSHIFT), INPUT_PATH="src", INPUT_SINCE="main", INPUT_HTML="report.html",
                      INPUT_SARIF="out/report.sarif", INPUT_ARGUMENTS="--cuda-arch 80\n--arch gfx90a")
        result = self.execute(ROOT / "tool/action/check", status=1, env=self.environment | inputs)
        self.assertRegex(result.stdout, r"\A::error file=src/a.cu,line=3,.*\n\Z")
        self.assertEqual(len(json.loads(self.read("out/report.sarif"))["runs"][0]["results"]), 1)
        self.assertIn("0 of 1 affected unit ready for gfx90a", self.read("report.html"))
        self.assertEqual(self.read("precious"), "kept")
