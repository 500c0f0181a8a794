"""test/run-on-gpu, with the simulator standing in for the GPU."""

import os
import unittest

from support import BUILD, ROOT, ScratchTest


class RunOnGpu(ScratchTest):
    def report(self, *arguments, status):
        return self.execute(ROOT / "test" / "run-on-gpu", *arguments, status=status,
                            env={**os.environ, "HIPSHIFT_BUILD": str(BUILD)})

    def test_the_table_tells_each_outcome(self):
        for name, body, recorded in [("right", 'puts("a");', "a\n"), ("wrong", 'puts("a|b");', "c\n"),
                                     ("crash", 'fputs("an error", stderr); return 3;', "")]:
            self.write(f"{name}/case.cu", f"#include <cstdio>\nint main() {{ {body} }}\n")
            self.write(f"{name}/expected.txt", recorded)
        report = self.report("--simulate", "./right", "./wrong", "./crash", status=1).stdout
        heading, table, total = report.split("\n\n")
        self.assertIn("MI300X (simulated), gfx942, with HIP ", heading)
        self.assertEqual(table.splitlines()[2:], ["| right | same |  |",
                                                  r"| wrong | DIFFERS | `recorded c; printed a\|b` |",
                                                  "| crash | FAILED | `status 3: an error` |"])
        self.assertEqual(total, "1 of 3 print what the NVIDIA GPU did; 0 skipped.\n")

    @unittest.skipIf(os.path.exists("/dev/kfd"), "this machine has an AMD GPU")
    def test_the_simulator_is_never_passed_off_as_a_gpu(self):
        result = self.report(status=2)
        self.assertIn("no AMD GPU", result.stderr)
        self.assertEqual(result.stdout, "")
