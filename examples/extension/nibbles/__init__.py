"""4-bit and 2:4 sparse weights for PyTorch. The headers in csrc/ describe the layouts."""

from typing import NamedTuple

import torch
from torch import Tensor

from . import _registrations  # noqa: F401

__all__ = ["SparseWeight", "compress", "dequantize", "pack", "rms_norm", "sparse_linear", "unpack"]


def pack(levels: Tensor, tile_columns: int = 128) -> Tensor:
    """Packs a uint8 matrix of levels 0..15 into tensor-core tiles of 8 rows and 32, 64 or 128 columns."""
    return torch.ops.nibbles.pack(levels, tile_columns)


def unpack(packed: Tensor) -> Tensor:
    """The levels that `pack` was given."""
    return torch.ops.nibbles.unpack(packed)


def dequantize(packed: Tensor, scales: Tensor, offsets: Tensor) -> Tensor:
    """The bf16 matrix (level - 8) * scale + offset. Scales and offsets are groups x rows, for groups of 32n columns."""
    return torch.ops.nibbles.dequantize(packed, scales, offsets)


class SparseWeight(NamedTuple):
    levels: Tensor
    metadata: Tensor
    scales: Tensor


def compress(weight: Tensor, group_size: int = 128) -> SparseWeight:
    """Prunes an fp16 matrix of 16n rows to the two largest of every four, and quantizes it in groups of 64n columns."""
    return SparseWeight(*torch.ops.nibbles.compress(weight.detach(), group_size))


def sparse_linear(input: Tensor, weight: SparseWeight) -> Tensor:
    """input @ weight.T for fp16 input. For inference: it has no gradient."""
    return torch.ops.nibbles.sparse_linear(input, *weight)


def rms_norm(input: Tensor, weight: Tensor, epsilon: float = 1e-6) -> Tensor:
    """input / sqrt(mean(input ** 2) + epsilon) * weight over the last dimension, with gradients for both tensors."""
    return torch.ops.nibbles.rms_norm(input, weight, epsilon)[0]
