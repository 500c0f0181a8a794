"""Tensor cores: which instructions each target gets, the switches, and the forms that are refused.

test/run-case runs the recorded cases themselves, on both the tuned and the portable path.
"""

import re
from pathlib import Path

from support import HIPCXX, ROOT, TARGETS, ScratchTest, only_with_all

CASES = ROOT / "test" / "cases"
MATRIX_INSTRUCTION = re.compile(r"v_(?:mfma|smfmac|wmma|swmmac)\w+")


class Paths(ScratchTest):
    def assemble(self, case, arch, *flags):
        if not (self.folder / case).exists():
            self.hipshift(CASES / case, "-o", case)
        assembly = self.execute(HIPCXX, "-x", "hip", f"--offload-arch={arch}", "--cuda-device-only", "-O2", "-S", "-w",
                                f"-I{case}", *flags, f"{case}/case.hip", "-o", "-").stdout
        self.assertEqual(set(re.findall(r"; ScratchSize: (\d+)", assembly)), {"0"})
        return assembly

    def matrix_instructions(self, case, arch, *flags):
        return set(MATRIX_INSTRUCTION.findall(self.assemble(case, arch, *flags)))

    def is_noted(self, case, arch):
        return "portable-mma" in self.hipshift("check", CASES / case, "--arch", arch, "--format", "json").stdout

    def test_each_target_uses_its_matrix_cores(self):
        for case, arch, *instructions in [
            ("ptx-ldmatrix-mma", "gfx90a", "v_mfma_f32_16x16x16f16", "v_mfma_f32_16x16x4f32"),
            ("ptx-ldmatrix-mma", "gfx942", "v_mfma_f32_16x16x16_f16"),
            ("ptx-ldmatrix-mma", "gfx1100", "v_wmma_f32_16x16x16_f16"),
            ("ptx-mma-sparse", "gfx90a", "v_mfma_f32_16x16x16f16"),
            ("ptx-mma-sparse", "gfx942", "v_smfmac_f32_16x16x32_f16"),
            ("ptx-mma-sparse", "gfx1201", "v_swmmac_f32_16x16x32_f16"),
            ("wmma-tile", "gfx950", "v_smfmac_f32_16x16x32_f16"),
            ("wmma-tile", "gfx1201", "v_wmma_f32_16x16x16_f16"),
        ]:
            with self.subTest(case=case, arch=arch):
                self.assertEqual(self.matrix_instructions(case, arch), set(instructions))
                self.assertFalse(self.is_noted(case, arch))

    @only_with_all
    def test_every_form_but_three_kinds_uses_them_on_every_target(self):
        kernels = re.findall(r"^(?:WIDE_)?FORM\((\w+),", (CASES / "ptx-mma-forms" / "case.cu").read_text(), re.M)
        portable = {name for name in kernels if name.startswith(("f64", "b1", "quad"))}
        for arch in TARGETS:
            with self.subTest(arch):
                bodies = dict(re.findall(r"(?ms)^(_Z\w+):(.*?)^\.Lfunc_end", self.assemble("ptx-mma-forms", arch)))
                without = set()
                for name in kernels:
                    (body,) = (text for symbol, text in bodies.items() if symbol.startswith(f"_Z{len(name)}{name}"))
                    callees = [bodies[symbol] for symbol in re.findall(r"(_Z\w+)@rel32@lo", body)]
                    if not any(map(MATRIX_INSTRUCTION.search, [body, *callees])):
                        without.add(name)
                self.assertEqual(without, portable)

    def test_other_targets_get_the_portable_path_and_a_note(self):
        for case, arch in ("ptx-mma-sparse", "gfx906"), ("ptx-mma-sparse", "gfx908"), ("wmma-tile", "gfx1030"):
            with self.subTest(arch):
                self.assertEqual(self.matrix_instructions(case, arch), set())
                self.assertTrue(self.is_noted(case, f"gfx942,{arch}"))

    def test_the_switch_gives_the_portable_path(self):
        for arch in "gfx942", "gfx1201":
            with self.subTest(arch):
                self.assertEqual(self.matrix_instructions("ptx-mma-sparse", arch, "-DHIPSHIFT_PORTABLE_MMA"), set())

    def test_operands_too_small_for_the_matrix_cores_are_kept(self):
        self.write("src/a.cu", (Path(__file__).parent / "inputs" / "small_operands.cu").read_bytes())
        for arch in "gfx90a", "gfx1201":
            with self.subTest(arch):
                lines = self.hipshift("run", "src", "--simulate", "--arch", arch).stdout.splitlines()
                self.assertEqual([line.partition(": ")[2] for line in lines], ["0 wrong"] * 7, lines)

    def test_whole_waves_is_a_promise_that_the_simulator_checks(self):
        flags = ["--arch", "gfx942", "-D", "HIPSHIFT_MMA_WHOLE_WAVES"]
        kept = self.hipshift("run", CASES / "ptx-mma-sparse", *flags)
        self.assertEqual(kept.stdout, (CASES / "ptx-mma-sparse" / "expected.txt").read_text())
        broken = self.hipshift("run", CASES / "ptx-ldmatrix-mma", *flags, status=134)
        self.assertIn("partial EXEC", broken.stderr)


class WholeWaveUnits(ScratchTest):
    KERNEL = """#include <mma.h>
        using namespace nvcuda::wmma;
        struct Rows { int count; __device__ explicit Rows(int first) : count(first + %s) {} };
        template <class T> __global__ void product(T* out, int n) {
          fragment<matrix_a, 16, 16, 16, half, row_major> a{};
          fragment<matrix_b, 16, 16, 16, half, col_major> b{};
          fragment<accumulator, 16, 16, 16, T> c{};
          const Rows rows(n);
          for (int i = 0; i < rows.count; ++i) mma_sync(c, a, b, c);
          store_matrix_sync(out, c, 16, mem_row_major);
        }
        template <int kWarps> void launch(float* out) { product<<<1, 32 * kWarps>>>(out, 1); }
        """

    def is_whole(self, unit, rows="blockIdx.x"):
        self.write("src/product.cuh", self.KERNEL % rows)
        self.write("src/a.cu", f'#include "product.cuh"\n{unit}\n')
        self.hipshift("src", "-o", "out")
        return "whole_waves.h" in self.read("out/a.hip")

    def test_a_unit_says_so_only_if_nothing_parts_a_wave(self):
        self.assertTrue(self.is_whole("void f(float* p) { launch<4>(p); }"))
        self.assertFalse(self.is_whole("void f(float* p) { launch<4>(p); }", rows="threadIdx.x / 32"))
        for unit in ["void f(float* p) { launch<4>(p); launch<3>(p); }",
                     "void f(float* p, int n) { launch<4>(p); product<<<1, n>>>(p, n); }",
                     "void* f(float* p) { launch<4>(p); return (void*)product<float>; }",
                     "template __global__ void product(float*, int);\nvoid f(float* p) { launch<4>(p); }",
                     "#ifndef WARPS\n#define WARPS 4\n#endif\nvoid f(float* p) { launch<WARPS>(p); }"]:
            with self.subTest(unit):
                self.assertFalse(self.is_whole(unit))

    def test_calls_that_the_text_does_not_show_keep_the_plain_form(self):
        start = """__device__ void multiply(float (&c)[4]) {
              asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                  "{%0,%1,%2,%3}, {%4,%4,%4,%4}, {%4,%4}, {%0,%1,%2,%3};"
                  : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(threadIdx.x));
            }
            __device__ float once() { float c[4] = {}; multiply(c); return c[0]; }
            """
        for types, statement, is_tuned in [
            ("", "", True),
            ("struct Member { float value = once(); };", "*out = Member().value;", False),
            ("struct Last { __device__ ~Last() { once(); } };", "Last();", False),
            ("__device__ float given(float value = once()) { return value; }", "*out = given();", False),
            ("", "*out = [value = once()] { return value; }();", False),
        ]:
            with self.subTest(statement):
                self.write("src/a.cu", f"""{start}{types}
                    __global__ void k(float* out) {{ out[1] = once(); if (threadIdx.x & 32) {{ {statement} }} }}
                    void f(float* out) {{ k<<<1, 64>>>(out); }}""")
                self.hipshift("src", "-o", "out")
                self.assertEqual(bool(re.search("heldMma|wholeWave|whole_waves", self.read("out/a.hip"))), is_tuned)

    def test_chained_products_need_fewer_shuffles(self):
        self.hipshift(CASES / "tensor-chained-products", "-o", "out")
        command = [HIPCXX, "-x", "hip", "--offload-arch=gfx942", "--cuda-device-only", "-O3", "-S", "-w", "-Iout",
                   "@out/hipshift/flags", "out/case.hip", "-o", "-"]
        chained, plain = (self.execute(*command, *flags).stdout for flags in ([], ["-DHIPSHIFT_PLAIN_MMA_LAYOUT"]))
        self.assertLess(chained.count("ds_bpermute"), 0.8 * plain.count("ds_bpermute"))
        self.assertIn("s_trap", chained)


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
