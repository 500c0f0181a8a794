"""Readiness, and each format of the report."""

import json
import urllib.parse
from html.parser import HTMLParser

from checked import CLEAN, UNMAPPED, WGMMA, CheckTest

ODD_NAME = "<b>a,b:c%0A \"é\n::error::.cu"
ODD_LINE = "/* é </td><script>alert(1)</script> \x1b[2J */ " + UNMAPPED


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.ids, self.links, self.rows, self.in_cell = set(), set(), set(), [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.add(tag)
        self.ids.update(value for key, value in attributes if key == "id")
        self.links.update(value for key, value in attributes if key in ("href", "src"))
        if tag == "tr":
            self.rows.append([])
        if tag == "td":
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "table")

    def handle_data(self, data):
        if self.in_cell and self.rows[-1]:
            self.rows[-1][-1] += data


class Readiness(CheckTest):
    def test_blockers_are_ranked_by_the_units_that_they_hold_back(self):
        self.write("src/shared.cuh", WGMMA)
        self.write("src/a.cu", '#include "shared.cuh"\n' + UNMAPPED * 3)
        self.write("src/b.cu", '#include "shared.cuh"\n')
        self.write("src/c.cu", '#ifndef __HIP_PLATFORM_AMD__\n#include "shared.cuh"\n#endif\n' + CLEAN)
        report = self.report(status=1)
        self.assertEqual([(each["first"]["code"], each["places"], each["units"]) for each in report["blockers"]],
                         [("inline-ptx", 1, ["a.cu", "b.cu"]), ("unmapped-name", 3, ["a.cu"])])
        self.assertEqual([file["source"] for file in report["files"] if file["ready"]], ["c.cu"])
        self.assertIn("1 of 3 units ready for gfx942", self.check(status=1).stdout)

    def test_an_error_directive_blocks_only_if_it_is_sure_to_be_read(self):
        self.write("src/a.cu", """
            #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 900
            #warning an old device
            #error needs Hopper
            #endif
            #ifndef GIVEN_BY_THE_BUILD
            #error not configured
            #endif
            """)
        self.assertEqual(self.findings(status=1), ["a.cu:3 compile-error"])
        self.assertEqual(self.findings("--cuda-arch", "90", status=0), [])

    def test_a_header_that_is_nowhere_leaves_its_unit_unsure(self):
        self.write("src/a.cu", """
            #include <vector>
            #include <unistd.h>
            #include <cuda_runtime.h>
            #include <torch/extension.h>
            #ifdef _WIN32
            #include <windows.h>
            #endif
            #include <elsewhere/sort.h>
            """)
        self.assertEqual(self.findings(status=0), ["a.cu:8 missing-header"])
        self.assertFalse(self.report(status=0)["summary"]["ready"])
        self.write("other/elsewhere/sort.h", "")
        self.assertTrue(self.report("-I", "other", status=0)["summary"]["ready"])
        self.append("src/a.cu", "// hipshift: ignore-file missing-header\n")
        self.assertEqual(self.findings(status=0), [])
        self.assertNotIn("unused-suppression", self.hipshift("src", "-o", "out").stderr)


class Formats(CheckTest):
    def setUp(self):
        super().setUp()
        self.git("init", "--quiet")
        self.write("src/" + ODD_NAME, "void release(void* p) { cudaFree(p); }\n" + ODD_LINE)
        self.column = ODD_LINE.index("cudaGraph") + 1

    def test_text_cannot_steer_the_terminal(self):
        text = self.check(status=1).stdout
        self.assertIn("[unmapped-name]", text)
        self.assertNotIn("\x1b", text)
        self.assertNotIn("\n::", text)

    def test_github(self):
        result = self.hipshift("check", ".", "--format=github", status=1, cwd=self.folder / "src")
        (line,) = result.stdout.splitlines()
        self.assertTrue(line.startswith('::error file=src/<b>a%2Cb%3Ac%250A "é%0A%3A%3Aerror%3A%3A.cu,line=2,'
                                        f"col={self.column},title=hipshift unmapped-name::cudaGraphSet"), line)

    def test_sarif(self):
        self.write("src/b.cu", '#include "[click](x){0}.h"\n')
        log = json.loads(self.check("--format", "sarif", status=1).stdout)
        (run,) = log["runs"]
        self.assertEqual(log["version"], "2.1.0")
        self.assertEqual([(run["tool"]["driver"]["rules"][each["ruleIndex"]]["id"], each["level"])
                          for each in run["results"]], [("unmapped-name", "error"), ("missing-header", "warning")])
        place = run["results"][0]["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], urllib.parse.quote("src/" + ODD_NAME))
        self.assertEqual(place["region"], {"startLine": 2, "startColumn": self.column})
        self.assertIn(r"\[click\](x){{0}}.h", run["results"][1]["message"]["text"])

    def test_sarif_fingerprints_survive_moved_lines(self):
        def fingerprints():
            (run,) = json.loads(self.check("--format", "sarif", status=1).stdout)["runs"]
            self.assertTrue(all(rule["fullDescription"]["text"] for rule in run["tool"]["driver"]["rules"]))
            return [result["partialFingerprints"]["sourceLineHash/v1"] for result in run["results"]]

        self.write("src/b.cu", '#include "x.h"\n#include "y.h"\n#include "x.h"\n')
        before = fingerprints()
        self.assertEqual(len(set(before)), 4)
        self.write("src/b.cu", '// new\n  #include "x.h"\n#include "z.h"\n#include "x.h"\n')
        self.assertEqual([old == new for old, new in zip(before, fingerprints())], [True, True, False, True])

    def test_html(self):
        page = Page(self.check("--format", "html", status=1).stdout)
        self.assertNotIn("script", page.elements)
        self.assertLessEqual(page.links, {"#" + name for name in page.ids})
        first = page.rows.index(["1", "void release(void* p) { cudaFree(p); }",
                                 "void release(void* p) { hipFree(p); }"])
        self.assertEqual(page.rows[first + 1][:2], ["2", ODD_LINE.rstrip().replace("\x1b", "?")])
        self.assertIn("cudaGraphSetConditional has no HIP equivalent", page.rows[first + 2][1])

    def test_html_shows_no_file_from_outside_the_repository(self):
        (self.folder / ".git").rename(self.folder / "src/.git")
        (self.folder / "src/link.h").symlink_to(self.write("private", "a secret\n"))
        html = self.check("--format", "html", status=1).stdout
        self.assertIn("link.h", html)
        self.assertNotIn("a secret", html)
