"""PyTorch's two operators for 4-bit weights that have no CPU kernel, with the layout that they have on NVIDIA GPUs.

A word holds what one lane feeds to two tensor-core tiles: the high halves of four bytes, then their low halves.
"""

from __future__ import annotations

from typing import Any

_registrations: list[Any] = []  # they last while this does


def register(torch: Any) -> None:
    def shifts(like: Any) -> Any:
        return torch.arange(0, 16, 4, dtype=torch.int32, device=like.device)

    def pack(pairs: Any, tiles: int) -> Any:
        rows, width = pairs.shape
        if pairs.dtype != torch.uint8 or tiles not in (2, 4, 8):
            raise RuntimeError("_convert_weight_to_int4pack needs uint8 weights, and 2, 4 or 8 inner tiles")
        padded = torch.nn.functional.pad(pairs, (0, -width % (8 * tiles), 0, -rows % 8))
        # Row tile, row, outer tile, word, byte, quarter of the row's lanes.
        split = padded.reshape(len(padded) // 8, 8, -1, tiles // 2, 4, 4).permute(0, 2, 1, 5, 3, 4).int()
        words = (((split >> 4) | ((split & 15) << 16)) << shifts(pairs)).sum(-1, dtype=torch.int32)
        return words.flatten(2, 3)

    def multiply(inputs: Any, words: Any, group_size: int, scales_and_zeros: Any) -> Any:
        spread = words.unflatten(2, (8, 4)).unsqueeze(-1) >> shifts(words)
        levels = torch.stack([spread & 15, (spread >> 16) & 15], -1).permute(0, 2, 1, 4, 5, 3, 6)
        scales, zeros = scales_and_zeros.float().permute(2, 1, 0).unsqueeze(-1)
        groups = levels.reshape(len(scales), -1, group_size) - 8
        weights = (groups * scales + zeros).flatten(1).to(inputs.dtype)
        return (inputs.float() @ weights.float().T).to(inputs.dtype)

    library = torch.library.Library("aten", "IMPL")
    library.impl("_convert_weight_to_int4pack", pack, "CUDA")
    library.impl("_weight_int4pack_mm", multiply, "CUDA")
    _registrations.append(library)
