"""What commit a7c7dbc wrote and read, in inputs/version-1, still opens. It was made there with

    hipshift src -o out --format json >report.json
    hipshift check src --write-baseline baseline.json
    hipshift rewritten --in-place
"""

import json
import shutil

from support import HIPCXX
from trees import INPUTS, TreeTest


class Version1(TreeTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(INPUTS / "version-1", self.folder, dirs_exist_ok=True)

    def test_the_settings_and_mappings_give_the_report_of_then(self):
        then, now = json.loads(self.read("report.json")), self.report("src", "-o", "fresh", status=1)
        self.assertLessEqual(then.keys(), now.keys())
        self.assertLessEqual(then["summary"].keys(), now["summary"].keys())
        self.assertEqual(now["torch"], then["torch"])
        self.assertEqual(now["findings"], then["findings"])
        for field in ["source", "output", "role", "warp", "targets"]:
            self.assertEqual([file[field] for file in now["files"]], [file[field] for file in then["files"]])
        self.assertIn("startHipTimer", self.read("fresh/kept.hip"))

    def test_the_manifest_still_tells_outputs_from_the_users_files(self):
        (self.folder / "src/gone.cu").unlink()
        self.write("out/util.h", "// mine\n")
        self.assertEqual(self.findings("src", "-o", "out", status=1),
                         ["accepted.cu error unmapped-name", "util.h error output-conflict"])
        self.hipshift("src", "-o", "fresh", status=1)
        self.assertEqual(self.outputs("out"), {**self.outputs("fresh"), "util.h": b"// mine\n"})

    def test_the_baseline_still_accepts_its_finding(self):
        self.hipshift("check", "src", status=1)
        self.assertEqual(self.report("check", "src", "--baseline", "baseline.json")["summary"]["accepted"], 1)

    def test_a_tree_that_was_rewritten_in_place_gets_todays_compat_headers(self):
        self.assertEqual(self.findings("rewritten", "--in-place"), [])
        self.assertNotIn("<hipshift/hints.h>", self.read("rewritten/start.cu"))
        self.execute(HIPCXX, "-x", "hip", "--offload-arch=gfx942", "-fsyntax-only", "-Irewritten", "rewritten/start.cu")

    def test_a_compat_header_that_is_gone_is_an_error(self):
        self.write("rewritten/old.cu", "#include <hipshift/vector_templates.h>\n")
        self.assertEqual(self.findings("rewritten", "--in-place", status=1), ["old.cu error unmapped-header"])
