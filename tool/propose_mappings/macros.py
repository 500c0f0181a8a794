"""Records which of CUDA's headers define each mapped macro, so that `#ifdef` can get CUDA's answer."""

import collections
import json
import pathlib
import re
import subprocess
import tempfile
from typing import Optional

from mapping_files import Entry


def _defined_by(command: list[str], headers: list[str]) -> Optional[set[str]]:
    with tempfile.NamedTemporaryFile("w") as source:
        source.write("".join(f"#include <{header}>\n" for header in headers))
        source.flush()
        result = subprocess.run([*command, "-std=c++17", "-E", source.name], text=True, capture_output=True)
    return None if result.returncode else set(re.findall(r"^#define (\w+)", result.stdout, re.MULTILINE))


def _is_qualifier(name: str) -> bool:
    """As __host__ is, which programs define for other compilers."""
    return name.startswith("__") and name.islower() and not name.endswith("_h__")


def write(path: pathlib.Path, hipcxx: str, toolkit: pathlib.Path, entries: list[Entry]) -> None:
    """All headers of a folder, such as thrust/, count as one. A header that cannot be read alone is left out."""
    folders = [toolkit, toolkit / "cccl"]
    includes = [f"-I{folder}" for folder in folders]
    host, nvcc = [hipcxx, *includes, "-x", "c++", "-dM"], ["nvcc", *includes, "-x", "cu", "-Xcompiler=-dM"]
    headers = collections.defaultdict(list)
    for header in sorted({entry["cuda"] for entry in entries if entry.get("kind") == "header" and entry["hip"]}):
        if any((folder / header).is_file() for folder in folders):
            headers[re.sub("/.*", "/", header)].append(header)

    names = {entry["cuda"] for entry in entries if entry["hip"] and not _is_qualifier(entry["cuda"])}
    on_host = {key: _defined_by(host, group) or set() for key, group in headers.items()}
    names &= set().union(*on_host.values()) - (_defined_by(host, []) or set())
    # nvcc includes cuda_runtime.h before all else.
    always = _defined_by(nvcc, []) or set()
    defined = {key: on_host[key] | (found if key == "cuda_runtime.h" else found - always)
               for key, group in headers.items() if (found := _defined_by(nvcc, group))}
    groups = collections.defaultdict(list)
    for name in sorted(names):
        groups[tuple(key for key in defined if name in defined[key])].append(name)
    lines = [f"    {json.dumps({'headers': keys, 'macros': group})}" for keys, group in sorted(groups.items()) if keys]
    start = f'{{\n  "headers": {json.dumps(list(defined))},\n  "groups": [\n'
    path.write_text(start + ",\n".join(lines) + "\n  ]\n}\n")
