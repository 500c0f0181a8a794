"""pytest under `hipshift exec --simulate`: a fault fails its own test, and the summary says what did not run."""

from __future__ import annotations

import hashlib
import importlib
import os
import re
import tempfile
import time
from collections import Counter
from typing import Any

from .. import session
from . import runtime, triton_placeholder

pytest: Any = importlib.import_module("pytest")

_MARK = "HIPSHIFT_SIM_LAUNCH_MARK"  # a file to which each process adds a line at its first launch
_OVER_TIME = "over the time limit of the simulator"


def _sample(items: list[Any], count: int) -> list[Any]:
    """The same in every run, and as even over the test functions as their cases allow."""
    taken: Counter[str] = Counter()
    ranks = {}
    for item in sorted(items, key=lambda item: hashlib.sha256(item.nodeid.encode()).digest()):
        function = item.nodeid.partition("[")[0]
        ranks[item] = taken[function]
        taken[function] += 1
    chosen = set(sorted(ranks, key=ranks.__getitem__)[:count])
    return [item for item in items if item in chosen]


class _Run:
    def __init__(self, simulator: session.Simulator, is_worker: bool) -> None:
        self._simulator = simulator
        self._mark = None if is_worker else tempfile.NamedTemporaryFile(prefix="hipshift-launches-")
        if self._mark:
            os.environ[_MARK] = self._mark.name
        self._deadline: float | None = None
        self._counts: Counter[str] = Counter()
        self._warnings: dict[frozenset[str], str] = {}  # by their source lines

    def pytest_collection_modifyitems(self, config: Any, items: list[Any]) -> None:
        chosen = _sample(items, self._simulator.sample or len(items))
        if left_out := set(items) - set(chosen):
            config.hook.pytest_deselected(items=list(left_out))
            items[:] = chosen
            # These travel with the report, so they also reach the summary from a worker.
            for item in items:
                item.user_properties.append(("hipshift_left_out", len(left_out)))

    def pytest_runtest_call(self) -> None:
        """Past the limit, kernels are abandoned and PyTorch's operators raise."""
        if seconds := self._simulator.time_limit:
            self._deadline = time.monotonic() + seconds
            runtime.limit_time(seconds)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
        report = (yield).get_result()
        faults = runtime.finish_work()
        if call.when != "call":
            self._deadline = None
        if faults:
            report.outcome, report.longrepr = "failed", f"{faults}\n{report.longreprtext}"
            vars(report).pop("wasxfail", None)
        elif self._deadline is not None and time.monotonic() > self._deadline:
            report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1] or 0, _OVER_TIME)

    def pytest_runtest_teardown(self) -> None:
        runtime.limit_time(0)

    def pytest_runtest_logreport(self, report: Any) -> None:
        self._counts["ran"] += 1
        self._counts["left out"] = dict(report.user_properties).get("hipshift_left_out", 0)
        for reason in (_OVER_TIME, triton_placeholder.REASON):
            self._counts[reason] += report.skipped and reason in str(report.longrepr)
        for warning in re.findall(r"^hipshift simulator: warning: .*(?:\n  .*)*", report.capstderr, re.MULTILINE):
            lines = re.findall(r"^  at (.*:\d+)", warning, re.MULTILINE)
            self._warnings.setdefault(frozenset(lines), f"{warning}\n  first in {report.nodeid}")

    def _ran_no_kernel(self) -> bool:
        return self._mark is not None and self._counts["ran"] > 0 and os.path.getsize(self._mark.name) == 0

    def pytest_sessionfinish(self, session: Any) -> None:
        if self._ran_no_kernel() and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.section("hipshift")
        for warning in self._warnings.values():
            terminalreporter.line(warning)
        terminalreporter.line(
            f"Simulated {os.environ['HIPSHIFT_SIM_ARCH']}. Not run: {self._counts['left out']} outside the sample, "
            f"{self._counts[_OVER_TIME]} over the time limit, {self._counts[triton_placeholder.REASON]} with Triton.")
        if self._ran_no_kernel():
            terminalreporter.line(
                "FAILED: no translated kernel ran. Build the extension under `hipshift exec --simulate` too; if the "
                "project skips ROCm, add --as-cuda to both commands.", red=True)


# As calls and not decorators, which would hide the methods' types.
pytest.hookimpl(trylast=True)(_Run.pytest_collection_modifyitems)
pytest.hookimpl(tryfirst=True)(_Run.pytest_runtest_call)
pytest.hookimpl(hookwrapper=True, tryfirst=True)(_Run.pytest_runtest_makereport)
pytest.hookimpl(tryfirst=True)(_Run.pytest_runtest_teardown)


def pytest_configure(config: Any) -> None:
    if simulator := session.current().simulator:
        config.pluginmanager.register(_Run(simulator, is_worker=hasattr(config, "workerinput")))
