"""A command removes and overwrites only what it answers for."""

import os
import shutil
import unittest

from support import HIPSHIFT
from trees import BROKEN, GUARDED, MANIFEST, PLAIN, WARP, TreeTest, killed_at_write


class Migrating(TreeTest):
    def test_a_named_output_outlives_its_source(self):
        self.write("a.cu", WARP)
        self.write("b.cu", PLAIN)
        self.hipshift("a.cu", "-o", "a.hip")
        (self.folder / "a.cu").unlink()
        before = self.outputs(".")
        self.hipshift("b.cu", "-o", "b.hip")
        self.assertLessEqual(before.items(), self.outputs(".").items())
        self.assertIn("translation of", self.hipshift("b.cu", "-o", "a.hip", status=1).stderr)
        self.assertEqual(self.outputs(".")["a.hip"], before["a.hip"])

    def test_one_name_can_be_given_to_one_file_after_another(self):
        self.write("a.cu", WARP)
        self.write("b.cu", PLAIN)
        for name in ["a.cu", "b.cu"]:
            self.hipshift(name, "-o", "out/trial.hip")
            self.assertEqual(self.read("out/trial.hip"), self.hipshift(name).stdout)

    def test_folders_can_be_migrated_one_by_one(self):
        for name, retire in [("removed", shutil.rmtree), ("renamed", lambda path: path.rename(f"{path}.old"))]:
            with self.subTest(name):
                self.write(f"{name}/cuda/a/one.cu", '#include "one.h"\n')
                self.write(f"{name}/cuda/a/one.h", WARP)
                self.write(f"{name}/cuda/b/two.cu", PLAIN)
                self.hipshift(f"{name}/cuda/a", "-o", f"{name}/hip")
                before = self.outputs(f"{name}/hip")
                retire(self.folder / name / "cuda/a")
                self.hipshift(f"{name}/cuda/b", "-o", f"{name}/hip")
                self.assertLess(before.items(), self.outputs(f"{name}/hip").items())
                self.assertEqual(self.findings("check", f"{name}/cuda/b", "-o", f"{name}/hip"), [])

    def test_a_finished_folder_that_is_excluded_keeps_its_outputs(self):
        self.write("cuda/done/a.cu", PLAIN)
        self.write("cuda/b.cu", PLAIN)
        self.hipshift("cuda", "-o", "hip")
        shutil.rmtree(self.folder / "cuda/done")
        self.hipshift("cuda", "-o", "hip", "--exclude", "done")
        self.assertTrue(self.exists("hip/done/a.hip"))

    def test_the_compat_headers_of_rewritten_sources_stay(self):
        self.write("a.cu", WARP)
        self.hipshift(".", "--in-place")
        self.write("b.cu", PLAIN)
        before = self.outputs("hipshift")
        self.assertIn("warp.h", before)
        self.hipshift("b.cu", "-o", "b.hip")
        self.hipshift("b.cu", "--in-place")
        self.assertEqual(self.outputs("hipshift"), before)


class Sharing(TreeTest):
    def test_a_users_file_that_equals_an_output_stays_the_users(self):
        for name in ["src/same.h", "out/same.h"]:
            self.write(name, "int same;\n")
        self.write("src/a.cu", WARP)
        self.assertEqual(self.findings("src", "-o", "out"), [])
        self.write("src/same.h", "int other;\n")
        self.assertEqual(self.findings("src", "-o", "out", status=1), ["same.h error output-conflict"])
        (self.folder / "src/same.h").unlink()
        self.hipshift("src", "-o", "out")
        self.assertEqual(self.read("out/same.h"), "int same;\n")

    def test_a_folder_that_lost_its_manifest_is_taken_up_again(self):
        self.write("src/a.cu", WARP)
        self.hipshift("src", "-o", "out")
        (self.folder / "out" / MANIFEST).unlink()
        self.hipshift("src", "-o", "out")
        self.write("src/a.cu", PLAIN)
        self.assertEqual(self.findings("src", "-o", "out"), [])

    def test_two_trees_do_not_overwrite_each_other(self):
        for tree in "ab":
            self.write(f"{tree}/{tree}.cu", '#include "util.h"\n')
            self.write(f"{tree}/util.h", "int same;\n")
            self.hipshift(tree, "-o", "out")
        for tree in "ab":
            self.write(f"{tree}/util.h", f"int {tree};\n")
            self.assertEqual(self.findings(tree, "-o", "out", status=1), ["util.h error output-conflict"])
        self.assertEqual(self.read("out/util.h"), "int same;\n")

    def test_a_renamed_tree_keeps_its_output_folder(self):
        self.write("old/a.cu", '#include "util.h"\n')
        self.write("old/util.h", WARP)
        self.hipshift("old", "-o", "out")
        (self.folder / "old").rename(self.folder / "new")
        self.hipshift("new", "-o", "out")
        self.write("new/util.h", PLAIN)
        self.hipshift("new", "-o", "out")
        self.hipshift("new", "-o", "fresh")
        self.assertEqual(self.contents("out"), self.contents("fresh"))

    def test_one_folder_has_one_virtual_device(self):
        for tree in "ab":
            self.write(f"{tree}/{tree}.cu", GUARDED)
        self.hipshift("a", "-o", "out", "--cuda-arch", "75")
        self.assertIn("--cuda-arch 75", self.hipshift("b", "-o", "out", "--cuda-arch", "86", status=1).stderr)
        self.assertIn("HIPSHIFT_VIRTUAL_ARCH 750", self.read("out/hipshift/virtual_device.h"))
        self.hipshift("a", "-o", "out", "--cuda-arch", "86")
        self.assertIn("HIPSHIFT_VIRTUAL_ARCH 860", self.read("out/hipshift/virtual_device.h"))

    def test_each_tree_is_checked_with_its_own_settings(self):
        self.write("a/a.cu", "#include <c10/cuda/CUDAException.h>\nvoid f() { C10_CUDA_KERNEL_LAUNCH_CHECK(); }\n")
        self.write("b/b.cu", PLAIN)
        self.hipshift("a", "-o", "out", "--torch", "2.6")
        self.hipshift("b", "-o", "out", "--torch", "2.11")
        self.assertEqual(self.findings("check", "a", "-o", "out"), [])

    def test_a_header_stays_while_another_commands_output_includes_it(self):
        self.write("src/util.h", PLAIN)
        for name in "ab":
            self.write(f"src/{name}.cu", '#include "util.h"\n')
            self.hipshift(f"src/{name}.cu", "-o", "out")
        for name in "ab":
            self.assertTrue(self.exists("out/util.h"))
            self.write(f"src/{name}.cu", PLAIN)
            self.hipshift(f"src/{name}.cu", "-o", "out")
        self.assertFalse(self.exists("out/util.h"))

    def test_an_output_is_no_more_public_than_its_source(self):
        source = self.write("src/a.cu", BROKEN)
        self.hipshift("src", "-o", "later", status=1)
        source.chmod(0o600)
        for folder in ["out", "later"]:
            self.hipshift("src", "-o", folder, status=1)
            for name in ["a.hip", MANIFEST]:
                self.assertEqual((self.folder / folder / name).stat().st_mode & 0o777, 0o600)

    def test_line_ends_that_git_converted_are_no_edit(self):
        self.write("src/a.cu", '#include "util.h"\n' + WARP)
        self.write("src/util.h", PLAIN)
        self.hipshift("src", "-o", "hip")
        self.commit()
        self.git("clone", "--quiet", "--config", "core.autocrlf=true", ".", "clone")
        self.assertIn(b"\r\n", self.contents("clone/hip")["hipshift/warp.h"])
        self.assertEqual(self.findings("check", "clone/src", "-o", "clone/hip"), [])
        self.write("clone/src/util.h", b"int changed;\r\n")
        self.assertEqual(self.findings("clone/src", "-o", "clone/hip"), [])
        self.assertEqual(self.contents("clone/hip")["util.h"], b"int changed;\r\n")


class InPlace(TreeTest):
    def test_hard_links_stay_linked(self):
        source = self.write("src/a.cu", PLAIN)
        for name in ["src/b.cu", "other.cu"]:
            os.link(source, self.folder / name)
        self.hipshift("src", "--in-place")
        self.assertEqual(source.stat().st_nlink, 3)
        self.assertIn("hipFree", self.read("other.cu"))
        self.assertEqual(sorted(self.outputs("src")), ["a.cu", "b.cu"])

    def test_a_backup_that_a_kill_left_is_removed_or_named(self):
        self.write("src/a.cu", PLAIN)
        backup = self.write("src/a.cu.0123.hipshift-backup", "int whole;\n")
        self.assertIn(backup.name, self.hipshift("src", "--in-place", status=2).stderr)
        self.write("src/a.cu", "int whole;\n")
        self.hipshift("src", "--in-place")
        self.assertFalse(backup.exists())

    def test_a_read_only_file_needs_force(self):
        source = self.write("src/a.cu", PLAIN)
        source.chmod(0o444)
        self.assertIn("read-only", self.hipshift("src", "--in-place", status=1).stderr)
        self.assertEqual(source.read_text(), PLAIN)
        self.hipshift("src", "--in-place", "--force")
        self.assertIn("hipFree", source.read_text())
        self.assertEqual(source.stat().st_mode & 0o777, 0o444)

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file to another user")
    def test_the_owner_stays(self):
        source = self.write("src/a.cu", PLAIN)
        os.chown(source, 1234, 5678)
        self.hipshift("src", "--in-place")
        self.assertIn("hipFree", source.read_text())
        self.assertEqual((source.stat().st_uid, source.stat().st_gid), (1234, 5678))

    def write_kernel_with_parts(self, tree):
        self.write(f"{tree}/a.cu", """
            #include <cuda_runtime.h>
            #include "lanes.h"
            __global__ void k(int* p) {
            #include "body.inc"
            }""")
        self.write(f"{tree}/lanes.h", "__device__ int last(int x) { return __shfl(x, 0) + warpSize; }\n")
        self.write(f"{tree}/body.inc", "*p = __shfl_sync(~0u, last(*p), 1);\n")

    def test_a_tree_can_be_rewritten_one_file_first(self):
        for tree in ["steps", "whole"]:
            self.write_kernel_with_parts(tree)
        # Until its header follows, the file would compute something else.
        self.hipshift("steps/a.cu", "--in-place", status=1)
        for tree in ["steps", "whole"]:
            self.hipshift(tree, "--in-place")
        self.assertNotIn(" warpSize", self.read("steps/lanes.h"))
        self.assertEqual(self.outputs("steps"), self.outputs("whole"))

    def test_cuda_added_to_a_rewritten_file_is_translated(self):
        self.write("src/a.cu", "#include <cuda_runtime.h>\n" + PLAIN)
        self.hipshift("src", "--in-place")
        self.write("src/a.cu", self.read("src/a.cu") + WARP)
        self.hipshift("src", "--in-place")
        self.assertNotIn(" warpSize", self.read("src/a.cu"))

    def test_a_run_killed_at_any_write_is_finished_by_the_next(self):
        self.write_kernel_with_parts("whole")
        self.hipshift("whole", "--in-place")
        whole = self.contents("whole")
        for number in range(len(whole) - 4, len(whole) + 1):
            self.write_kernel_with_parts(number)
            self.hipshift(number, "--in-place", env=killed_at_write(number), status=-9)
            self.hipshift(number, "--in-place")
            self.assertEqual(self.contents(str(number)), whole)

    def test_the_diff_applies_for_utf16_links_and_odd_names(self):
        for tree in ["patched", "rewritten"]:
            self.write(f"{tree}/wide.cu", (PLAIN + "int x;\n").encode("utf-16"))
            self.write(f"{tree}/wide.h", "int unchanged;\n".encode("utf-16"))
            self.write(f"{tree}/real/a.h", PLAIN)
            self.write(f'{tree}/tab\t"quote".cu', PLAIN)
            (self.folder / tree / "link.h").symlink_to("real/a.h")
            (self.folder / tree / "alias").symlink_to("real")
        self.execute("sh", "-c", '"$0" patched --diff | patch --binary --fuzz=0 -p1 -d patched', HIPSHIFT)
        self.hipshift("rewritten", "--in-place")
        self.assertEqual(self.read("patched/wide.h"), "int unchanged;\n")
        self.assertEqual(self.outputs("patched"), self.outputs("rewritten"))
