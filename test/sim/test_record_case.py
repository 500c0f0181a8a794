"""test/record-case, with a stand-in for nvcc whose program is the shell script in case.cu."""

import os
import sys

from support import ROOT, ScratchTest


class RecordCaseTest(ScratchTest):
    def record(self, script, *flags, status=0):
        self.write("bin/nvcc", """
            #!/bin/sh
            echo "$@" >flags
            for output; do :; done
            cp case/case.cu "$output" && chmod +x "$output"
            """).chmod(0o755)
        self.write("case/case.cu", f"#!/bin/sh\n{script}\n")
        environment = {**os.environ, "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}
        return self.execute(sys.executable, "-B", ROOT / "test" / "record-case", "./case", *flags, env=environment,
                            status=status).stdout

    def test_it_records_and_then_compares(self):
        self.write("case/libs.txt", "-lcublas\n")
        self.record("echo 42", "--arch", "sm_80")
        self.assertRegex(self.read("flags"), r"^-arch=sm_80 .*case\.cu -lcublas ")
        self.assertEqual(self.record("echo 42", "--check"), "case: same\n")
        self.assertIn("-42\n+43\n", self.record("echo 43", "--check", status=1))
        self.assertEqual(self.read("case/expected.txt"), "42\n")

    def test_a_run_that_cannot_be_trusted_keeps_the_recording(self):
        self.write("case/expected.txt", "42\n")
        for script, reason in {"echo $$": "two runs", "echo 1; exit 3": "status 3", "true": "prints nothing"}.items():
            with self.subTest(script):
                self.assertIn(reason, self.record(script, status=1))
                self.assertEqual(self.read("case/expected.txt"), "42\n")
