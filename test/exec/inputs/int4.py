"""Prints what PyTorch's operators for 4-bit weights give. int4.txt is its output on an NVIDIA GPU."""

import hashlib

import torch

numbers = torch.arange(16 * 256) * 2654435761 // 4096
pairs = (numbers % 256).to(torch.uint8).view(16, 256).cuda()
scales_and_zeros = (numbers[:512] % 97 / 64 - 0.7).bfloat16().view(16, 16, 2).cuda()
for tiles in (2, 4, 8):
    packed = torch.ops.aten._convert_weight_to_int4pack(pairs, tiles)
    weights = torch.ops.aten._weight_int4pack_mm(torch.eye(512).bfloat16().cuda(), packed, 32, scales_and_zeros)
    for result in (packed, weights):
        print(tiles, list(result.shape), hashlib.sha256(str((result + 0).tolist()).encode()).hexdigest()[:16])
