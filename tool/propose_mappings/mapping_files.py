"""Reads and writes mappings/*.json in their one layout: an entry a line, sorted by CUDA name."""

import json
import pathlib
from typing import Any

Entry = dict[str, Any]


def read(path: pathlib.Path) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(path.read_text())
    return document


def write(path: pathlib.Path, document: dict[str, Any]) -> None:
    head = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in document.items() if key != "entries")
    entries = ",\n".join(f"    {json.dumps(e)}" for e in sorted(document["entries"], key=lambda e: str(e["cuda"])))
    path.write_text(f'{{\n{head}  "entries": [\n{entries}\n  ]\n}}\n')
