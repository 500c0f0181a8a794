"""Relocatable units are translated one by one, but some faults only show across them. So each object says where it came
from, and the device link checks all those sources together."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from .. import session
from ..command import translate
from ..units import find_root
from . import cache

_MARK = "hipshift-unit:"


def record(source: Path, options: Sequence[str]) -> bytes:
    """Code for the unit. The linker drops a section with the flag e."""
    digits = json.dumps([str(source), *options]).encode().hex()
    text = f'.pushsection .hipshift,"e",@progbits\n.ascii "{_MARK}{digits};"\n.popsection'
    return f"#ifndef __HIP_DEVICE_COMPILE__\n__asm__({json.dumps(text)});\n#endif\n".encode()


def check(objects: Iterable[Path]) -> None:
    units = [json.loads(bytes.fromhex(digits.decode())) for file in objects
             for digits in re.findall(_MARK.encode() + rb"([0-9a-f]+);", file.read_bytes())]
    sources = sorted({Path(source) for source, *_ in units if Path(source).is_file()})
    if len(sources) < 2:
        return
    options = [*dict.fromkeys(word for _, *words in units for word in words), *session.current().options]
    with cache.entry(sources[0], (sources, options)) as folder:
        whole = translate(sources, find_root(sources), folder / "hip", options)
    # Each unit has shown its other findings already.
    whole.keeping(lambda finding: finding.code.startswith("divergent-") and bool(finding.subject)).show_findings()
