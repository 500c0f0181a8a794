"""The sample extension, through examples/run."""

import re

from support import BUILD, HIPCXX, ROOT, TARGETS, ScratchTest, torch_flag_files

EXAMPLES = ROOT / "examples"


class ExtensionTest(ScratchTest):
    def test_run(self):
        output = self.execute(EXAMPLES / "run", BUILD, self.folder).stdout
        self.assertIn(" 0 errors, 0 warnings", output)
        table = output.rpartition("\n\n")[2]
        self.assertIn(f"```\n{table}```", (EXAMPLES / "README.md").read_text())

        self.assertEqual(len(torch_flag_files()), 2)
        for version in torch_flag_files():
            module = (self.folder / f"torch-{version}" / "_C.so").read_bytes()
            self.assertEqual({name.decode() for name in re.findall(rb"amdhsa--(gfx[0-9a-f]+)", module)}, set(TARGETS))

        self.assert_a_wrong_recording_fails(self.folder / "simulator" / "nibbles_check")

    def assert_a_wrong_recording_fails(self, program):
        lines = (EXAMPLES / "extension" / "check" / "recorded.txt").read_text().splitlines()
        recording = {name: [float(value) for value in values] for name, *values in map(str.split, lines)}
        exact, approximate, missing = "pack/8x32/tile32", "norm/output/5x300/fp32", "unpack/8x32/tile32"
        recording[exact][0] += 1
        recording[approximate][-1] += 1e-4
        del recording[missing]
        self.write("wrong.txt", "".join(f"{name} {' '.join(map(str, row))}\n" for name, row in recording.items()))
        complaints = self.execute(program, "--compare", "wrong.txt", status=1).stderr.splitlines()
        self.assertCountEqual([line.partition(":")[0] for line in complaints], [exact, approximate, missing])

    def test_kernels_compile_with_the_flags_of_setup_py(self):
        version, flags = next(iter(torch_flag_files().items()))
        self.hipshift(EXAMPLES / "extension" / "csrc", "-o", "out", "--torch", version)
        self.execute(HIPCXX, f"@{flags}", "--offload-arch=gfx942", "--cuda-device-only", "-fsyntax-only", "-Wall",
                     "-Werror", "-I", "out", *self.folder.glob("out/*.hip"))
