"""What a GPU build has in torch._C for torch.cuda: devices, streams, events, graphs and memory."""

from __future__ import annotations

import json
from ctypes import byref, c_size_t, c_ulonglong, c_void_p
from types import SimpleNamespace
from typing import Any

from .. import virtual_device
from . import runtime
from .runtime import hip

_CUDA = 1  # c10::DeviceType::CUDA
_RELAXED_CAPTURE = 2  # the allocator calls hipMalloc meanwhile


def properties(_: int) -> SimpleNamespace:
    major, minor = virtual_device.capability()
    return SimpleNamespace(**json.loads(runtime.library.hipshiftTorchProperties()), major=major, minor=minor)


def _current_stream() -> int:
    return runtime.library.hipshiftTorchStream() or 0


def _stream_class(torch: Any) -> type:
    """A stream's id is its handle."""
    def new(cls: type, priority: int = 0, stream_ptr: int | None = None, stream_id: int | None = None, **_: Any) -> Any:
        known = stream_ptr if stream_id is None else stream_id
        handle = runtime.library.hipshiftTorchPoolStream(priority) if known is None else known
        stream = torch._C.Stream.__new__(cls, handle, 0, _CUDA)
        stream.priority = priority
        return stream

    return type("_CudaStreamBase", (torch._C.Stream,), {
        "__new__": new, "cuda_stream": property(lambda self: self.stream_id),
        "priority_range": staticmethod(lambda: (0, -1))})


def _event_class(torch: Any) -> type:
    class Event:
        """Holds a torch.Event, whose elapsed_time refuses a subclass."""

        _event: Any

        def __new__(cls, enable_timing: bool = False, **_: Any) -> Event:
            self = super().__new__(cls)
            self._event = torch._C.Event("cuda", enable_timing=enable_timing)
            return self

        def elapsed_time(self, end: Event) -> Any:
            return self._event.elapsed_time(end._event)

        cuda_event = property(lambda self: self._event.event_id)
        device = property(lambda self: self._event.device)

    for name in "record", "wait", "query", "synchronize":
        setattr(Event, name, lambda self, *arguments, name=name: getattr(self._event, name)(*arguments))
    return Event


class _Graph:
    _has_graph_exec = False

    def __new__(cls, keep_graph: bool = False) -> _Graph:
        return super().__new__(cls)

    def capture_begin(self, **_: Any) -> None:
        self._graph, self._executable = c_void_p(), c_void_p()
        hip("hipStreamBeginCapture", c_void_p(_current_stream()), _RELAXED_CAPTURE)

    def capture_end_pre(self) -> None:
        hip("hipStreamEndCapture", c_void_p(_current_stream()), byref(self._graph))

    def capture_end_post(self) -> None:
        pass

    def capture_end(self) -> None:
        _Graph.capture_end_pre(self)
        _Graph.instantiate(self)

    def instantiate(self) -> None:
        hip("hipGraphInstantiateWithFlags", byref(self._executable), self._graph, c_ulonglong(0))
        self._has_graph_exec = True

    def replay(self) -> None:
        hip("hipGraphLaunch", self._executable, c_void_p(_current_stream()))

    def reset(self) -> None:
        self._executable, self._has_graph_exec = c_void_p(), False

    def pool(self) -> tuple[int, int]:
        return 0, 1


def _only_device(index: int) -> int:
    if index > 0:
        raise RuntimeError("HIP error: invalid device ordinal (the simulator has one device)")
    return min(index, 0)


def _memory_info(_: int) -> tuple[int, int]:
    free, total = c_size_t(), c_size_t()
    hip("hipMemGetInfo", byref(free), byref(total))
    return free.value, total.value


def _memory_stats(_: int) -> dict[str, Any]:
    stats = json.loads(runtime.library.hipshiftTorchMemoryStats())
    return {name: {"all": value} if isinstance(value, dict) else value for name, value in stats.items()}


def _nothing(*_: object) -> None:
    """For what changes no result here: nothing is cached, and late streams need no delay to show a missing wait."""


def bindings_for(torch: Any) -> dict[str, Any]:
    library = runtime.library
    return dict(
        _CudaStreamBase=_stream_class(torch), _CudaEventBase=_event_class(torch), _CUDAGraph=_Graph,
        _cudart=SimpleNamespace(cudaMemGetInfo=_memory_info), _graph_pool_handle=lambda: (0, 1),
        _cuda_isCurrentStreamCapturing=lambda: library.hipshiftTorchIsCapturing(),
        _cuda_getDeviceCount=lambda: 1, _cuda_getDevice=lambda: 0, _cuda_setDevice=_only_device,
        # torch.compile tells these two apart by identity.
        _cuda_exchangeDevice=_only_device, _cuda_maybeExchangeDevice=lambda index: _only_device(index),
        _cuda_getCurrentStream=lambda _: (_current_stream(), 0, _CUDA), _cuda_getDefaultStream=lambda _: (0, 0, _CUDA),
        _cuda_getCurrentRawStream=lambda _: _current_stream(),
        _cuda_getStreamFromExternal=lambda handle, _: (handle, 0, _CUDA),
        _cuda_setStream=lambda stream_id, **_: library.hipshiftTorchSetStream(c_void_p(stream_id)),
        _cuda_getArchFlags=lambda: json.loads(library.hipshiftTorchProperties())["gcnArchName"].split(":")[0],
        _cuda_synchronize=lambda: hip("hipDeviceSynchronize"), _cuda_memoryStats=_memory_stats,
        _cuda_resetPeakMemoryStats=lambda _: library.hipshiftTorchResetMemoryStats(True),
        _cuda_resetAccumulatedMemoryStats=lambda _: library.hipshiftTorchResetMemoryStats(False),
        _cuda_getAllocatorBackend=lambda: "native",
        _cuda_init=_nothing, _cuda_emptyCache=_nothing, _host_emptyCache=_nothing, _cuda_sleep=_nothing,
        _cuda_clearCublasWorkspaces=_nothing, _cuda_ipc_collect=_nothing,
        # torch.compiler.reset imports these, and PyTorch's TestCase calls it around every test.
        _cuda_CUDAAllocator_AllocatorState=type("AllocatorState", (), {}), _set_cached_tensors_enabled=_nothing)


class _NotSimulated(AttributeError):
    """It stays an AttributeError, since PyTorch probes for optional bindings."""


def refuse_the_rest(torch: Any) -> None:
    def missing(name: str) -> Any:
        if name.startswith("_cuda_"):
            raise _NotSimulated(f"torch._C.{name} is not simulated")
        raise AttributeError(f"module 'torch._C' has no attribute '{name}'")

    torch._C.__getattr__ = missing
