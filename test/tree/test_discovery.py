"""Which files count as sources, and what is said of the others."""

import json

from trees import BROKEN, PLAIN, WARP, TreeTest


class Includes(TreeTest):
    def test_an_absolute_path_leads_to_the_translation(self):
        self.write("src/a.cu", WARP)
        self.write("src/unity/all.cu", f'#include "{self.folder}/src/a.cu"\n#include "/usr/include/stdio.h"\n')
        self.hipshift("src", "-o", "out")
        self.assertIn('#include "../a.hip"\n#include "/usr/include/stdio.h"\n', self.read("out/unity/all.hip"))

    def test_a_path_goes_up_from_where_a_link_leads(self):
        self.write("src/far/inner/a.cuh", '#include "../b.cuh"\n')
        self.write("src/far/b.cuh", WARP)
        self.write("src/a.cu", '#include "near/a.cuh"\n')
        (self.folder / "src/near").symlink_to("far/inner")
        self.hipshift("src/a.cu", "--with-includes", "-o", "out")
        self.assertIn('#include "../far/b.cuh"', self.read("out/near/a.cuh"))
        self.assertNotEqual(self.read("out/far/b.cuh"), WARP)


class Skipping(TreeTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.cu", PLAIN)

    def test_generated_folders_are_named(self):
        self.write("src/build/CMakeCache.txt", "CMAKE_BUILD_TYPE:STRING=\n")
        self.write("src/env/pyvenv.cfg", "home = /usr/bin\n")
        for folder in ["build", "env"]:
            self.write(f"src/{folder}/b.cu", BROKEN)
        for command in [["check", "src"], ["src", "-o", "out"], ["src", "-o", "out"]]:
            self.assertEqual(self.findings(*command), ["build note skipped-source", "env note skipped-source"])
        self.assertEqual(self.findings("check", "src", "--exclude", "build", "--exclude", "env"), [])
        self.assertEqual(self.sources("check", "src", "src/env", status=1), ["a.cu", "env/b.cu"])

    def test_an_empty_marker_hides_nothing(self):
        for name in ["CMakeCache.txt", "pyvenv.cfg"]:
            self.write(f"src/sub/{name}", "")
        self.write("src/sub/b.cu", BROKEN)
        self.assertEqual(self.findings("check", "src", status=1), ["sub/b.cu error unmapped-name"])

    def test_nothing_hides_a_tracked_source(self):
        self.write("src/build/CMakeCache.txt", "CMAKE_BUILD_TYPE:STRING=\n")
        self.write("src/env/pyvenv.cfg", "home = /usr/bin\n")
        self.write("src/origin.cu", BROKEN)
        self.hipshift("src/origin.cu", "-o", "src/forged", status=1)
        self.write("src/origin.cu", PLAIN)
        for folder in ["build", "env", "CMakeFiles"]:
            self.write(f"src/{folder}/b.cu", BROKEN)
        self.commit()
        self.assertEqual(self.sources("check", "src", status=1),
                         ["CMakeFiles/b.cu", "a.cu", "build/b.cu", "env/b.cu", "forged/origin.hip", "origin.cu"])

    def test_an_earlier_run_hides_only_its_own_outputs(self):
        self.write("src/rewritten/b.cu", WARP)
        self.hipshift("src/rewritten", "--in-place")
        self.write("src/mixed/c.cu", PLAIN)
        self.hipshift("src/a.cu", "-o", "src/mixed")
        self.assertEqual(self.sources("src", "-o", "out"), ["a.cu", "mixed/c.cu", "rewritten/b.cu"])
        self.assertEqual(self.findings("src", "-o", "out"), ["mixed note skipped-source"])
        (self.folder / "src/a.cu").unlink()
        self.assertIn("mixed/a.hip", self.sources("src", "-o", "out"))

    def test_a_source_inside_the_output_folder_is_an_error(self):
        self.write("src/hip/b.cu", PLAIN)
        self.assertEqual(self.findings("src", "-o", "src/hip", status=1), ["hip/b.cu error skipped-source"])

    def test_an_editors_lock_and_a_resource_fork_are_no_sources(self):
        (self.folder / "src/.#a.cu").symlink_to("user@host.1234")
        self.write("src/._a.cu", b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X")
        self.assertEqual(self.sources("src", "-o", "out"), ["a.cu"])

    def test_a_folder_with_no_source_fails_the_check(self):
        self.write("empty/notes.txt", "")
        self.assertIn("no source", self.hipshift("check", "empty", status=2).stderr)
        self.assertIn("no source", self.hipshift("check", "src", "--exclude", "*", status=2).stderr)
        self.assertEqual(self.findings("empty", "-o", "out"), [". warning skipped-source"])


class Links(TreeTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.cu", '#include "there/secret.h"\n')
        self.write("outside/secret.h", "int password;\n")
        (self.folder / "src/there").symlink_to("../outside")

    def test_the_check_shows_nothing_from_outside_the_tree(self):
        (self.folder / "src/file.h").symlink_to("../outside/secret.h")
        self.assertEqual(self.findings("check", "src"),
                         ["file.h warning skipped-source", "there warning skipped-source"])
        self.assertNotIn("password", self.hipshift("check", "src", "--format", "html").stdout)

    def test_a_link_is_followed_on_request_or_within_the_repository(self):
        self.assertEqual(self.sources("src", "-o", "out"), ["a.cu"])
        self.assertEqual(self.sources("src", "-o", "out", "--with-includes"), ["a.cu", "there/secret.h"])
        self.commit()
        self.assertEqual(self.sources("check", "src"), ["a.cu", "there/secret.h"])


class Incremental(TreeTest):
    def assert_as_fresh(self, *arguments):
        """Returns the findings."""
        self.count = getattr(self, "count", 0) + 1
        reports = [json.loads(self.hipshift(*arguments, "-o", folder, "--format", "json", status=None).stdout)
                   for folder in ["out", f"fresh{self.count}"]]
        self.assertEqual(reports[0]["findings"], reports[1]["findings"])
        self.assertEqual(self.contents("out"), self.contents(f"fresh{self.count}"))
        return [finding["code"] for finding in reports[0]["findings"]]

    def test_a_header_is_judged_from_every_includer(self):
        self.write("src/launch.h", """
            __global__ void k();
            template <int KB> void launch() {
              cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, KB * 1024);
            }""")
        self.write("src/a.cu", '#include "launch.h"\nvoid a() { launch<16>(); }\n')
        for size in [32, 96, 32]:
            self.write("src/b.cu", f'#include "launch.h"\nvoid b() {{ launch<{size}>(); }}\n')
            self.assertEqual(self.assert_as_fresh("src"), ["shared-memory"] if size == 96 else [])

    def test_a_macros_use_reaches_the_header_that_defines_it(self):
        self.write("src/asm.h", "#define ASM asm volatile\n")
        self.write("src/op.h", '#include "asm.h"\n#define OP(op, x) ASM("" op ".s32 %0, %0, 1;" : "+r"(x))\n')
        seen = []
        for name in ["add", "sub"]:
            self.write("src/a.cu", f'#include "op.h"\n__device__ void f(int x) {{ OP("{name}", x); }}\n')
            self.assert_as_fresh("src")
            seen.append(self.read("out/op.h") + self.read("out/a.hip").replace(name, ""))
        self.assertNotEqual(*seen)

    def test_a_header_that_appears_where_nothing_was_listed_is_noticed(self):
        for include, path in [("../late.h", "late.h"), ("vendor/late.h", "src/vendor/late.h")]:
            with self.subTest(include):
                self.write("src/vendor/notes.txt", "")
                self.write("src/a.cu", f'#include "{include}"\n')
                before = self.assert_as_fresh("src", "--exclude", "vendor")
                self.write(path, WARP)
                self.assertNotEqual(self.assert_as_fresh("src", "--exclude", "vendor"), before)

    def test_a_root_that_widens_leaves_nothing_behind(self):
        self.write("src/u.h", PLAIN)
        self.write("far.h", PLAIN)
        for text in ['#include "u.h"\n', '#include "u.h"\n#include "../far.h"\n', '#include "u.h"\n']:
            self.write("src/a.cu", text)
            self.assert_as_fresh("src/a.cu", "--with-includes")
            self.assertEqual(self.exists("out/u.h"), "far" not in text)
