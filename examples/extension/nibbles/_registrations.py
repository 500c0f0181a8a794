"""Loads the compiled ops, and gives them shapes for torch.compile and a formula for autograd."""

from importlib.util import find_spec

import torch
from torch.library import register_autograd, register_fake

_module = find_spec(f"{__package__}._C")
if _module is None:
    raise ImportError("nibbles has not been built: run `pip install --no-build-isolation .`")
torch.ops.load_library(_module.origin)


def _matrix_shape(packed):
    return packed.size(0) * 8, packed.size(1) * packed.size(3) * 32


@register_fake("nibbles::pack")
def _(levels, tile_columns):
    rows, columns = levels.shape
    return levels.new_empty((rows // 8, columns // tile_columns, 32, tile_columns // 32), dtype=torch.int32)


@register_fake("nibbles::unpack")
def _(packed):
    return packed.new_empty(_matrix_shape(packed), dtype=torch.uint8)


@register_fake("nibbles::dequantize")
def _(packed, scales, offsets):
    return scales.new_empty(_matrix_shape(packed))


@register_fake("nibbles::compress")
def _(weight, group_size):
    rows, columns = weight.shape
    lanes = (rows // 16, columns // 64, 32)
    return (weight.new_empty((*lanes, 2), dtype=torch.int32), weight.new_empty(lanes, dtype=torch.int32),
            weight.new_empty((columns // group_size, rows)))


@register_fake("nibbles::sparse_linear")
def _(input, levels, metadata, scales):
    return input.new_empty((*input.shape[:-1], levels.size(0) * 16))


@register_fake("nibbles::rms_norm")
def _(input, weight, epsilon):
    wide = torch.promote_types(input.dtype, torch.float32)
    return input.new_empty(input.shape), input.new_empty(input.shape[:-1], dtype=wide)


@register_fake("nibbles::rms_norm_backward")
def _(gradient, input, weight, inverse_rms):
    return input.new_empty(input.shape), weight.new_empty(weight.shape)


def _save_norm(ctx, inputs, output):
    input, weight, _ = inputs
    inverse_rms = output[1]
    ctx.mark_non_differentiable(inverse_rms)
    ctx.save_for_backward(input, weight, inverse_rms)


def _norm_backward(ctx, gradient, _):
    return *torch.ops.nibbles.rms_norm_backward(gradient, *ctx.saved_tensors), None


register_autograd("nibbles::rms_norm", _norm_backward, setup_context=_save_norm)
