"""Tensor cores: which instructions each target gets, the switches, and the forms that are refused.

test/run-case runs the recorded cases themselves, on both the tuned and the portable path.
"""

import re

from support import HIPCXX, ROOT, ScratchTest

CASES = ROOT / "test" / "cases"


class Paths(ScratchTest):
    def matrix_instructions(self, case, arch, *flags):
        if not (self.folder / case).exists():
            self.hipshift(CASES / case, "-o", case)
        assembly = self.execute(HIPCXX, "-x", "hip", f"--offload-arch={arch}", "--cuda-device-only", "-O2", "-S", "-w",
                                f"-I{case}", *flags, f"{case}/case.hip", "-o", "-").stdout
        self.assertEqual(set(re.findall(r"; ScratchSize: (\d+)", assembly)), {"0"})
        return set(re.findall(r"v_(?:mfma|smfmac|wmma)\w+", assembly))

    def test_each_target_uses_its_matrix_cores(self):
        for case, arch, instruction in [
            ("ptx-ldmatrix-mma", "gfx90a", "v_mfma_f32_16x16x16f16"),
            ("ptx-ldmatrix-mma", "gfx942", "v_mfma_f32_16x16x16_f16"),
            ("ptx-ldmatrix-mma", "gfx1100", "v_wmma_f32_16x16x16_f16"),
            ("ptx-mma-sparse", "gfx90a", "v_mfma_f32_16x16x16f16"),
            ("ptx-mma-sparse", "gfx942", "v_smfmac_f32_16x16x32_f16"),
            ("wmma-tile", "gfx942", "v_mfma_f32_16x16x16_f16"),
        ]:
            with self.subTest(case=case, arch=arch):
                self.assertEqual(self.matrix_instructions(case, arch), {instruction})

    def test_other_targets_and_the_switch_get_the_portable_path(self):
        for arch, *flags in [("gfx906",), ("gfx908",), ("gfx1030",),
                             ("gfx942", "-DHIPSHIFT_PORTABLE_MMA"), ("gfx1100", "-DHIPSHIFT_PORTABLE_MMA")]:
            with self.subTest(arch=arch, flags=flags):
                self.assertEqual(self.matrix_instructions("ptx-mma-sparse", arch, *flags), set())

    def test_the_portable_path_keeps_the_subnormals_that_gfx90a_flushes(self):
        case = CASES / "ptx-mma-subnormal"
        recorded = (case / "expected.txt").read_text()
        self.assertEqual(self.hipshift("run", case, "--arch", "gfx90a").stdout.split()[:8], ["0x0p+0"] * 8)
        self.assertEqual(self.hipshift("run", case, "--arch", "gfx90a", "-D", "HIPSHIFT_PORTABLE_MMA").stdout, recorded)

    def test_whole_waves_is_a_promise_that_the_simulator_checks(self):
        flags = ["--arch", "gfx942", "-D", "HIPSHIFT_MMA_WHOLE_WAVES"]
        kept = self.hipshift("run", CASES / "ptx-mma-sparse", *flags)
        self.assertEqual(kept.stdout, (CASES / "ptx-mma-sparse" / "expected.txt").read_text())
        broken = self.hipshift("run", CASES / "ptx-ldmatrix-mma", *flags, status=134)
        self.assertIn("partial EXEC", broken.stderr)


class Refusals(ScratchTest):
    def test_a_form_that_cannot_be_lowered_is_named(self):
        product = "{%0,%0,%0,%0}, {%0,%0,%0,%0}, {%0,%0}, {%0,%0,%0,%0};"
        forms = {
            f"mma.sync.aligned.m16n8k32.row.col.kind::f8f6f4.f32.e2m1.e2m1.f32 {product}": "matrices of .e2m1",
            f"mma.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32 {product}": "shape must be one of",
            f"mma.sync.aligned.m16n8k16.row.col.f32.f16.bf16.f32 {product}": "types .f32.f16.bf16.f32",
            f"mma.sync.aligned.m16n8k16.col.row.f32.f16.f16.f32 {product}": "only as .row.col",
            f"mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {product}": "does not have 2 elements",
            f"mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64.rz {product}": "`.rz` is not supported",
            "ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8 {%0,%0}, [%0];": "only as .m8n8 on .b16",
            "wmma.load.c.sync.aligned.row.m16n16k16.s8 {%0,%0}, [%0];": "cannot have the type .s8",
        }
        self.write("src/a.cu", "".join(f'__device__ void f{index}(unsigned& r) {{ asm("{text}" : "+r"(r)); }}\n'
                                       for index, text in enumerate(forms)))
        result = self.hipshift("src", "-o", "out", status=1)
        for line, reason in enumerate(forms.values(), 1):
            self.assertRegex(result.stdout + result.stderr, rf"a\.cu:{line}:.*{re.escape(reason)}")
