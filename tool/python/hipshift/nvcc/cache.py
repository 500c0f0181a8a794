"""Keeps each unit's translation, so that the command only redoes the files that have changed."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from .. import session

_SECONDS_KEPT = 14 * 24 * 3600


def _top() -> Path:
    return session.current().cache_folder() / "units"


def forced_headers() -> Path:
    return session.current().cache_folder().resolve() / "forced"


@contextlib.contextmanager
def entry(source: Path, settings: object) -> Iterator[Path]:
    """A folder that no other process writes to meanwhile. It stays as it is until a source changes."""
    _top().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = _top().resolve() / hashlib.sha256(repr((source, settings)).encode()).hexdigest()[:24]
    folder.mkdir(exist_ok=True)
    with contextlib.suppress(FileExistsError):
        (folder / "source").symlink_to(source)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder


def prune() -> None:
    """Drops what has long been unused, and what was made from a source that is gone, such as CMake's probes."""
    for lock in _top().glob("*/lock"):
        with contextlib.suppress(FileNotFoundError):
            if not os.path.exists(lock.with_name("source")) or lock.stat().st_mtime < time.time() - _SECONDS_KEPT:
                shutil.rmtree(lock.parent, ignore_errors=True)
