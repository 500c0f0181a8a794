"""Compares the installed ops with plain PyTorch. Needs a GPU."""

import itertools
import unittest

import nibbles
import torch
from torch.testing import assert_close

ops = torch.ops.nibbles


def randn(*shape, dtype=torch.half, requires_grad=False):
    return torch.randn(shape, dtype=dtype, device="cuda", requires_grad=requires_grad)


def random_levels(*shape):
    return torch.randint(16, shape, dtype=torch.uint8, device="cuda")


def assert_equal(actual, expected):
    assert_close(actual, expected, rtol=0, atol=0)


def prune_and_quantize(weight, group_size):
    fours = weight.unflatten(1, (-1, 4))
    dropped = fours.abs().argsort(dim=-1, descending=True, stable=True)[..., 2:]
    groups = fours.scatter(-1, dropped, 0).reshape(len(weight), -1, group_size).double()
    scales = (groups.abs().amax(-1, keepdim=True) / 7).half()
    return ((groups / scales).round().half() * scales).flatten(1)


class OpTest(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)


class TiledLayoutTest(OpTest):
    def test_unpack_undoes_pack(self):
        for rows, tile_columns in itertools.product((8, 4104), (32, 64, 128)):
            with self.subTest(rows=rows, tile_columns=tile_columns):
                levels = random_levels(rows, 1152)
                assert_equal(nibbles.unpack(nibbles.pack(levels, tile_columns)), levels)

    def test_dequantize(self):
        for tile_columns, group_size in itertools.product((32, 64, 128), (32, 64, 128, 256, 1024)):
            with self.subTest(tile_columns=tile_columns, group_size=group_size):
                levels = random_levels(264, 1024)
                scales, offsets = randn(2, 1024 // group_size, 264, dtype=torch.bfloat16)
                spread = [values.T.double().repeat_interleave(group_size, 1) for values in (scales, offsets)]
                expected = (levels.double() - 8) * spread[0] + spread[1]
                actual = nibbles.dequantize(nibbles.pack(levels, tile_columns), scales, offsets)
                assert_close(actual.double(), expected, rtol=2 ** -8, atol=0)  # half a last place

    def test_opcheck(self):
        levels = random_levels(16, 256)
        packed = nibbles.pack(levels, 64)
        torch.library.opcheck(ops.pack, (levels, 64))
        torch.library.opcheck(ops.unpack, (packed,))
        torch.library.opcheck(ops.dequantize, (packed, *(randn(2, 16, dtype=torch.bfloat16) for _ in range(2))))


class SparseTest(OpTest):
    def test_compress(self):
        for group_size in (64, 128, 512):
            with self.subTest(group_size=group_size):
                weight = randn(208, 512)
                identity = torch.eye(512, dtype=torch.half, device="cuda")
                assert_equal(nibbles.sparse_linear(identity, nibbles.compress(weight, group_size)).T,
                             prune_and_quantize(weight, group_size))

    def test_linear(self):
        shapes = [(16, 64, 64), (80, 384, 192), (1024, 1024, 1024), (4096, 4096, 128), (4096, 11008, 256)]
        for rows, columns, group_size in shapes:
            weight = randn(rows, columns) / columns ** 0.5
            sparse, dense = nibbles.compress(weight, group_size), prune_and_quantize(weight, group_size)
            for batch in ((), (0,), (1,), (9,), (16,), (3, 11), (515,)):
                with self.subTest(rows=rows, columns=columns, batch=batch):
                    input = randn(*batch, columns)
                    assert_close(nibbles.sparse_linear(input, sparse).double(), input.double() @ dense.double().T,
                                 rtol=1e-3, atol=1e-4)

    def test_strided_and_misaligned_input(self):
        sparse = nibbles.compress(randn(32, 128))
        for input in (randn(128, 5).T, randn(129)[1:]):
            assert_equal(nibbles.sparse_linear(input, sparse), nibbles.sparse_linear(input.clone(), sparse))

    def test_backward_is_refused(self):
        output = nibbles.sparse_linear(randn(128, requires_grad=True), nibbles.compress(randn(32, 128)))
        with self.assertRaisesRegex(RuntimeError, "not implemented"):
            output.sum().backward()

    def test_opcheck(self):
        weight = randn(32, 256)
        torch.library.opcheck(ops.compress, (weight, 128))
        torch.library.opcheck(ops.sparse_linear, (randn(3, 5, 256), *nibbles.compress(weight)))


class RmsNormTest(OpTest):
    def test_values_and_gradients(self):
        tolerances = {torch.double: 1e-12, torch.float: 1e-4, torch.half: 1e-3, torch.bfloat16: 8e-3}
        for (dtype, tolerance), shape in itertools.product(tolerances.items(), [(7,), (0, 9), (3, 50, 45), (70, 4096)]):
            with self.subTest(dtype=dtype, shape=shape):
                inputs = [randn(*sizes, dtype=dtype, requires_grad=True) for sizes in (shape, shape[-1:])]
                x, weight = (tensor.detach().double().requires_grad_() for tensor in inputs)
                gradient = randn(*shape, dtype=dtype)
                actual = nibbles.rms_norm(*inputs, 1e-3)
                expected = x * (x.square().mean(-1, keepdim=True) + 1e-3).rsqrt() * weight
                assert_close([actual, *torch.autograd.grad(actual, inputs, gradient)],
                             [expected, *torch.autograd.grad(expected, (x, weight), gradient.double())],
                             rtol=tolerance, atol=tolerance, check_dtype=False)

    def test_gradcheck(self):
        inputs = [randn(*shape, dtype=torch.double, requires_grad=True) for shape in ((5, 37), (37,))]
        self.assertTrue(torch.autograd.gradcheck(nibbles.rms_norm, inputs))

    def test_opcheck(self):
        input, weight = (randn(*shape, dtype=torch.float, requires_grad=True) for shape in ((4, 3, 50), (50,)))
        torch.library.opcheck(ops.rms_norm, (input, weight, 1e-6))
        input, weight = input.detach(), weight.detach()
        torch.library.opcheck(ops.rms_norm_backward, (input + 1, input, weight, ops.rms_norm(input, weight, 1e-6)[1]))


class BindingTest(OpTest):
    def test_a_graph_captures_every_kernel(self):
        """Capture takes only the work of the current stream."""
        input, levels, weight = randn(16, 128), random_levels(8, 128), randn(128)
        scales = randn(1, 8, dtype=torch.bfloat16)

        def compute():
            packed = nibbles.pack(levels)
            normalized, inverse_rms = ops.rms_norm(input, weight, 1e-6)
            return [nibbles.unpack(packed), nibbles.dequantize(packed, scales, scales),
                    nibbles.sparse_linear(normalized, nibbles.compress(input)),
                    *ops.rms_norm_backward(normalized, input, weight, inverse_rms)]

        compute()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            captured = compute()
        input.normal_()
        levels.random_(16)
        graph.replay()
        assert_equal(captured, compute())

    def test_bad_arguments(self):
        packed, sparse = nibbles.pack(random_levels(8, 128)), nibbles.compress(randn(16, 128))
        scales = randn(1, 8, dtype=torch.bfloat16)
        calls = {
            "levels must be Byte": lambda: nibbles.pack(randn(8, 128)),
            "32, 64 or 128 columns, not 48": lambda: nibbles.pack(random_levels(8, 96), 48),
            "rows must be a positive multiple of 8": lambda: nibbles.pack(random_levels(12, 128)),
            "packed must have shape": lambda: nibbles.unpack(packed[:, :, :16]),
            "offsets must be on cuda": lambda: nibbles.dequantize(packed, scales, scales.cpu()),
            "do not divide into 3 groups": lambda: nibbles.dequantize(packed, *[scales.expand(3, 8)] * 2),
            "group size must be a positive multiple of 64": lambda: nibbles.compress(randn(16, 128), 32),
            "input must end in 128 columns": lambda: nibbles.sparse_linear(randn(2, 64), sparse),
            "weight must have shape": lambda: nibbles.rms_norm(randn(2, 64), randn(63)),
            "must be Double, Float, Half or BFloat16": lambda: nibbles.rms_norm(random_levels(4), random_levels(4)),
        }
        for message, call in calls.items():
            with self.subTest(message), self.assertRaisesRegex(RuntimeError, message):
                call()


if __name__ == "__main__":
    unittest.main()
