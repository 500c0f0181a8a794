"""The sample extension, through examples/run."""

import re

from support import BUILD, HIPCXX, PYTORCH, ROOT, TESTED_TARGETS, ScratchTest, torch_flag_files

EXAMPLES = ROOT / "examples"
SPARSE_INSTRUCTIONS = {"gfx90a": "v_mfma_f32", "gfx942": "v_smfmac_f32", "gfx950": "v_smfmac_f32",
                       "gfx1100": "v_wmma_f32", "gfx1201": "v_swmmac_f32"}


class ExtensionTest(ScratchTest):
    def test_run(self):
        output = self.execute(EXAMPLES / "run", BUILD, self.folder, *TESTED_TARGETS).stdout
        self.assertIn(" 0 errors, 0 warnings", output)
        documented = [line for line in (EXAMPLES / "README.md").read_text().splitlines()
                      if line.partition("  ")[0] in ("simulated", *TESTED_TARGETS, *["PyTorch"] * PYTORCH.exists())]
        self.assertEqual(output.rpartition("\n\n")[2].splitlines(), documented)

        self.assertEqual(len(torch_flag_files()), 2)
        for version in torch_flag_files():
            module = (self.folder / f"torch-{version}" / "_C.so").read_bytes()
            built_for = {name.decode() for name in re.findall(rb"amdhsa--(gfx[0-9a-f]+)", module)}
            self.assertEqual(built_for, set(TESTED_TARGETS))

        self.assert_the_sparse_gemm_uses_matrix_cores(next(self.folder.glob("rocm/**/sparse_gemm*.o")))
        self.assert_a_wrong_recording_fails(self.folder / "simulator" / "nibbles_check")
        if PYTORCH.exists():
            self.assert_its_own_tests_pass()

    def assert_its_own_tests_pass(self):
        # Its largest products take minutes on the simulator.
        result = self.hipshift("exec", "--simulate", "--arch", TESTED_TARGETS[0], "--", "venv/bin/python", "-m",
                               "pytest", "python/tests", "-k", "not test_linear")
        self.assertRegex(result.stdout, r"= 12 passed, 1 deselected")

    def assert_the_sparse_gemm_uses_matrix_cores(self, unit):
        self.execute("llvm-objdump-22", "--offloading", unit)  # writes each target's code beside the object
        for target in TESTED_TARGETS:
            (code,) = unit.parent.glob(f"{unit.name}*{target}")
            assembly = self.execute("llvm-objdump-22", "--disassemble", code).stdout
            self.assertIn(SPARSE_INSTRUCTIONS[target], set(re.findall(r"v_[a-z]+_f32", assembly)))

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
                     "-Werror", "-I", "out", "@out/hipshift/flags", *self.folder.glob("out/*.hip"))
