"""The command lines of hipify-perl, hipify-clang and hipify_torch, on top of the hipshift command."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))


def run(main: Callable[[list[str]], int]) -> None:
    from hipshift import HipshiftError

    try:
        sys.exit(main(sys.argv[1:]))
    except (HipshiftError, OSError) as error:
        print(f"{Path(sys.argv[0]).name} (hipshift): {error}", file=sys.stderr)
        sys.exit(2)
