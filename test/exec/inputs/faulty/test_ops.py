"""The tests whose names start with test_planted must fail, and each for its own reason."""

import copy
import glob
import io

import pytest
import torch
from torch.testing import assert_close

torch.ops.load_library(*glob.glob("faulty_ops*.so"))
ops = torch.ops.faulty


def twice(x, extra=0, on_default_stream=False):
    return ops.twice(x, extra, on_default_stream)


class Twice(torch.autograd.Function):
    @staticmethod
    def forward(context, x, extra):
        context.extra = extra
        return twice(x)

    @staticmethod
    def backward(context, gradient):
        return twice(gradient.contiguous(), context.extra), None


@pytest.fixture
def x():
    return torch.arange(100.0, device="cuda")


def differentiate(x, extra):
    Twice.apply(x.requires_grad_(), extra).sum().backward()
    assert x.grad.tolist() == [2] * 100


def across_streams(x, waits):
    side = torch.cuda.Stream()
    with torch.cuda.stream(side):
        y = twice(x)
    if waits:
        torch.cuda.current_stream().wait_stream(side)
    assert_close(twice(y), 4 * x)


def test_planted_overrun_in_backward(x):
    differentiate(x, extra=1)


def test_backward(x):
    differentiate(x, extra=0)


def test_planted_unwritten_output(x):
    assert_close(twice(x * 0, extra=-1), x * 0)


def test_planted_cpu_pointer(x):
    assert_close(twice(x.cpu()), 2 * x)


def test_planted_missing_wait(x):
    across_streams(x, waits=False)


def test_wait(x):
    across_streams(x, waits=True)


def test_planted_wrong_stream(x):
    with torch.cuda.stream(torch.cuda.Stream()):
        assert_close(twice(x, on_default_stream=True), 2 * x)


def test_planted_fault_that_nobody_looks_at(x):
    twice(x, extra=1)


def test_planted_fault_that_is_caught(x):
    with pytest.raises(RuntimeError):
        twice(x, extra=1).cpu()


def test_planted_host_read(x):
    ops.first_on_host(x)


def test_planted_call_that_is_not_simulated():
    ops.close_handle()


def test_slow():
    ops.slow(torch.empty(100000, device="cuda"))


def test_triton():
    import triton

    triton.jit(lambda: None)[1]()


def test_blas(x):
    assert_close(ops.square(x.view(10, 10)), x.view(10, 10) @ x.view(10, 10))


def test_conversion():
    value = torch.tensor([1.5], dtype=torch.double, device="cuda")
    ops.narrow(value)
    assert value.view(torch.half)[0] == 1.5


def test_a_cpu_kernel_does_not_stand_in(x):
    with pytest.raises(NotImplementedError, match="cpu_only"):
        ops.cpu_only(x)


def test_mixed_devices(x):
    for mix in (lambda: x + x.cpu(), lambda: x.cpu().add_(x), lambda: torch.cat([x, x.cpu()]), lambda: x @ x.cpu()):
        with pytest.raises(RuntimeError, match="same device"):
            mix()
    assert (x[torch.tensor([3])] * torch.tensor(2)).item() == 6


def test_memory_statistics():
    torch.cuda.synchronize()
    torch.cuda.reset_peak_memory_stats()
    before, free = torch.cuda.memory_allocated(), torch.cuda.mem_get_info()[0]
    block = torch.empty(1000, device="cuda")
    assert (torch.cuda.memory_allocated() - before, free - torch.cuda.mem_get_info()[0]) == (4096, 4000)
    assert block.isnan().all()
    del block
    assert torch.cuda.memory_allocated() == before < before + 4096 <= torch.cuda.max_memory_allocated()


def test_what_is_missing_raises_by_name(x):
    with pytest.raises(AttributeError, match="_cuda_memorySnapshot is not simulated"):
        torch.cuda.memory_snapshot()
    with pytest.raises(NotImplementedError, match="sparse"):
        x.to_sparse()


def test_storage(x):
    saved = io.BytesIO()
    torch.save(x, saved)
    for other in (torch.load(io.BytesIO(saved.getvalue())), copy.deepcopy(x)):
        assert_close(twice(other), 2 * x)
    assert x.cpu().pin_memory().is_pinned() and not x.cpu().is_pinned()


def test_the_device_is_that_of_the_build():
    assert torch.cuda.get_device_capability() == (8, 6)


def test_seeds():
    torch.cuda.manual_seed(5)
    first, second = torch.rand(3, device="cuda"), torch.rand(3, device="cuda")
    torch.manual_seed(5)
    assert torch.rand(3, device="cuda").equal(first) and not first.equal(second)


def test_a_traced_function(x):
    torch.compiler.reset()
    assert_close(twice(torch.compile(lambda y: y + 1, backend="aot_eager")(x)), 2 * x + 2)
