"""Calls the sample extension, forward and backward, and compares it with plain PyTorch."""

import nibbles
import torch

torch.manual_seed(0)
x = torch.randn(64, 300, device="cuda", requires_grad=True)
weight = torch.randn(300, device="cuda", requires_grad=True)
gradient = torch.randn_like(x)

ours = nibbles.rms_norm(x, weight, 1e-6)
plain = x * (x.square().mean(-1, keepdim=True) + 1e-6).rsqrt() * weight
torch.testing.assert_close(ours, plain)
print(f"PyTorch    rms_norm on {ours.device} matches plain PyTorch, forward")
torch.testing.assert_close(*(torch.autograd.grad(result, (x, weight), gradient) for result in (ours, plain)),
                           rtol=1e-4, atol=1e-4)
print(f"PyTorch    rms_norm on {ours.device} matches plain PyTorch, backward")
