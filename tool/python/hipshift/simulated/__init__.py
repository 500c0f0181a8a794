"""Gives a CPU-only PyTorch real CUDA tensors, in the memory of the simulated GPU. docs/exec.md has the design."""
